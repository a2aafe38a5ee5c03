#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/play/playtest.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QPushButton;

namespace sandtable::gui {

class RunBar;

/// Has the computer play each of a side's plans, for the list of them. A score is kept for as long as it is true.
class PlanScores : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PlanScores)
public:
    /// `changed` is called when there are new scores.
    PlanScores(Editor& editor, std::function<void()> changed);

    void show_side(const std::string& side);
    /// Its score and, under that, how it differs from the table as it stands. Empty if it has not been played.
    [[nodiscard]] QString text_for(const Plan& plan) const;

private:
    void run();
    /// The side's part of the result for a battle that plays as this one does, or null.
    [[nodiscard]] std::pair<const play::Tally*, const play::SideTally*> result_for(const Game& game) const;

    Editor& editor_;
    std::function<void()> changed_;
    QPushButton* start_;
    RunBar* bar_;
    QLabel* note_;
    std::string side_;
    play::Playtests played_;
    play::Tallies tallies_;
};

} // namespace sandtable::gui
