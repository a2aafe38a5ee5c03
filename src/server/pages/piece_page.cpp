// The pages for a piece that is tapped or dragged on the table.
#include "pages.hpp"
#include "sandtable/cards/orders.hpp"
#include "sandtable/planning/approach.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/play/asking.hpp"
#include "sandtable/play/free_phases.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::server {
namespace {

void add_facts(Page& page, Subject subject) {
    constexpr qsizetype most_foes = 6;
    const QJsonObject details = piece_json(page.view, subject);
    Card& card = page.add_card("facts");
    if (const Portrait& portrait = page.battle().piece_at(subject)->portrait) {
        card.add_row({Part{{{"is", "photo"},
                            {"label", Phones::tr("Its miniatures")},
                            {"value", QString::fromLatin1(QByteArray::fromStdString(**portrait).toBase64())}}}});
    }
    for (const auto& line : details["lines"].toArray()) {
        const QString severity = line.toObject()["severity"].toString();
        card.add_text(line.toObject()["text"].toString(), severity.isEmpty()    ? ""
                                                          : severity == "error" ? "bad"
                                                                                : "doubtful");
    }
    QStringList foes;
    for (const auto& foe : details["foes"].toArray()) {
        foes << foe.toObject()["name"].toString();
    }
    card.add_text(foes.isEmpty() ? QString() : Phones::tr("Nearest enemies"), "section");
    card.add_text(foes.mid(0, most_foes).join('\n'));
    card.add_text(page.battle().turn > 0 ? Phones::tr("On the table, blue is its move, a dashed line its charge, a "
                                                      "dotted one its range, and dark is out of its sight.")
                                         : QString(),
                  "quiet");
}

void fill_measuring(Page& page, const std::string& id) {
    page.takes_taps = true;
    page.scene.shaded = false;
    const PinnedMeasure ends{id, page.entry("tapped")};
    const auto line = page.battle().piece(page.entry("tapped"))
                          ? rules::line_between(page.battle(), page.view.report(), ends.from, ends.to)
                          : std::nullopt;
    QString words = Phones::tr("Tap another piece.");
    if (line) {
        page.scene.measure = ends;
        words = Phones::tr("%1 to %2")
                    .arg(qs(rules::measure_text(page.ruleset(), page.battle(), ends, line->length(), page.unit())),
                         page.name_of(page.entry("tapped")));
    }
    page.add_card("measure", "current").add_text(words, "strong");
    page.footer.push_back(setting("details", Phones::tr("Details"), {{"measuring", ""}, {"tapped", ""}}));
}

Parts piece_buttons(Page& page, Subject subject) {
    const View& view = page.view;
    const Piece& piece = *page.battle().piece_at(subject);
    const auto open = [&](const std::string& name, const QString& words, Entries more = {}) {
        const QString id = qs(name + (more.contains("test") ? '-' + more.at("test") : ""));
        more.insert({{"page", name}, {"id", piece.id}});
        return opening(id, words, more);
    };
    Parts chips{setting("measure", Phones::tr("Measure"), {{"measuring", "on"}})};
    if (may_handle(view, piece)) {
        chips.push_back(open("drag", Phones::tr("Move…"), {{"by_hand", "on"}}));
    }
    if (view.is_umpire() && page.battle().turn > 0) {
        chips.push_back(open("losses", Phones::tr("Losses…")));
        chips.push_back(open("happenings", Phones::tr("What happened…")));
    }
    for (const Test& test : page.ruleset().tests) {
        if (may_take_unasked(view, subject, test)) {
            chips.push_back(open("test", cards::title_of(test.name) + "…", {{"test", test.id}}));
        }
    }
    if (may_reform(view, subject)) {
        chips.push_back(open("test", Phones::tr("Reform…")));
    }
    return chips;
}

/// A move by hand, as far as it has been entered.
struct HandMove {
    Actions allowed; ///< As far as the rules let it go.
    Actions whole;
    QString words;
    QString note; ///< What stops it, or what it reaches.
};

HandMove hand_move(const Page& page, const Piece& piece, Vec shift) {
    const View& view = page.view;
    const Ids ids{piece.id};
    const Unit* onto = page.battle().unit(page.entry("onto"));
    if (onto && onto->side == piece.side && page.battle().character(piece.id)) {
        const Actions join{{act::Join{piece.id, onto->id}}};
        return {join, join, Phones::tr("Joins %1").arg(page.name_of(onto->id))};
    }
    const std::optional<double> typed = page.length_entered("distance");
    if (onto && onto->side != piece.side && page.battle().unit(piece.id) && page.battle().turn > 0) {
        const play::Proposal charge = play::propose_charge(view.game, piece.id, onto->id, typed);
        return {charge.actions,
                {{act::Move{ids, shift}}},
                Phones::tr("Charge %1").arg(page.name_of(onto->id)),
                view.sentence(charge.moves.front().note)};
    }
    if (typed) {
        const Vec ahead = -rules::wheeling_box(page.ruleset(), page.battle(), ids)->back();
        shift = (shift == Vec() ? ahead : shift * (1 / norm(shift))) * *typed;
    }
    const auto limit = shift == Vec()
                           ? std::nullopt
                           : planning::first_limit(view.game, view.report(), ids, {shift}, rules::MoveKind::Straight);
    const Vec allowed = shift * (limit ? limit->share : 1);
    const auto moving = [&](Vec by) { return norm(by) < noise ? Actions() : Actions{{act::Move{ids, by}}}; };
    HandMove move{moving(allowed), moving(shift),
                  Phones::tr("Move %1").arg(qs(format_length(norm(allowed), page.unit())))};
    move.note = limit ? view.sentence(limit->brief) : QString();
    if (const double degrees = page.number_entered("turn", -180, 180).value_or(0); degrees != 0) {
        const bool wheels = page.battle().turn > 0 && page.battle().unit(piece.id) && std::abs(degrees) < 180;
        const Action turn = wheels ? Action{act::Wheel{ids, degrees}} : Action{act::Pivot{ids, degrees}};
        move.allowed.push_back(turn);
        move.whole.push_back(turn);
        move.words +=
            (degrees < 0 ? Phones::tr(", then %1° left") : Phones::tr(", then %1° right")).arg(std::abs(degrees));
    }
    return move;
}

void add_turning(Page& page, Card& card) {
    constexpr int step = 15;
    const int now = static_cast<int>(page.number_entered("turn", -180, 180).value_or(0));
    const auto turning = [&](const QString& id, const QString& words, int degrees) {
        return setting(id, words, {{"turn", std::to_string(std::clamp(degrees, -180, 180))}});
    };
    card.add_chips({turning("left", Phones::tr("15° left"), now - step),
                    turning("right", Phones::tr("15° right"), now + step),
                    turning("about", Phones::tr("About face"), now == 180 ? 0 : 180)});
}

void add_formations(Page& page, Card& card, const Unit& unit) {
    Parts chips;
    for (const Formation& formation : page.ruleset().formations) {
        const Actions form{{planning::with_formation(page.view.game, unit, formation).order}};
        if (formation.id != unit.formation &&
            std::holds_alternative<Applied>(rules::apply_all(page.ruleset(), page.battle(), form))) {
            chips.push_back(page.answering("form-" + qs(formation.id), cards::title_of(formation.name), form));
        }
    }
    card.add_text(chips.empty() ? QString() : Phones::tr("Or change formation"), "section");
    card.add_chips(chips);
}

void fill_hand_move(Page& page, const Piece& piece, Vec shift) {
    Card& card = page.add_card("move", "current");
    card.add_row({text(Phones::tr("How far"), "quiet"),
                  page.field("distance", Phones::tr("How far"), qs(symbol_of(page.unit()))).with("live")});
    add_turning(page, card);
    HandMove move;
    try {
        move = hand_move(page, piece, shift);
    } catch (const Rejection& unreadable) {
        card.add_text(unreadable.text(), "bad");
        return;
    }
    page.title = page.name_of(piece.id) + " · " + move.words;
    card.add_text(move.note, "doubtful");
    const Outcome outcome = rules::apply_all(page.ruleset(), page.battle(), move.allowed);
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
        card.add_text(page.view.sentence(refusal->message), "bad");
    } else {
        page.scene.preview = std::get<Applied>(outcome).battle;
    }
    if (page.view.is_umpire() && page.battle().turn > 0 && !move.whole.empty()) {
        Actions matched = move.whole;
        std::ranges::for_each(matched, [](Action& each) { each.match = true; });
        card.add_chips({page.button("match", Phones::tr("They really stand there"),
                                    [matched](const Pressing& /*pressing*/) {
                                        return Wanted{Wanted::Kind::Perform, Phones::tr("Match the Table"), matched};
                                    }),
                        page.answering("all-the-way", Phones::tr("Go all the way"), move.whole)});
    }
    if (const Unit* unit = page.battle().unit(piece.id); unit && !page.entry("by_hand").empty()) {
        add_formations(page, card, *unit);
    }
    if (!move.allowed.empty() && (page.scene.preview || page.view.is_umpire())) {
        page.footer.push_back(page.answering("move", Phones::tr("Move"), move.allowed).as("primary"));
    }
}

