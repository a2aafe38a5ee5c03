#include "tactics.hpp"

#include "instructions.hpp"
#include "sandtable/model/messages/reasons.hpp"
#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/measuring.hpp"
#include "steering.hpp"

namespace sandtable::play {

namespace {

using Aim = Intent::Aim;
using Units = std::vector<const Troops*>;

constexpr std::size_t enemies_weighed = 4;
/// Shooters close to this share of their range.
constexpr double good_range = 0.8;

/// Turns the intents of one side into instructions, party by party.
class Staff {
public:
    Staff(const Field& field, const Decision& decision, bool explains)
        : field_(field), instructions_(field, decision), traffic_(field), explains_(explains) {}

    void instruct(const Party& party, const Intent& intent) {
        try {
            follow(party, intent);
        } catch (const expr::Error&) {
            stand(party.members, why(messages::reason_no_way)); // The referee says which rule fails.
        }
    }

    /// Those who only hold are told last, in case orders are scarce.
    [[nodiscard]] Answer finish() {
        for (const auto& [troops, reason] : holding_) {
            instructions_.give({troops}, {}, reason);
        }
        return instructions_.finish();
    }

private:
    template <class Words, class... Values>
    [[nodiscard]] Message why(const Words& words, const Values&... values) const {
        return explains_ ? words(values...) : Message();
    }

    void follow(const Party& party, const Intent& intent) {
        const Troops* enemy = intent.enemy;
        switch (intent.aim) {
        case Aim::Stand:
            if (enemy && field_.can_shoot(party.first(), *enemy)) {
                shoot(party.first(), *enemy);
            }
            return stand(party.members, party.first().engaged    ? why(messages::reason_fights)
                                        : field_.enemies.empty() ? why(messages::reason_no_enemy)
                                                                 : why(messages::reason_waits));
        case Aim::Attack:
            if (charge(party, *enemy)) {
                return;
            }
            return march(party, closing_with(party, *enemy), why(messages::reason_closes, *enemy->unit));
        case Aim::KeepPace:
            return march(party, closing_with(party, *enemy, field_.pace_of_line()),
                         why(messages::reason_keeps_pace, *enemy->unit));
        case Aim::Skirmish:
            return skirmish(party, *enemy);
        case Aim::StandOff:
            return march(party, {.toward = enemy->body.centre, .is_wary = true},
                         why(messages::reason_stands_off, *enemy->unit), why(messages::reason_waits));
        case Aim::Outflank:
            return march(party, {beside(party, *enemy)}, why(messages::reason_outflanks, *enemy->unit));
        case Aim::Face:
            return march(party, {.toward = enemy->body.centre, .most_run = 0},
                         why(messages::reason_faces, *enemy->unit), why(messages::reason_waits));
        case Aim::Retire:
            instructions_.give(party.members, {OrderKind::Retire}, why(messages::reason_retires, *enemy->unit));
            return stand(party.members, why(messages::reason_no_way));
        case Aim::Occupy:
            return occupy(party, intent);
        }
    }

    /// Those that have been told nothing yet reform, shoot or hold.
    void stand(const Units& units, const Message& reason) {
        for (const Troops* troops : units) {
            if (instructions_.has_any(*troops)) {
                continue;
            }
            const Troops* target = field_.best_shot(*troops);
            if (!reform(*troops) && !(target && shoot(*troops, *target)) && !unlimber(*troops)) {
                holding_.try_emplace(troops, reason);
            }
            traffic_.fixed.push_back(troops->body);
        }
    }

    bool reform(const Troops& troops) {
        return troops.disordered && !troops.engaged &&
               instructions_.give({&troops}, {OrderKind::Reform}, why(messages::reason_reforms));
    }

    bool shoot(const Troops& troops, const Troops& target) {
        return instructions_.give({&troops}, {.target = target.unit->id}, why(messages::reason_shoots, *target.unit));
    }

