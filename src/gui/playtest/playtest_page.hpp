#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/play/playtest.hpp"

#include <QCoreApplication>
#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QScrollArea;
class QSpinBox;

namespace sandtable::gui {

class Chips;
class RunBar;

/// Whether games from the two would be the same. Notes, plans and the log make no difference.
[[nodiscard]] bool plays_alike(const Game& one, const Game& other);
/// A field with its name before it.
[[nodiscard]] QWidget* named_field(const QString& name, QWidget* field);

/// Has the computer play the open battle, with a choice of players and games, and shows what it found.
class PlaytestPage : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PlaytestPage)
public:
    static constexpr int usual_games = 200;

    /// Turns the playtest of the open battle into what is to be played. It may answer nothing.
    using Choose = std::function<play::Playtests(const play::Playtest&)>;

    /// `introduction` stands in place of the first result.
    PlaytestPage(Editor& editor, const QString& introduction, Choose choose);

    /// Says that what was played is no longer what would be.
    void mark_stale();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void list_players(const std::vector<Side>& sides);
    void run();
    void show_result(const play::Playtests& playtests, const play::Tallies& tallies);
    void review_game();
    void save_report();

    Editor& editor_;
    Choose choose_;
    Chips* settings_;
    std::map<std::string, QComboBox*> players_; ///< By side.
    QStringList sides_listed_;
    QSpinBox* games_;
    QSpinBox* seed_;
    QPushButton* start_;
    RunBar* bar_;
    QLabel* stale_;
    QScrollArea* results_;
    QWidget* foot_;
    QComboBox* variant_;
    QSpinBox* number_;
    QComboBox* examples_;

    Game started_from_; ///< The open battle, as the last run began.
    bool is_stale_ = false;
    play::Playtests played_;
    play::Tallies tallies_;
};

} // namespace sandtable::gui
