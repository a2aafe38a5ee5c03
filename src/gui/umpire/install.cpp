#include "umpire.hpp"

#include <QMenu>
#include <QToolBar>

namespace sandtable::gui {

void install_umpire(MainWindow& window) {
    QToolBar* bar = window.addToolBar(Umpire::tr("Turn"));
    bar->setObjectName("turn_bar");
    bar->setMovable(false);
    bar->setIconSize(window.tool_bar().iconSize());
    for (const auto install : {install_turns, install_happenings, install_measuring, install_loose_stands,
                               install_photographs, install_answers, install_players_view}) {
        install(window, *bar);
        window.menu(Menu::Umpire).addSeparator();
    }
}

} // namespace sandtable::gui
