#include "ruleset_merge.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

/// Whether the rule as a whole is still to be credited with a change of substance. One that has `origins` is not:
/// there each altered key becomes a house rule by itself, unless the author has given it or the rule another origin.
bool any_left_to_credit(Json& rule, Ids altered, const std::function<bool(const std::string&)>& has_new_origin) {
    const bool restated = has(altered, "origin");
    std::erase_if(altered, std::not_fn(is_substance));
    Json* origins = rule.find("origins");
    if (!origins || !origins->as<Json::Object>()) {
        return !altered.empty();
    }
    std::erase(altered, "origin");
    std::erase_if(altered, has_new_origin);
    for (const std::string& key : altered) {
        origins->erase(key);
        if (!restated) {
            origins->add(key, std::string(spelling(Origin::House)));
        }
    }
    return false;
}

std::string origin_of_key(const Json& rule, const std::string& key) {
    const Json* origins = rule.find("origins");
    return origins && origins->find(key) ? json_text(*origins->find(key)) : "";
}

void note_amendment(Reading& reading, const Json* was, const Ids& inherited, const Member& change,
                    const std::string& key, const std::string& path) {
    if ((was && change.value.as<Json::Object>()) || reading.amendments.size() >= limits::findings) {
        return;
    }
    using enum Amendment::Kind;
    const bool deletes = change.value.is_null();
    reading.amendments.push_back({was ? (deletes ? Deletes : Replaces) : (deletes ? DeletesNothing : Adds),
                                  change.value.position, reading.problem(change.value.position, path, {}), key,
                                  closest_name(key, inherited), was ? *was : Json(), change.value});
}

} // namespace

bool is_substance(const std::string& key) {
    return !has({"name", "order", "colour", "note", "else", "says", "where", "origins"}, key);
}

bool credit_changes(Json& copy, const Json& original) {
    auto* members = std::get_if<Json::Object>(&copy.value);
    if (!members || !original.as<Json::Object>()) {
        return json_text(copy) != json_text(original);
    }
    Ids altered;
    for (const Member& member : *original.as<Json::Object>()) {
        if (!copy.find(member.key)) {
            altered.push_back(member.key);
        }
    }
    for (Member& member : *members) {
        if (const Json* was = original.find(member.key); !was || credit_changes(member.value, *was)) {
            altered.push_back(member.key);
        }
    }
    const bool changed = any_left_to_credit(copy, altered, [&](const std::string& key) {
        return origin_of_key(copy, key) != origin_of_key(original, key);
    });
    Json* origin = copy.find("origin");
    if (const Json* was = original.find("origin"); changed && origin && was && json_text(*origin) == json_text(*was)) {
        origin->value = std::string(spelling(Origin::House));
    }
    return changed && !origin;
}

bool merge_patch(Reading& reading, Json& target, const Json& patch, const std::string& path) {
    const auto* members = patch.as<Json::Object>();
    if (!members) {
        const bool changed = json_text(target) != json_text(patch);
        target = patch;
        return changed;
    }
    if (!target.as<Json::Object>()) {
        target = Json::Object();
    }
    target.position = patch.position; // What is wrong with a rule is first of all the business of whoever changed it.
    const bool is_new = target.as<Json::Object>()->empty();
    Ids inherited;
    std::ranges::transform(*target.as<Json::Object>(), std::back_inserter(inherited), &Member::key);
    Ids altered;
    for (const Member& member : *members) {
        const auto meant = has(inherited, member.key) ? inherited.end()
                                                      : std::ranges::find(inherited, normal_id(member.key), normal_id);
        const std::string& key = meant == inherited.end() ? member.key : *meant;
        const std::string inner = fmt::format("{}{}{}", path, path.empty() ? "" : ".", member.key);
        const bool known = target.find(key) != nullptr;
        if (!is_new) {
            note_amendment(reading, target.find(key), inherited, member, key, inner);
        }
        if (member.value.is_null()) {
            if (known) {
                altered.push_back(key);
            }
            target.erase(key);
            continue;
        }
        if (!known) {
            std::get<Json::Object>(target.value).push_back({key, {}, member.position});
        }
        if (merge_patch(reading, *target.find(key), member.value, inner)) {
            altered.push_back(key);
        }
    }
    const bool changed =
        any_left_to_credit(target, altered, [&](const std::string& key) { return !origin_of_key(patch, key).empty(); });
    Json* origin = target.find("origin");
    if (origin && changed && !patch.find("origin")) {
        origin->value = std::string(spelling(Origin::House));
    }
    return changed && (!origin || is_new);
}

void lay_over(Json& target, const Json& layer) {
    if (!layer.as<Json::Object>() || !target.as<Json::Object>()) {
        target = layer;
        return;
    }
    for (const Member& member : *layer.as<Json::Object>()) {
        if (member.value.is_null()) {
            target.erase(member.key);
        } else if (Json* there = target.find(member.key)) {
            lay_over(*there, member.value);
        } else {
            std::get<Json::Object>(target.value).push_back(member);
        }
    }
}

Json with_own_layers(Json file) {
    for (const std::string& key : layer_keys) {
        if (const Json* found = file.find(key); found && found->as<Json::Object>()) {
            const Json layer = *found;
            lay_over(file, layer);
        }
        file.erase(key);
    }
    return file;
}

} // namespace sandtable::io
