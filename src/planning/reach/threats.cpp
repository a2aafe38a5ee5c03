#include "sandtable/planning/threats.hpp"

#include "first_turn.hpp"
#include "outlook_parts.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/measuring.hpp"
#include "sandtable/rules/route.hpp"

namespace sandtable::planning {
namespace {

/// The deployment as the rules would see it in the first turn, whatever the phase.
Game as_first_turn(Game game) {
    game.battle.turn = 1;
    game.battle.stage = Stage();
    return game;
}

/// A position that is used again works out only what has changed.
rules::Position& set_to(std::optional<rules::Position>& position, Game game) {
    if (position) {
        position->become(std::move(game.battle));
        return *position;
    }
    return position.emplace(std::move(game));
}

/// Whether two units differ in more than where they stand.
bool differ_as_troops(Unit one, const Unit& other) {
    one.at = other.at;
    return one != other;
}

/// The table on which threats are judged. What it is given must outlive it.
class OpeningTable {
public:
    /// `trial` is any position under the same rules, or none. It is used to try a unit further forward.
    OpeningTable(const Game& deployed, const Report& report, std::optional<rules::Position>& trial)
        : game_(as_first_turn(deployed)), report_(report), trial_(trial) {}

    /// Adds what the unit could do to each of the targets.
    void add_threats(std::size_t unit, const FirstTurn& first, std::vector<std::size_t> targets,
                     std::vector<Threat>& all) {
        try {
            for (const std::size_t target : targets) {
                add_charge({Holder::Unit, unit}, first, {Holder::Unit, target}, all);
            }
            if (first.shooting) {
                add_shots(unit, first, std::move(targets), all);
            }
        } catch (const expr::Error&) {
            return; // The unit's card says which rule fails.
        }
    }

    void add_ground(std::size_t unit, const FirstTurn& first, DangerousGround& ground) {
        const auto add = [&](Threat::Kind kind, std::vector<Area> areas) {
            std::ranges::move(areas, std::back_inserter(ground.areas.at(static_cast<std::size_t>(kind))));
        };
        try {
            add(Threat::Kind::Charge, charge_lanes(unit, first));
            if (first.shooting) {
                add(Threat::Kind::Shot, field_of_fire(game_, report_, sight_, unit, *first.shooting));
            }
            if (const rules::Position* forward = after_advance(unit, first)) {
                const rules::Sight sight(forward->ruleset(), forward->battle(), forward->layout());
                add(Threat::Kind::ShotAfterAdvance,
                    field_of_fire(forward->game(), forward->layout(), sight, unit, *first.shooting));
            }
        } catch (const expr::Error&) {
            return; // The unit's card says which rule fails.
        }
    }

private:
    [[nodiscard]] bool are_within(std::size_t one, std::size_t other, double distance) const {
        const Footprint& own = report_.units[one].footprint;
        const Footprint& theirs = report_.units[other].footprint;
        return own.bounds().grown(distance).meets(theirs.bounds()) &&
               within(shortest_line(own.hull(), theirs.hull()).length(), distance);
    }

    void add_charge(Subject unit, const FirstTurn& first, Subject target, std::vector<Threat>& all) const {
        if (first.charge <= 0 || !are_within(unit.index, target.index, first.charge)) {
            return;
        }
        const bool reaches = may_charge(*game_.ruleset, game_.battle, report_, unit, game_.battle.id_of(target)) &&
                             routes_.can_charge(unit, target, first.wheel, first.charge);
        if (reaches || rules::reaches_into(report_.units[unit.index].body(), rules::Arc::Front,
                                           report_.units[target.index].footprint)) {
            all.push_back({unit, target, Threat::Kind::Charge, !reaches});
        }
    }

