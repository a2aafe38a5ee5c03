#pragma once

#include "table.hpp"

#include <span>

namespace sandtable::io::roster {

[[nodiscard]] std::string totals_differ(double listed, double found);

/// The indexes of the columns that hold each thing.
using ColumnPlaces = std::map<ColumnMeaning, std::vector<qsizetype>>;
[[nodiscard]] ColumnPlaces places_of(const std::vector<Roster::Heading>& headings);

/// The cells of one row, by what they hold. A cell that cannot be read adds a problem to the roster and reads as empty.
class RowReader {
public:
    /// `piece` is the id of the piece that the row gives, once that is known.
    RowReader(const Row& row, const ColumnPlaces& places, const std::string& file, const RosterChoices& choices,
              Roster& roster, std::string piece = {})
        : row_(row), places_(places), file_(file), choices_(choices), roster_(roster), piece_(std::move(piece)) {}

    [[nodiscard]] bool has(Column column) const { return index_of(column) >= 0; }
    [[nodiscard]] const Cell& cell(const ColumnMeaning& column) const { return row_.cell(index_of(column)); }
    [[nodiscard]] QString text(const ColumnMeaning& column) const;
    /// The same, but empty for a cell such as "-" or "n/a".
    [[nodiscard]] QString value(const ColumnMeaning& column) const;
    /// The same, added up where a strength is split over several columns.
    [[nodiscard]] QString summed(Column column) const;
    [[nodiscard]] QString heading(const ColumnMeaning& column) const;
    [[nodiscard]] std::optional<int> whole(Column column, int least, int most) const;
    [[nodiscard]] std::optional<int> whole(Column column, const QString& digits, int least, int most) const;
    [[nodiscard]] std::optional<double> number(Column column, double most) const;
    [[nodiscard]] std::optional<double> length(Column column, LengthUnit bare) const;
    [[nodiscard]] std::optional<Size> size(Column column) const;
    [[nodiscard]] bool yes(Column column) const;
    [[nodiscard]] std::optional<Datum> datum(const Attribute& attribute, LengthUnit bare) const;

    /// The id of the entry that the cell names, in the singular or the plural, or that the user says it means. An
    /// empty cell is asked about only if the entry is `wanted`.
    template <class T>
    [[nodiscard]] std::string entry(Column column, const Catalogue<T>& known, bool wanted = false) const {
        const QString word = value(column);
        if (const T* found = entry_named(word, known)) {
            return found->id;
        }
        if (known.empty() || (word.isEmpty() && !wanted)) {
            return normal_id(word.toStdString());
        }
        std::string answer = ask_about(roster_, choices_, column, word);
        if (answer.empty() && !word.isEmpty()) {
            fail(column, unknown_name(spelling(column), word.toStdString(), known.ids()));
        }
        return answer;
    }

    /// Ids from a list, each from the first catalogue that has it; what none knows is kept as it is written.
    template <class... T>
    [[nodiscard]] Ids list(Column column, const Catalogue<T>&... known) const {
        const auto find = [&](const QString& word) {
            const Entry* found = nullptr;
            ((found = found ? found : entry_named(word, known)), ...);
            return found;
        };
        Ids ids;
        for (const QString& item : find(value(column)) ? QStringList{value(column)} : items(column)) {
            const Entry* found = find(item.section(':', 0, 0));
            const QString kind = item.section(':', 1).trimmed();
            ids.push_back(found ? found->id + (kind.isEmpty() ? "" : ":" + kind.toStdString()) : item.toStdString());
            if (!found && !(known.empty() && ...)) {
                note(column, "\"" + ids.back() + "\" is not in the ruleset; it is kept and has no effect");
            }
        }
        return ids;
    }

    template <class T>
    [[nodiscard]] static const T* entry_named(const QString& word, const Catalogue<T>& known) {
        const QString plain = plain_words(word);
        for (const QString& form : {word, plain, plain.endsWith('s') ? plain.chopped(1) : plain + 's',
                                    plain.endsWith("ves") ? plain.chopped(3) + 'f' : plain}) {
            if (const T* found = word.isEmpty() ? nullptr : known.match(form.toStdString())) {
                return found;
            }
        }
        return nullptr;
    }

    void fail(const ColumnMeaning& column, const std::string& message) const;
    void note(Column column, const std::string& message) const { roster_.notes.push_back(at(column, message)); }
    /// A note that also marks the cell.
    void doubt(const ColumnMeaning& column, const std::string& message) const;
    /// Says that the piece cannot keep what the cell gives, unless that is nothing, nought or no.
    void leave_out(const ColumnMeaning& column, const std::string& why) const;
    /// Makes a problem of each error and uncalculated formula in a column that is read, and notes a date for a name.
    void check_stored_values() const;

private:
    void fail_at(qsizetype index, const ColumnMeaning& column, const std::string& message) const;
    [[nodiscard]] std::optional<int> whole_within(Column column, std::optional<int> found, int least, int most) const;
    [[nodiscard]] QStringList items(Column column) const;
    /// The cell's number as a length, if it stores one.
    [[nodiscard]] std::optional<double> stored_length(const ColumnMeaning& column, LengthUnit bare) const;
    [[nodiscard]] qsizetype index_of(const ColumnMeaning& column) const;
    [[nodiscard]] std::span<const qsizetype> indexes_of(const ColumnMeaning& column) const;
    [[nodiscard]] Problem at(const ColumnMeaning& column, const std::string& message) const;
    void refuse(const ColumnMeaning& column, const std::string& wanted) const;

    const Row& row_;
    const ColumnPlaces& places_;
    const std::string& file_;
    const RosterChoices& choices_;
    Roster& roster_;
    std::string piece_;
};

/// Whether a cell holds anything but a blank or a nought.
[[nodiscard]] bool has_strength(const Cell& cell);

/// The value of a stat or state as a person writes it; unset if it cannot have that value.
[[nodiscard]] std::optional<Datum> datum_in(const QString& text, const Attribute& attribute, LengthUnit bare);
/// What `datum_in` takes, for a message: "yes or no".
[[nodiscard]] std::string wanted_for(const Attribute& attribute);

/// Decides what each column holds, into the roster's `headings`, with notes and problems where that is in doubt.
void assign_columns(const ListTable& table, const std::string& file, const HeadingIndex& known,
                    const RosterChoices& choices, Roster& roster);

/// A problem at a cell, or with `index` below 0 in the row as a whole.
[[nodiscard]] Problem problem_at(const std::string& file, int row, qsizetype index, const std::string& heading,
                                 const std::string& message);

} // namespace sandtable::io::roster
