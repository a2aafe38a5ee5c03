#include "gui/ruleset_editor/samples/sample_troops.hpp"

#include "gui/ruleset_editor/flow_layout.hpp"
#include "gui/widgets/attribute_field.hpp"
#include "gui/widgets/form.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/encounter.hpp"

#include <QCheckBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QVBoxLayout>

namespace sandtable::gui {

void add_sample_field(QWidget& row, const QString& name, const QString& title, QWidget& field) {
    field.setObjectName(name);
    field.setAccessibleName(title);
    field.setToolTip(title);
    if (auto* box = qobject_cast<QComboBox*>(&field)) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    }
    row.layout()->addWidget(&field);
}

SampleTroops::SampleTroops(QString name, bool has_formation, std::function<void()> changed)
    : name_(std::move(name)), changed_(std::move(changed)), type_(new IgnoresWheel<QComboBox>),
      race_(new IgnoresWheel<QComboBox>), count_(new IgnoresWheel<QSpinBox>), files_(new IgnoresWheel<QSpinBox>),
      weapon_(new IgnoresWheel<QComboBox>), gun_(new IgnoresWheel<QComboBox>), open_(new QCheckBox(tr("Open order"))) {
    new FlowLayout(row_, 6, 4);
    add_sample_field(*row_, name_ + "-type", tr("Troop type"), *type_);
    add_sample_field(*row_, name_ + "-race", tr("Race"), *race_);
    add_sample_field(*row_, name_ + "-count", tr("Count"), *count_);
    if (has_formation) {
        formation_ = new IgnoresWheel<QComboBox>;
        add_sample_field(*row_, name_ + "-formation", tr("Formation"), *formation_);
    }
    add_sample_field(*row_, name_ + "-files", tr("Width in files, where a formation has a choice"), *files_);
    add_sample_field(*row_, name_ + "-weapon", tr("Weapon"), *weapon_);
    add_sample_field(*row_, name_ + "-gun", tr("Gun state"), *gun_);
    add_sample_field(*row_, name_ + "-open", tr("Open order"), *open_);
    files_->setRange(0, limits::bases_in_unit);
    files_->setSpecialValueText(tr("Usual width"));
    files_->setSuffix(tr(" wide"));
    count_->setRange(1, limits::bases_in_unit);
    count_->setSuffix(tr(" strong"));
    auto* page = new QVBoxLayout(this);
    page->setContentsMargins({});
    page->addWidget(row_);
    connect(type_, &QComboBox::currentIndexChanged, this, [this] {
        const QSignalBlocker quiet(count_);
        count_->setValue(type().usual_count);
        show_fitting_fields();
    });
    follow_fields(*row_, changed_);
}

const TroopType& SampleTroops::type() const {
    return ruleset_->types[type_->currentIndex()];
}

void SampleTroops::show_ruleset(std::shared_ptr<const Ruleset> rules, std::vector<const Attribute*> attributes) {
    ruleset_ = std::move(rules);
    attributes_ = std::move(attributes);
    const QVariant before = type_->currentData();
    offer_entries(*type_, ruleset_->types);
    offer_entries(*race_, ruleset_->races);
    offer_entries(*weapon_, ruleset_->weapons, tr("No weapon"));
    offer_entries(*gun_, ruleset_->gun_states);
    if (formation_) {
        offer_entries(*formation_, ruleset_->formations);
    }
    if (type_->currentData() != before) {
        const QSignalBlocker quiet(count_);
        count_->setValue(type().usual_count);
    }
    show_fitting_fields();
    offer_values();
}

void SampleTroops::show_fitting_fields() {
    race_->setVisible(type().identity == Identity::Race && !ruleset_->races.empty());
    weapon_->setVisible(!ruleset_->weapons.empty());
    gun_->setVisible(type().guns.has_value());
    open_->setVisible(ruleset_->open_order.has_value());
}

void SampleTroops::set_weapon(const std::string& id) {
    const QSignalBlocker quiet(weapon_);
    choose(*weapon_, id);
}

void SampleTroops::offer_values() {
    std::ranges::stable_partition(attributes_, [](const Attribute* each) { return each->type != ValueType::Flag; });
    qDeleteAll(std::exchange(cells_, {}));
    for (const Attribute* attribute : attributes_) {
        QWidget* cell = cells_.emplace_back(new QWidget);
        auto* form = new Form;
        form->setContentsMargins(0, 0, 6, 0);
        form->setVerticalSpacing(0);
        cell->setLayout(form);
        row_->layout()->addWidget(cell);
        Attribute sample = *attribute;
        std::ranges::replace(sample.name, '_', ' ');
        sample.is_state = true; // A sample's value is not marked as assumed.
        Record shown;
        shown.set(*attribute, value_of(*attribute));
        auto* field = new AttributeField(*form, *ruleset_, sample, shown, ruleset_->unit);
        field->widget().setObjectName(name_ + "-" + qs(attribute->id));
        if (auto* choices = qobject_cast<QComboBox*>(&field->widget())) {
            choices->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        } else if (attribute->type != ValueType::Flag) {
            field->widget().setFixedWidth(qobject_cast<QLineEdit*>(&field->widget()) ? 125 : 70);
        }
        connect(field, &AttributeField::entered, this, [this, field] {
            given_[field->attribute().id] = field->value();
            changed_();
        });
    }
}

std::optional<Datum> SampleTroops::value_of(const Attribute& attribute) const {
    const auto given = given_.find(attribute.id);
    if (auto value = given != given_.end() && given->second ? attribute.fit(*given->second) : std::nullopt) {
        return value;
    }
    return attribute.is_worded() || attribute.usual.constant() || !attribute.usual.symbols().empty()
               ? std::nullopt
               : std::optional(attribute.nearest(0));
}

Record SampleTroops::record_for(Holder holder) const {
    Record record;
    for (const Attribute* attribute : attributes_) {
        if (attribute->held_by(holder)) {
            record.set(*attribute, value_of(*attribute));
        }
    }
    return record;
}

Unit SampleTroops::unit_in(const Formation& formation) const {
    const auto chosen_if_shown = [](const QComboBox* box) { return box->isHidden() ? std::string() : chosen(*box); };
    Unit unit = rules::sample_troops(*ruleset_, type());
    unit.count = std::min(count_->value(), limits::bases_in_unit / (type().guns ? type().guns->crew + 1 : 1));
    unit.race = chosen_if_shown(race_);
    unit.gun = chosen_if_shown(gun_);
    unit.record = record_for(Holder::Unit);
    unit.open = !open_->isHidden() && open_->isChecked();
    if (const std::string weapon = chosen_if_shown(weapon_); !weapon.empty()) {
        unit.weapons = {weapon};
    }
    unit.formation = formation.id;
    if (formation.shape == Shape::Grid && files_->value() > 0) {
        unit.files = std::min(files_->value(), unit.count);
    }
    return unit;
}

Unit SampleTroops::unit() const {
    return unit_in(ruleset_->formations[formation_ ? formation_->currentIndex() : 0]);
}

} // namespace sandtable::gui
