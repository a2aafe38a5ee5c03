// Dragging from the order of battle. The drag is followed here rather than by QDrag, so that the table can show the
// real pieces and findings under it.
#include "gui/panels/order_of_battle.hpp"

#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/planning/handling.hpp"

#include <QApplication>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace sandtable::gui {
namespace {

/// The unit whose formed body covers a point of the table.
const Unit* unit_at(const Battle& battle, const Report& report, Vec point) {
    const auto found = std::ranges::find_if(report.units, [&](const UnitReport& unit) {
        return unit.at && norm(unit.body().nearest(point) - point) < noise;
    });
    return found == report.units.end() ? nullptr : &*battle.units[found - report.units.begin()];
}

} // namespace

void OrderOfBattle::mousePressEvent(QMouseEvent* event) {
    const QTreeWidgetItem* item = itemAt(event->pos());
    // A press on one of several selected pieces may begin a drag of them all.
    const bool on_group =
        item && item->isSelected() && editor_.selection().size() > 1 && event->modifiers() == Qt::NoModifier;
    if (!on_group) {
        QTreeWidget::mousePressEvent(event);
    }
    if (event->button() == Qt::LeftButton && item && item->parent() && !editor_.read_only()) {
        pressed_at_ = event->pos();
    }
}

void OrderOfBattle::mouseMoveEvent(QMouseEvent* event) {
    if (!pressed_at_) {
        QTreeWidget::mouseMoveEvent(event);
        return;
    }
    if (dragged_.empty() && (event->pos() - *pressed_at_).manhattanLength() >= QApplication::startDragDistance()) {
        begin_drag();
    }
    if (!dragged_.empty()) {
        drag_to(event->pos());
    }
}

void OrderOfBattle::begin_drag() {
    dragged_ = editor_.selection();
    before_drag_ = editor_.report();
    mark_commanders();
}

void OrderOfBattle::mark_commanders() {
    if (std::ranges::none_of(dragged_, [this](const std::string& id) { return editor_.battle().unit(id); })) {
        return;
    }
    const std::map<std::string_view, QString> briefly{{code::command_side, tr("✗ side")},
                                                      {code::command_race, tr("✗ race")},
                                                      {code::command_animal, tr("✗ item")},
                                                      {code::command_capacity, "✗ " + capacity_name(editor_.ruleset())},
                                                      {code::brigade_mix, tr("✗ mix")}};
    for (const auto& character : editor_.battle().characters) {
        const auto objection = planning::objection_to_adding(editor_.game(), *character, dragged_);
        items_.at(character->id)->setText(1, objection ? briefly.at(objection->code) : tr("✓ may"));
    }
}

OrderOfBattle::Drop OrderOfBattle::drop_on(const QTreeWidgetItem& target) const {
    const Battle battle = editor_.present().battle;
    const std::string id = role_of(target, piece_role);
    const Unit* under = battle.unit(id);
    const std::string commander = under ? under->brigade : id;
    const QString name = editor_.name_of(dragged_);
    Drop drop{commander.empty() ? tr("Take %1 out of Brigade").arg(name)
                                : tr("Brigade %1 under %2").arg(name, isolated_name(battle.label_of(commander)))};
    if (has(dragged_, id)) {
        return drop;
    }
    for (const std::string& piece : dragged_) {
        if (const Unit* unit = battle.unit(piece); unit && unit->brigade != commander) {
            drop.actions.push_back({act::Assign{piece, commander}});
        } else if (!unit && under && dragged_.size() == 1) {
            drop = {tr("Join %1 to %2").arg(name, isolated_name(under->label())), {{act::Join{piece, id}}}};
        }
    }
    return drop;
}

