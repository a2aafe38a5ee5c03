#pragma once

#include "io/json/json.hpp"
#include "io/roster/cells.hpp"

// The lists that army builders export. Each is read into one kind of tree, and `read_selections` makes pieces of that.
namespace sandtable::io::roster {

/// A line of statistics.
struct ListProfile {
    QString name;
    std::vector<std::pair<QString, QString>> characteristics; ///< Each name is in plain words.

    /// The first value that has one of these names and is not blank.
    [[nodiscard]] QString value(const QStringList& names) const;
    [[nodiscard]] QString base_text() const { return value({"base", "base size"}); }
    [[nodiscard]] std::optional<Size> base() const;
    /// A bare number is inches.
    [[nodiscard]] std::optional<double> move() const;
};

/// An entry of a list, or something chosen within one.
struct Selection {
    QString name;
    QString custom_name;
    QString type;   ///< `unit`, `model`, `upgrade`, `mount` or `crew`.
    int number = 1; ///< A total: it is not multiplied by that of the selection round it.
    int line = 0;
    QString primary;
    QStringList categories;
    QStringList hints; ///< Special rules, which may tell what troops these are.
    QStringList items; ///< Magic items, whose names tell nothing of the troops.
    std::vector<ListProfile> profiles;
    double points = 0; ///< Apart from those of its parts.
    std::vector<Selection> parts;
    QString english; ///< Its name, where the list is in another language.
    QString notes;
    std::string count_doubt;
    std::string type_doubt;
    std::string points_doubt;
    int copies = 1;         ///< An entry may stand for several like pieces, each with its number and its points.
    int commander_line = 0; ///< That of the character in whose brigade it is.

    /// The name in which to look for known words.
    [[nodiscard]] const QString& words() const { return english.isEmpty() ? name : english; }
    [[nodiscard]] bool is_crew() const;
    [[nodiscard]] bool is_troops() const { return type == "model" || type == "unit"; }
    [[nodiscard]] double total_points() const;
    /// Calls `visit` for it and for all within it.
    template <class Visit>
    void each(const Visit& visit) const {
        visit(*this);
        for (const Selection& part : parts) {
            part.each(visit);
        }
    }
};

struct ListTree {
    QString name;
    std::vector<Selection> entries;
    std::optional<double> total;
    std::optional<double> limit;
    std::vector<Problem> notes;
    QString header; ///< The words in which it may name its game.
};

/// A selection's number from its text. Throws FileError unless a unit could have that many.
[[nodiscard]] int selection_number(const QString& text, const Selection& selection, const std::string& file);
/// Whether a kind of cost is the points.
[[nodiscard]] bool is_points(const QString& cost);
/// The words of a name up to any aside, each cut to what its singular and plural share.
[[nodiscard]] QStringList nouns_in(const QString& name);
[[nodiscard]] bool is_plural(const QString& name);
/// Whether two names end in the same noun, in the singular or plural.
[[nodiscard]] bool names_alike(const QString& a, const QString& b);
/// "20 Bog Walkers" as 20 and the rest; with no number in front, 0 and the whole.
[[nodiscard]] std::pair<int, QString> counted_name(const QString& name);

// Each reader throws FileError.
[[nodiscard]] ListTree read_battlescribe(const QByteArray& xml, const std::string& file);
[[nodiscard]] ListTree read_new_recruit(const Json& roster, const std::string& file);
[[nodiscard]] bool is_builder_list(const Json& list);
[[nodiscard]] ListTree read_builder_list(const Json& list, const std::string& file);
/// Unset where the text is no army list, as prose and tables are not.
[[nodiscard]] std::optional<ListTree> read_list_text(const QString& text, const std::string& file);

[[nodiscard]] Roster read_selections(const ListTree& list, const std::string& file, const Ruleset& ruleset,
                                     const RosterChoices& choices);

} // namespace sandtable::io::roster
