#pragma once

#include "gui/shell/editor.hpp"
#include "gui/table/table_picture.hpp"
#include "gui/tools/tool.hpp"

#include <QFocusEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QTimer>
#include <QWheelEvent>
#include <QWidget>
#include <functional>

namespace sandtable::gui {

/// The table. It mirrors the editor, pans and zooms, and hands everything else to the active tool.
class TableView : public QWidget {
    Q_OBJECT

public:
    using Overlay = std::function<void(QPainter&, const render::Map&)>;

    explicit TableView(Editor& editor, QWidget* parent = nullptr);

    [[nodiscard]] const render::Viewport& viewport() const { return view_; }
    void set_viewport(render::Viewport view);
    void zoom_by(double factor, std::optional<QPointF> about = {});
    /// Shows the whole table, and goes on doing so as the window is resized, until the user pans or zooms.
    void zoom_to_table();
    void zoom_to(const Bounds& area);
    /// Pans, and zooms out if it must, so that the area is in view.
    void reveal(const Bounds& area);
    /// During a pan or zoom by hand and for a moment after, when a coarse picture may stand in for a slow one.
    [[nodiscard]] bool moving() const { return moving_.isActive(); }
    void show_names(bool shown);
    /// The sight of a unit that shoots goes with its reach.
    void show_outlook(bool reach, bool sight);
    /// Draws an arrow to each unit from where these had it. A past turn has its arrows without this.
    void show_moves_from(std::optional<Forces> before);

    /// The topmost piece with a base at a point of the screen, or within a few pixels of it; empty if there is none.
    [[nodiscard]] std::string piece_at(QPointF screen) const;

    /// The tool that is active when no other is.
    void set_default_tool(std::shared_ptr<Tool> tool);
    /// Null goes back to the default tool. A tool may replace itself.
    void set_tool(std::shared_ptr<Tool> tool);
    [[nodiscard]] const Tool* tool() const { return tool_.get(); }
    /// Gives up any drag under way.
    void cancel_gesture();
    /// Shows the active tool's cursor, status text and overlay.
    void show_tool_state();
    /// Drawn over the pieces from now on, whichever tool is active.
    void add_overlay(Overlay overlay) { overlays_.push_back(std::move(overlay)); }
    /// The same, but under their names.
    void add_underlay(Overlay overlay) { underlays_.push_back(std::move(overlay)); }

signals:
    void tool_changed();
    void status_text_changed(const QString& text);
    void menu_requested(QPoint global);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void use_tool(const std::function<void(Tool&)>& use);
    [[nodiscard]] Pointer pointer_of(const QMouseEvent& event) const;
    void pan_by(QPointF pixels);
    /// Unlike a pan or zoom by hand, this is painted sharp at once.
    void jump_to(const render::Viewport& view);
    void show_tooltip(QPoint at);

    Editor& editor_;
    render::Viewport view_;
    bool fitted_ = true;
    bool names_ = true;
    bool reach_ = true;
    bool sight_ = false;
    TablePicture picture_;
    QTimer moving_{this}; ///< Runs until the view has been still for a moment.
    std::shared_ptr<Tool> default_tool_;
    std::shared_ptr<Tool> tool_;
    std::vector<Overlay> overlays_;
    std::vector<Overlay> underlays_;
    std::optional<Forces> moves_from_;
    std::optional<QPointF> pan_from_;
    bool panned_ = false;
    bool space_down_ = false;
};

} // namespace sandtable::gui
