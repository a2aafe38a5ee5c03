#include "gui/sheet/to_do_list.hpp"

#include "gui/sheet/kept_to_do.hpp"
#include "gui/widgets/card.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/play/solo.hpp"

#include <QTimer>

namespace sandtable::gui {

ToDoList::ToDoList(Editor& editor) : editor_(editor) {
    list_->setObjectName("to-do");
    list_->setAccessibleName(tr("To do on the table"));
    set_look(*list_, Look::Card);
    wrap_rows(*list_);
    auto* head = new QHBoxLayout;
    head->addWidget(label(tr("To do on the table"), Look::Section), 1);
    QPushButton* all_done = button(
        "all-done", tr("All done"),
        [this] {
            for (Line& line : shown_lines()) {
                line.done = true;
            }
            show_lines();
        },
        Look::Chip);
    head->addWidget(all_done);
    // A click here leaves the keyboard in the field that waits for a roll.
    all_done->setFocusPolicy(Qt::TabFocus);
    list_->setFocusPolicy(Qt::TabFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(head);
    column->addWidget(list_);
    hide();

    const auto tick = [this](const QListWidgetItem* item) {
        Line& line = lines_.at(first_shown_ + list_->row(item));
        line.done = !line.done;
        QTimer::singleShot(0, this, &ToDoList::show_lines);
    };
    connect(list_, &QListWidget::itemClicked, this, tick);
    connect(list_, &QListWidget::itemActivated, this, [this, tick](const QListWidgetItem* item) {
        if (!list_->underMouse()) {
            tick(item);
        }
    });
    connect(&editor.document(), &workspace::Document::changed, this, &ToDoList::follow_battle);
    connect(&editor.document(), &workspace::Document::opened, this, [this] {
        last_ = {};
        lines_.clear();
        for (const QString& text : kept_to_do(editor_.document())) {
            lines_.push_back({{.text = Message::plain(text.toStdString())}});
        }
        last_step_ = 0;
        follow_battle();
    });
    connect(&editor.document(), &workspace::Document::saved, this, &ToDoList::keep_lines);
}

void ToDoList::keep_lines() {
    QStringList left;
    for (const Line& line : std::span(lines_).subspan(first_shown_)) {
        if (!line.done) {
            left << editor_.text(line.text);
        }
    }
    if (editor_.is_open() && !editor_.document().in_trial()) {
        keep_to_do(editor_.document(), left);
    }
}

void ToDoList::tick_moves_of(const std::vector<play::Chore>& matched) {
    for (const play::Chore& chore : matched) {
        const auto is_matched = [&](const std::string& id) { return has(chore.pieces, id); };
        for (Line& line : lines_) {
            line.done = line.done || (chore.is_move && line.is_move && std::ranges::all_of(line.pieces, is_matched));
        }
    }
}

void ToDoList::follow_battle() {
    const workspace::Document& document = editor_.document();
    if (document.in_trial()) {
        return;
    }
    const Game now = editor_.present();
    const std::size_t step = document.history().serial();
    const bool undone = step < last_step_;
    std::vector<play::Chore> chores;
    if (last_.ruleset && last_.ruleset == now.ruleset && last_.battle.turn > 0 &&
        play::peoples_sides(last_.battle) == play::peoples_sides(now.battle)) {
        chores = play::chores_between(*now.ruleset, last_.battle, now.battle, editor_.unit());
    }
    if (editor_.matching()) {
        tick_moves_of(undone ? std::vector<play::Chore>() : chores);
        chores.clear();
    }
    if (undone) {
        const auto taken_back = [&](const Line& line) { return line.step == last_step_; };
        std::erase_if(chores, [&](const play::Chore& chore) {
            return std::ranges::none_of(lines_, [&](const Line& line) {
                return taken_back(line) && line.done &&
                       std::ranges::find_first_of(line.pieces, chore.pieces) != line.pieces.end();
            });
        });
        std::erase_if(lines_, taken_back);
    }
    first_shown_ = std::ranges::find(lines_, false, &Line::done) - lines_.begin();
    for (play::Chore& chore : chores) {
        lines_.push_back({std::move(chore), undone ? 0 : step});
    }
    last_ = now;
    last_step_ = step;
    show_lines();
    list_->scrollToBottom();
}

std::span<ToDoList::Line> ToDoList::shown_lines() {
    constexpr std::size_t most_shown = 100;
    return std::span(lines_).subspan(first_shown_, std::min(most_shown, lines_.size() - first_shown_));
}

void ToDoList::show_lines() {
    constexpr int most_height = 190;
    if (std::ranges::all_of(shown_lines(), &Line::done)) {
        first_shown_ = std::ranges::find(lines_, false, &Line::done) - lines_.begin();
    }
    const int row = list_->currentRow();
    list_->clear();
    int height = 12;
    for (const Line& line : shown_lines()) {
        auto* item = new QListWidgetItem(editor_.text(line.text), list_);
        item->setFlags(Qt::ItemIsEnabled);
        item->setCheckState(line.done ? Qt::Checked : Qt::Unchecked);
        height +=
            2 +
            fontMetrics().boundingRect(0, 0, parentWidget()->width() - 50, 0, Qt::TextWordWrap, item->text()).height();
    }
    list_->setCurrentRow(std::min(row, list_->count() - 1));
    list_->setFixedHeight(std::min(height, most_height));
    setVisible(list_->count() > 0);
    keep_lines();
}

} // namespace sandtable::gui
