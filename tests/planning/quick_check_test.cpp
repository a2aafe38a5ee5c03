#include "sandtable/planning/quick_check.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

namespace quick = planning::quick;

/// A question, asked with no battle unless the scene has pieces.
struct QuickAnswer : quick::Sheet {
    QuickAnswer(Scene rules, quick::Question question, const quick::Entries& entries = {})
        : Sheet(quick::ask(rules.game(), question, entries, rules.game().ruleset->unit)) {}

    [[nodiscard]] std::string headline() const { return verdict.headline.display(); }
    /// Each reason with its citation, one a line.
    [[nodiscard]] std::string reasons() const {
        std::string all;
        for (const auto& [text, citation] : verdict.reasons) {
            all += text.text(scene.ruleset->unit) + (citation ? " [" + citation->text() + "]" : "") + "\n";
        }
        return all;
    }
    [[nodiscard]] const quick::Field* field(std::string_view id) const {
        const auto found = std::ranges::find(fields, id, &quick::Field::id);
        return found == fields.end() ? nullptr : &*found;
    }
};

QuickAnswer warlord_formation(const quick::Entries& entries) {
    return {Scene::fantasy_warlord(), quick::Question::Formation, entries};
}
QuickAnswer company_formation(const quick::Entries& entries) {
    return {Scene::john_company(), quick::Question::Formation, entries};
}
QuickAnswer warlord_leader(const quick::Entries& entries) {
    return {Scene::fantasy_warlord(), quick::Question::Leader, entries};
}
QuickAnswer warlord_brigade(const quick::Entries& entries) {
    return {Scene::fantasy_warlord(), quick::Question::Brigade, entries};
}

} // namespace

TEST_CASE("The quick check offers only the questions that a game has") {
    using enum quick::Question;
    CHECK(quick::questions_of(*Scene::fantasy_warlord().game().ruleset) == std::vector{Formation, Leader, Brigade});
    CHECK(quick::questions_of(*Scene::john_company().game().ruleset) == std::vector{Formation});
    CHECK(quick::questions_of(*Scene::rank_and_file().game().ruleset) == std::vector{Formation, Radius});
    CHECK_THROWS_AS(QuickAnswer(Scene::john_company(), Brigade), std::invalid_argument);
}

TEST_CASE("The quick check says what an illegal formation is, and the nearest that is legal") {
    CHECK(warlord_formation({{"formation", "column"}, {"count", "20"}, {"files", "3"}}).headline() == "Legal");
    const QuickAnswer wide = warlord_formation({{"formation", "column"}, {"count", "17"}, {"files", "3"}});
    CHECK(wide.headline() == "Not legal");
    CHECK_THAT(wide.reasons(), mentions("chapter 3, Column") && mentions("they are in line") &&
                                   mentions("legal is 17 figures in column, 2 wide"));
    CHECK(wide.scene.battle.units.size() == 2);

    CHECK_THAT(warlord_formation({{"race", "dwarf"}, {"open", "on"}, {"files", "6"}}).reasons(),
               mentions("make no formation") && mentions("legal is 12 figures in line, 6 wide and 2 deep. "));
    CHECK(warlord_formation({{"race", "goblin"}, {"open", "on"}}).headline() == "Legal");
    CHECK(warlord_formation({{"formation", "hedgehog"}, {"count", "3"}}).headline() == "Not legal");
    CHECK(warlord_formation({{"formation", "hedgehog"}, {"count", "4"}, {"files", "9"}}).headline() == "Legal");
    CHECK(warlord_formation({{"formation", "circle"}, {"type", "mounted"}}).headline() == "Not legal");
    CHECK(warlord_formation({{"formation", "circle"}, {"type", "mounted"}, {"weapon", "bow"}}).headline() == "Legal");

    const auto mass = [](const char* count, const char* files) {
        return company_formation(
            {{"formation", "mass"}, {"type", "irregular-infantry"}, {"count", count}, {"files", files}});
    };
    CHECK(mass("10", "3").headline() == "Legal");
    CHECK(mass("10", "4").headline() == "Legal");
    CHECK_THAT(mass("9", "4").reasons(), mentions("legal is 9 stands in mass, 3 wide"));
    CHECK_THAT(company_formation({{"formation", "road-column"}, {"files", "3"}}).reasons(),
               mentions("they are in field column") && mentions("in road column, 2 wide"));
    CHECK_THAT(company_formation({{"formation", "square"}, {"type", "irregular-cavalry"}}).reasons(),
               mentions("legal is 12 stands in mass"));
}

