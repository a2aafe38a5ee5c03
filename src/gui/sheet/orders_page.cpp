// The page for orders: a line for each unit, and a card of the legal orders for those that are selected.
#include "gui/sheet/pages.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/solo/computer_pages.hpp"
#include "gui/solo/opponent.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/orders.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QApplication>

#include <unordered_set>

namespace sandtable::gui {
namespace {

using IdSet = std::unordered_set<std::string>;

std::vector<rules::Owed> orders_owed(const Editor& editor) {
    std::vector<rules::Owed> owed;
    for (const play::Decision& decision : editor.decisions()) {
        if (decision.kind == play::Decision::Kind::Orders) {
            owed.insert(owed.end(), decision.owed.begin(), decision.owed.end());
        }
    }
    return owed;
}

/// One side's part of the page. Its orders are judged as that side knows the battle.
class SideOrders {
    Q_DECLARE_TR_FUNCTIONS(SideOrders)

public:
    SideOrders(SheetPage& page, const Side& side, Ids units, const IdSet& wanted, const IdSet& selected)
        : page_(page), editor_(page.editor), side_(side), view_(play::view_of(editor_.position(), side.id)),
          units_(std::move(units)) {
        std::ranges::copy_if(units_, std::back_inserter(wanted_),
                             [&](const std::string& id) { return wanted.contains(id); });
        // A selected commander stands for his brigade.
        std::ranges::copy_if(units_, std::back_inserter(chosen_), [&](const std::string& id) {
            return selected.contains(id) || editor_.selection() == Ids{unit(id).brigade};
        });
    }

    [[nodiscard]] bool needs_orders() const { return !wanted_.empty(); }

    /// What would give an order to all who still need one, and may have it.
    [[nodiscard]] std::function<Actions()> for_the_rest(const Order& order) const {
        return [view = view_, orders = cards::usual_orders(view_, wanted_, order)] {
            return play::giving_where_legal(view, orders);
        };
    }

    void add(bool with_heading) {
        constexpr std::size_t most_rows = 60;
        if (with_heading) {
            page_.column.addWidget(label(isolated_name(side_.label()), Look::Section));
        }
        add_orders_for_the_rest(with_heading ? Look::Chip : Look::Plain);
        for (const QString& line : cards::budget_lines(view_, side_.id)) {
            page_.column.addWidget(label(line, Look::Quiet));
        }
        std::size_t rows = 0;
        for (const std::string& id : units_) {
            if (const bool open = !chosen_.empty() && id == chosen_.front(); open || rows < most_rows) {
                add_row(id, open);
                ++rows;
            }
        }
        if (rows < units_.size()) {
            page_.column.addWidget(
                label(tr("and %1 more; select them on the table").arg(units_.size() - rows), Look::Quiet));
        }
    }

private:
    [[nodiscard]] const Unit& unit(const std::string& id) const { return *editor_.battle().unit(id); }

    /// For one selected unit a refusal is explained. Otherwise those who may not are left as they were.
    [[nodiscard]] std::function<void()> giving_each(play::OrdersByUnit orders, bool selected = true) const {
        return [&sheet = page_.sheet, &window = page_.window, view = view_, selected, orders = std::move(orders)] {
            const Actions actions = selected && orders.size() == 1
                                        ? play::giving({orders.front().first}, orders.front().second)
                                        : play::giving_where_legal(view, orders);
            if (actions.empty()) {
                window.show_status(tr("None of them may have that order now."));
            } else {
                sheet.give_orders(tr("Give Orders"), actions);
            }
        };
    }

    void add_orders_for_the_rest(Look look) {
        QList<QWidget*> buttons;
        if (!wanted_.empty() && play::takes_orders(editor_.game())) {
            buttons << suggest_button(look);
        }
        for (const auto& offer : cards::offers_for_the_rest(view_, editor_.battle(), side_.id, units_, wanted_)) {
            buttons << button(offer.id, offer.text, giving_each(offer.orders, false), look);
        }
        if (!buttons.isEmpty()) {
            page_.column.addWidget(new Chips(buttons));
        }
    }

    [[nodiscard]] QWidget* suggest_button(Look look) const {
        Opponent& opponent = page_.sheet.opponent();
        const bool is_busy = opponent.state() == Opponent::State::Suggesting;
        QPushButton* made = button(
            "suggest-" + qs(side_.id), is_busy ? tr("Thinking… Hurry") : tr("Suggest"),
            [&opponent, is_busy, side = side_.id] { is_busy ? opponent.hurry() : opponent.suggest(side); }, look);
        made->setToolTip(tr("Have the computer fill in the orders that are still needed, for you to alter"));
        return made;
    }

