// What each of the built-in names of expressions stands for.

#include "rules/checks/survey.hpp"
#include "rules/contact/contact.hpp"
#include "rules/dice/adding_up.hpp"
#include "rules/expressions/world.hpp"
#include "rules/scenario/place_names.hpp"
#include "rules/sequence/decks.hpp"

namespace sandtable::rules {
namespace {

using expr::Value;

bool stands_in(const Battle& battle, const Footprint& footprint,
               const std::function<bool(const std::string&)>& is_wanted) {
    return std::ranges::any_of(*battle.terrain, [&](const Terrain& terrain) {
        return is_wanted(terrain.type) &&
               std::ranges::any_of(footprint.parts(), [&](const Box& part) { return terrain.region.swept_by(part); });
    });
}

/// The best cover that enough of the bases have their middles in.
int cover_of(const World& world, std::span<const Stand> stands) {
    std::vector<int> covers(stands.size());
    for (const TerrainType& type : world.ruleset.terrain) {
        for (std::size_t i = 0; i < stands.size(); ++i) {
            if (type.cover > covers[i] && world.is_on(type.id, stands[i].box().centre)) {
                covers[i] = type.cover;
            }
        }
    }
    std::ranges::sort(covers, std::greater());
    const double needed = std::ceil(world.ruleset.sight.cover_share * static_cast<double>(covers.size()) - 1e-9);
    return covers.at(static_cast<std::size_t>(std::max(1.0, needed)) - 1);
}

bool is_meant(Arc arc, std::string_view word) {
    const bool flank = arc == Arc::LeftFlank || arc == Arc::RightFlank;
    return spelling(arc).starts_with(word) || (flank && word == "flank");
}

} // namespace

bool PieceScope::in_name_only() const {
    if (!world_) {
        return false;
    }
    const Arrangement& laid = own_ ? *own_ : world_->layout().units[subject_->index];
    return std::ranges::any_of(laid.findings, [&](const Finding& finding) {
        return finding.code == code::formation_shape && !is_accepted(world_->battle, finding);
    });
}

bool PieceScope::has_met_enemy() const {
    const auto own = ground();
    return unit_->this_turn.met_enemy || is_engaged(ruleset_, *unit_) ||
           (own && !world_->enemies_touching(unit_->side, *own->footprint).empty());
}

Value PieceScope::unit_variable(Variable name) const {
    const TurnState& turn = unit_->this_turn;
    switch (name) {
    case Variable::Count:
        return Value::of(measurements_.count);
    case Variable::Formed:
        return Value::of(measurements_.formed());
    case Variable::Skirmishers:
        return Value::of(measurements_.skirmishers);
    case Variable::Files:
        return Value::of(measurements_.files);
    case Variable::Ranks:
        return Value::of(measurements_.ranks());
    case Variable::FullRanks:
    case Variable::ShortestFile:
        return Value::of(measurements_.full_ranks());
    case Variable::Front:
        return Value::of(measurements_.front);
    case Variable::Outside:
        return Value::of(measurements_.outside());
    case Variable::Frontage:
        return Value::length(measurements_.size.width);
    case Variable::Depth:
        return Value::length(measurements_.size.depth);
    case Variable::Open:
        return Value::truth(measurements_.open);
    case Variable::Crewed:
        return Value::of(static_cast<double>(
            std::clamp<long long>(bases_of(ruleset_, *unit_) - measurements_.count, 0, measurements_.count)));
    case Variable::CanMove:
        return Value::truth(true); // A ruleset's fact of this name comes first.
    case Variable::MoveLeft:
        return Value::of(turn.move_left);
    case Variable::Charging:
        return Value::truth(std::ranges::any_of(
            ruleset_.events, [&](const Event& event) { return event.is_charge && turn.under_way.contains(event.id); }));
    case Variable::InNameOnly:
        return Value::truth(in_name_only());
    case Variable::MetEnemy:
        return Value::truth(has_met_enemy());
    case Variable::DisorderTurn:
        return Value::of(disordered_since(ruleset_, *unit_).turn);
    case Variable::Moved:
        return Value::truth(turn.moved);
    case Variable::DistanceMoved:
        return Value::length(turn.distance);
    case Variable::ChangedFormation:
        return Value::truth(turn.changed_formation);
    case Variable::Reformed:
        return Value::truth(turn.reformed);
    case Variable::Reforming:
        return Value::truth(turn.reform_completes.has_value());
    case Variable::TriedReform:
        return Value::truth(turn.tried_reform);
    case Variable::Ordered:
        return Value::truth(!unit_->orders.empty());
    case Variable::Strength:
        return Value::of(static_cast<double>(bases_of(ruleset_, *unit_)));
    case Variable::Lost:
        return Value::of(unit_->lost_since_check);
    case Variable::Losses:
        return Value::of(unit_->losses);
    case Variable::Controlled:
        return Value::truth(world_ && world_->control(subject_->index) != Control::None);
    case Variable::Directed:
        return Value::truth(world_ && world_->control(subject_->index) == Control::Direct);
    case Variable::BadGoing: {
        const auto is_bad = [&](const std::string& id) {
            return ruleset_.terrain.find(id) && ruleset_.terrain.find(id)->bad_going;
        };
        const auto own = ground();
        return Value::truth(std::ranges::any_of(turn.crossed, is_bad) ||
                            std::ranges::any_of(occasion_.crossing, is_bad) ||
                            (own && stands_in(world_->battle, *own->footprint, is_bad)));
    }
    default:
        return {};
    }
}

Value PieceScope::variable(Variable name) const {

    switch (name) {
    case Variable::Unknown:
        return Value::unknown();
    case Variable::Rank:
        return Value::of(occasion_.rank);
    case Variable::Move:
        return Value::length(own_piece() ? own_piece()->move.value_or(0) : 0);
    case Variable::Sequence:
        return Value::truth(world_ && world_->battle.stage);
    case Variable::Cover:
        return Value::of(ground() ? cover_of(*world_, ground()->stands) : 0);
    case Variable::Height:
        return Value::length(ground() ? height_at(ruleset_, *world_->battle.terrain, ground()->body.centre) : 0);
    case Variable::ObjectivesHeld:
        return objectives_held(*this);
    case Variable::ObjectiveCount:
        return objective_count(*this);
    case Variable::Hidden:
        return Value::truth(own_piece() && own_piece()->hidden);
    case Variable::Points:
        return Value::of(own_piece() ? own_piece()->points.value_or(0) : 0);
    case Variable::Mounted:
        return Value::truth(own_piece() && !own_piece()->mount.empty());
    case Variable::Skills:
        return Value::of(character_ ? static_cast<double>(character_->skills.size()) : 0);
    case Variable::OnTable:
        return Value::truth((unit_ ? unit_->on_table() : ground().has_value()) &&
                            !(world_ && world_->gone.contains(*subject_)));
    case Variable::UnitsLost:
        return Value::of(record_ ? record_->units_lost : 0);
    case Variable::PointsLost:
        return Value::of(record_ ? record_->points_lost : 0);
    case Variable::Turn:
        return Value::of(world_ ? world_->battle.turn : 0);
    case Variable::Acting:
        return Value::truth(world_ && is_acting(world_->battle, *subject_));
    case Variable::IsGeneral:
        return Value::truth(character_ && world_ && world_->related(*subject_, Relation::General) == subject_);
    case Variable::NearestEnemy:
        if (unit_ && unit_->this_turn.enemy_at_start) {
            return Value::length(*unit_->this_turn.enemy_at_start);
        }
        return Value::length(world_ ? world_->nearest_enemy(*this) : limits::length);
    case Variable::Active:
        return Value::truth(record_ && record_->active);
    case Variable::Activated:
        return Value::of(record_ ? record_->activated : 0);
    case Variable::Moving:
        return Value::of(occasion_.moving);
    case Variable::First:
        return Value::truth(occasion_.first);
    case Variable::AsGroup:
        return Value::truth(occasion_.as_group);
    default:
        if (name >= Variable::Total && name <= Variable::Again) {
            return Value::of(number_in_test(occasion_, name));
        }
        return unit_ ? unit_variable(name) : Value();
    }
}

Value PieceScope::relative_to(const PieceScope& origin, Variable name) const {
    const auto own = ground();
    const auto from = origin.ground();
    if (!own || !from) {
        return name == Variable::Distance ? Value::length(limits::length) : Value();
    }
    const Tolerance tolerance = tolerance_of(ruleset_, world_->battle);
    switch (name) {
    case Variable::Distance:
        return Value::length(shortest_line(*from->footprint, *own->footprint)->length());
    case Variable::Visible:
        return Value::truth(world_->sight().sees(*origin.subject_, *subject_));
    case Variable::Touching:
        return Value::truth(shortest_line(*from->footprint, *own->footprint, tolerance.length).has_value());
    case Variable::InRange:
        return in_range_of(origin);
    case Variable::TouchedBy:
    case Variable::FoughtBy:
        return bases_against(origin, name);
    case Variable::FacedBy:
        return Value::of(bases_facing(from->stands, from->facing, arc_at(from->body, own->footprint->hull().centre)));
    case Variable::SameFacing:
        return Value::truth(within(std::abs(turn_between(from->facing, own->facing)), tolerance.angle));
    default:
        return Value::truth(subject_ != origin.subject_ && lined_up(from->body, own->body, tolerance));
    }
}

Value PieceScope::in_range_of(const PieceScope& origin) const {
    const ShootingRules& shooting = ruleset_.shooting;
    const Footprint target = unit_ ? target_ground(world_->layout().units[subject_->index]) : *ground()->footprint;
    const bool in_arc = lies_on_side_of(origin, {Query::Arc, arc_word(Arc::Front)}) ||
                        (subject_ != origin.subject_ && reaches_into(origin.ground()->body, Arc::Front, target)) ||
                        shooting.all_round.value(origin).is_true();
    const Value range = in_arc ? shooting.range.value(origin) : Value();
    const bool near =
        !range.known || (range.is_true() && shortest_line(*origin.ground()->footprint, target, range.number));
    if (!near || !world_->sight().sees(*origin.subject_, *subject_)) {
        return {};
    }
    return range.known ? Value::truth(true) : range;
}

Value PieceScope::bases_against(const PieceScope& origin, Variable name) const {
    if (!origin.unit_) {
        return {};
    }
    const Arrangement& laid = origin.own_ ? *origin.own_ : world_->layout().units[origin.subject_->index];
    if (!unit_) {
        return Value::of(name == Variable::TouchedBy ? bases_touching(origin, laid, *ground()->footprint) : 0);
    }
    if (separation(laid.footprint.hull(), ground()->footprint->hull()) >
        2 * tolerance_of(ruleset_, world_->battle).length + noise) {
        return {};
    }
    Contacts contacts = contacts_in(origin, laid);
    // A base that could fight two enemies fights one, and to its front if it can.
    std::ranges::stable_sort(contacts, {}, &Contact::arc);
    std::set<std::pair<double, double>> busy;
    for (const Contact& contact : contacts) {
        int free = 0;
        for (const Box& base : contact.fighters) {
            free += busy.emplace(base.centre.x, base.centre.y).second ? 1 : 0;
        }
        if (contact.with == subject_->index) {
            return Value::of(name == Variable::TouchedBy ? contact.bases : free);
        }
    }
    return {};
}

bool PieceScope::lies_on_side_of(const PieceScope& origin, const QueryOf& question) const {
    const auto own = ground();
    const auto from = origin.ground();
    if (!own || !from || subject_ == origin.subject_) {
        return false;
    }
    const Fact* flanks = origin.unit_ ? ruleset_.facts.find(has_flanks_fact) : nullptr;
    const bool all_front = flanks && !origin.fact(flanks - ruleset_.facts.data()).is_true();
    if (question.query == Query::Arc) {
        return is_meant(all_front ? Arc::Front : arc_at(from->body, own->footprint->hull().centre), question.id);
    }
    const auto sides =
        sides_in_contact(*from->footprint, from->facing, *own->footprint, tolerance_of(ruleset_, world_->battle));
    return std::ranges::any_of(std::array{Arc::Front, Arc::LeftFlank, Arc::RightFlank, Arc::Rear}, [&](Arc side) {
        return sides.at(static_cast<std::size_t>(side)) && is_meant(all_front ? Arc::Front : side, question.id);
    });
}

bool PieceScope::unit_query(const QueryOf& question) const {
    const std::string& id = question.id;
    switch (question.query) {
    case Query::Type:
        return unit_->type == id;
    case Query::Kind:
        return normal_id(unit_->kind) == id;
    case Query::Formation:
        return formation_ && formation_->id == id;
    case Query::Gun:
        return gun_state_of(ruleset_, *unit_) == ruleset_.gun_states.find(id);
    case Query::Weapon:
        return has(unit_->weapons, id);
    case Query::Order:
        return unit_->holds(id);
    case Query::MovedIn:
        return has(unit_->this_turn.moved_in, id);
    case Query::GunMoved:
        return has(unit_->this_turn.gun_moved, id);
    case Query::Crossed:
        return has(unit_->this_turn.crossed, id) || has(occasion_.crossing, id);
    case Query::KeptTo:
        if (occasion_.keeping_to || unit_->this_turn.distance > 0) {
            return has(occasion_.keeping_to.value_or(unit_->this_turn.kept_to), id);
        }
        return ground() && world_->is_on(id, ground()->body.front());
    default:
        return false;
    }
}

Value PieceScope::query(const QueryOf& question) const {
    const std::string& id = question.id;
    switch (question.query) {
    case Query::Race:
        return Value::truth(own_piece() && own_piece()->race == id);
    case Query::Skill:
        return Value::truth(character_ && has(character_->skills, id));
    case Query::Item:
        return Value::truth(character_ && has(character_->items, id));
    case Query::Mount:
        return Value::truth(own_piece() && normal_id(own_piece()->mount) == id);
    case Query::Trait:
        return trait(id);
    case Query::Owes:
        return Value::truth(record_ && std::ranges::count(record_->owes, id, &OwedTest::test) > 0);
    case Query::Since:
        return Value::of(record_ && record_->since.contains(id) ? record_->since.at(id).turn : 0);
    case Query::With:
        return Value::truth(has(occasion_.with, id));
    case Query::Phase:
        return Value::truth(world_ && world_->battle.stage && world_->battle.stage->phase == id);
    case Query::Showing:
    case Query::Stage:
        return Value::of(number_in_test(occasion_, question));
    case Query::Cards:
        return Value::of(world_ ? cards_left(*world_, *ruleset_.decks.find(id)) : 0);
    case Query::AngleTo:
        return {ground() ? world_->angle_to(id, {ground()->body.front(), ground()->facing}) : 90, noise};
    case Query::On:
    case Query::StandsIn: {
        const auto own = ground();
        if (own && question.query == Query::On) {
            return Value::truth(world_->is_on(id, own->body.front()));
        }
        return Value::truth(
            own && stands_in(world_->battle, *own->footprint, [&](const std::string& type) { return type == id; }));
    }
    default:
        return is_about_places(question.query) ? place_query(*this, question)
                                               : Value::truth(unit_ && unit_query(question));
    }
}

Value PieceScope::trait(std::string_view id) const {
    const Value* greatest = nullptr;
    const auto consider = [&](const auto* holder) {
        if (holder) {
            const auto found = holder->traits.find(id);
            if (found != holder->traits.end() && (!greatest || found->second.number > greatest->number)) {
                greatest = &found->second;
            }
        }
    };
    if (own_piece()) {
        consider(ruleset_.races.find(own_piece()->race));
    }
    if (unit_) {
        consider(ruleset_.types.find(unit_->type));
        consider(formation_);
        for (const std::string& weapon : unit_->weapons) {
            consider(ruleset_.weapons.find(weapon));
        }
    }
    return greatest ? *greatest : Value();
}

} // namespace sandtable::rules
