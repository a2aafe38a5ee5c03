#pragma once

#include "sandtable/gui/table_view.hpp"

#include <QCoreApplication>

namespace sandtable::gui {

/// One drag, from the press to the release. It only previews; the tool commits what it last proposed.
class Gesture {
    Q_DECLARE_TR_FUNCTIONS(Gesture)

public:
    virtual ~Gesture() = default;
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void finish(const Pointer& /*pointer*/) {}
    virtual void paint(QPainter& /*painter*/, const render::Map& /*map*/) const {}

    QString step;    ///< Its name in the history.
    Actions actions; ///< What releasing now would do.
    QString reading; ///< Shown beside the pointer.
    QString hint;
};

/// A grip on the selection that starts a gesture.
struct Handle {
    enum class Look { Round, Square, Diamond, Faint };
    QPointF at;
    Look look = Look::Round;
    QString hint;
    std::function<std::unique_ptr<Gesture>(const Pointer&)> start;
    std::function<void()> double_click;
};

/// The handles of the selected pieces, and the drag that moves them.
[[nodiscard]] std::vector<Handle> piece_handles(Editor& editor, const TableView& view);
[[nodiscard]] std::unique_ptr<Gesture> move_pieces(Editor& editor, const TableView& view, const Pointer& from);
/// Shows where the selected pieces stand now, while a dialog previews moving them.
[[nodiscard]] std::shared_ptr<Tool> ghost_tool(Editor& editor);
/// The handles of the selected terrain, and the drag that moves it.
[[nodiscard]] std::vector<Handle> terrain_handles(Editor& editor, const TableView& view);
[[nodiscard]] std::unique_ptr<Gesture> move_terrain(const Terrain& terrain, const Pointer& from);

/// Whether the key that turns snapping off is down.
[[nodiscard]] inline bool unsnapped(const Pointer& pointer) {
    return pointer.modifiers.testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}
/// An angle in whole degrees, drawn to the nearest 15 when close, unless snapping is off.
[[nodiscard]] double snapped_angle(double degrees, const Pointer& pointer);

/// The usual tool: selects, moves, turns and reshapes.
class SelectTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    /// `edit` opens the selection's dialog.
    SelectTool(Editor& editor, TableView& view, std::function<void()> edit)
        : editor_(editor), view_(view), edit_(std::move(edit)) {}

    [[nodiscard]] QString hint() const override;
    [[nodiscard]] Qt::CursorShape cursor() const override;
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void double_click(const Pointer& pointer) override;
    bool key(const QKeyEvent& event) override;
    bool cancel() override;
    void paint(QPainter& painter, const render::Map& map) const override;

private:
    [[nodiscard]] std::vector<Handle> handles() const;
    [[nodiscard]] std::optional<Handle> handle_at(QPointF screen) const;
    [[nodiscard]] const Terrain* terrain_at(Vec point) const;
    bool select_next(int direction);
    void step(const QString& name, Vec by);

    Editor& editor_;
    TableView& view_;
    std::function<void()> edit_;
    std::optional<Pointer> pressed_;
    std::function<std::unique_ptr<Gesture>(const Pointer&)> start_; ///< What the press begins if it becomes a drag.
    std::function<void()> on_click_;                                ///< And if it does not.
    std::unique_ptr<Gesture> gesture_;
    std::optional<Refusal> refusal_;
    QPointF pointer_;
};

} // namespace sandtable::gui
