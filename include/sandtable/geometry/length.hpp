#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

enum class LengthUnit { Millimetre, Centimetre, Metre, Inch, Foot };

[[nodiscard]] double millimetres_in(LengthUnit unit);
/// "mm", "cm", "m", "in" or "ft".
[[nodiscard]] std::string_view symbol_of(LengthUnit unit);
/// Reads a symbol, a spelled-out name or an inch or foot mark, in any letter case.
[[nodiscard]] std::optional<LengthUnit> parse_length_unit(std::string_view text);

/// Reads a whole text of digits with at most one decimal point, the same in every locale.
[[nodiscard]] std::optional<double> parse_decimal(std::string_view text);
/// Reads `12.5`, `12,5`, `30 cm`, `1 1/2"` or `5 ft 6 in` as millimetres, the same in every locale.
/// A bare number is in `bare`. `1,250` could be either of two numbers and is refused.
[[nodiscard]] std::optional<double> parse_length(std::string_view text, LengthUnit bare);

/// A number with a decimal point and at most that many decimals, without trailing zeros.
[[nodiscard]] std::string format_number(double value, int decimals = 2);
/// "6.3 cm". Shows as many more decimals as it takes to tell the length from `unlike`, such as the limit it breaks.
[[nodiscard]] std::string format_length(double millimetres, LengthUnit unit, std::optional<double> unlike = {});
/// "6.25 cm": for limits and settings, which must not look rounder than they are.
[[nodiscard]] std::string format_exact_length(double millimetres, LengthUnit unit);

} // namespace sandtable
