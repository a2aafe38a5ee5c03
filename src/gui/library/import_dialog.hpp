#pragma once

#include "sandtable/io/roster.hpp"

#include <QWidget>

namespace sandtable::gui {

/// An army list, an army or a battle to take pieces from.
struct ImportSource {
    QString path;      ///< Or words that say where else it came from.
    QByteArray pasted; ///< If it is no file.
};

/// What the pieces are to join.
struct ImportTarget {
    std::shared_ptr<const Ruleset> ruleset; ///< Null if the rules are yet to be chosen.
    std::string reference;                  ///< The id or path by which they are named.
    bool may_change_rules = true;
    const Battle* battle = nullptr; ///< With none, no side is asked for.
};

struct Imported {
    io::Roster roster;
    std::shared_ptr<const Ruleset> ruleset; ///< The target's own, unless others were chosen.
    std::string reference;
    std::string side; ///< Empty for the sides that the list names.
    bool for_library = false;
};

/// Shows what the source would add, and takes the user's answers and corrections. Throws io::FileError if the source is
/// no list at all.
[[nodiscard]] std::optional<Imported> preview_import(QWidget& parent, const ImportSource& source,
                                                     const ImportTarget& target);
/// Unset on Cancel.
[[nodiscard]] std::optional<ImportSource> choose_import_source(QWidget& parent, const QString& folder);
/// The clipboard's text. If there is none, it says so and is unset.
[[nodiscard]] std::optional<ImportSource> pasted_source(QWidget& parent);

} // namespace sandtable::gui