    void add_row(const std::string& id, bool open) {
        const HeldOrders& orders = unit(id).orders;
        const QString name = open && chosen_.size() > 1
                                 ? tr("%1 and %2 more").arg(editor_.name_of({id})).arg(chosen_.size() - 1)
                                 : editor_.name_of({id});
        QLabel* said =
            orders.empty()
                ? label(has(wanted_, id) ? tr("needs an order") : tr("no order"), Look::Quiet)
                : label(editor_.text(rules::orders_phrase(editor_.ruleset(), editor_.battle(), orders)), Look::Plain);
        said->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        said->setObjectName("orders-" + qs(id));
        Card& card = page_.add_card(open ? Look::CurrentCard : Look::Card);
        card.setObjectName("row-" + qs(id));
        QLabel* who = label(name, Look::Strong);
        who->setMinimumWidth(std::min(170, who->fontMetrics().horizontalAdvance(name) * 11 / 10 + 4));
        card.add_row({who, said}, 1);
        for (const cards::OrderRemark& each : cards::remarks_on_orders(view_, id, has(wanted_, id), editor_.unit())) {
            card.add_text(each.text, each.is_doubtful ? Look::Doubtful : Look::Quiet);
        }
        if (open) {
            add_order_buttons(card);
            add_details(card);
        } else {
            card.on_click(name, [&editor = editor_, id] {
                Ids ids = QApplication::keyboardModifiers() == Qt::NoModifier ? Ids() : editor.selection();
                ids.push_back(id);
                editor.select(ids);
            });
        }
    }

    void add_order_buttons(Card& card) {
        const Unit& first = unit(chosen_.front());
        const std::size_t index = *view_.battle().unit_index(first.id);
        QList<QWidget*> buttons;
        std::vector<std::tuple<QString, QString, std::function<void()>>> more;
        for (const play::OrderChoice& choice : play::order_choices(view_, index)) {
            const Order& order = *choice.order;
            const QString name = title_of(order.name);
            if (choice.legal()) {
                buttons << toggle("order-" + qs(order.id), name, first.holds(order.id),
                                  giving_each(cards::usual_orders(view_, chosen_, order)), Look::Plain);
            } else {
                more.emplace_back("✗ " + name, editor_.text(choice.why_not),
                                  giving_each(cards::usual_orders(view_, chosen_, order)));
            }
            if (!first.orders.empty() && play::order_choice(view_, index, order, true).legal()) {
                more.emplace(more.begin(), tr("Then %1").arg(name), QString(),
                             giving_each(cards::usual_orders(view_, chosen_, order, true)));
            }
        }
        more.emplace_back(tr("No order"), QString(), [&sheet = page_.sheet, ids = chosen_] {
            sheet.give_orders(tr("Take Back Orders"), play::giving(ids, {}));
        });
        card.add_chips(buttons << menu_button(
                           "more-orders", tr("More"),
                           [more](QMenu& menu) {
                               for (const auto& [text, why_not, give] : more) {
                                   menu.addAction(plain_caption(text), give)->setToolTip(plain_tip(why_not));
                               }
                           },
                           Look::Plain));
    }

    /// Changes the last order of each chosen unit that has the same as the first.
    [[nodiscard]] std::function<void(const std::function<void(HeldOrder&)>&)> amending() const {
        return [&sheet = page_.sheet, &editor = editor_, ids = chosen_](const auto& change) {
            Actions actions;
            for (const auto& [id, orders] : cards::amended_orders(editor.battle(), ids, change)) {
                std::ranges::copy(play::giving({id}, orders), std::back_inserter(actions));
            }
            sheet.give_orders(tr("Give Orders"), actions);
        };
    }

    void add_number(Card& card, const HeldOrder& held, bool is_distance) {
        auto* field = new NumberEdit(is_distance ? std::optional(editor_.unit()) : std::nullopt);
        const QString name = is_distance ? tr("How far") : tr("Degrees to the right (minus for left)");
        field->setObjectName(is_distance ? "distance" : "degrees");
        field->setAccessibleName(name);
        field->setFixedWidth(is_distance ? 140 : 60);
        field->set_range(is_distance ? 0 : -180, is_distance ? limits::table_side : 180);
        field->set_optional(is_distance ? tr("as far as they can") : QString());
        field->set_value(is_distance ? held.distance : held.degrees);
        QObject::connect(field, &NumberEdit::entered, field, [field, is_distance, amend = amending()] {
            amend([&](HeldOrder& order) {
                order.distance = is_distance ? field->value() : order.distance;
                order.degrees = is_distance ? order.degrees : field->value().value_or(0);
            });
        });
        card.add_row({label(name, Look::Quiet), field});
    }

    void add_choices(Card& card, const HeldOrder& held, const Order& order) {
        constexpr std::size_t most_targets = 6;
        const bool aimed = play::detail_of(order) != play::OrderDetail::Formation;
        QList<QWidget*> buttons;
        for (const auto& option : cards::options_of_order(view_, chosen_.front(), held, most_targets, editor_.unit())) {
            buttons << toggle("choice-" + qs(option.id), option.text, option.is_held,
                              [aimed, id = option.id, amend = amending()] {
                                  amend([&](HeldOrder& given) { (aimed ? given.target : given.formation) = id; });
                              });
        }
        card.add_chips(buttons);
    }

