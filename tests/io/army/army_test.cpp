#include "sandtable/io/army_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/lists.hpp"
#include "support/scratch.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Red has lost 4 of 10 spears, all its bows, and its seer.
Game after_a_battle() {
    return Scene::fantasy_warlord()
        .character("maud", "name: Maud, at: [300, 1000]")
        .character("seer", "name: Seer, at: [100, 1000]")
        .unit("spears", "name: Spears, points: 200, at: [500, 900]")
        .unit("bows", "name: Bows, points: 150, at: [900, 900]")
        .play("{do: start}, {do: lose, id: spears, count: 4}, {do: lose, id: bows, count: 10}, {do: lose, id: seer}, "
              "{do: end-turn}")
        .game();
}

} // namespace

TEST_CASE("A side or a saved army comes as mustered, or as its survivors at their share of the points") {
    const Game game = after_a_battle();
    const Scratch folder;
    io::save_army(io::army_of(game, "red"), *game.ruleset, folder.path("red.army.json"));
    const auto bytes =
        QByteArray::fromStdString(GENERATE(true, false) ? io::battle_text(game) : folder.read("red.army.json"));

    const io::Roster mustered = roster_in(bytes, "fantasy-warlord", {.strength = io::Strength::Mustered});
    CHECK(counts_of(mustered) == std::vector{10, 10});
    CHECK(mustered.pieces.characters.size() == 2);
    CHECK(mustered.pieces.units[0]->points == 200);
    CHECK(mustered.has_fought);

    const io::Roster survivors = roster_in(bytes, "fantasy-warlord", {.strength = io::Strength::Survivors});
    CHECK(counts_of(survivors) == std::vector{6});
    CHECK(survivors.pieces.characters.size() == 1);
    CHECK(survivors.pieces.units[0]->points == 120);
    CHECK(survivors.pieces.units[0]->losses == 0);
    CHECK_FALSE(survivors.pieces.units[0]->on_table());
}

TEST_CASE("Survivors that are kept again leave the first muster, and their losses add up") {
    const io::Army first = io::army_of(after_a_battle(), "red");
    const Game second = Scene::fantasy_warlord()
                            .character("seer", "name: Maud, at: [300, 1000]")
                            .unit("bows", "name: Spears, count: 6, points: 120, at: [500, 900]")
                            .play("{do: start}, {do: lose, id: bows, count: 1}")
                            .game();
    const io::Army kept = *io::with_earlier_losses(io::army_of(second, "red"), first);
    const Scratch folder;
    io::save_army(kept, *second.ruleset, folder.path("red.army.json"));

    const io::Roster mustered = io::roster_of(kept, io::Strength::Mustered);
    CHECK(counts_of(mustered) == std::vector{10, 10});
    CHECK(mustered.pieces.characters.size() == 2);
    CHECK(mustered.pieces.units[0]->points == 200);
    const io::Roster survivors = io::roster_of(kept, io::Strength::Survivors);
    CHECK(counts_of(survivors) == std::vector{5});
    CHECK(survivors.pieces.characters.size() == 1);
    CHECK(io::with_earlier_losses(first, first) == first);
}

TEST_CASE("The command line writes an army and reads it back") {
    const Scratch folder;
    folder.write("old.json", io::battle_text(after_a_battle()));
    REQUIRE(folder.cli({"export", "old.json", "--side", "red", "-o", "red.army.json"}).status == 0);
    CHECK_THAT(folder.cli({"import", "red.army.json", "--ruleset", "fantasy-warlord", "-o", "new.json"}).out,
               mentions("2 characters and 2 units"));
    CHECK_THAT(folder.cli({"import", "old.json", "--ruleset", "fantasy-warlord", "-o", "new.json"}).out,
               mentions("these are the survivors"));
    const CliRun wrong = folder.cli({"import", "red.army.json", "--ruleset", "john-company", "-o", "other.json"});
    CHECK(wrong.status == 2);
    CHECK_THAT(wrong.err, mentions("units[0].type"));
}

