#include "gui/ruleset_editor/sample_page.hpp"

#include "gui/widgets/attribute_field.hpp"
#include "gui/widgets/form.hpp"

namespace sandtable::gui {

SamplePage::SamplePage() {
    (new QHBoxLayout(choices_))->setContentsMargins({});
    page_->addWidget(choices_);
    page_->addWidget(values_);
}

void SamplePage::show_ruleset(std::shared_ptr<const Ruleset> rules) {
    if (!ruleset_) {
        follow_fields(*choices_, [this] { refresh(); });
    }
    attributes_.clear();
    ruleset_ = std::move(rules);
    offer();
    refresh();
}

void SamplePage::add_to_row(const char* name, const QString& title, QWidget& field) {
    field.setObjectName(name);
    field.setAccessibleName(title);
    field.setToolTip(title);
    if (auto* box = qobject_cast<QComboBox*>(&field)) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(6);
    }
    static_cast<QBoxLayout*>(choices_->layout())->addWidget(&field, qobject_cast<QComboBox*>(&field) ? 1 : 0);
}

void SamplePage::offer_values(std::vector<const Attribute*> attributes) {
    constexpr int widest_name = 110;
    attributes_ = std::move(attributes);
    std::ranges::stable_partition(attributes_, [](const Attribute* each) { return each->type != ValueType::Flag; });
    delete values_;
    values_ = new QWidget;
    page_->insertWidget(1, values_);
    auto* row = new QHBoxLayout(values_);
    row->setContentsMargins({});
    const std::array columns{new Form, new Form, new Form};
    for (Form* column : columns) {
        column->setVerticalSpacing(3);
        row->addLayout(column, 1);
    }
    for (std::size_t place = 0; const Attribute* attribute : attributes_) {
        Attribute brief = *attribute;
        brief.name = fontMetrics()
                         .elidedText(qs(brief.abbreviation).replace('_', ' '), Qt::ElideRight, widest_name)
                         .toStdString();
        brief.is_state = true; // A sample's value is not marked as assumed.
        Record shown;
        shown.set(*attribute, value_of(*attribute));
        auto* field =
            new AttributeField(*columns.at(place++ % columns.size()), *ruleset_, brief, shown, ruleset_->unit);
        field->widget().setObjectName("sample-" + qs(attribute->id));
        field->widget().setToolTip(plain_tip(title_of(attribute->name)));
        connect(field, &AttributeField::entered, this, [this, field] {
            given_[field->attribute().id] = field->value();
            refresh();
        });
    }
}

std::optional<Datum> SamplePage::value_of(const Attribute& attribute) const {
    const auto given = given_.find(attribute.id);
    if (auto value = given != given_.end() && given->second ? attribute.fit(*given->second) : std::nullopt) {
        return value;
    }
    return attribute.is_worded() || attribute.usual.constant() || !attribute.usual.symbols().empty()
               ? std::nullopt
               : std::optional(attribute.nearest(0));
}

Record SamplePage::record_for(Holder holder) const {
    Record record;
    for (const Attribute* attribute : attributes_) {
        if (attribute->held_by(holder)) {
            record.set(*attribute, value_of(*attribute));
        }
    }
    return record;
}

} // namespace sandtable::gui
