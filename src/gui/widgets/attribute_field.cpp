#include "gui/widgets/attribute_field.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/form.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace sandtable::gui {

AttributeField::AttributeField(Form& form, const Ruleset& ruleset, const Attribute& attribute, const Record& record,
                               LengthUnit unit)
    : attribute_(attribute), default_word_(default_word(ruleset)), widget_(make_widget(unit)) {
    setParent(widget_);
    widget_->setObjectName(qs(attribute.id));
    const auto* inner = widget_->findChild<QLineEdit*>();
    if (const auto* edit = inner ? inner : qobject_cast<QLineEdit*>(widget_)) {
        connect(edit, &QLineEdit::textEdited, this, [this] { typed_ = true; });
    }
    const Datum* given = record.find(attribute.id);
    show_value(given ? std::optional(*given) : std::nullopt);
    const bool assumed = !given && !attribute.is_state && qobject_cast<QSpinBox*>(widget_);
    const QString name = plain_caption(title_of(attribute.name));
    const QString label = assumed ? tr("%1 (%2):").arg(name, default_word_) : tr("%1:").arg(name);
    form.add_row(attribute.type == ValueType::Flag ? QString() : label, widget_);
}

QWidget* AttributeField::make_widget(LengthUnit unit) {
    if (attribute_.type == ValueType::Flag) {
        auto* box = new QCheckBox(plain_caption(title_of(attribute_.name)));
        connect(box, &QCheckBox::clicked, this, [this] {
            typed_ = true;
            emit entered();
        });
        return box;
    }
    if (attribute_.type == ValueType::Text) {
        auto* edit = new QLineEdit;
        edit->setPlaceholderText(attribute_.usual_choice.empty() ? tr("optional") : qs(attribute_.usual_choice));
        connect(edit, &QLineEdit::editingFinished, this, [this] {
            if (value() != shown_) {
                emit entered();
            }
        });
        return edit;
    }
    if (attribute_.type == ValueType::Choice) {
        return make_choices();
    }
    const bool whole = attribute_.type == ValueType::Counter || attribute_.type == ValueType::Whole;
    return whole && attribute_.usual.constant() ? make_spin_box() : make_number_edit(unit);
}

QWidget* AttributeField::make_choices() {
    auto* box = new IgnoresWheel<QComboBox>;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    if (attribute_.usual_choice.empty()) {
        box->addItem(attribute_.is_state ? tr("None") : tr("Not given"), QString());
    }
    for (const Entry& choice : attribute_.choices) {
        box->addItem(title_of(choice.name), qs(choice.id));
    }
    connect(box, &QComboBox::activated, this, [this] {
        typed_ = true;
        emit entered();
    });
    return box;
}

QWidget* AttributeField::make_spin_box() {
    const auto whole = [](double limit) {
        return static_cast<int>(std::clamp<double>(limit, -limits::whole_number, limits::whole_number));
    };
    auto* box = new IgnoresWheel<QSpinBox>;
    box->setRange(whole(std::ceil(attribute_.least)), whole(std::floor(attribute_.most)));
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this, &AttributeField::entered);
    return box;
}

QWidget* AttributeField::make_number_edit(LengthUnit unit) {
    auto* edit = new NumberEdit(attribute_.type == ValueType::Length ? std::optional(unit) : std::nullopt);
    const std::optional<double> usual = attribute_.usual.constant();
    edit->set_optional(usual ? tr("%1 (%2)").arg(qs(attribute_.phrase(*usual).display(unit)), default_word_)
                             : tr("optional"));
    edit->set_range(attribute_.least, attribute_.most);
    connect(edit, &NumberEdit::entered, this, &AttributeField::entered);
    return edit;
}

void AttributeField::show_value(const std::optional<Datum>& given) {
    const Datum* datum = given ? &*given : nullptr;
    const auto* number = std::get_if<double>(datum);
    const auto* word = std::get_if<std::string>(datum);
    const double usual = attribute_.usual.constant().value_or(0);
    const QSignalBlocker quiet(this);
    if (auto* flag = qobject_cast<QCheckBox*>(widget_)) {
        flag->setChecked(given ? given == Datum(true) : usual != 0);
    } else if (auto* choices = qobject_cast<QComboBox*>(widget_)) {
        choose(*choices, word ? *word : attribute_.usual_choice);
    } else if (auto* whole = qobject_cast<QSpinBox*>(widget_)) {
        whole->setValue(
            static_cast<int>(std::clamp<double>(number ? *number : usual, whole->minimum(), whole->maximum())));
    } else if (auto* edit = qobject_cast<NumberEdit*>(widget_)) {
        edit->set_value(number ? std::optional(*number) : std::nullopt);
    } else {
        static_cast<QLineEdit*>(widget_)->setText(word ? qs(*word) : QString());
    }
    shown_ = value();
    typed_ = false;
}

std::optional<Datum> AttributeField::value() const {
    if (const auto* flag = qobject_cast<QCheckBox*>(widget_)) {
        return flag->isChecked();
    }
    if (auto* whole = qobject_cast<QSpinBox*>(widget_)) {
        // What is typed counts although the box has not lost the focus yet.
        bool read = false;
        const int typed = whole->cleanText().toInt(&read);
        return attribute_.nearest(read ? typed : whole->value());
    }
    if (const auto* edit = qobject_cast<NumberEdit*>(widget_)) {
        return edit->value() && edit->problem().isEmpty() ? std::optional(attribute_.nearest(*edit->value()))
                                                          : std::nullopt;
    }
    const auto* choices = qobject_cast<QComboBox*>(widget_);
    const std::string word =
        choices ? chosen(*choices) : static_cast<QLineEdit*>(widget_)->text().trimmed().toStdString();
    return word.empty() ? std::nullopt : std::optional<Datum>(word);
}

std::vector<const Attribute*> offered_attributes(const Ruleset& ruleset, Holder holder, const Record& record) {
    std::vector<const Attribute*> offered;
    for (const Attribute& attribute : ruleset.attributes) {
        const bool unseen = attribute.quiet && attribute.counter.empty() && attribute.type == ValueType::Flag;
        if (!unseen && ruleset.offers(attribute, holder, record)) {
            offered.push_back(&attribute);
        }
    }
    return offered;
}

act::Set changes_in(const AttributeFields& fields, const std::string& id) {
    act::Set changes{id};
    for (const AttributeField* field : fields) {
        if (field->touched()) {
            changes.values[field->attribute().id] = field->value();
        }
    }
    return changes;
}

void write_changes(const AttributeFields& fields, Record& record) {
    for (const AttributeField* field : fields) {
        if (field->touched()) {
            record.set(field->attribute(), field->value());
        }
    }
}

} // namespace sandtable::gui
