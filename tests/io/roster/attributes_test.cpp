#include "support/armies.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

std::shared_ptr<const Ruleset> listed_rules() {
    static const auto rules = io::parse_ruleset(R"({"version": 2, "name": "Listed", "unit": "in",
      "types": {"foot": {"base": {"width": 20, "depth": 20}}}, "formations": {"line": {"shape": "grid"}},
      "stats": {"leadership": {"short": "Ld", "of": ["unit", "character"], "least": 2, "most": 10},
                "might": {"name": "Strength", "type": "number"}, "reach": {"type": "length"}, "men": {},
                "armour": {"choices": ["none", "mail"]}, "motto": {"type": "text"},
                "drilled": {"type": "flag", "default": true}, "purse": {"of": "side"}},
      "states": {"hits": {"type": "counter", "most": 3}, "worn_out": {}}})",
                                                "listed.json");
    return rules;
}

std::string problem_lines(const std::vector<io::Problem>& problems) {
    std::string text;
    for (const io::Problem& problem : problems) {
        text += problem.text() + "\n";
    }
    return text;
}

io::Roster sound_list(const QByteArray& bytes, const Ruleset& rules = *listed_rules()) {
    io::Roster roster = io::read_roster(bytes, "list", rules);
    REQUIRE(problem_lines(roster.problems).empty());
    return roster;
}

const QByteArray full_list = "Name,Type,Count,LD,Strength,Reach,Armour,Motto,Drilled,Hits,Worn out,Men,Stat men\n"
                             "Guard,foot,6,7+,\"2,5\",2,None,=Onward,no,2,x,,40\n"
                             "Levy,foot,4,-,,,,,,0,,,\n"
                             "Ann,hero,,9,4,,,,,,,,\n";

} // namespace

TEST_CASE("A column is any stat or state, by its id, name or short name") {
    const io::Roster roster = sound_list(full_list);
    CHECK(roster.pieces.units[0]->count == 6);
    CHECK(roster.pieces.units[0]->record.values == Data{{"leadership", 7.0},
                                                        {"might", 2.5},
                                                        {"reach", 50.8},
                                                        {"armour", std::string("none")},
                                                        {"motto", std::string("=Onward")},
                                                        {"drilled", false},
                                                        {"hits", 2.0},
                                                        {"worn_out", true},
                                                        {"men", 40.0}});
    CHECK(roster.pieces.units[1]->record.values.empty());
    CHECK(roster.pieces.characters[0]->record.values == Data{{"leadership", 9.0}});
    CHECK(sound_list("Type,Count,Reach (cm)\nfoot,1,2").pieces.units[0]->record.number("reach") == 20);
    CHECK_FALSE(io::column_named("purse", *listed_rules()));
    CHECK_FALSE(io::column_named("Command Factor", *listed_rules()));
}

TEST_CASE("A bad value of a stat or state is named with what it may be") {
    const io::Roster roster = io::read_roster("Type,Count,Ld,Armour,Drilled,Hits,Reach\nfoot,1,11,plate,maybe,1.5,far",
                                              "list", *listed_rules());
    CHECK_THAT(problem_lines(roster.problems),
               mentions("column C (Ld): \"11\" is not a whole number from 2 to 10") &&
                   mentions("\"plate\" is not none or mail") && mentions("\"maybe\" is not yes or no") &&
                   mentions("\"1.5\" is not a whole number from 0 to 3") && mentions("\"far\" is not a length"));
}

TEST_CASE("Stats and states are written as CSV and read back the same") {
    const Game blank{listed_rules(), io::empty_battle("listed")};
    const Game game = after(blank, io::enlist(blank.battle, sound_list(full_list), "red"));
    const QByteArray csv = io::side_as_csv(game, "red");
    CHECK_THAT(csv.toStdString(),
               mentions("Name,Type,Count,Leadership,Might,Reach,Stat men,Armour,Motto,Drilled,Hits,Worn out\r\n") &&
                   mentions("'=Onward"));
    const Game back = after(blank, io::enlist(blank.battle, sound_list(csv), "red"));
    CHECK(static_cast<const Forces&>(back.battle) == static_cast<const Forces&>(game.battle));
}

TEST_CASE("The shipped games keep their headings, and the order of their columns") {
    const Game blank = empty_game(GENERATE("fantasy-warlord", "john-company"));
    const io::Roster roster = sound_list("Name,Type,Count,C.F.,Morale Factor,Quality,Resolve "
                                         "Level,Disordered,Pts\nAnn,,,3,-1,,,,\nGuard,artillery,1,,,Elite,12,yes,5",
                                         *blank.ruleset);
    CHECK(roster.pieces.characters.at(0)->record.values == Data{{"cf", 3.0}, {"mf", -1.0}});
    CHECK(roster.pieces.units.at(0)->record.values ==
          Data{{"class", std::string("Elite")}, {"resolve", 12.0}, {"disordered", true}});
    CHECK_THAT(io::side_as_csv(after(blank, io::enlist(blank.battle, roster, "red")), "red").toStdString(),
               mentions("Name,Type,Count,CF,MF,Class,Resolve,Points,Disordered\r\n"));
}

TEST_CASE("A roster's characteristics give the stats that they name") {
    const io::Roster roster =
        sound_list(R"(<roster><selection name="Guard" type="unit"><selection name="Maul" type="upgrade">
        <characteristic name="Strength">9</characteristic></selection><selection name="Guardsman" type="model" number="5">
        <characteristic name="Ld">7+</characteristic><characteristic name="Strength">3</characteristic>
        <characteristic name="Armour">plate</characteristic></selection></selection></roster>)");
    CHECK(roster.pieces.units.at(0)->record.values == Data{{"leadership", 7.0}, {"might", 3.0}});
    CHECK_THAT(problem_lines(roster.notes), mentions("its armour is left out, as \"plate\" is not none or mail"));
}

TEST_CASE("A side from another game keeps the stats that these rules lack as unknown keys") {
    const Game blank{listed_rules(), io::empty_battle("listed")};
    const Game game = after(blank, io::enlist(blank.battle, sound_list("Name,Type,Ld\nAnn,hero,9"), "red"));
    const io::Roster roster = io::side_as_roster(game, "red", *empty_game("john-company").ruleset);
    CHECK(roster.pieces.characters.at(0)->record.values.empty());
    CHECK(roster.pieces.characters.at(0)->extras.at(0).path == Ids{"leadership"});
}
