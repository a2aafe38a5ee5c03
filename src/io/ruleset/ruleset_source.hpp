#pragma once

#include "io/json/fields.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QStringList>

namespace sandtable::io {

/// A ruleset's text merged into all that it extends. Each file that is read is added to `chain`. Throws FileError.
[[nodiscard]] Json flatten_ruleset(Reading& reading, const std::string& text, const QString& path, QStringList& chain);

/// Reads a flattened ruleset. Throws FileError with every problem, those already in `reading` included.
[[nodiscard]] std::shared_ptr<const Ruleset> read_ruleset(Reading& reading, const Json& flattened, UnknownKeys unknown);

/// Reads a ruleset that stands whole inside another file.
[[nodiscard]] std::shared_ptr<const Ruleset> read_ruleset_copy(const Field& rules, int version_if_unstated);

/// The `ruleset_copy` of a battle or an army.
[[nodiscard]] Json carried_rules_json(const std::string& reference, const Ruleset& ruleset);
/// The rules in one; null if there is none, or if the file has since been changed to name others.
[[nodiscard]] std::shared_ptr<const Ruleset> read_carried_rules(const Field& copy, const std::string& reference);

/// Loads the ruleset that a field names; if there is none such, the field is blamed.
[[nodiscard]] std::shared_ptr<const Ruleset> load_named_ruleset(const Field& name, const QString& folder);

} // namespace sandtable::io
