#include "sandtable/workspace/document.hpp"
#include "support/catch.hpp"
#include "support/ford.hpp"
#include "support/scratch.hpp"

#include <QCryptographicHash>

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