    void add_details(Card& card) {
        const HeldOrders& orders = unit(chosen_.front()).orders;
        const Order* order = orders.empty() ? nullptr : editor_.ruleset().orders.find(orders.back().order);
        const play::OrderDetail detail = order ? play::detail_of(*order) : play::OrderDetail::None;
        if (detail == play::OrderDetail::Distance || detail == play::OrderDetail::Degrees) {
            add_number(card, orders.back(), detail == play::OrderDetail::Distance);
        } else if (order) {
            add_choices(card, orders.back(), *order);
        }
    }

    SheetPage& page_;
    Editor& editor_;
    const Side& side_;
    play::Position view_;
    Ids units_;
    Ids wanted_; ///< Those that need an order.
    Ids chosen_;
};

/// Enter never leaves a unit without an order that it needs. It goes to that unit instead.
void add_orders_footer(SheetPage& page, const Ids& wanted, std::size_t listed) {
    Editor& editor = page.editor;
    const auto skips = [&editor] { return play::skipping(editor.battle(), orders_owed(editor)); };
    if (!play::takes_orders(editor.game())) {
        page.title = TurnSheet::tr("A new order?");
        page.place = wanted;
        for (int row = 0; const rules::Owed& owed : orders_owed(editor)) {
            if (!owed.why.empty()) {
                const QString name = isolated_name(editor.battle().name_of(owed.subject));
                page.column.insertWidget(row++,
                                         label(TurnSheet::tr("%1: %2").arg(name, editor.text(owed.why)), Look::Quiet));
            }
        }
        page.enter_text = TurnSheet::tr("Keep their orders");
        page.enter = [&sheet = page.sheet, skips] { sheet.answer(TurnSheet::tr("Keep Orders"), skips()); };
        return;
    }
    const QString step = editor.text(play::going_on_title(editor.game()));
    const auto go_on = [&sheet = page.sheet, step, skips] {
        sheet.go_on(step, [skips](const Game& game) { return play::going_on(game, skips()); });
    };
    page.footer.addWidget(short_label(TurnSheet::tr("%1 of %2").arg(listed - wanted.size()).arg(listed), Look::Quiet));
    page.enter_text = wanted.empty() ? TurnSheet::tr("Give the orders") : TurnSheet::tr("Next unit");
    page.enter = go_on;
    if (!wanted.empty()) {
        page.footer.addWidget(button("skip", TurnSheet::tr("Go on without"), go_on));
        page.enter = [&editor, wanted] { editor.select_next(wanted, 1); };
    }
}

} // namespace

Ids units_needing_orders(const Editor& editor) {
    Ids ids;
    for (const rules::Owed& owed : orders_owed(editor)) {
        ids.push_back(editor.battle().id_of(owed.subject));
    }
    return ids;
}

std::vector<std::size_t> units_for_people_to_order(const Editor& editor) {
    const Battle& battle = editor.battle();
    std::vector<std::size_t> units = play::units_to_order(editor.position());
    std::erase_if(units, [&](std::size_t unit) { return play::is_computers(battle, battle.units[unit]->side); });
    return units;
}

void fill_orders(SheetPage& page, bool is_request) {
    const Editor& editor = page.editor;
    const Battle& battle = editor.battle();
    const Ids wanted = units_needing_orders(editor);
    const IdSet needy(wanted.begin(), wanted.end());
    const IdSet selected(editor.selection().begin(), editor.selection().end());
    const std::vector<std::size_t> orderable = units_for_people_to_order(editor);
    std::map<std::string, Ids> by_side;
    std::size_t listed = 0;
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Unit& unit = *battle.units[i];
        if (std::ranges::binary_search(orderable, i) || needy.contains(unit.id) ||
            (is_request && selected.contains(unit.id) && !play::is_computers(battle, unit.side))) {
            by_side[unit.side].push_back(unit.id);
            ++listed;
        }
    }
    const Order* advance = play::plain_order(editor.ruleset(), OrderKind::Advance);
    std::vector<std::function<Actions()>> advances;
    for (const Side& side : battle.sides) {
        if (by_side.contains(side.id)) {
            SideOrders own(page, side, by_side.at(side.id), needy, selected);
            own.add(by_side.size() > 1);
            if (advance && own.needs_orders()) {
                advances.push_back(own.for_the_rest(*advance));
            }
        }
    }
    if (advances.size() > 1) {
        const auto give = [&sheet = page.sheet, advances] {
            Actions all;
            for (const std::function<Actions()>& of_side : advances) {
                std::ranges::copy(of_side(), std::back_inserter(all));
            }
            sheet.give_orders(TurnSheet::tr("Give Orders"), all);
        };
        page.column.insertWidget(
            0, button("everyone-advances",
                      TurnSheet::tr("Everyone without an order: %1").arg(qs(advance->name).toLower()), give));
    }
    page.title = by_side.size() == 1
                     ? TurnSheet::tr("Orders for %1").arg(isolated_name(battle.side(by_side.begin()->first)->label()))
                     : TurnSheet::tr("Orders");
    page.hint = TurnSheet::tr("Drag a unit, or a brigade by its commander, to where it should go, or onto an enemy. "
                              "Tab goes to the next that needs an order.");
    page.takes_orders = true;
    if (!is_request) {
        add_orders_footer(page, wanted, listed);
    }
}

} // namespace sandtable::gui
