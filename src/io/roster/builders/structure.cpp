#include "structure.hpp"

#include "list_words.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

namespace sandtable::io::roster {
namespace {

bool is_equipment(const Selection& part) {
    return has_term(part.name, Term::Equipment) || names_alike(part.name, "mount");
}

bool has_own_statistics(const Selection& part) {
    return std::ranges::any_of(part.profiles, [](const ListProfile& each) { return each.move() || each.base(); });
}

bool is_model(const Selection& part) {
    return part.type == "model" && !part.is_crew();
}

/// Its number, times any in front of its name.
long long models_named(const Selection& part) {
    const int each = counted_name(part.name).first;
    return each == 0 || each == part.number ? part.number : static_cast<long long>(each) * part.number;
}

/// The models that the list marks as such. What is within a model is part of it.
long long marked_models(const Selection& entry) {
    long long models = 0;
    for (const Selection& part : entry.parts) {
        if (!part.is_crew() && part.type != "mount") {
            const long long inner = part.type == "model" ? 0 : marked_models(part);
            models += inner == 0 && part.is_troops() ? models_named(part) : inner;
        }
    }
    return models;
}

bool is_plain_upgrade(const Selection& part) {
    return part.type == "upgrade" && !part.is_crew() && marked_models(part) == 0;
}

/// Where nothing is marked as a model: the upgrades that are named as the unit is, or else the most numerous.
Headcount upgrades_alone(const Selection& entry) {
    Headcount count;
    const Selection* likeliest = nullptr;
    for (const Selection& part : entry.parts) {
        if (!is_plain_upgrade(part)) {
            continue;
        }
        // Troops may be named after what they carry.
        const bool namesake = nouns_in(counted_name(part.name).second) == nouns_in(entry.name);
        if (namesake || (names_alike(part.name, entry.name) && !is_equipment(part))) {
            count.models += models_named(part);
        } else if (!is_equipment(part) && models_named(part) > (likeliest ? models_named(*likeliest) : 1)) {
            likeliest = &part;
        }
    }
    if (count.models > 0 || !likeliest) {
        return count;
    }
    return {models_named(*likeliest), has_own_statistics(*likeliest)
                                          ? ""
                                          : fmt::format("its models are taken to be the {} \"{}\"", likeliest->number,
                                                        likeliest->name.toStdString())};
}

/// Adds the upgrades that are more models, and not something that the marked ones carry.
void add_upgrades(Headcount& count, const Selection& entry) {
    static const QRegularExpression each_pack(R"(\b(each|per) (pack|team|base|stand)\b)");
    constexpr int fewest = 3;
    const long long marked = count.models;
    long long in_pack = 0;
    for (const Selection& part : entry.parts) {
        const auto [named, noun] = counted_name(part.name);
        if (!is_plain_upgrade(part) || is_equipment(part)) {
            continue;
        }
        if (plain_words(part.name).contains(each_pack)) {
            in_pack += std::max(1, named);
        } else if (named > 0 && names_alike(noun, entry.name)) {
            count.models += models_named(part);
        } else if (part.points > 0 && part.number >= fewest && part.number != marked) {
            // There cannot be more of a piece of equipment than there are models to carry it.
            const bool counted = part.number > marked || has_own_statistics(part);
            count.models += counted ? part.number : 0;
            count.doubt = fmt::format(counted ? fmt::runtime("the {} \"{}\" are counted as models")
                                              : fmt::runtime("the {} \"{}\" are not counted as models"),
                                      part.number, part.name.toStdString());
        }
    }
    if (in_pack > 0) {
        count = {marked * in_pack, fmt::format("it is taken to be {} packs of {}", marked, in_pack)};
    }
}

bool is_called(const Selection& part, const QRegularExpression& pattern) {
    return plain_words(part.name + ' ' + part.categories.join(' ')).contains(pattern);
}

/// Whether what is nested in a unit is a unit itself.
bool is_detachment(const Selection& part, const Selection& owner) {
    static const QRegularExpression detached(R"(\bdetachments?\b)");
    static const QRegularExpression command(R"(\bcommand\b)");
    const long long models = part.type == "model" ? 0 : marked_models(part);
    if (part.type == "model" || (part.type != "unit" && models == 0)) {
        return false;
    }
    const bool has_own = std::ranges::any_of(owner.parts, is_model);
    if (part.type == "unit" && models > 0) {
        return has_own || std::ranges::count(owner.parts, "unit", &Selection::type) > 1;
    }
    return is_called(part, detached) ||
           (has_own && std::max<long long>(models, part.number) >= 3 && !is_called(part, command));
}

/// Whether what is nested in a character holds troops, and not himself or what he rides.
bool holds_followers(const Selection& part, const Selection& owner) {
    static const QRegularExpression followers(R"(\b(followers|warband|retinue|bodyguards?)\b)");
    if (emblem_in(part.name) == Emblem::Wheel || names_alike(part.name, "mount") ||
        (part.is_troops() && names_alike(part.name, owner.name))) {
        return false;
    }
    const long long models = part.type == "model" || marked_models(part) == 0
                                 ? (part.is_troops() ? models_named(part) : 0)
                                 : marked_models(part);
    return models > (part.type == "model" && part.points == 0 ? 2 : 1) || (models > 0 && is_called(part, followers));
}

/// A heading such as "Followers" is no unit: each kind of troops under it is one.
void add_followers(std::vector<Selection>& pieces, Selection group) {
    const auto is_troops = [](const Selection& part) {
        return is_model(part) || (!part.is_crew() && marked_models(part) > 0);
    };
    const auto kinds = std::ranges::count_if(group.parts, is_troops);
    if (group.is_troops() || (kinds == 1 && std::ranges::any_of(group.parts, is_model))) {
        std::ranges::move(pieces_in(std::move(group)), std::back_inserter(pieces));
        return;
    }
    const std::size_t first = pieces.size();
    double shared_points = group.points;
    std::map<QString, std::size_t> models;
    for (Selection& part : group.parts) {
        if (!is_troops(part)) {
            shared_points += part.total_points();
        } else if (const auto same = models.find(part.name); is_model(part) && same != models.end()) {
            pieces[same->second].number += part.number;
            pieces[same->second].points += part.total_points();
        } else {
            models.emplace(part.name, pieces.size());
            add_followers(pieces, std::move(part));
        }
    }
    if (first < pieces.size()) {
        pieces[first].points += shared_points;
    }
}

bool is_marked_character(const Selection& entry) {
    static const QRegularExpression words(R"(\b(characters?|hero(es)?|lords?|hq|leaders?)\b(?! of war))");
    return means_character(entry.primary) || plain_words(entry.primary).contains(words);
}

} // namespace

Headcount headcount_of(const Selection& entry) {
    if (entry.type == "model" || counted_name(entry.name).first > 0) {
        return {std::max(models_named(entry), entry.type == "model" ? 0 : marked_models(entry)), entry.count_doubt};
    }
    Headcount count{marked_models(entry)};
    if (count.models == 0) {
        count = upgrades_alone(entry);
    } else {
        add_upgrades(count, entry);
    }
    if (!entry.count_doubt.empty()) {
        count.doubt = entry.count_doubt;
    }
    // A unit that is a single model has a name in the singular, and statistics or a cost of its own.
    if (count.models == 0 && (entry.is_troops() || (entry.points > 0 && has_own_statistics(entry)))) {
        count.models = entry.number;
        if (entry.number == 1 && is_plural(entry.name)) {
            count.doubt = "the list does not say how many there are";
        }
    }
    return count;
}

bool is_character(const Selection& entry) {
    const auto says_so = [](const ListProfile& profile) {
        return plain_words(profile.value({"troop type", "unit type"})).split(' ').contains("character");
    };
    if (is_marked_character(entry)) {
        return true;
    }
    // Under another primary category, he is told from a unit that merely has such a tag by being alone.
    const bool tagged =
        std::ranges::any_of(entry.categories, means_character) || std::ranges::any_of(entry.profiles, says_so);
    return tagged &&
           (entry.primary.isEmpty() || marked_models(entry) <= 2 || std::ranges::none_of(entry.parts, is_model));
}

std::vector<Selection> pieces_in(Selection entry) {
    const bool hero = is_character(entry);
    std::vector<Selection> nested;
    std::vector<Selection> kept;
    for (const Selection& part : entry.parts) {
        const bool apart = entry.type != "model" || hero;
        const bool may_leave = apart && part.number > 0 && !part.is_crew() && part.type != "mount";
        if (may_leave && part.is_troops() && is_character(part) && !names_alike(part.name, entry.name) &&
            (!hero || part.type == "unit")) {
            std::ranges::move(pieces_in(part), std::back_inserter(nested));
        } else if (may_leave && (hero ? holds_followers(part, entry) : is_detachment(part, entry))) {
            add_followers(nested, part);
        } else {
            kept.push_back(part);
        }
    }
    entry.parts = std::move(kept);
    // What only wrapped other pieces is none itself.
    if (!hero && !nested.empty() && marked_models(entry) + upgrades_alone(entry).models == 0 &&
        !has_own_statistics(entry)) {
        nested.front().points += entry.total_points();
    } else {
        nested.insert(nested.begin(), std::move(entry));
    }
    return nested;
}

} // namespace sandtable::io::roster
