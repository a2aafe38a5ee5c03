#pragma once

#include "sandtable/model/names.hpp"

#include <algorithm>
#include <stdexcept>

namespace sandtable {

/// A ruleset's entries of one kind, in their order. Each has an `id` and a `name`.
template <class T>
struct Catalogue : std::vector<T> {
    [[nodiscard]] const T* find(std::string_view id) const {
        const auto found = std::ranges::find(*this, id, &T::id);
        return found == this->end() ? nullptr : &*found;
    }
    /// The entry that a person means by `text`: its id or its name, in any letter case.
    [[nodiscard]] const T* match(std::string_view text) const {
        if (const T* exact = find(text)) {
            return exact;
        }
        const std::string wanted = normal_id(text);
        auto found = std::ranges::find(*this, wanted, [](const T& entry) { return normal_id(entry.id); });
        if (found == this->end()) {
            found = std::ranges::find(*this, wanted, [](const T& entry) { return normal_id(entry.name); });
        }
        return found == this->end() ? nullptr : &*found;
    }
    /// The id of the entry that `text` means, or the text itself where there is none.
    [[nodiscard]] std::string id_meant(std::string_view text) const {
        const T* entry = text.empty() ? nullptr : match(text);
        return entry ? entry->id : std::string(text);
    }
    /// The same for a list, in which `skill:kind` is matched by its first part.
    [[nodiscard]] std::vector<std::string> ids_meant(std::vector<std::string> texts) const {
        for (std::string& text : texts) {
            const std::size_t colon = find(text) ? text.size() : std::min(text.find(':'), text.size());
            text.replace(0, colon, id_meant(text.substr(0, colon)));
        }
        return texts;
    }
    /// The entry's name, or the id itself where there is no such entry.
    [[nodiscard]] std::string name_of(std::string_view id) const {
        const T* entry = find(id);
        return entry ? entry->name : std::string(id);
    }
    /// The same for a list, in which `skill:kind` becomes "Skill (kind)".
    [[nodiscard]] std::vector<std::string> names_of(std::vector<std::string> ids) const {
        for (std::string& id : ids) {
            const std::size_t colon = find(id) ? std::string::npos : id.find(':');
            id = name_of(id.substr(0, colon)) + (colon == std::string::npos ? "" : " (" + id.substr(colon + 1) + ')');
        }
        return ids;
    }
    [[nodiscard]] std::vector<std::string> ids() const {
        std::vector<std::string> all(this->size());
        std::ranges::transform(*this, all.begin(), &T::id);
        return all;
    }
};

/// Whether a list of ids holds one.
[[nodiscard]] inline bool has(const std::vector<std::string>& ids, std::string_view id) {
    return std::ranges::find(ids, id) != ids.end();
}

} // namespace sandtable
