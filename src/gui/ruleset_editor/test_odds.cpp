#include "gui/ruleset_editor/sample_page.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/formations.hpp"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>
#include <QTreeWidget>

namespace sandtable::gui {
namespace {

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

class TestOdds : public SamplePage {
    Q_DECLARE_TR_FUNCTIONS(TestOdds)

public:
    TestOdds() {
        bonus_->setRange(-99, 99);
        bonus_->setPrefix(tr("Other modifiers: "));
        modifiers_->setObjectName("odds-modifiers");
        modifiers_->setAccessibleName(tr("Modifiers"));
        modifiers_->setWordWrap(true);
        summary_->setObjectName("odds-summary");

        auto* grid = new QGridLayout(body_);
        grid->setContentsMargins({});
        grid->addWidget(modifiers_, 0, 0, 2, 1);
        grid->addWidget(results_, 0, 1);
        grid->addWidget(totals_, 1, 1);
        grid->setColumnStretch(0, 4);
        grid->setColumnStretch(1, 5);
        page_->addWidget(summary_);
        page_->addWidget(body_, 1);
        page_->addStretch();
        connect(test_, &QComboBox::activated, this, [this] {
            dice_->clear();
            offer();
            refresh();
        });
        connect(modifiers_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            ticked_[{chosen(*test_), item->data(Qt::UserRole).toString().toStdString()}] =
                item->checkState() == Qt::Checked;
            refresh();
        });
    }

private:
    /// What can happen is never shown as 0%, nor what may not as 100%.
    static QString odds_percentage(rules::Chance chance) {
        const double percent = 100 * chance.ways / chance.outcomes;
        if (percent > 0 && percent < 0.05) {
            return tr("under 0.1%");
        }
        return percent < 100 && percent >= 99.95 ? tr("over 99.9%") : tr("%1%").arg(percent, 0, 'f', 1);
    }

    static QString odds_fraction(rules::Chance chance) {
        constexpr double most_readable = 1e9;
        return chance.outcomes < most_readable
                   ? tr("%1 in %2").arg(chance.ways, 0, 'f', 0).arg(chance.outcomes, 0, 'f', 0)
                   : QString();
    }

    static QString odds_signed(int number) { return QString::asprintf("%+d", number); }

    void offer() override {
        offer_entries(*test_, ruleset_->tests);
        offer_entries(*type_, ruleset_->types);
        const Test* test = ruleset_->tests.find(chosen(*test_));
        if (!test) {
            offer_values({});
            return;
        }
        dice_->setPlaceholderText(test->dice.empty() ? tr("Dice, such as 2d6") : qs(test->dice));
        std::vector<const Attribute*> attributes;
        for (const Attribute& each : ruleset_->attributes) {
            if (each.id == test->level ||
                ruleset_->reads(AttributeIndex{static_cast<std::size_t>(&each - ruleset_->attributes.data())}) ||
                (each.is_worded() && !each.spare)) {
                attributes.insert(each.id == test->level ? attributes.begin() : attributes.end(), &each);
            }
        }
        offer_values(attributes);
    }

    [[nodiscard]] Battle sample_battle(const Test& test) const {
        constexpr double apart = 50;
        const TroopType& type = *ruleset_->types.find(chosen(*type_));
        Battle battle;
        battle.turn = 1;
        battle.sides = {{.id = "own", .record = record_for(Holder::Side)},
                        {.id = "other", .record = record_for(Holder::Side)}};

        Unit unit;
        unit.id = "unit";
        unit.side = "own";
        unit.type = type.id;
        unit.count = type.usual_count;
        unit.race = type.identity == Identity::Race && !ruleset_->races.empty() ? ruleset_->races.front().id : "";
        unit.record = record_for(Holder::Unit);
        unit.at = Pose{battle.table_bounds().centre()};
        const Size size = rules::arrange(*ruleset_, unit, ruleset_->tolerance).measurements.size;

        Unit target = unit;
        target.id = "target";
        target.side = test.target == TestTarget::Friend ? "own" : "other";
        target.at = Pose{unit.at->position - Vec{0, 2 * apart}, 180};
        std::erase_if(target.record.values,
                      [&](const auto& value) { return ruleset_->attributes.find(value.first)->is_state; });

        Character commander;
        commander.id = unit.brigade = "character";
        commander.side = unit.side;
        commander.race = unit.race;
        commander.record = record_for(Holder::Character);
        commander.at = Pose{unit.at->position + Vec{0, size.depth + apart / 2}};
        battle.units = {unit, target};
        battle.characters = {commander};
        return battle;
    }

