#include "gui/widgets/wrapping.hpp"

#include <QEvent>
#include <QMetaObject>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QTreeView>
#include <Qt>

namespace sandtable::gui {
namespace {

/// Qt's own size hints do not wrap in a tree, and in a list forget the room that an icon takes.
class WrappingDelegate final : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QAbstractItemView& view) : QStyledItemDelegate(&view), view_(view) {
        view.viewport()->installEventFilter(this);
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int margins = 14;
        QStyleOptionViewItem item = option;
        initStyleOption(&item, index);
        const auto* tree = qobject_cast<const QTreeView*>(&view_);
        const int indent = tree ? tree->indentation() * (index.parent().isValid() ? 2 : 1) : 0;
        const QSize icon = item.icon.isNull() ? QSize(0, 0) : item.decorationSize + QSize(margins / 2, 0);
        const int tick = item.features.testFlag(QStyleOptionViewItem::HasCheckIndicator) ? 22 : 0;
        const int room = std::max(1, view_.viewport()->width() - tick - indent - icon.width() - margins);
        const QRect text = QFontMetrics(item.font).boundingRect(QRect(0, 0, room, 0), Qt::TextWordWrap, item.text);
        return {room, std::max(text.height(), icon.height()) + 2};
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->features |= QStyleOptionViewItem::WrapText;
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize &&
            std::exchange(width_, view_.viewport()->width()) != view_.viewport()->width()) {
            QMetaObject::invokeMethod(&view_, &QAbstractItemView::doItemsLayout, Qt::QueuedConnection);
        }
        return false;
    }

private:
    QAbstractItemView& view_;
    int width_ = 0;
};

} // namespace

void wrap_rows(QAbstractItemView& view) {
    view.setItemDelegate(new WrappingDelegate(view));
    view.setTextElideMode(Qt::ElideNone);
    view.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view.setMinimumHeight(48);
}

} // namespace sandtable::gui
