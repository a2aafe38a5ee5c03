#pragma once

#include "io/json/fields.hpp"
#include "sandtable/model/ruleset.hpp"

// Which of a ruleset's values are stand-ins, and which a house rule gave. The flattened JSON says so itself, and so a
// battle's copy of its rules does too. A blank stays blank there, with its stand-in beside it: under a table's
// `stand_ins`, or at the same path under the top-level one. `house_values` lists the paths that house rules have
// filled.
namespace sandtable::io {

/// Whether a file has `"stand_ins": true`, and extends another.
[[nodiscard]] bool is_file_of_stand_ins(const Json& file);
/// The keys that describe a file, and its examples, without any rule.
[[nodiscard]] Json heading_of(Json file);
/// Adds a file of stand-ins that was written for `game` to rules that may since have departed from that game. Whatever
/// they have changed or deleted stays so.
void add_stand_ins(Reading& reading, Json& rules, Json file, const Json& game);
/// The same, less those of the file's rules that name something which these rules lack.
void add_fitting_stand_ins(Reading& reading, Json& rules, Json file, const Json& game);

/// The paths of the blanks, stand-ins and cells of tables for which a house rule has a value.
[[nodiscard]] std::vector<Ids> house_values_of_patch(const Json& patch, const Json& inherited);
/// The same for a whole ruleset that was copied and then changed.
[[nodiscard]] std::vector<Ids> house_values_of_copy(const Json& copy, const Json& original);
void add_house_values(Json& rules, const std::vector<Ids>& paths);

/// The rules with their stand-ins in the blanks outside the tables.
[[nodiscard]] Json with_blanks_filled(Json rules);
/// The rules without those stand-ins that can be left blank.
[[nodiscard]] Json with_blanks_open(Json rules);
/// What may be a filled blank. Reading the rules gives a name to each that is.
[[nodiscard]] std::vector<FilledBlank> values_with_sources(const Json& rules, const Json& filled);
/// Once the rules are read: drops those that are not, lists the stand-in rules, and marks the house values in tables.
void settle_sources(Ruleset& ruleset, const Json& filled);

} // namespace sandtable::io
