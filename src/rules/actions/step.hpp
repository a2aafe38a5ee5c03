#pragma once

#include "rules/checks/survey.hpp"
#include "sandtable/model/action.hpp"

namespace sandtable::rules {

/// One action being applied: the battle as it is changing, and the ways of saying no, which throw a Refusal.
class Step {
public:
    Step(const Ruleset& rules, const Battle& before, const Action& action);

    const Ruleset& ruleset;
    Battle battle;
    std::shared_ptr<const Ruleset> new_ruleset; ///< Set by the action that changes it.

    [[nodiscard]] bool in_battle() const { return battle.turn > 0; }
    [[nodiscard]] const std::string& note() const { return action_.note; }
    /// The sentence, followed by the umpire's note if there is one.
    [[nodiscard]] Message with_note(const Message& sentence) const;

    /// A rule says no, unless the umpire overrules it.
    void forbid(Message message, std::optional<Citation> citation = Citation{Origin::Ruling});
    /// It cannot be done as things stand, whatever the umpire says.
    [[noreturn]] static void refuse(Message message);
    /// The action makes no sense.
    [[noreturn]] static void reject(Message problem);

    /// These reject an id that names no such piece.
    [[nodiscard]] std::size_t unit_index(std::string_view id) const;
    [[nodiscard]] Unit& unit(std::string_view id) { return battle.units[unit_index(id)].edit(); }
    [[nodiscard]] Character& character(std::string_view id);
    void require_piece(std::string_view id) const;

    [[nodiscard]] Arrangement arrangement(const Unit& subject) const;
    /// Where the character stands now, on his own or in a unit.
    [[nodiscard]] std::optional<Stand> stand_of(const Character& subject) const;
    /// The unit as it now is, in the surroundings that it had before the action.
    [[nodiscard]] UnitScope scope(const Unit& subject, Ids with = {});

    void log(const Message& sentence, Ids subjects = {}, bool umpire = false);
    /// Writes what has been logged so far into the battle's log. Deployment is only logged where the umpire acts.
    void flush();
    [[nodiscard]] Applied finish();

private:
    const Battle& before_;
    const Action& action_;
    std::optional<Report> report_;
    std::optional<Surroundings> around_;
    Log logged_;
    std::vector<Refusal> overruled_;
    std::size_t flushed_ = 0;
};

/// What follows from an event, whether or not it was allowed.
void raise_event(Step& step, Unit& unit, const Event& event, const Ids& with = {});
/// The same by id; does nothing where the ruleset has no such event.
void raise_event(Step& step, Unit& unit, std::string_view event);
void disorder(Step& step, Unit& unit, const std::string& cause);
/// Why the unit may not try to reform now.
[[nodiscard]] std::optional<Refusal> reform_objection(const Unit& unit, const UnitScope& scope,
                                                      const ReformRules& reform);
void complete_reform(Step& step, Unit& unit);
/// Charges a change of formation, or between open and close order, to the unit's turn.
void spend_change(Step& step, Unit& unit, bool changes_order);
/// Takes pieces out of the battle, with everything that refers to them.
void remove_pieces(Step& step, const Ids& ids);
/// Rejects a place that a battle file could not hold.
void require_storable(Vec point);

void perform(Step& step, const act::Start& action);
void perform(Step& step, const act::EndMovement& action);
void perform(Step& step, const act::EndTurn& action);
void perform(Step& step, const act::Place& action);
void perform(Step& step, const act::Join& action);
void perform(Step& step, const act::Move& action);
void perform(Step& step, const act::Wheel& action);
void perform(Step& step, const act::Pivot& action);
void perform(Step& step, const act::Form& action);
void perform(Step& step, const act::Assign& action);
void perform(Step& step, const act::RaiseEvent& action);
void perform(Step& step, const act::Lose& action);
void perform(Step& step, const act::Test& action);
void perform(Step& step, const act::Reform& action);
void perform(Step& step, const act::Accept& action);
void perform(Step& step, const act::Put& action);
void perform(Step& step, const act::Remove& action);
void perform(Step& step, const act::SetUp& action);
void perform(Step& step, const act::Pin& action);
void perform(Step& step, const act::Loosen& action);
void perform(Step& step, const act::Shift& action);
void perform(Step& step, const act::Dress& action);
void perform(Step& step, const act::ChangeRuleset& action);

/// The ruleset's entry that an action names, or a rejection.
template <class T>
const T& named_entry(const Catalogue<T>& catalogue, std::string_view what, std::string_view id) {
    const T* found = catalogue.match(id);
    if (!found) {
        Step::reject(Message::plain(unknown_name(what, id, catalogue.ids())));
    }
    return *found;
}

} // namespace sandtable::rules
