#include "fuzz/zipped.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/lists.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QStringEncoder>

using namespace sandtable;
using namespace sandtable::support;

namespace {

const QByteArray scribed = R"(<?xml version="1.0"?><roster name="Vale" xmlns="urn:any"><forces><force><selections>
<selection name="Reeve" customName="Old Tom" type="unit" number="1"><selections>
  <selection name="General" type="upgrade" number="1"/></selections>
  <categories><category name="Heroes" primary="true"/></categories></selection>
<selection name="Night fighting" type="upgrade" number="1"/>
<selection name="Levy" type="unit" number="1"><selections>
  <selection name="Levyman" type="model" number="19"><profiles><profile><characteristics>
    <characteristic name="Base Size">25×50 mm</characteristic></characteristics></profile></profiles>
    <selections><selection name="Spears" type="upgrade" number="19"/></selections></selection>
  <selection name="Sergeant" type="model" number="1"/></selections></selection></selections>
<forces><force><selections><selection name="Onagers" type="unit" number="1"><selections>
  <selection name="Onager" type="model" number="2"><selections><selection name="Crew" type="model" number="6"/>
  </selections></selection></selections></selection></selections></force></forces></force></forces></roster>)";

QByteArray zip_of(const QByteArray& name, const QByteArray& data) {
    return fuzz::zipped({{name, data}});
}

} // namespace

TEST_CASE("A spreadsheet reads the same however it was saved") {
    const QString separator = GENERATE(as<QString>(), ",", ";", "\t");
    const QByteArray encoding = GENERATE(as<QByteArray>(), "UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252");
    const QString ending = GENERATE(as<QString>(), "\n", "\r\n", "\r");
    const QString text = QString("Muster roll|||\n\nFIGS|Unit name|troop type|Leader|Base size|Race\n"
                                 "12|\"Zoë's \"\"Own\"\", 1st\"|Foot|BRÉA|\"2,5 x 5 cm\"|wood elves\n|||\n"
                                 "1|Bréa|Hero||20|Human\n13|Total\n")
                             .replace("|", separator)
                             .replace("\n", ending);
    QStringEncoder encoder(encoding.constData(), QStringEncoder::Flag::WriteBom);
    const io::Roster roster = roster_in(encoding == "windows-1252" ? text.toLatin1() : QByteArray(encoder(text)));
    REQUIRE(counts_of(roster) == std::vector{12});
    const Unit& unit = *roster.pieces.units[0];
    CHECK(unit.name == "Zoë's \"Own\", 1st");
    CHECK(unit.type == "infantry");
    CHECK(unit.race == "wood-elf");
    CHECK(unit.base == Size{25, 50});
    CHECK(roster.pieces.label_of(unit.brigade) == "Bréa");
    CHECK_THAT(lines_of(roster.notes), mentions("row 1: skipped") && mentions("row 7: skipped"));
}

TEST_CASE("Men become stands, to the nearest and never below one") {
    CHECK(counts_of(roster_in("Unit;Type;Men;Guns\nA;regular infantry;89\nB;regular infantry;90\nC;regular cavalry;5\n"
                              "D;irregular infantry;1.200\nE;artillery;80;3",
                              "john-company")) == std::vector{1, 2, 1, 20, 3});
}

TEST_CASE("What is ambiguous is a problem at its row and column") {
    const auto [text, ruleset, expected] = GENERATE(table<const char*, const char*, const char*>({
        {"Name,Type,Count\nA,infantry,7.5", "fantasy-warlord",
         "row 2, column C (Count): \"7.5\" is not a whole number"},
        {"Name,Type,Count\nA,infantry,", "fantasy-warlord", "no strength"},
        {"Name,Type,Count\n\nA,infantyr,7", "fantasy-warlord", "row 3, column B (Type): unknown troop type"},
        {"Name,Type,Count,Base\nA,infantry,7,2x2", "fantasy-warlord", "centimetres or inches"},
        {"Name,Type,Count,Commander\nA,infantry,7,Nobody", "fantasy-warlord", "no character called"},
        {"Name,Type,Count\nA,infantry,1,500", "fantasy-warlord", "column D: this cell has no heading"},
        {"Name,Type,Figures,Models\nA,infantry,7,8", "fantasy-warlord", "choose one"},
        {"A,infantry,7\nB,infantry,8", "fantasy-warlord", "no row of headings"},
        {"Name,Type,Strength\nA,regular infantry,300", "john-company", "could be men or stands"},
        {"Name,Type,Men\nA,infantry,300", "john-company", "unknown troop type"},
        {"Name,Type,Men\nA,artillery,80", "john-company", "counted in guns"},
    }));
    CHECK_THAT(lines_of(roster_in(text, ruleset).problems), mentions(expected));
}

