#pragma once

#include "sandtable/io/problem.hpp"
#include "sandtable/model/ruleset.hpp"

#include <QString>

#include <memory>

namespace sandtable::io {

/// The newest version of the ruleset format that this build reads.
inline constexpr int ruleset_version = 2;

/// What becomes of a key that the format does not have.
enum class UnknownKeys { Warn, Refuse };

/// Loads a shipped or installed ruleset by its id, or a file by its path from `folder`, with all that it extends.
/// Throws FileError with every problem found.
[[nodiscard]] std::shared_ptr<const Ruleset> load_ruleset(const QString& id_or_path, const QString& folder = {},
                                                          UnknownKeys unknown = UnknownKeys::Warn);
/// The same for text that stands in for the file at `path`.
[[nodiscard]] std::shared_ptr<const Ruleset> parse_ruleset(const std::string& text, const QString& path,
                                                           UnknownKeys unknown = UnknownKeys::Warn);

/// The file that an id or a path from `folder` means; empty if there is none. Shipped files begin with `:/`.
[[nodiscard]] QString find_ruleset(const QString& id_or_path, const QString& folder = {});
/// The same, but throws FileError if there is none.
[[nodiscard]] QString require_ruleset(const QString& id_or_path, const QString& folder = {});
/// The folder from which to look for a ruleset that `file` names: the one in its path or, if the ruleset is only found
/// so, the one that symbolic links lead to.
[[nodiscard]] QString folder_for_ruleset(const QString& id_or_path, const QString& file);
/// Whether a reference to a ruleset is a path rather than an id.
[[nodiscard]] bool is_ruleset_path(const QString& id_or_path);
/// The ids of the shipped rulesets, then of those in the user's folder.
[[nodiscard]] Ids ruleset_ids();
/// Where a user installs rulesets, each as `ID.json`. It may not exist yet.
[[nodiscard]] QString user_ruleset_folder();

} // namespace sandtable::io