void fill_dragged_orders(Page& page, const Ids& units, Vec shift) {
    const std::string& side = page.battle().unit(units.front())->side;
    const play::Position seen = play::view_of(page.view.position(), side);
    const HeldOrders orders = cards::dragged_orders(seen, units, page.entry("onto"), shift, page.unit());
    page.title = orders.empty() ? Phones::tr("No order takes them there.")
                                : cards::dragged_orders_text(seen, units, orders, page.unit());
    page.point = moment_of(page.battle());
    play::OrdersByUnit all(units.size());
    std::ranges::transform(units, all.begin(), [&](const std::string& id) { return std::pair(id, orders); });
    const Press give = giving_orders(page, side, [all] { return all; });
    const auto give_and_warn = [&page, seen, units, orders, give](const Pressing& pressing) {
        if (orders.empty()) {
            throw Rejection(Status::Conflict, page.title);
        }
        Wanted wanted = give(pressing);
        if (page.ruleset().orders.find(orders.front().order)->aimed &&
            !play::charge_reaches(seen.game(), units.front(), orders.front().target)) {
            wanted.note = (page.title + '\n' + wanted.note).trimmed();
        }
        return wanted;
    };
    page.footer.push_back(page.button("give", Phones::tr("Give the order"), give_and_warn).as("primary"));
}

} // namespace

