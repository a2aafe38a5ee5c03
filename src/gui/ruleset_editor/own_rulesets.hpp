#pragma once

#include <QString>

// The files of a designer's own. What reads or writes one throws io::FileError.
namespace sandtable::gui::own_rulesets {

[[nodiscard]] inline bool is_shipped(const QString& path) {
    return path.startsWith(":/");
}
/// A file's text, with plain line ends.
[[nodiscard]] QString read(const QString& path);
/// How a battle or another ruleset names the file: by its id if that finds it, otherwise by its absolute path.
[[nodiscard]] QString reference_to(const QString& path);

/// Makes a small file in the user's folder that extends `parent`, and answers its path. It replaces no other.
[[nodiscard]] QString create_house_rules(const QString& name, const QString& parent);
/// The same for a whole ruleset's text, whose id and name become the new ones. `shipped` is the id of the shipped
/// ruleset that the text comes from, if any.
[[nodiscard]] QString create_copy(const QString& name, const QString& text, const QString& shipped = {});
/// The text of such a copy.
[[nodiscard]] QString as_copy(const QString& id, const QString& name, QString text, const QString& shipped);
/// The built-in ruleset, where the file is only its installed twin.
[[nodiscard]] QString shipped_or_itself(const QString& path);

} // namespace sandtable::gui::own_rulesets
