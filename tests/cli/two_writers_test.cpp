#include "sandtable/io/battle_file.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QDir>
#include <QProcess>

using namespace sandtable;
using namespace sandtable::support;

TEST_CASE("Commands that change one battle at the same time all take effect") {
    constexpr int writers = 4;
    constexpr int rounds = 5;
    const Scratch folder;
    const QString path = folder.write("b.json", Scene::fantasy_warlord().unit("a").text());
    const QString step = folder.write("step.json", R"([{"do": "move", "ids": ["a"], "dx": 1}])");
    for (int round = 0; round < rounds; ++round) {
        std::array<QProcess, writers> all;
        for (QProcess& each : all) {
            each.start(SANDTABLE_CLI, {"play", path, step, "-o", path});
        }
        for (QProcess& each : all) {
            REQUIRE(each.waitForFinished(-1));
            CHECK(each.exitCode() == 0);
        }
    }
    CHECK(io::load_battle(path).battle.unit("a")->at->position.x == Approx(900 + writers * rounds));
    CHECK(folder.files() == QStringList{"b.json", "step.json"});
}

TEST_CASE("A file is not written over a change that its writer has not read") {
    const Scratch folder;
    const QString path = folder.write("a.txt", "first");
    const io::FileVersion read = io::version_on_disk(path);
    io::write_bytes(path, "second", read);
    CHECK_THROWS_AS(io::write_bytes(folder.path("./a.txt"), "third", read), io::ChangedOnDisk);
    CHECK(folder.read("a.txt") == "second");
    QFile::remove(path);
    io::write_bytes(path, "fourth", read);
    CHECK(folder.read("a.txt") == "fourth");
}

TEST_CASE("Markers write both the PDF and the battle, or neither") {
    const Scratch folder;
    const std::string battle = Scene::fantasy_warlord().unit("a").text();
    folder.write("b.json", battle);
    for (const QString line :
         {"markers b.json -o m.pdf --battle nowhere/b.json", "markers b.json -o nowhere/m.pdf",
          "markers b.json -o m.pdf --battle m.pdf", "trays b.json --markers -o m.pdf --battle nowhere/b.json"}) {
        CHECK(folder.cli(line.split(' ')).status == 2);
        CHECK(folder.files() == QStringList{"b.json"});
        CHECK(folder.read("b.json") == battle);
    }
}
