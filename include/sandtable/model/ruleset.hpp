#pragma once

#include "sandtable/geometry/pose.hpp"
#include "sandtable/model/catalogue.hpp"
#include "sandtable/model/message.hpp"
#include "sandtable/model/play_rules.hpp"
#include "sandtable/model/vocabulary.hpp"

#include <map>

// A game's rules as plain values. docs/rulesets.md describes the file key by key.
namespace sandtable {

using Traits = std::map<std::string, expr::Value, std::less<>>;

/// The origins of single keys, where they differ from that of the section or entry that has them.
struct KeyOrigins : std::map<std::string, Origin, std::less<>> {
    [[nodiscard]] Citation cite(std::string_view key, const Citation& usual) const {
        const auto own = find(key);
        return {own == end() ? usual.origin : own->second, usual.where};
    }
};

struct NamedValue : Entry {
    expr::Expression is;
    bool as_move_began =
        false; ///< A yes or no, which for a unit stays what it was when the unit first moved this turn.
};

/// What kind of value belongs in a blank.
enum class BlankType { Number, Length, Dice };
constexpr auto spellings(BlankType /*unused*/) {
    return words("number", "length", "dice");
}

/// A value of the game's that the ruleset lacks.
struct Blank {
    Ids keys; ///< Where a house rule would give it.
    std::string name;
    std::string about; ///< Which of several: "Human, class B".
    BlankType type = BlankType::Number;
    bool operator==(const Blank&) const = default;
};
using Blanks = std::vector<Blank>;

/// One entry of a table: a value or, where the table has further keys, more rows.
struct TableRow {
    std::string key;
    expr::Expression matches;
    expr::Expression value;
    bool is_branch = false;
    bool is_blank = false;
    std::vector<TableRow> rows;
};

/// One thing that a table is looked up by.
struct TableAxis {
    struct Key : Entry {
        expr::Expression matches;
    };

    std::string name;
    bool of_target = false;
    std::optional<std::size_t> attribute;   ///< If it is a stat or state with words.
    std::optional<expr::Expression> number; ///< Unless it takes an id.
    Catalogue<Key> keys;                    ///< A piece's key is the first of these that matches.
    bool listed = false;                    ///< The ruleset lists the keys, and a piece finds only the row of its own.
};

/// Values by key. The first row that matches is taken, and with none the value is not known.
struct Table : Entry {
    static constexpr std::string_view any_key = "*";
    static constexpr std::string_view other_key = "other"; ///< For a piece that has none of the keys.

    std::vector<TableAxis> by;
    std::vector<TableRow> rows;
    BlankType type = BlankType::Number;
    expr::Expression needed_by{1};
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
    Holder of = Holder::Unit;
    std::string counter; ///< Drawn on the piece while the fact is true or not zero.
    FactRule rule;
    Sentence says;     ///< When it is true or not zero.
    Sentence says_not; ///< Otherwise; empty to say nothing.
};

/// The sign drawn on a base.
enum class Emblem { Foot, Horse, Gun, Claw, Paw, Wheel };
constexpr auto spellings(Emblem /*unused*/) {
    return words("foot", "horse", "gun", "claw", "paw", "wheel");
}

/// What troops are for, which decides where they are deployed. The order is from the centre of the line outward.
enum class BattleRole { Line, Shock, Shooters, Artillery, Fast };
constexpr auto spellings(BattleRole /*unused*/) {
    return words("main", "shock", "shooters", "engines", "fast");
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
    BattleRole role = BattleRole::Line;
    Identity identity = Identity::None;
    Size base;
    int usual_count = 1;
    std::optional<GunTeam> guns;
    Handling handling;
    Traits traits;
};

struct Race : Entry {
    Ids follows;                    ///< The races of the characters that it accepts.
    std::optional<Size> least_base; ///< For its troops and characters whose base is not given.
    Traits traits;
};

/// Something that a piece carries.
struct Equipment : Entry {
    std::optional<double> points; ///< For each figure.
};

struct Weapon : Equipment {
    std::optional<BattleRole> role; ///< Of troops that would otherwise stand in the line.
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
    expr::Expression cost{1};    ///< Of each length moved while any of the piece is in it.
    expr::Expression passable{1};
    bool needs_crossing = false; ///< It is no obstacle at a crossing, and anywhere else it is worth a warning.
    bool is_crossing = false;
    bool blocks_sight = false;
    int cover = 0;
    double height = 0;
    KeyOrigins origins;

    [[nodiscard]] Citation citation_of(std::string_view key) const { return origins.cite(key, citation); }
};

enum class Shape { Grid, FourFaces, OutwardBlock, Ring, Rows, Cloud };
constexpr auto spellings(Shape /*unused*/) {
    return words("grid", "four-faces", "outward-block", "ring", "rows", "cloud");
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
    bool for_march = false; ///< An army deployed in march column takes it.
    expr::Expression usual_files;
    expr::Expression row_width; ///< For Shape::Rows: the bases in the row numbered `rank`.
    expr::Expression within;    ///< For Shape::Cloud: how near each base must be to another.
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
    bool ahead_only = false;
    std::optional<double> stays_within; ///< How far orders may take its middle, in depths of a gun's base.
    FactOverrides facts;
    KeyOrigins origins;
};

struct OpenOrder {
    Citation citation;
    double gap = 1;
    bool ranks_by_width = false;  ///< The gap between ranks is as long as that between files.
    bool ranks_may_close = false; ///< Loose ranks may stand closer, down to touching.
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
    bool limited = true; ///< By its commander's capacity.
    std::optional<expr::Expression> unit_distance;
    std::optional<expr::Expression> leader_distance;
    Chain chain = Chain::Pairs;
    bool breaks_for_good = false;
    Catalogue<BrigadeMix> mixes; ///< Any mix will do where there are none.
    bool closes_up = false;      ///< A gap that losses alone opened is not final before the next turn ends.
    KeyOrigins origins;

