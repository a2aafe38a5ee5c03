#pragma once

#include "sandtable/model/battle.hpp"

// Every change to a battle. docs/actions.md describes each one.
namespace sandtable {

namespace act {

struct Start {
    bool sequence = false; ///< The battle follows the ruleset's phases.
};
struct NextPhase {};
struct EndMovement {};
struct EndTurn {
    bool sequence = false; ///< After free play, the next turn follows the ruleset's phases.
};
/// Leaves the sequence of play, or plays on after the battle is over.
struct FreePlay {};

struct Place {
    std::string id;
    std::optional<Pose> at;
    bool traced = false; ///< The pose was read off the real table, so one within the tolerance is no move.
    double error = 0;    ///< See Trail. A pose that has one was traced, and one within it is no move either.
};
struct Join {
    std::string id;
    std::string unit;
};
struct Move {
    Ids ids;
    Vec by;
    std::string because;
    std::optional<double> facing; ///< In a compulsory move, the way that they turn to, about their middle.
};
enum class Corner { Left, Right };
constexpr auto spellings(Corner /*unused*/) {
    return words("left", "right");
}

struct Wheel {
    Ids ids;
    double degrees = 0;
    std::optional<Corner> about; ///< The front corner that stays put; unless given, the one that they turn toward.
};
/// Turns the pieces about their middle.
struct Pivot {
    Ids ids;
    double degrees = 0;
};
struct Form {
    std::string id;
    std::optional<std::string> formation;
    std::optional<int> files;
    std::optional<int> ranks;
    std::optional<bool> open;
    std::optional<std::string> gun;
    std::optional<double> spacing;
    std::optional<int> skirmishers;
    std::optional<double> radius;
};
struct Assign {
    std::string id;
    std::string brigade;
};
struct RaiseEvent {
    std::string id;
    std::string event;
    Ids with;
    std::string target;
};

enum class LossFrom { Rear, Left, Right };
constexpr auto spellings(LossFrom /*unused*/) {
    return words("rear", "left", "right");
}

struct Lose {
    std::string id;
    int count = 1;
    LossFrom from = LossFrom::Rear;
    bool crew = false;
    std::optional<std::size_t> stand; ///< One loose stand, by its place in the unit's list.
};
/// What was thrown in a test, and what is added to it.
struct Roll {
    std::optional<int> result;    ///< The total of the test or its next stage. It is final, and nothing is added up.
    std::vector<int> dice;        ///< What each die shows. They may run on into later stages.
    std::string thrown;           ///< Which dice, such as `2d6`, if not the ruleset's.
    std::optional<int> level;     ///< The unit's own part of the total, which it then keeps.
    Ids modifiers;                ///< Those of the ruleset's that apply.
    int bonus = 0;                ///< Any other modifiers.
    Ids without;                  ///< Modifiers that do not apply, although the table shows them.
    std::string outcome;          ///< A result by its id. If it is given, no total is needed.
    std::optional<int> successes; ///< How many dice reach the score, in place of their faces.
};

struct Test {
    std::string id; ///< Of the piece or side that takes it.
    Roll roll;
    std::string test; ///< Empty for the ruleset's usual one.
    std::string target;
};

/// Answers a choice that a rule has put.
struct Choose {
    std::string id;
    std::string choice; ///< Empty for the first that is put to it.
    std::string option;
    std::string target;
};

/// Says which card has been drawn. Whatever the rest makes plain may be left empty.
struct TakeCard {
    std::string deck;
    std::string card;
    std::string owner;  ///< The piece or side whose card it is.
    std::string drawer; ///< Who was to draw it.
};

/// Changes stats or states by hand. An unset value goes back to its default.
struct Set {
    std::string id;
    std::map<std::string, std::optional<Datum>> values;
};

/// An empty order takes back those that the units hold.
struct GiveOrder {
    Ids ids;
    HeldOrder given;
    bool add = false; ///< It follows the orders that they hold, and does not replace them.
};

/// Lets a piece or side off something that it owes.
struct Skip {
    std::string id;
    std::string owed; ///< A test, a compulsory move, an order, a choice or a deck; empty for all that it owes.
    std::string target;
};

struct Reform {
    std::string id;
    Roll roll;
    Ids with;
};
/// Breaks a unit into loose stands, each where it lies.
struct Loosen {
    std::string id;
};
/// Says where one loose stand really lies. It is no move by the unit.
struct Shift {
    std::string id;
    std::size_t stand = 0;
    Pose at;
};
/// Straightens loose stands into the legal formation that takes the least movement.
struct Dress {
    std::string id;
};
/// Lets a finding stand, or with `accept` false takes that back.
struct Accept {
    std::string key;
    bool accept = true;
};
/// Says on which side of its limit a distance is that was too close to call. Unset takes that back.
struct MakeCall {
    std::string key;
    std::optional<bool> legal;
};

// Edits of what the battle is made of. `Put` adds, or replaces what has the same id.

struct Put {
    std::vector<Unit> units;
    std::vector<Character> characters;
    std::vector<Terrain> terrain;
    std::vector<Picture> pictures;
};
struct Remove {
    Ids pieces;
    Ids terrain;
    Ids pictures;
};
struct SetUp {
    Setting setting;
};
struct Pin {
    std::vector<PinnedMeasure> measures;
};

/// Adds markers, or changes the size or place of those that have the same tag and piece.
struct Mark {
    Markers markers;
};

enum class PlanUse { Keep, Adopt, Forget };
constexpr auto spellings(PlanUse /*unused*/) {
    return words("keep", "adopt", "forget");
}

/// Keeps a side's deployment under a name, puts a kept one on the table, or forgets one.
struct UsePlan {
    std::string side;
    std::string name;
    PlanUse use = PlanUse::Keep;
};
/// Replaces one side's arrows and notes.
struct Draw {
    std::string side;
    std::vector<Sketch> sketches;
};

/// Plays the battle by other rules from now on.
struct ChangeRuleset {
    std::shared_ptr<const Ruleset> rules;
    std::string reference; ///< The id or path that the battle names them by; empty to keep the present one.
};

} // namespace act

/// One change to a battle, whether it comes from a drag, a dialog, a script, a phone or a photograph. It holds all that
/// the change depends on, dice included, so applying it to the same battle always gives the same result.
struct Action {
    std::variant<act::Start, act::EndMovement, act::EndTurn, act::Place, act::Join, act::Move, act::Wheel, act::Pivot,
                 act::Form, act::Assign, act::RaiseEvent, act::Lose, act::Test, act::Reform, act::Accept, act::Put,
                 act::Remove, act::SetUp, act::Pin, act::Loosen, act::Shift, act::Dress, act::ChangeRuleset,
                 act::NextPhase, act::Set, act::GiveOrder, act::Skip, act::UsePlan, act::Draw, act::Mark, act::MakeCall,
                 act::FreePlay, act::Choose, act::TakeCard>
        what;
    bool force = false; ///< The umpire's decision: do it although a rule forbids it.
    std::string note;
    Message replaces; ///< The roll that was made in its place before and undone, for the log to tell of.
    /// It says how the miniatures really stand, and is no move: it costs nothing, and no phase or order holds it back.
    bool match = false;
};
using Actions = std::vector<Action>;

struct Refusal {
    enum class Kind {
        Forbidden,  ///< A rule says no, and the umpire may allow it anyway.
        Impossible, ///< It cannot be done as things stand, whatever the umpire says.
        Invalid     ///< The action makes no sense, such as by naming no piece.
    };

