#pragma once

#include "io/json/fields.hpp"

// Laying one ruleset's JSON over another's.
namespace sandtable::io {

/// The keys under which a file has further rules that a house rule may do without.
inline const Ids layer_keys{"sequence", "costing"};

/// Whether a key is part of what a rule does, and not only of how it is presented.
[[nodiscard]] bool is_substance(const std::string& key);
/// Makes a house rule of each rule whose substance differs from the original's, unless its origin was changed too.
/// The answer is whether a change is still to be credited to an enclosing rule.
bool credit_changes(Json& copy, const Json& original);
/// JSON Merge Patch. A rule whose substance the patch changes becomes a house rule unless the patch names an origin;
/// the answer is whether such a change is still to be credited to an enclosing rule.
bool merge_patch(Reading& reading, Json& target, const Json& patch, const std::string& path);
/// A file's layers are as much its own as the rest, so nothing in them becomes a house rule.
void lay_over(Json& target, const Json& layer);
/// One file's keys with all its layers laid over them.
[[nodiscard]] Json with_own_layers(Json file);

} // namespace sandtable::io
