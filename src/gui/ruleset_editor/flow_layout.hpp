#pragma once

#include <QLayout>

namespace sandtable::gui {

/// Sets widgets side by side at their own sizes, and goes on to the next line as text does.
class FlowLayout : public QLayout {
public:
    /// `across` and `down` are the gaps between them.
    FlowLayout(QWidget* owner, int across, int down);
    ~FlowLayout() override;

    void addItem(QLayoutItem* item) override { items_ << item; }
    [[nodiscard]] int count() const override { return static_cast<int>(items_.size()); }
    [[nodiscard]] QLayoutItem* itemAt(int index) const override { return items_.value(index); }
    QLayoutItem* takeAt(int index) override { return itemAt(index) ? items_.takeAt(index) : nullptr; }
    [[nodiscard]] Qt::Orientations expandingDirections() const override { return {}; }
    [[nodiscard]] bool hasHeightForWidth() const override { return true; }
    [[nodiscard]] int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
    [[nodiscard]] QSize sizeHint() const override { return minimumSize(); }
    [[nodiscard]] QSize minimumSize() const override;
    void setGeometry(const QRect& area) override;

private:
    /// Answers the height that it takes.
    int arrange(const QRect& area, bool move) const;

    QList<QLayoutItem*> items_;
    QSize gap_;
};

} // namespace sandtable::gui
