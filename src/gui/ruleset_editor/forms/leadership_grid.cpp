#include "gui/ruleset_editor/forms/leadership_grid.hpp"

#include "gui/ruleset_editor/forms/new_entry.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"

#include <QGridLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QShortcut>
#include <QTableWidget>

namespace sandtable::gui {

LeadershipGrid::LeadershipGrid(MakeEdits make_edits)
    : make_edits_(std::move(make_edits)), caption_(plain_label()), complaint_(label({}, Look::Bad)),
      table_(new QTableWidget) {
    QPushButton* add = button("add-leader-race", tr("Add Race…"), [this] {
        std::ignore = ask_for_new_entry(*this, ruleset_, NewEntry::Kind::Race, make_edits_);
    });
    auto* grid = new QGridLayout(this);
    grid->addWidget(caption_, 0, 0);
    grid->addWidget(add, 0, 1);
    grid->addWidget(table_, 1, 0, 1, 2);
    grid->addWidget(complaint_, 2, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(1, 1);
    complaint_->hide();
    table_->setObjectName("leadership");
    table_->setAccessibleName(tr("Leadership"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setTabKeyNavigation(false);
    table_->viewport()->setCursor(Qt::PointingHandCursor);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    table_->horizontalHeader()->setFont(small);
    table_->horizontalHeader()->setMinimumSectionSize(40);
    connect(table_, &QTableWidget::cellClicked, this, &LeadershipGrid::toggle);
    new QShortcut(
        Qt::Key_Space, table_, [this] { toggle(table_->currentRow(), table_->currentColumn()); }, Qt::WidgetShortcut);
}

void LeadershipGrid::show_ruleset(std::shared_ptr<const Ruleset> rules) {
    ruleset_ = std::move(rules);
    const auto size = static_cast<int>(ruleset_->races.size());
    caption_->setText(size == 0 ? tr("This ruleset has no races, so any character may lead any troops of his side.")
                                : tr("The troops in each row follow the characters whose column is ticked. Click a "
                                     "cell, or press Space, to change it."));
    table_->setRowCount(size);
    table_->setColumnCount(size);
    for (int row = 0; row < size; ++row) {
        QString name = qs(ruleset_->races[row].name);
        table_->setVerticalHeaderItem(row, new QTableWidgetItem(name));
        table_->setHorizontalHeaderItem(row, new QTableWidgetItem(name.replace(' ', '\n')));
        for (int column = 0; column < size; ++column) {
            show_cell(row, column);
        }
    }
    table_->resizeColumnsToContents();
}

void LeadershipGrid::show_cell(int row, int column) {
    const Race& troops = ruleset_->races[row];
    const Race& leader = ruleset_->races[column];
    const bool follows = has(troops.follows, leader.id);
    auto* cell = new QTableWidgetItem(follows ? "✓" : "");
    const QString meaning =
        (follows ? tr("%1 troops follow %2 characters") : tr("%1 troops do not follow %2 characters"))
            .arg(isolated_name(troops.name), isolated_name(leader.name));
    cell->setToolTip(plain_tip(meaning));
    cell->setData(Qt::AccessibleTextRole, meaning);
    cell->setTextAlignment(Qt::AlignCenter);
    if (follows) {
        cell->setBackground(palette().highlight());
        cell->setForeground(palette().highlightedText());
    }
    table_->setItem(row, column, cell);
}

void LeadershipGrid::toggle(int row, int column) {
    if (row < 0 || column < 0) {
        return;
    }
    const Race& troops = ruleset_->races[row];
    QStringList follows;
    for (const Race& leader : ruleset_->races) {
        if (has(troops.follows, leader.id) != (&leader == &ruleset_->races[column])) {
            follows << qs(leader.id);
        }
    }
    const QString problem = make_edits_({{{"races", qs(troops.id), "follows"}, json_quoted(follows)}});
    complaint_->setText(problem);
    complaint_->setVisible(!problem.isEmpty());
}

} // namespace sandtable::gui
