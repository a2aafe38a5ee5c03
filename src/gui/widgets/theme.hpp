#pragma once

#include <QColor>
#include <QString>

#include <functional>

class QLabel;
class QPushButton;
class QWidget;

namespace sandtable::gui {

// The window's one look, in light and dark. The style sheet is resources/theme.qss.

/// Gives the whole program its style, font and colours.
void apply_theme(bool dark);
[[nodiscard]] bool theme_is_dark();

/// What a widget is for, which decides how it is drawn.
enum class Look {
    Plain,
    Title,   ///< A panel's or page's heading.
    Section, ///< A small heading over a part of a panel.
    Strong,
    Quiet,
    Good,
    Doubtful,
    Bad,
    Card, ///< A QFrame.
    CurrentCard,
    BadCard,
    DoubtfulCard,
    Primary, ///< The one button in view that Enter presses.
    Chip,    ///< A small label or button that holds one fact.
    Flat,    ///< A button with no frame.
    Segment  ///< One of a row of buttons of which one is down.
};

void set_look(QWidget& widget, Look look);

/// A label that wraps, and never takes its text for markup.
[[nodiscard]] QLabel* label(const QString& text, Look look);
/// `name` is its object name.
[[nodiscard]] QPushButton* button(const QString& name, const QString& text, std::function<void()> run,
                                  Look look = Look::Plain);

} // namespace sandtable::gui
