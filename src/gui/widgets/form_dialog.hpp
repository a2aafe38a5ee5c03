#pragma once

#include "gui/widgets/fields.hpp"
#include "gui/widgets/form.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"

#include <QCoreApplication>
#include <QDialog>
#include <QPushButton>

class QDialogButtonBox;
class QHBoxLayout;

namespace sandtable::gui {

/// A dialog of labelled fields, over a line for complaints and a row of buttons. A subclass adds each field where it
/// declares it, and does its work in `apply`. The first field has the keyboard.
class FormDialog : public QDialog {
public:
    /// `name` is its object name. `confirm` is the text of the button that Enter presses.
    FormDialog(QWidget& parent, const QString& name, const QString& title, const QString& confirm);

    /// Adds a row, and gives the field `name` as its object name. A list or the like takes the spare height.
    template <class Field>
    Field* add(const QString& name, const QString& caption, Field* field) {
        add_row(name, caption, *field);
        return field;
    }
    void show_row(QWidget* field, bool shown) const { form_->show_row(field, shown); }
    /// Gives most of the dialog to a picture or a grid, with the fields in a column to its right.
    void set_view(QWidget* view);
    QPushButton* add_button(const QString& name, const QString& text, std::function<void()> run);
    [[nodiscard]] QPushButton& confirm_button() const { return *confirm_; }
    [[nodiscard]] QPushButton& cancel_button() const { return *cancel_; }
    /// Shows a line over the buttons.
    void say(const QString& text, Look look = Look::Plain);
    /// Makes it a column at the right of its window, so that a preview on the table can be seen.
    void keep_clear_of_table();

    void accept() override;

protected:
    /// Is called on confirming, once every number will do. False keeps the dialog open.
    virtual bool apply() { return true; }
    /// Whether every number in this part of the dialog will do. It complains of the first that will not.
    bool check_numbers(QWidget& part);

private:
    void add_row(const QString& name, const QString& caption, QWidget& field);

    QHBoxLayout* body_;
    Form* form_ = new Form;
    QLabel* complaint_ = plain_label();
    QDialogButtonBox* buttons_;
    QPushButton* confirm_;
    QPushButton* cancel_;
};

/// Asks a question whose text stays text. Answers the place of the choice that was made, or -1 for Cancel.
[[nodiscard]] int ask_which(QWidget& parent, const QString& title, const QString& text, const QStringList& choices);

/// Widgets side by side, as one field. A label among them names the widget after it.
[[nodiscard]] QWidget* row_of(std::initializer_list<QWidget*> widgets);
/// A button that opens the menu.
[[nodiscard]] QPushButton* menu_button(const QString& text, QMenu* menu);
/// A field for a length of up to a table's side. `value` and `least` are in millimetres.
[[nodiscard]] NumberEdit* length_edit(LengthUnit unit, std::optional<double> value, double least);

} // namespace sandtable::gui
