// The turn sheet, and its pages for waiting, for going on and for the end.
#include "pages.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/cards/orders.hpp"
#include "sandtable/cards/results.hpp"
#include "sandtable/model/messages/asking.hpp"
#include "sandtable/play/asking.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/scenario.hpp"

namespace sandtable::server {
namespace {

using Asked = play::Decision::Kind;

/// Those of this turn and the last that have come, or grown, since the holder last answered.
std::vector<cards::Result> new_results(const View& view) {
    const Battle& battle = view.game.battle;
    const auto place = view.table.answered_at.find(view.side);
    const auto [turn, lines] = place == view.table.answered_at.end() ? TableState::LogPlace() : place->second;
    Log log = battle.past_turns.empty() || turn >= battle.turn ? Log() : battle.past_turns.back()->log;
    log.insert(log.end(), battle.log->begin(), battle.log->end());
    const std::size_t seen = turn > battle.turn ? log.size() : turn + 1 < battle.turn ? 0 : std::min(lines, log.size());
    std::vector<cards::Result> before;
    cards::add_results(before, view.game, std::span(log).first(seen), view.game.ruleset->unit);
    std::vector<cards::Result> all = before;
    cards::add_results(all, view.game, std::span(log).subspan(seen), view.game.ruleset->unit);
    std::vector<cards::Result> fresh;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (i >= before.size() || all[i].lines != before[i].lines || all[i].verdict != before[i].verdict) {
            fresh.push_back(all[i]);
        }
    }
    return fresh;
}

void add_new_results(Page& page) {
    constexpr std::size_t most_results = 6;
    const std::vector<cards::Result> results = new_results(page.view);
    if (results.size() > most_results) {
        page.add_card("earlier", "bare")
            .add_chips({opening("log", Phones::tr("%1 earlier results").arg(results.size() - most_results),
                                {{"page", "log"}})});
    }
    for (std::size_t i = results.size() - std::min(results.size(), most_results); i < results.size(); ++i) {
        Card& card = page.add_card("result-" + QString::number(i), "result");
        card.add_text(results[i].title, "strong");
        card.add_text(results[i].verdict);
        card.add_text(results[i].lines.join('\n'), "quiet");
    }
}

void add_readiness(Page& page, Card& card) {
    for (const std::string& id : play::sides_to_finish(page.battle())) {
        const bool is_ready = page.view.table.ready.contains(id);
        const QString state = is_ready                              ? Phones::tr("✓ ready")
                              : page.view.table.joined.contains(id) ? Phones::tr("not ready")
                                                                    : Phones::tr("no phone");
        card.add_row({page.dot(id), text(cards::isolated_name(page.battle().side(id)->label())),
                      text(state, is_ready ? "good end" : "quiet end")});
    }
}

Part going_on_button(Page& page, const QString& id, const QString& words) {
    const QString step = page.view.text(play::going_on_title(page.view.game));
    return page
        .button(id, words,
                [step](const Pressing& pressing) {
                    pressing.table.in_hand = {};
                    pressing.table.rolled_in_phase_for.clear();
                    return Wanted{Wanted::Kind::Answer, step, going_on_as_ordered(pressing.real)};
                })
        .as("primary");
}

void add_umpires_going_on(Page& page) {
    add_readiness(page, page.add_card("readiness", "needed"));
    const QString step = page.view.text(play::going_on_title(page.view.game));
    page.footer.push_back(going_on_warnings(page.view).isEmpty()
                              ? going_on_button(page, "go-on", step)
                              : opening("go-on", step, {{"page", "warnings"}}).as("primary"));
}

/// The enemy's too, as far as they can be seen, since a side that is ready lets them stand.
QStringList deployment_errors(const View& view) {
    QStringList errors;
    for (const Finding& finding : rules::check(*view.game.ruleset, view.game.battle).findings) {
        if (finding.severity == Severity::Error && !finding.accepted) {
            errors << "✗ " + view.text(finding.message);
        }
    }
    if (!errors.isEmpty()) {
        errors.prepend(
            Phones::tr("The deployment breaks the rules. If every side is ready, the battle starts all the same."));
    }
    return errors;
}

void add_sides_going_on(Page& page) {
    const View& view = page.view;
    QStringList warnings;
    for (const play::Warning& warning : play::warnings_before(view.game, going_on_as_ordered(view.position()))) {
        if (std::ranges::any_of(warning.pieces, [&](const std::string& id) { return view.owns(id); })) {
            warnings << view.text(warning.message);
        }
    }
    if (page.battle().turn == 0) {
        warnings += deployment_errors(view);
    }
    if (!warnings.isEmpty()) {
        page.add_card("warnings", "doubtful").add_text(warnings.mid(0, 10).join("\n\n"));
    }
    if (view.table.ready.contains(view.side)) {
        page.title = view.table.has_umpire() ? Phones::tr("Ready · Waiting for the umpire")
                                             : Phones::tr("Ready · Waiting for the other side");
        page.footer.push_back(page.switching("ready", Phones::tr("Not ready after all"), &TableState::ready));
        return;
    }
    const std::size_t without = view.asked.owed.size();
    const QString words = without > 0 ? Phones::tr("Ready, with %1 unordered").arg(without)
                          : view.asked.kind == Asked::GoOn || !page.battle().stage
                              ? Phones::tr("Ready: %1").arg(view.text(view.asked.title).toLower())
                              : Phones::tr("Ready");
    page.footer.push_back(
        page.switching("ready", words, &TableState::ready).as(without > 0 ? "" : "primary").with("if_all_well"));
}

void fill_going_on(Page& page) {
    const BattleState state = page.battle().state();
    const Message phase = play::phase_heading(page.view.game);
    page.title = page.view.text(phase.empty() ? play::turn_heading(page.battle().turn) : phase);
    page.on_table = true;
    Card& card = page.add_card("going-on", "current");
    if (state == BattleState::Deployment) {
        card.add_text(
            Phones::tr("Start when both armies stand where they should. Drag a piece on the table to move it."));
        for (const Side& side : page.battle().sides) {
            card.add_text(side.player.empty() ? QString() : page.view.text(messages::side_is_computers(side)),
                          "strong");
        }
        card.add_chips({opening(
            "players", play::has_computer(page.battle()) ? Phones::tr("Who plays") : Phones::tr("Play the computer"),
            {{"page", "players"}})});
    } else if (state == BattleState::FreePlay || play::waits_for_players(page.view.position())) {
        card.add_text(Phones::tr("Nothing is owed. On the table, drag anything else that may move, or tap it for what "
                                 "else it may do."));
    } else {
        card.add_text(Phones::tr("Nothing more is owed."));
    }
    if (state == BattleState::FreePlay && page.view.is_umpire()) {
        card.add_chips({page.answering("end-movement", Phones::tr("End movement"), {{act::EndMovement{}}})});
    }
    add_going_on(page);
    add_to_do(page);
}

void fill_waiting(Page& page) {
    const View& view = page.view;
    const auto is_computers = [&](const std::string& side) { return play::is_computers(page.battle(), side); };
    page.on_table = true;
    page.topic = page.point;
    Card& card = page.add_card("waiting", "current");
    if (view.computer_is_paused) {
        card.add_text(Phones::tr("The computer waits, so that you can undo more. If it plays on, what you have undone "
                                 "is gone."));
        page.footer.push_back(page.button("play-on", Phones::tr("Play on"),
                                          [](const Pressing& /*pressing*/) { return Wanted{Wanted::Kind::PlayOn}; })
                                  .as("primary"));
    } else if (is_computers(view.side)) {
        card.add_chips({opening("players", Phones::tr("Take this side back"), {{"page", "players"}})});
    } else if (view.is_umpire() || std::ranges::any_of(view.asked.sides, is_computers)) {
        card.add_text(Phones::tr("The computer is thinking…"));
    } else {
        card.add_text(Phones::tr("Nothing is asked of you just now."));
        if (play::decisions_of(view.position(), view.side).front().kind == Asked::Tests) {
            add_rolling(page);
        }
    }
    add_to_do(page);
}

/// The other units that may be the next to act, and the other tests that are owed.
void add_what_waits(Page& page) {
    constexpr std::size_t most_listed = 40;
    const View& view = page.view;
    const play::Decision& now = view.asked;
    std::set<Subject> listed{now.owed.front().subject};
    const auto add = [&](const QString& id, const QString& name, const QString& what, const play::InHand& in_hand) {
        const Part take = page.button(id, name, [name, in_hand](const Pressing& pressing) {
            pressing.table.in_hand = in_hand;
            return Wanted{in_hand.test.empty() ? Wanted::Kind::Answer : Wanted::Kind::Nothing, name};
        });
        page.add_card(id).add_row({take.as("listed").with("detail", what)});
    };
    for (const play::Decision& later :
         view.is_umpire() ? view.waiting : play::decisions_of(view.position(), view.side)) {
        if (view.is_umpire() && !later.waits() && later.kind == Asked::Tests && later.title != now.title) {
            add("test-" + qs(later.owed.front().id), view.text(later.title),
                Phones::tr("%1 to come").arg(later.owed.size()), {.test = later.owed.front().id});
        }
        const bool may_be_next =
            now.waits() == later.waits() && (now.waits() || (now.kind == Asked::Choice && later.kind == Asked::Choice));
        for (const rules::Owed& owed : later.owed) {
            if (may_be_next && listed.size() < most_listed && listed.insert(owed.subject).second) {
                const std::string& id = page.battle().id_of(owed.subject);
                add("waiting-" + qs(id), cards::isolated_name(page.battle().name_of(owed.subject)),
                    view.text(later.title), {id});
            }
        }
    }
}

void add_computers_orders(Page& page) {
    QStringList lines;
    for (const auto& unit : page.battle().units) {
        lines << cards::computers_orders_text(page.view.game, unit->id, page.unit());
    }
    lines.removeAll(QString());
    if (!lines.isEmpty()) {
        page.add_heading(Phones::tr("The computer's orders"));
        page.add_card("computers-orders").add_text(lines.mid(0, 40).join('\n'), "quiet");
    }
}

void fill_result(Page& page) {
    page.title = Phones::tr("The battle is over");
    page.on_table = true;
    page.add_card("over", "current").add_text(page.view.text(page.view.asked.title), "title");
    add_score(page);
    add_new_results(page);
}

void fill_decision(Page& page) {
    const play::Decision& asked = page.view.asked;
    if (asked.kind == Asked::Stuck) {
        page.title = Phones::tr("The rules are stuck");
        page.add_card("stuck", "bad").add_text(page.view.text(asked.title));
    } else if (asked.kind == Asked::Orders) {
        fill_orders(page);
    } else if (asked.kind == Asked::GoOn) {
        fill_going_on(page);
    } else if (asked.owed.empty()) {
        fill_waiting(page);
    } else if (asked.owed.front().kind == rules::Owed::Kind::Arrival) {
        fill_arrivals(page);
    } else {
        page.topic = page.point;
        (asked.kind == Asked::Tests ? fill_tests : asked.kind == Asked::Moves ? fill_moves : fill_pick)(page);
        add_what_waits(page);
    }
}

} // namespace

