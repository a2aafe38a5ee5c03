#include "sandtable/io/plain_words.hpp"
#include "sandtable/io/rule_texts.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/catch.hpp"

using namespace sandtable;

TEST_CASE("An expression is put into words") {
    const auto rules = io::load_ruleset("rank-and-file");
    const auto words = [&](const char* text, bool signs = false) {
        return io::in_words(*rules, text, {.unit = LengthUnit::Inch, .signs = signs}).toStdString();
    };
    CHECK(words("type('chariot') ? 2 : engaged ? -1 : 0", true) ==
          "+2 if chariots; -1 if in close combat; otherwise 0");
    CHECK(words("min(60, target.fought_by * 2)") == "models fighting the target × 2, at most 60");
    CHECK(words("routing || disordered && !target.engaged") ==
          "routing or (disordered and target not in close combat)");
    CHECK(words("count - (files - 1) / (2 * ranks)") == "models − (files − 1) ÷ (2 × ranks)");
    CHECK(words("!any(friends within 101.6 mm, !routing)") == "no friends within 4 in (not routing)");
    CHECK(words("target.self.contact('rear')") == "touching the rear of the target");
    CHECK(words("routing ? 3 : min(1, files)") == "3 if routing, otherwise (files, at most 1)");
    CHECK(words("2 +") == "2 +");
}

TEST_CASE("The numbers of an expression are told from ids, names and faces") {
    const QString text = "move > 0 && kind('42nd') && showing(6) > d2 ? 1 1/2 in : 2.5cm * 2 / 1 in + 3";
    QStringList found;
    for (const io::WrittenNumber& number : io::numbers_in(text)) {
        found << text.mid(number.start, number.size) + (number.unit ? " L" : "");
    }
    CHECK(found.join('|').toStdString() == "1 1/2 in L|2.5cm L|2|1 in L|3");
}

TEST_CASE("Every expression of a shipped ruleset has words, with a gap for each of its numbers") {
    for (const std::string& id : io::ruleset_ids()) {
        const auto rules = io::load_ruleset(QString::fromStdString(id));
        const io::RuleTexts texts(*rules);
        for (const io::RuleTexts::Text& each : texts.all()) {
            if (each.text.contains("&&") || each.text.contains(" ? ")) {
                const QString words = io::in_words(*rules, each.text, {.gaps = true});
                CAPTURE(each.text.toStdString());
                CHECK(words != each.text);
                CHECK(words.count(io::gap_mark) == 2 * std::ssize(io::numbers_in(each.text)));
            }
        }
    }
}
