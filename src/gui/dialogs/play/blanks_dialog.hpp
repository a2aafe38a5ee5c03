#pragma once

#include "gui/shell/editor.hpp"

#include <QWidget>

class QLabel;

namespace sandtable::gui {

/// Asks for values that the ruleset lacks, and keeps those that are given as house rules. True if any were.
bool ask_blanks(QWidget& parent, Editor& editor, const Blanks& blanks);

/// Says which values are not known, with a button to give them.
class BlanksLine : public QWidget {
    Q_OBJECT

public:
    explicit BlanksLine(Editor& editor);

    /// Answers whether there are any.
    bool offer(const Blanks& blanks);

private:
    QLabel* text_;
    Blanks blanks_;
};

} // namespace sandtable::gui
