#include "sandtable/io/battle_file.hpp"
#include "sandtable/workspace/autosave.hpp"
#include "support/catch.hpp"
#include "support/ford.hpp"
#include "support/scratch.hpp"

#include <QCoreApplication>
#include <QDirIterator>
#include <QProcess>
#include <QThread>

#include <cstdio>
#include <random>

using namespace sandtable;

// The victim of the test below, which runs it in a process and a folder of its own.
TEST_CASE("Save until killed", "[.victim]") {
    qputenv("XDG_STATE_HOME", QDir::currentPath().toLocal8Bit());
    Game game = io::load_battle("ford.battle.json");
    workspace::Autosave autosave;
    REQUIRE(std::fputs("saving\n", stderr) >= 0);
    for (std::size_t round = 0; round < 10'000; ++round) {
        game.battle.notes = std::string(round * 7919 % 200'000, 'x');
        io::save_battle(game, "ford.battle.json");
        autosave.write(game, "ford.battle.json");
        REQUIRE(std::fputs("autosaved\n", stderr) >= 0);
    }
}

TEST_CASE("Killing the program at 200 random moments of saving and autosaving leaves only files that open") {
    const support::Scratch scratch;
    const QString path = scratch.write("ford.battle.json", support::ford_battle());
    std::mt19937 random(1857);
    int autosaves = 0;
    for (int kill = 0; kill < 200; ++kill) {
        QProcess victim;
        victim.setWorkingDirectory(scratch.path("."));
        victim.setProcessChannelMode(QProcess::MergedChannels);
        victim.start(QCoreApplication::applicationFilePath(), {"[victim]"});
        // On a busy machine the pause alone may never reach an autosave.
        const char* const sign = kill % 4 == 0 ? "autosaved\n" : "saving\n";
        for (QByteArray said; !said.contains(sign); said += victim.readAll()) {
            REQUIRE(victim.waitForReadyRead(-1));
        }
        QThread::usleep(random() % 60'000);
        victim.kill();
        REQUIRE(victim.waitForFinished(-1));
        REQUIRE(victim.exitStatus() == QProcess::CrashExit);

        REQUIRE(io::load_battle(path).battle.units.size() == 2);
        QDirIterator left(scratch.path("sandtable"), {"*.battle.json"}, QDir::Files, QDirIterator::Subdirectories);
        for (; left.hasNext(); ++autosaves) {
            REQUIRE(io::load_battle(left.next()).battle.units.size() == 2);
        }
        QDir(scratch.path("sandtable")).removeRecursively();
    }
    CHECK(autosaves > 0);
}
