#pragma once

#include "gui/ruleset_editor/house_value.hpp"
#include "sandtable/rules/open_values.hpp"

#include <QCoreApplication>

namespace sandtable::gui {

/// What has been typed into the form of values, and not yet kept.
class TypedValues {
    Q_DECLARE_TR_FUNCTIONS(TypedValues)

public:
    explicit TypedValues(LengthUnit unit) : unit_(unit) {}

    [[nodiscard]] LengthUnit unit() const { return unit_; }
    [[nodiscard]] bool empty() const { return typed_.empty(); }
    /// What its field holds: what was typed, or else the value that the rules give. A stand-in is not held.
    [[nodiscard]] QString text(const rules::OpenValue& value) const;
    /// A value of the book's stays as it is.
    void set_text(const rules::OpenValue& value, const QString& text);
    /// Where the value will come from once the form is kept.
    [[nodiscard]] rules::ValueSource source(const rules::OpenValue& value) const;
    [[nodiscard]] QString shown(const rules::ShownValue& value, BlankType type) const;
    /// What is wrong with its text; empty if nothing is.
    [[nodiscard]] QString complaint(const rules::OpenValue& value) const;
    /// Call this only when there is no complaint.
    [[nodiscard]] std::vector<HouseValue> changes() const;

private:
    struct Typed {
        BlankType type;
        QString text;
    };

    [[nodiscard]] QString given_text(const rules::OpenValue& value) const;

    LengthUnit unit_;
    std::map<Ids, Typed> typed_;
};

/// "Order test (Human, class: B)"
[[nodiscard]] QString blank_title(const Blank& blank);

} // namespace sandtable::gui