TEST_CASE("An army's rows read back as the same pieces") {
    for (const io::Example& example : io::examples()) {
        const Game game = io::load_battle(example.path);
        const io::Roster roster = io::side_as_roster(game, game.battle.sides[0].id, *game.ruleset);
        const io::ArmyRows rows = io::rows_of(roster, *game.ruleset);
        const io::Roster read = io::read_rows(rows, *game.ruleset);
        CHECK(lines_of(read.problems).empty());
        const io::ArmyRows again = io::rows_of(read, *game.ruleset);
        REQUIRE(again.size() == rows.size());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (const io::ColumnName& column : io::column_names(*game.ruleset)) {
                CHECK(again[i].cell(column.meaning).toStdString() == rows[i].cell(column.meaning).toStdString());
            }
        }
    }
}

TEST_CASE("Exporting over an army keeps its first muster, however often it is done") {
    const Scratch folder;
    folder.write("first.json", io::battle_text(after_a_battle()));
    folder.write("fight.json", R"([{"do": "start"}, {"do": "lose", "id": "u1", "count": 2}])");
    for (const QString line : {"export first.json --side red -o red.army.json",
                               "import red.army.json --survivors --ruleset fantasy-warlord -o second.json",
                               "play second.json fight.json -o second.json"}) {
        REQUIRE(folder.cli(line.split(' ')).err.empty());
    }
    for (int time = 0; time < 2; ++time) {
        REQUIRE(folder.cli({"export", "second.json", "--side", "red", "-o", "red.army.json"}).status == 0);
        const io::Army army = io::parse_army(folder.read("red.army.json"), {}, *after_a_battle().ruleset);
        CHECK(counts_of(io::roster_of(army, io::Strength::Mustered)) == std::vector{10, 10});
        CHECK(army.losses == std::map<std::string, int>{{"u1", 6}, {"bows", 10}, {"seer", 1}});
    }
    folder.write("cut.army.json", R"({"format": "sandtable-army", "units": [)");
    CHECK_THAT(folder.cli({"export", "second.json", "--side", "red", "-o", "cut.army.json"}).err,
               mentions("not replaced"));
}

TEST_CASE("A muster keeps those who stayed at home, namesakes apart, and the brigade of a fallen commander") {
    const io::Army first = io::army_of(Scene::fantasy_warlord()
                                           .character("maud", "name: Maud, at: null")
                                           .unit("a", "name: Spears, brigade: maud, at: null")
                                           .unit("b", "name: Spears, brigade: maud, at: null")
                                           .unit("c", "name: Bows, at: null")
                                           .play("{do: start}, {do: end-turn}, {do: lose, id: a, count: 10}, "
                                                 "{do: lose, id: b, count: 3}, {do: lose, id: maud}")
                                           .game(),
                                       "red");
    const io::Army second = io::army_of(Scene::fantasy_warlord().unit("u", "name: Spears, count: 7").game(), "red");
    const io::Army kept = *io::with_earlier_losses(second, first);
    CHECK(kept.piece_ids().size() == 4);
    CHECK(kept.losses == std::map<std::string, int>{{"u", 3}, {"a", 10}, {"maud", 1}});
    CHECK(kept.unit("u")->brigade == "maud");

    const io::Army other = io::army_of(Scene::fantasy_warlord().unit("c", "name: Pikes").game(), "red");
    CHECK_FALSE(io::with_earlier_losses(other, first));
    CHECK(io::with_earlier_losses(first, other) == first);
}

TEST_CASE("An army carries its house rules to another computer") {
    const Scratch home;
    home.write("club.json", R"({"version": 2, "extends": "fantasy-warlord", "name": "Club", "races": {"gnome": {}}})");
    home.write("b.json", Scene::fantasy_warlord().with("ruleset: 'club.json'").unit("a", "race: gnome").text());
    REQUIRE(home.cli({"export", "b.json", "--side", "red", "-o", "red.army.json"}).status == 0);
    QFile::remove(home.path("club.json"));
    CHECK(io::rules_of_army(home.path("red.army.json"))->name == "Club");
    REQUIRE(home.cli({"import", "red.army.json", "-o", "new.json"}).status == 0);
    CHECK(io::load_battle(home.path("new.json")).battle.units.at(0)->race == "gnome");
    home.write("cut.army.json", "{");
    CHECK_THAT(home.cli({"import", "cut.army.json", "-o", "new.json"}).err, mentions("cut off"));
}
