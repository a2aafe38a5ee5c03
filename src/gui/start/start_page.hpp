#pragma once

#include <QWidget>

namespace sandtable::gui {

class MainWindow;
class Shelf;

/// What the window shows with no battle open: the user's battles and armies, the quick check, and the examples.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(MainWindow& window);

protected:
    bool event(QEvent* event) override;

private:
    Shelf* battles_;
    Shelf* armies_;
    Shelf* examples_;
};

} // namespace sandtable::gui
