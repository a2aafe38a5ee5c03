#include "gui/solo/opponent.hpp"

#include "gui/sheet/turn_sheet.hpp"
#include "gui/shell/main_window.hpp"

#include <QApplication>
#include <QLineEdit>

namespace sandtable::gui {

Opponent::Opponent(MainWindow& window, QObject* parent)
    : workspace::Opponent(window.editor().document(), parent), window_(window) {
    // This comes before the sheet is redrawn, and the document's own signal only after.
    connect(&window.editor(), &Editor::settled, this, &Opponent::follow_battle);
}

play::Position Opponent::position() const {
    return window_.editor().real_position();
}

play::Automation Opponent::automation() const {
    return window_.panels().sheet->automation();
}

/// A change would spoil a drag, what a dialog has drawn up, or what is being typed on the sheet.
bool Opponent::is_user_busy() const {
    const auto* field = qobject_cast<QLineEdit*>(window_.focusWidget());
    return window_.editor().previewing() || QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
           (field && field->isModified() && window_.panels().sheet->isAncestorOf(field));
}

void Opponent::take_go(const Actions& actions) {
    window_.panels().sheet->take_computers_go(actions);
}

void Opponent::take_suggestion(const Actions& actions) {
    if (actions.empty()) {
        window_.show_status(tr("The computer has no orders to suggest."));
    }
    window_.editor().perform(tr("Suggest Orders"), actions);
}

} // namespace sandtable::gui
