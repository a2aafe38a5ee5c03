#include "sandtable/play/secrets.hpp"

#include "sandtable/model/messages/solo.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::play {
namespace {

/// Adds to some pieces those of a side, as its own view has them. Both are in the order of `all`.
template <class T>
void add_own_pieces(std::vector<Shared<T>>& known, const std::vector<Shared<T>>& own, const std::vector<Shared<T>>& all,
                    const std::string& side) {
    std::vector<Shared<T>> both;
    auto next_known = known.begin();
    auto next_own = own.begin();
    for (const Shared<T>& piece : all) {
        const bool is_known = next_known != known.end() && (*next_known)->id == piece->id;
        const bool is_in_own = next_own != own.end() && (*next_own)->id == piece->id;
        if (is_in_own && piece->side == side) {
            both.push_back(*next_own);
        } else if (is_known) {
            both.push_back(*next_known);
        }
        next_known += is_known ? 1 : 0;
        next_own += is_in_own ? 1 : 0;
    }
    known = std::move(both);
}

void add_own_forces(Forces& known, const Forces& own, const Forces& all, const std::string& side) {
    add_own_pieces(known.units, own.units, all.units, side);
    add_own_pieces(known.characters, own.characters, all.characters, side);
}

/// People who share a window share their secrets.
void add_persons_view(Battle& known, const Game& real, const std::string& side) {
    const Battle own = rules::Handout(real, {side}).game.battle;
    add_own_forces(known, own, real.battle, side);
    for (std::size_t i = 0; i < known.past_turns.size(); ++i) {
        add_own_forces(known.past_turns[i].edit(), *own.past_turns[i], *real.battle.past_turns[i], side);
    }
    *std::ranges::find(known.sides, side, &Side::id) = *own.side(side);
    std::ranges::copy(*own.plans, std::back_inserter(known.plans.edit()));
    std::ranges::copy(own.sketches, std::back_inserter(known.sketches));
}

bool names_a_secret(const Battle& real, const Message& message) {
    return known_to_people(real, Log{{message}}).empty();
}

template <class T>
void hide_as_before(std::vector<Shared<T>>& pieces, const std::vector<Shared<T>>& before, const Setting& setting) {
    for (const Shared<T>& was : before) {
        if (was->hidden && is_computers(setting, was->side)) {
            std::ranges::replace_if(pieces, [&](const Shared<T>& each) { return each->id == was->id; }, was);
        }
    }
}

/// The battle after a try, in which the computer has given nothing more away.
Battle with_nothing_revealed(Battle after, const Battle& before) {
    hide_as_before(after.units, before.units, before);
    hide_as_before(after.characters, before.characters, before);
    for (auto& unit : after.units) {
        const Unit* was = unit->orders.empty() || !is_computers(before, unit->side) ? nullptr : before.unit(unit->id);
        if (was && was->orders != unit->orders) {
            unit.edit().orders = was->orders;
        }
    }
    after.victory.reset();
    return after;
}

/// Whether it tells nothing of what the computer means to do. What remains of the computer's is what it cannot settle.
bool is_open_to_people(const Battle& real, const rules::Owed& owed) {
    if (!is_computers(real, real.side_of(owed.subject))) {
        return true;
    }
    if (owed.kind == rules::Owed::Kind::CarryOut &&
        !std::ranges::all_of(real.units[owed.subject.index]->orders, &HeldOrder::revealed)) {
        return false;
    }
    return !owed.waits && owed.kind != rules::Owed::Kind::Order && owed.kind != rules::Owed::Kind::Choice;
}

/// Each member that an edit has left as it was shown takes its real value.
template <class T, class... Members>
void spare_members(T& edited, const T* known, const T* real, Members... members) {
    const auto spare = [&](auto member) {
        if (edited.*member == known->*member) {
            edited.*member = real->*member;
        }
    };
    if (known && real) {
        (spare(members), ...);
    }
}

void keep_hidden_arrivals(Scenario& edited, const Battle& known, const Battle& real) {
    for (Arrival arrival : real.scenario.arrivals) {
        std::erase_if(arrival.pieces, [&](const std::string& id) { return known.piece(id) || edited.arrival_of(id); });
        if (!arrival.pieces.empty()) {
            edited.arrivals.push_back(std::move(arrival));
        }
    }
}

} // namespace

bool computer_keeps_secrets(const Battle& battle) {
    return has_computer(battle) && !battle.victory && !peoples_sides(battle).empty();
}

Game known_to_people(const Game& real) {
    const Battle& battle = real.battle;
    if (!computer_keeps_secrets(battle)) {
        return real;
    }
    const Ids people = peoples_sides(battle);
    Game known = rules::Handout(real, {people.front()}).game;
    for (const std::string& side : std::span(people).subspan(1)) {
        add_persons_view(known.battle, real, side);
    }
    // A view lacks these because an umpire might have put anything in them. The computer has put nothing there.
    known.battle.notes = battle.notes;
    known.battle.pictures = battle.pictures;
    known.battle.markers = battle.markers;
    for (std::size_t i = 0; i < battle.past_turns.size(); ++i) {
        known.battle.past_turns[i].edit().pictures = battle.past_turns[i]->pictures;
    }
    known.battle.log = known_to_people(battle, *battle.log);
    return known;
}