    Message message;
    std::optional<Citation> citation;
    Kind kind = Kind::Impossible;
    std::size_t action = 0; ///< Which of several actions was refused.
};

/// One use of an order, a test, one of a test's modifiers or results, an event, a compulsory move, a card or an option.
struct RuleUse {
    const Entry* rule = nullptr; ///< Points into the ruleset.
    std::string by;              ///< The id of a piece or side.
    std::string target;          ///< Of a test.
    int total = 0;               ///< Of a test.
};
using RuleUses = std::vector<RuleUse>;

struct Applied {
    Battle battle;
    Log log;                                ///< What the action did, in sentences.
    std::vector<Refusal> overruled;         ///< Every rule that said no to a forced action.
    std::shared_ptr<const Ruleset> ruleset; ///< Null unless the action changed it.
    RuleUses uses;
};

/// The same actions as the umpire's decision.
[[nodiscard]] inline Actions forced(Actions actions, const std::string& note = {}) {
    for (Action& action : actions) {
        action.force = true;
        action.note = note;
    }
    return actions;
}

/// Whether the action only changes where or how pieces stand, and so may `match` the table.
[[nodiscard]] inline bool is_handling(const Action& action) {
    return [&]<class... Kinds> { return (std::holds_alternative<Kinds>(action.what) || ...); }.template
           operator()<act::Place, act::Join, act::Move, act::Wheel, act::Pivot, act::Form, act::Shift, act::Dress>();
}

using Outcome = std::variant<Applied, Refusal>;

} // namespace sandtable
