#pragma once

#include "gui/shell/editor.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace sandtable::gui {

/// Says which values are not known, with buttons to give them and to take stand-ins. Where all are known but some are
/// stand-ins, it says that quietly, and a click opens the form at them.
class BlanksLine : public QWidget {
    Q_OBJECT

public:
    explicit BlanksLine(Editor& editor);

    /// Answers whether there are any.
    bool offer(const Blanks& blanks, const Blanks& stand_ins = {});

private:
    Editor& editor_;
    QLabel* text_;
    QPushButton* set_;
    QPushButton* take_;
    QPushButton* note_;
    Blanks wanted_;
};

/// The stand-ins on which a unit's move rests: that by order, or the compulsory move with this id.
[[nodiscard]] Blanks stand_ins_of_move(const Editor& editor, Subject unit, const std::string& compulsory = {});
[[nodiscard]] Blanks stand_ins_of_range(const Editor& editor, Subject unit);
[[nodiscard]] Blanks stand_ins_of_test(const Editor& editor, const act::Test& test);
/// For the status bar: says so while stand-ins are in use, and offers them while the battle lacks values.
[[nodiscard]] QWidget* stand_in_sign(Editor& editor);
/// Takes the game's stand-ins, and says why if that fails.
void take_stand_ins(QWidget& parent, Editor& editor);

} // namespace sandtable::gui
