#include "value_sources.hpp"

#include "io/ruleset/ruleset_merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

namespace sandtable::io {
namespace {

using KeyPath = std::span<const std::string>;

const Ids heading_keys{"$schema", "format",      "version", "id",       "name", "extends",
                       "copy_of", "description", "credit",  "examples", "note"};

/// Keys are matched as a house rule's are. Null if there is no such member.
const Member* member_meant(const Json* object, const std::string& key) {
    const auto* members = object ? object->as<Json::Object>() : nullptr;
    if (!members) {
        return nullptr;
    }
    auto found = std::ranges::find(*members, key, &Member::key);
    if (found == members->end()) {
        found = std::ranges::find(*members, normal_id(key), [](const Member& each) { return normal_id(each.key); });
    }
    return found == members->end() ? nullptr : &*found;
}

const Json* value_at(const Json* json, KeyPath path) {
    for (const std::string& key : path) {
        const Member* member = member_meant(json, key);
        json = member ? &member->value : nullptr;
    }
    return json;
}

/// Makes as many objects as it takes, and changes nothing where the way leads through anything else.
void put_value(Json& json, KeyPath path, const Json& value) {
    if (path.empty()) {
        json = value;
    } else if (json.is_null() || json.as<Json::Object>()) {
        if (!json.find(path.front())) {
            json.add(path.front(), {});
        }
        put_value(*json.find(path.front()), path.subspan(1), value);
    }
}

struct Leaf {
    Ids path;
    const Json* value;
};

/// Its keys are spelled as in `like`, where that has them.
void gather_leaves(std::vector<Leaf>& all, const Json& json, const Json* like, Ids& path) {
    if (!json.as<Json::Object>()) {
        all.push_back({path, &json});
        return;
    }
    for (const Member& member : *json.as<Json::Object>()) {
        const Member* meant = member_meant(like, member.key);
        path.push_back(meant ? meant->key : member.key);
        gather_leaves(all, member.value, meant ? &meant->value : nullptr, path);
        path.pop_back();
    }
}

/// Every value in an object that is no object itself.
std::vector<Leaf> leaves_of(const Json* object, const Json* like = nullptr) {
    std::vector<Leaf> all;
    if (Ids path; object && object->as<Json::Object>()) {
        gather_leaves(all, *object, like, path);
    }
    return all;
}

bool is_question_mark(const Json* value) {
    return value && value->as<std::string>() && *value->as<std::string>() == "?";
}

bool say_the_same(const Json* one, const Json* other) {
    return one && other && json_text(*one) == json_text(*other);
}

bool is_declared_blank(const Json& rules, const Ids& path) {
    const Json* declared = rules.find("blanks");
    return declared && declared->find(fmt::format("{}", fmt::join(path, ".")));
}

bool is_in_rows(const Ids& path) {
    return path.size() >= 3 && path[0] == "tables" && path[2] == "rows";
}

std::string as_written(const Json& value) {
    return value.as<std::string>() ? *value.as<std::string>() : on_one_line(value);
}

/// Sorts a file of stand-ins into what is merged with the rules, and the record of what stands in.
class StandInSorter {
public:
    StandInSorter(const Json& rules, const Json& game) : rules_(rules), game_(game) {}

    std::vector<std::pair<Ids, Json>> record;

    /// What is to be merged of an object of the file.
    Json::Object sorted(const Json::Object& members) {
        Json::Object kept;
        bool is_owners = false;
        for (const Member& member : members) {
            const Member* meant = member_meant(value_at(&rules_, path_), member.key);
            path_.push_back(meant ? meant->key : member.key);
            is_owners = is_owners || (!member.value.as<Json::Object>() && is_changed());
            if (const std::optional<Member> merged = sorted(member)) {
                kept.push_back(*merged);
            }
            path_.pop_back();
        }
        if (is_owners) {
            std::erase_if(kept, [](const Member& member) { return member.key == "origin"; });
        }
        return kept;
    }

private:
    [[nodiscard]] bool is_changed() const {
        const Json* present = value_at(&rules_, path_);
        return present && !is_question_mark(present) && !say_the_same(present, value_at(&game_, path_));
    }

