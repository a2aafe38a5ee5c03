// Who may read a line of the log.
#include "sandtable/rules/views.hpp"

namespace sandtable::rules {
namespace {

using Names = std::vector<std::string_view>;

/// A message holds a piece's name as one of its arguments, at any depth.
void collect_names(const Message& message, Names& names) {
    for (const Argument& argument : message.arguments()) {
        if (const auto* text = std::get_if<std::string>(&argument.value)) {
            names.emplace_back(*text);
        } else if (const auto* phrase = std::get_if<Message>(&argument.value)) {
            collect_names(*phrase, names);
        } else if (const auto* list = std::get_if<MessageList>(&argument.value)) {
            for (const Message& item : list->items) {
                collect_names(item, names);
            }
        }
    }
}

/// The audience that is within both: two different sides have only the umpire in common.
Audience narrowed(const Audience& audience, const std::string& side) {
    if (audience.umpire || (!audience.side.empty() && audience.side != side)) {
        return {.umpire = true};
    }
    return {side};
}

} // namespace

bool is_among(const Audience& reader, const Audience& audience) {
    return reader.umpire || (!audience.umpire && (audience.side.empty() || audience.side == reader.side));
}

HiddenPieces::HiddenPieces(const Forces& forces) {
    for (const auto& unit : forces.units) {
        if (unit->hidden) {
            sides_by_id_.emplace(unit->id, unit->side);
            sides_by_name_.emplace(unit->label(), unit->side);
        }
    }
    for (const auto& character : forces.characters) {
        if (character->hidden || (character->joined() && sides_by_id_.contains(character->leads))) {
            sides_by_id_.emplace(character->id, character->side);
            sides_by_name_.emplace(character->label(), character->side);
        }
    }
    if (sides_by_id_.empty()) {
        return;
    }
    // To withhold the lines of a piece in the open would tell that a hidden one shares its name.
    const auto make_public = [this](const auto& piece) {
        if (!sides_by_id_.contains(piece->id)) {
            sides_by_name_.erase(piece->label());
        }
    };
    std::ranges::for_each(forces.units, make_public);
    std::ranges::for_each(forces.characters, make_public);
}

Audience HiddenPieces::audience_for(const LogEntry& entry) const {
    Audience audience = entry.audience;
    if (sides_by_id_.empty()) {
        return audience;
    }
    for (const std::string& id : entry.subjects) {
        if (const auto hidden = sides_by_id_.find(id); hidden != sides_by_id_.end()) {
            audience = narrowed(audience, hidden->second);
        }
    }
    Names names;
    collect_names(entry.message, names);
    for (const std::string_view name : names) {
        const auto [first, last] = sides_by_name_.equal_range(name);
        for (auto hidden = first; hidden != last; ++hidden) {
            audience = narrowed(audience, hidden->second);
        }
    }
    return audience;
}

} // namespace sandtable::rules
