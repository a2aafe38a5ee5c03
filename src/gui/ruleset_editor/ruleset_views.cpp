#include "gui/ruleset_editor/ruleset_views.hpp"

#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/apply.hpp"

#include <QFileInfo>
#include <QHeaderView>
#include <QVBoxLayout>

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

std::size_t ReviewList::show_effects(const Game& game, const std::shared_ptr<const Ruleset>& rules,
                                     std::optional<LengthUnit> unit, const std::vector<io::ExampleResult>& overturned) {
    // The list is made again at every pause in typing.
    constexpr std::size_t most_tried = 100;
    restart();
    add_overturned(overturned);
    if (!game.ruleset) {
        add({}, tr("Open a battle to see what these rules would do to it."));
        return overturned.size();
    }
    if (io::same_rules(*game.ruleset, *rules)) {
        add({}, tr("The open battle is played by exactly these rules."));
        return overturned.size();
    }
    const auto all = rules::differences(game, rules::under_ruleset(game, rules), most_tried);
    add_differences(all, game.battle, unit.value_or(rules->unit));
    if (all.empty()) {
        add({}, tr("In the battle as it stands, these rules change no finding or fact, and nothing that "
                   "follows from an event."));
    }
    if (const Message note = rules::untried_note(game.battle, most_tried); !note.empty()) {
        add({}, qs(note.display()));
    }
    return overturned.size() + all.size();
}

LeadershipGrid::LeadershipGrid(QWidget* parent) : QWidget(parent), caption_(plain_label()), table_(new QTableWidget) {
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(caption_);
    layout->addWidget(table_, 1);
    table_->setObjectName("leadership");
    table_->setAccessibleName(tr("Leadership"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    table_->horizontalHeader()->setFont(small);
    table_->horizontalHeader()->setMinimumSectionSize(24);
}

void LeadershipGrid::show_ruleset(const Ruleset& ruleset) {
    const auto size = static_cast<int>(ruleset.races.size());
    caption_->setText(size == 0 ? tr("This ruleset has no \"races\", so any character may lead any troops of his side.")
                                : tr("The troops in each row follow the characters whose column is ticked."));
    table_->clear();
    table_->setRowCount(size);
    table_->setColumnCount(size);
    for (int row = 0; row < size; ++row) {
        const Race& troops = ruleset.races[row];
        QString name = qs(troops.name);
        table_->setVerticalHeaderItem(row, new QTableWidgetItem(name));
        table_->setHorizontalHeaderItem(row, new QTableWidgetItem(name.replace(' ', '\n')));
        for (const std::string& id : troops.follows) {
            auto* cell = new QTableWidgetItem("✓");
            cell->setTextAlignment(Qt::AlignCenter);
            cell->setBackground(palette().highlight());
            cell->setForeground(palette().highlightedText());
            table_->setItem(row, static_cast<int>(ruleset.races.find(id) - ruleset.races.data()), cell);
        }
    }
    table_->resizeColumnsToContents();
}

} // namespace sandtable::gui
