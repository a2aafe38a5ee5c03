#pragma once

namespace sandtable::gui {

class MainWindow;

/// Answers whether troops may use a formation or follow a character. It needs no battle.
void show_quick_answers(MainWindow& window);

} // namespace sandtable::gui
