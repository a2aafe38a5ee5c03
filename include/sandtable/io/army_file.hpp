#pragma once

#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"

// An army apart from any battle, and the library of them. Reading and saving throw FileError.
namespace sandtable::io {

inline constexpr std::string_view army_format = "sandtable-army";
inline constexpr int army_version = 1;
inline constexpr const char* army_ending = ".army.json";

/// Its pieces are as mustered, with no side or place.
struct Army : Forces {
    std::string name;
    std::string ruleset; ///< An id, or a path from the army's file.
    std::optional<double> limit;
    std::string general;
    std::map<std::string, int> losses; ///< Since it was mustered, by id. A character who fell has lost 1.
    Markers markers;
    Extras extras;
    bool operator==(const Army&) const = default;
};

/// A side as it was mustered, with what it has lost. A path to the rules starts at the battle's file, `came_from`.
[[nodiscard]] Army army_of(const Game& game, const std::string& side, const QString& came_from = {});
/// The same, for a side that may have come as the survivors of `earlier`: if that has losses, its muster stays whole
/// and the losses add up.
/// Unset if they have no piece in common, so that those losses would be dropped.
[[nodiscard]] std::optional<Army> with_earlier_losses(Army army, const Army& earlier);
[[nodiscard]] Roster roster_of(const Army& army, Strength strength);

/// Reads an army for these rules, whichever it names.
[[nodiscard]] Army parse_army(const std::string& text, const QString& path, const Ruleset& ruleset);
/// Writes the file whole or not at all, and only if it would open again. It carries a copy of any rules that do not
/// come with Sandtable. Throws ChangedOnDisk rather than overwrite a change to `basis`.
void save_army(const Army& army, const Ruleset& ruleset, const QString& path, const FileVersion& basis = {});
/// Saves a side's army as the next state of the one in the file, if there is one: see `with_earlier_losses`.
void update_army(const Army& army, const Ruleset& ruleset, const QString& path);

/// The rules that an army's file names or, if those are not on this computer or cannot read it, the copy that it
/// carries.
[[nodiscard]] std::shared_ptr<const Ruleset> rules_of_army(const QString& path);

/// What can be told of an army's file without its rules.
struct ArmyListing {
    QString path;
    QString name;
    QString ruleset; ///< An id or a full path; empty if the file cannot be read.
    std::optional<double> limit;
};
[[nodiscard]] ArmyListing army_listing(const QString& path);
/// Where a user's armies are kept. It may not exist yet.
[[nodiscard]] QString army_folder();
/// Those in that folder, by name.
[[nodiscard]] std::vector<ArmyListing> library_armies();
/// A path there that no file has, and the folder made if need be.
[[nodiscard]] QString new_army_path(const QString& name);

} // namespace sandtable::io
