#pragma once

#include "gui/shell/editor.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace sandtable::gui {

/// Says which values are not known, with buttons to give them and to take stand-ins.
class BlanksLine : public QWidget {
    Q_OBJECT

public:
    explicit BlanksLine(Editor& editor);

    /// Answers whether there are any.
    bool offer(const Blanks& blanks);

private:
    Editor& editor_;
    QLabel* text_;
    QPushButton* stand_ins_;
    Blanks blanks_;
};

/// The stand-ins on which a unit's move rests.
[[nodiscard]] Blanks stand_ins_of_move(const Editor& editor, const std::string& unit);
/// Those on which a test rests.
[[nodiscard]] Blanks stand_ins_of_test(const Editor& editor, const act::Test& test);
/// A quiet line for a card whose numbers rest on these stand-ins. A click on it opens the form at them.
[[nodiscard]] QWidget* stand_in_note(Editor& editor, const Blanks& stand_ins);
/// For the status bar: says so while stand-ins are in use, and offers them while the battle lacks values.
[[nodiscard]] QWidget* stand_in_sign(Editor& editor);
/// Takes the game's stand-ins, and says why if that fails.
void take_stand_ins(QWidget& parent, Editor& editor);

} // namespace sandtable::gui
