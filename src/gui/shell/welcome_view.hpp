#pragma once

#include "gui/shell/main_window.hpp"

#include <QShowEvent>
#include <QWidget>
#include <functional>
#include <vector>

class QListWidget;

namespace sandtable::gui {

/// What the window shows with no battle open: New Battle, the recent battles and the examples.
class WelcomeView : public QWidget {
    Q_OBJECT

public:
    explicit WelcomeView(MainWindow& window);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QListWidget* recent_;
    std::vector<std::function<void()>> pictures_to_draw_; ///< Left until the view is first seen.
};

} // namespace sandtable::gui
