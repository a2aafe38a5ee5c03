#pragma once

#include "gui/widgets/text.hpp"

#include <QComboBox>

namespace sandtable::gui {

/// Offers a ruleset's entries, keeping the choice if it is still there.
template <class T>
void offer_entries(QComboBox& box, const Catalogue<T>& entries, const QString& none = {}) {
    const QVariant chosen = box.currentData();
    box.clear();
    if (!none.isEmpty()) {
        box.addItem(none, QString());
    }
    for (const T& entry : entries) {
        box.addItem(qs(entry.name), qs(entry.id));
    }
    box.setCurrentIndex(std::max(0, box.findData(chosen)));
}

} // namespace sandtable::gui
