#include "io/json/fields.hpp"
#include "sandtable/io/playtest_file.hpp"

#include <fmt/format.h>

#include <charconv>

namespace sandtable::io {
namespace {

using play::Count;

constexpr std::size_t most_compared = 100;
constexpr std::size_t most_sides_tallied = 1000;

Count read_sum(const Field& field, Count least = 0) {
    const double number = field.number(static_cast<double>(least), static_cast<double>(play::Tally::most_count));
    if (number != std::floor(number)) {
        field.fail(fmt::format("must be a whole number, not {}", number));
    }
    return static_cast<Count>(number);
}

Count read_games(const Field& field, int least = 0) {
    return field.whole(least, static_cast<int>(play::most_games));
}

play::Seed read_playtest_seed(const Field& field) {
    const std::string digits = field ? on_one_line(field.json()) : "0";
    play::Seed seed = 0;
    const char* end = digits.data() + digits.size();
    if (const auto [stop, error] = std::from_chars(digits.data(), end, seed); error != std::errc() || stop != end) {
        return static_cast<play::Seed>(read_sum(field));
    }
    return seed;
}

/// Reads a list of objects.
template <class T, class Read>
std::vector<T> read_tallied(const Field& list, const Read& read, std::size_t most = limits::json_values) {
    std::vector<T> all;
    for (const Field& item : list.items(most)) {
        item.object([&](Fields& keys) { read(keys, all.emplace_back()); });
    }
    return all;
}

play::Ending read_ending(const Field& field) {
    play::Ending ending;
    field.object([&](Fields& keys) {
        ending.games = read_games(keys.need("games"));
        ending.first = read_games(keys["first"]);
        Count sum = 0;
        for (const Field& item : keys.need("turns").items()) {
            const std::vector<Field> pair = item.items(2);
            if (pair.size() != 2) {
                item.fail("must be a turn and a number of games");
            }
            sum += read_games(pair.at(1), 1);
            ending.turns[pair.at(0).whole(0)] += read_games(pair.at(1), 1);
        }
        if (sum != ending.games) {
            keys.fail(fmt::format("its turns add up to {} games, not {}", sum, ending.games));
        }
    });
    return ending;
}

std::vector<Count> read_loss_grid(const Field& field, const play::LossGrid& grid) {
    std::vector<Count> losses;
    for (const Field& row : field.items(grid.rows)) {
        std::ranges::transform(row.items(grid.columns), std::back_inserter(losses),
                               [](const Field& cell) { return read_sum(cell); });
    }
    if (losses.size() != grid.cells()) {
        field.fail(fmt::format("must be {} rows of {} numbers", grid.rows, grid.columns));
    }
    return losses;
}

void read_side_tally(Fields& keys, play::SideTally& side, Size table) {
    side.id = keys.need("id").id();
    side.name = keys.need("name").text();
    keys.set("colour", side.colour, &Field::colour);
    side.player = keys.need("player").id();
    side.won = read_ending(keys.need("won"));
    side.gain = read_sum(keys["gain_sum"], -play::Tally::most_count);
    side.gain_squared = read_sum(keys["gain_squares"]);
    side.losses = read_loss_grid(keys.need("losses"), play::LossGrid(table));
}

void read_unit_tally(Fields& keys, play::UnitTally& unit) {
    unit.id = keys.need("id").id();
    unit.name = keys.need("name").text();
    unit.side = keys.need("side").id();
    keys.set("points", unit.points, &Field::number, -unbounded, unbounded);
    unit.bases = keys.need("bases").whole(1);
    unit.survived = read_games(keys.need("survived"));
    unit.bases_left = read_sum(keys.need("bases_left"));
    unit.bases_dealt = read_sum(keys.need("bases_dealt"));
    unit.points_dealt = read_sum(keys.need("points_dealt"));
}

void read_rule_tally(Fields& keys, play::RuleTally& rule) {
    rule = {keys.need("kind").choice<play::RuleKind>(),
            keys.need("id").id(),
            keys.need("name").text(),
            keys["of"].text(),
            read_sum(keys.need("uses")),
            read_games(keys.need("games"))};
}

void read_game_numbers(Fields& keys, play::Tally& tally) {
    Count games = 0;
    Count free = 0;
    tally.add_numbers(read_tallied<play::GameRange>(keys.need("numbers"), [&](Fields& own, play::GameRange& range) {
        range.first = read_games(own.need("first"));
        range.end = range.first + read_games(own.need("games"), 1);
        if (range.first < free || range.end > play::most_games) {
            own.fail(fmt::format("must follow the games before it, and stay below {}", play::most_games));
        }
        free = range.end;
        games += range.end - range.first;
    }));
    if (games != tally.games()) {
        keys.fail(fmt::format("it has the numbers of {} games, but the results of {}", games, tally.games()));
    }
}

void read_tally(Fields& keys, play::Tally& tally) {
    const auto read_source = [&](std::string_view key, std::string& name, std::string& digest) {
        keys.need(key).object([&](Fields& own) {
            name = own.need("name").text();
            digest = own.need("digest").text();
        });
    };
    tally.label = keys["label"].text();
    read_source("battle", tally.battle, tally.battle_digest);
    read_source("ruleset", tally.rules, tally.rules_digest);
    tally.release = keys.need("release").text();
    tally.seed = read_playtest_seed(keys.need("seed"));
    tally.table = keys.need("table").size(limits::table_side);
    tally.unfinished = read_games(keys.need("unfinished"));
    tally.pairs = read_games(keys["pairs"]);
    tally.drawn = read_ending(keys.need("drawn"));
    tally.sides = read_tallied<play::SideTally>(
        keys.need("sides"), [&](Fields& own, play::SideTally& side) { read_side_tally(own, side, tally.table); },
        most_sides_tallied);
    read_game_numbers(keys, tally);
    for (const Field& cause : keys.need("causes").items(play::Tally::most_causes)) {
        cause.object([&](Fields& own) { tally.add_cause(own.need("cause").text(), read_ending(own.need("stopped"))); });
    }
    tally.units = read_tallied<play::UnitTally>(keys.need("units"), read_unit_tally, limits::units);
    tally.uses = read_tallied<play::RuleTally>(keys.need("rules"), read_rule_tally);
    tally.left_out = keys.need("left_out").ids();
    tally.stand_ins =
        read_tallied<play::StandInValue>(keys.need("stand_ins"), [](Fields& own, play::StandInValue& each) {
            each = {own.need("name").text(), own.need("about").text(), own.need("value").text()};
        });
}

} // namespace

play::Tallies parse_playtest(const std::string& text, const QString& path) {
    Reading reading{.files = {path.toStdString()}};
    const Json root = parse_json(text, reading.files.front());
    require_format(reading, root, "sandtable-playtest", 1);
    play::Tallies tallies(1);
    Field(reading, root).object([&](Fields& keys) {
        read_tally(keys, tallies.front());
        const auto read_other = [&](Fields& own, play::Tally& other) {
            read_tally(own, other);
            if (!std::ranges::equal(other.sides, tallies.front().sides, {}, &play::SideTally::id,
                                    &play::SideTally::id)) {
                own.fail("must have the same sides as the first result");
            }
        };
        std::ranges::move(read_tallied<play::Tally>(keys["compared"], read_other, most_compared),
                          std::back_inserter(tallies));
    });
    return tallies;
}

} // namespace sandtable::io