    void add_shots(std::size_t unit, const FirstTurn& first, std::vector<std::size_t> targets,
                   std::vector<Threat>& all) {
        const auto take_those_hit = [&](const Report& report, const rules::Sight& sight, Threat::Kind kind) {
            std::erase_if(targets, [&](std::size_t target) {
                const bool hit = is_in_range_and_arc(report.units[unit], *first.shooting, report.units[target]) &&
                                 sight.sees({Holder::Unit, unit}, {Holder::Unit, target});
                if (hit) {
                    all.push_back({{Holder::Unit, unit}, {Holder::Unit, target}, kind});
                }
                return hit;
            });
        };
        std::erase_if(targets, [&](std::size_t target) {
            return !are_within(unit, target, first.shooting->range + first.advance);
        });
        if (targets.empty()) {
            return;
        }
        take_those_hit(report_, sight_, Threat::Kind::Shot);
        if (const rules::Position* forward = targets.empty() ? nullptr : after_advance(unit, first)) {
            take_those_hit(forward->layout(), rules::Sight(forward->ruleset(), forward->battle(), forward->layout()),
                           Threat::Kind::ShotAfterAdvance);
        }
        for (const std::size_t target : targets) {
            if (is_in_range_and_arc(report_.units[unit], *first.shooting, report_.units[target])) {
                all.push_back({{Holder::Unit, unit}, {Holder::Unit, target}, Threat::Kind::Shot, true});
            }
        }
    }

    /// The table once a shooter has gone straight ahead as far as it may. Null if it cannot. It lasts until the next.
    [[nodiscard]] const rules::Position* after_advance(std::size_t unit, const FirstTurn& first) {
        const Vec ahead = ahead_of(report_.units[unit].at->facing);
        const double length =
            first.advance > 0 ? routes_.furthest({{game_.battle.units[unit]->id, ahead}}, first.advance, false).length
                              : 0;
        if (within(length, 0)) {
            return nullptr;
        }
        Battle battle = game_.battle;
        Unit& moved = battle.units[unit].edit();
        const Motion motion{ahead * length};
        moved.at = moved.at ? std::optional(motion(*moved.at)) : std::nullopt;
        for (LooseStand& stand : moved.stands) {
            stand.pose = motion(stand.pose);
        }
        return &set_to(trial_, {game_.ruleset, std::move(battle)});
    }

    /// The ground that the unit's front sweeps, after each of several wheels.
    [[nodiscard]] std::vector<Area> charge_lanes(std::size_t unit, const FirstTurn& first) const {
        constexpr double widest_step = 3;
        constexpr double front_arc = 45;
        const Footprint& footprint = report_.units[unit].footprint;
        const double most = first.only_ahead ? std::min(first.wheel, front_arc) : first.wheel;
        const int steps = static_cast<int>(std::ceil(most / widest_step));
        std::vector<Area> lanes;
        for (int step = -steps; step <= steps && first.charge > 0; ++step) {
            const Motion wheel = rules::wheel_of(report_.units[unit].body(), most * step / std::max(1, steps));
            const double left = first.charge - rules::furthest_travel(footprint, wheel);
            if (left > 0) {
                const Box hull = footprint.hull().moved(wheel);
                const Vec whole = -hull.back() * left;
                const Vec run = whole * routes_.share_over_ground({Holder::Unit, unit}, wheel, {whole}, left);
                const auto corners = hull.corners();
                lanes.push_back({corners[0], corners[0] + run, corners[1] + run, corners[1]});
            }
        }
        return lanes;
    }

