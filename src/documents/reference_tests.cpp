#include "reference_tests.hpp"

#include "page.hpp"

namespace sandtable::documents {
namespace {

using Rows = std::vector<QStringList>;

void add_if_given(Rows& rows, const QString& heading, const QString& words) {
    if (!words.isEmpty()) {
        rows.push_back({heading, words});
    }
}

void add_total_row(Rows& rows, const ThrowRule& rule, const Ids& keys, ReferenceWords& words) {
    const QString counts = render::one_line(rule.counts);
    if (const QString total = words.if_given(joined(keys, {"total"})); !total.isEmpty()) {
        rows.push_back({counts.isEmpty() ? Documents::tr("Total") : Documents::tr("Total of %1").arg(counts), total});
    } else {
        add_if_given(rows, Documents::tr("Counts"), counts);
    }
}

Rows throw_rows(const Ruleset& ruleset, const ThrowRule& rule, const Ids& keys, ReferenceWords& words) {
    const auto at = [&](const char* key) { return words.if_given(joined(keys, {key})); };
    QString dice = words.dice(joined(keys, {"dice"}));
    if (!rule.level.empty()) {
        dice += " + " + render::one_line(ruleset.attributes.name_of(rule.level));
    }
    Rows rows{{Documents::tr("Dice"), rule.score ? Documents::tr("%1, each needing %2").arg(dice, at("score")) : dice}};
    add_if_given(rows, Documents::tr("Thrown only if"), at("when"));
    add_if_given(rows, Documents::tr("How many"), at("times"));
    add_if_given(rows, Documents::tr("Roll a die again if"), at("reroll"));
    add_if_given(rows, Documents::tr("Keep the best"), at("keep_best"));
    add_if_given(rows, Documents::tr("Keep the worst"), at("keep_worst"));

    for (const TestModifier& modifier : rule.modifiers) {
        rows.push_back({marked_title(modifier), words.at(joined(keys, {"modifiers", modifier.id, "value"}), true)});
    }
    add_total_row(rows, rule, keys, words);
    return rows;
}

/// Each stage's dice stand beside its name, and the rest of it is set in under them.
Rows stage_rows(const Ruleset& ruleset, const Test& test, const Ids& keys, ReferenceWords& words) {
    const QString indent(5, QChar::Nbsp);
    Rows rows;
    for (int number = 0; const TestStage& stage : test.stages) {
        Rows own = throw_rows(ruleset, stage, joined(keys, {"stages", stage.id}), words);
        for (QStringList& row : own) {
            row.front().prepend(indent);
        }
        own.front().front() = (stage.by_target ? Documents::tr("%1. %2, by the target") : Documents::tr("%1. %2"))
                                  .arg(QString::number(++number), marked_title(stage));
        rows.insert(rows.end(), own.begin(), own.end());
    }
    add_total_row(rows, test, keys, words);
    return rows;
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
    const bool in_stages = words.has_rules_under(joined(keys, {"stages"}));
    Rows rows = in_stages ? stage_rows(ruleset, test, keys, words) : throw_rows(ruleset, test, keys, words);
    if (test.opposed && !(in_stages && !words.if_given(joined(keys, {"total"})).isEmpty())) {
        rows.push_back({Documents::tr("Opposed"), Documents::tr("both throw, and the total is its own less theirs")});
    }
    QStringList results;
    for (const TestResult& result : test.results) {
        results << Documents::tr("%1: %2").arg(marked_title(result), result_terms(result, keys, words));
    }
    constexpr qsizetype longest_in_a_line = 75;
    add_if_given(rows, Documents::tr("Results"),
                 results.join(results.join("; ").size() <= longest_in_a_line ? "; " : "\n"));
    return rows;
}

} // namespace sandtable::documents
