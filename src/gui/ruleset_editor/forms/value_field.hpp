#pragma once

#include "gui/ruleset_editor/forms/rule_edits.hpp"
#include "gui/ruleset_editor/forms/rule_index.hpp"

#include <QCoreApplication>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace sandtable::gui {

/// Where one value of a rule is shown and changed. A formula is shown in words, with a box for each of its numbers.
class ValueField : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ValueField)
public:
    /// `unit` is that of a length that is typed without one, where the value has none to go by.
    ValueField(const RuleValue& value, LengthUnit unit, MakeEdits make_edits);

    /// Whether it has the right boxes for another value, such as this one after a change.
    [[nodiscard]] bool suits(const RuleValue& value) const;
    void show_value(const RuleValue& value);

private:
    void add_flag();
    void add_choices();
    void add_box();
    void add_formula();
    [[nodiscard]] QString text_of_box(std::size_t box) const;
    void take_typed(std::size_t box);
    /// What was typed as it goes into the value's text; empty if it cannot be read.
    [[nodiscard]] QString read(const QString& typed, std::size_t box) const;
    [[nodiscard]] std::optional<LengthUnit> unit_of_box(std::size_t box) const;
    void write(const QString& json);
    void complain(const QString& text);

    RuleValue value_;
    LengthUnit unit_;
    MakeEdits make_edits_;
    QWidget* row_ = new QWidget;
    QCheckBox* flag_ = nullptr;
    QComboBox* choices_ = nullptr;
    std::vector<QLineEdit*> boxes_; ///< Of a formula, in the order in which its numbers are written.
    QLabel* was_;
    QLabel* complaint_;
};

} // namespace sandtable::gui
