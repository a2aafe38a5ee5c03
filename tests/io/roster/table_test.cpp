#include "sandtable/io/battle_file.hpp"
#include "support/lists.hpp"
#include "support/mentions.hpp"

using namespace sandtable;
using namespace sandtable::support;

TEST_CASE("A quotation mark that is left open is named with its line") {
    const QByteArray start = "Name,Type,Count,Notes\nA,infantry,4,\"Two\nlines\"\n";
    const QByteArray rest =
        GENERATE(as<QByteArray>(), "B,infantry,5,\"Veterans\nC,infantry,6,\n",
                 "B,infantry,5,\"Veterans\nC,sowars,6,moves 4\"\nD,infantry,7\n",
                 "B,infantry,5,\"Veterans\nC,infantry,6,\"\n", "B,infantry,5,\"Veterans\nC,infantry,6,\"Raw, tired\"\n",
                 "B,infantry,5,\"Veterans\nAnn,hero,,rides 12\"\n", "\"B,infantry,5,moves 4\"\n");
    const char* ending = GENERATE("\n", "\r\n", "\r");
    CHECK_THROWS_WITH(roster_in(QByteArray(start + rest).replace("\n", ending)),
                      mentions("list:4:") && mentions("on line 4 is never closed"));
}

TEST_CASE("A quotation mark that is left open above the headings is named too") {
    CHECK_THROWS_WITH(roster_in("\"Fen Watch\nName,Type,Count,Move\nA,infantry,4,6\"\nB,infantry,5,8\n"),
                      mentions("on line 1 is never closed"));
}

TEST_CASE("Ditto marks, inch marks and notes of several lines open no quotation") {
    const io::Roster roster = roster_in("Name,Type,Count,Move,Notes\n\"Old\" Guard,infantry,4,6\",\"Raised 1801,\n"
                                        "foes: cavalry, infantry, and guns\nrange 24\"\"\"\nB,\",5,4\",\"\nC,\",\",\"");
    REQUIRE(counts_of(roster) == std::vector{4, 5, 5});
    CHECK(roster.pieces.units[0]->name == "\"Old\" Guard");
    CHECK(roster.pieces.units[1]->notes == "Raised 1801,\nfoes: cavalry, infantry, and guns\nrange 24\"");
    CHECK(roster.pieces.units[2]->move == 101.6);
}

TEST_CASE("Text that is no list is told so, and a table with strange headings is not") {
    const QByteArray text =
        GENERATE(as<QByteArray>(), "Hello",
                 "Dear Ann,\n\nThe club meets on Friday, as ever, in the hall.\n"
                 "\"Bring dice, a tape and something to eat.\n\nYours, Bob\n",
                 "[window]\nwidth=800\nheight=600\n", "int main() {\n    f(a, b, c);\n    return 0;\n}\n");
    CHECK_THROWS_WITH(roster_in(text), mentions("no army list") && !mentions("headings"));
    CHECK_THAT(lines_of(roster_in("Einheit;Art;Anzahl\nGarde;Fußvolk;20\n").problems), mentions("no row of headings"));
}

TEST_CASE("A sheet is refused past the limits of like columns and of items in a cell") {
    CHECK_THAT(lines_of(roster_in("Type" + QByteArray(",Count").repeated(21) + "\ninfantry,4").problems),
               mentions("limit of 20"));
    CHECK_THAT(lines_of(roster_in("Type,Count,Weapons\ninfantry,4," + QByteArray("bow/").repeated(101)).problems),
               mentions("limit of 100"));
}

TEST_CASE("Copied cells keep their empty rows") {
    CHECK(io::copied_cells("4\n\n6\n") == std::vector<QStringList>{{"4"}, {}, {"6"}});
}

TEST_CASE("Every cell of every kind of row is kept, or is remarked on at that cell") {
    using io::Column;
    const Game blank = empty_game(GENERATE("fantasy-warlord", "john-company", "rank-and-file"));
    const Ruleset& rules = *blank.ruleset;
    const auto saved = [&](const io::Roster& roster) {
        return io::battle_text(after(blank, io::enlist(blank.battle, roster, "red")));
    };
    Ids types = rules.types.ids();
    types.emplace_back(io::character_type);
    const std::vector<io::ColumnName> columns = io::column_names(rules);
    Ids dropped;
    for (const std::string& type : types) {
        const io::ArmyRows plain{{{{Column::Type, QString::fromStdString(type)},
                                   {Column::Count, "1"},
                                   {Column::Points, "5"},
                                   {Column::Base, "33"},
                                   {Column::Kind, type == io::character_type ? "" : "Bear"}}}};
        const std::string without = saved(io::read_rows(plain, rules));
        for (int i = 1; i < std::ssize(columns); ++i) {
            for (const char* text : {"7", "quince"}) {
                io::ArmyRows rows = plain;
                rows[0].cells[columns[i].meaning] = text;
                const io::Roster roster = io::read_rows(rows, rules);
                const bool said = std::ranges::count(roster.notes, i + 1, &io::Problem::column) +
                                      std::ranges::count(roster.problems, i + 1, &io::Problem::column) >
                                  0;
                if (!said && columns[i].meaning != Column::Side && saved(roster) == without) {
                    dropped.push_back(type + " " + columns[i].word + " " + text);
                }
            }
        }
    }
    CHECK(listed(dropped).empty());
}

TEST_CASE("A character's weapons are kept as items, and what a piece cannot keep stays in the preview") {
    const io::Roster roster = roster_in("Name,Type,Count,Weapons,Items,Files,General\nAnn,hero,,Swords,Lamp,4,yes\n"
                                        "Bea,hero,,,,,yes\nLevy,infantry,9,,Drum,,no");
    REQUIRE(counts_of(roster) == std::vector{9});
    CHECK(roster.pieces.characters[0]->items == Ids{"Lamp", "sword"});
    CHECK(roster.generals == Ids{"c1"});
    CHECK_THAT(lines_of(roster.notes), mentions("row 2, column F (Files): \"4\" is left out") &&
                                           mentions("row 3, column G (General): \"yes\" is left out") &&
                                           mentions("row 4, column E (Items): \"Drum\" is left out") &&
                                           !mentions("row 4, column G"));
    CHECK(io::rows_of(roster, *empty_game("fantasy-warlord").ruleset).at(2).cell(io::Column::Items) == "Drum");
}
