#pragma once

#include "sandtable/model/battle.hpp"

#include <QComboBox>
#include <QScrollArea>
#include <QWidget>

namespace sandtable::gui {

/// Selects the item that has this id as its data.
void choose(QComboBox& box, const std::string& id);
/// The id that the selected item has as its data.
[[nodiscard]] std::string chosen(const QComboBox& box);
/// A choice of the battle's sides, with their ids as data, after an item for all of them if `all` is given.
[[nodiscard]] QComboBox* side_box(const Setting& setting, const QString& all = {});
/// A choice of the shipped and installed rulesets, with their ids as data.
[[nodiscard]] QComboBox* ruleset_box();
/// Chooses in such a box the rules of an army's file, which may be the copy that it carries. Throws io::FileError.
void choose_rules_of_army(QComboBox& box, const QString& path);
/// Throws io::FileError.
[[nodiscard]] std::shared_ptr<const Ruleset> chosen_ruleset(const QComboBox& box);

/// A frameless area in which the page scrolls up and down if it must.
[[nodiscard]] QScrollArea* scrolling(QLayout* page);

/// Calls `changed` whenever a field that is now inside the widget changes.
void follow_fields(QWidget& widget, const std::function<void()>& changed);

} // namespace sandtable::gui
