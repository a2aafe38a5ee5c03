#include "gui/tools/order_gesture.hpp"

#include "gui/sheet/pages.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/play/ordering.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/remarks.hpp"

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
        const Battle& battle = view_.battle();
        const std::string under = window_.table().piece_at(pointer.screen);
        const Character* leader = battle.character(under);
        const Piece* enemy = battle.unit(leader ? leader->leads : under);
        if (!enemy && std::ranges::any_of(view_.ruleset().orders, &Order::at_characters)) {
            enemy = leader;
        }
        enemy = enemy && enemy->side != battle.unit(units_.front())->side ? enemy : nullptr;
        const HeldOrders orders = enemy
                                      ? play::orders_against(view_, units_, enemy->id)
                                      : play::orders_toward(view_, units_, pointer.table - from_.table, editor_.unit());
        step = tr("Give Orders to %1").arg(editor_.name_of(units_));
        actions = orders.empty() ? Actions() : play::giving(units_, orders);
        if (std::exchange(orders_, orders) == orders) {
            return;
        }
        label = editor_.text(rules::orders_phrase(view_.ruleset(), battle, orders));
        label = units_.size() > 1 ? tr("%1 units: %2").arg(units_.size()).arg(label) : label;
        const Order* order = orders.empty() ? nullptr : view_.ruleset().orders.find(orders.front().order);
        const bool charges = enemy && order && order->aimed &&
                             std::holds_alternative<Applied>(rules::apply_all(view_.ruleset(), battle, actions));
        if (const Message forecast =
                charges ? play::charge_forecast(view_.game(), units_.front(), enemy->id) : Message();
            !forecast.empty()) {
            label += " · " + editor_.text(forecast);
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

void paint_order_path(QPainter& painter, const render::Map& map, const play::OrderPath& path) {
    constexpr double head = 11;
    QPolygonF line;
    for (const Vec point : path.points) {
        const QPointF at = map.view.to_screen(point);
        if (line.isEmpty() || QLineF(line.back(), at).length() > 0.5) {
            line << at;
        }
    }
    if (line.size() < 2) {
        return;
    }
    const QPointF tip = line.back();
    const QLineF last(tip, line[line.size() - 2]);
    const QPointF back = (last.p2() - tip) * (head / last.length());
    const QPointF aside(-back.y() / 2, back.x() / 2);
    line.back() = tip + back * std::min(1.0, last.length() / head);
    const QColor colour = path.kind == play::OrderPath::Kind::Attack ? render::colours::gold : QColor(Qt::white);
    const Qt::PenStyle style = path.kind == play::OrderPath::Kind::Shot ? Qt::DotLine : Qt::SolidLine;
    painter.setPen(QPen(QColor(30, 30, 20, 70), 5, Qt::SolidLine, Qt::FlatCap));
    painter.drawPolyline(line);
    painter.setPen(QPen(colour, 3, style, Qt::FlatCap));
    painter.drawPolyline(line);
    painter.setPen(QPen(QColor(30, 30, 20, 70), 1));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tip, tip + back + aside, tip + back - aside});
}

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
            paint_order_path(painter, map, path);
        }
    });
}

} // namespace sandtable::gui
