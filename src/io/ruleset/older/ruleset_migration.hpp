#pragma once

#include "io/json/fields.hpp"

namespace sandtable::io {

/// What a file is written against, already in the present format.
struct Forerunner {
    const Json* rules = nullptr;
    bool inherited = false; ///< The file is a patch to it, and not an edited copy.
};

/// Rewrites one file's version 1 keys in the present format. Problems still name the keys as they were written.
void migrate_ruleset(Reading& reading, Json& own, Forerunner forerunner = {});

/// Whether a file, as it was written, states version 1 or none.
[[nodiscard]] bool may_be_version_1(const Json& own);

/// If the unknown key is one that the migration set aside, says so in the problem and answers true.
bool explain_if_set_aside(Problem& unknown_key);

/// Whether a fact, value or table may have the same id as this stat. The stats that every game of version 1 had were
/// no names in expressions then.
[[nodiscard]] bool may_share_its_name(const Attribute& attribute);

} // namespace sandtable::io
