#include "abilities.hpp"

#include "sandtable/planning/trials.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/encounter.hpp"
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/prices.hpp"

namespace sandtable::play {

namespace {

using rules::Position;

using planning::as_charging;
using planning::facing_each_other;
using planning::far_apart;
using planning::in_sequence;
using planning::may_attack;
using planning::tried_enemy;
using planning::tried_unit;

/// For planning where the rules lack the allowance. Carrying out the order then says so.
constexpr double unknown_move = 100;
constexpr double unknown_harm = 0.1;

Unit sample_of(const Ruleset& ruleset, const Unit& unit) {
    Unit sample;
    static_cast<Profile&>(sample) = unit;
    static_cast<Stance&>(sample) = unit;
    sample.stands.clear();
    sample.count += unit.losses;
    sample.race = unit.race;
    sample.mount = unit.mount;
    sample.base = unit.base;
    sample.move = unit.move;
    sample.points = unit.points;
    for (const auto& [id, value] : unit.record.values) {
        if (const Attribute* stat = ruleset.attributes.find(id); stat && !stat->is_state) {
            sample.record.values.emplace(id, value);
        }
    }
    return sample;
}

/// The share of its bases that a unit has lost between two battles.
double bases_lost(const Ruleset& ruleset, const Unit& was, const Battle& after) {
    const Unit* now = after.unit(was.id);
    return !now || is_routing(ruleset, *now)
               ? 1
               : 1 - static_cast<double>(bases_of(ruleset, *now)) / static_cast<double>(bases_of(ruleset, was));
}

/// The same, with something for being shaken, moved or marked.
double setback_of(const Ruleset& ruleset, const Unit& was, const Battle& after) {
    constexpr double least_setback = 0.1;
    const Unit* now = after.unit(was.id);
    const bool upset = now && (now->at != was.at || !now->owed_moves.empty() || now->record != was.record);
    return std::max(bases_lost(ruleset, was, after), upset ? least_setback : 0);
}

Battle after_test(Position position, const Test& test, const act::Roll& roll) {
    const Action action{
        act::Test{position.battle().id_of(tried_unit), roll, test.id, position.battle().id_of(tried_enemy)}, true};
    for (std::size_t stage = 0; stage < (roll.outcome.empty() ? test.throws() : 1); ++stage) {
        position.apply(action);
    }
    return position.battle();
}

/// The total of a test that would finish its target. Where losses wait for a later rule, it is one for each base.
double total_to_finish(const Ruleset& ruleset, const Unit& struck, const Test& test) {
    const Position position = facing_each_other(ruleset, struck, struck, std::nullopt);
    constexpr int most_total = 64;
    constexpr double telling_loss = 0.25;
    const Unit& target = *position.battle().units[tried_enemy.index];
    for (int total = 1; total <= most_total; total += (total + 1) / 2) {
        const double lost = bases_lost(position.ruleset(), target, after_test(position, test, {.result = total}));
        if (lost >= telling_loss) {
            return total / lost;
        }
    }
    return static_cast<double>(bases_of(position.ruleset(), target));
}

double harm_by(const Position& position, const Test& test, const Abilities& struck) {
    const Battle& battle = position.battle();
    const rules::TestSheet sheet =
        rules::test_sheet(position.ruleset(), battle, position.command(),
                          {battle.id_of(tried_unit), {}, test.id, battle.id_of(tried_enemy)});
    const std::optional<double> average = rules::average_total(sheet);
    if (!average) {
        return unknown_harm;
    }
    if (sheet.chances.empty()) {
        const auto [total, is_new] = struck.finished_by.try_emplace(&test);
        total->second = is_new ? total_to_finish(position.ruleset(), struck.sample, test) : total->second;
        return std::max(0.0, *average) / total->second;
    }
    double harm = 0;
    for (const auto& [result, chance] : sheet.chances) {
        const Battle after = after_test(position, test, {.outcome = result->id});
        harm += chance.ways / chance.outcomes * setback_of(position.ruleset(), *battle.units[tried_enemy.index], after);
    }
    return harm;
}

double most_harm(const Position& position, const Abilities& struck) {
    double most = 0;
    for (const Test& test : position.ruleset().tests) {
        most = may_attack(position, test) ? std::max(most, harm_by(position, test, struck)) : most;
    }
    return most;
}

Footing footing_on(const Position& position, const TerrainType& type) {
    const auto number = [&](const expr::Expression& expression) {
        return rules::reckon(position.ruleset(), position.battle(), position.command(), tried_unit, expression)
            .number.value_or(1);
    };
    if (number(type.passable) == 0) {
        return Footing::Barred;
    }
    bool upsets = type.bad_going;
    if (!type.crossing_raises.empty()) {
        const Unit& unit = *position.battle().units[tried_unit.index];
        Position after = position;
        after.apply({act::RaiseEvent{unit.id, type.crossing_raises}, true});
        upsets = setback_of(position.ruleset(), unit, after.battle()) > 0;
    }
    return upsets || number(type.cost) > 1 ? Footing::Bad : Footing::Good;
}

bool fact_holds(const Position& position, std::string_view id) {
    const Catalogue<Fact>& facts = position.ruleset().facts;
    const Fact* fact = facts.find(id);
    const FactValue* value = fact ? &position.report().units[tried_unit.index].facts[fact - facts.data()] : nullptr;
    return !value || !value->known || value->value != 0;
}

Abilities try_out(const Ruleset& ruleset, Unit sample) {
    const Position position = facing_each_other(ruleset, sample, sample, far_apart);
    const Measurements& measurements = position.layout().units[tried_unit.index].measurements;
    Abilities abilities{.role = role_of(ruleset, sample),
                        .price = rules::price_of(ruleset, sample).points.value_or(0),
                        .bases = std::max(1LL, bases_of(ruleset, sample)),
                        .front = std::max(1, measurements.front),
                        .size = measurements.size,
                        .move = unknown_move,
                        .charge = unknown_move,
                        .can_move = fact_holds(position, spelling(Variable::CanMove)),
                        .has_flanks = fact_holds(position, rules::has_flanks_fact),
                        .footing = std::vector(ruleset.terrain.size(), Footing::Good)};
    try {
        abilities.move = planning::allowance_of(position).value_or(unknown_move);
        abilities.charge = planning::allowance_of(as_charging(position)).value_or(unknown_move);
        abilities.range = planning::range_of(ruleset, sample);
        const Position playing = in_sequence(position);
        std::ranges::transform(ruleset.terrain, abilities.footing.begin(),
                               [&](const TerrainType& type) { return footing_on(playing, type); });
    } catch (const expr::Error&) {
        abilities.range = 0; // The referee says which rule fails, once it is needed.
    }
    abilities.sample = std::move(sample);
    return abilities;
}

} // namespace

std::shared_ptr<KnownAbilities> KnownAbilities::under(const Ruleset& ruleset) {
    constexpr std::size_t most_rulesets = 4;
    constexpr std::size_t most_known = 2'000;
    thread_local std::map<std::uint64_t, std::shared_ptr<KnownAbilities>> all;
    if (all.size() > most_rulesets) {
        all.clear();
    }
    std::shared_ptr<KnownAbilities>& known = all[ruleset.serial.number()];
    if (!known || known->known_.size() > most_known) {
        known = std::make_shared<KnownAbilities>(ruleset);
    }
    return known;
}

const Abilities& KnownAbilities::of(const Unit& unit) {
    Unit sample = sample_of(ruleset_, unit);
    const std::size_t hash = std::hash<std::string>()(sample.type) + static_cast<std::size_t>(sample.count);
    const auto [first, last] = known_.equal_range(hash);
    const auto known = std::find_if(first, last, [&](const auto& each) { return each.second.sample == sample; });
    return (known != last ? known : known_.emplace(hash, try_out(ruleset_, std::move(sample))))->second;
}

const Abilities& KnownAbilities::changed(const Abilities& abilities, const std::string& formation,
                                         const std::string& gun) {
    Unit unit = abilities.sample;
    if (!formation.empty() && formation != unit.formation) {
        static_cast<Stance&>(unit) = {.formation = formation, .gun = unit.gun};
    }
    unit.gun = gun.empty() ? unit.gun : gun;
    return of(unit);
}

double KnownAbilities::harm(Attack attack, const Abilities& striker, const Abilities& struck) const {
    constexpr double usual_share_of_range = 0.6;
    const auto [known, is_new] = striker.harm.try_emplace({&struck, attack});
    if (is_new && (attack == Attack::Blows || striker.range > 0)) {
        const auto apart = attack == Attack::Shots ? std::optional(striker.range * usual_share_of_range) : std::nullopt;
        known->second = most_harm(facing_each_other(ruleset_, striker.sample, struck.sample, apart), struck);
    }
    return known->second;
}

} // namespace sandtable::play
