#pragma once

#include "rules/expressions/scope.hpp"

// Looking up a ruleset's tables.
namespace sandtable::rules {

/// A piece's key on one axis, or nothing where that rests on a value that is not known.
[[nodiscard]] std::optional<Entry> key_on(const TableAxis& axis, const PieceScope& scope);
/// The cell at the end of `keys`, which has one for each of the first axes.
[[nodiscard]] Blank blank_cell(const Table& table, const std::vector<Entry>& keys);

/// A search of a table for one piece.
class TableSearch {
public:
    struct Found {
        std::vector<const TableRow*> path; ///< The rows that matched, from the outermost.
        std::optional<expr::Value> doubt;  ///< Set where it cannot be told whether a row is the piece's.

        /// The one with the value, if there is one.
        [[nodiscard]] const TableRow* row() const {
            return path.empty() || path.back()->is_branch || path.back()->is_blank ? nullptr : path.back();
        }
    };

    /// `given` takes the place of the piece's own keys, on the axes for which it has one.
    TableSearch(const Table& table, const PieceScope& scope, std::vector<const Entry*> given = {});

    [[nodiscard]] Found among(const std::vector<TableRow>& rows) const;
    /// The piece's keys on the first axes. Unset if one is not known.
    [[nodiscard]] std::optional<std::vector<Entry>> own_keys(std::size_t depth) const;
    /// The keys at which the value is written, or at which a house rule would give it.
    [[nodiscard]] std::optional<std::vector<Entry>> keys_of(const Found& found) const;

private:
    void search(const std::vector<TableRow>& rows, Found& found) const;

    const Table& table_;
    const PieceScope& scope_;
    std::vector<const Entry*> given_;
};

} // namespace sandtable::rules