TEST_CASE("The quick check charts who may lead whom as the book does") {
    const QuickAnswer answer = warlord_leader({{"race", "ogre"}, {"leader-race", "human"}});
    CHECK(answer.headline() == "He may not lead them");
    CHECK_THAT(answer.reasons(), mentions("Racial Restrictions on Leadership"));
    const std::map<std::string, Ids> follow{
        {"human", {"dwarf", "high-elf", "human", "wood-elf"}},
        {"high-elf", {"high-elf", "wood-elf"}},
        {"wood-elf", {"high-elf", "human", "wood-elf"}},
        {"dwarf", {"dwarf", "human"}},
        {"orc", {"hobgoblin", "human", "ogre", "orc", "troll"}},
        {"goblin", {"goblin", "hobgoblin", "human", "ogre", "orc"}},
        {"troll", {"giant", "goblin", "hobgoblin", "human", "ogre", "orc", "troll"}},
        {"ogre", {"hobgoblin", "ogre", "orc"}},
        {"giant", {"giant", "high-elf", "hobgoblin", "human", "ogre", "troll", "wood-elf"}},
        {"saurian", {"saurian"}},
        {"hobgoblin", {"goblin", "hobgoblin", "ogre", "orc"}}};
    const quick::Chart chart = answer.chart.value_or(quick::Chart());
    std::map<std::string, Ids> charted;
    for (std::size_t row = 0; row < chart.cells.size(); ++row) {
        Ids& leaders = charted[chart.rows.options[row].id];
        for (std::size_t column = 0; column < chart.cells[row].size(); ++column) {
            if (chart.cells[row][column].grade == quick::Grade::Yes) {
                leaders.push_back(chart.columns.options[column].id);
            }
        }
        std::ranges::sort(leaders);
    }
    CHECK(charted == follow);
}

TEST_CASE("The quick check knows what it takes to lead animals") {
    quick::Entries entries{{"type", "animal"}, {"kind", "Wolves"}};
    CHECK(warlord_leader(entries).headline() == "He may not lead them");
    entries["skill"] = "animal-control";
    CHECK(warlord_leader(entries).headline() == "Only directly, and not in a brigade");
    entries["item"] = "flute-of-animal-control";
    CHECK(warlord_leader(entries).headline() == "He may lead them");
    entries["skill-kind"] = "bats";
    CHECK(warlord_leader(entries).headline() == "Only in a brigade, and not directly");
    entries["skill-kind"] = "wolves";
    CHECK(warlord_leader(entries).headline() == "He may lead them");
}

TEST_CASE("The quick check sets a side's own units against its characters") {
    Scene scene = Scene::fantasy_warlord();
    scene.character("maud").character("grak", "race: orc").unit("spears").unit("ogres", "race: ogre");
    const QuickAnswer answer(scene, quick::Question::Leader,
                             {{"army", "red"}, {"unit", "ogres"}, {"character", "grak"}});
    CHECK(answer.headline() == "He may lead them");
    const quick::Chart chart = answer.chart.value_or(quick::Chart());
    CHECK(chart.columns.options.at(0).name == "maud (Human, CF 3)");
    CHECK(chart.cells.at(0).at(0).grade == quick::Grade::Yes);
    CHECK(chart.cells.at(0).at(1).grade == quick::Grade::No);
    CHECK(chart.cells.at(1).at(0).grade == quick::Grade::No);
}

TEST_CASE("A taped gap of exactly the limit holds a brigade together, whatever the units' shapes") {
    const std::string type = GENERATE("infantry", "mounted", "monster", "animal");
    const std::string middle = type == "infantry" ? "artillery" : type;
    const auto with = [&](const char* gap, const char* leader) {
        return warlord_brigade({{"type-1", type},
                                {"type-2", middle},
                                {"type-3", type},
                                {"item", "flute-of-animal-control"},
                                {"gap-2", "5"},
                                {"gap-3", gap},
                                {"leader-gap", leader},
                                {"leader-by", "unit-2"}});
    };
    CAPTURE(type, middle);
    CHECK(with("5", "5").headline() == "In command");
    CHECK(with("0", "0.3").headline() == "In command");
    CHECK(with("5.01", "5").headline() == "Unit 3 is out of command");
    CHECK(with("5", "5.01").headline() == "Not in command");
    CHECK_THAT(with("3 in", "5").reasons(),
               mentions("7.6 cm") && !mentions("assumed") && mentions("chapter 3, The Brigade"));
}

