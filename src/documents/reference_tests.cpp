#include "reference_tests.hpp"

#include "page.hpp"

namespace sandtable::documents {
namespace {

using Rows = std::vector<QStringList>;

void add_throw_rows(Rows& rows, const Ruleset& ruleset, const Test& rule, const Ids& keys, ReferenceWords& words) {
    const auto at = [&](const char* key) { return words.at(joined(keys, {key})); };
    const QString dice = rule.dice.empty() ? "?" : render::one_line(rule.dice);
    rows.push_back(
        {Documents::tr("Dice"), rule.score ? Documents::tr("%1, each needing %2").arg(dice, at("score")) : dice});
    if (rule.times.constant() != 1) {
        rows.push_back({Documents::tr("How many"), at("times")});
    }
    if (const Attribute* level = ruleset.attributes.find(rule.level)) {
        rows.push_back({Documents::tr("Add"), render::one_line(level->name)});
    }
    for (const TestModifier& modifier : rule.modifiers) {
        rows.push_back({marked_title(modifier), words.at(joined(keys, {"modifiers", modifier.id, "value"}), true)});
    }
}

void add_total_row(Rows& rows, const Test& rule, const Ids& keys, ReferenceWords& words) {
    const QString counts = render::one_line(rule.counts);
    if (rule.total) {
        rows.push_back({counts.isEmpty() ? Documents::tr("Total") : Documents::tr("Total of %1").arg(counts),
                        words.at(joined(keys, {"total"}))});
    } else if (!counts.isEmpty()) {
        rows.push_back({Documents::tr("Counts"), counts});
    }
}

QString result_terms(const TestResult& result, const Ids& keys, ReferenceWords& words) {
    const auto at = [&](const char* key) { return words.at(joined(keys, {"results", result.id, key})); };
    QStringList terms;
    if (result.at_least && result.at_most) {
        terms << Documents::tr("%1 to %2").arg(at("at_least"), at("at_most"));
    } else if (result.at_least) {
        terms << Documents::tr("at least %1").arg(at("at_least"));
    } else if (result.at_most) {
        terms << Documents::tr("at most %1").arg(at("at_most"));
    }
    if (result.when) {
        terms << Documents::tr("if %1").arg(at("when"));
    }
    return terms.isEmpty() ? Documents::tr("any other total") : terms.join(", ");
}

} // namespace

std::vector<QStringList> test_rows(const Ruleset& ruleset, const Test& test, ReferenceWords& words) {
    const Ids keys{"tests", test.id};
    Rows rows;
    add_throw_rows(rows, ruleset, test, keys, words);
    add_total_row(rows, test, keys, words);
    for (const TestResult& result : test.results) {
        rows.push_back({Documents::tr("Result: %1").arg(marked_title(result)), result_terms(result, keys, words)});
    }
    return rows;
}

} // namespace sandtable::documents
