#pragma once

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/tools/gesture.hpp"
#include "gui/tools/tool.hpp"
#include "gui/tools/typed_advance.hpp"

#include <QKeyEvent>

namespace sandtable::gui {

class MainWindow;

/// The default tool: selects, moves, turns and reshapes and, while the turn sheet takes orders, gives them.
class SelectTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    explicit SelectTool(MainWindow& window);

    [[nodiscard]] QString status_text() const override;
    [[nodiscard]] Qt::CursorShape cursor() const override;
    [[nodiscard]] bool wants_rulers() const override { return false; }
    void mouse_pressed(const Pointer& pointer) override;
    void mouse_moved(const Pointer& pointer) override;
    void mouse_released(const Pointer& pointer) override;
    void mouse_double_clicked(const Pointer& pointer) override;
    bool key_pressed(const QKeyEvent& event) override;
    [[nodiscard]] bool overrides_shortcut(const QKeyEvent& event) const override;
    void focus_lost() override;
    bool cancel() override;
    void paint(QPainter& painter, const render::Map& map) const override;

private:
    [[nodiscard]] std::vector<Handle> handles() const;
    [[nodiscard]] std::optional<Handle> handle_at(QPointF screen) const;
    [[nodiscard]] const Terrain* terrain_at(Vec point) const;
    void select_next(int direction);
    void step(const QString& name, Vec by);
    void drag(const Pointer& pointer);

    MainWindow& window_;
    Editor& editor_;
    TableView& view_;
    std::optional<Pointer> pressed_;
    std::function<std::unique_ptr<Gesture>(const Pointer&)> start_; ///< What the press begins if it becomes a drag.
    std::function<void()> on_click_;                                ///< And if it does not.
    std::unique_ptr<Gesture> gesture_;
    std::vector<Refusal> refusals_; ///< Of what the gesture now proposes.
    Pointer pointer_;
    TypedAdvance typed_{editor_};
};

} // namespace sandtable::gui
