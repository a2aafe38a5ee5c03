#include "field.hpp"

#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/route.hpp"
#include "sandtable/rules/targets.hpp"

namespace sandtable::play {

namespace {

/// Units hold together only where the rules measure a brigade, and can wheel together only if they face one way.
bool move_together(const Ruleset& ruleset, const Troops& one, const Troops& other) {
    constexpr double same_way = 0.98;
    return ruleset.brigade && (ruleset.brigade->unit_distance || ruleset.brigade->leader_distance) &&
           !one.unit->brigade.empty() && one.unit->brigade == other.unit->brigade &&
           dot(one.ahead(), other.ahead()) > same_way;
}

/// The most that any order or, with none, the ruleset's charge lets a unit wheel as it charges.
double charge_wheel(const Field& field, const Troops& own) {
    constexpr double with_no_rule = 90;
    const Order* order = field.ruleset.first_order_that(OrderKind::Charge);
    const Event* event = field.ruleset.charge_event();
    const expr::Expression* rule = order ? (order->wheel ? &*order->wheel : nullptr) : event ? &event->wheel : nullptr;
    if (!rule) {
        return order ? 0 : with_no_rule;
    }
    return rule->constant() ? *rule->constant()
                            : rules::reckon(field.ruleset, field.battle, field.view.command(), own.subject, *rule)
                                  .number.value_or(0);
}

/// Losses tell on the blows that a unit strikes only once they reach its front ranks.
double vigour_of(const Troops& troops) {
    constexpr double in_disorder = 0.6;
    const auto bases = static_cast<double>(troops.abilities->bases);
    const double striking = std::min(bases, 2.0 * troops.abilities->front);
    return std::min(1.0, troops.strength * bases / striking) * (troops.disordered ? in_disorder : 1);
}

constexpr double at_a_disadvantage = 2.5;

double for_outflanking(const Troops& own, const Troops& enemy) {
    const bool outflanks =
        enemy.abilities->has_flanks && rules::arc_at(enemy.body, own.body.centre) != rules::Arc::Front;
    return outflanks ? at_a_disadvantage : 1;
}

} // namespace

Party Party::of(std::vector<const Troops*> members) {
    Party party{std::move(members)};
    party.body = party.first().body;
    if (party.members.size() > 1) {
        const Frame frame({{}, facing_of(party.first().ahead())});
        Bounds all;
        for (const Troops* member : party.members) {
            std::ranges::for_each(member->body.corners(), [&](Vec corner) { all.add(frame.to_local(corner)); });
        }
        party.body = Box::of(all).placed(frame);
    }
    for (const Troops* member : party.members) {
        party.move = std::min(party.move, member->abilities->move);
    }
    return party;
}

Field::Field(const Position& seen, const std::string& own_side)
    : view(seen), ruleset(seen.ruleset()), battle(seen.battle()), side(own_side),
      known(KnownAbilities::under(ruleset)) {
    for (const Subject subject : battle.subjects(Holder::Unit)) {
        const Unit& unit = *battle.units[subject.index];
        const UnitReport& laid = view.layout().units[subject.index];
        if (!laid.at || unit.trail.left_table) {
            continue;
        }
        const Abilities& abilities = known->of(unit);
        (unit.side == side ? friends : enemies)
            .push_back({subject, &unit, &abilities, laid.footprint.hull(), laid.ranges.gap,
                        static_cast<double>(bases_of(ruleset, unit)) / static_cast<double>(abilities.bases),
                        is_engaged(ruleset, unit), is_routing(ruleset, unit), is_disordered(ruleset, unit)});
    }
}

std::vector<Party> Field::parties(const std::function<bool(const Troops&)>& is_asked) const {
    std::vector<std::vector<const Troops*>> groups;
    for (const Troops& troops : friends) {
        if (!is_asked(troops)) {
            continue;
        }
        const auto mates = std::ranges::find_if(
            groups, [&](const auto& group) { return move_together(ruleset, *group.front(), troops); });
        (mates == groups.end() ? groups.emplace_back() : *mates).push_back(&troops);
    }
    std::vector<Party> all(groups.size());
    std::ranges::transform(groups, all.begin(), &Party::of);
    for (Party& party : all) {
        for (const Troops& enemy : enemies) {
            party.nearest_enemy = std::min(party.nearest_enemy, norm(enemy.body.centre - party.body.front()));
        }
    }
    std::ranges::stable_sort(all, {}, &Party::nearest_enemy);
    return all;
}

std::vector<const Troops*> Field::enemies_near(Vec point, std::size_t most) const {
    std::vector<std::pair<double, const Troops*>> all(enemies.size());
    std::ranges::transform(enemies, all.begin(),
                           [&](const Troops& enemy) { return std::pair(norm(enemy.body.centre - point), &enemy); });
    std::vector<const Troops*> nearest(std::min(most, all.size()));
    std::ranges::partial_sort(all, all.begin() + std::ssize(nearest));
    std::transform(all.begin(), all.begin() + std::ssize(nearest), nearest.begin(),
                   [](const auto& each) { return each.second; });
    return nearest;
}

double Field::harm(Attack attack, const Troops& striker, const Troops& struck) const {
    return known->harm(attack, *striker.abilities, *struck.abilities) * vigour_of(striker) / struck.strength;
}

double Field::odds(const Troops& own, const Troops& enemy) const {
    constexpr double least_harm = 0.01;
    return (harm(Attack::Blows, own, enemy) + least_harm) / (harm(Attack::Blows, enemy, own) + least_harm);
}

double Field::odds_as_placed(const Troops& own, const Troops& enemy) const {
    return odds(own, enemy) * for_outflanking(own, enemy) / for_outflanking(enemy, own);
}

double Field::odds_of_charge(const Troops& own, const Troops& enemy) const {
    constexpr double helpless = 4;
    return enemy.routing ? helpless
                         : odds(own, enemy) * (enemy.engaged ? at_a_disadvantage : 1) * for_outflanking(own, enemy);
}

bool Field::can_charge(const Troops& own, const Troops& enemy) const {
    const double reach = own.abilities->charge;
    if (own.engaged || own.routing || !own.abilities->can_move || separation(own.body, enemy.body) > reach ||
        rules::arc_at(own.body, enemy.body.centre) != rules::Arc::Front || gap_between(own.body, enemy.body) > reach) {
        return false;
    }
    const auto [answer, is_new] = charges_.try_emplace({&own, &enemy});
    if (is_new) {
        answer->second = rules::Routes(ruleset, battle, view.command())
                             .can_plainly_charge(own.subject, enemy.subject, charge_wheel(*this, own), reach);
    }
    return answer->second;
}

bool Field::can_shoot(const Troops& own, const Troops& enemy) const {
    return own.abilities->range > 0 && std::ranges::any_of(ruleset.tests, [&](const Test& test) {
               return is_attack(test) && !rules::why_not_target(view, own.subject, test, enemy.subject);
           });
}

const Troops* Field::best_shot(const Troops& own) const {
    constexpr std::size_t most_targets = 8;
    if (own.abilities->range == 0 || own.engaged || own.routing) {
        return nullptr;
    }
    const auto [answer, is_new] = shots_.try_emplace(&own);
    if (!is_new) {
        return answer->second;
    }
    // A shot tells for more at close range.
    std::vector<std::pair<double, const Troops*>> targets;
    for (const Troops* enemy : enemies_near(own.body.centre, most_targets)) {
        if (const double gap = separation(own.body, enemy->body); gap <= own.abilities->range) {
            targets.emplace_back(
                -harm(Attack::Shots, own, *enemy) * (2 - gap / own.abilities->range) / (enemy->routing ? 4 : 1), enemy);
        }
    }
    std::ranges::sort(targets);
    const auto best = std::ranges::find_if(targets, [&](const auto& target) { return can_shoot(own, *target.second); });
    answer->second = best == targets.end() ? nullptr : best->second;
    return answer->second;
}

double Field::pace_of_line() const {
    double pace = unbounded;
    for (const Troops& troops : friends) {
        if (troops.abilities->role == BattleRole::Line && troops.abilities->can_move && !troops.engaged &&
            !troops.routing) {
            pace = std::min(pace, troops.abilities->move);
        }
    }
    return pace;
}

bool Field::threatens(const Troops& enemy, const Box& body) {
    return !enemy.engaged && !enemy.routing && enemy.abilities->can_move && !enemy.abilities->is_shooter() &&
           separation(enemy.body, body) < enemy.abilities->charge &&
           rules::arc_at(enemy.body, body.centre) == rules::Arc::Front &&
           gap_between(enemy.body, body) < enemy.abilities->charge;
}

} // namespace sandtable::play
