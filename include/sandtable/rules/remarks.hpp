#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// A piece or a side of a report, in words.
namespace sandtable::rules {

/// A fact or a reminder.
struct Remark {
    Message message;
    Citation citation;
    bool reminder = false;
};

/// What the ruleset has to say about a piece or a side.
[[nodiscard]] std::vector<Remark> remarks_on(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                             Subject subject);

/// "10 figures in line, 5 wide and 2 deep, open order"
[[nodiscard]] Message formation_phrase(const Ruleset& ruleset, const Unit& unit, const Arrangement& arrangement);
[[nodiscard]] inline std::string describe_formation(const Ruleset& ruleset, const Unit& unit,
                                                    const Arrangement& arrangement) {
    return formation_phrase(ruleset, unit, arrangement).display();
}

/// "hits 2", "class: veteran" or, of a flag, "wavering".
[[nodiscard]] Message attribute_phrase(const Attribute& attribute, const Datum& value);
/// The stats that a record gives, in phrases.
[[nodiscard]] std::vector<std::string> describe_stats(const Ruleset& ruleset, const Record& record, LengthUnit unit);
/// Who leads a unit: "in Maud's brigade".
[[nodiscard]] std::vector<std::string> describe_command(const Battle& battle, const Report& report, Subject subject);
/// The tests that it owes, its states and its order: "disordered".
[[nodiscard]] std::vector<std::string> describe_condition(const Ruleset& ruleset, const Battle& battle,
                                                          Subject subject);
/// Both of those.
[[nodiscard]] std::vector<std::string> describe_state(const Ruleset& ruleset, const Battle& battle,
                                                      const Report& report, Subject subject);
/// What to draw on a piece for its states, facts and order: "DR", "H2 W".
[[nodiscard]] std::string counters_of(const Ruleset& ruleset, const Record& record, const FactValues& facts,
                                      const Unit* unit = nullptr);
/// "wheel: 30° left, then advance"
[[nodiscard]] Message orders_phrase(const Ruleset& ruleset, const Battle& battle, const HeldOrders& orders);

/// The value of each of the ruleset's attributes, given or by default. Unset where it has none, or it is not known.
[[nodiscard]] std::vector<std::optional<Datum>> attribute_values(const Ruleset& ruleset, const Battle& battle,
                                                                 const Report& report, Subject subject);
[[nodiscard]] const FactValues& facts_of(const Report& report, Subject subject);

/// How far the unit may move by order in this whole turn, where an allowance is known.
[[nodiscard]] std::optional<double> move_allowance(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                                   std::size_t unit);

} // namespace sandtable::rules
