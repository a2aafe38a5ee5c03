#pragma once

#include <QListWidget>
#include <vector>

namespace sandtable::gui {

struct ListRow {
    QString icon;
    QString text;
    QString tip;
};

/// Changes only the rows that differ, so that a drag neither flickers nor loses the scroll position.
void show_rows(QListWidget& list, const std::vector<ListRow>& rows);

} // namespace sandtable::gui
