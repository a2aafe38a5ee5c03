#pragma once

#include "gui/shell/editor.hpp"

// The changes to a scenario that its panel and its tool share.
namespace sandtable::gui {

/// The scenario as it is in the document, whatever is being previewed.
[[nodiscard]] Scenario present_scenario(Editor& editor);
[[nodiscard]] Actions setting_scenario(Editor& editor, Scenario scenario);

/// Each has an id and a name that no other of the scenario's places has.
[[nodiscard]] Objective new_objective(const Scenario& scenario, Vec at);
[[nodiscard]] Zone new_zone(const Scenario& scenario, Bounds area);

// Each asks about one part of the scenario, by its place in its list or with none a new one, and makes the change.
void edit_goal(Editor& editor, QWidget& parent, std::optional<std::size_t> index);
void edit_arrival(Editor& editor, QWidget& parent, std::optional<std::size_t> index);
void edit_objective(Editor& editor, QWidget& parent, std::optional<std::size_t> index);
void edit_zone(Editor& editor, QWidget& parent, std::optional<std::size_t> index);

} // namespace sandtable::gui
