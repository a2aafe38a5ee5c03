#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/cards/results.hpp"

namespace sandtable::gui {

struct SheetPage;

/// What the last tests came to, and each fight of their phase, in the words of the log.
class Results {
public:
    /// Takes note of a step that has just been performed. A sequel's results are added to those of the step before.
    void note(Editor& editor, const Log& log, bool is_sequel = false);
    /// Adds their cards to the page, unless that step has been undone.
    void show(SheetPage& page) const;
    /// Whether they leave room below them for the next question.
    [[nodiscard]] bool are_few() const { return results_.size() <= 2; }

private:
    std::vector<cards::Result> results_;
    std::size_t serial_ = 0;
};

} // namespace sandtable::gui
