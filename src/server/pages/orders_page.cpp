// The pages for orders: a line for each unit, and a card of the legal orders for one or several.
#include "pages.hpp"
#include "sandtable/cards/orders.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::server {
namespace {

/// Orders are judged as their side knows the battle, whoever gives them.
play::Position sides_position(const View& view, const std::string& side) {
    return view.is_umpire() ? play::view_of(view.position(), side) : view.position();
}

std::vector<rules::Owed> orders_owed(const View& view) {
    std::vector<rules::Owed> owed;
    for (const play::Decision& decision : view.is_umpire() ? view.waiting : std::vector{view.asked}) {
        if (decision.kind == play::Decision::Kind::Orders) {
            owed.insert(owed.end(), decision.owed.begin(), decision.owed.end());
        }
    }
    return owed;
}

Ids units_needing_orders(const View& view) {
    Ids ids;
    std::ranges::transform(orders_owed(view), std::back_inserter(ids),
                           [&](const rules::Owed& each) { return view.game.battle.id_of(each.subject); });
    return ids;
}

Ids units_of_side(const Battle& battle, Ids units, const std::string& side) {
    std::erase_if(units, [&](const std::string& id) { return battle.unit(id)->side != side; });
    return units;
}

/// A tick that adds some units to those that are ticked or, if they all are, takes them out.
Part tick_for(const Page& page, const QString& id, const QString& name, const Ids& units) {
    Ids ticked = page.ids_entered("ticked");
    const bool is_on = std::ranges::all_of(units, [&](const std::string& each) { return has(ticked, each); });
    std::erase_if(ticked, [&](const std::string& each) {
        const Unit* other = page.battle().unit(each);
        return has(units, each) || !other || other->side != page.battle().unit(units.front())->side;
    });
    if (!is_on) {
        ticked.insert(ticked.end(), units.begin(), units.end());
    }
    return setting("tick-" + id, {}, {{"ticked", joined(ticked)}}).as("tick").with("on", is_on).with("label", name);
}

QString orders_text(const Page& page, const std::string& unit, bool wanted) {
    const HeldOrders& orders = page.battle().unit(unit)->orders;
    if (orders.empty()) {
        return wanted ? Phones::tr("needs an order") : Phones::tr("no order");
    }
    return page.view.text(rules::orders_phrase(page.ruleset(), page.battle(), orders));
}

void add_order_remarks(Page& page, Card& card, const play::Position& seen, const std::string& unit, bool wanted) {
    for (const cards::OrderRemark& remark : cards::remarks_on_orders(seen, unit, wanted, page.unit())) {
        card.add_text(remark.text, remark.is_doubtful ? "doubtful" : "quiet");
    }
}

void add_offers(Page& page, const play::Position& seen, const std::string& side, const Ids& units, const Ids& wanted) {
    Parts chips;
    for (const cards::OrderOffer& offer : cards::offers_for_the_rest(seen, page.battle(), side, units, wanted)) {
        chips.push_back(page.button(offer.id, offer.text, giving_orders(page, side, [offer] { return offer.orders; })));
    }
    if (!wanted.empty() && play::takes_orders(page.view.game)) {
        chips.push_back(page.button("suggest-" + qs(side), Phones::tr("Suggest"), [side](const Pressing& pressing) {
            const Actions orders = play::suggested_orders(pressing.real, side, pressing.seed, {.explains = true});
            return Wanted{Wanted::Kind::Perform, Phones::tr("Suggest Orders"), orders,
                          orders.empty() ? Phones::tr("The computer has no orders to suggest.") : QString()};
        }));
    }
    Card& card = page.add_card("offers-" + qs(side), "bare");
    card.add_chips(chips);
    card.add_text(cards::budget_lines(seen, side).join('\n'), "quiet");
}

void add_side(Page& page, const std::string& side, const Ids& units, const Ids& wanted) {
    constexpr std::size_t most_rows = 60;
    constexpr std::size_t most_fetched_ahead = 20;
    const play::Position seen = sides_position(page.view, side);
    add_offers(page, seen, side, units, units_of_side(page.battle(), wanted, side));
    std::vector<Ids> brigades;
    for (const std::string& id : std::span(units).first(std::min(units.size(), most_rows))) {
        const auto own = std::ranges::find_if(brigades, [&](const Ids& each) {
            return page.battle().unit(each.front())->brigade == page.battle().unit(id)->brigade;
        });
        (own == brigades.end() ? brigades.emplace_back() : *own).push_back(id);
    }
    for (const Ids& brigade : brigades) {
        const std::string& commander = page.battle().unit(brigade.front())->brigade;
        const QString name = !commander.empty()    ? Phones::tr("Brigade of %1").arg(page.name_of(commander))
                             : brigades.size() > 1 ? Phones::tr("In no brigade")
                                                   : Phones::tr("All units");
        const QString key = QString("brigade-%1-%2").arg(qs(side), qs(commander));
        page.add_card(key, "bare").add_row({tick_for(page, key, name, brigade), text(name, "section")});
        for (const std::string& id : brigade) {
            Card& card = page.add_card("row-" + qs(id), id == units.front() && !page.view.is_umpire() ? "needed" : "");
            card.add_row({tick_for(page, qs(id), page.name_of(id), {id}),
                          opening("unit-" + qs(id), page.name_of(id), {{"page", "piece"}, {"id", id}})
                              .as(has(wanted, id) ? "listed wanted" : "listed")
                              .with("detail", orders_text(page, id, has(wanted, id)))
                              .with("ahead", units.size() <= most_fetched_ahead && !page.view.is_umpire())});
            add_order_remarks(page, card, seen, id, has(wanted, id));
        }
    }
    if (units.size() > most_rows) {
        page.add_card("unlisted-" + qs(side), "bare")
            .add_text(Phones::tr("and %1 more; tap them on the table").arg(units.size() - most_rows), "quiet");
    }
}

/// The distance, wheel, target or formation of the order that the first unit holds.
void add_order_details(Page& page, Card& card, const play::Position& seen, const Ids& units) {
    constexpr std::size_t most_targets = 12;
    const Unit& first = *page.battle().unit(units.front());
    const Order* order = first.orders.empty() ? nullptr : page.ruleset().orders.find(first.orders.back().order);
    const play::OrderDetail detail = order ? play::detail_of(*order) : play::OrderDetail::None;
    const auto amending = [&](const QString& id, const QString& words, const std::function<void(HeldOrder&)>& change) {
        const auto orders = [&page, units, change] { return cards::amended_orders(page.battle(), units, change); };
        return page.button(id, words, giving_orders(page, first.side, orders)).with("stays");
    };
    if (detail == play::OrderDetail::Distance) {
        const std::optional<double>& now = first.orders.back().distance;
        card.add_row({text(Phones::tr("How far"), "quiet"),
                      page.field("distance", Phones::tr("How far"),
                                 now ? qs(format_length(*now, page.unit())) : Phones::tr("all the way"))
                          .as("wide")
                          .with("enters", "set-distance"),
                      amending("set-distance", Phones::tr("Set"),
                               [&page](HeldOrder& held) { held.distance = page.length_entered("distance"); })});
    } else if (detail == play::OrderDetail::Degrees) {
        const double now = first.orders.back().degrees;
        const auto turning = [&page, now](double sign) {
            return [&page, now, sign](HeldOrder& held) {
                held.degrees = sign * page.number_entered("degrees", 0, 180).value_or(std::abs(now));
            };
        };
        card.add_row({text(Phones::tr("Degrees"), "quiet"),
                      page.field("degrees", Phones::tr("Degrees"), qs(format_number(std::abs(now))))
                          .with("enters", now < 0 ? "left" : "right"),
                      amending("left", Phones::tr("Left"), turning(-1)).with("on", now < 0),
                      amending("right", Phones::tr("Right"), turning(1)).with("on", now > 0)});
    } else if (order) {
        const bool aimed = detail != play::OrderDetail::Formation;
        Parts chips;
        for (const auto& option :
             cards::options_of_order(seen, first.id, first.orders.back(), most_targets, page.unit())) {
            chips.push_back(amending("choice-" + qs(option.id), option.text, [aimed, id = option.id](HeldOrder& held) {
                                (aimed ? held.target : held.formation) = id;
                            }).with("on", option.is_held));
        }
        card.add_text(chips.empty()                       ? QString()
                      : detail == play::OrderDetail::None ? Phones::tr("Shoot at")
                      : aimed                             ? Phones::tr("At")
                                                          : Phones::tr("Into"),
                      "section");
        card.add_chips(chips);
    }
}

} // namespace

