#include "gui/dialogs/turn/order_tree.hpp"

#include "gui/widgets/text.hpp"

#include <QHeaderView>

namespace sandtable::gui {

OrderTree::OrderTree(const Battle& battle, const Ids& units) {
    setObjectName("units");
    setAccessibleName(tr("Units and their orders"));
    setHeaderLabels({tr("Unit"), tr("Orders")});
    setSelectionMode(ExtendedSelection);
    setUniformRowHeights(true);
    setIndentation(14);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    std::map<std::pair<std::string, std::string>, QTreeWidgetItem*> groups; // By side, and by commander or none.
    QFont bold = font();
    bold.setBold(true);
    const auto group = [&](const std::string& side, const std::string& commander, QTreeWidgetItem* parent) {
        QTreeWidgetItem*& item = groups[{side, commander}];
        if (!item) {
            item = new QTreeWidgetItem(
                parent, {commander.empty() ? isolated_name(battle.side(side)->label())
                                           : tr("Brigade of %1").arg(isolated_name(battle.label_of(commander)))});
            item->setFont(0, bold);
            item->setFirstColumnSpanned(true);
        }
        return item;
    };
    for (const Side& side : battle.sides) {
        if (std::ranges::any_of(units, [&](const std::string& id) { return battle.unit(id)->side == side.id; })) {
            group(side.id, {}, invisibleRootItem());
        }
    }
    Ids brigades_first = units;
    std::ranges::stable_partition(brigades_first,
                                  [&](const std::string& id) { return !battle.unit(id)->brigade.empty(); });
    for (const std::string& id : brigades_first) {
        const Unit& unit = *battle.unit(id);
        QTreeWidgetItem* side = group(unit.side, {}, invisibleRootItem());
        auto* row = new QTreeWidgetItem(group(unit.side, unit.brigade, side), {isolated_name(unit.label())});
        rows_.emplace_back(id, row);
        row_of_[id] = row;
    }
    expandAll();
}

Ids OrderTree::chosen_units() const {
    Ids ids;
    for (const auto& [id, row] : rows_) {
        const QTreeWidgetItem* item = row;
        while (item && !item->isSelected()) {
            item = item->parent();
        }
        if (item) {
            ids.push_back(id);
        }
    }
    return ids;
}

void OrderTree::choose_units(const Ids& units) {
    QItemSelection selection;
    for (const std::string& id : units) {
        if (row_of_.contains(id)) {
            selection.select(indexFromItem(row_of_.at(id)), indexFromItem(row_of_.at(id), 1));
        }
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (!selection.isEmpty()) {
        selectionModel()->setCurrentIndex(selection.front().topLeft(), QItemSelectionModel::NoUpdate);
    }
}

void OrderTree::show_orders(const std::string& unit, const QString& text, bool wanted) {
    QTreeWidgetItem* row = row_of_.at(unit);
    QFont style = font();
    style.setItalic(wanted);
    row->setText(1, wanted ? tr("needs an order") : text);
    row->setToolTip(1, plain_tip(text));
    row->setFont(1, style);
}

} // namespace sandtable::gui