TEST_CASE("The user's answers settle columns and types") {
    const io::Roster roster = roster_in("Name,Type,Sabres\nA,Sowars,120", "john-company",
                                        {{{"sabres", io::Column::Men}}, {{"SOWARS", "regular-cavalry"}}});
    CHECK(counts_of(roster) == std::vector{2});
}

TEST_CASE("The user's answers settle races and formations, and give a race to those with none") {
    const Scratch scratch;
    scratch.write("a.csv", "Type,Race,Count,Formation\ninfantry,Uruk,10,Schiltron\ninfantry,,10,\nmonster,,1,");
    QStringList call{"import", "a.csv", "--ruleset", "fantasy-warlord", "-o", "a.json"};
    CHECK_THAT(scratch.cli(call).err, mentions("Uruk") && mentions("Schiltron") && mentions("--race"));
    call << "--race" << "URUK=Orc" << "--formation" << "schiltron=hedgehog";
    CHECK_THAT(scratch.cli(call).out, mentions("not every piece has a race"));
    CHECK_THAT(scratch.cli(call + QStringList{"--race", "gobbo"}).err, mentions("goblin"));
    CHECK_THAT(scratch.cli(call << "--race" << "Wood Elf").out, !mentions("not every piece has a race"));
    const Battle battle = io::load_battle(scratch.path("a.json")).battle;
    CHECK(battle.units[0]->race == "orc");
    CHECK(battle.units[0]->formation == "hedgehog");
    CHECK(battle.units[1]->race == "wood-elf");
    CHECK(battle.units[2]->race.empty());

    const io::Roster roster =
        roster_in(scribed, "fantasy-warlord", {.meanings = {{io::Column::Race, {{"", "dwarf"}}}}});
    CHECK(roster.pieces.characters[0]->race == "dwarf");
    CHECK(roster.pieces.units[0]->race == "dwarf");
}

TEST_CASE("A side written as CSV reads back the same, and no name becomes a formula") {
    Scene scene = Scene::fantasy_warlord();
    scene.character("c1", "name: Twin, at: null, mf: -1, skills: ['animal-control:bear'], leads: u2");
    scene.character("c2", "name: Twin, at: null, items: [flute-of-animal-control], base: [22.125, 30]");
    scene.unit("u1",
               "name: '=1+1', at: null, brigade: c2, weapons: [spear, mail], open: true, move: 125, standards: 1");
    scene.unit("u2", "name: '-', at: null, type: monster, kind: 'Cave Bear', count: 1, files: 1, points: 12.5");
    Game game = scene.unit("u3", "at: null").game();
    game.battle.units[2].edit().name = "'@x; \"y\"\nz";
    game.battle.sides[0].general = "c2";
    const QByteArray csv = io::side_as_csv(game, "red");
    CHECK_THAT(csv.toStdString(), mentions("\n'=1+1,") && mentions("\n'-,"));

    const io::Roster roster = roster_in(csv);
    REQUIRE(lines_of(roster.problems).empty());
    Game blank = empty_game("fantasy-warlord");
    blank.battle.characters_take_room = false;
    const Game back = after(blank, io::enlist(blank.battle, roster, "red"));
    CHECK(static_cast<const Forces&>(back.battle) == static_cast<const Forces&>(game.battle));
    CHECK(back.battle.sides[0].general == "c2");
}

TEST_CASE("A BattleScribe roster gives its characters and units, plain or zipped") {
    const io::Roster roster =
        roster_in(GENERATE(as<QByteArray>(), scribed, zip_of("other.ros", scribed)), "rank-and-file");
    REQUIRE(counts_of(roster) == std::vector{20, 2});
    CHECK(roster.pieces.characters.at(0)->name == "Old Tom");
    CHECK(roster.generals == Ids{"c1"});
    CHECK(roster.pieces.units[0]->base == Size{25, 50});
    CHECK(roster.pieces.units[0]->weapons == Ids{"spear"});
    CHECK(roster.pieces.units[1]->type == "war-machine");
    CHECK_THAT(lines_of(roster.notes), mentions("Night fighting: skipped") && !mentions("Onagers"));
}

