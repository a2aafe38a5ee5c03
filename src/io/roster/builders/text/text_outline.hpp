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

/// The kind of section that a line would head.
[[nodiscard]] std::optional<Term> section_named(const TextLine& line, const Language& language);
/// Brings units that are indented under a commander or a brigade's name level with that line.
void lift_units(std::vector<TextLine>& lines, const Language& language);
/// Lifts such units first. The result points into `lines`.
[[nodiscard]] TextOutline outline_of(std::vector<TextLine>& lines);

} // namespace sandtable::io::roster
