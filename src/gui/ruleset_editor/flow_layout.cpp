#include "gui/ruleset_editor/flow_layout.hpp"

#include <QStyle>
#include <QWidget>

namespace sandtable::gui {

FlowLayout::FlowLayout(QWidget* owner, int across, int down) : QLayout(owner), gap_(across, down) {
    setContentsMargins({});
}

FlowLayout::~FlowLayout() {
    qDeleteAll(items_);
}

QSize FlowLayout::minimumSize() const {
    // A very long name is cut short before it can widen the window.
    constexpr int widest = 200;
    QSize size(0, 0);
    for (const QLayoutItem* item : items_) {
        size = size.expandedTo(item->minimumSize());
    }
    return {std::min(size.width(), widest), size.height()};
}

void FlowLayout::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    arrange(area, true);
}

int FlowLayout::arrange(const QRect& area, bool move) const {
    std::vector<std::vector<QLayoutItem*>> lines;
    for (int used = 0; QLayoutItem * item : items_) {
        if (item->isEmpty()) {
            continue;
        }
        if (lines.empty() || used + item->sizeHint().width() > area.width()) {
            lines.emplace_back();
            used = 0;
        }
        lines.back().push_back(item);
        used += item->sizeHint().width() + gap_.width();
    }
    int top = area.top();
    for (const std::vector<QLayoutItem*>& row : lines) {
        int height = 0;
        for (const QLayoutItem* item : row) {
            height = std::max(height, item->sizeHint().height());
        }
        for (int left = area.left(); QLayoutItem * item : row) {
            const QSize size = item->sizeHint().boundedTo({area.width(), height});
            if (move) {
                item->setGeometry(QStyle::visualRect(parentWidget()->layoutDirection(), area,
                                                     {QPoint(left, top + (height - size.height()) / 2), size}));
            }
            left += size.width() + gap_.width();
        }
        top += height + gap_.height();
    }
    return std::max(0, top - area.top() - gap_.height());
}

} // namespace sandtable::gui
