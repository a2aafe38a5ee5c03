// What phones may ask to have done.
#include "answers.hpp"
#include "sandtable/io/action_file.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/umpiring.hpp"

#include <QJsonDocument>

namespace sandtable::server {
namespace {

/// Other actions are turned away unread, as reading some of them opens a file.
Actions read_orders(const View& view, const QJsonArray& list) {
    constexpr qsizetype most_actions = 20;
    if (list.isEmpty() || list.size() > most_actions) {
        throw Rejection(Status::BadRequest, "\"actions\" must be a list of 1 to 20 orders.");
    }
    if (!std::ranges::all_of(list,
                             [](const QJsonValue& each) { return each["do"] == "order" && !each["force"].toBool(); })) {
        throw Rejection(Status::Forbidden, Phones::tr("A phone may only give orders, and never with force."));
    }
    try {
        Actions actions;
        for (const io::ScriptedAction& each :
             io::parse_actions(QJsonDocument(list).toJson().toStdString(), {}, *view.game.ruleset).actions) {
            actions.push_back({each.action.what});
        }
        return actions;
    } catch (const io::FileError& error) {
        throw Rejection(Status::BadRequest, qt_text(capitalised(error.problems().front().message)));
    }
}

QString names_of(const Battle& battle, const Ids& pieces) {
    constexpr std::size_t most_named = 8;
    std::vector<std::string> names;
    for (const std::string& id : std::span(pieces).first(std::min(most_named, pieces.size()))) {
        names.push_back(battle.piece(id) ? battle.label_of(id) : battle.side(id)->label());
    }
    if (pieces.size() > most_named) {
        names.push_back(Phones::tr("%1 more").arg(pieces.size() - most_named).toStdString());
    }
    return qt_text(message_of(list_of(names)).display());
}

} // namespace

Actions orders_in(const View& view, const QJsonObject& body) {
    Actions actions = read_orders(view, body["actions"].toArray());
    Battle battle = view.game.battle;
    for (Action& action : actions) {
        auto& order = std::get<act::GiveOrder>(action.what);
        std::ranges::sort(order.ids);
        order.ids.erase(std::ranges::unique(order.ids).begin(), order.ids.end());
        for (const std::string& id : order.ids) {
            if (const Unit* unit = battle.unit(id); !unit || !(view.is_umpire() || unit->side == view.side)) {
                throw Rejection(Status::Forbidden, Phones::tr("You may give orders only to your own units."));
            }
        }
        order.given.target = order.given.target.empty() ? "" : battle.id_meant(order.given.target);
        Outcome outcome = rules::apply(*view.game.ruleset, battle, action);
        if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
            throw Rejection(Status::Conflict, view.text(refusal->message));
        }
        battle = std::get<Applied>(std::move(outcome)).battle;
    }
    return actions;
}

QString next_label(const Game& game) {
    if (game.battle.turn == 0) {
        return Phones::tr("Start the battle");
    }
    if (play::is_last_stage(*game.ruleset, game.battle)) {
        return Phones::tr("End the turn");
    }
    const bool secret =
        std::ranges::any_of(game.ruleset->phases, [](const Phase& each) { return !each.reveals.empty(); });
    return secret && takes_orders(game) ? Phones::tr("Reveal the orders") : Phones::tr("Next phase");
}

Ids sides_awaited(const View& umpire) {
    const Battle& battle = umpire.game.battle;
    Ids awaited;
    for (const Side& side : battle.sides) {
        if (battle.stage && takes_orders(umpire.game) && !umpire.ready.contains(side.id) &&
            (battle.stage->acting.empty() || battle.stage->acting == side.id)) {
            awaited.push_back(side.id);
        }
    }
    return awaited;
}

NextStep next_step(const View& umpire) {
    const Game& game = umpire.game;
    const Battle& battle = game.battle;
    NextStep next{next_label(game)};
    if (battle.turn == 0) {
        next.actions = play::passing_empty_phases(game, {{act::Start{!game.ruleset->phases.empty()}}});
        return next;
    }
    // A side that is ready has chosen to leave the rest of its units without orders.
    Ids skipped;
    for (const rules::Owed& owed : rules::owed_now(*game.ruleset, battle, umpire.report())) {
        next.actions.push_back(rules::skipping(battle, owed));
        if ((owed.kind != rules::Owed::Kind::Order || !umpire.ready.contains(battle.side_of(owed.subject))) &&
            !has(skipped, battle.id_of(owed.subject))) {
            skipped.push_back(battle.id_of(owed.subject));
        }
    }
    next.actions.push_back(battle.stage ? Action{act::NextPhase{}} : Action{act::EndTurn{}});
    next.actions = play::passing_empty_phases(game, next.actions);
    QStringList warnings;
    for (const auto& [ids, sentence] :
         {std::pair(sides_awaited(umpire), Phones::tr("Not ready: %1.")),
          {skipped,
           Phones::tr(
               "This skips the orders, moves or tests that are still owed by %1. They can be entered in the window.")},
          {rules::leaving_brigades(*game.ruleset, battle, next.actions),
           Phones::tr("These will leave their brigade for good: %1.")}}) {
        if (!ids.empty()) {
            warnings << sentence.arg(names_of(battle, ids));
        }
    }
    next.warning = warnings.join(' ');
    return next;
}

} // namespace sandtable::server
