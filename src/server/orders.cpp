// The changes that programs may ask for by name, rather than through a page.
#include "answers.hpp"
#include "sandtable/io/action_file.hpp"
#include "sandtable/play/asking.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/play/secrets.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/umpiring.hpp"

#include <QJsonDocument>

namespace sandtable::server {
namespace {

constexpr std::size_t most_named = 8;

/// Other actions are turned away unread, as reading some of them opens a file.
std::vector<play::ScriptStep> read_steps(const View& view, const QJsonArray& list) {
    constexpr qsizetype most_actions = 20;
    if (list.isEmpty() || list.size() > most_actions) {
        throw Rejection(Status::BadRequest, "\"actions\" must be a list of 1 to 20 orders.");
    }
    const auto is_allowed = [&](const QJsonValue& each) {
        return (each["do"] == "order" || (each["do"] == "proceed" && view.is_umpire())) && !each["force"].toBool();
    };
    if (!std::ranges::all_of(list, is_allowed)) {
        throw Rejection(Status::Forbidden,
                        view.is_umpire() ? Phones::tr("A phone may only give orders or proceed, and never with force.")
                                         : Phones::tr("A phone may only give orders, and never with force."));
    }
    try {
        return io::parse_script(QJsonDocument(list).toJson().toStdString(), {}, *view.game.ruleset).steps;
    } catch (const io::FileError& error) {
        throw Rejection(Status::BadRequest, qs(capitalised(error.problems().front().message)));
    }
}

/// Keeps only the order itself, and only if it is to the holder's own units.
Action own_order(const View& view, act::GiveOrder order) {
    const Battle& battle = view.game.battle;
    std::ranges::sort(order.ids);
    order.ids.erase(std::ranges::unique(order.ids).begin(), order.ids.end());
    for (const std::string& id : order.ids) {
        if (const Unit* unit = battle.unit(id); !unit || !(view.is_umpire() || unit->side == view.side)) {
            throw Rejection(Status::Forbidden, Phones::tr("You may give orders only to your own units."));
        }
    }
    order.given.target = order.given.target.empty() ? "" : battle.id_meant(order.given.target);
    return {std::move(order)};
}

QString names_of(const Battle& battle, const Ids& pieces) {
    std::vector<std::string> names;
    for (const std::string& id : std::span(pieces).first(std::min(most_named, pieces.size()))) {
        names.push_back(battle.piece(id) ? battle.label_of(id) : battle.side(id)->label());
    }
    if (pieces.size() > most_named) {
        names.push_back(Phones::tr("%1 more").arg(pieces.size() - most_named).toStdString());
    }
    return qs(message_of(list_of(names)).display());
}

} // namespace

Actions actions_in(const View& view, const QJsonObject& body, play::Seed seed) {
    std::vector<play::ScriptStep> steps = read_steps(view, body["actions"].toArray());
    for (play::ScriptStep& step : steps) {
        if (const auto* action = std::get_if<Action>(&step)) {
            step = own_order(view, std::get<act::GiveOrder>(action->what));
        } else if (std::get<play::Proceed>(step).seed) {
            throw Rejection(Status::Forbidden, Phones::tr("The table rolls the dice, so no phone may choose a seed."));
        }
    }
    play::ScriptRun run = play::run_script(view.game, steps, seed);
    if (const auto* refusal = std::get_if<Refusal>(&run.outcome)) {
        throw Rejection(Status::Conflict, view.text(refusal->message));
    }
    return std::move(run.actions);
}

Ids sides_awaited(const View& umpire) {
    Ids awaited = play::sides_ordering(umpire.game);
    std::erase_if(awaited, [&](const std::string& side) {
        return umpire.table.ready.contains(side) || play::is_computers(umpire.game.battle, side);
    });
    return awaited;
}

QStringList going_on_warnings(const View& umpire) {
    const Battle& battle = umpire.game.battle;
    Ids busy = play::sides_to_finish(battle);
    const bool is_open = play::waits_for_players(umpire.position());
    std::erase_if(busy, [&](const std::string& side) {
        return !is_open || !umpire.table.joined.contains(side) || umpire.table.ready.contains(side);
    });
    Ids without;
    for (const play::Decision& decision : umpire.waiting) {
        if (decision.kind == play::Decision::Kind::Orders && !umpire.table.ready.contains(decision.sides.front())) {
            std::ranges::transform(decision.owed, std::back_inserter(without),
                                   [&](const rules::Owed& each) { return battle.id_of(each.subject); });
        }
    }
    QStringList warnings;
    if (!busy.empty()) {
        warnings << Phones::tr("Not ready: %1.").arg(names_of(battle, busy));
    }
    if (!without.empty()) {
        warnings << Phones::tr("Without orders: %1.").arg(names_of(battle, without));
    }
    for (const play::Warning& warning :
         play::warnings_for_people(umpire.game, going_on_as_ordered(umpire.position()))) {
        warnings << umpire.text(warning.message);
    }
    return warnings.mid(0, most_named);
}

NextStep next_step(const View& umpire) {
    const Battle& battle = umpire.game.battle;
    Actions skips;
    Ids skipped;
    for (const play::Decision& decision : play::decisions(umpire.position())) {
        std::ranges::move(play::skipping(battle, decision.owed), std::back_inserter(skips));
        // A side that is ready has chosen to leave the rest of its units without orders.
        if (decision.kind == play::Decision::Kind::Orders && umpire.table.ready.contains(decision.sides.front())) {
            continue;
        }
        for (const rules::Owed& owed : decision.owed) {
            if (!has(skipped, battle.id_of(owed.subject))) {
                skipped.push_back(battle.id_of(owed.subject));
            }
        }
    }
    NextStep next{umpire.text(play::going_on_title(umpire.game)), {}, play::going_on(umpire.game, skips)};

    QStringList warnings;
    if (const Ids awaited = sides_awaited(umpire); !awaited.empty()) {
        warnings << Phones::tr("Not ready: %1.").arg(names_of(battle, awaited));
    }
    if (!skipped.empty()) {
        warnings << Phones::tr("This skips the orders, moves or tests that are still owed by %1.")
                        .arg(names_of(battle, skipped));
    }
    const std::vector<play::Warning> lasting = play::warnings_before(umpire.game, next.actions);
    for (const play::Warning& warning : std::span(lasting).first(std::min(most_named, lasting.size()))) {
        warnings << umpire.text(warning.message);
    }
    next.warning = warnings.join(' ');
    return next;
}

} // namespace sandtable::server
