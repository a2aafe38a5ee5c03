// Small invented games, which show that rules of play of many kinds can be written as data.

#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "support/catch.hpp"

#include <QDir>

using namespace sandtable;

namespace {

std::string one_a_line(const std::vector<io::Problem>& problems) {
    std::string lines;
    for (const io::Problem& problem : problems) {
        lines += problem.path + ": " + problem.message + "\n";
    }
    return lines;
}

} // namespace

TEST_CASE("Each invented game is sound, raises no doubt and passes its examples") {
    const QDir folder(SANDTABLE_SOURCE_DIR "/tests/data/" + QString(GENERATE("games", "designer")));
    const QStringList names = folder.entryList({"*.json"});
    REQUIRE(names.size() >= 5);
    for (const QString& name : names) {
        const QString path = folder.filePath(name);
        const io::RulesetReview review = io::review_ruleset(io::read_text(path), path);
        INFO(name.toStdString() << "\n" << one_a_line(review.errors) << one_a_line(review.warnings));
        CHECK(review.errors.empty());
        CHECK(review.warnings.empty());
        CHECK((!review.examples.empty() || name == "drill.json"));
        for (const io::ExampleResult& example : review.examples) {
            INFO(example.name << "\n" << one_a_line(example.failures));
            CHECK(example.passed());
        }
    }
}
