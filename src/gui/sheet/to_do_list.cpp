#include "gui/sheet/to_do_list.hpp"

#include "gui/sheet/kept_to_do.hpp"
#include "gui/widgets/card.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/play/solo.hpp"

#include <QSettings>
#include <QTimer>

namespace sandtable::gui {
namespace {

/// Someone who plays the computer on the screen alone has no use for the list.
constexpr const char* solo_with_miniatures = "solo-with-miniatures";

} // namespace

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
    fold_ = button(
        "fold-to-do", {},
        [this] {
            QSettings().setValue(solo_with_miniatures, list_->isHidden());
            show_lines();
        },
        Look::Chip);
    head->addWidget(fold_);
    head->addWidget(all_done);
    // A click here leaves the keyboard in the field that waits for a roll.
    all_done->setFocusPolicy(Qt::TabFocus);
    fold_->setFocusPolicy(Qt::TabFocus);
    list_->setFocusPolicy(Qt::TabFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(head);
    column->addWidget(list_);
    hide();

    const auto tick = [this](const QListWidgetItem* item) {
        Line& line = to_do_.lines.at(first_shown_ + list_->row(item));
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
        to_do_ = {};
        for (const QString& text : kept_to_do(editor_.document())) {
            to_do_.lines.push_back({{.text = Message::plain(text.toStdString())}});
        }
        follow_battle();
    });
    connect(&editor.document(), &workspace::Document::saved, this, &ToDoList::keep_lines);
}

void ToDoList::keep_lines() {
    QStringList left;
    for (const Line& line : std::span(to_do_.lines).subspan(first_shown_)) {
        if (!line.done) {
            left << editor_.text(line.text);
        }
    }
    if (editor_.is_open() && !editor_.document().in_trial()) {
        keep_to_do(editor_.document(), left);
    }
}

void ToDoList::follow_battle() {
    const workspace::Document& document = editor_.document();
    if (document.in_trial()) {
        return;
    }
    to_do_.follow(editor_.present(), document.history().serial(), editor_.matching(), editor_.unit());
    first_shown_ = std::ranges::find(to_do_.lines, false, &Line::done) - to_do_.lines.begin();
    show_lines();
    // The newest lines are read from their first.
    const std::span<Line> shown = shown_lines();
    if (!shown.empty()) {
        const auto newest = std::ranges::find(shown, shown.back().step, &Line::step) - shown.begin();
        list_->scrollToItem(list_->item(static_cast<int>(newest)), QAbstractItemView::PositionAtTop);
    }
}

std::span<ToDoList::Line> ToDoList::shown_lines() {
    constexpr std::size_t most_shown = 100;
    return std::span(to_do_.lines).subspan(first_shown_, std::min(most_shown, to_do_.lines.size() - first_shown_));
}

void ToDoList::show_lines() {
    constexpr int most_height = 190;
    if (std::ranges::all_of(shown_lines(), &Line::done)) {
        first_shown_ = std::ranges::find(to_do_.lines, false, &Line::done) - to_do_.lines.begin();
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
    const bool is_solo = editor_.is_open() && play::has_computer(editor_.present().battle);
    list_->setHidden(is_solo && !QSettings().value(solo_with_miniatures).toBool());
    fold_->setVisible(is_solo);
    fold_->setText(list_->isHidden() ? tr("Show %1").arg(list_->count()) : tr("Hide"));
    setVisible(list_->count() > 0);
    keep_lines();
}

} // namespace sandtable::gui
