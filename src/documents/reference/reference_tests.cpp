#include "reference_tests.hpp"

#include "documents/page.hpp"
#include "reference_effects.hpp"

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

/// A name of several words is taken to say when the modifier counts, as is one that has the condition's own words.
QString modifier_words(const TestModifier& modifier, const Ids& keys, ReferenceWords& words) {
    const QString name = marked_title(modifier);
    const bool is_label = name.count(' ') < 2 && !words.uses_state(joined(keys, {"when"}), is_working);
    const QString when =
        modifier.when && is_label ? words.condition(*modifier.when, joined(keys, {"when"})) : QString();
    return with_condition(words.at(joined(keys, {"value"}), true),
                          name.contains(when, Qt::CaseInsensitive) ? QString() : when);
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
        rows.push_back(
            {marked_title(modifier), modifier_words(modifier, joined(keys, {"modifiers", modifier.id}), words)});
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

/// What follows whatever the result, but not what is only there for a test taken outside the phase that owes it.
QString sure_effects(const Ruleset& ruleset, const Test& test, ReferenceWords& words) {
    const Ids keys{"tests", test.id, "effects"};
    const auto out_of_turn = [&](const Effect& effect) {
        const std::string when = words.written(effect.when, joined(keys, {effect.id, "when"}));
        return std::ranges::any_of(ruleset.phases, [&](const Phase& phase) {
            return std::ranges::count(phase.owes, test.id, &ConditionalId::id) > 0 &&
                   when == "!phase('" + phase.id + "')";
        });
    };
    return effects_in_words(ruleset, test.effects, keys, words, out_of_turn).join("; ");
}

/// Results share a row unless one of them does something.
void add_result_rows(Rows& rows, const Ruleset& ruleset, const Test& test, ReferenceWords& words) {
    const Ids keys{"tests", test.id};
    QStringList results;
    Rows apart;
    for (const TestResult& result : test.results) {
        const Ids own = joined(keys, {"results", result.id});
        QStringList does = effects_in_words(ruleset, result.effects, joined(own, {"effects"}), words);
        if (result.again.constant() != 0) {
            does << with_condition(Documents::tr("roll again"), words.condition(result.again, joined(own, {"again"})));
        }
        results << Documents::tr("%1: %2").arg(marked_title(result), result_terms(result, keys, words));
        apart.push_back({results.back(), does.join("; ")});
    }
    if (std::ranges::all_of(apart, [](const QStringList& row) { return row.back().isEmpty(); })) {
        constexpr qsizetype longest_in_a_line = 75;
        add_if_given(rows, Documents::tr("Results"),
                     results.join(results.join("; ").size() <= longest_in_a_line ? "; " : "\n"));
        return;
    }
    for (QStringList& row : apart) {
        rows.push_back({Documents::tr("▶ %1").arg(row.front()), row.back().isEmpty() ? "–" : row.back()});
    }
}

} // namespace

Ids written_conditions(const Test& test, const ReferenceWords& words) {
    Ids all(test.allow.size());
    std::ranges::transform(test.allow, all.begin(), [&](const Condition& each) {
        const Ids keys{"tests", test.id, "allow", each.id, "that"};
        // One that holds only in free play says that the sequence itself calls for the test.
        return words.never(each.that, keys) ? std::string() : words.written(each.that, keys);
    });
    return all;
}

std::vector<QStringList> test_rows(const Ruleset& ruleset, const Test& test, ReferenceWords& words) {
    const Ids keys{"tests", test.id};
    const bool in_stages = words.has_rules_under(joined(keys, {"stages"}));
    Rows rows = in_stages ? stage_rows(ruleset, test, keys, words) : throw_rows(ruleset, test, keys, words);
    if (const QString allowed = words.all_of(written_conditions(test, words)); !allowed.isEmpty()) {
        rows.insert(rows.begin(), {Documents::tr("Only if"), allowed});
    }
    if (test.opposed && !(in_stages && !words.if_given(joined(keys, {"total"})).isEmpty())) {
        rows.push_back({Documents::tr("Opposed"), Documents::tr("both throw, and the total is its own less theirs")});
    }
    add_if_given(rows, Documents::tr("Then"), sure_effects(ruleset, test, words));
    add_result_rows(rows, ruleset, test, words);
    return rows;
}

} // namespace sandtable::documents
