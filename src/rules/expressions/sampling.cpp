#include "sandtable/rules/sampling.hpp"

#include "rules/expressions/world.hpp"
#include "rules/layout/formation_legality.hpp"
#include "rules/layout/layout.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/remarks.hpp"

#include <numeric>
#include <span>
#include <tuple>

namespace sandtable::rules {
namespace {

constexpr auto common_counts = std::to_array({1, 2, 3, 4, 5, 6, 8, 10, 12, 20});
constexpr int most_skirmishers_tried = 10;

std::vector<int> swept_counts(const Formation& formation) {
    std::vector<int> counts(60);
    std::iota(counts.begin(), counts.end(), 1);
    counts.insert(counts.end(), {formation.least_bases, 100, 200, limits::bases_in_unit});
    return counts;
}

/// Units of one type: a plain one, then one with each gun state, race and weapon.
std::vector<Unit> sample_units(const Ruleset& ruleset, const TroopType& type) {
    Unit plain;
    plain.type = type.id;
    const Ids races = type.identity == Identity::Race ? ruleset.races.ids() : Ids();
    plain.race = races.empty() ? "" : races.front();
    std::vector<Unit> units{plain};
    for (const GunState& state : ruleset.gun_states) {
        if (type.guns) {
            units.emplace_back(plain).gun = state.id;
        }
    }
    for (const Weapon& weapon : ruleset.weapons) {
        units.emplace_back(plain).weapons = {weapon.id};
    }
    for (const std::string& race : races) {
        units.emplace_back(plain).race = race;
    }
    plain.weapons = ruleset.weapons.ids();
    units.push_back(plain);
    for (const std::string& race : races) {
        units.emplace_back(plain).race = race;
    }
    return units;
}

/// A sample unit alone in the first turn of a battle.
struct InBattle {
    InBattle(const Ruleset& ruleset, const Unit& unit, const Formation* formation, const Measurements& measurements)
        : battle(battle_of(unit)), report{.units = {{{formation, measurements}}}}, world(ruleset, battle, report),
          scope(world, {}) {}

    static Battle battle_of(const Unit& unit) {
        Battle alone;
        alone.units = {unit};
        alone.turn = 1;
        return alone;
    }

    Battle battle;
    Report report;
    World world;
    PieceScope scope;
};

/// A sample has no commander, target or neighbours, so dividing by their numbers proves nothing.
bool asks_of_others(const std::string& expression) {
    const auto is_used = [&](std::string_view word) { return expression.find(word) != std::string::npos; };
    return std::ranges::any_of(spellings(Relation{}),
                               [&](std::string_view word) { return is_used(std::string(word) + '.'); }) ||
           is_used("count(") || is_used("sum(");
}

void try_effects(const Effects& effects, const PieceScope& scope) {
    for (const Effect& effect : effects) {
        const auto* say = std::get_if<effect::Say>(&effect.does);
        std::ignore = effect.when.holds(scope) && say ? scope.say(say->sentence) : Message();
    }
}

class Sampler {
public:
    explicit Sampler(const Ruleset& ruleset) : ruleset_(ruleset) {}

    void try_formation(const Formation& formation) {
        formation_ = &formation;
        allowed_ = made_ = undecided_ = false;
        for (const TroopType& type : ruleset_.types) {
            if (!spent() && formation.open_to(type.id)) {
                try_type(type);
            }
        }
        if (!made_ && !undecided_ && !spent()) {
            (allowed_ ? result.impossible_formations : result.unusable_formations).push_back(formation.id);
        }
    }

    SamplingResult result;

private:
    [[nodiscard]] bool spent() const { return steps_ > 1'000'000; }

    void try_type(const TroopType& type) {
        const std::vector<Unit> units = sample_units(ruleset_, type);
        const Unit* first_allowed = nullptr;
        for (const Unit& unit : units) {
            // Every count for the first unit that may use it; once it has been made, the usual count for the others.
            const bool brief = made_ && first_allowed;
            const std::array usual{type.usual_count};
            if (try_counts(unit, brief ? std::span<const int>(usual) : common_counts, brief) && !first_allowed) {
                first_allowed = &unit;
            }
        }
        if (!made_) {
            try_counts(first_allowed ? *first_allowed : units.front(), swept_counts(*formation_), true);
        }
        for (Unit unit = first_allowed ? *first_allowed : units.front();
             !made_ && ruleset_.skirmishers && unit.skirmishers < most_skirmishers_tried;) {
            ++unit.skirmishers;
            try_counts(unit, common_counts, true);
        }
    }

    /// Whether the unit may use the formation at any of the counts.
    bool try_counts(Unit unit, std::span<const int> counts, bool stop_when_made) {
        bool allowed = false;
        for (const int count : counts) {
            unit.count = count;
            const bool grid = formation_->shape == Shape::Grid;
            for (int files = grid ? count : 1; files > 0 && !spent(); --files) {
                steps_ += grid ? 0 : count;
                measurements_ = grid ? grid_measurements(ruleset_, unit, *formation_, files)
                                     : lay_out(ruleset_, unit, *formation_).measurements;
                bool fits = false;
                undecided_ |= !attempt(unit, {"formations", formation_->id}, [&] {
                    if (!prohibition(ruleset_, unit, *formation_, measurements_)) {
                        allowed = allowed_ = true;
                        fits = numbers_fit(ruleset_, unit, *formation_, measurements_);
                    }
                });
                if (fits) {
                    made_ = true;
                    try_rules(unit);
                    if (stop_when_made) {
                        return true;
                    }
                }
            }
        }
        return allowed;
    }

