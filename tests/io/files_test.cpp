#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QDir>
#include <QScopeGuard>
#include <fmt/format.h>

#include <unistd.h>

using namespace sandtable;
using namespace sandtable::support;

namespace {

std::string ruleset_extending(std::string_view parent) {
    return fmt::format(R"({{"format": "sandtable-ruleset", "version": 2, "extends": "{}"}})", parent);
}

} // namespace

TEST_CASE("A battle or a ruleset that is reached through a symbolic link finds the rules beside its real file") {
    const Scratch scratch;
    scratch.write("club/rules/base.json", ruleset_extending("rank-and-file"));
    scratch.write("club/rules/house.json", ruleset_extending("base.json"));
    scratch.write("club/games/a.json", R"({"format": "sandtable-battle", "version": 1, "ruleset": "../rules/house.json",
        "table": {"width": 900, "depth": 600}, "sides": [{"id": "red"}]})");
    REQUIRE(QDir().mkpath(scratch.path("home/desk")));
    for (const auto& [target, link] : {std::pair("club/games/a.json", "home/desk/a.json"),
                                       {"club/games", "home/games"},
                                       {"club/rules/house.json", "home/house.json"}}) {
        REQUIRE(QFile::link(scratch.path(target), scratch.path(link)));
    }
    CHECK(io::load_ruleset(scratch.path("home/house.json"))->id == "house");

    const QString link = scratch.path(GENERATE("home/desk/a.json", "home/games/a.json"));
    const Game game = io::load_battle(link);
    io::save_battle(game, link, link);
    CHECK(io::load_battle(scratch.path("club/games/a.json")).battle.ruleset == "../rules/house.json");
    io::save_battle(game, scratch.path("home/copy.json"), link);
    CHECK(io::load_battle(scratch.path("home/copy.json")).battle.ruleset == "../club/rules/house.json");
}

TEST_CASE("A file in a read-only folder is left as it was, and the folder is named as the cause") {
    const Scratch scratch;
    const QString path = scratch.write("a.json", "old");
    const QString folder = QFileInfo(path).path();
    REQUIRE(QFile::setPermissions(path, QFile::Permissions(0x6666)));
    REQUIRE(QFile::setPermissions(folder, QFile::Permissions(0x5555)));
    // Root may write anywhere.
    constexpr uid_t nobody = 65534;
    const bool was_root = geteuid() == 0 && setresuid(nobody, nobody, 0) == 0;
    const auto restore = qScopeGuard([&] {
        CHECK((!was_root || setresuid(0, 0, 0) == 0));
        QFile::setPermissions(folder, QFile::Permissions(0x7700));
    });
    CHECK_THROWS_WITH(io::write_bytes(path, "new"), mentions("its folder is read-only"));
    CHECK(scratch.read("a.json") == "old");
}

TEST_CASE("A ruleset may build on eight others, and no more") {
    const Scratch scratch;
    for (int step = 1; step <= 9; ++step) {
        scratch.write(QString("%1.json").arg(step),
                      ruleset_extending(step == 1 ? "rank-and-file" : fmt::format("{}.json", step - 1)));
    }
    CHECK(io::load_ruleset(scratch.path("8.json"))->id == "8");
    CHECK_THROWS_WITH(io::load_ruleset(scratch.path("9.json")), mentions("limit of 8"));
}