bool drags_give_orders(const View& view) {
    return view.asked.kind == play::Decision::Kind::Orders && view.game.battle.stage;
}

Ids units_dragged(const Battle& battle, const Ids& orderable, const std::string& piece) {
    const Character* character = battle.character(piece);
    if (!character) {
        return has(orderable, piece) ? Ids{piece} : Ids();
    }
    Ids units;
    std::ranges::copy_if(orderable, std::back_inserter(units), [&](const std::string& id) {
        return battle.unit(id)->brigade == piece || id == character->leads;
    });
    return units;
}

bool may_handle(const View& view, const Piece& piece) {
    const Battle& battle = view.game.battle;
    if (battle.victory || view.is_umpire()) {
        return !battle.victory;
    }
    const Phase* phase = play::present_phase(view.game);
    const bool is_time =
        !phase || (has(play::sides_to_finish(battle), view.side) &&
                   (has(phase->allows, spelling(Activity::Move)) || has(phase->allows, spelling(Activity::Form))));
    return is_time && view.acts_for(piece.side);
}

void fill_piece(Page& page) {
    const Subject subject = page.piece();
    const Piece& piece = *page.battle().piece_at(subject);
    page.title = page.view.is_umpire() || page.view.owns(piece.id)
                     ? page.name_of(piece.id)
                     : Phones::tr("%1, as far as you know").arg(page.name_of(piece.id));
    page.on_table = true;
    page.scene = {.chosen = {piece.id}, .shaded = true};
    const Ids units = units_dragged(page.battle(), units_to_order(page.view), piece.id);
    page.topic = units.empty() ? QString() : moment_of(page.battle()); // A card of orders closes when their phase ends.
    if (!page.entry("measuring").empty()) {
        fill_measuring(page, piece.id);
        return;
    }
    if (!units.empty()) {
        add_order_card(page, units);
    }
    page.add_card("buttons", "bare").add_chips(piece_buttons(page, subject));
    add_facts(page, subject);
    if (const Unit* unit = page.battle().unit(piece.id);
        unit && unit->count > 1 && page.battle().turn > 0 && page.view.acts_for(unit->side)) {
        add_loss_end(page, page.add_card("loss-end", "bare"), *unit);
    }
}

void fill_drag(Page& page) {
    const View& view = page.view;
    const Piece& piece = *page.battle().piece_at(page.piece());
    const Vec shift{page.number_entered("dx", -limits::table_side, limits::table_side).value_or(0),
                    page.number_entered("dy", -limits::table_side, limits::table_side).value_or(0)};
    page.title = page.name_of(piece.id);
    page.on_table = true;
    page.scene.chosen = {piece.id};
    const bool may_order = drags_give_orders(view) && page.entry("by_hand").empty();
    if (const Ids units = may_order ? units_dragged(page.battle(), units_to_order(view), piece.id) : Ids();
        !units.empty()) {
        fill_dragged_orders(page, units, shift);
    } else if (may_handle(view, piece) && !rules::footprint_of(page.battle(), view.report(), piece.id)->empty()) {
        fill_hand_move(page, piece, shift);
    } else {
        throw Rejection(Status::NotFound, Phones::tr("It cannot be moved now."));
    }
}

} // namespace sandtable::server
