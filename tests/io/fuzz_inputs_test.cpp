#include "fuzz/readers.hpp"
#include "sandtable/io/files.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

#include <QDirIterator>

TEST_CASE("The fuzzers' seeds, and every input that has ever found a fault, are read or refused in good order") {
    QDirIterator inputs(sandtable::support::source_path("tests/fuzz/inputs"), QDir::Files,
                        QDirIterator::Subdirectories);
    REQUIRE(inputs.hasNext());
    while (inputs.hasNext()) {
        const QFileInfo input = inputs.nextFileInfo();
        INFO(input.filePath().toStdString());
        CHECK_NOTHROW(sandtable::fuzz::feed(input.dir().dirName().toStdString(),
                                            sandtable::io::read_bytes(input.filePath()).toStdString()));
    }
}
