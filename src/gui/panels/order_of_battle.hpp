#pragma once

#include "gui/shell/main_window.hpp"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QTreeWidget>

namespace sandtable::gui {

/// The tree of sides, commanders and units. Dragging from it brigades a unit, or brings pieces onto the table.
class OrderOfBattle : public QTreeWidget {
    Q_OBJECT

public:
    explicit OrderOfBattle(MainWindow& window);

    /// The side that the user is working on: of the selection, or else the last one clicked here.
    [[nodiscard]] std::string current_side() const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// What letting go of a drag would do.
    struct Drop {
        QString step;
        Actions actions;
        bool on_table = false;
    };

    static constexpr int piece_role = Qt::UserRole;
    static constexpr int side_role = Qt::UserRole + 1;
    static constexpr int icon_role = Qt::UserRole + 2;

    [[nodiscard]] static std::string role_of(const QTreeWidgetItem& item, int role) {
        return item.data(0, role).toString().toStdString();
    }
    void refresh();
    void rebuild();
    void describe(QTreeWidgetItem& item, const std::string& id,
                  const std::map<std::string_view, const Finding*>& findings);
    void show_selection();
    void take_selection();
    void begin_drag();
    void mark_commanders();
    void drag_to(QPoint at);
    [[nodiscard]] Drop drop_on(const QTreeWidgetItem& target) const;
    void end_drag();

    MainWindow& window_;
    Editor& editor_;
    Ids structure_; ///< Each piece's id, side and brigade when the tree was last built.
    std::map<std::string, QTreeWidgetItem*, std::less<>> items_;
    std::string last_side_;
    bool updating_ = false;
    std::optional<QPoint> pressed_at_;
    Ids dragged_;
    std::optional<Report> before_drag_;
    Drop drop_;
    QRect target_row_;
};

} // namespace sandtable::gui
