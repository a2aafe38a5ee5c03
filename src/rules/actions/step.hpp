#pragma once

#include "rules/checks/survey.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::rules {

using IdSet = std::set<std::string, std::less<>>;

/// One action being applied: the battle as it is changing, and the ways of saying no, which throw a Refusal.
class Step {
public:
    /// `survey` lays out the pieces if they are asked for, unless the report on `before` is given as `checked`.
    Step(Survey& survey, const Battle& before, const Action& action, const Report* checked = nullptr);

    const Ruleset& ruleset;
    Battle battle;
    std::shared_ptr<const Ruleset> new_ruleset; ///< Set by the action that changes it.
    bool records_table = false; ///< The action says what is on the real table, so what it breaks is only logged.
    bool judged = false;        ///< The action has been judged on a side's view, so nothing here forbids it.

    [[nodiscard]] bool in_battle() const { return battle.turn > 0; }
    [[nodiscard]] const std::string& note() const { return action_.note; }
    [[nodiscard]] bool is_forced() const { return action_.force; }
    /// The sentence, followed by the umpire's note if there is one.
    [[nodiscard]] Message with_note(const Message& sentence) const;

    /// A rule says no, unless the umpire overrules it.
    void forbid(Message message, std::optional<Citation> citation = Citation{Origin::Ruling});
    /// Says no as the action was told no on a side's view.
    [[noreturn]] static void pass_on(Refusal refusal);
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
    /// The piece or side that an action names, or a rejection.
    [[nodiscard]] Subject subject(std::string_view id, Holder first = Holder::Unit) const;
    [[nodiscard]] Subject subject(const Unit& own) const { return {Holder::Unit, unit_index(own.id)}; }
    /// The subject as it now is, among others that stand where they did before the action. It lasts until the next
    /// change.
    [[nodiscard]] PieceScope scope(Subject about, Occasion occasion = {});
    [[nodiscard]] PieceScope scope(const Unit& own) { return scope(subject(own)); }
    [[nodiscard]] const World& world() const { return *world_; }
    /// Forbids the action unless the conditions hold.
    void require(const Conditions& conditions, const PieceScope& about);

    /// A destroyed piece keeps its place until `settle`, so that subjects and references stay good.
    void destroy(Subject piece) { world_->gone.insert(piece); }
    [[nodiscard]] bool is_destroyed(Subject piece) const { return world_->gone.contains(piece); }
    /// Removes what is destroyed and looks at the table afresh. No subject, scope or reference to a piece outlasts it.
    void settle();

    /// Runs one link of a chain of effects, and rejects a chain that does not end.
    void follow(const std::function<void()>& link);
    [[nodiscard]] bool has_logged() const { return !logged_.empty(); }

    void log(const Message& sentence, Ids subjects = {}, bool umpire = false);
    /// Writes what has been logged so far into the battle's log. Deployment is only logged where the umpire acts.
    void flush();
    [[nodiscard]] Applied finish();

private:
    Survey& survey_;
    const Action& action_;
    std::optional<Battle> settled_;
    std::optional<World> world_;
    int links_ = 0;
    int chain_ = 0;
    Log logged_;
    std::vector<Refusal> overruled_;
    std::size_t flushed_ = 0;
};

/// Does what `apply_all` does, with a survey that may have seen the battle before.
[[nodiscard]] Outcome apply_in_turn(Survey& survey, const Battle& battle, const Actions& actions);

/// Why effects happen.
struct Cause {
    Subject subject;
    Occasion occasion;
    std::string event;
};
void take_effect(Step& step, const Effect& effect, const Cause& cause);
void take_effects(Step& step, const Effects& effects, const Cause& cause);
/// Gives a stat or state a value, or with none its default, and does what follows from that.
void set_attribute(Step& step, Subject subject, const Attribute& attribute, const std::optional<Datum>& value,
                   Since cause = {});
/// Ends the states that have a meaning, with no line in the log.
void end_states(Step& step, Unit& unit, StateMeaning meaning);
/// Ends the states that lapse at that moment or at the end of that phase.
void lapse_states(Step& step, std::string_view moment);
void owe_test(Step& step, Subject subject, OwedTest owed);
void owe_move(Step& step, Unit& unit, OwedMove owed);
/// The pieces that a subject could aim at under some conditions, the nearest first. One of which it is not known
/// whether the conditions hold is among them.
[[nodiscard]] std::vector<Subject> targets_for(const PieceScope& scope, TestTarget kind, const Conditions& allow,
                                               std::size_t most);

/// What follows from an event, whether or not it was allowed. Does nothing where the ruleset has no such event.
void raise_event(Step& step, Subject subject, std::string_view id, const Occasion& occasion = {});
/// Adds what the table now shows to the circumstances of the unit's events that last the turn, with what follows.
void follow_events(Step& step, Subject unit, bool turn_ends);
/// What follows when a unit that is charging has come into contact with enemies that it did not touch before.
void charge_home(Step& step, Subject unit, const std::vector<Subject>& touched_before);
/// The ids of the circumstances that an action names.
[[nodiscard]] Ids circumstances_of(const Ruleset& ruleset, const Ids& written);
/// "wood and under fire"
[[nodiscard]] MessageList circumstance_names(const Ruleset& ruleset, const Ids& circumstances);
/// Takes a test, and answers its total.
std::optional<int> take_test(Step& step, Subject subject, const Test& test, const act::Roll& roll,
                             Occasion occasion = {});
