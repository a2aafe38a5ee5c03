#pragma once

#include "io/json/fields.hpp"
#include "sandtable/model/battle.hpp"

namespace sandtable::io {

/// Where pieces are written, which decides what they may name.
enum class PiecesIn {
    Battle,
    Army,    ///< They have no side.
    Action,  ///< Their side, commander and unit are looked for when the action is applied.
    PastTurn ///< They may also use ids that the ruleset no longer has.
};

/// The last portrait of each piece that a file has had so far, by id. A battle holds a piece again in each plan and
/// past turn, and there a portrait that has not changed is only referred to.
using Portraits = std::map<std::string, Portrait>;

/// Reads the `units` and `characters` among the keys.
[[nodiscard]] Forces read_forces(Fields& keys, const Ruleset& ruleset, const Setting& setting,
                                 PiecesIn place = PiecesIn::Battle, Portraits* earlier = nullptr);

void write_forces(Json& into, const Forces& forces, Portraits* earlier = nullptr);

/// The id of the ruleset's entry that a field names. One that it lacks is an error unless `orphaned`.
template <class T>
[[nodiscard]] std::string entry_id(const Field& field, std::string_view what, const Catalogue<T>& known,
                                   bool orphaned) {
    if (!field) {
        return {};
    }
    std::string written = field.id();
    if (const T* entry = known.match(written)) {
        return entry->id;
    }
    if (!orphaned) {
        field.fail(unknown_name(what, written, known.ids()));
    }
    return written;
}

[[nodiscard]] Json order_json(const HeldOrder& held);
/// Plain text as it is, and any other message as the log keeps one.
[[nodiscard]] Json json_of(const Message& message);
[[nodiscard]] Message read_text_or_message(const Field& field);
[[nodiscard]] Json json_of(Size size);
[[nodiscard]] Json json_of(Pose pose);
[[nodiscard]] Json json_of(Vec point);
[[nodiscard]] Json json_of(const Bounds& area);

/// Builds an object, leaving out each key whose value is the default for its type.
class Sparse {
public:
    template <class T>
    Sparse& operator()(std::string key, const T& value, const T& usual = T{}) {
        if (value != usual) {
            json_.add(std::move(key), json_for(value));
        }
        return *this;
    }
    Sparse& always(std::string key, Json value) {
        json_.add(std::move(key), std::move(value));
        return *this;
    }
    Sparse& unless_empty(std::string key, Json object) {
        const auto* members = object.as<Json::Object>();
        return members && !members->empty() ? always(std::move(key), std::move(object)) : *this;
    }
    /// Leaves out an empty list.
    template <class Items, class Convert>
    Sparse& list(std::string key, const Items& items, const Convert& convert) {
        return items.empty() ? *this : always(std::move(key), json_list(items, convert));
    }
    [[nodiscard]] Json& json() { return json_; }
    /// The object, with the unknown keys put back wherever their parent still exists.
    [[nodiscard]] Json with(const Extras& extras = {});

    template <class T>
    static Json json_for(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            return spelling(value);
        } else if constexpr (std::is_same_v<T, Ids>) {
            return json_list(value);
        } else if constexpr (std::is_same_v<T, std::vector<int>>) {
            return Json::Array(value.begin(), value.end());
        } else if constexpr (requires { typename T::mapped_type; }) {
            Json json;
            for (const auto& [key, each] : value) {
                json.add(key, json_for(each));
            }
            return json;
        } else if constexpr (requires { value.has_value(); }) {
            return value ? json_for(*value) : Json();
        } else if constexpr (requires { json_of(value); }) {
            return json_of(value);
        } else {
            return value;
        }
    }

private:
    Json json_ = Json::Object();
};

} // namespace sandtable::io
