#include "rehearsal.hpp"

#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/planning/new_errors.hpp"
#include "sandtable/rules/blanks.hpp"

namespace sandtable::play {
namespace {

Message objection_to(const Game& game, const Report& before, const Report& after, Avoid avoid) {
    for (const Finding* error : planning::new_errors(before, after)) {
        if (error->code == code::overlap || (avoid >= Avoid::Errors && error->code == code::too_close)) {
            std::vector<std::string> names;
            std::ranges::transform(error->subjects, std::back_inserter(names),
                                   [&](const std::string& id) { return game.battle.label_of(id); });
            return messages::no_room_between(list_of(names));
        }
        if (error->code == code::off_table && avoid != Avoid::Overlaps) {
            return messages::at_table_edge();
        }
        if (avoid >= Avoid::Errors) {
            return messages::held_by_finding(error->message);
        }
    }
    if (avoid != Avoid::AnyFinding) {
        return {};
    }
    // Nobody means to leave a road, or to run into a character and so be led by him.
    for (const Finding& warning : after.findings) {
        if ((warning.code == code::leader_place || game.ruleset->movement.notes.find(warning.code)) &&
            std::ranges::count(before.findings, warning.key(), &Finding::key) == 0) {
            return warning.code == code::leader_place
                       ? messages::stopped_by(game.battle.label_of(warning.subjects.front()))
                       : messages::held_by_finding(warning.message);
        }
    }
    return {};
}

} // namespace

const UnitReport* Rehearsal::laid(std::string_view unit) const {
    const auto index = battle().unit_index(unit);
    const UnitReport* found = index ? &draft.position().layout().units[*index] : nullptr;
    return found && found->at ? found : nullptr;
}

std::optional<double> Rehearsal::move_left(const std::string& piece, ProposedMove& proposed) const {
    const Subject subject = *battle().subject(piece);
    if (const auto allowance = routes().allowance(subject)) {
        return std::max(0.0, *allowance - routes().spent(subject));
    }
    if (subject.holder == Holder::Unit) {
        std::ranges::copy(rules::reckon(ruleset(), battle(), report(), subject, ruleset().movement.allowance).blanks,
                          std::back_inserter(proposed.blanks));
    }
    return std::nullopt;
}

Message Rehearsal::attempt(const Actions& actions, std::optional<Avoid> avoid) {
    std::optional<Draft::Mark> start = avoid ? std::optional(draft.mark()) : std::nullopt;
    if (const std::optional<Refusal> refusal = draft.add(actions)) {
        return refusal->message;
    }
    // Most moves leave nothing to object to, and then what was wrong before them does not matter.
    const Report after{.findings = avoid ? draft.findings_on_moves() : std::vector<Finding>()};
    if (after.findings.empty() || objection_to(game(), {}, after, *avoid).empty()) {
        return {};
    }
    Position before = draft.position();
    before.become(start->position.battle);
    Message objection = objection_to(before.game(), {.findings = before.findings_on_moves()}, after, *avoid);
    if (!objection.empty()) {
        draft.go_back(std::move(*start));
    }
    return objection;
}

rules::Stop Rehearsal::go(rules::Stop stop, const std::function<Actions(double)>& move, Avoid avoid) {
    if (stop.length < noise) {
        return {0, stop.why};
    }
    Message objection = attempt(move(stop.length), avoid);
    if (objection.empty()) {
        return stop;
    }
    // It ends a clearance short of the breach, so as not to end touching what it would have run into.
    Span span{clearance(), stop.length};
    while (span.to - span.from > 1) {
        const double middle = (span.from + span.to) / 2;
        Draft::Mark start = draft.mark();
        if (Message why = attempt(move(middle), avoid); why.empty()) {
            draft.go_back(std::move(start));
            span.from = middle;
        } else {
            span.to = middle;
            objection = std::move(why);
        }
    }
    const double length = std::floor(span.from - clearance());
    return {length >= clearance() && attempt(move(length), avoid).empty() ? length : 0, objection};
}

} // namespace sandtable::play