TEST_CASE("What is no list is refused") {
    const QByteArray bytes = GENERATE(as<QByteArray>(), "", scribed.left(400), zip_of("a.ros", scribed).left(900),
                                      zip_of("sheet.xml", scribed), "<?xml version='1.0'?><catalogue/>",
                                      "<roster>" + QByteArray("<selection>").repeated(100));
    CHECK_THROWS_AS(roster_in(bytes), io::FileError);
}

TEST_CASE("Two lists go through the command line to a legal battle and onto paper") {
    const Scratch folder;
    folder.write("a.csv", "Name,Type,Race,Count,CF\nAnn,character,human,,2\nA,infantry,human,10\nB,infantry,dwarf,12");
    folder.write("b.ros", scribed.toStdString());
    for (const char* call :
         {"import a.csv --ruleset fantasy-warlord -o a.json", "import b.ros --ruleset fantasy-warlord -o b.json",
          "import b.json --into a.json -o a.json", "organise a.json -o a.json", "deploy a.json -o a.json",
          "check a.json", "sheet a.json -o s.pdf --side blue --paper letter", "trays a.json -o t.pdf --stands",
          "report a.json -o r.html", "export a.json --side blue -o blue.csv"}) {
        const CliRun run = folder.cli(QString(call).split(' '));
        INFO(call << ": " << run.err);
        REQUIRE(run.status == 0);
    }
    CHECK_THAT(folder.read("blue.csv"), mentions("Old Tom") && !mentions("Ann"));

    const std::string before = folder.read("a.json");
    folder.write("bad.csv", "Name,Type,Count\nA,infantry,many");
    CHECK(folder.cli({"import", "bad.csv", "--into", "a.json", "--side", "red", "-o", "a.json"}).status == 2);
    CHECK(folder.cli({"export", "a.json", "--side", "red", "-o", "a.json"}).status == 2);
    CHECK(folder.read("a.json") == before);

    folder.write("big.csv", "Name,Type,Count,Files\nHorde,infantry,200,200");
    CHECK(folder.cli({"import", "big.csv", "--into", "a.json", "--side", "red", "-o", "a.json"}).status == 0);
    const CliRun crowded = folder.cli({"deploy", "a.json", "-o", "a.json"});
    CHECK(crowded.status == 1);
    CHECK_THAT(crowded.err, mentions("Horde"));
}

TEST_CASE("A row number, a quantity or a profile is never taken for the count") {
    const auto list = [](const char* headings, const char* first, const char* second) {
        return roster_in(QString("Name,Type,%1\nA,infantry,%2\nB,infantry,%3").arg(headings, first, second).toUtf8());
    };
    CHECK(counts_of(list("No,Troopers", "1,20", "2,10")) == std::vector{20, 10});
    CHECK(counts_of(list("#,Size", "1,20", "2,10")) == std::vector{20, 10});
    CHECK(counts_of(list("Strength,Troops", "3,20", "4,10")) == std::vector{20, 10});
    CHECK(counts_of(list("No,Pts", "20,1", "10,2")) == std::vector{20, 10});
    CHECK_THAT(lines_of(list("Qty,Size", "2,20", "1,10").problems), mentions("choose one"));
    CHECK_THAT(lines_of(list("Qty,Size", "1,20", "1,10").problems), mentions("choose one"));
    CHECK_THAT(lines_of(list("Number,Models per unit", "2,20", "2,10").problems), mentions("choose one"));
    CHECK_THAT(lines_of(list("No,Heads", "1,20", "2,10").problems), mentions("no strength"));
}

TEST_CASE("A brigade may be known by its own name, and a general by his type") {
    const io::Roster roster = roster_in("Name,Type,Stands,Brigade\nHope,General,,1st\nA,Irregular Horse,4,1st\n"
                                        "B,Regular Foot,6,2nd",
                                        "john-company");
    REQUIRE(counts_of(roster) == std::vector{4, 6});
    CHECK(roster.pieces.units[0]->type == "irregular-cavalry");
    CHECK(roster.pieces.label_of(roster.pieces.units[0]->brigade) == "Hope");
    CHECK(roster.generals == Ids{roster.pieces.characters[0]->id});
    CHECK_THAT(lines_of(roster.notes), mentions("\"2nd\", so the unit is in no brigade"));
}

