#include "sandtable/model/message.hpp"

#include <fmt/format.h>

namespace sandtable {

std::string Citation::text() const {
    const std::string_view kind = origin == Origin::House ? "house rule" : spelling(origin);
    return where.empty() ? std::string(kind) : fmt::format("{}; {}", kind, where);
}

void Message::add(std::string_view text) {
    if (text.empty()) {
        return;
    }
    if (parts_.empty() || !std::holds_alternative<std::string>(parts_.back())) {
        parts_.emplace_back(std::string());
    }
    std::get<std::string>(parts_.back()) += text;
}

std::string Message::text(LengthUnit unit) const {
    std::string result;
    for (const Part& part : parts_) {
        if (const auto* measured = std::get_if<Measured>(&part)) {
            result += format_length(measured->millimetres, unit, measured->against);
        } else if (const auto* stated = std::get_if<Stated>(&part)) {
            result += format_exact_length(stated->millimetres, unit);
        } else {
            result += std::get<std::string>(part);
        }
    }
    return result;
}

std::string possessive(std::string_view name) {
    return fmt::format("{}{}", name, name.ends_with('s') ? "'" : "'s");
}

std::string counted(long long count, std::string_view one, std::string_view many) {
    if (count == 1 || !many.empty()) {
        return fmt::format("{} {}", count, count == 1 ? one : many);
    }
    if (one.size() > 1 && one.ends_with('y') &&
        std::string_view("aeou").find(one[one.size() - 2]) == std::string_view::npos) {
        return fmt::format("{} {}ies", count, one.substr(0, one.size() - 1));
    }
    if (one.ends_with("man")) {
        return fmt::format("{} {}men", count, one.substr(0, one.size() - 3));
    }
    const bool hisses = one.ends_with('s') || one.ends_with('x') || one.ends_with("ch") || one.ends_with("sh");
    return fmt::format("{} {}{}", count, one, hisses ? "es" : "s");
}

} // namespace sandtable
