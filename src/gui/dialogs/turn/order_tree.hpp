#pragma once

#include "sandtable/model/battle.hpp"

#include <QCoreApplication>
#include <QTreeWidget>

namespace sandtable::gui {

/// Units by side and brigade, each with its orders beside it. Choosing a side or a brigade chooses all its units.
class OrderTree : public QTreeWidget {
    Q_DECLARE_TR_FUNCTIONS(OrderTree)

public:
    OrderTree(const Battle& battle, const Ids& units);

    [[nodiscard]] Ids chosen_units() const;
    void choose_units(const Ids& units);
    /// `wanted` marks one that still needs an order.
    void show_orders(const std::string& unit, const QString& text, bool wanted);

private:
    std::vector<std::pair<std::string, QTreeWidgetItem*>> rows_;
    std::map<std::string, QTreeWidgetItem*> row_of_;
};

} // namespace sandtable::gui