Ids units_to_order(const View& view) {
    const Battle& battle = view.game.battle;
    Ids units;
    if (battle.victory) {
        return units;
    }
    const Ids wanted = units_needing_orders(view);
    const std::set<std::string> needy(wanted.begin(), wanted.end());
    const std::vector<std::size_t> open = play::units_to_order(view.position());
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Unit& unit = *battle.units[i];
        if ((std::ranges::binary_search(open, i) || needy.contains(unit.id)) && view.acts_for(unit.side)) {
            units.push_back(unit.id);
        }
    }
    return units;
}

Press giving_orders(Page& page, const std::string& side, std::function<play::OrdersByUnit()> orders) {
    return [&page, side, orders = std::move(orders)](const Pressing& /*pressing*/) {
        constexpr qsizetype most_reasons = 4;
        const play::OrdersByUnit all = orders();
        // In a phase for orders they may still be changed, until it ends.
        Wanted wanted{play::takes_orders(page.view.game) ? Wanted::Kind::Perform : Wanted::Kind::Answer,
                      Phones::tr("Give Orders")};
        if (page.view.is_umpire() && all.size() == 1) { // A refusal is then for the umpire to overrule.
            wanted.actions = play::giving({all.front().first}, all.front().second);
            return wanted;
        }
        Battle battle = sides_position(page.view, side).battle();
        QStringList reasons;
        for (const auto& [unit, held] : all) {
            const Actions actions = play::giving({unit}, held);
            battle.log = {};
            Outcome outcome = rules::apply_all(page.ruleset(), battle, actions);
            if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
                reasons << page.view.sentence(refusal->message);
            } else {
                battle = std::get<Applied>(std::move(outcome)).battle;
                wanted.actions.insert(wanted.actions.end(), actions.begin(), actions.end());
            }
        }
        const qsizetype left_out = reasons.size();
        reasons.removeDuplicates();
        const QString why = reasons.mid(0, most_reasons).join(' ');
        if (wanted.actions.empty()) {
            throw Rejection(Status::Conflict, why);
        }
        wanted.note =
            left_out == 0 ? QString() : Phones::tr("Given to all but %1. %2").arg(QString::number(left_out), why);
        return wanted;
    };
}

