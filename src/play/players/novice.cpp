#include "novice.hpp"

#include "instructions.hpp"
#include "objectives.hpp"
#include "sandtable/rules/measuring.hpp"
#include "standing.hpp"

namespace sandtable::play {

namespace {

using Aim = Intent::Aim;

constexpr std::size_t targets_weighed = 4;
/// The odds at which troops who are meant for close combat charge, and at which shooters do.
constexpr double fair_odds = 0.5;
constexpr double safe_odds = 2.5;

/// The best charge that is worth making; null if there is none.
const Troops* best_charge(const Field& field, const Party& party) {
    std::vector<std::tuple<double, const Troops*, const Troops*>> charges;
    for (const Troops* member : party.members) {
        for (const Troops* enemy : field.enemies_near(member->body.front(), targets_weighed)) {
            const double odds = separation(member->body, enemy->body) < member->abilities->charge
                                    ? field.odds_of_charge(*member, *enemy)
                                    : 0;
            if (odds >= (member->abilities->is_shooter() ? safe_odds : fair_odds) &&
                member->abilities->role != BattleRole::Artillery) {
                charges.emplace_back(-odds, member, enemy);
            }
        }
    }
    std::ranges::sort(charges);
    for (const auto& [odds, member, enemy] : charges) {
        if (field.can_charge(*member, *enemy)) {
            return enemy;
        }
    }
    return nullptr;
}

/// An enemy who is placed to charge the party's flank or rear; null if there is none.
const Troops* threat_to_flank(const Field& field, const Party& party) {
    const auto found = std::ranges::find_if(field.enemies, [&](const Troops& enemy) {
        return Field::threatens(enemy, party.body) && rules::arc_at(party.body, enemy.body.centre) != rules::Arc::Front;
    });
    return found == field.enemies.end() || !party.first().abilities->has_flanks ? nullptr : &*found;
}

bool fights_at_a_distance(const Party& party) {
    return 2 * std::ranges::count_if(party.members, [](const Troops* each) { return each->abilities->is_shooter(); }) >
           std::ssize(party.members);
}

/// The enemy that the party can soonest come at, allowing for how it would fare.
const Troops* likeliest_enemy(const Field& field, const Party& party) {
    constexpr double widest_odds = 4;
    constexpr double weight_of_odds = 0.1; // Small, so that it does not cross the front of one enemy to reach another.
    const Troops* best = nullptr;
    double soonest = unbounded;
    for (const Troops* enemy : field.enemies_near(party.body.front(), targets_weighed)) {
        const Vec to = enemy->body.centre - party.body.centre;
        const double turn = std::abs(turn_between(facing_of(-party.body.back()), facing_of(to)));
        const double odds = fights_at_a_distance(party)
                                ? 1
                                : std::clamp(field.odds(party.first(), *enemy), 1 / widest_odds, widest_odds);
        const double effort = (norm(to) + 4 * party.body.half_width * to_radians(turn)) /
                              std::pow(odds, weight_of_odds) * (enemy->routing ? 3 : 1);
        if (effort < soonest) {
            soonest = effort;
            best = enemy;
        }
    }
    return best;
}

Intent intent_of(const Field& field, const Party& party, const std::optional<Intent>& errand) {
    if (std::ranges::any_of(party.members, &Troops::engaged)) {
        return {Aim::Stand};
    }
    const Troops* charged = best_charge(field, party);
    if (charged &&
        (!errand || norm(charged->body.nearest(errand->place) - errand->place) < errand->within + party.move)) {
        return {Aim::Attack, charged};
    }
    if (const Troops* threat = threat_to_flank(field, party)) {
        return {Aim::Face, threat};
    }
    const Troops* enemy = likeliest_enemy(field, party);
    if (errand) {
        Intent intent = *errand;
        intent.enemy = enemy;
        const bool is_barred =
            charged && dot(charged->body.centre - party.body.centre, errand->place - charged->body.centre) > 0;
        return is_barred ? Intent{Aim::Attack, charged} : intent;
    }
    if (!enemy) {
        return {Aim::Stand};
    }
    if (fights_at_a_distance(party)) {
        return {Aim::Skirmish, enemy};
    }
    const Box ahead = party.body.moved({party.first().ahead() * party.move});
    if (party.move > field.pace_of_line() &&
        std::ranges::count_if(field.enemies, [&](const Troops& each) { return Field::threatens(each, ahead); }) > 1) {
        return {Aim::KeepPace, enemy};
    }
    // Those who can shoot do so at an enemy that they would do badly to charge.
    const bool is_outmatched = party.members.size() == 1 && field.odds(party.first(), *enemy) < fair_odds;
    return {is_outmatched && party.first().abilities->range > 0 ? Aim::Skirmish : Aim::Attack, enemy};
}

/// The option that leaves the side best placed. One that calls for an attack counts for the harm that it would do.
std::optional<rules::Alternative> best_option(const Position& view, const Decision& decision, Dice& dice) {
    constexpr int one_in_so_many_pass = 12; // So that a choice which is always open cannot go on for ever.
    const rules::Owed& owed = decision.owed.front();
    const ChoiceRule& choice = *view.ruleset().choices.find(owed.id);
    const Field field(view, decision.sides.front());
    const Scales scales(view, field.side);
    const auto troops_named = [&](const std::vector<Troops>& all, const std::string& id) {
        const auto found = std::ranges::find(all, id, [](const Troops& each) { return each.unit->id; });
        return found == all.end() ? nullptr : &*found;
    };
    const Troops* own = troops_named(field.friends, view.battle().id_of(owed.subject));
    std::optional<rules::Alternative> best;
    double most = owed.optional ? scales.standing(view) - noise / 100 : -unbounded;
    for (const rules::Alternative& option : rules::alternatives_of(view, owed)) {
        Position after = view;
        if (after.apply(rules::taking(view.battle(), owed, option))) {
            continue;
        }
        const Troops* enemy = troops_named(field.enemies, option.piece);
        const bool attacks = own && enemy && !choice.options.find(option.entry->id)->test.empty();
        const double harm = attacks ? field.harm(own->engaged ? Attack::Blows : Attack::Shots, *own, *enemy) : 0;
        if (const double merit = scales.standing(after) + harm / static_cast<double>(field.enemies.size() + 1);
            merit > most) {
            most = merit;
            best = option;
        }
    }
    return owed.optional && choice.repeats && dice.roll(one_in_so_many_pass) == 1 ? std::nullopt : best;
}

} // namespace

std::vector<Party> parties_asked(const Field& field, const Decision& decision) {
    return field.parties([&](const Troops& troops) {
        return decision.kind == Decision::Kind::Orders
                   ? std::ranges::count(decision.owed, troops.subject, &rules::Owed::subject) > 0
                   : !troops.routing && is_free_to_act(field.view.game(), *troops.unit);
    });
}

Scheme novice_scheme(const Field& field, const std::vector<Party>& parties) {
    const std::vector<std::optional<Intent>> errands = share_out_objectives(field, parties);
    Scheme scheme(parties.size());
    for (std::size_t i = 0; i < parties.size(); ++i) {
        try {
            scheme[i] = intent_of(field, parties[i], errands[i]);
        } catch (const expr::Error&) {
            scheme[i] = {Aim::Stand}; // The referee says which rule fails.
        }
    }
    return scheme;
}

Answer Novice::answer(const Position& view, const Decision& decision, Dice& dice, const Manner& manner) const {
    if (decision.kind == Decision::Kind::Choice) {
        return {.pick = best_option(view, decision, dice)};
    }
    const Field field(view, decision.sides.front());
    const std::vector<Party> parties = parties_asked(field, decision);
    Scheme scheme(parties.size());
    if (headlong_ && !field.enemies.empty()) {
        std::ranges::transform(parties, scheme.begin(), [&](const Party& party) {
            return Intent{fights_at_a_distance(party) ? Aim::Skirmish : Aim::Attack,
                          field.enemies_near(party.body.front(), 1).front()};
        });
    } else {
        scheme = novice_scheme(field, parties);
    }
    return answer_for(field, decision, parties, scheme, manner.explains);
}

} // namespace sandtable::play
