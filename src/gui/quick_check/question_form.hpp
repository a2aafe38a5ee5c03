#pragma once

#include "sandtable/planning/quick_check.hpp"

#include <QWidget>
#include <functional>

class QGridLayout;
class QLabel;

namespace sandtable::gui {

/// Shows a question's fields. Each input has its field's id as its object name, and a button has `ID-OPTION`.
class QuestionForm : public QWidget {
public:
    using Field = planning::quick::Field;
    /// Is given the field's id and its new value.
    using Entered = std::function<void(const std::string&, const std::string&)>;

    explicit QuestionForm(Entered entered);

    /// A field that was shown before keeps its input, so that typing in it goes on undisturbed.
    void show_fields(const std::vector<Field>& fields);
    /// Gives a field the keyboard, so that typing replaces its value.
    void start_in(const std::string& id) const;

private:
    struct Cell {
        Field field;
        QWidget* box = nullptr;
        QLabel* caption = nullptr;
        QWidget* input = nullptr;
    };
    [[nodiscard]] Cell make_cell(const Field& field) const;
    [[nodiscard]] QWidget* make_input(const Field& field) const;

    Entered entered_;
    QGridLayout* grid_;
    std::vector<Cell> cells_;
};

} // namespace sandtable::gui
