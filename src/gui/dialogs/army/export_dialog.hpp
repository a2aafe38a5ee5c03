#pragma once

#include "sandtable/rules/views.hpp"

#include <QString>

namespace sandtable::gui {

class MainWindow;

enum class Export { Picture, Report, Spreadsheet, Army };

/// Asks what to write of the open battle and for whom, and writes it.
void export_battle(MainWindow& window, Export first = Export::Picture);
/// Puts a side among the user's armies, asking first if one of that name is there.
void keep_army(MainWindow& window, const Game& game, const std::string& side, const std::string& name = {});
/// What a handout leaves out, in a sentence.
[[nodiscard]] QString left_out_text(const rules::Handout& handout, const Game& real);

} // namespace sandtable::gui
