// Telling models from what they carry, where text marks neither.
#include "text_entry.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

namespace sandtable::io::roster {
namespace {

bool is_crew_item(const TextItem& item) {
    return Selection{item.english}.is_crew();
}

/// Whether nothing in its name says that it is no model.
bool may_be_model(const TextItem& item) {
    return !is_crew_item(item) && !item.is_mount() && !names_term(item.english, Term::Equipment) &&
           !names_term(item.english, Term::OptionGroup) && !is_term(item.english, Term::Standard) &&
           !is_term(item.english, Term::Musician) && !is_term(item.english, Term::General);
}

/// Whether it is called what the unit is, or after it, as a "Brute Champion" is after "Mire Brutes".
bool is_named_after(const TextItem& item, const TextItem& entry) {
    const QStringList own = nouns_in(item.name);
    const QStringList units = nouns_in(entry.name);
    return own == units || (may_be_model(item) && std::ranges::any_of(own, [&](const QString& noun) {
                                return noun.size() > 2 && units.contains(noun);
                            }));
}

/// The entry's parts. One that only groups lines of models gives way to those.
std::vector<const TextItem*> possible_models(const TextItem& entry) {
    std::vector<const TextItem*> items;
    for (const TextItem& part : entry.parts) {
        const std::size_t before = items.size();
        for (const TextItem& inner : part.parts) {
            const bool grouped = inner.own_line || is_term(part.english, Term::OptionGroup);
            if (part.number == 0 && grouped && may_be_model(inner) &&
                ((inner.own_line && is_equipped(inner)) || (inner.number > 0 && is_named_after(inner, entry)))) {
                items.push_back(&inner);
            }
        }
        if (items.size() == before) {
            items.push_back(&part);
        }
    }
    return items;
}

std::string counted_or_not(const TextItem& item, bool counted) {
    const std::string name = item.name.toStdString();
    return item.number > 1
               ? fmt::format("the {} \"{}\" are {}counted as models", item.number, name, counted ? "" : "not ")
               : fmt::format("its \"{}\" is {}counted as a model", name, counted ? "" : "not ");
}

/// A count in front of the name includes the champion and the standard, but not beasts, keepers or detachments.
TextCount stated_count(const TextItem& entry) {
    constexpr int smallest_detachment = 5;
    constexpr std::size_t most_detachments = 20;
    TextCount count{entry.number};
    std::vector<const TextItem*> others;
    int listed = 0;
    int more = 0;
    for (const TextItem* item : possible_models(entry)) {
        if (item->number == 0 || !may_be_model(*item)) {
            continue;
        }
        listed += item->number;
        const bool apart = item->bracketed && item->number >= smallest_detachment && item->number <= entry.number &&
                           item->holds([](const TextItem& part) { return names_term(part.english, Term::Equipment); });
        if (apart && count.detachments.size() < most_detachments) {
            count.detachments.push_back(item);
        } else if (!item->is_champion() &&
                   (!is_named_after(*item, entry) || (item->bracketed && entry.number < item->number))) {
            others.push_back(item);
            more += item->number;
        }
    }
    // What follows on the entry's own line may be a second unit.
    const auto second = std::ranges::find_if(entry.parts, [&](const TextItem& part) {
        return part.number > 1 && !part.own_line && !part.bracketed && may_be_model(part) && !part.is_champion() &&
               !names_alike(part.name, entry.name) && !is_term(part.name, Term::Models);
    });
    if (second != entry.parts.end()) {
        count.doubt = counted_or_not(*second, false);
    }
    if (listed == entry.number && (others.empty() || !others.front()->bracketed) && count.detachments.empty()) {
        return count;
    }
    if (more >= entry.number && is_equipped(*others.front())) {
        count.models += more;
        count.doubt = "its keepers and beasts are counted together";
    } else if (more > 0 && (others.front()->own_line || others.front()->bracketed)) {
        count.doubt = counted_or_not(*others.front(), false);
    }
    return count;
}

/// With no line that is plainly of models, the most numerous thing that is not known as equipment.
TextCount likeliest_count(const std::vector<const TextItem*>& items) {
    const bool among_equipment =
        std::ranges::any_of(items, [](const TextItem* item) { return item->number > 0 && !may_be_model(*item); });
    TextCount count;
    for (const TextItem* item : items) {
        if (may_be_model(*item) && item->number > std::max(count.models, among_equipment ? 2 : 1)) {
            count = {item->number,
                     fmt::format("its models are taken to be the {} \"{}\"", item->number, item->name.toStdString())};
        }
    }
    return count;
}

/// Takes "20 models", "20" or a battery's "2 guns" from among the options, if it is the only one.
void take_listed_count(TextEntry& entry) {
    static const QRegularExpression bare = cost_pattern(R"(^[x×]? ?([1-9]\d?)(?: EACH)?$)");
    static const QRegularExpression models = cost_pattern("^MODELS(?: EACH)?$");
    const bool battery = emblem_in(entry.item.english) == Emblem::Gun;
    const auto count_of = [&](const TextItem& part) {
        const bool guns = battery && !part.own_line && !part.name.contains(' ') && is_plural(part.english) &&
                          emblem_in(part.english) == Emblem::Gun;
        return guns || part.name.contains(models) ? part.number : bare.match(part.name).captured(1).toInt();
    };
    const auto is_number = [&](const TextItem& part) { return count_of(part) > 0 || part.name.toInt() > 0; };
    std::vector<TextItem>& parts = entry.item.parts;
    if (std::ranges::count_if(parts, is_number) != 1) {
        return;
    }
    if (const auto found = std::ranges::find_if(parts, count_of); found != parts.end()) {
        entry.item.number = count_of(*found);
        entry.counted_last = found->number == 0;
        parts.erase(found);
    }
}

void take_last_count(TextEntry& entry, const Language& language) {
    static const QRegularExpression last =
        cost_pattern(R"((?<mark>,| [-–—=]| ?\.{2,9})? (?:(?<count>[1-9]\d?)|(?<sure>\d{1,3}) MODELS(?: EACH)?)$)");
    const auto match = last.match(entry.item.name);
    TextItem item{entry.item.name.left(match.capturedStart())};
    item.english = language.in_english(item.name);
    item.number = (match.captured("count") + match.captured("sure")).toInt();
    const bool bare = match.hasCaptured("count");
    if (item.number == 0 || item.name.isEmpty() ||
        (bare && !match.hasCaptured("mark") && names_term(item.name, Term::Numbered)) ||
        (item.number > 1 && item.is_character())) {
        return;
    }
    // "Archers 2" may be the second unit of them.
    constexpr int least_sure = 4;
    const bool several = is_plural(item.name) || item.is_troops();
    if (bare && (several ? item.number < least_sure : item.number > 1)) {
        entry.count_doubt = fmt::format("the {} after its name is taken as its count", item.number);
    }
    item.parts = std::move(entry.item.parts);
    entry.item = std::move(item);
    entry.counted_last = bare;
}

/// A number in a name that is no level, calibre or the like.
QString number_left_in(const QString& name) {
    static const QRegularExpression number(R"((?<![^ (+&/])[x×]?(\d{1,3})(?:[x×]\d{0,3})?(?=[ ),]|$))");
    static const QRegularExpression before_word(R"(^\d+ \pL)");
    for (auto each = number.globalMatch(name); each.hasNext();) {
        const auto match = each.next();
        const QString from = name.mid(match.capturedStart(1));
        const bool calibre = from.contains(before_word) && counted_name(from).first == 0;
        if (!calibre && !is_term(name.left(match.capturedStart()).trimmed().section(' ', -1), Term::Numbered)) {
            return match.captured();
        }
    }
    return {};
}

} // namespace

void settle_count(TextEntry& entry, const Language& language) {
    static const QRegularExpression multiplied(R"( ([x×] ?[2-4])$)");
    if (entry.item.number == 0) {
        take_listed_count(entry);
    }
    if (count_in(entry.item).models == 0) {
        take_last_count(entry, language);
    }
    const std::vector<TextItem>& parts = entry.item.parts;
    const auto is_number = [](const TextItem& part) { return part.name.toInt() > 0; };
    const auto loose = std::ranges::find_if(parts, is_number);
    if (const QString left = loose == parts.end() ? number_left_in(entry.item.name) : loose->name; !left.isEmpty()) {
        entry.count_doubt =
            fmt::format("the \"{}\" on its line is not counted; if it means more models or another unit, "
                        "add them",
                        left.toStdString());
    } else if (const auto match = multiplied.match(entry.written.value(0));
               match.hasMatch() && entry.item.number > 1 && !parts.empty() && !parts.back().own_line) {
        entry.count_doubt =
            fmt::format("the \"{}\" is taken to belong to its last option, and not to mean several units",
                        match.captured(1).toStdString());
    }
}

bool is_equipped(const TextItem& item) {
    static const QRegularExpression carrying(R"( w(/|ith ))");
    const auto is_gear = [](const TextItem& part) { return has_term(part.english, Term::Equipment); };
    if (!may_be_model(item) || !(item.own_line || item.bracketed)) {
        return false;
    }
    return item.name.contains(carrying) || item.holds(is_gear) ||
           (!item.bracketed && !item.parts.empty() && (item.number > 0 || item.is_champion()));
}

TextCount count_in(const TextItem& entry) {
    if (entry.number > 0) {
        return stated_count(entry);
    }
    const std::vector<const TextItem*> items = possible_models(entry);
    const auto is_troops = [&](const TextItem* item) {
        return item->number > 0 && (is_named_after(*item, entry) || (item->own_line && is_equipped(*item)));
    };
    const bool by_line =
        std::ranges::any_of(items, [&](const TextItem* item) { return item->own_line && is_troops(item); });
    const bool any_named = std::ranges::any_of(
        items, [&](const TextItem* item) { return item->number > 0 && is_named_after(*item, entry); });
    TextCount count;
    for (const TextItem* item : items) {
        const bool named = is_named_after(*item, entry);
        // A line with no number is one model. A champion who is only an option, with nothing of his own, is none.
        const bool single = item->own_line && !item->bracketed &&
                            (named ? by_line || is_equipped(*item) : by_line && is_equipped(*item));
        const bool counted = is_troops(item) || (item->number == 0 && single);
        count.models += counted ? std::max(1, item->number) : 0;
        const bool stranger = any_named && !named && item->own_line && may_be_model(*item) && !item->is_champion();
        if ((stranger && (counted || item->number > 0)) || (counted && is_term(item->english, Term::Champion))) {
            count.doubt = counted_or_not(*item, counted);
        }
    }
    TextCount likeliest = likeliest_count(items);
    if (likeliest.models > count.models) {
        // What was counted, if anything, is its champion.
        likeliest.models += count.models;
        return likeliest;
    }
    return count;
}

} // namespace sandtable::io::roster
