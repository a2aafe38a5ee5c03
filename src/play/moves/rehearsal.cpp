#include "rehearsal.hpp"

#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/planning/new_errors.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/route.hpp"

namespace sandtable::play {
namespace {

Message objection_to(const Game& game, const Report& before, const Report& after, Avoid avoid) {
    for (const Finding* error : planning::new_errors(before, after)) {
        if (error->code == code::overlap || (avoid == Avoid::AnyFinding && error->code == code::too_close)) {
            std::vector<std::string> names;
            std::ranges::transform(error->subjects, std::back_inserter(names),
                                   [&](const std::string& id) { return game.battle.label_of(id); });
            return messages::no_room_between(list_of(names));
        }
        if (error->code == code::off_table && avoid != Avoid::Overlaps) {
            return messages::at_table_edge();
        }
        if (avoid == Avoid::AnyFinding) {
            return messages::held_by_finding(error->message);
        }
    }
    // Nobody means to leave a road, or to run into a character and so be led by him.
    for (const Finding& warning : after.findings) {
        if (avoid == Avoid::AnyFinding &&
            (warning.code == code::leader_place || game.ruleset->movement.notes.find(warning.code)) &&
            std::ranges::count(before.findings, warning.key(), &Finding::key) == 0) {
            return warning.code == code::leader_place
                       ? messages::stopped_by(game.battle.label_of(warning.subjects.front()))
                       : messages::held_by_finding(warning.message);
        }
    }
    return {};
}

} // namespace

Rehearsal::Rehearsal(Game game) : game_(std::move(game)), report_(std::make_shared<Report>(judge_->check(game_))) {}

const UnitReport* Rehearsal::laid(std::string_view unit) const {
    const auto index = battle().unit_index(unit);
    return index && report().units[*index].at ? &report().units[*index] : nullptr;
}

std::optional<double> Rehearsal::move_left(const std::string& piece, ProposedMove& proposed) const {
    const Subject subject = *battle().subject(piece);
    const rules::Routes routes(ruleset(), battle(), report());
    if (const auto allowance = routes.allowance(subject)) {
        return std::max(0.0, *allowance - routes.spent(subject));
    }
    if (subject.holder == Holder::Unit) {
        std::ranges::copy(rules::reckon(ruleset(), battle(), report(), subject, ruleset().movement.allowance).blanks,
                          std::back_inserter(proposed.blanks));
    }
    return std::nullopt;
}

Message Rehearsal::attempt(const Actions& actions, std::optional<Avoid> avoid) {
    Outcome outcome = judge_->apply_all(game_, actions);
    auto* applied = std::get_if<Applied>(&outcome);
    if (!applied) {
        return std::get<Refusal>(outcome).message;
    }
    const Report& after = judge_->check({game_.ruleset, applied->battle});
    if (const Message objection = avoid ? objection_to(game_, report(), after, *avoid) : Message();
        !objection.empty()) {
        return objection;
    }
    game_.battle = std::move(applied->battle);
    report_ = std::make_shared<Report>(after);
    actions_.insert(actions_.end(), actions.begin(), actions.end());
    return {};
}

double Rehearsal::go_furthest(double length, const std::function<Actions(double)>& move, Avoid avoid, Message& why) {
    constexpr int stages = 8;
    const auto will_do = [&](double tried) {
        Rehearsal trial(*this);
        const Message objection = trial.attempt(move(tried), avoid);
        why = objection.empty() ? why : objection;
        return objection.empty();
    };
    if (length < noise) {
        return 0;
    }
    const Message objection = attempt(move(length), avoid);
    if (objection.empty()) {
        return length;
    }
    why = objection;
    // A place part of the way may be taken although one beyond it is free, so the search works back from the end.
    int stage = stages - 1;
    while (stage > 0 && !will_do(length * stage / stages)) {
        --stage;
    }
    Span span{length * stage / stages, length * (stage + 1) / stages};
    while (span.to - span.from > 1) {
        const double middle = (span.from + span.to) / 2;
        (will_do(middle) ? span.from : span.to) = middle;
    }
    for (const double best : {std::floor(span.from - clearance()), std::floor(span.from)}) {
        if (best >= clearance() && attempt(move(best), avoid).empty()) {
            return best;
        }
    }
    return 0;
}

} // namespace sandtable::play