    Game game_;
    const Report& report_;
    std::optional<rules::Position>& trial_;
    rules::Routes routes_{*game_.ruleset, game_.battle, report_};
    rules::Sight sight_{*game_.ruleset, game_.battle, report_};
};

bool is_known_enemy(const Unit& unit, const std::string& side) {
    return unit.side != side && !unit.hidden && unit.on_table();
}

Unit as_one_model(const Ruleset& ruleset, const Character& character) {
    constexpr double widest_horse = 45;
    Unit unit;
    static_cast<Piece&>(unit) = character;
    unit.record = {};
    unit.base = base_of(ruleset, character);
    const Emblem emblem = character.mount.empty()           ? Emblem::Foot
                          : unit.base->width > widest_horse ? Emblem::Claw
                                                            : Emblem::Horse;
    const auto type = std::ranges::find(ruleset.types, emblem, &TroopType::emblem);
    unit.type = (type == ruleset.types.end() ? ruleset.types.front() : *type).id;
    return unit;
}

/// Makes units of the characters who count as such, and answers what each unit then is in the real battle.
std::vector<Subject> enrol_lone_characters(Game& game) {
    Battle& battle = game.battle;
    std::vector<Subject> pieces = battle.subjects(Holder::Unit);
    if (game.ruleset->has_command_rules()) {
        return pieces;
    }
    for (const Subject each : battle.subjects(Holder::Character)) {
        if (const Character& character = *battle.characters[each.index]; character.at) {
            battle.units.emplace_back(as_one_model(*game.ruleset, character));
            pieces.push_back(each);
        }
    }
    std::erase_if(battle.characters, [](const auto& character) { return character->at.has_value(); });
    return pieces;
}

} // namespace

void Threats::follow_rules(const Game& game) {
    if (ruleset_ != game.ruleset) {
        *this = {};
        ruleset_ = game.ruleset;
    }
}

const FirstTurn& Threats::first_turn_of(const Game& game, const Unit& unit) {
    follow_rules(game);
    const auto [known, is_new] = known_.try_emplace(unit.id);
    if (is_new || differ_as_troops(known->second.first, unit)) {
        known->second = {unit, try_first_turn(*game.ruleset, unit)};
    }
    return known->second.second;
}

std::vector<Threat> Threats::involving(const Game& real, const Report& report, const std::string& side,
                                       std::optional<Subject> only) {
    follow_rules(real);
    Game game = real;
    const std::vector<Subject> pieces = enrol_lone_characters(game);
    const bool has_characters = pieces.size() > real.battle.units.size();
    std::vector<std::size_t> own;
    std::vector<std::size_t> enemies;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Unit& unit = *game.battle.units[i];
        if (is_known_enemy(unit, side)) {
            enemies.push_back(i);
        } else if (unit.side == side && unit.on_table() && only.value_or(pieces[i]) == pieces[i]) {
            own.push_back(i);
        }
    }
    std::vector<Threat> all;
    OpeningTable table(game, has_characters ? set_to(with_characters_, game).report() : report, advanced_);
    for (const auto& [units, targets] : {std::tie(enemies, own), std::tie(own, enemies)}) {
        for (const std::size_t unit : units) {
            table.add_threats(unit, first_turn_of(game, *game.battle.units[unit]), targets, all);
        }
    }
    for (Threat& threat : all) {
        threat = {pieces[threat.from.index], pieces[threat.to.index], threat.kind, threat.thwarted};
    }
    return all;
}

std::vector<Threat> Threats::around(const Game& game, const Report& report, Subject piece) {
    return involving(game, report, game.battle.side_of(piece), piece);
}

std::vector<Threat> Threats::of_side(const Game& game, const Report& report, const std::string& side) {
    std::vector<Threat> all = involving(game, report, side, std::nullopt);
    std::erase_if(all, std::mem_fn(&Threat::thwarted));
    return all;
}

std::shared_ptr<const DangerousGround> Threats::ground_for(const Game& game, const std::string& side) {
    follow_rules(game);
    Game all = game;
    std::ignore = enrol_lone_characters(all);
    Game enemies{game.ruleset};
    static_cast<Setting&>(enemies.battle) = game.battle;
    enemies.battle.terrain = game.battle.terrain;
    std::ranges::copy_if(all.battle.units, std::back_inserter(enemies.battle.units),
                         [&](const auto& unit) { return is_known_enemy(*unit, side); });
    if (ground_ && ground_->side == side && enemies.battle == enemies_.battle) {
        return ground_;
    }
    Game leaderless = enemies;
    std::ranges::for_each(leaderless.battle.units, [](auto& unit) { unit.edit().brigade.clear(); });
    const Report report = rules::check(*game.ruleset, leaderless.battle);
    DangerousGround ground{side};
    OpeningTable table(leaderless, report, advanced_);
    for (std::size_t i = 0; i < report.units.size(); ++i) {
        table.add_ground(i, first_turn_of(game, *enemies.battle.units[i]), ground);
    }
    enemies_ = std::move(enemies);
    return ground_ = std::make_shared<const DangerousGround>(std::move(ground));
}

} // namespace sandtable::planning
