#include "gui/ruleset_editor/sample_values.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace sandtable::gui {

SampleValues::SampleValues(std::function<void()> changed, QWidget* parent)
    : QWidget(parent), changed_(std::move(changed)), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setHorizontalSpacing(14);
    grid_->setVerticalSpacing(3);
}

void SampleValues::offer(std::shared_ptr<const Ruleset> ruleset, std::vector<const Attribute*> attributes) {
    constexpr int columns = 3;
    constexpr int widest_name = 110;
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    ruleset_ = std::move(ruleset);
    attributes_ = std::move(attributes);
    std::ranges::stable_partition(attributes_, [](const Attribute* each) { return each->type != ValueType::Flag; });
    for (int place = 0; const Attribute* attribute : attributes_) {
        QWidget* control = control_for(*attribute);
        control->setObjectName("sample-" + qs(attribute->id));
        control->setAccessibleName(title_of(attribute->name));
        auto* cell = new QWidget(this);
        cell->setToolTip(plain_tip(title_of(attribute->name)));
        auto* row = new QHBoxLayout(cell);
        row->setContentsMargins(0, 0, 0, 0);
        const QString name = fontMetrics().elidedText(title_of(attribute->abbreviation), Qt::ElideRight, widest_name);
        if (auto* box = qobject_cast<QCheckBox*>(control)) {
            box->setText(plain_caption(name));
        } else {
            QLabel* label = plain_label(name);
            label->setWordWrap(false);
            row->addWidget(label);
            control->setFixedWidth(88);
        }
        row->addWidget(control);
        grid_->addWidget(cell, place / columns, place % columns, Qt::AlignLeft);
        ++place;
    }
    for (int column = 0; column < columns; ++column) {
        grid_->setColumnStretch(column, 1);
    }
    setVisible(!attributes_.empty());
}

std::optional<Datum> SampleValues::value_of(const Attribute& attribute) const {
    const auto given = given_.find(attribute.id);
    if (auto value = given == given_.end() ? std::nullopt : attribute.fit(given->second)) {
        return value;
    }
    return attribute.is_worded() || attribute.usual.constant() || !attribute.usual.symbols().empty()
               ? std::nullopt
               : std::optional(attribute.nearest(0));
}

Record SampleValues::record_for(Holder holder) const {
    Record record;
    for (const Attribute* attribute : attributes_) {
        if (attribute->held_by(holder)) {
            record.set(*attribute, value_of(*attribute));
        }
    }
    return record;
}

void SampleValues::set(const std::string& id, const Datum& value) {
    given_[id] = value;
    changed_();
}

QWidget* SampleValues::number_control(const Attribute& attribute) {
    const bool is_length = attribute.type == ValueType::Length;
    const double scale = is_length ? millimetres_in(ruleset_->unit) : 1;
    auto* box = new QDoubleSpinBox;
    box->setDecimals(is_length || attribute.type == ValueType::Number ? 2 : 0);
    box->setSuffix(is_length ? ' ' + qs(symbol_of(ruleset_->unit)) : QString());
    box->setRange(attribute.least / scale, attribute.most / scale);
    const auto value = value_of(attribute);
    box->setValue((value ? std::get<double>(*value) : attribute.usual.constant().value_or(0)) / scale);
    if (!value && !attribute.usual.constant()) {
        // The ruleset works its default out, so no one number stands for it.
        box->clear();
    }
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, &attribute, scale](double number) { set(attribute.id, attribute.nearest(number * scale)); });
    return box;
}

QWidget* SampleValues::control_for(const Attribute& attribute) {
    const auto value = value_of(attribute);
    if (attribute.type == ValueType::Flag) {
        auto* box = new QCheckBox;
        box->setChecked(value ? std::get<bool>(*value) : attribute.usual.constant().value_or(0) != 0);
        connect(box, &QCheckBox::toggled, this, [this, &attribute](bool on) { set(attribute.id, on); });
        return box;
    }
    if (!attribute.is_worded()) {
        return number_control(attribute);
    }
    const std::string word = value ? std::get<std::string>(*value) : attribute.usual_choice;
    if (attribute.type == ValueType::Text) {
        auto* line = new QLineEdit(qs(word));
        connect(line, &QLineEdit::textChanged, this,
                [this, &attribute](const QString& text) { set(attribute.id, text.toStdString()); });
        return line;
    }
    auto* box = new QComboBox;
    if (attribute.usual_choice.empty()) {
        box->addItem(tr("not given"), QString());
    }
    for (const Entry& choice : attribute.choices) {
        box->addItem(qs(choice.name), qs(choice.id));
    }
    choose(*box, word);
    connect(box, &QComboBox::currentIndexChanged, this, [this, &attribute, box] { set(attribute.id, chosen(*box)); });
    return box;
}

} // namespace sandtable::gui