void OrderOfBattle::drag_to(QPoint at) {
    const QPoint global = viewport()->mapToGlobal(at);
    const TableView& table = window_.table();
    const Game game = editor_.present();
    const QTreeWidgetItem* target = viewport()->rect().contains(at) ? itemAt(at) : nullptr;
    QString status = tr("Drop on a commander to brigade, on a side to unbrigade, or on the table.");
    drop_ = target ? drop_on(*target) : Drop();
    target_row_ = target ? visualItemRect(target) : QRect();
    viewport()->update();
    if (const QPoint on_table = table.mapFromGlobal(global); table.rect().contains(on_table)) {
        const Vec point = table.viewport().to_table(on_table);
        drop_ = {tr("Place %1").arg(editor_.name_of(dragged_)),
                 planning::bring_on(game, *before_drag_, planning::with_their_reserves(game.battle, dragged_),
                                    {std::round(point.x), std::round(point.y)}),
                 true};
        status = tr("Release to place. Esc cancels.");
        if (const Unit* host = unit_at(game.battle, *before_drag_, point);
            host && dragged_.size() == 1 && game.battle.character(dragged_.front()) &&
            game.battle.character(dragged_.front())->side == host->side) {
            drop_ = {tr("Join %1 to %2").arg(editor_.name_of(dragged_), isolated_name(host->label())),
                     {{act::Join{dragged_.front(), host->id}}},
                     true};
            status = tr("Release to join %1. Esc cancels.").arg(isolated_name(host->label()));
        }
        editor_.preview(drop_.actions);
    } else {
        if (editor_.previewing()) {
            editor_.end_preview();
            mark_commanders();
        }
        const int edge = fontMetrics().height();
        verticalScrollBar()->setValue(verticalScrollBar()->value() + (at.y() < edge ? -1 : 0) +
                                      (at.y() > viewport()->height() - edge ? 1 : 0));
    }
    const auto* assign = drop_.actions.empty() ? nullptr : std::get_if<act::Assign>(&drop_.actions.front().what);
    const Character* commander = assign ? game.battle.character(assign->brigade) : nullptr;
    const auto objection = commander ? planning::objection_to_adding(game, *commander, dragged_) : std::nullopt;
    const QString verdict = objection ? "✗ " + editor_.text(objection->message) : drop_.step;
    QToolTip::showText(global, drop_.on_table || drop_.actions.empty() ? QString() : plain_tip(verdict), this);
    window_.show_status(objection ? verdict : status);
    viewport()->setCursor(objection ? Qt::ForbiddenCursor : Qt::ClosedHandCursor);
}

void OrderOfBattle::end_drag() {
    pressed_at_.reset();
    drop_ = {};
    if (!dragged_.empty()) {
        dragged_.clear();
        before_drag_.reset();
        target_row_ = {};
        viewport()->update();
        window_.show_status({});
        viewport()->unsetCursor();
        QToolTip::hideText();
        editor_.end_preview();
        refresh();
    }
}

void OrderOfBattle::mouseReleaseEvent(QMouseEvent* event) {
    const bool was_dragging = !dragged_.empty();
    const Drop drop = drop_;
    const QTreeWidgetItem* clicked = pressed_at_ && !was_dragging ? itemAt(*pressed_at_) : nullptr;
    end_drag();
    if (clicked && event->modifiers() == Qt::NoModifier) {
        editor_.select({role_of(*clicked, piece_role)});
    }
    if (!was_dragging) {
        QTreeWidget::mouseReleaseEvent(event);
    } else if (!drop.actions.empty() && editor_.perform(drop.step, drop.actions) && drop.on_table) {
        Ids placed;
        for (const Action& action : drop.actions) {
            const auto* place = std::get_if<act::Place>(&action.what);
            placed.push_back(place ? place->id : std::get<act::Join>(action.what).id);
        }
        editor_.select(std::move(placed));
        window_.table().setFocus();
    }
}

void OrderOfBattle::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (!target_row_.isNull()) {
        QPainter painter(viewport());
        painter.setPen(QPen(palette().highlight(), 2));
        painter.drawRect(1, target_row_.top(), viewport()->width() - 2, target_row_.height());
    }
}

void OrderOfBattle::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        end_drag();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        window_.commands().edit_pieces.trigger();
    } else if (event->key() >= Qt::Key_0 && event->key() <= Qt::Key_9) {
        QApplication::sendEvent(&window_.table(), event);
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

} // namespace sandtable::gui
