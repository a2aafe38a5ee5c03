#include "gui/ruleset_editor/samples/odds_view.hpp"

#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/play/throws.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QListWidget>
#include <QTreeWidget>

namespace sandtable::gui {

QTreeWidget* odds_table(const QString& name, const QStringList& headings) {
    auto* table = new QTreeWidget;
    table->setObjectName(name);
    table->setAccessibleName(headings.front());
    table->setHeaderLabels(headings);
    table->setRootIsDecorated(false);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column < headings.size(); ++column) {
        table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    return table;
}

void add_odds_row(QTreeWidget& table, const QStringList& cells) {
    auto* row = new QTreeWidgetItem(&table, cells);
    for (int column = 1; column < cells.size(); ++column) {
        row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
}

QString odds_percentage(rules::Chance chance) {
    const double percent = 100 * chance.ways / chance.outcomes;
    if (percent > 0 && percent < 0.05) {
        return OddsView::tr("under 0.1%");
    }
    return percent < 100 && percent >= 99.95 ? OddsView::tr("over 99.9%") : OddsView::tr("%1%").arg(percent, 0, 'f', 1);
}

namespace {

QString odds_fraction(rules::Chance chance) {
    constexpr double most_readable = 1e9;
    return chance.outcomes > 1 && chance.outcomes < most_readable
               ? OddsView::tr("%1 in %2").arg(chance.ways, 0, 'f', 0).arg(chance.outcomes, 0, 'f', 0)
               : QString();
}

QString odds_signed(int number) {
    return QString::asprintf("%+d", number);
}

/// "Throw 5d6 and count the dice that show 5 or more."
QString single_throw_words(const rules::ThrowSheet& sheet, LengthUnit unit) {
    const QString dice = qs(play::throw_phrase(*sheet.dice, {}).display(unit));
    return sheet.score
               ? OddsView::tr("Throw %1 and count the dice that show %2 or more.").arg(dice).arg(*sheet.score)
               : OddsView::tr("Throw %1. The level and modifiers come to %2.").arg(dice, odds_signed(sheet.added));
}

/// Each modifier once, with the name of its stage where that tells it from the others.
std::vector<std::pair<QString, rules::ModifierLine>> modifier_lines(const Test& test, const rules::TestSheet& sheet) {
    std::vector<std::pair<QString, rules::ModifierLine>> all;
    const auto add = [&](const rules::ThrowSheet& thrown, const TestStage* stage) {
        for (const rules::ModifierLine& line : thrown.modifiers) {
            const QString name = stage && !test.opposed
                                     ? OddsView::tr("%1: %2").arg(title_of(stage->name), qs(line.modifier->name))
                                     : title_of(line.modifier->name);
            if (std::ranges::none_of(all,
                                     [&](const auto& each) { return each.second.modifier->id == line.modifier->id; })) {
                all.emplace_back(line.value ? OddsView::tr("%1 (%2)").arg(name, odds_signed(*line.value)) : name, line);
            }
        }
    };
    add(sheet, test.stage(sheet.place));
    for (const rules::StageLine& each : sheet.stages) {
        add(each.likeliest, each.stage);
    }
    return all;
}

/// "Range: 10 cm."
QString figures_in_words(const rules::TestSheet& sheet, LengthUnit unit) {
    QStringList all;
    for (const auto& [figure, value] : sheet.figures) {
        if (value) {
            all << OddsView::tr("%1: %2.").arg(
                title_of(figure->name), qs(figure->is_length ? format_length(*value, unit) : format_number(*value)));
        }
    }
    return all.join(' ');
}

} // namespace

OddsView::OddsView(std::function<void(const std::string&, bool)> ticked)
    : objection_(label({}, Look::Doubtful)), summary_(label({}, Look::Strong)),
      stages_(odds_table("odds-stages", {tr("Stage"), tr("Likeliest throw"), tr("Average")})),
      modifiers_(new QListWidget), results_(odds_table("odds-results", {tr("Result"), tr("Throws"), tr("Chance")})),
      totals_(odds_table("odds-totals", {tr("Total"), tr("Exactly"), tr("At least")})) {
    objection_->setObjectName("odds-objection");
    summary_->setObjectName("odds-summary");
    modifiers_->setObjectName("odds-modifiers");
    modifiers_->setAccessibleName(tr("Modifiers"));
    wrap_rows(*modifiers_);
    stages_->header()->setMinimumSectionSize(110);
    auto* halves = new QHBoxLayout;
    halves->addWidget(modifiers_, 5);
    halves->addWidget(results_, 5);
    halves->addWidget(totals_, 4);
    auto* page = new QVBoxLayout(this);
    page->setContentsMargins(0, 8, 0, 0);
    page->addWidget(objection_);
    page->addWidget(summary_);
    page->addWidget(stages_);
    page->addLayout(halves, 1);
    page->addStretch();
    connect(modifiers_, &QListWidget::itemChanged, this, [ticked = std::move(ticked)](const QListWidgetItem* item) {
        ticked(item->data(Qt::UserRole).toString().toStdString(), item->checkState() == Qt::Checked);
    });
}

/// Rows are kept where they can be, as the one that has just been ticked is still in use.
void OddsView::show_modifiers(const Test& test, const rules::TestSheet& sheet) {
    const QSignalBlocker quiet(modifiers_);
    const auto lines = modifier_lines(test, sheet);
    const auto count = static_cast<int>(lines.size());
    for (int row = 0; row < std::max(count, modifiers_->count()); ++row) {
        QListWidgetItem* item = row < modifiers_->count() ? modifiers_->item(row) : new QListWidgetItem(modifiers_);
        item->setHidden(row >= count);
        if (row < count) {
            item->setText(lines[row].first);
            item->setData(Qt::UserRole, qs(lines[row].second.modifier->id));
            item->setCheckState(lines[row].second.applies ? Qt::Checked : Qt::Unchecked);
        }
    }
    modifiers_->doItemsLayout();
    modifiers_->setVisible(count > 0);
}

void OddsView::show_stages(const Test& test, const rules::TestSheet& sheet, LengthUnit unit) {
    stages_->clear();
    for (const auto& [stage, total, thrown, mean] : sheet.stages) {
        QString name = test.opposed && stage->name == test.name ? tr("Own throw") : title_of(stage->name);
        if (stage->by_target) {
            name = stage->name == test.name ? tr("Their throw") : tr("%1, by the target").arg(name);
        }
        QString words = thrown.needs_dice ? tr("not known") : tr("no dice");
        if (thrown.dice && thrown.needs_dice) {
            words = qs(play::throw_phrase(*thrown.dice, thrown.score).display(unit));
            words = thrown.score || thrown.added == 0 ? words : words + ' ' + odds_signed(thrown.added);
        }
        const QString average = qs(format_number(mean) + ' ' + stage->counts).trimmed();
        add_odds_row(*stages_, {name, words, sheet.totals.empty() ? QString() : average});
    }
    stages_->setVisible(!sheet.stages.empty());
    stages_->setFixedHeight(stages_->header()->sizeHint().height() + 2 * stages_->frameWidth() +
                            stages_->topLevelItemCount() * std::max(0, stages_->sizeHintForRow(0)));
}

void OddsView::show_chances(const Test& test, const rules::TestSheet& sheet) {
    results_->clear();
    totals_->clear();
    totals_->headerItem()->setText(0, test.counts.empty() ? tr("Total") : title_of(test.counts));
    for (const auto& [result, chance] : sheet.chances) {
        add_odds_row(*results_, {title_of(result->name), odds_fraction(chance), odds_percentage(chance)});
    }
    for (const auto& [total, ways] : sheet.totals) {
        const rules::Chance at_least = sheet.chance_of(total);
        add_odds_row(*totals_,
                     {QString::number(total), odds_percentage({ways, at_least.outcomes}), odds_percentage(at_least)});
    }
    results_->setColumnHidden(1, !sheet.chances.empty() && odds_fraction(sheet.chances.front().chance).isEmpty());
    results_->setVisible(!sheet.chances.empty());
    totals_->setVisible(!sheet.totals.empty());
}

QString OddsView::throw_in_words(const Test& test, const rules::TestSheet& sheet, LengthUnit unit) {
    if (!sheet.needs_dice && test.stages.empty()) {
        return tr("No dice are thrown.");
    }
    QStringList sentences;
    if (test.stages.empty()) {
        sentences << single_throw_words(sheet, unit);
    } else {
        sentences << (test.opposed ? tr("Both throw.") : tr("The stages are thrown one after another."));
    }
    const std::optional<double> average = rules::average_total(sheet);
    if (average && !test.counts.empty()) {
        sentences << tr("That makes %1 %2 on average.").arg(qs(format_number(*average)), qs(test.counts));
    } else if (average && test.results.empty()) {
        sentences << tr("The total is %1 on average.").arg(qs(format_number(*average)));
    }
    if (sheet.chances.empty() && !test.results.empty()) {
        sentences << tr("No odds can be given for its results.");
    }
    return sentences.join(' ');
}

void OddsView::show_test(const Ruleset& ruleset, const Test& test, const rules::TriedTest& tried, bool own_dice) {
    const rules::TestSheet& sheet = tried.sheet;
    show_modifiers(test, sheet);
    show_stages(test, sheet, ruleset.unit);
    show_chances(test, sheet);
    objection_->setText(tr("The rules would not allow it. %1").arg(qs(tried.objection.display(ruleset.unit))));
    objection_->setVisible(!tried.objection.empty());
    QString words;
    if (!sheet.problem.empty()) {
        words = tr("The odds cannot be worked out: %1").arg(qs(sheet.problem.display(ruleset.unit)));
    } else if (!sheet.dice && sheet.needs_dice) {
        words = own_dice ? tr("Write the dice as 2d6, d10+2 or 1d6-1d6.")
                         : tr("The ruleset does not give this test's dice. Type some to see the odds.");
    } else {
        words = throw_in_words(test, sheet, ruleset.unit);
    }
    summary_->setText((figures_in_words(sheet, ruleset.unit) + ' ' + words).trimmed());
}

} // namespace sandtable::gui
