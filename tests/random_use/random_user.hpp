#pragma once

#include "gui/driver.hpp"
#include "support/armies.hpp"

#include <QPointer>

class QAbstractItemView;
class QFileDialog;

namespace sandtable::support {

/// Works the window at random: commands, keys, drags, and whatever fields and dialogs come up. It finds the commands in
/// the menu bar and the fields among the visible widgets, so it covers a new feature without being told.
/// So that a seed takes the same path on a slow machine as on a quick one, timers fire only when this user pauses, and
/// a dialog's work on another thread is waited for. SANDTABLE_REAL_TIME turns both off, to look for races.
class RandomUser : public QObject {
public:
    /// File dialogs are answered with files in the driver's folder, and with no others.
    RandomUser(Driver& driver, unsigned seed);

    /// Takes that many steps, and then ends any drag and cancels any dialog that is left.
    void work(int steps);

    [[nodiscard]] int steps_in_dialogs() const { return steps_in_dialogs_; }
    [[nodiscard]] int steps_on_sheet() const { return steps_on_sheet_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Runs from the event loop, so it goes on inside each modal dialog that an earlier step has opened.
    void step();
    void act();

    void use_main_window();
    void use_popup(QWidget& popup);
    void use_file_dialog(QFileDialog& dialog);
    void use_dialog(QDialog& dialog);
    void use_other_window(QWidget& window);
    void use_some_field(QWidget& parent);
    void use_field(QWidget& field);

    void run_command();
    void press_key();
    void press_mouse(QWidget& widget, QPoint at);
    void continue_drag();
    void release_mouse();

    [[nodiscard]] QPoint point_in(const QWidget& widget);
    /// Mostly on a piece, or near the selection where its handles are.
    [[nodiscard]] QPoint point_on_table();
    [[nodiscard]] QPoint point_on_row(QAbstractItemView& view);
    [[nodiscard]] Qt::KeyboardModifiers modifiers();
    [[nodiscard]] bool chance(int percent) { return lots_.between(1, 100) <= percent; }
    /// Prints the step if SANDTABLE_TRACE is set, as a crash leaves no other record of it.
    void trace(const char* what, const QString& detail = {}) const;

    Driver& driver_;
    unsigned seed_;
    Lots lots_{0};
    int steps_taken_ = 0;
    int steps_wanted_ = 0;
    int steps_in_dialogs_ = 0;
    int steps_on_sheet_ = 0;
    int steps_unfinished_ = 0; ///< Those that are waiting for a dialog or menu to close.
    bool done_ = false;
    bool real_time_ = qEnvironmentVariableIsSet("SANDTABLE_REAL_TIME");
    QPointer<QWidget> held_; ///< Where the left button went down, while it is down.
    QPoint pointer_;
};

} // namespace sandtable::support