    /// Those who cannot reach the enemy charge another that they can, or else keep up.
    bool charge(const Party& party, const Troops& enemy) {
        Units rest;
        for (const Troops* member : party.members) {
            Units targets{&enemy};
            if (party.members.size() > 1) {
                targets = member->abilities->is_shooter() ? Units()
                                                          : field_.enemies_near(member->body.front(), enemies_weighed);
            }
            const auto charges = [&](const Troops* target) {
                const rules::Arc face = rules::arc_at(target->body, member->body.centre);
                const bool is_flank = face == rules::Arc::LeftFlank || face == rules::Arc::RightFlank;
                double& taken = taken_[{target, face}];
                const double room = 2 * (is_flank ? target->body.half_depth : target->body.half_width) - taken;
                const bool goes =
                    (taken == 0 || room > member->body.half_width) && field_.can_charge(*member, *target) &&
                    instructions_.give({member}, {OrderKind::Charge, target->unit->id}, why_charge(*member, *target));
                taken += goes ? 2 * member->body.half_width : 0;
                return goes;
            };
            if (std::ranges::none_of(targets, charges)) {
                rest.push_back(member);
            }
        }
        if (rest.size() == party.members.size()) {
            return false;
        }
        std::erase_if(rest, [&](const Troops* member) {
            const Troops* target = field_.best_shot(*member);
            return target && shoot(*member, *target);
        });
        instructions_.give(rest, {OrderKind::Advance}, why(messages::reason_brigade));
        stand(rest, why(messages::reason_brigade));
        return true;
    }

    [[nodiscard]] Message why_charge(const Troops& own, const Troops& enemy) const {
        if (!explains_ || enemy.routing || enemy.engaged) {
            return enemy.routing ? why(messages::reason_flees) : why(messages::reason_joins);
        }
        if (enemy.abilities->has_flanks && rules::arc_at(enemy.body, own.body.centre) != rules::Arc::Front) {
            return messages::reason_flank();
        }
        return field_.odds(own, enemy) > 1 ? messages::reason_stronger() : messages::reason_first_blow();
    }

    [[nodiscard]] static Steering closing_with(const Party& party, const Troops& enemy, double most_run = unbounded) {
        const double brigade_front = party.body.half_width - party.first().body.half_width;
        return {.toward = enemy.body.centre, .slack = brigade_front + enemy.body.half_width / 2, .most_run = most_run};
    }

    /// A point from which the party could turn onto the enemy's nearer flank.
    [[nodiscard]] static Vec beside(const Party& party, const Troops& enemy) {
        const double hand = dot(party.body.centre - enemy.body.centre, enemy.body.right) < 0 ? -1 : 1;
        return enemy.body.centre +
               enemy.body.right * (hand * (enemy.body.half_width + 2 * party.body.half_width + party.move / 2));
    }

    void skirmish(const Party& party, const Troops& enemy) {
        double range = 0;
        for (const Troops* member : party.members) {
            if (field_.best_shot(*member)) {
                return stand(party.members, why(messages::reason_brigade));
            }
            range = std::max(range, when_firing(*member).range);
        }
        const bool is_near = gap_between(party.body, enemy.body) < good_range * range;
        if (is_near && party.first().abilities->range == 0 && unlimber(party.first())) {
            return stand(party.members, why(messages::reason_brigade));
        }
        if (const std::optional<Vec> cover = is_near ? std::nullopt : cover_toward(party, enemy, range)) {
            return march(party, {*cover}, why(messages::reason_cover));
        }
        // Troops who are near enough, and face him, and still have no shot, have something in their way.
        const bool must_turn = rules::arc_at(party.body, enemy.body.centre) != rules::Arc::Front;
        const bool stays =
            party.first().abilities->role == BattleRole::Artillery && gap_between(party.body, enemy.body) < range;
        if (stays || (is_near && must_turn)) {
            return march(party, {.toward = enemy.body.centre, .most_run = 0}, why(messages::reason_faces, *enemy.unit),
                         why(messages::reason_waits));
        }
        march(party,
              {.toward = enemy.body.centre,
               .slack = party.body.half_width,
               .short_by = is_near ? range / 3 : good_range * range},
              why(messages::reason_range, *enemy.unit));
    }

    /// The middle of some cover that is on the way, and from which the enemy is in range.
    [[nodiscard]] std::optional<Vec> cover_toward(const Party& party, const Troops& enemy, double range) const {
        for (const Terrain& terrain : *field_.battle.terrain) {
            const TerrainType* type = field_.ruleset.terrain.find(terrain.type);
            if (!type || type->cover == 0 || terrain.region.width ||
                footing_of(field_, party, terrain) != Footing::Good) {
                continue;
            }
            const Vec middle = terrain.region.bounds().centre();
            if (norm(middle - party.body.centre) < 2 * party.move && norm(middle - enemy.body.centre) < range &&
                rules::arc_at(party.body, middle) == rules::Arc::Front && !terrain.region.contains(party.body.centre)) {
                return middle;
            }
        }
        return std::nullopt;
    }

