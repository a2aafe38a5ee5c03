#include "gui/dialogs/play/order_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/widgets/text.hpp"

#include <QListWidget>

namespace sandtable::gui {

void ask_order(MainWindow& window) {
    const Editor& editor = window.editor();
    Ids units = editor.selection();
    std::erase_if(units, [&](const std::string& id) { return !editor.battle().unit(id); });
    const QString title = MainWindow::tr("Give an Order to %1").arg(editor.name_of(units));
    ActionDialog dialog(window, "order_dialog", title, MainWindow::tr("&Give"));
    const Catalogue<Order>& orders = dialog.game().ruleset->orders;
    auto* list = dialog.add("orders", {}, new QListWidget);
    list->setAccessibleName(MainWindow::tr("Orders"));
    for (const Order& order : orders) {
        (new QListWidgetItem(title_of(order.name), list))->setData(Qt::UserRole, qs(order.id));
    }
    list->addItem(MainWindow::tr("No order"));
    const Order* held = orders.find(editor.battle().unit(units.front())->order);
    list->setCurrentRow(held ? static_cast<int>(held - orders.data()) : 0);
    dialog.run(title, [&]() -> ActionDialog::Proposal {
        return Actions{{act::GiveOrder{units, list->currentItem()->data(Qt::UserRole).toString().toStdString()}}};
    });
}

} // namespace sandtable::gui
