#include "step.hpp"

#include "sandtable/model/limits.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {
namespace {

struct Refused : std::exception {
    explicit Refused(Refusal why) : refusal(std::move(why)) {}
    Refusal refusal;
};

} // namespace

Step::Step(const Ruleset& rules, const Battle& before, const Action& action)
    : ruleset(rules), battle(before), before_(before), action_(action) {}

void Step::forbid(Message message, std::optional<Citation> citation) {
    if (!action_.force) {
        throw Refused(
            {.message = std::move(message), .citation = std::move(citation), .kind = Refusal::Kind::Forbidden});
    }
    say(Message::of("The umpire allows it although: ", message, note().empty() ? "" : " Note: " + note()), {}, true);
}

void Step::refuse(Message message) {
    throw Refused({.message = std::move(message)});
}

void Step::reject(std::string_view problem) {
    throw Refused({.message = Message::of(problem), .kind = Refusal::Kind::Invalid});
}

void Step::require_piece(std::string_view id) const {
    if (!battle.piece(id)) {
        const bool fallen = std::ranges::any_of(battle.past_turns, [&](const auto& turn) { return turn->piece(id); });
        reject(fallen ? "\"" + std::string(id) + "\" is no longer in the battle"
                      : unknown_name("piece", id, battle.piece_ids()));
    }
}

std::size_t Step::unit_index(std::string_view id) const {
    const auto index = battle.unit_index(id);
    if (!index) {
        require_piece(id);
        reject(battle.label_of(id) + " is a character; this needs a unit");
    }
    return *index;
}

Character& Step::character(std::string_view id) {
    const auto index = battle.character_index(id);
    if (!index) {
        require_piece(id);
        reject(battle.label_of(id) + " is a unit; this needs a character");
    }
    return battle.characters[*index].edit();
}

Arrangement Step::arrangement(const Unit& subject) const {
    return arrange(ruleset, subject, tolerance_of(ruleset, battle));
}

std::optional<Stand> Step::stand_of(const Character& subject) const {
    if (subject.at) {
        return Stand{*subject.at, subject.base.value_or(ruleset.characters.base)};
    }
    const Unit* led = battle.unit(subject.leads);
    if (!led || !led->on_table()) {
        return std::nullopt;
    }
    const Arrangement laid = arrangement(*led);
    return laid.stands[laid.leader_stand];
}

UnitScope Step::scope(const Unit& subject, Ids with) {
    if (!report_) {
        report_ = check(ruleset, before_);
        around_.emplace(before_, *report_);
    }
    const Arrangement laid = arrangement(subject);
    Situation situation = situation_of(ruleset, before_, *report_, *around_, *before_.unit_index(subject.id));
    situation.at = laid.at;
    situation.with = std::move(with);
    return {ruleset, subject, laid.formation, laid.measurements, std::move(situation)};
}

void Step::say(const Message& sentence, Ids subjects, bool umpire) {
    said_.push_back({sentence.text(ruleset.unit), std::move(subjects), umpire});
}

void Step::flush() {
    for (; flushed_ < said_.size(); ++flushed_) {
        if (in_battle() || said_[flushed_].umpire) {
            battle.log.edit().push_back(said_[flushed_]);
        }
    }
}

Applied Step::finish() {
    flush();
    return {std::move(battle), std::move(said_)};
}

void require_storable(Vec point) {
    if (!(std::abs(point.x) <= limits::length && std::abs(point.y) <= limits::length)) {
        Step::reject("that is more than 1 km from the table's corner");
    }
}

Outcome apply(const Ruleset& ruleset, const Battle& battle, const Action& action) {
    try {
        Step step(ruleset, battle, action);
        std::visit([&](const auto& what) { perform(step, what); }, action.what);
        return step.finish();
    } catch (const Refused& refused) {
        return refused.refusal;
    } catch (const expr::Error& error) {
        return Refusal{.message = Message::of("the ruleset cannot judge this: ", error.what()),
                       .kind = Refusal::Kind::Invalid};
    }
}

Outcome apply_all(const Ruleset& ruleset, const Battle& battle, const Actions& actions) {
    Applied all{battle};
    for (const Action& action : actions) {
        Outcome outcome = rules::apply(ruleset, all.battle, action);
        auto* applied = std::get_if<Applied>(&outcome);
        if (!applied) {
            return outcome;
        }
        all.battle = std::move(applied->battle);
        std::ranges::move(applied->log, std::back_inserter(all.log));
    }
    return all;
}

} // namespace sandtable::rules
