#include "gui/panels/state_fields.hpp"

#include "gui/widgets/form.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

std::vector<Subject> inspected(const Editor& editor) {
    if (editor.selection().size() == 1) {
        return {*editor.battle().subject(editor.selection().front())};
    }
    if (!editor.selection().empty() || editor.selected_terrain()) {
        return {};
    }
    std::vector<Subject> all = editor.battle().subjects(Holder::Side);
    all.push_back(whole_battle);
    return all;
}

} // namespace

StateFields::StateFields(Editor& editor, int label_width) : editor_(editor), label_width_(label_width) {
    setObjectName("states");
    (new QVBoxLayout(this))->setContentsMargins({});
}

std::vector<const Attribute*> StateFields::states_of(const Editor& editor, Subject subject) {
    auto states = offered_attributes(editor.ruleset(), subject.holder, editor.battle().record_of(subject));
    std::erase_if(states, [&](const Attribute* each) {
        return (!each->is_state && subject != whole_battle) || each->means != StateMeaning::None;
    });
    return states;
}

bool StateFields::refresh() {
    const Ruleset& ruleset = editor_.ruleset();
    Layout wanted{editor_.game().ruleset, editor_.unit()};
    for (const Subject subject : inspected(editor_)) {
        wanted.names.push_back(editor_.battle().name_of(subject));
        for (const Attribute* state : states_of(editor_, subject)) {
            wanted.fields.emplace_back(subject, state);
        }
    }
    if (wanted != layout_) {
        layout_ = std::move(wanted);
        rebuild();
    }
    std::vector<std::optional<Datum>> values;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        const auto [subject, state] = layout_.fields[i];
        if (i == 0 || subject != layout_.fields[i - 1].first) {
            values = rules::attribute_values(ruleset, editor_.battle(), editor_.report(), subject);
        }
        fields_[i]->show_value(values[state - ruleset.attributes.data()]);
    }
    return !fields_.empty();
}

void StateFields::rebuild() {
    // One of the fields may be in the middle of a signal, or send one as it loses the focus.
    for (AttributeField* field : std::exchange(fields_, {})) {
        field->disconnect(this);
        field->widget().setObjectName({});
    }
    if (page_) {
        page_->hide();
        page_->deleteLater();
    }
    page_ = new QWidget;
    auto* form = new Form;
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    form->setColumnMinimumWidth(0, label_width_);
    std::optional<Subject> last;
    for (const auto& [subject, state] : layout_.fields) {
        const bool side = !editor_.battle().piece_at(subject);
        if (side && last != subject) {
            last = subject;
            QLabel* heading = plain_label(qs(editor_.battle().name_of(subject)));
            heading->setStyleSheet("font-weight: bold");
            form->add_row({}, heading);
        }
        auto* field = new AttributeField(*form, *layout_.ruleset, *state, {}, layout_.unit);
        field->widget().setObjectName("state-" +
                                      qs(side ? editor_.battle().id_of(subject) + '-' + state->id : state->id));
        field->widget().setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(field, &AttributeField::entered, this, [this, field, owner = subject] { set_state(owner, *field); });
        fields_.push_back(field);
    }
    page_->setLayout(form);
    layout()->addWidget(page_);
    page_->show();
}

void StateFields::set_state(Subject subject, const AttributeField& field) {
    // A field that loses the focus reports what was typed in it, perhaps after its piece has gone.
    if (!editor_.is_open() || std::ranges::count(inspected(editor_), subject) == 0) {
        return;
    }
    const Battle& battle = editor_.battle();
    //: A state, and the piece or side that has it.
    const QString step =
        tr("Change %1 of %2").arg(title_of(field.attribute().name), isolated_name(battle.name_of(subject)));
    editor_.perform(step, {{act::Set{battle.id_of(subject), {{field.attribute().id, field.value()}}}}});
    if (editor_.is_open()) {
        refresh();
    }
}

} // namespace sandtable::gui
