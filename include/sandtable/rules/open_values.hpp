#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// The values that a game leaves to the owner of its book, and where each comes from at present.
namespace sandtable::rules {

enum class ValueSource { Missing, StandIn, Book, House };

/// What a value comes to. One that is given by a formula may differ among the troops that share it.
struct ShownValue {
    std::optional<double> least; ///< Unset for dice, and for a formula that has not been worked out.
    double most = 0;
    std::string text; ///< As it is written, if that is known.
};

struct OpenValue {
    Blank blank;
    std::vector<Entry> place; ///< In a table, its key on each axis.
    ValueSource source = ValueSource::Missing;
    std::optional<ShownValue> given;    ///< The book's or the house rule's.
    std::optional<ShownValue> stand_in; ///< Also where a house rule has replaced it.
};

/// The form in which a table's keys are compared: that of ids, except that a number keeps its minus sign.
[[nodiscard]] std::string normal_key(std::string_view key);

/// The cells that the battle's troops look for, and those that are written as blank or that a house rule gives.
[[nodiscard]] std::vector<OpenValue> cells_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                              const Table& table);
/// The cell with these keys. Unset where only a piece could tell which row they lead to.
[[nodiscard]] std::optional<OpenValue> cell_at(const Ruleset& ruleset, const Table& table,
                                               const std::vector<Entry>& place);
/// The blanks outside the tables, whether or not they have been filled.
[[nodiscard]] std::vector<OpenValue> loose_values(const Ruleset& ruleset);

[[nodiscard]] bool has_stand_ins(const Ruleset& ruleset);
/// Whether any stand-in that the battle could need has yet to be replaced.
[[nodiscard]] bool uses_stand_ins(const Ruleset& ruleset, const Battle& battle);

} // namespace sandtable::rules
