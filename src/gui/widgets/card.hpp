#pragma once

#include "gui/widgets/theme.hpp"

#include <QFrame>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>

namespace sandtable::gui {

/// Small widgets in a row that wraps.
class Chips : public QWidget {
public:
    explicit Chips(const QList<QWidget*>& chips = {});

    void set(const QList<QWidget*>& chips);

    [[nodiscard]] int heightForWidth(int width) const override { return arrange(width, false); }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { arrange(width(), true); }

private:
    /// Answers the height that they take.
    int arrange(int width, bool place) const;

    QList<QWidget*> chips_;
};

/// A framed column of rows about one thing.
class Card : public QFrame {
public:
    explicit Card(Look look = Look::Card);

    /// Adds nothing for an empty text.
    void add_text(const QString& text, Look look = Look::Plain);
    void add(QWidget* widget) { column_->addWidget(widget); }
    /// The widget at `wide` takes the spare width.
    void add_row(const QList<QWidget*>& widgets, int wide = 0);
    void add_chips(const QList<QWidget*>& chips);
    /// Makes the whole card a button, which Space presses too. `name` is for screen readers.
    void on_click(const QString& name, std::function<void()> run);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QVBoxLayout* column_ = new QVBoxLayout(this);
    std::function<void()> on_click_;
};

/// A small square in a side's colour.
[[nodiscard]] QLabel* colour_dot(const QColor& colour);
/// One line that does not wrap.
[[nodiscard]] QLabel* short_label(const QString& text, Look look);
/// A button that is down or up. Long words are cut short, and are whole in its tip.
[[nodiscard]] QPushButton* toggle(const QString& name, const QString& text, bool down, std::function<void()> run,
                                  Look look = Look::Chip);
/// A button whose menu is filled as it opens.
[[nodiscard]] QPushButton* menu_button(const QString& name, const QString& text, std::function<void(QMenu&)> fill,
                                       Look look = Look::Chip);
/// A button that stands for a command, and is named as that is with "do-" before it.
[[nodiscard]] QPushButton* command_button(QAction& command, const QString& text = {}, Look look = Look::Plain);
/// Takes a widget out of the window at once, although one of its own buttons may be the caller.
void discard(QWidget* widget);

} // namespace sandtable::gui