    void occupy(const Party& party, const Intent& intent) {
        if (norm(party.body.nearest(intent.place) - intent.place) > intent.within) {
            return march(party, {intent.place, party.body.half_width}, why(messages::reason_takes, intent.place_name));
        }
        const Message holds = why(messages::reason_holds, intent.place_name);
        if (!intent.enemy || field_.best_shot(party.first())) {
            return stand(party.members, holds);
        }
        march(party, {.toward = intent.enemy->body.centre, .most_run = 0}, holds, holds);
    }

    /// The same battery with its guns in the state that suits it best.
    template <class Merit>
    [[nodiscard]] const Abilities& best_gun_state(const Troops& troops, const Merit& merit) const {
        const Abilities* best = troops.abilities;
        const TroopType* type = field_.ruleset.types.find(troops.unit->type);
        for (std::size_t i = 0; type && type->guns && i < field_.ruleset.gun_states.size(); ++i) {
            const Abilities& other = field_.known->changed(*troops.abilities, {}, field_.ruleset.gun_states[i].id);
            best = merit(other) > merit(*best) ? &other : best;
        }
        return *best;
    }

    [[nodiscard]] const Abilities& when_firing(const Troops& troops) const {
        return best_gun_state(troops, [](const Abilities& abilities) { return abilities.range; });
    }

    bool unlimber(const Troops& troops) {
        const Abilities& firing = when_firing(troops);
        return troops.abilities->range == 0 && &firing != troops.abilities &&
               instructions_.give({&troops}, {.gun = firing.sample.gun}, why(messages::reason_to_fight));
    }

    [[nodiscard]] bool has_room(const Troops& troops, Size size) const {
        const Box formed = Box::at({troops.body.front(), facing_of(troops.ahead())}, size);
        const auto is_clear = [&](const Troops& other) {
            return &other == &troops ||
                   separation(other.body, formed) >= (other.unit->side == field_.side ? troops.gap : 0);
        };
        return std::ranges::all_of(field_.friends, is_clear) && std::ranges::all_of(field_.enemies, is_clear);
    }

    /// Tries the formations for which `merit` is above nothing, the best first.
    template <class Merit>
    bool change_formation(const Troops& troops, const Merit& merit, const Message& reason) {
        std::vector<std::pair<double, const Formation*>> all;
        for (const Formation& formation : field_.ruleset.formations) {
            if (formation.id == troops.unit->formation || !formation.open_to(troops.unit->type)) {
                continue;
            }
            if (const Abilities& abilities = field_.known->changed(*troops.abilities, formation.id, {});
                abilities.can_move && has_room(troops, abilities.size) && merit(formation, abilities) > 0) {
                all.emplace_back(-merit(formation, abilities), &formation);
            }
        }
        std::ranges::sort(all);
        return std::ranges::any_of(all, [&](const auto& each) {
            return instructions_.give({&troops}, {.kind = OrderKind::Form, .formation = each.second->id}, reason);
        });
    }

    /// Has a unit reform, limber or change its formation if it should before it marches. Answers whether it does.
    bool make_ready(const Troops& troops, const Waypoint& way, double nearest_enemy) {
        constexpr double charges_of_warning = 2.5;
        const Abilities& own = *troops.abilities;
        const Abilities& mobile =
            best_gun_state(troops, [](const Abilities& abilities) { return abilities.can_move ? abilities.move : 0; });
        if (reform(troops) ||
            (!own.can_move && mobile.can_move &&
             instructions_.give({&troops}, {.gun = mobile.sample.gun}, why(messages::reason_to_move)))) {
            return true;
        }
        if (way.narrows_to && own.size.width > *way.narrows_to && way.gap_to_crossing < 2 * own.move) {
            const auto fits = [&](const Formation&, const Abilities& abilities) {
                return abilities.size.width <= *way.narrows_to ? abilities.size.width : 0;
            };
            return change_formation(troops, fits, why(messages::reason_narrows));
        }
        const Formation* formation = field_.view.layout().units[troops.subject.index].formation;
        const bool is_caught_marching =
            formation && formation->for_march && !way.crosses && nearest_enemy < charges_of_warning * own.move;
        if (field_.enemies.empty() || (own.can_move && !is_caught_marching)) {
            return false;
        }
        const Abilities& enemy = *field_.enemies_near(troops.body.centre, 1).front()->abilities;
        const auto fights = [&](const Formation& other, const Abilities& abilities) {
            const double harm = field_.known->harm(Attack::Blows, abilities, enemy) +
                                field_.known->harm(Attack::Shots, abilities, enemy);
            return other.for_march ? 0 : noise + harm / (other.screen ? 2 : 1);
        };
        return change_formation(troops, fights,
                                own.can_move ? why(messages::reason_to_fight) : why(messages::reason_to_move));
    }