/// Why the unit may not try to reform now.
[[nodiscard]] std::optional<Refusal> reform_objection(const Unit& unit, const PieceScope& scope,
                                                      const ReformRules& reform);
void complete_reform(Step& step, Unit& unit);
void move_by_force(Step& step, Unit& unit, const CompulsoryMove& because, Vec by);
void lose_bases(Step& step, Subject subject, act::Lose loss);
/// Counts who has joined each unit. In battle, a formation that his coming or going spoils is excused as for losses.
void make_room_for_characters(Step& step);
/// Counts a piece as lost, and removes it when the step settles.
void destroy(Step& step, Subject piece);

/// How far each gap in a brigade is past its limit, by the id of the piece that it is reported on.
using Gaps = std::map<std::string, double>;
/// The gaps in the unit's brigade, if the ruleset gives time to close those that losses open.
[[nodiscard]] Gaps gaps_around(const Step& step, const Unit& unit);
/// Gives that time for the gaps that the unit's losses have opened.
void excuse_gaps(Step& step, const Unit& unit, const Gaps& before);

/// Makes the unit and the enemies in contact with it opponents, and answers those that were not yet.
std::vector<Subject> engage(Step& step, Subject unit);
/// Notes whom a unit touches before and after a move, and forbids an order to walk out of a fight.
void move_in_fight(Step& step, Unit& unit, const Footprint& from, const Footprint& to, bool ordered);
/// Forbids a unit that regroups on the spot to put bases on the far side of an enemy.
void forbid_leaps(Step& step, const Unit& unit, const Footprint& from, const Footprint& to);
/// Finds opponents for the units that are engaged without any, as a scenario may have them.
void pair_fighters(Step& step);
/// Ends the fight of each unit whose opponents are all gone from it.
void end_fights(Step& step);
/// Routers off the table are lost, and brigades lose whoever has left it.
void settle_departures(Step& step);

/// Forbids what the phase, the pieces' orders or the ruleset's needs do not allow. `what` is an activity, event or
/// test.
void require_allowed(Step& step, std::string_view what, const std::vector<Subject>& subjects);
/// Does an activity with the pieces, if it is allowed, and charges what it costs.
void do_activity(Step& step, Activity activity, const Ids& ids, const std::function<void()>& work);
/// Makes a unit's orders known, which is when their effects happen. With a phase, only those that it reveals.
void reveal_orders(Step& step, Subject unit, const Phase* phase = nullptr);
/// Whether some phase of the game reveals orders, which are then secret when they are given.
[[nodiscard]] bool has_secret_orders(const Ruleset& ruleset);
/// Reveals a unit's orders as it acts: in a phase that goes unit by unit, or in free play if `what` is something that
/// orders govern.
void reveal_on_acting(Step& step, Subject subject, std::string_view what);
/// Replaces a unit's orders with one that it has no say in.
void impose_order(Step& step, Subject unit, const Order& order, std::optional<Subject> target);
/// Forbids a motion or a change of formation that none of the unit's orders allows.
void hold_to_orders(Step& step, Unit& unit, const Motion& motion, bool faces_about);
void hold_to_orders(Step& step, const Unit& unit, const Unit& changed, bool changes_order);
/// Leaves none of these pieces as the target of the unit's orders, charge or owed moves.
void forget_aims(Shared<Unit>& unit, const IdSet& ids);
/// Null in free play.
[[nodiscard]] const Phase* phase_of(const Ruleset& ruleset, const Battle& battle);
/// The first of the unit's orders that is carried out in this phase.
[[nodiscard]] const HeldOrder* order_due(const Phase& phase, const PieceScope& unit);
/// Those who act at this stage and are in play.
[[nodiscard]] std::vector<Subject> actors(const Battle& battle, Holder holder);
/// Does what the phase has for afterwards, if this was the last of the tests that it owes.
void after_test(Step& step, std::string_view test);
/// Ends the battle, if the ruleset says that it is over.
void judge_victory(Step& step);
void end_movement(Step& step, bool turn_ends = false);
/// Records the turn, and begins the next at its first stage if the battle follows the sequence of play.
void begin_next_turn(Step& step, bool sequence);
void begin_stage(Step& step, const Stage& stage);
/// Forbids going on while anything is owed.
void require_nothing_owed(Step& step);
/// Charges a change of formation, or between open and close order, to the unit's turn.
void spend_change(Step& step, Unit& unit, bool changes_order);
/// Takes pieces out of the battle, with everything that refers to them.
void remove_pieces(Step& step, const Ids& ids);
/// Moves the markers that lay flush with the far edges of a table whose size has changed.
void keep_cards_in_corners(Battle& battle, Size was);
/// Drops photographs of past turns, evenly, if the battle's file would otherwise come near its limit.
void thin_photographs(Step& step);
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
void perform(Step& step, const act::NextPhase& action);
void perform(Step& step, const act::Set& action);
void perform(Step& step, const act::GiveOrder& action);
void perform(Step& step, const act::Skip& action);
void perform(Step& step, const act::UsePlan& action);
void perform(Step& step, const act::Draw& action);
void perform(Step& step, const act::Mark& action);
void perform(Step& step, const act::MakeCall& action);

/// For what may have been made under other rules, so that the battle can always be saved: marks it as orphaned if it
/// uses an id that these lack, sets aside the values that they cannot take, and drops what they cannot play.
void hold_to_rules(Unit& unit, const Ruleset& rules);
void hold_to_rules(Character& character, const Ruleset& rules);
void hold_to_rules(Side& side, const Ruleset& rules);
void hold_to_rules(Terrain& terrain, const Ruleset& rules);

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
