#pragma once

#include "sandtable/io/roster.hpp"

#include <QStringList>

// Text as spreadsheets save it and people type it.
namespace sandtable::io::roster {

/// Adds or removes the apostrophe that stops a spreadsheet from running a cell as a formula.
[[nodiscard]] QString with_formula_guard(const QString& text);
[[nodiscard]] QString without_formula_guard(const QString& cell);

/// Lower case, with one space for each run of anything but letters and digits.
[[nodiscard]] QString plain_words(const QString& text);
/// Unset for a fraction, or a number too large to be a count.
[[nodiscard]] std::optional<int> whole_of(double value);
/// `1500`, `1,500`, `1.500`, `1 500` or `1500,0`.
[[nodiscard]] std::optional<int> whole_in(const QString& text);
/// `12.5`, `12,5` or `1,250.5`.
[[nodiscard]] std::optional<double> number_in(const QString& text);
/// `20x20`, `2,5 × 5 cm`, `50` or `75Ø`.
[[nodiscard]] std::optional<Size> size_in(const QString& text, LengthUnit bare);
/// `yes`, `x`, `no`, `0` and the like; an empty text is no.
[[nodiscard]] std::optional<bool> flag_in(const QString& text);
/// The items of a list such as "bow, sword and shield", or of one with an item on each line.
[[nodiscard]] QStringList items_in(const QString& text);
[[nodiscard]] inline bool is_list(const QString& text) {
    return items_in(text).size() > 1;
}
/// Whether a cell stands for the one above it.
[[nodiscard]] bool is_ditto(const QString& text);
/// Whether a cell is empty, or a placeholder such as "-" or "n/a".
[[nodiscard]] bool is_blank(const QString& text);

[[nodiscard]] bool means_character(const QString& text);
/// The type that the user has chosen for a word; empty if none.
[[nodiscard]] std::string chosen_type(const RosterChoices& choices, const QString& word);
/// The same for one of `columns_of_ids`, and the word is put among the roster's questions.
[[nodiscard]] std::string ask_about(Roster& roster, const RosterChoices& choices, Column column, const QString& word,
                                    const std::string& guess = {});

} // namespace sandtable::io::roster
