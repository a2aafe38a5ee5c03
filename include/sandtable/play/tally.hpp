#pragma once

#include "sandtable/play/dice.hpp"

// What many games of one battle come to.
namespace sandtable::play {

using Count = long long;

/// The games that ended in one way.
struct Ending {
    Count games = 0;
    Count first = 0;            ///< The lowest number among them.
    std::map<int, Count> turns; ///< How many ended in each turn.

    Ending& operator+=(const Ending& other);
    bool operator==(const Ending&) const = default;
};

/// The squares in which losses are counted, row by row from the table's top left.
struct LossGrid {
    static constexpr int longest = 24;

    explicit LossGrid(Size whole);
    [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(columns) * rows; }
    /// A point off the table is in the nearest cell.
    [[nodiscard]] std::size_t cell_at(Vec point) const;
    [[nodiscard]] Bounds area_of(std::size_t cell) const;

    Size table;
    int columns;
    int rows;
};

struct SideTally {
    std::string id;
    std::string name;
    std::string colour;
    std::string player;
    Ending won;
    std::vector<Count> losses; ///< Bases, by cell of the LossGrid.
    Count gain = 0;            ///< Half wins over the same games of the first tally of a comparison.
    Count gain_squared = 0;    ///< The sum of the square of each game's gain.
    bool operator==(const SideTally&) const = default;
};

struct UnitTally {
    static constexpr int parts = 1000; ///< Damage is shared out in thousandths.

    std::string id;
    std::string name;
    std::string side;
    std::optional<double> points;
    Count bases = 0;    ///< As a game begins.
    Count survived = 0; ///< The games that it ended neither lost nor routing.
    Count bases_left = 0;
    Count bases_dealt = 0;
    Count points_dealt = 0;
    bool operator==(const UnitTally&) const = default;
};

enum class RuleKind { Order, Test, Result, Modifier, Event, Move, Card, Option };
constexpr auto spellings(RuleKind /*unused*/) {
    return words("order", "test", "result", "modifier", "event", "move", "card", "option");
}

struct RuleTally {
    RuleKind kind = RuleKind::Order;
    std::string id;
    std::string name;
    std::string of; ///< The name of the test, deck or choice that it is part of.
    Count uses = 0;
    Count games = 0; ///< In which it came up at all.
    bool operator==(const RuleTally&) const = default;
};

struct StandInValue {
    std::string name;
    std::string about;
    std::string value;
    bool operator==(const StandInValue&) const = default;
};

/// Game numbers from `first` up to but not including `end`.
struct GameRange {
    Count first = 0;
    Count end = 0;
    bool operator==(const GameRange&) const = default;
};

/// A value, and the range in which the true one lies 19 times in 20.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    [[nodiscard]] bool admits(double other) const { return low <= other && other <= high; }
};

/// The sums over some games of a playtest. They are whole numbers, so a tally is the same in whatever order its games
/// were added, and its size does not grow with them. Units, losses and rules count the finished games only.
struct Tally {
    static constexpr std::size_t most_causes = 20;
    static constexpr Count most_count = Count{1} << 53; ///< No sum passes this, so a double holds each exactly.

    std::string label; ///< Tells it from the others of a comparison.
    std::string battle;
    std::string rules;
    std::string battle_digest; ///< See io::add_digests.
    std::string rules_digest;
    std::string release = SANDTABLE_VERSION;
    Seed seed = 0;
    Size table;
    std::vector<StandInValue> stand_ins; ///< Those that the battle's troops could need.
    Ids left_out;                        ///< The names of the pieces for which there was no room to deploy.

    std::vector<GameRange> numbers; ///< In order, and none touching the next.
    std::vector<SideTally> sides;
    Ending drawn;
    Count unfinished = 0;
    std::map<std::string, Ending> causes; ///< Of the unfinished games: the first few in alphabetical order.
    Count pairs = 0;                      ///< The games that both this and the first tally of a comparison finished.
    std::vector<UnitTally> units;
    std::vector<RuleTally> uses;

    [[nodiscard]] Count finished() const;
    [[nodiscard]] Count games() const { return finished() + unfinished; }
    /// The side's share of the finished games, a draw counting half.
    [[nodiscard]] Estimate score(const SideTally& side) const;
    /// What that share gains over the first tally of a comparison. It is only noise if it admits zero.
    [[nodiscard]] Estimate gain(const SideTally& side) const;

    /// The numbers must be new.
    void add_numbers(const std::vector<GameRange>& more);
    void add_cause(const std::string& cause, const Ending& ending);
    bool operator==(const Tally&) const = default;
};

/// One playtest, or several that were played with the same dice and are compared with the first.
using Tallies = std::vector<Tally>;

/// Adds another run's games, or changes nothing and says why they do not belong.
[[nodiscard]] std::optional<Message> merge(Tallies& whole, const Tallies& part);

} // namespace sandtable::play