void add_going_on(Page& page) {
    page.view.is_umpire() ? add_umpires_going_on(page) : add_sides_going_on(page);
}

void add_rolling(Page& page) {
    if (page.battle().stage && !page.view.table.rolled_for.contains(page.view.side)) {
        const bool is_on = page.view.table.rolled_in_phase_for.contains(page.view.side);
        const bool is_draw = page.view.asked.kind == Asked::Draw;
        const QString words = is_draw                 ? Phones::tr("Draw the rest")
                              : page.view.is_umpire() ? Phones::tr("Roll the rest")
                                                      : Phones::tr("Roll all mine");
        if (is_draw && is_on) {
            page.add_card("agreement", "bare")
                .add_text(Phones::tr("The rest are drawn once the other side asks for that too."), "quiet");
        }
        page.footer.push_back(
            page.switching("roll-rest", is_on ? "✓ " + words : words, &TableState::rolled_in_phase_for));
    }
}

void add_score(Page& page) {
    const rules::Score whole = rules::score_of(page.view.position());
    Card& card = page.add_card("score");
    if (whole.last_turn && !page.battle().victory) {
        card.add_text(Phones::tr("Turn %1 of %2").arg(page.battle().turn).arg(*whole.last_turn), "section");
    }
    for (const rules::SideScore& score : whole.sides) {
        const Side& side = page.battle().sides[score.side];
        card.add_row({page.dot(side.id), text(cards::isolated_name(side.label()), "strong"),
                      text(Phones::tr("%1 of %2 units stand").arg(score.standing).arg(score.units), "end")});
        card.add_text(whole.by_scenario ? page.view.text(rules::describe_points(score)) : QString(), "quiet");
    }
}

