#pragma once

#include "sandtable/model/effects.hpp"

// Moves by order, and those that the rules force on a unit.
namespace sandtable {

enum class GapBetween { All, Friends, Enemies };
constexpr auto spellings(GapBetween /*unused*/) {
    return words("all", "friends", "enemies");
}

struct MinimumGap {
    Citation citation;
    expr::Expression distance;
    GapBetween between = GapBetween::All;
};

/// Something to say when a move takes a unit from one situation to another.
struct MoveNote : Entry {
    expr::Expression before;
    expr::Expression after;
    bool on_the_way = false; ///< It is enough that `after` holds anywhere along the path.
    Sentence says;
};

/// A rule that is either in force or not.
struct OptionalRule {
    Citation citation;
};

/// What a move may pass through or over. The unit that is in the way is the `target`.
struct PathRules : OptionalRule {
    expr::Expression through_friends{1};
    expr::Expression through_enemies;
    expr::Expression over_terrain; ///< Only the ground that it ends on counts.
};

/// The share of its usual pace at which a unit goes other than straight ahead. With none it cannot go that way.
struct PaceRules : OptionalRule {
    expr::Expression oblique{1};
    expr::Expression sideways{1};
    expr::Expression backward{1};
};

/// Facing about is done on the spot, and spends none of the allowance.
struct AboutFace : OptionalRule {
    bool changes_formation = false; ///< Under the sequence of play.
};

struct CharacterMoves : OptionalRule {
    expr::Expression allowance;
};

/// Under the sequence of play, a move by order stops short of an enemy in its way.
struct HaltRule : OptionalRule {
    expr::Expression distance;
};

/// Under the sequence of play, a unit changes its formation or the state of its guns once a turn.
struct ChangeRule : OptionalRule {
    expr::Expression takes; ///< The share of its move.
};

enum class FreeAt { AnyTime, Start, End, StartAndEnd };
constexpr auto spellings(FreeAt /*unused*/) {
    return words("any-time", "start", "end", "start-and-end");
}

/// Who may turn about their middle, other than to face about, and when that costs nothing.
struct PivotRule : OptionalRule {
    Conditions allow;
    expr::Expression free; ///< The degrees of one pivot.
    FreeAt free_at = FreeAt::AnyTime;
    std::optional<expr::Expression> free_times; ///< In a turn.
};

struct MovementRules {
    Citation citation;
    expr::Expression allowance{expr::Value::unknown()}; ///< For a whole move.
    Catalogue<MoveNote> notes;
    std::optional<PathRules> paths;
    std::optional<PaceRules> pace;
    std::optional<AboutFace> about_face;
    std::optional<PivotRule> pivot;
    std::optional<CharacterMoves> characters;
    std::optional<HaltRule> halt;
    std::optional<ChangeRule> change;
    std::optional<OptionalRule> in_combat; ///< An engaged unit moves by order only to end touching an opponent.
    std::optional<OptionalRule> leaving;   ///< Leaving the table is for good, and routers who do so are lost.
};

enum class Faces { Same, Onward, Backward };
constexpr auto spellings(Faces /*unused*/) {
    return words("same", "onward", "backward");
}

/// Where a compulsory move ends that has an enemy in its way.
enum class Stops { Short, InContact };
constexpr auto spellings(Stops /*unused*/) {
    return words("short", "in-contact");
}

struct CompulsoryMove : Entry {
    bool disengages = true;
    bool needs_event = false; ///< It is refused where the event of its name would be.

    // How it goes when it is owed.
    std::optional<expr::Expression> distance;
    effect::Way way = effect::Way::Back;
    Faces faces = Faces::Same;
    bool runs = false;                        ///< It goes past friends, round enemies and off the table.
    bool whole_fight = false;                 ///< Everyone in the unit's fight goes with it.
    std::string blocked;                      ///< The event that follows if it falls short.
    std::optional<expr::Expression> squeezes; ///< The narrowest gap that it gets through, whatever its frontage.

    // How it meets others, whoever gives its distance.
    std::optional<Stops> stops;             ///< Unset if nothing stops it once its distance is given.
    std::optional<expr::Expression> pushes; ///< Whether the friend in its way, the `target`, gives ground.
    std::string meets;                      ///< The event that follows for each enemy that it comes to touch.
    std::string pushed;                     ///< The event that follows for each friend that it pushes.
};

} // namespace sandtable
