#include "rules/expressions/world.hpp"

#include "rules/checks/survey.hpp"
#include "rules/contact/contact.hpp"
#include "rules/layout/kept_layouts.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/position.hpp"

#include <fmt/format.h>

namespace sandtable::rules {
namespace {

/// Most of those in a long range are well inside it, and need no measuring.
bool is_within(const Footprint& one, const Footprint& other, double range) {
    return !one.empty() && !other.empty() &&
           (norm(one.parts().front().centre - other.parts().front().centre) < range ||
            shortest_line(one, other, range));
}

} // namespace

World::World(const Ruleset& rules, const Battle& state, const Report& report)
    : ruleset(rules), battle(state), before_(state), report_(&report) {}

World::World(const Position& position)
    : ruleset(position.ruleset()), battle(position.battle()), before_(battle), position_(&position) {}

World::World(Survey& survey)
    : ruleset(survey.ruleset), battle(survey.battle), before_(battle), report_(&survey.report),
      looked_at_(survey.looked_at) {}

World::World(Survey& survey, const Battle& state, const Battle& before)
    : ruleset(survey.ruleset), battle(state), before_(before), survey_(&survey) {}

void World::note(const Blank& blank) const {
    if (noted_.insert(blank.keys).second) {
        blanks.push_back(blank);
    }
}

const Report& World::layout() const {
    if (!report_ && position_) {
        report_ = &position_->layout();
    } else if (!report_) {
        survey_->lay_out(before_);
        report_ = &survey_->report;
    }
    return *report_;
}

const Footprint& World::footprint(Subject piece) const {
    return piece.holder == Holder::Unit ? layout().units[piece.index].footprint
                                        : layout().characters[piece.index].footprint;
}

void World::look_at(Subject subject) const {
    if (battle.piece_at(subject) && !survey_ && !position_) { // Those remember nothing, and may need no layout.
        looked.add(footprint(subject).empty() ? everywhere : footprint(subject).bounds().grown(noise));
    }
}

const Report& World::command() const {
    const Report& report = position_ ? position_->command() : layout();
    if (survey_) {
        judge_command(*survey_);
    }
    return report;
}

Control World::control(std::size_t unit) const {
    return command().units[unit].control.value_or(Control::None);
}

std::optional<Ground> World::ground(Subject subject) const {
    if (subject.holder == Holder::Unit) {
        const UnitReport& unit = layout().units[subject.index];
        return unit.at ? std::optional(Ground{&unit.footprint, unit.body(), unit.at->facing, unit.stands})
                       : std::nullopt;
    }
    const CharacterReport* character =
        subject.holder == Holder::Character ? &layout().characters[subject.index] : nullptr;
    if (!character || !character->stand) {
        return std::nullopt;
    }
    return Ground{
        &character->footprint, character->stand->box(), character->stand->pose.facing, {&*character->stand, 1}};
}

const PieceScope& World::scope(Subject subject) const {
    look_at(subject);
    if (const auto known = scopes_.find(subject); known != scopes_.end()) {
        return known->second;
    }
    // A unit that the action has thinned is counted afresh.
    std::shared_ptr<const Arrangement> thinned;
    if (const Unit* unit =
            subject.holder == Holder::Unit && &battle != &before_ ? &*battle.units[subject.index] : nullptr;
        unit && bases_of(ruleset, *unit) != bases_of(ruleset, *before_.units[subject.index])) {
        thinned = layout_of(ruleset, *unit, tolerance_of(ruleset, battle));
    }
    return scopes_.try_emplace(subject, *this, subject, Occasion(), thinned).first->second;
}

std::optional<Subject> World::commander_of(Subject subject) const {
    if (subject.holder != Holder::Unit) {
        return std::nullopt;
    }
    for (std::size_t i = character_numbers_.size(); i < before_.characters.size(); ++i) {
        character_numbers_.emplace(before_.characters[i]->id, i);
    }
    const auto found = character_numbers_.find(battle.units[subject.index]->brigade);
    return found == character_numbers_.end() ? std::nullopt : std::optional(Subject{Holder::Character, found->second});
}

std::optional<Subject> World::related(Subject subject, Relation relation) const {
    if (relation == Relation::Commander) {
        return commander_of(subject);
    }
    if (relation == Relation::Leader) {
        if (subject.holder != Holder::Unit || control(subject.index) != Control::Direct) {
            return std::nullopt;
        }
        return Subject{Holder::Character, *command().units[subject.index].controller};
    }
    const auto side = std::ranges::find_if(battle.sides, [&](const Side& each) {
        return (each.id == battle.side_of(subject)) != (relation == Relation::Enemy);
    });
    if (side == battle.sides.end() || subject == whole_battle) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(side - battle.sides.begin());
    if (relation != Relation::General) {
        return Subject{Holder::Side, index};
    }
    const auto general = layout().generals[index];
    return general ? std::optional(Subject{Holder::Character, *general}) : std::nullopt;
}

std::vector<Subject> World::near(const Bounds& area, Holder holder) const {
    looked.add(area);
    const std::size_t units = layout().units.size();
    const std::vector<std::size_t> numbers = layout().index.meeting(area);
    std::vector<Subject> found;
    found.reserve(numbers.size());
    for (const std::size_t number : numbers) {
        if ((number < units) == (holder == Holder::Unit)) {
            found.push_back({holder, number < units ? number : number - units});
        }
    }
    return found;
}

std::vector<Subject> World::in_contact_with(Subject unit, const std::vector<Subject>* among) const {
    const Tolerance tolerance = tolerance_of(ruleset, battle);
    std::vector<Subject> group{unit};
    std::set<Subject> seen{unit};
    for (std::size_t next = 0; next < group.size() && ground(unit); ++next) {
        const Ground own = *ground(group[next]);
        for (const Subject other : near(own.footprint->bounds().grown(tolerance.length + noise), Holder::Unit)) {
            const Ground theirs = *ground(other);
            ++looked_at_;
            if (!seen.contains(other) && (!among || std::ranges::count(*among, other) > 0) &&
                belongs(other, Group::Army, unit) &&
                within(std::abs(turn_between(own.facing, theirs.facing)), tolerance.angle) &&
                lined_up(own.body, theirs.body, tolerance)) {
                seen.insert(other);
                group.push_back(other);
            }
        }
    }
    return group;
}

std::vector<Subject> World::fight_of(Subject unit) const {
    std::vector<Subject> fight{unit};
    std::set<std::string_view> seen{battle.id_of(unit)};
    for (std::size_t next = 0; next < fight.size(); ++next) {
        for (const std::string& id : battle.units[fight[next].index]->opponents) {
            if (const auto index = seen.insert(id).second ? battle.unit_index(id) : std::nullopt) {
                fight.push_back({Holder::Unit, *index});
            }
        }
    }
    return fight;
}

bool World::belongs(Subject member, Group group, Subject of) const {
    const bool friendly = battle.side_of(member) == battle.side_of(of);
    if (gone.contains(member)) {
        return false;
    }
    switch (group) {
    case Group::Friends:
    case Group::Characters:
        return friendly && member != of && !footprint(member).empty();
    case Group::Enemies:
    case Group::EnemyCharacters:
        return !friendly && !battle.piece_at(member)->hidden && !footprint(member).empty();
    case Group::Units:
        return (friendly || !battle.piece_at(member)->hidden || of == whole_battle) && !footprint(member).empty();
    case Group::Opponents:
        return !friendly;
    default:
        return friendly;
    }
}

std::vector<Subject> World::members(const PieceScope& of, Group group, std::optional<double> within) const {
    if (group == Group::Sides) {
        return battle.subjects(Holder::Side);
    }
    const Subject subject = *of.subject();
    const Holder holder =
        group == Group::Characters || group == Group::EnemyCharacters ? Holder::Character : Holder::Unit;
    const auto centre = within ? of.ground() : std::nullopt;
    if (within && !centre) {
        return {};
    }
    // A range of nothing means touching.
    const double range = std::max(within.value_or(0), 0.0) < noise ? tolerance_of(ruleset, battle).length : *within;
    const auto commander =
        subject.holder == Holder::Character || group != Group::Brigade ? subject : commander_of(subject);
    std::vector<Subject> all;
    if (group == Group::Brigade && commander) {
        for (const std::size_t member : layout().characters[commander->index].members) {
            all.push_back({Holder::Unit, member});
        }
    } else if (group == Group::Opponents || group == Group::Comrades) {
        all = subject.holder == Holder::Unit ? fight_of(subject) : all;
    } else if (group != Group::Brigade && group != Group::InContact) {
        all = centre ? near(centre->footprint->bounds().grown(range + noise), holder) : battle.subjects(holder);
    } else if (subject.holder == Holder::Unit) {
        all = group == Group::Brigade ? std::vector{subject} : in_contact_with(subject);
    }
    looked_at_ += all.size();
    if (looked_at_ > limits::pieces_looked_at) {
        throw expr::Error(
            fmt::format("its expressions look at more than {} pieces in all; give its groups a range with \"within\"",
                        limits::pieces_looked_at));
    }
    std::erase_if(all, [&](Subject member) {
        look_at(member);
        return !belongs(member, group, subject) || (centre && !is_within(*centre->footprint, footprint(member), range));
    });
    return all;
}

double World::nearest_enemy(const PieceScope& of) const {
    const auto own = ground(*of.subject());
    if (!own) {
        return limits::length;
    }
    const std::vector<UnitReport>& units = layout().units;
    const std::string& side = battle.side_of(*of.subject());
    auto enemies = enemies_of_.find(side);
    if (enemies == enemies_of_.end()) {
        std::vector<Bounds> bounds(units.size());
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            if (battle.units[i]->side != side && !battle.units[i]->hidden) {
                bounds[i] = units[i].footprint.bounds();
            }
        }
        enemies = enemies_of_.emplace(side, SpatialIndex(bounds)).first;
    }
    const double least = enemies->second.least(own->footprint->bounds(), [&](std::size_t enemy, double best) {
        const auto line = shortest_line(*own->footprint, units[enemy].footprint, best);
        return line ? line->length() : unbounded;
    });
    looked.add(least < unbounded ? own->footprint->bounds().grown(least + noise) : everywhere);
    return std::min(limits::length, least);
}

