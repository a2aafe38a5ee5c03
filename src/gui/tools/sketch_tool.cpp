#include "gui/tools/sketch_tool.hpp"

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/plans.hpp"

#include <QCoreApplication>
#include <QInputDialog>

namespace sandtable::gui {
namespace {

class SketchTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SketchTool)

public:
    SketchTool(Editor& editor, TableView& view, std::string side)
        : editor_(editor), view_(view), side_(std::move(side)) {}

    [[nodiscard]] QString status_text() const override {
        return tr("Drag for an arrow. Click for a note, or on one to change it. Delete rubs out what is under the "
                  "pointer. Esc ends.");
    }
    void mouse_pressed(const Pointer& pointer) override { from_ = pointer_ = pointer.table; }
    void mouse_moved(const Pointer& pointer) override { pointer_ = pointer.table; }
    void mouse_released(const Pointer& pointer) override {
        const std::optional<Vec> from = std::exchange(from_, std::nullopt);
        pointer_ = pointer.table;
        if (from && norm(pointer_ - *from) * view_.viewport().scale > near_pixels) {
            std::vector<Sketch> sketches = rules::sketches_of(editor_.battle(), side_);
            sketches.push_back({side_, *from, pointer_});
            editor_.perform(tr("Draw an Arrow"), {{act::Draw{side_, sketches}}});
        } else if (from) {
            write_note();
        }
    }
    [[nodiscard]] bool overrides_shortcut(const QKeyEvent& event) const override {
        return event.key() == Qt::Key_Delete;
    }
    bool key_pressed(const QKeyEvent& event) override {
        std::vector<Sketch> sketches = rules::sketches_of(editor_.battle(), side_);
        if (const auto found = under_pointer(sketches); event.key() == Qt::Key_Delete && found != sketches.end()) {
            sketches.erase(found);
            editor_.perform(tr("Rub Out"), {{act::Draw{side_, sketches}}});
        }
        return event.key() == Qt::Key_Delete;
    }
    bool cancel() override { return std::exchange(from_, std::nullopt).has_value(); }
    void paint(QPainter& painter, const render::Map& map) const override {
        if (from_) {
            Battle drawn;
            drawn.sides = map.battle.sides;
            drawn.sketches = {{side_, *from_, pointer_}};
            render::paint_sketches(painter, {map.ruleset, drawn, map.report, map.view, map.options}, side_);
        }
    }

private:
    static constexpr double near_pixels = 12;

    [[nodiscard]] std::vector<Sketch>::iterator under_pointer(std::vector<Sketch>& sketches) const {
        return std::ranges::find_if(sketches, [&](const Sketch& sketch) {
            const Vec nearest = sketch.to ? Segment{sketch.from, *sketch.to}.nearest(pointer_) : sketch.from;
            return norm(nearest - pointer_) * view_.viewport().scale <= (sketch.to ? 1 : 2) * near_pixels;
        });
    }

    void write_note() {
        std::vector<Sketch> sketches = rules::sketches_of(editor_.battle(), side_);
        auto own = under_pointer(sketches);
        if (own == sketches.end()) {
            own = sketches.insert(own, {side_, pointer_});
        }
        bool agreed = false;
        own->text = QInputDialog::getText(&view_, tr("Note"), tr("Text:"), QLineEdit::Normal, qs(own->text), &agreed)
                        .trimmed()
                        .toStdString();
        std::erase_if(sketches, [](const Sketch& sketch) { return !sketch.to && sketch.text.empty(); });
        if (agreed) {
            editor_.perform(tr("Write a Note"), {{act::Draw{side_, sketches}}});
        }
    }

    Editor& editor_;
    TableView& view_;
    std::string side_;
    std::optional<Vec> from_;
    Vec pointer_;
};

} // namespace

std::shared_ptr<Tool> sketch_tool(Editor& editor, TableView& view, const std::string& side) {
    return std::make_shared<SketchTool>(editor, view, side);
}

} // namespace sandtable::gui
