// What a side keeps to itself: other deployments, arrows and notes.
#include "sandtable/rules/plans.hpp"

#include "perform.hpp"
#include "sandtable/model/messages/planning.hpp"

namespace sandtable::rules {
namespace {

template <class T>
std::unordered_map<std::string, const T*> pieces_by_id(const std::vector<Shared<T>>& pieces) {
    std::unordered_map<std::string, const T*> index;
    for (const auto& piece : pieces) {
        index.emplace(piece->id, &*piece);
    }
    return index;
}

/// The unit may have been edited, and the rules changed, since it was planned.
void stand_as_planned(const Ruleset& ruleset, Unit& unit, const Unit& planned) {
    unit.at = planned.at;
    const bool known = (planned.formation.empty() || ruleset.formations.find(planned.formation)) &&
                       (planned.gun.empty() || ruleset.gun_states.find(planned.gun));
    if (known && planned.type == unit.type && (!planned.loose() || planned.count == unit.count)) {
        static_cast<Stance&>(unit) = static_cast<const Stance&>(planned);
    } else {
        unit.stands.clear();
    }
}

std::string side_meant(const Step& step, const std::string& id) {
    Ids sides(step.battle.sides.size());
    std::ranges::transform(step.battle.sides, sides.begin(), &Side::id);
    std::string meant = only_match(id, sides);
    if (!has(sides, meant)) {
        Step::reject(Message::plain(unknown_name("side", id, sides)));
    }
    return meant;
}

std::optional<std::size_t> plan_named(const Battle& battle, std::string_view side, std::string_view name) {
    const auto found = std::ranges::find_if(
        *battle.plans, [&](const Plan& plan) { return plan.side == side && normal_id(plan.name) == normal_id(name); });
    return found == battle.plans->end() ? std::nullopt : std::optional<std::size_t>(found - battle.plans->begin());
}

void keep_plan(Battle& battle, const std::string& side, const std::string& name) {
    Plan plan{battle.of_side(side), side, name, sketches_of(battle, side)};
    if (const auto old = plan_named(battle, side, name)) {
        battle.plans.edit()[*old] = std::move(plan);
    } else if (battle.plans->size() < limits::plans) {
        battle.plans.edit().push_back(std::move(plan));
    } else {
        Step::reject(messages::too_many_plans(limits::plans));
    }
}

void replace_sketches(Battle& battle, const std::string& side, const std::vector<Sketch>& sketches) {
    std::erase_if(battle.sketches, [&](const Sketch& sketch) { return sketch.side == side; });
    for (const Sketch& sketch : sketches) {
        battle.sketches.emplace_back(sketch).side = side;
    }
}

void require_few_sketches(const Battle& battle) {
    if (battle.sketches.size() > limits::sketches) {
        Step::reject(messages::too_many_sketches(limits::sketches));
    }
}

/// Sees that some plan holds what the side has on the table. Arrows and notes that were added to a plan go into it.
void keep_unkept_work(const Ruleset& ruleset, Battle& battle, const std::string& side) {
    const std::vector<Sketch> drawn = sketches_of(battle, side);
    const auto is_placed = [&](const auto& unit) { return unit->side == side && unit->on_table(); };
    if (drawn.empty() && std::ranges::none_of(battle.units, is_placed)) {
        return;
    }
    const auto is_drawn = [&](const Sketch& sketch) { return std::ranges::count(drawn, sketch) > 0; };
    const Plan* nearest = nullptr;
    for (const Plan& plan : *battle.plans) {
        if (plan.side == side && (!nearest || plan.sketches.size() > nearest->sketches.size()) &&
            std::ranges::all_of(plan.sketches, is_drawn) && follows_plan(ruleset, battle, plan)) {
            nearest = &plan;
        }
    }
    if (!nearest) {
        keep_plan(battle, side, unused_plan_name(battle, side));
    } else if (nearest->sketches != drawn) {
        const auto index = static_cast<std::size_t>(nearest - battle.plans->data());
        battle.plans.edit()[index].sketches = drawn;
    }
}

void adopt_plan(Step& step, const std::string& side, std::size_t index) {
    if (step.in_battle()) {
        step.forbid(messages::plan_after_start());
    }
    keep_unkept_work(step.ruleset, step.battle, side);
    step.battle = under_plan(step.ruleset, step.battle, step.battle.plans->at(index));
    require_few_sketches(step.battle);
}

} // namespace

Battle under_plan(const Ruleset& ruleset, Battle battle, const Plan& plan) {
    const auto planned_units = pieces_by_id(plan.units);
    const auto planned_characters = pieces_by_id(plan.characters);
    const Forces present = battle;
    const auto units = pieces_by_id(present.units);
    const auto characters = pieces_by_id(present.characters);
    for (auto& shared : battle.units) {
        if (shared->side != plan.side) {
            continue;
        }
        Unit& unit = shared.edit();
        if (const auto planned = planned_units.find(unit.id); planned != planned_units.end()) {
            stand_as_planned(ruleset, unit, *planned->second);
            unit.brigade = characters.contains(planned->second->brigade) ? planned->second->brigade : "";
        } else {
            unit.at.reset();
            unit.stands.clear();
        }
    }
    for (auto& shared : battle.characters) {
        if (shared->side == plan.side) {
            const auto found = planned_characters.find(shared->id);
            const Character planned = found == planned_characters.end() ? Character() : *found->second;
            shared.edit().at = planned.at;
            shared.edit().leads = units.contains(planned.leads) ? planned.leads : "";
        }
    }
    count_joiners(ruleset, battle, battle);
    replace_sketches(battle, plan.side, plan.sketches);
    return battle;
}

std::vector<Sketch> sketches_of(const Battle& battle, std::string_view side) {
    std::vector<Sketch> own;
    std::ranges::copy_if(battle.sketches, std::back_inserter(own),
                         [&](const Sketch& each) { return each.side == side; });
    return own;
}

bool follows_plan(const Ruleset& ruleset, const Battle& battle, const Plan& plan) {
    return static_cast<const Forces&>(under_plan(ruleset, battle, plan)) == static_cast<const Forces&>(battle);
}

std::string unused_plan_name(const Battle& battle, std::string_view side) {
    int number = 1;
    while (plan_named(battle, side, messages::numbered_plan(number).display())) {
        ++number;
    }
    return messages::numbered_plan(number).display();
}

void perform(Step& step, const act::UsePlan& action) {
    const std::string side = side_meant(step, action.side);
    const auto index = plan_named(step.battle, side, action.name);
    if (action.use == act::PlanUse::Keep) {
        keep_plan(step.battle, side, action.name.empty() ? unused_plan_name(step.battle, side) : action.name);
    } else if (!index) {
        Step::reject(messages::no_such_plan(*step.battle.side(side), action.name));
    } else if (action.use == act::PlanUse::Adopt) {
        adopt_plan(step, side, *index);
    } else {
        std::vector<Plan>& plans = step.battle.plans.edit();
        plans.erase(plans.begin() + static_cast<std::ptrdiff_t>(*index));
    }
}

void perform(Step& step, const act::Draw& action) {
    const std::string side = side_meant(step, action.side);
    for (const Sketch& sketch : action.sketches) {
        require_storable(sketch.from);
        require_storable(sketch.to.value_or(sketch.from));
    }
    replace_sketches(step.battle, side, action.sketches);
    require_few_sketches(step.battle);
}

} // namespace sandtable::rules
