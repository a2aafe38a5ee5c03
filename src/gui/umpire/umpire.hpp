#pragma once

#include "sandtable/gui/main_window.hpp"
#include "sandtable/gui/widgets.hpp"

#include <QCoreApplication>

namespace sandtable::gui {

/// The translation context of everything in the Umpire menu.
struct Umpire {
    Q_DECLARE_TR_FUNCTIONS(Umpire)
};

// Each adds its commands to the Umpire menu, and the commonest of them to the turn bar.
void install_turns(MainWindow& window, QToolBar& bar);
void install_happenings(MainWindow& window, QToolBar& bar);
void install_measuring(MainWindow& window, QToolBar& bar);
void install_loose_stands(MainWindow& window, QToolBar& bar);
void install_photographs(MainWindow& window, QToolBar& bar);
void install_answers(MainWindow& window, QToolBar& bar);
void install_players_view(MainWindow& window, QToolBar& bar);

/// The pinned measures, which follow the pieces.
void paint_pinned_measures(QPainter& painter, const render::Map& map);

} // namespace sandtable::gui