    [[nodiscard]] Citation citation_of(std::string_view key) const { return origins.cite(key, citation); }
};

struct DirectRules {
    Citation citation;
    bool limited = true; ///< The unit counts against his capacity.
};

enum class RadiusFrom { Commander, General };
constexpr auto spellings(RadiusFrom /*unused*/) {
    return words("commander", "general");
}

struct CommandRadius {
    Citation citation;
    expr::Expression distance;
    RadiusFrom from = RadiusFrom::Commander;
};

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

/// No move by order may carry a base through an enemy unit.
struct PathRules : OptionalRule {
    bool through_friends = true;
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

/// Who may turn about their middle, other than to face about.
struct PivotRule : OptionalRule {
    Conditions allow;
};

struct MovementRules {
    Citation citation;
    expr::Expression allowance{expr::Value::unknown()}; ///< For a whole move.
    Catalogue<MoveNote> notes;
    std::optional<PathRules> paths;
    std::optional<AboutFace> about_face;
    std::optional<PivotRule> pivot;
    std::optional<CharacterMoves> characters;
    std::optional<HaltRule> halt;
    std::optional<ChangeRule> change;
    std::optional<OptionalRule> in_combat; ///< An engaged unit moves by order only to end touching an opponent.
    std::optional<OptionalRule> leaving;   ///< Leaving the table is for good, and routers who do so are lost.
};

struct SightRules {
    Citation citation;
    bool units_block = false;
    double cover_share = 1; ///< Of its bases, for a unit to count as in cover.
};

struct ShootingRules {
    Citation citation;
    expr::Expression range;     ///< Nothing for a unit that does not shoot.
    expr::Expression all_round; ///< Otherwise it shoots into its front arc.
};

struct ContactRules {
    Citation citation;
    expr::Expression ranks{1}; ///< That fight to the front.
};

struct Reminder : Entry {
    expr::Expression when;
    Sentence says;
};

/// A finding of the ruleset's own or, with no `when`, another severity for the one with this code.
struct FindingRule : Entry {
    Severity severity = Severity::Warning;
    Holder of = Holder::Unit;
    std::optional<expr::Expression> when;
    Sentence says;
};

/// One part of what a piece costs.
struct PriceRule : Entry {
    Holder of = Holder::Unit;
    expr::Expression is;
};

struct Tolerance {
    double length = 2;
    double angle = 5;
    bool operator==(const Tolerance&) const = default;
};

struct CharacterDefaults {
    Size base{20, 20};
};

/// One game's rules, as read from a ruleset's file with everything that it extends. It never changes once it is read,
/// and battles share it. Its expressions are compiled, and each id that it uses has been checked against its
/// catalogues.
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
    Catalogue<Equipment> items;
    Catalogue<TerrainType> terrain;
    Catalogue<Attribute> attributes; ///< The stats, then the states.
    Catalogue<Table> tables;
    Catalogue<NamedValue> values;
    Catalogue<Fact> facts;
    Catalogue<Reminder> reminders;
    Catalogue<FindingRule> findings;
    Catalogue<PriceRule> prices;

    Catalogue<Formation> formations;
    Catalogue<GunState> gun_states;
    std::optional<OpenOrder> open_order;
    std::optional<SkirmishScreen> skirmishers;
    std::optional<MinimumGap> minimum_gap;

    std::optional<BrigadeRules> brigade;
    std::optional<DirectRules> direct;
    std::optional<CommandRadius> radius;
    std::string capacity;   ///< The stat that says how many units a character can control. The general has the highest.
    std::string precedence; ///< The stat that decides which of two characters with a unit leads it.

    Catalogue<Event> events;
    Catalogue<Circumstance> circumstances;
    Catalogue<CompulsoryMove> compulsory_moves;
    LossRules losses;
    Catalogue<Test> tests;
    std::string usual_test; ///< The one that an action means if it names none; it may be empty.

    std::optional<ReformRules> reform;
    MovementRules movement;
    SightRules sight;
    ShootingRules shooting;
    ContactRules contact;
    Blanks blanks; ///< Apart from those in tables.
    std::map<Activity, ActivityRule> activities;
    Catalogue<Order> orders;
    Catalogue<BudgetRule> budgets;
    Catalogue<Phase> phases;
    Turns turns = Turns::Together;
    std::optional<VictoryRules> victory;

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
    /// Whether any of its expressions uses a name.
    [[nodiscard]] bool reads(const Meaning& meaning) const;
    /// Whether a form should ask for a stat or state of a piece or side with this record.
    [[nodiscard]] bool offers(const Attribute& attribute, Holder holder, const Record& record) const;
    /// The record's state that has this meaning and holds, if any.
    [[nodiscard]] const Attribute* state_meaning(StateMeaning meaning, const Record& record) const;
};

} // namespace sandtable
