#pragma once

#include "sandtable/model/action.hpp"

#include <QGridLayout>
#include <QHash>
#include <QLabel>
#include <QWidget>
#include <Qt>

namespace sandtable::gui {

/// Labelled fields whose rows can be hidden. QFormLayout cannot serve: in Qt 6.4 it writes past the end of its own
/// memory when it has both hidden rows and text that wraps.
class Form : public QGridLayout {
public:
    Form() { setColumnStretch(1, 1); }

    /// With no label the field takes the whole width.
    void add_row(const QString& label, QWidget* field) {
        const int row = rows_++;
        // Spare height goes below the last row. Aligning the layout to the top instead would cut wrapped text short.
        setRowStretch(row, 0);
        setRowStretch(rows_, 1);
        if (label.isEmpty()) {
            addWidget(field, row, 0, 1, 2);
            return;
        }
        auto* caption = new QLabel(label);
        caption->setTextFormat(Qt::PlainText);
        caption->setBuddy(field);
        captions_.insert(field, caption);
        addWidget(caption, row, 0);
        addWidget(field, row, 1);
    }

    void show_row(QWidget* field, bool shown) const {
        for (QWidget* part : {field, captions_.value(field)}) {
            // Showing a widget that has no parent yet would open it as a window.
            if (part && (part->parentWidget() || !shown)) {
                part->setVisible(shown);
            }
        }
    }

private:
    int rows_ = 0;
    QHash<QWidget*, QWidget*> captions_;
};

} // namespace sandtable::gui
