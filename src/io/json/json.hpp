#pragma once

#include "sandtable/io/problem.hpp"

#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

namespace sandtable::io {

struct Position {
    int line = 0;
    int column = 0;
    int file = 0; ///< Which of the files that went into a merged document.
    auto operator<=>(const Position&) const = default;
};

struct Member;

/// A JSON value that keeps the order of its keys and knows where it was written.
struct Json {
    using Array = std::vector<Json>;
    using Object = std::vector<Member>;
    /// A whole number that a double would round.
    struct Digits {
        std::string text;
    };

    std::variant<std::monostate, bool, double, Digits, std::string, Array, Object> value;
    Position position;

    Json();
    template <class T>
        requires std::is_arithmetic_v<T>
    Json(T scalar) {
        value = static_cast<std::conditional_t<std::is_same_v<T, bool>, bool, double>>(scalar);
    }
    Json(std::string text);
    Json(std::string_view text);
    Json(const char* text);
    Json(Array items);
    Json(Object members);
    template <class T>
    Json(const std::optional<T>& maybe) {
        if (maybe) {
            *this = Json(*maybe);
        }
    }

    [[nodiscard]] bool is_null() const { return value.index() == 0; }
    template <class T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(&value);
    }
    /// The value of an object's key, or null where there is none.
    [[nodiscard]] const Json* find(std::string_view key) const;
    [[nodiscard]] Json* find(std::string_view key);
    /// Appends a key, making this an object if it is null.
    Json& add(std::string key, Json member);
    void erase(std::string_view key);
};

struct Member {
    std::string key;
    Json value;
    Position position;
};

// These need Member to be complete.
inline Json::Json() = default;
inline Json::Json(std::string text) : value(std::move(text)) {}
inline Json::Json(std::string_view text) : value(std::string(text)) {}
inline Json::Json(const char* text) : value(std::string(text)) {}
inline Json::Json(Array items) : value(std::move(items)) {}

/// A list with one item for each of `items`.
template <class Items, class Convert>
[[nodiscard]] Json json_list(const Items& items, const Convert& convert) {
    Json::Array list;
    list.reserve(std::size(items));
    for (const auto& item : items) {
        list.emplace_back(convert(item));
    }
    return list;
}
[[nodiscard]] inline Json json_list(const std::vector<std::string>& items) {
    return Json::Array(items.begin(), items.end());
}

/// Reads JSON, with comments allowed, within the limits. Throws FileError. A repeated key is added to `repeats` if
/// that is given, and otherwise thrown.
[[nodiscard]] Json parse_json(std::string_view text, const std::string& file, int file_number = 0,
                              std::vector<Problem>* repeats = nullptr);
/// Indented, with whatever fits kept on one line.
[[nodiscard]] std::string json_text(const Json& json);
/// The same without line breaks, for a message.
[[nodiscard]] std::string on_one_line(const Json& json);

} // namespace sandtable::io
