#include "dependent_rules.hpp"

#include <algorithm>

namespace sandtable::io {
namespace {

/// By a path with dots, such as `events.rout`. Null if there is no such part.
Json* part_at(Json& rules, std::string_view path) {
    const std::size_t dot = path.find('.');
    Json* first = rules.find(path.substr(0, dot));
    return first && dot != std::string_view::npos ? part_at(*first, path.substr(dot + 1)) : first;
}

void erase_part(Json& rules, const std::string& path) {
    const std::size_t dot = path.rfind('.');
    Json* holder = dot == std::string::npos ? &rules : part_at(rules, path.substr(0, dot));
    if (holder && holder->as<Json::Object>()) {
        holder->erase(path.substr(dot + 1));
    }
}

bool is_list_of_paths(const Member& member) {
    const auto* paths = member.value.as<Json::Array>();
    return paths && std::ranges::all_of(*paths, [](const Json& path) { return path.as<std::string>() != nullptr; });
}

} // namespace

void drop_dependent_rules(Reading& reading, Json& rules) {
    const Json* given = rules.find("goes_with");
    if (!given) {
        return;
    }
    const Json dependents = *given;
    rules.erase("goes_with");
    const auto* parts = dependents.as<Json::Object>();
    if (!parts || !std::ranges::all_of(*parts, is_list_of_paths)) {
        reading.fail(reading.problem(dependents.position, "goes_with",
                                     "must be an object in { } that has a list of paths in [ ] under each path"));
        return;
    }
    for (const Member& part : *parts) {
        if (part_at(rules, part.key)) {
            continue;
        }
        for (const Json& path : *part.value.as<Json::Array>()) {
            erase_part(rules, *path.as<std::string>());
        }
    }
}

} // namespace sandtable::io