void fill_warnings(Page& page) {
    const Asked kind = page.view.asked.kind;
    if (!page.view.is_umpire() ||
        !(kind == Asked::GoOn || (kind == Asked::Orders && play::takes_orders(page.view.game)))) {
        throw Rejection(Status::NotFound, Phones::tr("The battle has moved on."));
    }
    page.title = Phones::tr("Before you go on");
    page.topic = moment_of(page.battle());
    const QStringList warnings = going_on_warnings(page.view);
    const QString step = page.view.text(play::going_on_title(page.view.game));
    page.add_card("warnings", warnings.isEmpty() ? "" : "doubtful")
        .add_text(warnings.isEmpty() ? Phones::tr("There is nothing left to warn of.") : warnings.join("\n\n"));
    page.footer.push_back(
        going_on_button(page, "anyway", warnings.isEmpty() ? step : Phones::tr("%1 anyway").arg(step)));
}

void fill_sheet(Page& page) {
    const View& view = page.view;
    page.title = view.text(view.asked.title);
    page.topic = moment_of(page.battle()) + '/' + qs(spelling(view.asked.kind));
    if (view.photographs) {
        fill_photographs(page);
        return;
    }
    if (const std::optional<Part> undo = undo_button(page)) {
        page.footer.push_back(undo->as("icon").with("label", undo->json["text"]).with("text", "↶"));
    }
    add_undo_request(page);
    for (const Subject subject :
         {whole_battle, page.battle().subject(view.side, Holder::Side).value_or(whole_battle)}) {
        if (const QString states = cards::states_line(view.game, subject); !states.isEmpty()) {
            page.add_card("states-" + qs(page.battle().id_of(subject)), "bare").add_text(states, "quiet");
        }
        if (view.is_umpire()) {
            break;
        }
    }
    if (view.asked.kind == Asked::Over) {
        fill_result(page);
        return;
    }
    add_new_results(page);
    fill_decision(page);
    add_computers_orders(page);
    page.topic += view.table.asking_undo.empty() ? "" : "/undo";
}

} // namespace sandtable::server
