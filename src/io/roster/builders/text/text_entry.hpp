#pragma once

#include "io/roster/builders/selection.hpp"
#include "text_lines.hpp"

#include <span>

// One entry of a list in text: its name, its count, and what was chosen for it.
namespace sandtable::io::roster {

/// An entry, or anything that is listed in or under one.
struct TextItem {
    QString name;
    QString english;
    int number = 0;         ///< 0 where none is written.
    bool own_line = false;  ///< It starts a line.
    bool bracketed = false; ///< Its parts are in brackets.
    std::vector<TextItem> parts;

    [[nodiscard]] bool is_mount() const;
    [[nodiscard]] bool is_champion() const;
    /// Whether it is known as something that troops have: equipment, a mount, a standard or a rank.
    [[nodiscard]] bool is_option() const;
    /// Whether its name is a character's title, with or without a level.
    [[nodiscard]] bool is_character() const;
    /// Whether its name is one for troops, such as "Archers" or "Hussars".
    [[nodiscard]] bool is_troops() const;
    /// Whether `test` holds for anything within it.
    template <class Test>
    [[nodiscard]] bool holds(const Test& test) const {
        return std::ranges::any_of(parts, [&](const TextItem& part) { return test(part) || part.holds(test); });
    }
};

struct TextEntry {
    TextItem item;
    int line = 0;
    std::optional<double> points;
    double option_points = 0; ///< The prices under it that may not be part of its own.
    CostOf cost_of = CostOf::Unsaid;
    int copies = 1;
    int commander = 0;         ///< The line of the entry under which it stands.
    bool counted_last = false; ///< Its count is a bare number after its name.
    std::string count_doubt;
    bool marked_character = false; ///< As by "Char1:".
    bool is_setting = false;       ///< It may cost points, but is no piece.
    QStringList written;           ///< Its options, as the list has them.
    QStringList hints;
    std::vector<ListProfile> profiles;
};

/// Reads an entry from its line and those under it.
[[nodiscard]] TextEntry text_entry(const TextLine& line, std::span<const TextLine* const> under,
                                   const Language& language);
/// Whether a line says more of the entry above it, even with no bullet or indent.
[[nodiscard]] bool describes_entry(const TextLine& line, const Language& language);

/// What a text says that a piece lacks, as in "no musician".
struct Negations {
    QString rest; ///< The text without them.
    QStringList written;
    QStringList lacking; ///< In English.
};
[[nodiscard]] Negations negations_in(const QString& text, const Language& language);
/// Takes a standard or a musician that is lacking out of a full command.
void reduce_command(TextItem& item, const QStringList& lacking);

/// Gives an entry that has no count the one after its name, as in "Guard 20" or "Guard, 20 models", and doubts any
/// other number that is left there.
void settle_count(TextEntry& entry, const Language& language);

/// How many models a unit has, and what they are.
struct TextCount {
    int models = 0; ///< 0 where the text does not tell.
    std::string doubt;
    std::vector<const TextItem*> detachments;
};
[[nodiscard]] TextCount count_in(const TextItem& entry);
/// Whether an item is troops with equipment of their own.
[[nodiscard]] bool is_equipped(const TextItem& item);

} // namespace sandtable::io::roster
