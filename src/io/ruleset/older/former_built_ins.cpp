#include "former_built_ins.hpp"

#include <algorithm>
#include <array>

namespace sandtable::io {
namespace {

bool is_given(const Json& object, std::string_view key) {
    const Json* value = object.find(key);
    return value && !value->is_null();
}

void give(Json& object, const std::string& key, Json value) {
    value.position = object.position;
    object.erase(key);
    object.add(key, std::move(value));
}

/// An expression that holds while none of the states with this meaning does.
std::string no_state_means(const Json& rules, std::string_view meaning) {
    const Json* states = rules.find("states");
    if (!states || !states->as<Json::Object>()) {
        return "true";
    }
    std::string expression;
    for (const Member& state : *states->as<Json::Object>()) {
        const Json* means = state.value.find("means");
        if (means && means->as<std::string>() && *means->as<std::string>() == meaning) {
            expression += (expression.empty() ? "!" : " && !") + state.key;
        }
    }
    std::ranges::replace(expression, '-', '_');
    return expression.empty() ? "true" : expression;
}

/// A ruleset's own name hides the built-in one.
bool has_own_name(const Json& rules, std::string_view name) {
    return std::ranges::any_of(std::array{"stats", "states", "values", "facts", "tables"}, [&](const char* section) {
        return rules.find(section) && is_given(*rules.find(section), name);
    });
}

Json former_reform_conditions(const Json& rules) {
    Json conditions;
    const auto add = [&](const char* id, const std::string& that, const std::string& reason) {
        conditions.add(id,
                       Json::Object{{"that", that}, {"else", "{name} cannot reform: " + reason}, {"origin", "ruling"}});
    };
    add("steady", no_state_means(rules, "flight"), "they are routing, and must rally first.");
    add("disengaged", no_state_means(rules, "combat"), "they are in close combat.");
    if (!has_own_name(rules, "reforming")) {
        add("not-begun", "!reforming", "they are already reforming.");
    }
    add("one-try", "!tried_reform", "they have had their try this turn.");
    add("unmoved", has_own_name(rules, "moved") ? "distance_moved == 0 mm" : "!moved",
        "they have already moved this turn.");
    add("move-left", "move_left > 0", "they have no move left this turn.");
    return conditions;
}

void give_charges_their_wheel(Json::Object& events) {
    constexpr int former_degrees = 45;
    for (Member& event : events) {
        const Json* is_charge = event.value.find("is_charge");
        if (is_charge && is_charge->as<bool>() && *is_charge->as<bool>() && !is_given(event.value, "wheel")) {
            give(event.value, "wheel", former_degrees);
        }
    }
}

} // namespace

Json with_former_built_ins(Json rules) {
    if (Json* reform = rules.find("reform"); reform && reform->as<Json::Object>() && !is_given(*reform, "allow")) {
        give(*reform, "allow", former_reform_conditions(rules));
    }
    if (Json* events = rules.find("events"); events && events->as<Json::Object>()) {
        give_charges_their_wheel(std::get<Json::Object>(events->value));
    }
    return rules;
}

} // namespace sandtable::io
