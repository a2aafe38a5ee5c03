#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/workspace/document.hpp"
#include "support/catch.hpp"
#include "support/ford.hpp"
#include "support/scratch.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QScopeGuard>

#include <sys/resource.h>

#include <csignal>

using namespace sandtable;

TEST_CASE("Work outlives an exception, and once recovered does not pass for another window's file") {
    const support::Scratch scratch;
    const QString path = scratch.write("a.json", support::ford_battle());
    workspace::Document document;
    document.open(path);
    const auto crash = [&] {
        workspace::Autosave autosave;
        autosave.write(
            document.game(), path,
            QCryptographicHash::hash(QByteArray::fromStdString(support::ford_battle()), QCryptographicHash::Sha1));
        throw std::bad_alloc();
    };
    const bool overtaken = GENERATE(false, true);
    if (overtaken) {
        scratch.write("a.json", support::replaced(support::ford_battle(), "412.5", "413"));
    }
    CHECK_THROWS_AS(crash(), std::bad_alloc);

    const std::vector<workspace::Abandoned> left = workspace::Autosave::abandoned();
    REQUIRE(left.size() == 1);
    document.recover(left.front(), 0);
    CHECK(document.differs_on_disk() == overtaken);
    workspace::Autosave::discard(left.front());
}

TEST_CASE(
    "Only a dead program's autosave is offered, whatever is in its lock file and even if nothing can be written") {
    const Game game = io::parse_battle(support::ford_battle(), "ford.json");
    workspace::Autosave running;
    running.write(game, "running.json");

    // A kill leaves the files as they were, with nobody holding the lock.
    const QString killed = running.folder() + "-killed";
    QDir().mkpath(killed);
    for (const QFileInfo& file : QDir(running.folder()).entryInfoList(QDir::Files)) {
        REQUIRE(QFile::copy(file.filePath(), killed + "/" + file.fileName()));
    }
    const std::string lock = GENERATE("missing", "empty", "naming a process id that is in use again");
    INFO("The lock file is " << lock);
    if (lock != "missing") {
        io::write_bytes(killed + ".lock", lock == "empty" ? QByteArray() : io::read_bytes(running.folder() + ".lock"));
    }

    const auto abandoned_on_full_disk = [] {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        const QScopeGuard restore([&] {
            setrlimit(RLIMIT_FSIZE, &usual);
            static_cast<void>(std::signal(SIGXFSZ, handler));
        });
        const rlimit nothing{0, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &nothing);
        return workspace::Autosave::abandoned();
    };
    const std::vector<workspace::Abandoned> left =
        GENERATE(false, true) ? abandoned_on_full_disk() : workspace::Autosave::abandoned();
    REQUIRE(left.size() == 1);
    CHECK(left.front().folder == killed);
    CHECK(io::load_battle(left.front().generations.at(0).path).battle.name == "The ford");

    workspace::Autosave::discard(left.front());
    CHECK_FALSE(QFile::exists(killed + ".lock"));
    CHECK(workspace::Autosave::abandoned().empty());
}

TEST_CASE("The state folder follows the XDG rules") {
    const auto restore = qScopeGuard([was = qgetenv("XDG_STATE_HOME")] { qputenv("XDG_STATE_HOME", was); });
    qputenv("XDG_STATE_HOME", "/somewhere");
    CHECK(workspace::state_folder() == "/somewhere/sandtable");
    qputenv("XDG_STATE_HOME", GENERATE("", "a/relative/path"));
    CHECK(workspace::state_folder() == QDir::homePath() + "/.local/state/sandtable");
}
