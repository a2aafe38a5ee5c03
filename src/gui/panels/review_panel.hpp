#pragma once

#include "gui/shell/editor.hpp"

#include <QLabel>
#include <QListWidget>
#include <QSlider>
#include <QTimer>

namespace sandtable::gui {

/// Plays a battle back turn by turn, with each turn's log and the losses so far.
class ReviewPanel : public QWidget {
    Q_OBJECT

public:
    explicit ReviewPanel(Editor& editor);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh();

    Editor& editor_;
    QLabel* title_;
    QLabel* about_;
    QSlider* turns_ = new QSlider(Qt::Horizontal);
    QListWidget* log_ = new QListWidget;
    QTimer playing_{this};
};

} // namespace sandtable::gui
