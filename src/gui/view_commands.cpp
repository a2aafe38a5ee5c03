#include "sandtable/gui/main_window.hpp"
#include "sandtable/rules/check.hpp"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>

namespace sandtable::gui {
namespace {

void zoom_to_selection(MainWindow& window) {
    const Editor& editor = window.editor();
    Bounds area = editor.selected_terrain() ? editor.selected_terrain()->region.bounds() : Bounds();
    for (const std::string& id : editor.selection()) {
        area.add(rules::footprint_of(editor.battle(), editor.report(), id)->bounds());
    }
    window.table().zoom_to(area);
}

void add_unit_choices(MainWindow& window, QMenu& menu) {
    auto* group = new QActionGroup(&menu);
    const auto add = [&](const char* name, const QString& text, std::optional<LengthUnit> unit) {
        QAction* action = window.add_command(menu, name, text, {}, Needs::Nothing,
                                             [&window, unit] { window.editor().prefer_unit(unit); });
        action->setCheckable(true);
        action->setChecked(window.editor().preferred_unit() == unit);
        group->addAction(action);
    };
    add("unit-ruleset", MainWindow::tr("As the &Ruleset Does"), std::nullopt);
    add("unit-cm", MainWindow::tr("&Centimetres"), LengthUnit::Centimetre);
    add("unit-in", MainWindow::tr("&Inches"), LengthUnit::Inch);
    add("unit-mm", MainWindow::tr("&Millimetres"), LengthUnit::Millimetre);
}

} // namespace

void install_viewing(MainWindow& window) {
    QMenu& menu = window.menu(Menu::View);
    TableView& table = window.table();
    window
        .add_command(menu, "zoom-in", MainWindow::tr("Zoom &In"), QKeySequence::ZoomIn, Needs::Battle,
                     [&table] { table.zoom_by(1.4); })
        ->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    window.add_command(menu, "zoom-out", MainWindow::tr("Zoom &Out"), QKeySequence::ZoomOut, Needs::Battle,
                       [&table] { table.zoom_by(1 / 1.4); });
    QAction* whole = window.add_command(menu, "zoom-table", MainWindow::tr("Zoom to &Table"), Qt::CTRL | Qt::Key_0,
                                        Needs::Battle, [&table] { table.zoom_to_table(); });
    QAction* close = window.add_command(menu, "zoom-selection", MainWindow::tr("Zoom to &Selection"), Qt::Key_Z,
                                        Needs::Selection, [&window] { zoom_to_selection(window); });
    window.tool_bar().addSeparator();
    window.tool_bar().addActions({whole, close});
    menu.addSeparator();
    QAction* names = window.add_command(menu, "names", MainWindow::tr("&Names on the Table"), {}, Needs::Battle,
                                        [&window] { window.table().show_names(window.command("names").isChecked()); });
    names->setCheckable(true);
    names->setChecked(true);
    add_unit_choices(window, *menu.addMenu(MainWindow::tr("&Lengths In")));
    window.add_command(menu, "focus-table", MainWindow::tr("Move the &Keyboard to or from the Table"), Qt::Key_F6,
                       Needs::Battle, [&window] {
                           auto* tree = window.findChild<QWidget*>("order-of-battle");
                           (window.table().hasFocus() && tree ? tree : &window.table())->setFocus();
                       });
    menu.addSeparator();
}

} // namespace sandtable::gui
