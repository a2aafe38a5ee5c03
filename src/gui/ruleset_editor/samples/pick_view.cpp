#include "gui/ruleset_editor/samples/pick_view.hpp"

#include "gui/ruleset_editor/flow_layout.hpp"
#include "gui/ruleset_editor/samples/odds_view.hpp"
#include "gui/ruleset_editor/samples/sample_troops.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/documents/pick_words.hpp"

#include <QHeaderView>
#include <QSpinBox>
#include <QTableWidget>
#include <QVBoxLayout>

#include <numeric>

namespace sandtable::gui {

PickView::PickView(const std::function<void()>& changed)
    : units_(new QSpinBox), characters_(new QSpinBox), summary_(label({}, Look::Strong)), table_(new QTableWidget) {
    new FlowLayout(armies_, 6, 4);
    add_sample_field(*armies_, "deck-units", tr("Units on each side"), *units_);
    add_sample_field(*armies_, "deck-characters", tr("Characters on each side"), *characters_);
    units_->setRange(1, 50);
    units_->setValue(6);
    units_->setPrefix(tr("Units on each side: "));
    characters_->setRange(0, 50);
    characters_->setValue(2);
    characters_->setPrefix(tr("Characters on each side: "));
    follow_fields(*armies_, changed);
    summary_->setObjectName("pick-summary");
    table_->setObjectName("pick-table");
    table_->setAccessibleName(tr("Cards or options"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setTabKeyNavigation(false);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    auto* page = new QVBoxLayout(this);
    page->setContentsMargins({});
    page->addWidget(armies_);
    page->addWidget(summary_);
    page->addWidget(table_, 1);
}

void PickView::fill(const QStringList& headings, const std::vector<QStringList>& rows) {
    table_->setColumnCount(static_cast<int>(headings.size()));
    table_->setHorizontalHeaderLabels(headings);
    table_->setRowCount(static_cast<int>(rows.size()));
    for (int column = 0; column < table_->columnCount(); ++column) {
        const bool has_words = column == 1 || column == 2;
        table_->horizontalHeader()->setSectionResizeMode(column, has_words ? QHeaderView::Stretch
                                                                           : QHeaderView::ResizeToContents);
        for (int row = 0; row < table_->rowCount(); ++row) {
            table_->setItem(row, column, new QTableWidgetItem(rows[row].value(column)));
        }
    }
}

void PickView::show_deck(const Ruleset& ruleset, const Deck& deck) {
    std::vector<QStringList> rows = documents::deck_rows(ruleset, deck, ruleset.unit);
    QString size;
    try {
        const std::vector<int> counts = rules::sample_deck(ruleset, deck, units_->value(), characters_->value());
        const double all = std::accumulate(counts.begin(), counts.end(), 0.0);
        for (std::size_t i = 0; i < rows.size() && all > 0; ++i) {
            rows[i] << QString::number(counts[i]) << odds_percentage({static_cast<double>(counts[i]), all});
        }
        size = tr("Cards in the full deck: %1.").arg(all);
    } catch (const expr::Error& error) {
        size = tr("Its cards cannot be counted: %1.").arg(error.what());
    }
    armies_->show();
    summary_->setText(size + ' ' + documents::deck_sentence(ruleset, deck));
    fill({tr("Card"), tr("How many"), tr("What follows"), tr("Here"), tr("Drawn first")}, rows);
}

void PickView::show_choice(const Ruleset& ruleset, const ChoiceRule& choice) {
    armies_->hide();
    summary_->setText(documents::choice_sentence(choice));
    fill({tr("Option"), tr("Open"), tr("What follows")}, documents::choice_rows(ruleset, choice, ruleset.unit));
}

} // namespace sandtable::gui
