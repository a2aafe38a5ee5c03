#pragma once

#include "text_entry.hpp"

// The order of a list in text: its title, sections, entries and total.
namespace sandtable::io::roster {

struct TextSection {
    QString name;             ///< In English.
    std::optional<Term> kind; ///< Unset for a heading that is not known, and before the first.
    std::optional<double> points;
    std::vector<TextEntry> entries;
};

struct TextOutline {
    QString title;
    std::optional<double> total;
    std::optional<double> limit;
    std::vector<TextSection> sections;
    std::vector<const TextLine*> skipped;
    CostForm form = CostForm::None; ///< That of most entries.
    bool is_signed = false;         ///< A builder has put its name to it.
    int second_list = 0;            ///< The line at which another list's entries begin.
};

/// The result points into `lines`.
[[nodiscard]] TextOutline outline_of(const std::vector<TextLine>& lines);

} // namespace sandtable::io::roster
