#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/cards/to_do.hpp"

#include <QListWidget>
#include <QPushButton>

#include <span>

namespace sandtable::gui {

/// What is to be done on the real table, as a list to tick off.
class ToDoList : public QWidget {
    Q_OBJECT

public:
    explicit ToDoList(Editor& editor);

private:
    using Line = cards::ToDo::Line;

    void follow_battle();
    void keep_lines();
    /// A long list is shown a part at a time.
    [[nodiscard]] std::span<Line> shown_lines();
    void show_lines();

    Editor& editor_;
    QListWidget* list_ = new QListWidget;
    QPushButton* fold_ = nullptr;
    cards::ToDo to_do_;
    std::size_t first_shown_ = 0; ///< Those before it are all done.
};

} // namespace sandtable::gui