const std::vector<const Region*>& World::regions_of(const std::string& terrain_type) const {
    const auto [regions, fresh] = regions_of_.try_emplace(terrain_type);
    for (std::size_t i = 0; fresh && i < before_.terrain->size(); ++i) {
        if (const Terrain& terrain = (*before_.terrain)[i]; terrain.type == terrain_type) {
            regions->second.push_back(&terrain.region);
        }
    }
    return regions->second;
}

bool World::is_on(const std::string& terrain_type, Vec point) const {
    return std::ranges::any_of(regions_of(terrain_type), [&](const Region* region) { return region->contains(point); });
}

double World::angle_to(const std::string& terrain_type, Pose pose) const {
    double least = 90;
    for (const Region* region : regions_of(terrain_type)) {
        if (region->contains(pose.position)) {
            least = std::min(least, region->angle_to(pose));
        }
    }
    return least;
}

std::vector<Subject> World::enemies_touching(const std::string& side, const Footprint& ground) const {
    const Tolerance tolerance = tolerance_of(ruleset, battle);
    std::vector<Subject> touching;
    for (const Subject unit :
         ground.empty() ? touching : near(ground.bounds().grown(tolerance.length + noise), Holder::Unit)) {
        const Footprint& theirs = layout().units[unit.index].footprint;
        if (touching.size() < limits::contacts && battle.side_of(unit) != side && !gone.contains(unit) &&
            (std::ranges::count(sides_in_contact(ground, 0, theirs, tolerance), true) > 0 ||
             overlap(ground, theirs, tolerance.length))) {
            touching.push_back(unit);
        }
    }
    return touching;
}

const Sight& World::sight() const {
    if (!sight_) {
        sight_.emplace(ruleset, before_, layout());
    }
    return *sight_;
}

} // namespace sandtable::rules