    void march(const Party& party, Steering wish, const Message& reason, const Message& if_still = {}) {
        const Waypoint way =
            wish.most_run == 0 ? Waypoint{wish.toward} : way_toward(field_, party, wish.toward, traffic_.fixed);
        if (way.narrows_to && party.members.size() > 1 &&
            way.gap_to_crossing < 2 * party.move + party.body.half_width) {
            for (const Troops* member : party.members) { // They file over, as far as their brigade's distances allow.
                Party alone = Party::of({member});
                alone.nearest_enemy = party.nearest_enemy;
                march(alone, wish, reason, if_still);
            }
            return;
        }
        const auto is_busy = [&](const Troops* member) {
            return wish.most_run > 0 && make_ready(*member, way, party.nearest_enemy);
        };
        const bool gets_ready = std::ranges::count_if(party.members, is_busy) > 0;
        if (gets_ready && party.members.size() > 1) {
            return stand(party.members, why(messages::reason_brigade));
        }
        if (way.at != wish.toward) {
            wish.short_by = 0;
            wish.slack = 0;
            wish.most_run = std::min(wish.most_run, way.most_run);
            wish.exact = way.by != nullptr;
        }
        wish.toward = way.at;
        wish.move = gets_ready ? party.move / 2 : party.move;
        const std::optional<Course> course = steer(field_, traffic_, party, wish);
        if (!course && wish.most_run > 0 && !wish.is_wary && way.by && is_against_barred_ground(field_, party)) {
            instructions_.give(party.members, {OrderKind::Retire}, why(messages::reason_backs_off));
        }
        if (!course || !set_out(party, *course, reason.then(why_by(way)).then(why_short(*course, wish)))) {
            return stand(party.members, if_still.empty() ? reason.then(why(messages::reason_thwarted)) : if_still);
        }
        stand(party.members, why(messages::reason_no_way));
    }

    [[nodiscard]] Message why_by(const Waypoint& way) const {
        if (!explains_ || !way.by) {
            return {};
        }
        const Message place = way.by->name.empty() ? messages::the_terrain(field_.ruleset.terrain.name_of(way.by->type))
                                                   : Message::plain(way.by->name);
        return way.crosses ? messages::reason_by_way_of(place) : messages::reason_round(place);
    }

    [[nodiscard]] Message why_short(const Course& course, const Steering& wish) const {
        const bool is_by_choice = wish.is_wary || wish.short_by > 0 || wish.most_run < wish.move;
        const bool is_short = course.degrees == 0 && !course.faces_about && course.run < wish.move / 4;
        return is_short && !is_by_choice ? why(messages::reason_little_room) : Message();
    }

    bool set_out(const Party& party, const Course& course, const Message& reason) {
        if (course.faces_about) {
            return instructions_.give(party.members, {OrderKind::AboutFace}, reason);
        }
        const GunState* guns = field_.ruleset.gun_states.find(party.first().unit->gun);
        const double most = guns && !party.first().abilities->can_move && !instructions_.has_any(party.first())
                                ? guns->aim_limit.value_or(0)
                                : 180;
        const bool wheels =
            course.degrees != 0 &&
            instructions_.give(party.members,
                               {.kind = OrderKind::Wheel, .degrees = std::clamp(course.degrees, -most, most)}, reason);
        const Instruction advance{.kind = OrderKind::Advance,
                                  .distance = course.is_whole_move
                                                  ? std::nullopt
                                                  : std::optional(tape_length(course.run, field_.ruleset.unit))};
        const bool runs = course.run > 0 && instructions_.give(party.members, advance, reason);
        const Motion motion = Motion::between({party.body.front(), facing_of(-party.body.back())},
                                              {course.end.front(), facing_of(-course.end.back())});
        for (const Troops* member : party.members) {
            traffic_.places[member - field_.friends.data()] =
                wheels || runs ? member->body.moved(motion) : member->body;
        }
        return wheels || runs;
    }

    const Field& field_;
    Instructions instructions_;
    Traffic traffic_;
    bool explains_;
    std::map<const Troops*, Message> holding_;
    std::map<std::pair<const Troops*, rules::Arc>, double>
        taken_; ///< The length of each enemy's side that chargers will fill.
};

} // namespace

Answer answer_for(const Field& field, const Decision& decision, const std::vector<Party>& parties, const Scheme& scheme,
                  bool explains) {
    Staff staff(field, decision, explains);
    for (std::size_t i = 0; i < parties.size(); ++i) {
        staff.instruct(parties[i], scheme[i]);
    }
    return staff.finish();
}

} // namespace sandtable::play
