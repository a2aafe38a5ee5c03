#pragma once

#include "gui/shell/editor.hpp"
#include "gui/widgets/attribute_field.hpp"

#include <QCoreApplication>
#include <QWidget>

namespace sandtable::gui {

/// The inspector's fields for the states of the selected piece or, with nothing selected, of each side. A state that
/// switches on a mechanism has none, as events and reforming change it.
class StateFields : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(StateFields)

public:
    /// `label_width` lines its fields up with those of the form around it.
    StateFields(Editor& editor, int label_width);

    /// False if there is no field to show.
    bool refresh();
    /// The states that have a field.
    [[nodiscard]] static std::vector<const Attribute*> states_of(const Editor& editor, Subject subject);

private:
    /// What the fields were made for. They last while it does, and so keep the focus.
    struct Layout {
        std::shared_ptr<const Ruleset> ruleset;
        LengthUnit unit = LengthUnit::Centimetre;
        std::vector<std::pair<Subject, const Attribute*>> fields;
        Ids names;
        bool operator==(const Layout&) const = default;
    };

    void rebuild();
    void set_state(Subject subject, const AttributeField& field);

    Editor& editor_;
    int label_width_;
    Layout layout_;
    QWidget* page_ = nullptr;
    AttributeFields fields_;
};

} // namespace sandtable::gui
