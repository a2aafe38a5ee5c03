#pragma once

#include "gui/shell/main_window.hpp"
#include "gui/widgets/text_box.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace sandtable::gui {

class BlanksLine;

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
    /// Whether it closed because values were added to the rules, so that it should be asked afresh.
    [[nodiscard]] bool outdated() const { return outdated_; }

    /// Adds a button beside Cancel. What it would do is shown again after `run`.
    QPushButton* add_button(const QString& name, const QString& text, std::function<void()> run);
    /// Offers to fill in values that the ruleset lacks. It may be called whenever a proposal is made.
    void offer_blanks(const Blanks& blanks);
    /// `handle` is asked first when Enter is pressed. If it answers true, the dialog stays open.
    void on_enter(std::function<bool()> handle) { on_enter_ = std::move(handle); }
    /// Escape then asks before it drops several answers, and a refusal leads back to them.
    void guard_answers() { guarded_ = true; }
    /// For a change that is not one of a field's.
    void show_outcome();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void add_row(const QString& label, QWidget& widget);
    /// Moves to the corner of the window that is furthest from the selected piece.
    void move_clear_of_selection();

    MainWindow& window_;
    Editor& editor_;
    Game game_;
    QFormLayout* form_;
    TextBox* outcome_;
    BlanksLine* blanks_;
    QDialogButtonBox* buttons_;
    QPushButton* confirm_ = nullptr;
    std::function<bool()> on_enter_;
    bool outdated_ = false;
    bool guarded_ = false;
    std::function<Proposal()> propose_;
    Ids known_findings_; ///< The keys of those that there were before.
};

} // namespace sandtable::gui
