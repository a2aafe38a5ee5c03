#include "gui/tools/measure_tool.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/measure_overlays.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::gui {

MeasureTool::MeasureTool(Editor& editor, TableView& view) : view_(view), editor_(editor) {}

QString MeasureTool::status_text() const {
    const auto line =
        measure_ ? rules::line_between(editor_.battle(), editor_.report(), measure_->from, measure_->to) : std::nullopt;
    if (!line) {
        return tr("Drag from a point or a piece to another. Hold Shift for a point on a piece. Esc ends.");
    }
    const QString distance = qs(rules::distance_text(editor_.ruleset(), line->length(), editor_.unit()));
    const QString keys = tr("Enter pins this measure; Delete takes off the last pin.");
    const auto* id = std::get_if<std::string>(&measure_->from);
    const auto unit = id && editor_.battle().unit(*id) ? editor_.battle().subject(*id) : std::nullopt;
    const auto arc =
        unit ? rules::arc_of(editor_.ruleset(), editor_.battle(), editor_.report(), *unit, measure_->to) : std::nullopt;
    if (!arc) {
        return distance + ". " + keys;
    }
    const std::array sentences{tr("%1, to the front of %2"), tr("%1, to the left flank of %2"),
                               tr("%1, to the right flank of %2"), tr("%1, to the rear of %2")};
    return sentences.at(static_cast<std::size_t>(*arc)).arg(distance, editor_.name_of({*id})) +
           tr(" (by the %1 arcs). ").arg(default_word(editor_.ruleset())) + keys;
}

void MeasureTool::mouse_pressed(const Pointer& pointer) {
    if (!following_) {
        measure_ = {anchor_at(pointer), anchor_at(pointer)};
        began_ = pointer.screen;
    }
    following_ = true;
}

void MeasureTool::mouse_moved(const Pointer& pointer) {
    if (following_) {
        const Anchor to = anchor_at(pointer);
        measure_->to = to == measure_->from ? pointer.table : to;
    }
}

void MeasureTool::mouse_released(const Pointer& pointer) {
    mouse_moved(pointer);
    following_ = following_ && (pointer.screen - began_).manhattanLength() < 4;
}

bool MeasureTool::key_pressed(const QKeyEvent& event) {
    std::vector<PinnedMeasure> pins = editor_.battle().measures;
    if (measure_ && (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)) {
        pins.push_back(*measure_);
        cancel();
        editor_.perform(tr("Pin Measure"), {{act::Pin{pins}}});
        return true;
    }
    if (!pins.empty() && (event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace)) {
        pins.pop_back();
        editor_.perform(tr("Unpin Measure"), {{act::Pin{pins}}});
        return true;
    }
    return false;
}

bool MeasureTool::cancel() {
    following_ = false;
    return std::exchange(measure_, std::nullopt).has_value();
}

void MeasureTool::paint(QPainter& painter, const render::Map& map) const {
    if (measure_) {
        render::paint_measure(painter, map, *measure_);
    }
}

Anchor MeasureTool::anchor_at(const Pointer& pointer) const {
    const std::string id = pointer.modifiers.testFlag(Qt::ShiftModifier) ? "" : view_.piece_at(pointer.screen);
    return id.empty() ? Anchor(pointer.table) : Anchor(id);
}

} // namespace sandtable::gui