Log known_to_people(const Battle& real, Log log) {
    if (computer_keeps_secrets(real)) {
        const rules::HiddenPieces hidden(real);
        std::erase_if(log, [&](const LogEntry& entry) {
            const Audience audience = hidden.audience_for(entry);
            return audience.umpire || is_computers(real, audience.side);
        });
    }
    return log;
}

Outcome known_to_people(const Game& before, Outcome outcome) {
    if (!computer_keeps_secrets(before.battle)) {
        return outcome;
    }
    const auto veil = [&](Refusal& refusal) {
        refusal.message =
            names_a_secret(before.battle, refusal.message) ? messages::stopped_by_a_secret() : refusal.message;
    };
    if (auto* applied = std::get_if<Applied>(&outcome)) {
        std::ranges::for_each(applied->overruled, veil);
        applied->log = known_to_people(before.battle, std::move(applied->log));
        applied->battle = known_to_people({applied->ruleset ? applied->ruleset : before.ruleset,
                                           with_nothing_revealed(std::move(applied->battle), before.battle)})
                              .battle;
    } else {
        veil(std::get<Refusal>(outcome));
    }
    return outcome;
}

std::vector<rules::Owed> owed_as_seen(const std::vector<rules::Owed>& all, const Battle& real, const Battle& known,
                                      const Ids& sides) {
    const rules::HiddenPieces hidden(real);
    const auto unless_secret = [&](const Message& message) {
        const Audience audience = hidden.audience_for({message});
        return audience.umpire || (!audience.side.empty() && !has(sides, audience.side)) ? Message() : message;
    };
    std::vector<rules::Owed> seen;
    for (rules::Owed owed : all) {
        const std::optional<Subject> subject = known.subject(real.id_of(owed.subject), owed.subject.holder);
        if (subject && subject->holder == owed.subject.holder) {
            owed.subject = *subject;
            owed.target = known.subject(owed.target) ? owed.target : "";
            owed.message = unless_secret(owed.message);
            owed.why = unless_secret(owed.why);
            seen.push_back(std::move(owed));
        }
    }
    return seen;
}

std::vector<Decision> decisions_of_people(const Position& real, const Battle& known) {
    const std::vector<Decision> all = decisions(real);
    // Orders are given together, and the units that wait for their go may act in any order.
    const auto may_come_first = [&](const Decision& each) {
        const Decision& front = all.front();
        return &each == &front || (each.waits() && front.waits()) ||
               (each.kind == Decision::Kind::Orders && front.kind == Decision::Kind::Orders);
    };
    std::vector<Decision> open;
    for (const Decision& each : all) {
        if (open.empty() && !may_come_first(each)) {
            break;
        }
        Decision seen = each;
        std::erase_if(seen.owed, [&](const rules::Owed& owed) { return !is_open_to_people(real.battle(), owed); });
        seen.owed = owed_as_seen(seen.owed, real.battle(), known, peoples_sides(known));
        if (each.owed.empty() || !seen.owed.empty()) {
            open.push_back(std::move(seen));
        }
    }
    if (open.empty()) {
        open.push_back({Decision::Kind::Wait, messages::title_computers_go()});
    }
    return open;
}

std::vector<Warning> warnings_for_people(const Game& real, const Actions& actions) {
    const Battle& battle = real.battle;
    std::vector<Warning> warnings = warnings_before(real, actions);
    const auto is_its_own = [&](const std::string& id) {
        const Piece* piece = battle.piece(id);
        return piece && is_computers(battle, piece->side);
    };
    std::erase_if(warnings, [&](const Warning& each) {
        return (!each.pieces.empty() && std::ranges::all_of(each.pieces, is_its_own)) ||
               names_a_secret(battle, each.message);
    });
    return warnings;
}

Actions sparing_secrets(Actions edits, const Battle& known, const Battle& real) {
    for (Action& action : edits) {
        if (auto* put = std::get_if<act::Put>(&action.what)) {
            for (Unit& unit : put->units) {
                spare_members(unit, known.unit(unit.id), real.unit(unit.id), &Unit::record, &Unit::notes, &Unit::extras,
                              &Unit::orders, &Unit::brigade, &Unit::opponents);
            }
            for (Character& each : put->characters) {
                spare_members(each, known.character(each.id), real.character(each.id), &Character::record,
                              &Character::notes, &Character::extras, &Character::leads);
            }
        } else if (auto* set_up = std::get_if<act::SetUp>(&action.what)) {
            spare_members<Setting>(set_up->setting, &known, &real, &Setting::scenario);
            keep_hidden_arrivals(set_up->setting.scenario, known, real);
            for (Side& side : set_up->setting.sides) {
                spare_members(side, known.side(side.id), real.side(side.id), &Side::record, &Side::general,
                              &Side::extras);
            }
        }
    }
    return edits;
}

} // namespace sandtable::play
