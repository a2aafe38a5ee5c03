#pragma once

#include "gui/tools/tool.hpp"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QPainter>

namespace sandtable::gui {

class Editor;
class TableView;

/// Measures from a point or a piece to another, and pins the measure.
class MeasureTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(MeasureTool)

public:
    MeasureTool(Editor& editor, TableView& view);
    [[nodiscard]] QString status_text() const override;
    void mouse_pressed(const Pointer& pointer) override;
    void mouse_moved(const Pointer& pointer) override;
    /// A click leaves the far end on the pointer until the next one.
    void mouse_released(const Pointer& pointer) override;
    bool key_pressed(const QKeyEvent& event) override;
    bool cancel() override;
    /// A measure follows the pieces, so it outlasts any change.
    void battle_changed() override {}
    void paint(QPainter& painter, const render::Map& map) const override;

private:
    [[nodiscard]] Anchor anchor_at(const Pointer& pointer) const;

    TableView& view_;
    Editor& editor_;
    std::optional<PinnedMeasure> measure_;
    QPointF began_;
    bool following_ = false;
};

} // namespace sandtable::gui
