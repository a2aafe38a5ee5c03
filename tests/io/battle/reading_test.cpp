#include "sandtable/io/action_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/check.hpp"
#include "support/ford.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QFile>
#include <QStringEncoder>

#include <fmt/format.h>

using namespace sandtable;
using namespace sandtable::support;

namespace {

Battle read_from(std::string_view bytes) {
    return io::load_battle(Scratch().write("ford.battle.json", bytes)).battle;
}

/// The one thing that is wrong with a file of these bytes.
io::Problem problem_with(std::string_view bytes) {
    try {
        read_from(bytes);
    } catch (const io::FileError& error) {
        CHECK(error.problems().size() == 1);
        CHECK_THAT(error.what(), mentions("ford.battle.json"));
        return error.problems().front();
    }
    return {.message = "the file was read"};
}

std::string with_units(int units, int count) {
    std::string list;
    for (int i = 0; i < units; ++i) {
        list += fmt::format(R"({{"id": "u{}", "side": "red", "type": "infantry", "count": {}}},)", i, count);
    }
    return replaced(ford_battle(), R"("units": [)", R"("units": [)" + list);
}

} // namespace

TEST_CASE("A mistake in a battle file gets one message, with its line and its cause") {
    struct Mistake {
        const char* right;
        const char* wrong;
        int line;
        const char* cause;
    };
    const std::vector<Mistake> mistakes{
        {R"("sandtable-battle")", R"("sandtable-ruleset")", 2, R"(must be "sandtable-battle")"},
        {R"("version": 1)", R"("version": 1, "table": "anything")", 4, "given twice"},
        {R"("version": 1)", R"("version": 3)", 2, "version 3 of the format, from a newer Sandtable"},
        {"fantasy-warlord", "fantasy-warlrod", 3, R"(did you mean "fantasy-warlord"?)"},
        {"fantasy-warlord", "lost/rules.json", 3, "no ruleset file"},
        {R"("table")", R"("tabel")", 4, R"(did you mean "table"?)"},
        {"1800", "-1800", 4, "table.width: must be at least 0.1 mm"},
        {"1800", "100001", 4, "must be at most 100000 mm"},
        {"1800", R"("1,800")", 4, "as a length"},
        {"1200},", "1200}", 5, "a comma is missing"},
        {"1800,", "1800", 4, R"(a comma is missing before "depth")"},
        {R"(["spear"])", R"(["spear" "bow"])", 11, "a comma is missing"},
        {R"("table":)", R"("table")", 4, "a colon is missing"},
        {R"("table":)", "table:", 4, "straight double quotes"},
        {R"("The ford",)", R"("The ford,)", 2, "closing quote"},
        {"1800", "", 4, "out of place"},
        {"1200}", "1200,}", 4, "remove the comma"},
        {"1200}", "1200]", 4, "does not match"},
        {R"("Café Rouge")", "“Café”", 5, "straight double quotes"},
        {R"("name": "Café Rouge")", R"("general": "mad")", 5, R"(did you mean "maud"?)"},
        {R"("wood")", R"("woods")", 6, R"(did you mean "wood"?)"},
        {", [120, 150]", "", 6, "at least 3 points"},
        {R"("cf": 3)", R"("cf": "three")", 7, "must be a whole number"},
        {R"("width": 20)", R"("width": 0)", 8, "characters[0].base.width"},
        {R"("x": 300)", R"("x": 1e999)", 8, "too large"},
        {R"("x": 300)", R"("x": 1000001)", 8, "must be at most"},
        {R"("infantry")", R"("infantyr")", 10, R"(did you mean "infantry"?)"},
        {R"("wood-elf")", R"("elf")", 10, "did you mean"},
        {R"("count": 10)", R"("count": -4)", 10, "units[0].count: must be at least 1, not -4"},
        {R"("count": 10)", R"("count": 2.5)", 10, "whole number"},
        {R"("count": 10)", R"("count": 1001)", 10, "at most 1000"},
        {R"("count": 10)", R"("count": 4294967297)", 10, "at most 1000"},
        {R"("count": 10,)", "", 10, R"("count" is missing)"},
        {R"(["spear"])", R"("spear")", 11, "must be a list"},
        {R"("line")", R"("colum")", 11, R"(unknown formation "colum"; did you mean "column"?)"},
        {R"("brigade": "maud")", R"("brigade": "spears")", 11, "unknown character"},
        {R"("archers")", R"("maud")", 13, "already used on line 7"},
    };
    for (const Mistake& mistake : mistakes) {
        INFO(mistake.wrong);
        const io::Problem problem = problem_with(replaced(ford_battle(), mistake.right, mistake.wrong));
        CHECK(problem.line == mistake.line);
        CHECK_THAT(problem.text(), mentions(mistake.cause));
    }
}

TEST_CASE("What is no battle file at all is named for what it is") {
    CHECK_THROWS_WITH(io::load_battle(Scratch().path("lost.json")), mentions("lost.json: there is no such file"));
    CHECK_THROWS_WITH(io::load_battle(source_path("tests")), mentions("a folder"));
    CHECK_THAT(problem_with("").message, mentions("empty"));
    CHECK_THAT(problem_with(" \r\n").message, mentions("empty"));
    CHECK_THAT(problem_with("\x89PNG\r\n").message, mentions("not a JSON file"));
    CHECK_THAT(problem_with("[]").message, mentions("an object"));
    CHECK_THAT(problem_with(ford_battle() + "}").message, mentions("after the closing bracket"));
}