void add_order_card(Page& page, const Ids& units) {
    const Unit& first = *page.battle().unit(units.front());
    const play::Position seen = sides_position(page.view, first.side);
    const bool wanted = has(units_needing_orders(page.view), first.id);
    const QString very_point = std::exchange(page.point, moment_of(page.battle()));
    Card& card = page.add_card("orders", "current");
    card.add_text(cards::title_of(orders_text(page, first.id, wanted).toStdString()), "strong");
    Parts legal;
    Parts others;
    for (const Order& order : page.ruleset().orders) {
        const auto offer = [&](const QString& id, const QString& words, bool added) {
            const auto orders = [seen, units, &order, added] { return cards::usual_orders(seen, units, order, added); };
            return page.button(id + qs(order.id), words, giving_orders(page, first.side, orders)).with("stays");
        };
        const auto is_open = [&](bool added) {
            return !order.forced && std::ranges::any_of(units, [&](const std::string& id) {
                return play::order_choice(seen, *seen.battle().unit_index(id), order, added).legal();
            });
        };
        const QString name = cards::title_of(order.name);
        if (is_open(false)) {
            legal.push_back(offer("order-", name, false).with("on", first.holds(order.id)));
        } else if (page.view.is_umpire() && !order.forced && !page.entry("more").empty()) {
            others.push_back(offer("order-", "✗ " + name, false));
        }
        if (!first.orders.empty() && !page.entry("more").empty() && is_open(true)) {
            others.insert(others.begin(), offer("then-", Phones::tr("Then %1").arg(name), true));
        }
    }
    if (!first.orders.empty() && !page.entry("more").empty()) {
        play::OrdersByUnit none(units.size());
        std::ranges::transform(units, none.begin(), [](const std::string& id) { return std::pair(id, HeldOrders()); });
        others.push_back(
            page.button("no-order", Phones::tr("No order"), giving_orders(page, first.side, [none] { return none; }))
                .with("stays"));
    }
    if (page.entry("more").empty() && (!first.orders.empty() || page.view.is_umpire())) {
        legal.push_back(setting("more", Phones::tr("More…"), {{"more", "on"}}));
    }
    card.add_chips(legal);
    card.add_chips(others);
    add_order_details(page, card, seen, units);
    add_order_remarks(page, card, seen, first.id, wanted);
    card.add_text(cards::budget_lines(seen, first.side).join('\n'), "quiet");
    page.point = very_point;

    Ids next = units_of_side(page.battle(), units_needing_orders(page.view), first.side);
    std::erase_if(next, [&](const std::string& id) { return has(units, id); });
    std::ranges::stable_partition(
        next, [&](const std::string& id) { return page.battle().unit_index(id) > page.battle().unit_index(first.id); });
    if (!next.empty()) {
        page.footer.push_back(opening("next-unit", Phones::tr("Next unit"), {{"page", "piece"}, {"id", next.front()}})
                                  .as("primary")
                                  .with("replaces"));
    }
}

