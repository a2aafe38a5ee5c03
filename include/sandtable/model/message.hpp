#pragma once

#include "sandtable/geometry/length.hpp"
#include "sandtable/geometry/pose.hpp"
#include "sandtable/model/names.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <functional>
#include <memory>
#include <stdexcept>
#include <variant>

namespace sandtable {

/// Where a rule comes from: the rulebook, our reading of it, our default for a value it does not give, or a designer.
enum class Origin { Book, Ruling, Assumed, House };
constexpr auto spellings(Origin /*unused*/) {
    return words("book", "ruling", "assumed", "house");
}

struct Citation {
    Origin origin = Origin::House;
    std::string where; ///< The place in the book.
    bool operator==(const Citation&) const = default;

    /// "ruling; chapter 3, Column"
    [[nodiscard]] std::string text() const;
};

/// A length that was measured; it is never shown as equal to a limit that it is not.
struct Measured {
    double millimetres = 0;
    std::optional<double> against;
    bool operator==(const Measured& other) const { return std::abs(millimetres - other.millimetres) < noise; }
};

/// A length that a rule or a setting states.
struct Stated {
    double millimetres = 0;
    bool operator==(const Stated&) const = default;
};

struct Argument;

/// A sentence or phrase, kept as its English pattern and named arguments until it is shown in some unit and language.
/// In a pattern `{unit}` is an argument, `{unit's}` its English possessive, `{n|rank|ranks}` the word that suits a
/// whole number, and `{{` a brace. The patterns are in messages/.
class Message {
public:
    Message() = default;
    Message(std::string pattern, std::vector<Argument> arguments);

    /// Text that is shown as it is, such as a name.
    [[nodiscard]] static Message plain(std::string text);

    [[nodiscard]] bool empty() const { return !body_; }
    [[nodiscard]] std::string_view pattern() const;
    [[nodiscard]] const std::vector<Argument>& arguments() const;
    /// This sentence followed by another; either may be empty.
    [[nodiscard]] Message then(const Message& next) const;

    /// In English, for files and for programs.
    [[nodiscard]] std::string text(LengthUnit unit) const;
    /// For people: translated, and with each name isolated from the direction of the text around it.
    [[nodiscard]] std::string display(LengthUnit unit = LengthUnit::Millimetre) const;

    bool operator==(const Message& other) const;

private:
    struct Body;
    std::shared_ptr<const Body> body_;
};

enum class Join { And, Or, Commas, Semicolons, Sentences };
constexpr auto spellings(Join /*unused*/) {
    return words("and", "or", "commas", "semicolons", "sentences");
}

/// Several names or phrases as one argument: "a, b and c".
struct MessageList {
    Join join = Join::And;
    std::vector<Message> items;
    bool operator==(const MessageList&) const = default;
};

[[nodiscard]] MessageList list_of(const std::vector<std::string>& names, Join join = Join::And);

struct Argument {
    using Value = std::variant<std::string, long long, Measured, Stated, Message, MessageList>;

    std::string name;
    Value value;
    bool operator==(const Argument&) const = default;
};

/// A message that is nothing but one value, such as a length or a list.
[[nodiscard]] Message message_of(Argument::Value value);

/// The wording of a message. Calling it with a value for each of its names makes the message; a piece or a side
/// stands for its name.
template <std::size_t Count>
struct Wording {
    std::string_view pattern;
    std::array<std::string_view, Count> names;

    /// Names the arguments in the order in which they are passed. It does not compile unless they are the pattern's.
    template <class... Names>
    [[nodiscard]] consteval Wording<sizeof...(Names)> with(Names... each) const {
        const Wording<sizeof...(Names)> named{pattern, {each...}};
        std::array<bool, sizeof...(Names)> used{};
        for (auto open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{', open + 1)) {
            const auto name = pattern.substr(open + 1, pattern.find_first_of("}|'", open) - open - 1);
            used.at(std::ranges::find(named.names, name) - named.names.begin()) = true;
        }
        if (std::ranges::count(used, false) > 0) {
            throw std::logic_error("the pattern lacks an argument");
        }
        return named;
    }

    template <class... Values>
        requires(sizeof...(Values) == Count)
    [[nodiscard]] Message operator()(const Values&... values) const {
        std::vector<Argument> arguments;
        arguments.reserve(Count);
        (arguments.push_back({std::string(names[arguments.size()]), value_of(values)}), ...);
        return {std::string(pattern), std::move(arguments)};
    }

private:
    template <class T>
    static Argument::Value value_of(const T& value) {
        if constexpr (std::is_integral_v<T>) {
            return static_cast<long long>(value);
        } else if constexpr (requires { value.label(); }) {
            return value.label();
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            return std::string(value);
        } else {
            return value;
        }
    }
};

/// Marks a pattern for Qt's lupdate, which reads the context from the call.
consteval Wording<0> wording(std::string_view /*context*/, std::string_view pattern) {
    return {pattern};
}

/// The same for a pattern whose translation depends on its argument `n`.
consteval Wording<0> plural_wording(std::string_view context, std::string_view pattern) {
    return wording(context, pattern);
}

/// Gives the translation of a pattern, or the pattern itself. The number is its argument `n`, or else -1.
using Translator = std::function<std::string(const std::string&, int)>;
/// Call this before any thread shows a message.
void set_translator(Translator translator);

/// A name that cannot reorder the sentence around it. It is unchanged unless it has right-to-left text.
[[nodiscard]] std::string isolated(std::string_view name);

/// "1 figure", "3 figures": a count of one of a ruleset's own words, which are English and are not translated.
[[nodiscard]] std::string counted(long long count, std::string_view one, std::string_view many = {});

} // namespace sandtable
