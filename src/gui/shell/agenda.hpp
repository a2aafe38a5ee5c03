#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/rules/umpiring.hpp"

// What is still owed, in the groups in which the window asks for it.
namespace sandtable::gui {

/// Owed things that one dialog deals with.
struct Task {
    QString title;
    std::vector<rules::Owed> items;
};

/// The next comes first.
[[nodiscard]] std::vector<Task> tasks_of(const Editor& editor);

} // namespace sandtable::gui
