#pragma once

#include <QListWidget>
#include <vector>

namespace sandtable::gui {

struct ListRow {
    QString icon;
    QString text;
    QString tip;
    bool is_heading = false;
};

/// Changes only the rows that differ, so that a drag neither flickers nor loses the scroll position.
void show_rows(QListWidget& list, const std::vector<ListRow>& rows);

} // namespace sandtable::gui
