#include "gui/ruleset_editor/ruleset_views.hpp"

#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/apply.hpp"

#include <QFileInfo>

namespace sandtable::gui {

ReviewList::ReviewList(const QString& name, const QString& title, std::function<void(const io::Problem&)> go_to)
    : SentenceList(title), go_to_(std::move(go_to)) {
    setObjectName(name);
}

void ReviewList::add_at(const QString& sign, const QString& text, const io::Problem& place) {
    add(sign, text, [this, place] {
        if (go_to_ && place.line > 0) {
            go_to_(place);
        }
    });
}

void ReviewList::show_problems(const io::RulesetReview& review, const std::string& own_file) {
    restart();
    const auto in_words = [&](const io::Problem& problem) {
        QStringList place;
        if (problem.file != own_file) {
            place << QFileInfo(qs(problem.file)).fileName();
        }
        if (problem.line > 0) {
            place << tr("Line %1, column %2").arg(problem.line).arg(problem.column);
        }
        if (!problem.path.empty()) {
            place << qs(problem.path);
        }
        return place.join(" · ") + ": " + qs(problem.message);
    };
    for (const io::Problem& problem : review.errors) {
        add_at("error", in_words(problem), problem);
    }
    for (const io::Problem& problem : review.warnings) {
        add_at("warning", in_words(problem), problem);
    }
    for (const io::ExampleResult& example : review.examples) {
        if (!example.passed() && review.errors.empty()) {
            add_at("error", in_words(example.failures.front()), example.failures.front());
        }
    }
    if (count() == 0) {
        add("legal", tr("No problems."));
    }
}

void ReviewList::show_examples(const std::vector<io::ExampleResult>& examples) {
    restart();
    for (const io::ExampleResult& example : examples) {
        if (!example.passed()) {
            QString text = tr("Fails: %1").arg(qs(example.name));
            for (const io::Problem& failure : example.failures) {
                text += QChar::LineSeparator +
                        tr("Line %1, %2: %3")
                            .arg(QString::number(failure.line), qs(failure.path).section('.', -1), qs(failure.message));
            }
            add_at("error", text, example.failures.front());
        }
    }
    for (const io::ExampleResult& example : examples) {
        if (example.passed()) {
            add_at("legal", tr("Passes: %1").arg(qs(example.name)), example.place);
        }
    }
    if (examples.empty()) {
        add({}, tr("This file has no \"examples\": small situations with the verdict that you expect. Those of "
                   "a ruleset that it extends are not inherited."));
    }
}

void ReviewList::add_overturned(const std::vector<io::ExampleResult>& examples) {
    if (!examples.empty()) {
        add_heading(tr("Examples of the inherited rules that no longer hold"));
    }
    for (const io::ExampleResult& example : examples) {
        QString text = tr("Overturns: %1").arg(qs(example.name));
        for (const io::Problem& failure : example.failures) {
            text += QChar::LineSeparator + tr("%1: %2").arg(qs(failure.path).section('.', -1), qs(failure.message));
        }
        add("warning", text);
    }
}

void ReviewList::add_differences(const std::vector<rules::Difference>& all, const Setting& setting, LengthUnit unit) {
    using Kind = rules::Difference::Kind;
    const std::vector<rules::RuleEffects> groups = rules::by_rule(all, setting);
    for (const rules::RuleEffects& effects : groups) {
        add_heading(title_of(effects.summary.display(unit)));
        const std::size_t listed = std::min(effects.differences.size(), limits::findings / groups.size());
        for (const rules::Difference& each : std::span(effects.differences).first(listed)) {
            const QString change = each.kind == Kind::Appears    ? tr("Appears: %1")
                                   : each.kind == Kind::Vanishes ? tr("Vanishes: %1")
                                                                 : tr("Changes: %1");
            add({}, change.arg(qs(each.message.display(unit))));
        }
        if (listed < effects.differences.size()) {
            add({}, tr("and %1 more").arg(effects.differences.size() - listed));
        }
    }
}

std::size_t ReviewList::add_samples(const Ruleset& before, const Ruleset& after, LengthUnit unit) {
    const std::vector<Message> all = rules::sample_differences(before, after);
    if (!all.empty()) {
        add_heading(tr("The odds of sample troops"));
    }
    for (const Message& each : all) {
        add({}, qs(each.display(unit)));
    }
    return all.size();
}

void ReviewList::add_untried(const std::vector<io::Untried>& untried) {
    if (!untried.empty()) {
        add_heading(tr("Not tried: these may change how a game goes"));
    }
    for (const io::Untried& each : untried) {
        add("warning", each.reads ? tr("%1, which uses a value that changes").arg(qs(each.path)) : qs(each.path));
    }
}

std::size_t ReviewList::show_effects(const Game& game, const std::shared_ptr<const Ruleset>& rules,
                                     std::optional<LengthUnit> unit, const std::vector<io::ExampleResult>& overturned,
                                     const std::shared_ptr<const Ruleset>& inherited) {
    // The list is made again at every pause in typing.
    constexpr std::size_t most_tried = 100;
    restart();
    add_overturned(overturned);
    std::size_t changes = overturned.size();
    const Ruleset* before = game.ruleset ? game.ruleset.get() : inherited.get();
    const bool differs = before && !io::same_rules(*before, *rules);
    if (!game.ruleset) {
        add({}, tr("Open a battle to see what these rules would do to it."));
    } else if (!differs) {
        add({}, tr("The open battle is played by exactly these rules."));
    } else {
        const auto all = rules::differences(game, rules::under_ruleset(game, rules), most_tried);
        changes += all.size();
        add_differences(all, game.battle, unit.value_or(rules->unit));
        if (all.empty()) {
            add({}, tr("In the battle as it stands, these rules change no finding, fact or odds, and nothing that "
                       "follows from an event."));
        }
        if (const Message note = rules::untried_note(game.battle, most_tried); !note.empty()) {
            add({}, qs(note.display()));
        }
    }
    if (const auto changed = differs ? io::changed_rules(*before, *rules) : std::vector<io::RuleChange>();
        !changed.empty()) {
        changes += add_samples(*before, *rules, unit.value_or(rules->unit));
        add_untried(io::untried_rules(*rules, changed, game.ruleset != nullptr));
    }
    return changes;
}

} // namespace sandtable::gui
