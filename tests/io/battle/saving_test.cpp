#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "support/armies.hpp"
#include "support/ford.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QFile>
#include <QProcess>
#include <QScopeGuard>

#include <clocale>
#include <csignal>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

using namespace sandtable;
using namespace sandtable::support;

namespace {

Game ford_game(const std::string& text = ford_battle()) {
    return io::parse_battle(text, "ford.battle.json");
}

} // namespace

TEST_CASE("An illegal battle saves, and reports the same findings again") {
    const Scratch scratch;
    const Game game = ford_game(replaced(ford_battle(), "412.5", "900"));
    io::save_battle(game, scratch.path("a.json"));
    const Game loaded = io::load_battle(scratch.path("a.json"));
    CHECK(loaded.battle == game.battle);
    CHECK(keys_of_findings(loaded) == Ids{"brigade-gap spears", "brigade-gap archers"});
}

TEST_CASE("Unknown keys survive a save, wherever they are") {
    const std::string after = GENERATE(R"("version": 1,)", R"("width": 1800,)", R"("id": "red",)", R"("id": "t1",)",
                                       R"("cf": 3,)", R"("count": 10,)", R"("x": 412.5,)");
    const std::string extra = R"( "paint": {"by": "Zoë", "coats": [1.5, null, 12345678901234567890]},)";
    const Game game = ford_game(replaced(ford_battle(), after, after + extra));
    const std::string saved = io::battle_text(game);
    CHECK_THAT(saved, mentions(R"("coats": [1.5, null, 12345678901234567890])"));
    CHECK(ford_game(saved).battle == game.battle);
    CHECK(keys_of_findings(ford_game(saved)).size() == 1);
}

TEST_CASE("Any text in a name survives a save") {
    Game game = ford_game();
    game.battle.name = "\"A\" \\ // /* \t\n\x01 龍 🐉";
    CHECK(ford_game(io::battle_text(game)).battle.name == game.battle.name);
}

TEST_CASE("A saved battle carries its rules, and opens the same without their file") {
    const Scratch scratch;
    scratch.write("home/house.json", R"({"format": "sandtable-ruleset", "version": 1, "extends": "fantasy-warlord",
                                         "command": {"brigade": {"unit_distance": "1 cm"}}})");
    const QString path = scratch.write("home/a.json", replaced(ford_battle(), "fantasy-warlord", "house.json"));
    io::save_battle(io::load_battle(path), scratch.path("b.json"), path);
    REQUIRE(QFile::remove(scratch.path("home/house.json")));

    const Game loaded = io::load_battle(scratch.path("b.json"));
    CHECK(loaded.ruleset->brigade->unit_distance->constant() == 10);
    CHECK(loaded.battle.ruleset == "home/house.json");
    SECTION("until it is told to use others") {
        const Game changed = ford_game(replaced(scratch.read("b.json"), "home/house.json", "fantasy-warlord"));
        CHECK(changed.ruleset->brigade->unit_distance->constant() == 50);
    }
}

TEST_CASE("A unit whose race vanishes from the rules is kept as a finding, also through a save") {
    const auto without_elves = io::parse_ruleset(QString::fromStdString(io::load_ruleset("fantasy-warlord")->source)
                                                     .replace("wood-elf", "dryad")
                                                     .replace("Wood Elf", "Dryad")
                                                     .toStdString(),
                                                 "dryads.json");
    const Game game = rules::under_ruleset(ford_game(), without_elves);
    CHECK(keys_of_findings(game) == Ids{"unknown-id spears #race"});
    CHECK(keys_of_findings(ford_game(io::battle_text(game))) == keys_of_findings(game));
}

TEST_CASE("A save that fails says why, and leaves the old file and nothing else") {
    const Scratch scratch;
    const QString path = scratch.write("a.json", "the old battle");
    Game game = ford_game();
    SECTION("where there is no such folder") {
        CHECK_THROWS_WITH(io::save_battle(game, scratch.path("lost/a.json")), mentions("folder does not exist"));
    }
    SECTION("where the name is a folder's") {
        CHECK_THROWS_WITH(io::save_battle(game, scratch.path(".")), mentions("not an ordinary file"));
    }
    SECTION("when the battle would not open again") {
        game.battle.units[0].edit().formation = "wedge";
        CHECK_THROWS_WITH(io::save_battle(game, path), mentions("would not open again") && mentions("wedge"));
    }
#ifdef Q_OS_UNIX
    SECTION("when the disk fills up half way") {
        const auto save_with_little_room = [&] {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit little{1000, usual.rlim_max};
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            const auto restore = qScopeGuard([&] {
                setrlimit(RLIMIT_FSIZE, &usual);
                static_cast<void>(std::signal(SIGXFSZ, handler));
            });
            setrlimit(RLIMIT_FSIZE, &little);
            io::save_battle(game, path);
        };
        CHECK_THROWS_WITH(save_with_little_room(), mentions("a.json: cannot be written"));
    }
#endif
    CHECK(scratch.read("a.json") == "the old battle");
    CHECK(scratch.files() == QStringList{"a.json"});
}

#ifdef __GLIBC__
TEST_CASE("Numbers are read and written the same in a German locale") {
    const Scratch scratch;
    const std::string text = replaced(ford_battle(), "1800", R"("180.5 cm")");
    scratch.write("a.json", replaced(text, "412.5", "462.5"));
    const std::string saved = io::battle_text(ford_game(text));
    const CliRun english = scratch.cli({"check", "a.json"}, {"LC_ALL=C.UTF-8"});

    INFO("This needs localedef and the locale sources (Debian: locales).");
    REQUIRE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", scratch.path("de_DE.UTF-8")}) == 0);
    const std::string usual = std::setlocale(LC_NUMERIC, nullptr);
    const auto restore = qScopeGuard([&] {
        qunsetenv("LOCPATH");
        static_cast<void>(std::setlocale(LC_NUMERIC, usual.c_str()));
    });
    qputenv("LOCPATH", scratch.path(".").toLocal8Bit());
    REQUIRE(std::setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    REQUIRE(std::localeconv()->decimal_point[0] == ',');

    CHECK(io::battle_text(ford_game(text)) == saved);
    CHECK(scratch.cli({"check", "a.json"}, {"LC_ALL=de_DE.UTF-8"}).out == english.out);
    CHECK_THAT(english.out, mentions("6.3 cm"));
    const Game game = ford_game(replaced(text, R"("line")", R"("line", "open": true)"));
    const auto factor = game.ruleset->facts.find("move_factor") - game.ruleset->facts.data();
    CHECK(rules::check(*game.ruleset, game.battle).units[0].facts[factor].value == 1.25);
}
#endif
