#include "gui/widgets/list_rows.hpp"

#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"

#include <Qt>

namespace sandtable::gui {

void show_rows(QListWidget& list, const std::vector<ListRow>& rows) {
    while (list.count() > std::ssize(rows)) {
        delete list.takeItem(list.count() - 1);
    }
    for (int i = 0; i < std::ssize(rows); ++i) {
        QListWidgetItem* item = i < list.count() ? list.item(i) : new QListWidgetItem(&list);
        item->setText(rows[i].text);
        item->setToolTip(plain_tip(rows[i].tip));
        QFont font = list.font();
        font.setBold(rows[i].is_heading);
        item->setFont(font);
        if (item->data(Qt::UserRole) != rows[i].icon) {
            item->setData(Qt::UserRole, rows[i].icon);
            item->setIcon(rows[i].icon.isEmpty() ? QIcon() : icon(rows[i].icon));
        }
    }
}

} // namespace sandtable::gui
