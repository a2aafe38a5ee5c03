#pragma once

#include "sandtable/model/action.hpp"

#include <QObject>

class QWidget;

namespace sandtable::gui {

class Form;

/// The field for one of a ruleset's stats or states, chosen by its type. It lives as long as its widget.
class AttributeField : public QObject {
    Q_OBJECT

public:
    /// Adds its row to the form. The widget has the attribute's id as its object name.
    AttributeField(Form& form, const Ruleset& ruleset, const Attribute& attribute, const Record& record,
                   LengthUnit unit);

    [[nodiscard]] const Attribute& attribute() const { return attribute_; }
    [[nodiscard]] QWidget& widget() const { return *widget_; }
    /// With no value it shows the default, or is empty.
    void show_value(const std::optional<Datum>& given);
    /// Unset where it is empty or cannot be read.
    [[nodiscard]] std::optional<Datum> value() const;
    /// Whether the user has set it since `show_value`, if only by typing the value that it had.
    [[nodiscard]] bool touched() const { return typed_ || value() != shown_; }

signals:
    /// The user has finished changing it.
    void entered();

private:
    [[nodiscard]] QWidget* make_widget(LengthUnit unit);
    [[nodiscard]] QWidget* make_choices();
    [[nodiscard]] QWidget* make_spin_box();
    [[nodiscard]] QWidget* make_number_edit(LengthUnit unit);

    Attribute attribute_;
    QString default_word_;
    QWidget* widget_;
    std::optional<Datum> shown_;
    bool typed_ = false;
};

using AttributeFields = std::vector<AttributeField*>;

/// The stats and states that a form offers for this record. Flags that the ruleset keeps for itself are left out.
[[nodiscard]] std::vector<const Attribute*> offered_attributes(const Ruleset& ruleset, Holder holder,
                                                               const Record& record);
/// The action that gives a piece or side what the user has set in these fields.
[[nodiscard]] act::Set changes_in(const AttributeFields& fields, const std::string& id);
/// The same for a record that is in no battle yet.
void write_changes(const AttributeFields& fields, Record& record);

} // namespace sandtable::gui
