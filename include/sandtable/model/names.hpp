#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

/// The form in which ids are compared: "Wood Elf" and "WOOD_ELF" are both `wood-elf`.
[[nodiscard]] std::string normal_id(std::string_view text);
/// The id that is `text` or, failing that, the only one with the same normal form; failing that, `text`.
[[nodiscard]] std::string only_match(std::string_view text, const std::vector<std::string>& ids);
/// The candidate that `text` was most likely meant to be, if any is close.
[[nodiscard]] std::optional<std::string> closest_name(std::string_view text,
                                                      const std::vector<std::string>& candidates);
/// `unknown formation "colum"; did you mean "column"?`, or with the choices when none is close.
[[nodiscard]] std::string unknown_name(std::string_view what, std::string_view text,
                                       const std::vector<std::string>& candidates);
/// "a, b and c"
[[nodiscard]] std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");
/// The text with its first letter in upper case.
[[nodiscard]] std::string capitalised(std::string text);
/// "A" for 0 and "AA" for 26, as a spreadsheet names its columns.
[[nodiscard]] std::string letters_for(std::size_t index);

/// An enumeration has a spelling in files where `spellings(E)` gives one word for each value, in order.
template <class E>
[[nodiscard]] constexpr std::string_view spelling(E value) {
    return spellings(E{}).at(static_cast<std::size_t>(value));
}

template <class E>
[[nodiscard]] constexpr std::optional<E> spelled(std::string_view word) {
    const auto all = spellings(E{});
    const auto found = std::ranges::find(all, word);
    return found == all.end() ? std::nullopt : std::optional(static_cast<E>(found - all.begin()));
}

template <class E>
[[nodiscard]] std::vector<std::string> all_spellings() {
    const auto all = spellings(E{});
    return {all.begin(), all.end()};
}

template <class... Words>
[[nodiscard]] constexpr std::array<std::string_view, sizeof...(Words)> words(const Words&... each) {
    return {std::string_view(each)...};
}

} // namespace sandtable
