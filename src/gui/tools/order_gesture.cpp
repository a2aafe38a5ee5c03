#include "gui/tools/order_gesture.hpp"

#include "gui/sheet/pages.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/orders.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/render/order_arrows.hpp"

#include <QPainter>

namespace sandtable::gui {
namespace {

class OrderGesture final : public Gesture {
public:
    OrderGesture(MainWindow& window, Ids units, const Pointer& from)
        : window_(window), editor_(window.editor()), units_(std::move(units)),
          view_(play::view_of(editor_.position(), editor_.battle().unit(units_.front())->side)), from_(from),
          to_(from) {
        status_text = tr("Release to give the order. Shift overrules a refusal, and Esc cancels.");
    }

    void drag(const Pointer& pointer) override {
        to_ = pointer;
        const HeldOrders orders = cards::dragged_orders(view_, units_, window_.table().piece_at(pointer.screen),
                                                        pointer.table - from_.table, editor_.unit());
        step = tr("Give Orders to %1").arg(editor_.name_of(units_));
        actions = orders.empty() ? Actions() : play::giving(units_, orders);
        if (orders_ != orders) {
            orders_ = orders;
            label = cards::dragged_orders_text(view_, units_, orders, editor_.unit());
        }
    }

    void finish(const Pointer& pointer) override {
        editor_.end_preview();
        const Outcome outcome = editor_.try_out(actions);
        const QString name = std::exchange(step, {});
        if (const auto* refusal = std::get_if<Refusal>(&outcome); refusal && !goes_past(pointer)) {
            QTimer::singleShot(0, &window_,
                               [&window = window_, why = editor_.text(refusal->message)] { window.show_status(why); });
        } else if (!actions.empty()) {
            window_.panels().sheet->give_orders(name, actions);
        }
    }

    void paint(QPainter& painter, const render::Map& map) const override {
        painter.setPen(QPen(QColor(255, 255, 255, 170), 1.2, Qt::DotLine));
        painter.drawLine(map.view.to_screen(from_.table), to_.screen);
    }

private:
    MainWindow& window_;
    Editor& editor_;
    Ids units_;
    play::Position view_;
    Pointer from_;
    Pointer to_;
    HeldOrders orders_;
};

} // namespace

std::unique_ptr<Gesture> order_by_drag(MainWindow& window, const std::string& grabbed, const Pointer& from) {
    const Editor& editor = window.editor();
    const Battle& battle = editor.battle();
    const Character* character = battle.character(grabbed);
    Ids units;
    for (const std::size_t index : units_for_people_to_order(editor)) {
        const Unit& unit = *battle.units[index];
        const bool led = character && (unit.brigade == grabbed || unit.id == character->leads);
        if (unit.side == battle.piece(grabbed)->side && (led || has(editor.selection(), unit.id))) {
            units.insert(unit.id == grabbed ? units.begin() : units.end(), unit.id);
        }
    }
    return units.empty() ? nullptr : std::make_unique<OrderGesture>(window, std::move(units), from);
}

void add_order_arrows(MainWindow& window) {
    Editor& editor = window.editor();
    const auto paths = std::make_shared<std::optional<std::vector<play::OrderPath>>>();
    QObject::connect(&editor, &Editor::changed, &window, [paths] { paths->reset(); });
    window.table().add_underlay([&editor, paths](QPainter& painter, const render::Map& map) {
        if (!*paths) {
            *paths =
                editor.read_only() ? std::vector<play::OrderPath>() : play::order_paths(editor.game(), editor.report());
        }
        for (const play::OrderPath& path : **paths) {
            render::paint_order_path(painter, map, path);
        }
    });
}

} // namespace sandtable::gui