void fill_group_orders(Page& page) {
    const Ids open = units_to_order(page.view);
    Ids units = page.ids_entered("units");
    std::erase_if(units, [&](const std::string& id) { return !has(open, id); });
    if (units.empty()) {
        throw Rejection(Status::NotFound, Phones::tr("They cannot be given orders now."));
    }
    units = units_of_side(page.battle(), units, page.battle().unit(units.front())->side);
    page.title = units.size() == 1
                     ? page.name_of(units.front())
                     : Phones::tr("%1 and %2 more").arg(page.name_of(units.front())).arg(units.size() - 1);
    page.topic = moment_of(page.battle());
    page.on_table = true;
    page.scene.chosen = units;
    add_order_card(page, units);
}

void fill_orders(Page& page) {
    const View& view = page.view;
    const bool is_their_phase = play::takes_orders(view.game);
    const Ids units = units_to_order(view);
    const Ids wanted = units_needing_orders(view);
    page.title = !is_their_phase  ? Phones::tr("A new order?")
                 : wanted.empty() ? Phones::tr("Orders")
                                  : Phones::tr("Orders · %1 to give").arg(wanted.size());
    if (is_their_phase) {
        add_going_on(page);
    } else {
        page.scene.chosen = wanted;
        for (const rules::Owed& owed : orders_owed(view)) {
            const std::string& id = page.battle().id_of(owed.subject);
            page.add_card("why-" + qs(id), "bare")
                .add_text(owed.why.empty() ? QString() : page.name_of(id) + ": " + view.text(owed.why), "quiet");
        }
        page.footer.push_back(
            page.answering("keep", Phones::tr("Keep their orders"), play::skipping(page.battle(), orders_owed(view)))
                .as("primary"));
    }
    page.point = moment_of(page.battle());
    for (const Side& side : page.battle().sides) {
        if (const Ids own = units_of_side(page.battle(), units, side.id); !own.empty()) {
            if (view.is_umpire()) {
                page.add_card("side-" + qs(side.id), "bare")
                    .add_row({page.dot(side.id), text(cards::isolated_name(side.label()), "strong")});
            }
            add_side(page, side.id, own, wanted);
        }
    }
    Ids ticked = page.ids_entered("ticked");
    std::erase_if(ticked, [&](const std::string& id) { return !has(units, id); });
    if (!ticked.empty()) {
        page.footer = {setting("untick", Phones::tr("Untick"), {{"ticked", ""}}),
                       opening("order-ticked", Phones::tr("Order those ticked (%1)").arg(ticked.size()),
                               {{"page", "orders"}, {"units", joined(ticked)}})
                           .as("primary")};
    }
}

} // namespace sandtable::server
