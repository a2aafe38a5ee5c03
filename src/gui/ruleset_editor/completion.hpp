#pragma once

#include "gui/ruleset_editor/json_outline.hpp"
#include "sandtable/model/ruleset.hpp"

namespace sandtable::gui {

/// What may be typed at a place in a text.
struct Completions {
    struct Choice {
        QString word;
        QString help;
        QString text; ///< What is put in: the word, with whatever opens and closes it.
    };

    std::vector<Choice> choices;
    qsizetype replaces = 0;       ///< How many characters before the place a choice takes the place of.
    qsizetype replaces_after = 0; ///< And how many after it.
    bool offered_unasked = false;
};

/// The keys, ids and names in expressions that fit at a place in a ruleset's text, which may be broken. `rules` are
/// what the text last meant, or null.
[[nodiscard]] Completions ruleset_completions(const QString& text, qsizetype position, const Ruleset* rules);

} // namespace sandtable::gui