    [[nodiscard]] act::Test sample_action(const Test& test) const {
        act::Test action{.id = test.of == Holder::Side ? "own" : std::string(spelling(test.of)),
                         .roll = {.thrown = dice_->text().trimmed().toStdString(), .bonus = bonus_->value()},
                         .test = test.id,
                         .target = test.target == TestTarget::None ? "" : "target"};
        for (const TestModifier& modifier : test.modifiers) {
            if (const auto own = ticked_.find({test.id, modifier.id}); own != ticked_.end()) {
                (own->second ? action.roll.modifiers : action.roll.without).push_back(modifier.id);
            }
        }
        return action;
    }

    /// Rows are kept where they can be, as the one that has just been ticked is still in use.
    void show_modifiers(const rules::TestSheet& sheet) {
        const QSignalBlocker quiet(modifiers_);
        const auto count = static_cast<int>(sheet.modifiers.size());
        for (int row = 0; row < std::max(count, modifiers_->count()); ++row) {
            QListWidgetItem* item = row < modifiers_->count() ? modifiers_->item(row) : new QListWidgetItem(modifiers_);
            item->setHidden(row >= count);
            if (row < count) {
                const rules::ModifierLine& line = sheet.modifiers[row];
                item->setText(line.value ? tr("%1 (%2)").arg(title_of(line.modifier->name), odds_signed(*line.value))
                                         : title_of(line.modifier->name));
                item->setData(Qt::UserRole, qs(line.modifier->id));
                item->setCheckState(line.applies ? Qt::Checked : Qt::Unchecked);
            }
        }
        modifiers_->setVisible(count > 0);
    }

    void show_chances(const rules::TestSheet& sheet) {
        results_->clear();
        totals_->clear();
        for (const auto& [result, chance] : sheet.chances) {
            add_odds_row(*results_, {title_of(result->name), odds_fraction(chance), odds_percentage(chance)});
        }
        for (const auto& [total, ways] : sheet.totals) {
            const rules::Chance at_least = sheet.chance_of(total);
            add_odds_row(*totals_, {QString::number(total), odds_percentage({ways, at_least.outcomes}),
                                    odds_percentage(at_least)});
        }
    }

    void refresh() override {
        const Test* test = ruleset_->tests.find(chosen(*test_));
        body_->setVisible(test != nullptr);
        if (!test) {
            summary_->setText(tr("This ruleset has no \"tests\"."));
            return;
        }
        const Battle battle = sample_battle(*test);
        const rules::TestSheet sheet =
            rules::test_sheet(*ruleset_, battle, rules::check(*ruleset_, battle), sample_action(*test));
        show_modifiers(sheet);
        show_chances(sheet);
        if (!sheet.problem.empty()) {
            summary_->setText(tr("The odds cannot be worked out: %1").arg(qs(sheet.problem.display(ruleset_->unit))));
        } else if (!sheet.dice) {
            summary_->setText(dice_->text().trimmed().isEmpty()
                                  ? tr("The ruleset does not give this test's dice. Type some to see the odds.")
                                  : tr("Write the dice as 2d6, d10+2 or 1d6-1d6."));
        } else {
            const QString dice = qs(sheet.dice->text());
            const QString sum =
                sheet.score ? tr("Throw %1 and count the dice that show %2 or more.").arg(dice).arg(*sheet.score)
                            : tr("Throw %1. The level and modifiers come to %2.").arg(dice, odds_signed(sheet.added));
            summary_->setText(sheet.chances.empty() && !test->results.empty()
                                  ? tr("%1 No odds can be given for its results.").arg(sum)
                                  : sum);
        }
    }

    /// The modifiers that the user has ticked or unticked, by test and id.
    std::map<std::pair<std::string, std::string>, bool> ticked_;
    QComboBox* test_ = add_choice("odds-test", tr("Test"), new QComboBox);
    QComboBox* type_ = add_choice("odds-type", tr("Troop type"), new QComboBox);
    QLineEdit* dice_ = add_choice("odds-dice", tr("Other dice to try, such as 2d6"), new QLineEdit);
    QSpinBox* bonus_ = add_choice("odds-bonus", tr("Any other modifiers"), new QSpinBox);
    QLabel* summary_ = plain_label();
    QWidget* body_ = new QWidget;
    QListWidget* modifiers_ = new QListWidget;
    QTreeWidget* results_ = odds_table("odds-results", {tr("Result"), tr("Throws"), tr("Chance")});
    QTreeWidget* totals_ = odds_table("odds-totals", {tr("Total"), tr("Exactly"), tr("At least")});
};

} // namespace

SamplePage* test_odds() {
    return new TestOdds;
}

} // namespace sandtable::gui
