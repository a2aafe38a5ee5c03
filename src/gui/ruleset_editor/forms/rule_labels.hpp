#pragma once

#include <QString>

// The keys of a ruleset's file, as a player would say them. A key that needs no other words is only given its spaces.
namespace sandtable::gui {

/// "Troop types" for `types`.
[[nodiscard]] QString section_label(const QString& key);
/// What one entry under the key is: "Modifier" for `modifiers`.
[[nodiscard]] QString part_label(const QString& key);
/// "Each die needs" for `score`.
[[nodiscard]] QString value_label(const QString& key);
/// "Shot range" for `shot-range`.
[[nodiscard]] QString id_label(QString id);

} // namespace sandtable::gui