TEST_CASE("A file that is cut off anywhere is called cut off") {
    const std::string whole = ford_battle();
    for (std::size_t length = 1; length < whole.size(); ++length) {
        INFO(length);
        CHECK_THROWS_WITH(io::parse_battle(whole.substr(0, length), "ford.battle.json"), mentions("cut off"));
    }
}

TEST_CASE("A battle reads the same in any common encoding") {
    const Battle plain = read_from(ford_battle());
    const QString text = QString::fromStdString(ford_battle());
    using Flag = QStringConverter::Flag;
    const auto [encoding, flag] = GENERATE(table<QStringConverter::Encoding, Flag>({
        {QStringConverter::Utf8, Flag::WriteBom},
        {QStringConverter::Utf16LE, Flag::WriteBom},
        {QStringConverter::Utf16BE, Flag::WriteBom},
        {QStringConverter::Utf16LE, Flag::Default},
        {QStringConverter::Utf32LE, Flag::WriteBom},
        {QStringConverter::Latin1, Flag::Default},
    }));
    QStringEncoder encoder(encoding, flag);
    const QByteArray bytes = encoder(text);
    CHECK(read_from(bytes.toStdString()) == plain);
}

TEST_CASE("Windows line ends and comments are read, and lines are still counted rightly") {
    const std::string commented =
        replaced(replaced(ford_battle(), "{\n", "{ // \"a\" {note}\n"), R"("table")", R"(/* 6' x 4' */ "table")");
    const std::string windows = QString::fromStdString(commented).replace("\n", "\r\n").toStdString();
    CHECK(read_from(windows) == read_from(ford_battle()));
    CHECK(problem_with(replaced(windows, R"("line")", R"("lien")")).line == 11);
}

TEST_CASE("Ids may be written as names, and lengths with a unit") {
    std::string text = ford_battle();
    for (const auto& [plain, typed] : {std::pair{R"("wood-elf")", R"("Wood Elf")"},
                                       {R"("human")", R"("HUMAN")"},
                                       {R"("line")", R"("Line ")"},
                                       {R"(["spear"])", R"(["Spear"])"},
                                       {R"("brigade": "maud")", R"("brigade": "Maud")"},
                                       {"1800", R"("1.8 m")"},
                                       {"412.5", R"("41,25 cm")"}}) {
        text = replaced(text, plain, typed);
    }
    CHECK(read_from(text) == read_from(ford_battle()));
    CHECK(read_from(replaced(text, "fantasy-warlord", "Fantasy Warlord")).units.size() == 2);
}

TEST_CASE("An unknown key is a warning that suggests the key meant") {
    const Game game = io::parse_battle(replaced(ford_battle(), "formation", "formaton"), "ford.battle.json");
    const Report report = rules::check(*game.ruleset, game.battle);
    CHECK(report.legal());
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings[0].code == code::unknown_key);
    CHECK_THAT(report.findings[0].message.text(LengthUnit::Centimetre), mentions(R"(Did you mean "formation"?)"));
}

TEST_CASE("Input past a limit is refused with the limit named") {
    CHECK_THAT(problem_with(with_units(9999, 1)).message, mentions("the limit is 10000"));
    CHECK_THAT(problem_with(with_units(200, 1000)).message, mentions("limit of 200000 bases"));
    CHECK(read_from(with_units(199, 1000)).units.size() == 201);
    CHECK_THAT(problem_with(std::string(100'000, '[')).message, mentions("limit of 64"));

    std::string zeros = "[";
    for (std::size_t i = 0; i < limits::json_values; ++i) {
        zeros += "0,";
    }
    CHECK_THAT(problem_with(zeros + "0]").message, mentions("3,000,000 values"));

    const Scratch scratch;
    const QString huge = scratch.write("huge.battle.json", "");
    REQUIRE(QFile::resize(huge, limits::file_bytes + 1));
    CHECK_THROWS_WITH(io::load_battle(huge), mentions("limit of 100 MB"));
}

TEST_CASE("A mistake in a list of actions is placed and explained") {
    const auto read = [](const std::string& action) {
        return io::parse_script("[{\"do\": \"start\"},\n" + action + "]", "turn.json", Ruleset());
    };
    CHECK_THROWS_WITH(read(R"({"do": "mvoe"})"), mentions("turn.json:2:") && mentions(R"(did you mean "move"?)"));
    CHECK_THROWS_WITH(read(R"({"do": "wheel", "ids": ["a"]})"), mentions(R"("degrees" is missing)"));
    CHECK_THROWS_WITH(read(R"({"do": "place", "id": "a"})"), mentions(R"("at" is missing)"));
    CHECK_THROWS_WITH(read(R"({"do": "lose", "id": "a", "count": 0})"), mentions("at least 1"));
    CHECK_THROWS_WITH(io::parse_script(R"({"do": "start"})", "turn.json", Ruleset()), mentions("must be a list"));
    CHECK_THAT(read(R"({"do": "end-turn", "forse": true})").unknown_keys.at(0).message, mentions(R"("force")"));
}