TEST_CASE("A side keeps its places, turned round where it joins the opposite edge") {
    Scene scene = Scene::fantasy_warlord().character("maud", "at: [300, 1100]").unit("u", "at: [300, 1000]");
    Game blank = empty_game("fantasy-warlord");
    blank.battle = io::empty_battle("fantasy-warlord");
    const io::Roster roster = io::side_as_deployed(scene.game(), "red", *blank.ruleset, blank.battle.table);
    REQUIRE(roster.problems.empty());
    CHECK(after(blank, io::enlist(blank.battle, roster, "red")).battle.units[0]->at == Pose{{300, 1000}, 0});
    const Pose turned = *after(blank, io::enlist(blank.battle, roster, "blue")).battle.units[0]->at;
    CHECK(norm(turned.position - Vec{1500, 200}) < noise);
    CHECK(turned.facing == 180);
    blank.battle.table.width = 1000;
    CHECK_THAT(lines_of(io::side_as_deployed(scene.game(), "red", *blank.ruleset, blank.battle.table).problems),
               mentions("differ in size"));
}

TEST_CASE("A race in a roster entry's name is taken, noted, and can be answered otherwise") {
    const QByteArray named = QByteArray(scribed).replace("name=\"Levy\"", "name=\"Wood Elves of Fen\"");
    const io::Roster roster = roster_in(named);
    CHECK(roster.pieces.units.at(0)->race == "wood-elf");
    CHECK_THAT(lines_of(roster.notes), mentions("going by the name"));
    const io::RosterChoices choices{.meanings = {{io::Column::Race, {{"Wood Elves of Fen", "orc"}}}}};
    CHECK(roster_in(named, "fantasy-warlord", choices).pieces.units.at(0)->race == "orc");
}

TEST_CASE("A misspelt commander gets a suggestion, and namesakes can be numbered") {
    io::Roster roster = roster_in("Name,Type,Count,Commander\nLady Éowen,Hero,,\nBows,Infantry,9,Lady "
                                  "Eowen\nBows,Infantry,9,\nBows 2,Infantry,9,");
    CHECK_THAT(lines_of(roster.problems), mentions("did you mean \"Lady Éowen\"?"));
    io::number_namesakes(roster.pieces);
    CHECK(roster.pieces.units.at(0)->name == "Bows");
    CHECK(roster.pieces.units.at(1)->name == "Bows 3");
}

TEST_CASE("A roster is read in the encoding that it declares") {
    const auto [encoding, name] = GENERATE(table<QByteArray, QString>({
        {"UTF-8", "Zoë’s 龍"},
        {"UTF-16", "Zoë’s 龍"},
        {"windows-1252", "Zoë’s €"},
        {"ISO-8859-2", "Łucznicy"},
        {"windows-1251", "Стрельцы"},
    }));
    const QString text =
        QString(scribed).replace("?>", " encoding=\"" + encoding + "\"?>").replace("×", "x").replace("Old Tom", name);
    QStringEncoder encoder(encoding.constData(),
                           encoding.startsWith("UTF") ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default);
    const QByteArray bytes = encoder(text);
    CHECK(roster_in(bytes).pieces.characters.at(0)->name == name.toStdString());
    CHECK(roster_in(zip_of("a.ros", bytes)).pieces.characters.at(0)->name == name.toStdString());
}

TEST_CASE("A roster that is not in the encoding that it declares is refused with the remedy") {
    const QByteArray mislabelled = QString(scribed).replace("?>", R"( encoding="UTF-8"?>)").toLatin1();
    CHECK_THROWS_WITH(roster_in(mislabelled), mentions("the encoding that its first line declares"));
}

TEST_CASE("A roster may start with a blank line and mention a DOCTYPE, but not have one") {
    CHECK(roster_in("\r\n" + scribed + "<!-- <!DOCTYPE <!ENTITY -->").title == "Vale");
    CHECK_THROWS_WITH(roster_in(QByteArray(scribed).replace("?>", "?><!DOCTYPE roster>")), mentions("DOCTYPE"));
}

TEST_CASE("A spreadsheet in UTF-16 without a byte-order mark is refused with the remedy") {
    CHECK_THROWS_WITH(roster_in(QStringEncoder(QStringEncoder::Utf16LE)(u"Type,Count\ninfantry,10\n")),
                      mentions("save it as UTF-8"));
}
