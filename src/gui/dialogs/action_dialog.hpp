#pragma once

#include "gui/shell/main_window.hpp"
#include "gui/widgets/text_box.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace sandtable::gui {

/// A form that stands for some actions. It says what they would do, and shows it on the table, as it is filled in.
class ActionDialog : public QDialog {
public:
    /// The actions, or what is still missing.
    using Proposal = std::variant<Actions, QString>;

    ActionDialog(MainWindow& window, const QString& name, const QString& title, const QString& confirm);

    /// The battle as it was when the dialog opened.
    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] QFormLayout& form() { return *form_; }
    /// Adds a named field to the form.
    template <class Widget>
    Widget* add(const QString& name, const QString& label, Widget* widget) {
        widget->setObjectName(name);
        add_row(label, *widget);
        return widget;
    }
    /// Asks, calling `propose` after every change to a field. True if the actions were done, as one step of that name.
    bool run(const QString& step, std::function<Proposal()> propose);
    /// For a change that is not one of a field's.
    void show_outcome();

private:
    void add_row(const QString& label, QWidget& widget);
    /// Moves to the corner of the window that is furthest from the selected piece.
    void move_clear_of_selection();

    MainWindow& window_;
    Editor& editor_;
    Game game_;
    QFormLayout* form_;
    TextBox* outcome_;
    QDialogButtonBox* buttons_;
    QPushButton* confirm_ = nullptr;
    std::function<Proposal()> propose_;
    Ids known_findings_; ///< The keys of those that there were before.
};

} // namespace sandtable::gui
