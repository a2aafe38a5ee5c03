// Stand-ins and house values: how they are merged, told apart and carried in a battle.
#include "sandtable/documents/booklet.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/stand_ins.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/open_values.hpp"
#include "sandtable/rules/prices.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <fmt/ranges.h>

namespace sandtable::support {
namespace {

/// A small game with blanks, its stand-ins, and a battle of an elf unit and a dwarf one.
struct GameWithBlanks {
    Scratch scratch;

    GameWithBlanks() {
        scratch.write("game.json", from_shorthand(R"({version: 2, extends: rank-and-file,
            races: {elf: {}, dwarf: {}},
            tables: {grit: {by: [race, type], rows: {elf: {monster: 9}}}},
            values: {luck: {is: '?'}}, facts: {mettle: {is: 'grit + luck'}}})"));
        scratch.write("ours.json", from_shorthand(R"({version: 2, extends: 'game.json', stand_ins: true,
            tables: {grit: {rows: {dwarf: 7, '*': 5}}}, values: {luck: {is: 10}}})"));
    }

    [[nodiscard]] Game under(const std::string& keys) const {
        scratch.write("house.json", from_shorthand("{version: 2, " + keys + "}"));
        return io::load_battle(scratch.write("battle.json", from_shorthand(R"({format: sandtable-battle, version: 2,
            ruleset: 'house.json', table: {width: 1800, depth: 1200}, sides: [{id: red}], units: [
            {id: a, side: red, type: infantry, race: elf, count: 5}, {id: b, side: red, type: monster, race: elf, count: 1},
            {id: c, side: red, type: infantry, race: dwarf, count: 5}, {id: d, side: red, type: cavalry, race: dwarf, count: 5}]})")));
    }
};

/// Each value that is open, with its source.
std::string sources_in(const Game& game) {
    const Ruleset& ruleset = *game.ruleset;
    auto values =
        rules::cells_of(ruleset, game.battle, rules::check(ruleset, game.battle), *ruleset.tables.find("grit"));
    std::ranges::copy(rules::loose_values(ruleset), std::back_inserter(values));
    Ids parts(values.size());
    std::ranges::transform(values, parts.begin(), [](const rules::OpenValue& value) {
        const std::array sources{"missing", "stand-in", "book", "house"};
        const auto& shown = value.given ? value.given : value.stand_in;
        return fmt::format("{} {}", sources.at(static_cast<std::size_t>(value.source)), shown ? *shown->least : 0);
    });
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace

TEST_CASE("A house value replaces one stand-in, and leaves its neighbours", "[stand-ins]") {
    const GameWithBlanks files;
    const std::string way = GENERATE("extends: 'ours.json'", "extends: 'game.json', stand_ins: 'ours.json'");
    // The game is a house rule itself, but the table is its own.
    CHECK(sources_in(files.under(way)) == "stand-in 7, stand-in 7, stand-in 5, book 9, stand-in 10");
    const Game game = files.under(way + ", tables: {grit: {rows: {dwarf: {cavalry: 7}}}}, values: {luck: {is: 10}}");
    CHECK(sources_in(game) == "house 7, stand-in 7, stand-in 5, book 9, house 10");
    CHECK(rules::uses_stand_ins(*game.ruleset, game.battle));

    const Scratch elsewhere;
    CHECK(sources_in(io::load_battle(elsewhere.write("battle.json", io::battle_text(game)))) == sources_in(game));
}

TEST_CASE("Stand-ins go under the house rules that were there first", "[stand-ins]") {
    const GameWithBlanks files;
    files.scratch.write("club.json", from_shorthand("{version: 2, extends: 'game.json', values: {luck: {is: 2}}, "
                                                    "tables: {grit: {rows: {elf: {infantry: 1}}}}}"));
    CHECK(sources_in(files.under("extends: 'club.json'")) == "missing 0, missing 0, house 1, book 9, house 2");
    CHECK(sources_in(files.under("extends: 'club.json', stand_ins: 'ours.json'")) ==
          "stand-in 7, stand-in 7, house 1, book 9, house 2");
    CHECK_THAT(sources_in(files.under("extends: 'club.json', stand_ins: 'ours.json', values: {luck: {is: '?'}}")),
               mentions("book 9, stand-in 10"));
    CHECK(sources_in(files.under("extends: 'ours.json', stand_ins: false")) ==
          "missing 0, missing 0, missing 0, book 9, missing 0");
    CHECK_THROWS_WITH(files.under("extends: 'game.json', stand_ins: 'club.json'"),
                      mentions("must name a ruleset that"));
    CHECK_THROWS_WITH(files.under("extends: 'game.json', stand_ins: 'none.json'"), mentions("no ruleset file"));
}

TEST_CASE("The papers speak of stand-ins until the last that is needed has been replaced", "[stand-ins]") {
    const GameWithBlanks files;
    const std::string most = "extends: 'ours.json', values: {luck: {is: 1}}, tables: {grit: {rows: {dwarf: 1";
    CHECK(documents::army_roster(files.under(most + "}}}"), {}).caution.contains("not the book's"));
    CHECK(documents::army_roster(files.under(most + ", elf: {infantry: 1}}}}"), {}).caution.isEmpty());
}

TEST_CASE("Each published game is offered stand-ins that leave it no blank", "[stand-ins]") {
    const bool has_races = GENERATE(true, false);
    const auto scene_with = [&](const std::string& keys) {
        return (has_races ? Scene::fantasy_warlord() : Scene::john_company())
            .house_rule("version: 2, " + keys)
            .unit("a")
            .unit("b", "side: blue, at: [300, 300]");
    };
    Scene plain = scene_with("name: Club");
    const auto offer = io::stand_ins_for(*plain.game().ruleset);
    REQUIRE(offer);
    CHECK(offer->id == (has_races ? "fantasy-warlord-stand-ins" : "john-company-stand-ins"));
    Scene filled = scene_with("stand_ins: " + offer->id.toStdString());
    const Ruleset& ruleset = *filled.game().ruleset;
    CHECK(rules::blanks_of(ruleset, filled.battle(), filled.report()).empty());
    CHECK(rules::blanks_of(*io::without_stand_ins(ruleset), filled.battle(), filled.report()).size() > 10);
    CHECK(rules::uses_stand_ins(*scene_with("sequence: false, stand_ins: " + offer->id.toStdString()).game().ruleset,
                                filled.battle()));
    CHECK(std::ranges::count(ruleset.stand_in_rules, Ids{"tests", "morale"}, &Blank::keys) == 0);
    CHECK_FALSE(io::stand_ins_for(*io::load_ruleset("rank-and-file")));
}

TEST_CASE("The command line says how to get stand-ins, and that they are in use", "[stand-ins]") {
    const Scratch scratch;
    scratch.write("a.json", Scene::fantasy_warlord().unit("a", "class: B").text());
    scratch.write("test.json", from_shorthand("[{do: start}, {do: test, id: a, test: morale, dice: [2]}]"));
    CHECK_THAT(scratch.cli({"play", "a.json", "test.json", "-o", "b.json"}).err,
               mentions("--ruleset fantasy-warlord-stand-ins"));
    CHECK_THAT(scratch.cli({"check", "a.json"}).out, !mentions("Stand-in"));
    CHECK_THAT(scratch.cli({"check", "a.json", "--ruleset", "fantasy-warlord-stand-ins"}).out,
               mentions("They are not the book's"));
}

TEST_CASE("Rank and File has prices, which give way to a house rule's own", "[stand-ins]") {
    const auto price_under = [](const std::string& keys) {
        Scene scene =
            Scene::rank_and_file().house_rule("version: 2, " + keys).unit("a", "weapons: [spear], resolve: 1");
        return rules::price_of(*scene.game().ruleset, scene.state("a")).points;
    };
    CHECK(price_under("name: Club") == 130);
    CHECK(price_under("prices: {troops: {is: 'count * 3'}}") == 60);
    CHECK(price_under("prices: {basic-models: {is: 'count * 3'}}") == 80);
    CHECK_FALSE(price_under("sequence: false"));
}

} // namespace sandtable::support
