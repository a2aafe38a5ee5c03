// The JSON of New Recruit and of Old World Builder. Both leave out what is empty, and carry much that is not needed.
#include "list_words.hpp"
#include "selection.hpp"

#include <QRegularExpression>

#include <span>

namespace sandtable::io::roster {
namespace {

std::span<const Json> items_at(const Json& owner, std::string_view key) {
    const auto* list = owner.find(key) ? owner.find(key)->as<Json::Array>() : nullptr;
    return list ? std::span(*list) : std::span<const Json>();
}

/// A number counts as text too.
QString text_at(const Json& owner, std::string_view key) {
    const Json* value = owner.find(key);
    if (value && value->as<double>()) {
        return QString::number(*value->as<double>(), 'g', 12);
    }
    return value && value->as<std::string>() ? QString::fromStdString(*value->as<std::string>()).simplified()
                                             : QString();
}

double number_at(const Json& owner, std::string_view key, double otherwise = 0) {
    return number_in(text_at(owner, key)).value_or(otherwise);
}

bool flag_at(const Json& owner, std::string_view key) {
    const Json* value = owner.find(key);
    return (value && value->as<bool>() && *value->as<bool>()) || text_at(owner, key) == "true";
}

std::optional<double> points_among(const Json& owner, std::string_view key) {
    for (const Json& cost : items_at(owner, key)) {
        if (is_points(text_at(cost, "name"))) {
            return number_at(cost, "value");
        }
    }
    return std::nullopt;
}

Selection recruit_selection(const Json& json, const std::string& file) {
    Selection selection{text_at(json, "name"), text_at(json, "customName"), text_at(json, "type").toLower()};
    selection.line = json.position.line;
    selection.number = selection_number(text_at(json, "number"), selection, file);
    selection.points = points_among(json, "costs").value_or(0);
    for (const Json& category : items_at(json, "categories")) {
        selection.categories.append(text_at(category, "name"));
        if (flag_at(category, "primary")) {
            selection.primary = selection.categories.back();
        }
    }
    for (const Json& profile : items_at(json, "profiles")) {
        ListProfile& own = selection.profiles.emplace_back(text_at(profile, "name"));
        for (const Json& each : items_at(profile, "characteristics")) {
            own.characteristics.emplace_back(plain_words(text_at(each, "name")), text_at(each, "$text"));
        }
    }
    for (const Json& part : items_at(json, "selections")) {
        selection.parts.push_back(recruit_selection(part, file));
    }
    return selection;
}

void add_forces(ListTree& list, const Json& owner, const std::string& file) {
    for (const Json& force : items_at(owner, "forces")) {
        for (const Json& entry : items_at(force, "selections")) {
            list.entries.push_back(recruit_selection(entry, file));
        }
        add_forces(list, force, file);
    }
}

constexpr auto builder_sections =
    words("lords", "heroes", "characters", "core", "special", "rare", "mercenaries", "allies");

/// Without the builder's own marks, such as "{renegade}" and a star.
QString builder_name(const Json& json) {
    static const QRegularExpression marks(R"(\{[^}]*\}|\*)");
    return text_at(json, json.find("name_en") ? "name_en" : "name").remove(marks).simplified();
}

void add_magic_items(Selection& owner, const Json& holder) {
    for (const Json& item : items_at(holder, "selected")) {
        owner.points += number_at(item, "points") * number_at(item, "amount", 1);
        owner.items << builder_name(item);
    }
}

/// `composition` is the kind of army that the list is for.
void add_options(Selection& owner, const Json& json, int models, const QString& composition) {
    for (const std::string_view key : {"equipment", "armor", "armour", "options", "command", "mounts"}) {
        for (const Json& option : items_at(json, key)) {
            const bool stacks = flag_at(option, "stackable");
            const QString only_in = text_at(option, "armyComposition");
            const bool active = flag_at(option, "active") ||
                                (flag_at(option, "alwaysActive") && (only_in.isEmpty() || only_in == composition));
            const double times = stacks ? std::max(number_at(option, "stackableCount"), number_at(option, "minimum"))
                                 : flag_at(option, "perModel") ? models
                                                               : 1;
            if (!(stacks ? times > 0 : active)) {
                continue;
            }
            const bool rides = key == "mounts" && emblem_in(builder_name(option)) != Emblem::Foot;
            Selection& part = owner.parts.emplace_back(builder_name(option), QString(), rides ? "mount" : "upgrade");
            part.points = times * number_at(option, "points");
            if (const Json* magic = option.find("magic")) {
                add_magic_items(part, *magic);
            }
            add_options(part, option, models, composition);
        }
    }
}

Selection builder_entry(const Json& json, const QString& composition, const std::string& file) {
    Selection entry{builder_name(json), json.find("name_en") ? text_at(json, "name") : QString(), "unit"};
    entry.line = json.position.line;
    Selection models{.name = entry.name, .type = "model", .line = entry.line};
    models.number = std::max(1, selection_number(text_at(json, "strength"), models, file));
    models.points = models.number * number_at(json, "points");
    entry.parts.push_back(models);
    add_options(entry, json, models.number, composition);
    for (const Json& items : items_at(json, "items")) {
        add_magic_items(entry, items);
    }
    if (const Json* rules = json.find("specialRules")) {
        entry.hints = builder_name(*rules).split(',');
    }
    for (const Json& attached : items_at(json, "detachments")) {
        if (number_at(attached, "strength", 1) == 0) {
            continue;
        }
        Selection detachment = builder_entry(attached, composition, file);
        // One that grows with its unit, as beasts do with their keepers, stands among it.
        if (flag_at(attached, "scaleWithUnit")) {
            entry.count_doubt = "its keepers and beasts are counted together";
            entry.points += detachment.points;
            std::ranges::move(detachment.parts, std::back_inserter(entry.parts));
        } else {
            entry.parts.push_back(std::move(detachment));
        }
    }
    return entry;
}

} // namespace

ListTree read_new_recruit(const Json& roster, const std::string& file) {
    ListTree list{text_at(roster, "name"), {}, points_among(roster, "costs"), points_among(roster, "costLimits")};
    list.header = text_at(roster, "gameSystemName");
    add_forces(list, roster, file);
    return list;
}

bool is_builder_list(const Json& list) {
    return (list.find("game") || list.find("army") || list.find("core")) &&
           std::ranges::any_of(builder_sections, [&](std::string_view key) { return list.find(key) != nullptr; });
}

ListTree read_builder_list(const Json& list, const std::string& file) {
    ListTree tree{.name = text_at(list, "name"), .limit = number_at(list, "points"), .header = text_at(list, "game")};
    const QString composition = text_at(list, list.find("armyComposition") ? "armyComposition" : "army");
    for (const std::string_view section : builder_sections) {
        for (const Json& json : items_at(list, section)) {
            Selection& entry = tree.entries.emplace_back(builder_entry(json, composition, file));
            // Allies and mercenaries say which section they came from.
            entry.primary =
                json.find("unitType") ? text_at(json, "unitType") : QString::fromUtf8(QByteArrayView(section));
        }
    }
    return tree;
}

} // namespace sandtable::io::roster
