#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/play/to_do.hpp"

#include <QListWidget>

#include <span>

namespace sandtable::gui {

/// The miniatures to move and remove, step by step, until the umpire ticks them off. Undoing a step takes back its
/// lines and, for those that were ticked, adds lines that put the miniatures back.
class ToDoList : public QWidget {
    Q_OBJECT

public:
    explicit ToDoList(Editor& editor);

private:
    struct Line : play::Chore {
        std::size_t step = 0; ///< The serial of the state that it leads to.
        bool done = false;
    };

    void follow_battle();
    /// A piece that has been matched to the real table stands where its miniatures do.
    void tick_moves_of(const std::vector<play::Chore>& matched);
    void keep_lines();
    /// A long list is shown a part at a time.
    [[nodiscard]] std::span<Line> shown_lines();
    void show_lines();

    Editor& editor_;
    QListWidget* list_ = new QListWidget;
    Game last_;
    std::size_t last_step_ = 0;
    std::vector<Line> lines_;
    std::size_t first_shown_ = 0; ///< Those before it are all done.
};

} // namespace sandtable::gui
