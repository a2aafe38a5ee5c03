#pragma once

#include <QAction>
#include <QToolBar>

class QLabel;
class QSlider;

namespace sandtable::gui {

class MainWindow;

/// The turn's number, the slider that replays past turns, and the commonest commands for deploying or for play. Until
/// the one gives way to the other, each keeps its place, whether or not it can be used.
class TurnBar : public QToolBar {
    Q_OBJECT

public:
    explicit TurnBar(MainWindow& window);

private:
    void refresh();
    /// Called when the slider moves. Its last position is the present; the others are the ends of past turns.
    void replay(int position);

    MainWindow& window_;
    QLabel* turn_;
    QSlider* slider_;
    QAction* replay_ = nullptr;                       ///< Holds the slider.
    std::optional<std::pair<bool, bool>> filled_for_; ///< Whether the battle had started, and whether it had phases.
};

} // namespace sandtable::gui
