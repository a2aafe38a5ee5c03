#pragma once

#include "sandtable/geometry/length.hpp"
#include "sandtable/model/names.hpp"

#include <concepts>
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
    bool operator==(const Measured&) const = default;
};

/// A length that a rule or a setting states.
struct Stated {
    double millimetres = 0;
    bool operator==(const Stated&) const = default;
};

/// A sentence whose lengths are put into a unit only when it is shown.
class Message {
public:
    using Part = std::variant<std::string, Measured, Stated>;

    Message() = default;
    /// Joins text, whole numbers, lengths and other messages.
    template <class... Parts>
    [[nodiscard]] static Message of(const Parts&... parts) {
        Message message;
        (message.add(parts), ...);
        return message;
    }

    void add(std::string_view text);
    void add(Measured length) { parts_.emplace_back(length); }
    void add(Stated length) { parts_.emplace_back(length); }
    void add(const Message& other) { parts_.insert(parts_.end(), other.parts_.begin(), other.parts_.end()); }
    void add(std::integral auto number) { add(std::to_string(number)); }

    [[nodiscard]] bool empty() const { return parts_.empty(); }
    [[nodiscard]] std::string text(LengthUnit unit) const;
    bool operator==(const Message&) const = default;

private:
    std::vector<Part> parts_;
};

/// "Maud's", "Archers'"
[[nodiscard]] std::string possessive(std::string_view name);
/// "1 rank", "3 ranks"
[[nodiscard]] std::string counted(long long count, std::string_view one, std::string_view many = {});

} // namespace sandtable
