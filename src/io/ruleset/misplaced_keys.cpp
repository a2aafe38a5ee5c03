#include "misplaced_keys.hpp"

#include "io/json/json.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/model/catalogue.hpp"

#include <fmt/format.h>

#include "io/ruleset/older/ruleset_migration.hpp"
#include <map>

namespace sandtable::io {
namespace {

/// For each key, the paths of the objects that may hold it: `formations.ID`.
using Homes = std::map<std::string, std::vector<std::string>>;

void find_homes(Homes& homes, const Json& schema, const Json& node, const std::string& path) {
    constexpr int deepest = 6;
    if (!node.as<Json::Object>() || path == "examples" || std::ranges::count(path, '.') > deepest) {
        return;
    }
    const std::string inside = path.empty() ? "" : path + '.';
    for (const auto& [word, value, position] : *node.as<Json::Object>()) {
        if (word == "$ref") {
            const std::string& target = *value.as<std::string>();
            find_homes(homes, schema, *schema.find("definitions")->find(target.substr(target.rfind('/') + 1)), path);
        } else if (word == "additionalProperties") {
            find_homes(homes, schema, value, inside + "ID");
        } else if (word == "properties") {
            for (const Member& key : *value.as<Json::Object>()) {
                if (!has(homes[key.key], path)) {
                    homes[key.key].push_back(path);
                }
                find_homes(homes, schema, key.value, inside + key.key);
            }
        } else if (word.ends_with("Of")) {
            for (const Json& part : *value.as<Json::Array>()) {
                find_homes(homes, schema, part, path);
            }
        }
    }
}

const Homes& homes_of_keys() {
    static const Homes homes = [] {
        const Json schema = parse_json(read_text(":/rulesets/ruleset.schema.json"), "ruleset.schema.json");
        Homes found;
        find_homes(found, schema, schema, {});
        return found;
    }();
    return homes;
}

std::string_view section_of(std::string_view path) {
    return path.substr(0, path.find('.'));
}

} // namespace

void tell_where_it_belongs(Problem& unknown_key) {
    constexpr std::size_t most_named = 3;
    const std::string key = unknown_key.path.substr(unknown_key.path.rfind('.') + 1);
    if (explain_if_set_aside(unknown_key) || !homes_of_keys().contains(key)) {
        return;
    }
    std::vector<std::string> homes = homes_of_keys().at(key);
    const auto elsewhere = [&](const std::string& home) { return section_of(home) != section_of(unknown_key.path); };
    if (!std::ranges::all_of(homes, elsewhere)) {
        std::erase_if(homes, elsewhere);
    }
    std::ranges::stable_sort(homes, {}, [](const std::string& home) { return std::ranges::count(home, '.'); });
    homes.resize(std::min(homes.size(), most_named));
    for (std::string& home : homes) {
        home.insert(0, home.empty() ? "at the top level" : "in ");
    }
    unknown_key.message = fmt::format(R"(unknown key "{}" here; it belongs {})", key, listed(homes, "or"));
}

} // namespace sandtable::io
