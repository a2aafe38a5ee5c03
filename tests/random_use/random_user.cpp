#include "random_user.hpp"
#include "gui/shell/main_window.hpp"
#include "sandtable/rules/check.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QHelpEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPointer>
#include <QTest>
#include <QThread>
#include <QTimer>
#include <QTreeWidget>
#include <fmt/format.h>

namespace sandtable::support {
namespace {

const std::vector<QString> typed_words{"0",   "1",   "2",   "3",  "5", "8", "12,5", "-4",         "40",    "30 cm",
                                       "1e9", "2d6", "3 4", "=7", "p", " ", "\"",   "<b>%1 & %2", "שומרים"};

const std::vector<Qt::Key> plain_keys{Qt::Key_Tab,       Qt::Key_Tab,   Qt::Key_Backtab, Qt::Key_Escape, Qt::Key_Return,
                                      Qt::Key_Left,      Qt::Key_Right, Qt::Key_Up,      Qt::Key_Down,   Qt::Key_Delete,
                                      Qt::Key_Backspace, Qt::Key_Space, Qt::Key_Menu,    Qt::Key_Comma,  Qt::Key_Period,
                                      Qt::Key_0,         Qt::Key_1,     Qt::Key_3,       Qt::Key_Home,   Qt::Key_End};

/// Adds the enabled entries of a menu and of its submenus.
void collect_entries(const QWidget& menu, std::vector<QAction*>& entries) {
    for (QAction* action : menu.actions()) {
        // Sharing could listen on a real network.
        if (!action->isEnabled() || action->isSeparator() || action->objectName() == "share-table") {
            continue;
        }
        if (QMenu* submenu = action->menu()) {
            emit submenu->aboutToShow(); // Some are filled only then.
            collect_entries(*submenu, entries);
        } else {
            entries.push_back(action);
        }
    }
}

bool is_field(const QWidget* widget) {
    const bool takes_input = widget->focusPolicy() != Qt::NoFocus || qobject_cast<const QAbstractButton*>(widget);
    return takes_input && widget->isVisible() && widget->isEnabled();
}

QString described(const QWidget& widget) {
    return QString("%1 %2 %3")
        .arg(widget.metaObject()->className(), widget.objectName(), widget.property("text").toString().left(40));
}

/// A dialog that works on another thread asks at intervals whether it has finished.
bool is_working(const QWidget& dialog) {
    return std::ranges::any_of(dialog.findChildren<QTimer*>(Qt::FindDirectChildrenOnly),
                               [](const QTimer* timer) { return timer->isActive() && !timer->isSingleShot(); });
}

} // namespace

RandomUser::RandomUser(Driver& driver, unsigned seed) : driver_(driver), seed_(seed) {
    driver.editor.document().fix_seed(seed);
    qApp->installEventFilter(this);
}

bool RandomUser::eventFilter(QObject* watched, QEvent* event) {
    const auto* timer = event->type() == QEvent::Timer ? qobject_cast<QTimer*>(watched) : nullptr;
    return timer && timer->interval() > 0 && !dynamic_cast<PauseEvent*>(event) && !real_time_;
}

void RandomUser::work(int steps) {
    steps_wanted_ += steps;
    done_ = false;
    QTimer::singleShot(0, this, &RandomUser::step);
    while (!done_) {
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void RandomUser::step() {
    QWidget* front =
        QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::activeModalWidget();
    const bool finished = steps_taken_ >= steps_wanted_;
    if (finished && !front && !held_ && steps_unfinished_ == 0) {
        done_ = true;
        return;
    }
    QTimer::singleShot(0, this, &RandomUser::step);
    if (!front && steps_unfinished_ > 0) {
        return; // A dialog has closed, and the step that opened it has yet to return.
    }
    if (front && !real_time_ && is_working(*front)) {
        QThread::msleep(1);
        fire_timers(*front);
        return;
    }
    if (finished && front) {
        if (auto* dialog = qobject_cast<QDialog*>(front)) {
            dialog->done(QDialog::Rejected); // Unlike reject, this asks nothing about unsaved work.
        } else {
            front->close();
        }
        return;
    }
    // Each step has its own numbers, so that a timer which fires early in one run does not shift all later choices.
    lots_ = Lots(seed_ * 100'000 + steps_taken_++);
    ++steps_unfinished_;
    if (finished) {
        release_mouse();
    } else {
        act();
    }
    --steps_unfinished_;
}

void RandomUser::act() {
    if (chance(10)) {
        trace("pause");
        fire_timers(driver_.window);
        return;
    }
    if (QWidget* popup = QApplication::activePopupWidget()) {
        use_popup(*popup);
        return;
    }
    if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
        ++steps_in_dialogs_;
        held_.clear();
        if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
            use_file_dialog(*files);
        } else {
            use_dialog(*dialog);
        }
        return;
    }
    for (QWidget* other : driver_.window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (other->windowType() == Qt::Window && other->isVisible() && chance(50)) {
            use_other_window(*other);
            return;
        }
    }
    use_main_window();
}

void RandomUser::use_main_window() {
    gui::MainWindow& window = driver_.window;
    if (!window.isVisible() || !window.isActiveWindow()) {
        window.show();
        window.activateWindow();
    }
    const int lot = lots_.between(1, 100);
    if (!driver_.editor.is_open()) {
        if (lot <= 30) {
            run_command();
        } else {
            use_some_field(window);
        }
    } else if (held_ && chance(80)) {
        continue_drag();
    } else if (driver_.sheet.isVisible() && chance(35)) {
        ++steps_on_sheet_;
        chance(40) ? driver_.sheet.press_enter() : use_some_field(driver_.sheet);
    } else if (lot <= 38) {
        run_command();
    } else if (lot <= 53) {
        press_key();
    } else if (lot <= 75) {
        press_mouse(driver_.table, point_on_table());
    } else if (lot <= 80 && driver_.tree().isVisible()) {
        press_mouse(*driver_.tree().viewport(), point_on_row(driver_.tree()));
    } else if (lot <= 84) {
        trace("hover");
        const QPoint at = point_on_table();
        move_mouse(driver_.table, at, Qt::NoButton);
        QHelpEvent tip(QEvent::ToolTip, at, driver_.table.mapToGlobal(at));
        QApplication::sendEvent(&driver_.table, &tip);
    } else {
        use_some_field(window);
    }
}

void RandomUser::use_popup(QWidget& popup) {
    std::vector<QAction*> entries;
    auto* menu = qobject_cast<QMenu*>(&popup);
    if (menu) {
        collect_entries(*menu, entries);
    }
    if (!menu && popup.objectName() == "command-search" && chance(80)) {
        auto& words = part<QLineEdit>(popup);
        type_into(words, lots_.one_of(std::vector<QString>{"wheel", "zoom", "turn", "%1"}));
        QTest::keyClick(&words, chance(50) ? Qt::Key_Down : Qt::Key_Return);
        return;
    }
    if (entries.empty()) {
        popup.close();
        return;
    }
    QAction* entry = lots_.one_of(entries);
    trace("choose", entry->text());
    menu->setActiveAction(entry);
    QTest::keyClick(menu, Qt::Key_Return);
}

void RandomUser::use_file_dialog(QFileDialog& dialog) {
    const QDir folder(driver_.folder.path());
    QStringList names{"new file"};
    if (dialog.acceptMode() == QFileDialog::AcceptOpen) {
        // Mostly a file of the kind that is asked for.
        const QStringList patterns = dialog.selectedNameFilter().section('(', 1).chopped(1).split(' ');
        names = folder.entryList(chance(80) ? patterns : QStringList(), QDir::Files, QDir::Name);
    }
    if (names.isEmpty() || chance(20)) {
        dialog.reject();
        return;
    }
    const QString name = lots_.one_of(std::vector(names.begin(), names.end()));
    trace("file", name);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(folder.filePath(name));
    static_cast<QDialog&>(dialog).accept();
}

void RandomUser::use_dialog(QDialog& dialog) {
    if (auto* print = dialog.findChild<QWidget*>("to-printer")) {
        print->setEnabled(false);
    }
    const int lot = lots_.between(1, 100);
    if (lot <= 8 || dialog.inherits("QAbstractPrintDialog")) {
        trace("cancel", dialog.windowTitle());
        dialog.reject();
        return;
    }
    if (const auto* box = dialog.findChild<QDialogButtonBox*>(); box && lot <= 40) {
        for (QAbstractButton* button : box->buttons()) {
            if (box->buttonRole(button) == QDialogButtonBox::AcceptRole && button->isEnabled()) {
                trace("confirm", dialog.windowTitle());
                button->click();
                return;
            }
        }
    }
    use_some_field(dialog);
}

void RandomUser::use_other_window(QWidget& window) {
    if (chance(25)) {
        trace("close", window.windowTitle());
        window.close();
    } else {
        use_some_field(window);
    }
}

void RandomUser::use_some_field(QWidget& parent) {
    std::vector<QWidget*> fields;
    for (QWidget* widget : parent.findChildren<QWidget*>()) {
        if (widget->window() == parent.window() && is_field(widget)) {
            fields.push_back(widget);
        }
    }
    std::ranges::stable_sort(fields, {}, [&](const QWidget* field) {
        const QPoint corner = field->mapTo(&parent, QPoint());
        return std::pair(corner.y(), corner.x());
    });
    if (!fields.empty()) {
        use_field(*lots_.one_of(fields));
    }
}

void RandomUser::use_field(QWidget& field) {
    trace("use", described(field));
    const QPointer<QWidget> alive(&field);
    if (auto* button = qobject_cast<QAbstractButton*>(&field)) {
        button->click();
    } else if (auto* box = qobject_cast<QComboBox*>(&field); box && box->count() > 0) {
        const int index = lots_.between(0, box->count() - 1);
        box->setCurrentIndex(index);
        emit box->activated(index);
    } else if (auto* view = qobject_cast<QAbstractItemView*>(&field)) {
        QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers(), point_on_row(*view));
    } else if (auto* slider = qobject_cast<QAbstractSlider*>(&field)) {
        slider->setValue(lots_.between(slider->minimum(), slider->maximum()));
    } else if (qobject_cast<QLineEdit*>(&field) || qobject_cast<QAbstractSpinBox*>(&field)) {
        type_into(field, lots_.one_of(typed_words));
        if (alive && chance(40)) {
            QTest::keyClick(&field, lots_.one_of(std::vector{Qt::Key_Return, Qt::Key_Return, Qt::Key_Up, Qt::Key_Tab}));
        }
    } else if (auto* text = qobject_cast<QPlainTextEdit*>(&field)) {
        text->insertPlainText(lots_.one_of(typed_words));
    } else {
        QTest::mouseClick(&field, Qt::LeftButton, {}, point_in(field));
    }
}

void RandomUser::run_command() {
    std::vector<QAction*> entries;
    collect_entries(driver_.window, entries);
    collect_entries(driver_.commands.terrain_menu, entries);
    collect_entries(driver_.commands.recent_menu, entries);
    QAction* entry = lots_.one_of(entries);
    // The everyday commands, which have a key without Ctrl, get a second chance.
    std::erase_if(entries, [](const QAction* each) {
        return each->shortcut().isEmpty() || each->shortcut()[0].keyboardModifiers().testFlag(Qt::ControlModifier);
    });
    if (!entries.empty() && chance(40)) {
        entry = lots_.one_of(entries);
    }
    trace("command", entry->text());
    entry->trigger();
}

void RandomUser::press_key() {
    if (chance(70)) {
        driver_.table.setFocus();
    }
    if (chance(20)) {
        trace("undo or redo");
        driver_.key(chance(70) ? Qt::Key_Z : Qt::Key_Y, Qt::ControlModifier);
        return;
    }
    const Qt::Key key = lots_.one_of(plain_keys);
    trace("key", QKeySequence(key).toString());
    driver_.key(key, chance(15) ? Qt::ShiftModifier : Qt::NoModifier);
}

void RandomUser::press_mouse(QWidget& widget, QPoint at) {
    if (held_) {
        release_mouse();
        return;
    }
    const int lot = lots_.between(1, 100);
    trace("mouse", QString("%1 at %2, %3 (%4)").arg(described(widget)).arg(at.x()).arg(at.y()).arg(lot));
    if (lot <= 35) {
        QTest::mouseClick(&widget, Qt::LeftButton, modifiers(), at);
    } else if (lot <= 42) {
        QTest::mouseDClick(&widget, Qt::LeftButton, {}, at);
    } else if (lot <= 50) {
        QTest::mouseClick(&widget, Qt::RightButton, {}, at);
    } else {
        held_ = &widget;
        pointer_ = at;
        QTest::mousePress(&widget, Qt::LeftButton, modifiers(), at);
    }
}

void RandomUser::continue_drag() {
    if (chance(35)) {
        release_mouse();
        return;
    }
    if (chance(20)) {
        const Qt::Key key = lots_.one_of(std::vector{Qt::Key_Tab, Qt::Key_Q, Qt::Key_E, Qt::Key_Shift});
        trace("key", QKeySequence(key).toString());
        driver_.key(key);
        return;
    }
    const int lot = lots_.between(1, 100);
    if (lot <= 50) {
        pointer_ += QPoint(lots_.between(-30, 30), lots_.between(-30, 30));
    } else if (lot <= 85) {
        pointer_ = held_->mapFromGlobal(driver_.table.mapToGlobal(point_on_table()));
    } else {
        pointer_ = held_->mapFromGlobal(driver_.tree().viewport()->mapToGlobal(point_on_row(driver_.tree())));
    }
    trace("drag", QString("to %1, %2").arg(pointer_.x()).arg(pointer_.y()));
    move_mouse(*held_, pointer_, Qt::LeftButton, modifiers());
}

void RandomUser::release_mouse() {
    trace("release");
    QTest::mouseRelease(std::exchange(held_, nullptr), Qt::LeftButton, {}, pointer_);
}

QPoint RandomUser::point_in(const QWidget& widget) {
    return {lots_.between(0, std::max(0, widget.width() - 1)), lots_.between(0, std::max(0, widget.height() - 1))};
}

QPoint RandomUser::point_on_table() {
    const gui::Editor& editor = driver_.editor;
    const bool on_selection = !editor.selection().empty() && chance(50);
    const Ids ids = on_selection ? editor.selection() : editor.battle().piece_ids();
    std::vector<Vec> places;
    if (const Terrain* terrain = editor.selected_terrain()) {
        places = terrain->region.points;
    }
    if (const Footprint* footprint =
            ids.empty() ? nullptr : rules::footprint_of(editor.battle(), editor.report(), lots_.one_of(ids));
        footprint && !footprint->empty()) {
        const double pixel = 1 / driver_.table.viewport().scale;
        const Box body = footprint->hull();
        const Box around = body.grown(9 * pixel);
        places.push_back(body.centre);
        if (on_selection) {
            places.insert(places.end(),
                          {around.corners()[0], around.corners()[1], body.grown(18 * pixel).front(),
                           around.centre + around.right * around.half_width, footprint->parts().front().centre});
        }
    }
    if (places.empty() || chance(20)) {
        return point_in(driver_.table);
    }
    return driver_.pixel(lots_.one_of(places));
}

QPoint RandomUser::point_on_row(QAbstractItemView& view) {
    QPoint point;
    for (int tries = 0; tries < 8 && (tries == 0 || !view.indexAt(point).isValid()); ++tries) {
        point = point_in(*view.viewport());
    }
    return point;
}

Qt::KeyboardModifiers RandomUser::modifiers() {
    if (chance(80)) {
        return Qt::NoModifier;
    }
    return chance(60) ? Qt::ShiftModifier : Qt::ControlModifier;
}

void RandomUser::trace(const char* what, const QString& detail) const {
    static const bool wanted = qEnvironmentVariableIsSet("SANDTABLE_TRACE");
    if (wanted) {
        fmt::print(stderr, "seed {} step {}: {} {}\n", seed_, steps_taken_, what, detail.toStdString());
    }
}

} // namespace sandtable::support