TEST_CASE("The quick check judges a brigade's size, mix and races") {
    CHECK_THAT(warlord_brigade({{"capacity", "2"}}).reasons(), mentions("CF 2 allows 2"));
    CHECK(warlord_brigade({{"capacity", "2"}, {"units", "2"}}).headline() == "In command");
    CHECK(warlord_brigade({{"units", "1"}}).headline() == "Not in command");
    CHECK(warlord_brigade({{"type-3", "mounted"}}).headline() == "Not in command");
    CHECK(warlord_brigade({{"type-1", "artillery"}}).headline() == "Not in command");
    CHECK(warlord_brigade({{"type-2", "artillery"}}).headline() == "In command");
    CHECK(warlord_brigade({{"type-1", "monster"}, {"kind-1", "dragon"}}).headline() == "In command");
    CHECK(warlord_brigade({{"type-1", "monster"}, {"kind-1", "dragon"}, {"kind-3", "hydra"}}).headline() ==
          "Not in command");
    CHECK(warlord_brigade({{"type-1", "animal"}}).headline() == "Not in command");

    // One that refuses him takes no part: it uses none of his CF, and the gap is the one across it.
    const QuickAnswer elves = warlord_brigade({{"race-2", "high-elf"}, {"race-3", "dwarf"}, {"capacity", "2"}});
    CHECK(elves.headline() == "Unit 2 is out of command");
    CHECK_FALSE(elves.field("gap-2"));
    REQUIRE(elves.field("gap-3"));
    CHECK(elves.field("gap-3")->label.display() == "Gap to unit 1");
}

TEST_CASE("The leader's gap is never taken to a straggler, and touching a unit leads it directly") {
    const QuickAnswer straggler = warlord_brigade({{"gap-2", "6"}, {"leader-by", "unit-1"}});
    CHECK(straggler.headline() == "Unit 1 is out of command");
    CHECK_THAT(straggler.reasons(), mentions("measured to Human infantry (2)"));
    const QuickAnswer touching = warlord_brigade({{"capacity", "2"}, {"leader-gap", "0"}});
    CHECK(touching.headline() == "Units 2 and 3 are out of command");
    CHECK_THAT(touching.reasons(), mentions("leads them directly"));
}

TEST_CASE("Two pairs are one brigade unless the rules want an unbroken chain") {
    const quick::Entries pairs{{"units", "4"}, {"capacity", "4"}, {"gap-3", "30"}, {"leader-by", "unit-4"}};
    CHECK(warlord_brigade(pairs).headline() == "In command");
    CHECK_THAT(warlord_brigade(pairs).reasons(), mentions("2 separate groups"));
    const Scene chained = Scene::fantasy_warlord().house_rule("command: {brigade: {chain: unbroken}}");
    CHECK(QuickAnswer(chained, quick::Question::Brigade, pairs).headline() == "Units 1 and 2 are out of command");
}

TEST_CASE("A command radius is a question of its own") {
    const auto at = [](const char* gap) {
        return QuickAnswer(Scene::rank_and_file(), quick::Question::Radius, {{"leader-gap", gap}}).headline();
    };
    CHECK(at("12") == "In command");
    CHECK(at("12.01") == "Not in command");

    const Scene both = Scene::fantasy_warlord().house_rule("command: {radius: {distance: '90 cm'}}");
    const QuickAnswer brigade(both, quick::Question::Brigade, {{"gap-3", "6"}});
    CHECK(brigade.headline() == "Unit 3 is out of command");
    CHECK_THAT(brigade.reasons(), mentions("may still be within the command radius"));
    CHECK(QuickAnswer(both, quick::Question::Radius, {{"leader-gap", "90"}}).headline() == "In command");
    CHECK(QuickAnswer(both, quick::Question::Radius, {{"race", "ogre"}}).headline() == "Not in command");
}

TEST_CASE("The quick check asks for a stat only where a rule reads it") {
    CHECK_FALSE(warlord_formation({}).field("unit-resolve"));
    const Scene drilled = Scene::fantasy_warlord().house_rule(
        "formations: {line: {allow: {steady: {that: 'resolve >= 3', else: 'Too shaky.'}}}}");
    const QuickAnswer usual(drilled, quick::Question::Formation);
    CHECK(usual.headline() == "Not legal");
    CHECK(usual.field("unit-resolve"));
    CHECK_FALSE(usual.field("unit-missile_range"));
    CHECK(QuickAnswer(drilled, quick::Question::Formation, {{"unit-resolve", "3"}}).headline() == "Legal");
    CHECK(QuickAnswer(drilled, quick::Question::Formation, {{"unit-resolve", "lots"}}).headline() == "No answer yet");
}

TEST_CASE("The quick check gives no verdict on an entry that it cannot read") {
    const QuickAnswer answer = warlord_brigade({{"gap-2", GENERATE("", "far", "-1", "6 m")}});
    CHECK(answer.verdict.grade == quick::Grade::Unknown);
    CHECK_THAT(answer.reasons(), mentions("Gap to unit 1: type a length"));
    CHECK_THAT(warlord_formation({{"count", "4"}, {"files", "5"}}).reasons(), mentions("4 cannot stand 5 wide"));
    CHECK_THAT(warlord_formation({{"count", "0"}}).reasons(), mentions("from 1 to 1000"));
}