    /// Everything that the ruleset may ask of a unit that stands legally.
    void try_rules(const Unit& unit) {
        const PieceScope deployed(ruleset_, unit, formation_, measurements_);
        attempt(unit, {"formations", formation_->id}, [&] {
            if (formation_->shape == Shape::Grid) {
                const Measurements one_rank = grid_measurements(ruleset_, unit, *formation_, unit.count);
                std::ignore = formation_->usual_files(PieceScope(ruleset_, unit, formation_, one_rank));
            }
            std::ignore = formation_warnings(unit, *formation_, deployed);
        });
        for (std::size_t i = 0; i < ruleset_.facts.size(); ++i) {
            if (ruleset_.facts[i].of != Holder::Unit) {
                continue;
            }
            const bool overridden = formation_->facts.contains(i);
            attempt(unit, overridden ? Ids{"formations", formation_->id} : Ids{"facts", ruleset_.facts[i].id}, [&] {
                const Fact& fact = ruleset_.facts[i];
                std::ignore = deployed.say(deployed.fact(i).is_true() ? fact.says : fact.says_not);
                std::ignore = deployed.rule_for(i).assumed_when(deployed);
            });
        }
        for (const Reminder& reminder : ruleset_.reminders) {
            attempt(unit, {"reminders", reminder.id},
                    [&] { std::ignore = reminder.when.holds(deployed) ? deployed.say(reminder.says) : Message(); });
        }
        try_play(unit);
    }

    /// The rules that apply only once the battle has begun.
    void try_play(const Unit& unit) {
        Unit fighting = unit;
        fighting.lost_since_check = 1;
        const InBattle fighter(ruleset_, fighting, formation_, measurements_);
        const PieceScope& in_battle = fighter.scope;
        for (const Event& event : ruleset_.events) {
            attempt(unit, {"events", event.id}, [&] {
                if (event.of == Holder::Unit && !in_battle.broken(event.allow)) {
                    try_effects(event.effects, in_battle);
                }
            });
        }
        attempt(unit, {"movement"}, [&] {
            std::ignore = ruleset_.movement.allowance(in_battle);
            for (const MoveNote& note : ruleset_.movement.notes) {
                std::ignore = note.before(in_battle) + note.after(in_battle);
            }
        });
        if (ruleset_.open_order && formation_->has_open_order) {
            attempt(unit, {"open_order"}, [&] { std::ignore = in_battle.broken(ruleset_.open_order->allow); });
        }
        if (ruleset_.reform) {
            Unit shaken = unit;
            for (const Attribute& state : ruleset_.attributes) {
                if (state.means == StateMeaning::Disorder) {
                    shaken.record.set(state, true);
                }
            }
            const InBattle disordered(ruleset_, shaken, formation_, measurements_);
            const PieceScope& reforming = disordered.scope;
            attempt(unit, {"reform"}, [&] {
                std::ignore = reforming.broken(ruleset_.reform->allow);
                for (const ReformWay& way : ruleset_.reform->ways) {
                    std::ignore = way.when(reforming);
                }
            });
        }
        attempt(unit, {"losses"}, [&] { std::ignore = ruleset_.losses.when.holds(in_battle); });
    }

    /// False if an expression gave no number.
    template <class Question>
    bool attempt(const Unit& unit, const Ids& rule, const Question& question) {
        ++steps_;
        try {
            question();
            return true;
        } catch (const expr::Unknown&) {
            steps_ += 20;
            return false;
        } catch (const expr::NotANumber& error) {
            steps_ += 20; // Throwing is slow.
            if (!asks_of_others(error.expression) &&
                std::ranges::count(result.failures, error.expression, &FailedExpression::text) == 0) {
                result.failures.push_back(
                    {error.expression, rule,
                     describe_formation(ruleset_, unit, {formation_, measurements_}) + ", of the type " + unit.type});
            }
            return false;
        }
    }

    const Ruleset& ruleset_;
    long long steps_ = 0;
    const Formation* formation_ = nullptr;
    Measurements measurements_;
    bool allowed_ = false;
    bool made_ = false;
    bool undecided_ = false;
};

} // namespace

SamplingResult test_on_samples(const Ruleset& ruleset) {
    Sampler sampler(ruleset);
    for (const Formation& formation : ruleset.formations) {
        sampler.try_formation(formation);
    }
    for (const Race& race : ruleset.races) {
        if (race.follows.empty() && ruleset.has_command_rules()) {
            sampler.result.leaderless_races.push_back(race.id);
        }
    }
    return std::move(sampler.result);
}

} // namespace sandtable::rules
