#pragma once

#include "sandtable/geometry/pose.hpp"
#include "sandtable/model/catalogue.hpp"
#include "sandtable/model/message.hpp"
#include "sandtable/model/vocabulary.hpp"

#include <map>

// A game's rules as plain values. docs/rulesets.md describes the file key by key.
namespace sandtable {

using Ids = std::vector<std::string>;
using Traits = std::map<std::string, double, std::less<>>;

/// What every entry of a ruleset has.
struct Entry {
    std::string id;
    std::string name;
    Citation citation;
};

/// Something that must hold for a unit, and what to say when it does not.
struct Condition : Entry {
    expr::Expression that;
    Sentence otherwise;
};
using Conditions = Catalogue<Condition>;

struct NamedValue : Entry {
    expr::Expression is;
};

enum class FactType { Number, Boolean, Length };
constexpr auto spellings(FactType /*unused*/) {
    return words("number", "boolean", "length");
}

struct FactRule {
    expr::Expression is;
    Citation citation;
    expr::Expression assumed_when;
};
/// Other rules for some facts, by the fact's place in the ruleset.
using FactOverrides = std::map<std::size_t, FactRule>;

struct Fact : Entry {
    FactType type = FactType::Number;
    FactRule rule;
    Sentence says;     ///< When it is true or not zero.
    Sentence says_not; ///< Otherwise; empty to say nothing.
};

/// The sign drawn on a base.
enum class Emblem { Foot, Horse, Gun, Claw, Paw, Wheel };
constexpr auto spellings(Emblem /*unused*/) {
    return words("foot", "horse", "gun", "claw", "paw", "wheel");
}

/// Whether a unit of the type is told by one of the ruleset's races, by a free kind, or neither.
enum class Identity { None, Race, Kind };
constexpr auto spellings(Identity /*unused*/) {
    return words("none", "race", "kind");
}

/// What a character needs in order to lead a troop type.
struct Handling {
    std::string brigade_item;
    std::string direct_skill; ///< Held as is, or as `skill:kind`.
    Citation citation;
};

struct GunTeam {
    int crew = 1;
    Size gun_base;
};

struct TroopType : Entry {
    Emblem emblem = Emblem::Foot;
    Identity identity = Identity::None;
    Size base;
    int usual_count = 1;
    std::optional<GunTeam> guns;
    Handling handling;
    Traits traits;
};

struct Race : Entry {
    Ids follows; ///< The races of the characters that it accepts.
    Traits traits;
};

struct Weapon : Entry {
    Traits traits;
};

enum class Pattern { Plain, Trees, Marsh, Stones, Water, Buildings, Contours };
constexpr auto spellings(Pattern /*unused*/) {
    return words("plain", "trees", "marsh", "stones", "water", "buildings", "contours");
}

struct TerrainType : Entry {
    std::string colour;
    Pattern pattern = Pattern::Plain;
    std::optional<double> width; ///< Set for what is usually drawn by its centre line.
    bool bad_going = false;
    std::string crossing_raises; ///< The event that moving over it raises.
};

enum class Shape { Grid, FourFaces, OutwardBlock, Ring };
constexpr auto spellings(Shape /*unused*/) {
    return words("grid", "four-faces", "outward-block", "ring");
}

/// The room between bases, in base widths between files and base depths between ranks.
struct GapRange {
    double least = 0;
    double most = 0;
    [[nodiscard]] bool holds(double gap) const { return gap >= least - 1e-9 && gap <= most + 1e-9; }
};

struct Formation : Entry {
    Shape shape = Shape::Grid;
    std::optional<Ids> types; ///< Who may use it; everyone if unset.
    Conditions allow;
    Conditions require;
    Conditions warn;    ///< Each one's id is the code of its warning.
    std::string except; ///< Bases that make that formation do not make this one.
    int least_bases = 1;
    GapRange gaps;
    bool has_open_order = false;
    bool screen = false;
    expr::Expression usual_files;
    std::string routs_to;
    Traits traits;
    FactOverrides facts;

    [[nodiscard]] bool open_to(std::string_view type) const { return !types || has(*types, type); }
};

enum class CrewPlace { Around, Behind, Ahead, FileAhead };
constexpr auto spellings(CrewPlace /*unused*/) {
    return words("around", "behind", "ahead", "file-ahead");
}

struct GunState : Entry {
    CrewPlace crew = CrewPlace::Around;
    bool reversed = false;
    std::optional<double> aim_limit; ///< Degrees that it may turn in a turn although it cannot move.
    bool wheels_only = false;
    FactOverrides facts;
};

struct OpenOrder {
    Citation citation;
    double gap = 1;
    Conditions allow;
    std::string change_order; ///< If set, the order that changes between open and close; it takes the whole move.
};

struct SkirmishScreen {
    Citation citation;
    std::string formation;
    double ahead = 3; ///< In base depths.
};

/// One way in which troop types may share a brigade.
struct BrigadeMix : Entry {
    Ids types;
    Ids needs; ///< At least one unit must be of one of these, if there are any.
    bool one_kind = false;
};

enum class Chain { Pairs, Unbroken };
constexpr auto spellings(Chain /*unused*/) {
    return words("pairs", "unbroken");
}

struct BrigadeRules {
    Citation citation;
    int least_units = 2;
    bool limited_by_cf = true;
    std::optional<double> unit_distance;
    std::optional<double> leader_distance;
    Chain chain = Chain::Pairs;
    bool breaks_for_good = false;
    Catalogue<BrigadeMix> mixes;                        ///< Any mix will do where there are none.
    std::map<std::string, Origin, std::less<>> origins; ///< Of single keys, where they differ from the section's.