    std::optional<Member> sorted(Member member) {
        const Json* present = value_at(&rules_, path_);
        const Json* original = value_at(&game_, path_);
        if (original && !present) {
            return std::nullopt;
        }
        if (original && is_in_rows(path_)) {
            member.key = "stand_ins";
            return member;
        }
        // A table or value of the file's own counts only through the stand-ins that use it.
        if (!original && path_.size() == 2 && has({"tables", "values"}, path_.front())) {
            return present ? std::nullopt : std::optional(member);
        }
        if (const auto* members = member.value.as<Json::Object>()) {
            member.value.value = sorted(*members);
            return member.value.as<Json::Object>()->empty() ? std::nullopt : std::optional(member);
        }
        if (is_substance(member.key) && member.key != "origin" && !member.value.is_null()) {
            record.emplace_back(path_, member.value);
        }
        if (is_question_mark(present) || is_declared_blank(game_, path_) || is_changed()) {
            return std::nullopt;
        }
        if (!present && member.key == "dice" && value_at(&game_, KeyPath(path_).first(path_.size() - 1))) {
            member.value.value = std::string("?");
        }
        return member;
    }

    const Json& rules_;
    const Json& game_;
    Ids path_;
};

std::vector<Ids> listed_house_values(const Json& rules) {
    std::vector<Ids> paths;
    const Json* list = rules.find("house_values");
    if (!list || !list->as<Json::Array>()) {
        return paths;
    }
    for (const Json& item : *list->as<Json::Array>()) {
        if (const auto* keys = item.as<Json::Array>(); keys && !keys->empty()) {
            std::ranges::transform(*keys, std::back_inserter(paths.emplace_back()), as_written);
        }
    }
    return paths;
}

void mark_house_row(std::vector<TableRow>& rows, KeyPath path) {
    const auto row = path.empty() ? rows.end() : std::ranges::find(rows, path.front(), &TableRow::key);
    if (row == rows.end()) {
        return;
    }
    if (row->is_branch) {
        mark_house_row(row->rows, path.subspan(1));
    } else if (path.size() == 1) {
        row->is_house = !row->is_blank;
    }
}

/// Whether a form may ask for the stand-in at a path: it fills a blank, or is a number of one of the stand-ins' rules.
bool is_plain_value(const Json& rules, const Ids& path) {
    return is_question_mark(value_at(&rules, path)) || is_declared_blank(rules, path) ||
           has({"value", "is", "dice", "score", "level", "default", "distance"}, path.back());
}

bool stands_in(const Json& filled, const std::vector<Ids>& house, const Ids& path) {
    return say_the_same(value_at(&filled, path), value_at(filled.find("stand_ins"), path)) &&
           std::ranges::count(house, path) == 0;
}

/// The entry that a path leads into.
Blank rule_holding(const Json& rules, Ids path) {
    path.resize(std::min<std::size_t>(path.size(), 2));
    const Json* name = value_at(value_at(&rules, path), Ids{"name"});
    return {path, name ? as_written(*name) : path.back()};
}

} // namespace

bool is_file_of_stand_ins(const Json& file) {
    const Json* mark = file.find("stand_ins");
    return mark && datum_of(*mark) == Datum(true) && file.find("extends") && !file.find("extends")->is_null();
}

Json heading_of(Json file) {
    std::erase_if(std::get<Json::Object>(file.value),
                  [](const Member& member) { return !has(heading_keys, member.key); });
    return file;
}

void add_stand_ins(Reading& reading, Json& rules, Json file, const Json& game) {
    auto& members = std::get<Json::Object>(file.value);
    std::erase_if(members,
                  [](const Member& member) { return has(heading_keys, member.key) || member.key == "stand_ins"; });
    StandInSorter sorter(rules, game);
    file.value = sorter.sorted(members);
    merge_patch(reading, rules, file, {});
    if (const Json* record = rules.find("stand_ins"); !record || !record->as<Json::Object>()) {
        put_value(rules, Ids{"stand_ins"}, Json::Object());
    }
    for (const auto& [path, value] : sorter.record) {
        put_value(*rules.find("stand_ins"), path, value);
    }
}

std::vector<Ids> house_values_of_patch(const Json& patch, const Json& inherited) {
    std::vector<Ids> paths;
    for (const auto& [path, value] : leaves_of(&patch, &inherited)) {
        const bool is_open = is_question_mark(value_at(&inherited, path)) || is_declared_blank(inherited, path) ||
                             value_at(inherited.find("stand_ins"), path) ||
                             (is_in_rows(path) && value_at(&inherited, KeyPath(path).first(2)));
        if (is_open && !value->is_null() && !is_question_mark(value)) {
            paths.push_back(path);
        }
    }
    return paths;
}

std::vector<Ids> house_values_of_copy(const Json& copy, const Json& original) {
    std::vector<Ids> paths = house_values_of_patch(copy, original);
    std::erase_if(paths,
                  [&](const Ids& path) { return say_the_same(value_at(&copy, path), value_at(&original, path)); });
    return paths;
}

void add_house_values(Json& rules, const std::vector<Ids>& paths) {
    const std::vector<Ids> earlier = listed_house_values(rules);
    std::set<Ids> all(earlier.begin(), earlier.end());
    all.insert(paths.begin(), paths.end());
    std::erase_if(all,
                  [&](const Ids& path) { return !value_at(&rules, path) || is_question_mark(value_at(&rules, path)); });
    rules.erase("house_values");
    if (!all.empty()) {
        put_value(rules, Ids{"house_values"}, json_list(all, [](const Ids& path) { return json_list(path); }));
    }
}

Json with_blanks_filled(Json rules) {
    const Json record = rules.find("stand_ins") ? *rules.find("stand_ins") : Json();
    for (const auto& [path, value] : leaves_of(&record, &rules)) {
        const Json* present = value_at(&rules, path);
        if (is_question_mark(present) || (!present && is_declared_blank(rules, path))) {
            put_value(rules, path, *value);
        }
    }
    return rules;
}

Json with_blanks_open(Json rules) {
    const Json record = rules.find("stand_ins") ? *rules.find("stand_ins") : Json();
    rules.erase("stand_ins");
    for (const auto& [path, value] : leaves_of(&record, &rules)) {
        if (is_declared_blank(rules, path)) {
            Ids place{"stand_ins"};
            place.insert(place.end(), path.begin(), path.end());
            put_value(rules, place, *value);
        }
    }
    if (Json* tables = rules.find("tables"); tables && tables->as<Json::Object>()) {
        for (Member& table : std::get<Json::Object>(tables->value)) {
            table.value.erase("stand_ins");
        }
    }
    return rules;
}

std::vector<FilledBlank> values_with_sources(const Json& rules, const Json& filled) {
    const std::vector<Ids> house = listed_house_values(filled);
    std::vector<FilledBlank> all;
    for (const auto& [path, value] : leaves_of(filled.find("stand_ins"), &filled)) {
        if (const Json* present = value_at(&filled, path);
            present && (is_plain_value(rules, path) || std::ranges::count(house, path) > 0)) {
            all.push_back({{path}, stands_in(filled, house, path) ? "" : as_written(*present), as_written(*value)});
        }
    }
    for (const Ids& path : house) {
        const Json* present = value_at(&filled, path);
        if (present && !is_in_rows(path) && !value_at(filled.find("stand_ins"), path)) {
            all.push_back({{path}, as_written(*present), {}});
        }
    }
    return all;
}

void settle_sources(Ruleset& ruleset, const Json& filled) {
    std::erase_if(ruleset.filled_blanks, [](const FilledBlank& each) { return each.blank.name.empty(); });
    const std::vector<Ids> house = listed_house_values(filled);
    for (const Leaf& leaf : leaves_of(filled.find("stand_ins"), &filled)) {
        const bool is_value = std::ranges::any_of(
            ruleset.filled_blanks, [&](const FilledBlank& each) { return each.blank.keys == leaf.path; });
        const Blank rule = rule_holding(filled, leaf.path);
        if (!is_value && stands_in(filled, house, leaf.path) && std::ranges::count(ruleset.stand_in_rules, rule) == 0) {
            ruleset.stand_in_rules.push_back(rule);
        }
    }
    for (const Ids& path : house) {
        const auto table =
            is_in_rows(path) ? std::ranges::find(ruleset.tables, path[1], &Table::id) : ruleset.tables.end();
        if (table != ruleset.tables.end()) {
            mark_house_row(table->rows, KeyPath(path).subspan(3));
        }
    }
}

} // namespace sandtable::io
