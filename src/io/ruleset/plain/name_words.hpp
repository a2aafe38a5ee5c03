#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QString>

namespace sandtable::io {

/// A name of an expression, as it reads in a sentence.
struct NameWords {
    QString text;
    bool is_condition = false; ///< It follows its subject, as in "target disordered", and does not belong to it.
    bool takes_piece = false;  ///< The text has a %1 for the piece that it is asked of.
    std::string own_id;        ///< Of the ruleset's value, fact, table or trait, if it is one.
};

[[nodiscard]] NameWords words_for(const Ruleset& ruleset, const expr::Reference& name);

} // namespace sandtable::io
