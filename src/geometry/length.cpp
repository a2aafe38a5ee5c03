#include "sandtable/geometry/length.hpp"

#include "sandtable/geometry/pose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace sandtable {
namespace {

struct UnitNames {
    double millimetres;
    int decimals;
    std::array<std::string_view, 7> names;
};

constexpr std::array<UnitNames, 5> unit_names{{
    {1, 1, {"mm", "millimetre", "millimetres", "millimeter", "millimeters"}},
    {10, 1, {"cm", "centimetre", "centimetres", "centimeter", "centimeters"}},
    {1000, 3, {"m", "metre", "metres", "meter", "meters"}},
    {25.4, 2, {"in", "inch", "inches", "\"", "''", "″", "”"}},
    {304.8, 2, {"ft", "foot", "feet", "'", "′", "’"}},
}};

const UnitNames& names_of(LengthUnit unit) {
    return unit_names.at(static_cast<std::size_t>(unit));
}

constexpr std::string_view digits = "0123456789";

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

void skip_spaces(std::string_view& text) {
    take(text, text.find_first_not_of(" \t"));
}

std::optional<double> take_decimal(std::string_view& text) {
    std::string number(take(text, text.find_first_not_of("0123456789.,")));
    const std::size_t comma = number.find(',');
    if (comma != std::string::npos) {
        if (number.size() - comma == 4 && comma > 0 && number.front() != '0') {
            return std::nullopt;
        }
        number[comma] = '.';
    }
    return parse_decimal(number);
}

/// `3`, `1.5`, `1/2` or `1 1/2`.
std::optional<double> take_amount(std::string_view& text) {
    const std::optional<double> first = take_decimal(text);
    skip_spaces(text);
    const std::size_t after_digits = text.find_first_not_of(digits);
    if (!first || after_digits == std::string_view::npos || text[after_digits] != '/') {
        return first;
    }
    const bool mixed = after_digits > 0;
    const std::optional<double> numerator = mixed ? take_decimal(text) : first;
    take(text, 1);
    const std::optional<double> denominator = take_decimal(text);
    if (!numerator || !denominator || *denominator == 0) {
        return std::nullopt;
    }
    return (mixed ? *first : 0) + *numerator / *denominator;
}

std::string with_plain_characters(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> plain{
        {{"½", " 1/2"}, {"¼", " 1/4"}, {"¾", " 3/4"}, {"−", "-"}, {"\u00a0", " "}, {"\u202f", " "}}};
    std::string result(text);
    for (const auto& [fancy, simple] : plain) {
        for (std::size_t at = result.find(fancy); at != std::string::npos; at = result.find(fancy, at)) {
            result.replace(at, fancy.size(), simple);
        }
    }
    return result;
}

} // namespace

double millimetres_in(LengthUnit unit) {
    return names_of(unit).millimetres;
}

std::string_view symbol_of(LengthUnit unit) {
    return names_of(unit).names.front();
}

std::optional<LengthUnit> parse_length_unit(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    if (lower.empty()) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < unit_names.size(); ++i) {
        if (std::ranges::count(unit_names.at(i).names, lower) > 0) {
            return static_cast<LengthUnit>(i);
        }
    }
    return std::nullopt;
}

std::optional<double> parse_decimal(std::string_view text) {
    // libc++ before version 20 has no from_chars for floating point.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

std::optional<double> parse_length(std::string_view text, LengthUnit bare) {
    const std::string plain = with_plain_characters(text);
    std::string_view rest = plain;
    skip_spaces(rest);
    const double sign = rest.starts_with('-') ? -1 : 1;
    if (rest.starts_with('-') || rest.starts_with('+')) {
        rest.remove_prefix(1);
    }
    double total = 0;
    for (bool after_feet = false;; after_feet = true) {
        skip_spaces(rest);
        const std::optional<double> amount = take_amount(rest);
        skip_spaces(rest);
        const std::string_view word = take(rest, rest.find_first_of("0123456789 \t"));
        const std::optional<LengthUnit> unit =
            word.empty() ? std::optional(after_feet ? LengthUnit::Inch : bare) : parse_length_unit(word);
        if (!amount || !unit || (after_feet && unit != LengthUnit::Inch)) {
            return std::nullopt;
        }
        total += *amount * millimetres_in(*unit);
        skip_spaces(rest);
        if (rest.empty()) {
            return std::isfinite(total) ? std::optional(sign * total) : std::nullopt;
        }
        if (word.empty() || unit != LengthUnit::Foot) {
            return std::nullopt;
        }
    }
}

std::string format_number(double value, int decimals) {
    // A half rounds up, even when floating-point error has left it just below a half.
    const double scale = std::pow(10.0, decimals);
    std::string text = fmt::format("{:.{}f}", std::round(value * scale + std::copysign(1e-6, value)) / scale, decimals);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        text.erase(text.find_last_not_of('.') + 1);
    }
    return text == "-0" ? "0" : text;
}

std::string format_length(double millimetres, LengthUnit unit, std::optional<double> unlike) {
    const double size = millimetres_in(unit);
    int decimals = names_of(unit).decimals;
    if (unlike && std::abs(millimetres - *unlike) >= noise) {
        while (decimals < 6 && format_number(millimetres / size, decimals) == format_number(*unlike / size, decimals)) {
            ++decimals;
        }
    }
    return fmt::format("{} {}", format_number(millimetres / size, decimals), symbol_of(unit));
}

std::string format_exact_length(double millimetres, LengthUnit unit) {
    return fmt::format("{} {}", format_number(millimetres / millimetres_in(unit), names_of(unit).decimals + 1),
                       symbol_of(unit));
}

} // namespace sandtable