    [[nodiscard]] Citation citation_of(std::string_view key) const {
        const auto own = origins.find(key);
        return {own == origins.end() ? citation.origin : own->second, citation.where};
    }
};

struct DirectRules {
    Citation citation;
    bool limited_by_cf = true;
};

enum class RadiusFrom { Commander, General };
constexpr auto spellings(RadiusFrom /*unused*/) {
    return words("commander", "general");
}

struct CommandRadius {
    Citation citation;
    double distance = 0;
    RadiusFrom from = RadiusFrom::Commander;
};

enum class GapBetween { All, Friends, Enemies };
constexpr auto spellings(GapBetween /*unused*/) {
    return words("all", "friends", "enemies");
}

struct MinimumGap {
    Citation citation;
    double distance = 0;
    GapBetween between = GapBetween::All;
};

struct Event : Entry {
    Ids circumstances; ///< Those that matter to it, for a dialog to offer.
    Conditions allow;
    expr::Expression disorders;
    bool next_turn = false; ///< The disorder begins with the next turn.
    std::optional<bool> routing;
    std::optional<bool> engaged;
    std::string raises;
    Sentence reminder;
};

struct Circumstance : Entry {
    Ids touching; ///< The table shows it when an enemy of one of these types touches the unit.
};

struct CompulsoryMove : Entry {
    bool disengages = true;
};

struct LossRule {
    expr::Expression when;
    std::string raises;
};

struct TestResult : Entry {
    std::optional<int> at_least; ///< Unset for the lowest.
    std::string raises;
};

struct TestModifier : Entry {
    int value = 0;
};

struct TestRules {
    Citation citation;
    std::string name;
    std::string level_name; ///< What the game calls the unit's own part of the total.
    std::string dice;       ///< Empty where they are not known.
    Catalogue<TestModifier> modifiers;
    Catalogue<TestResult> results;

    [[nodiscard]] const TestResult* result_of(int total) const;
};

enum class Moment { AtOnce, EndOfMovement, EndOfTurn };
constexpr auto spellings(Moment /*unused*/) {
    return words("at-once", "end-movement", "end-turn");
}

struct ReformWay : Entry {
    expr::Expression when;
    double move_left = 0;
    Moment completes = Moment::AtOnce;
};

struct ReformRules {
    Citation citation;
    std::optional<int> pass; ///< Set where reforming takes the ruleset's test.
    Ids circumstances;
    Conditions require;
    Catalogue<ReformWay> ways; ///< The first that applies is taken.
};

/// Something to say when a move takes a unit from one situation to another.
struct MoveNote : Entry {
    expr::Expression before;
    expr::Expression after;
    Sentence says;
};

struct MovementRules {
    Citation citation;
    expr::Expression allowance; ///< For a whole move; zero where none is known.
    Catalogue<MoveNote> notes;
};

struct Reminder : Entry {
    expr::Expression when;
    Sentence says;
};

struct Tolerance {
    double length = 2;
    double angle = 5;
    bool operator==(const Tolerance&) const = default;
};

struct CharacterDefaults {
    Size base{20, 20};
    int cf = 0;
    int mf = 0;
};

struct Ruleset {
    std::string id;
    std::string name;
    std::string credit;
    std::string description;
    LengthUnit unit = LengthUnit::Centimetre;
    std::string base_word = "base"; ///< What the game calls one of a unit's count.
    std::optional<int> men_per_base;
    Tolerance tolerance;
    CharacterDefaults characters;

    Catalogue<TroopType> types;
    Catalogue<Race> races;
    Catalogue<Weapon> weapons;
    Catalogue<Entry> skills;
    Catalogue<Entry> items;
    Catalogue<TerrainType> terrain;
    Catalogue<NamedValue> values;
    Catalogue<Fact> facts;
    Catalogue<Reminder> reminders;

    Catalogue<Formation> formations;
    Catalogue<GunState> gun_states;
    std::optional<OpenOrder> open_order;
    std::optional<SkirmishScreen> skirmishers;
    std::optional<MinimumGap> minimum_gap;

    std::optional<BrigadeRules> brigade;
    std::optional<DirectRules> direct;
    std::optional<CommandRadius> radius;

    Catalogue<Event> events;
    Catalogue<Circumstance> circumstances;
    Catalogue<CompulsoryMove> compulsory_moves;
    std::optional<LossRule> losses;
    std::optional<TestRules> test;
    std::optional<ReformRules> reform;
    MovementRules movement;

    /// What each expr::Symbol in this ruleset's expressions stands for.
    std::vector<Meaning> meanings;
    /// The flattened JSON that this was read from; a saved battle carries it.
    std::string source;
    /// Slips in the file that did not stop it loading, such as an unknown key.
    std::vector<std::string> warnings;

    [[nodiscard]] bool has_command_rules() const { return brigade || direct || radius; }
    /// The ids that an action's `with` may hold: the circumstances and the terrain types.
    [[nodiscard]] Ids circumstance_ids() const;
    [[nodiscard]] std::string circumstance_name(std::string_view circumstance) const;
};

} // namespace sandtable
