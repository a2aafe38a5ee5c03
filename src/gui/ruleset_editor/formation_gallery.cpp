#include "gui/ruleset_editor/formation_gallery.hpp"

#include "gui/ruleset_editor/entry_box.hpp"
#include "gui/ruleset_editor/sample_values.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QScrollArea>
#include <QSpinBox>
#include <QVBoxLayout>
#include <Qt>

namespace sandtable::gui {
namespace {

constexpr QSize gallery_picture(168, 104);

std::string chosen_entry(const QComboBox* box) {
    return box->isHidden() ? std::string() : box->currentData().toString().toStdString();
}

} // namespace

FormationGallery::FormationGallery(QWidget* parent)
    : QWidget(parent), type_(new QComboBox), count_(new QSpinBox), files_(new QSpinBox), race_(new QComboBox),
      weapon_(new QComboBox), gun_(new QComboBox), open_(new QCheckBox(tr("Open order"))),
      values_(new SampleValues([this] { refresh(); })), column_(new QVBoxLayout) {
    auto* choices = new QHBoxLayout;
    for (const auto& [widget, name] : std::initializer_list<std::pair<QWidget*, QString>>{
             {type_, tr("Troop type")},
             {count_, tr("Count")},
             {files_, tr("Width in files, where a formation has a choice")},
             {race_, tr("Race")},
             {weapon_, tr("Weapon")},
             {gun_, tr("Gun state")}}) {
        widget->setAccessibleName(name);
        widget->setToolTip(name);
        choices->addWidget(widget);
    }
    choices->addWidget(open_);
    choices->addStretch();
    files_->setObjectName("gallery-files");
    files_->setRange(0, limits::bases_in_unit);
    files_->setSpecialValueText(tr("usual width"));
    files_->setSuffix(tr(" wide"));
    count_->setObjectName("gallery-count");
    count_->setRange(1, limits::bases_in_unit);
    for (QComboBox* box : {type_, race_, weapon_, gun_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(box == type_ ? 11 : 7);
    }
    const auto changed = [this] { refresh(); };
    connect(type_, &QComboBox::activated, this, [this] {
        count_->setValue(ruleset_->types[type_->currentIndex()].usual_count);
        refresh();
    });
    for (const QComboBox* box : {race_, weapon_, gun_}) {
        connect(box, &QComboBox::activated, this, changed);
    }
    connect(count_, &QSpinBox::valueChanged, this, changed);
    connect(files_, &QSpinBox::valueChanged, this, changed);
    connect(open_, &QCheckBox::toggled, this, changed);

    auto* page = new QWidget;
    page->setLayout(column_);
    column_->addStretch(1);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(choices);
    layout->addWidget(values_);
    layout->addWidget(scroll);
}

void FormationGallery::show_ruleset(std::shared_ptr<const Ruleset> ruleset) {
    ruleset_ = std::move(ruleset);
    const QVariant type = type_->currentData();
    offer_entries(*type_, ruleset_->types);
    offer_entries(*race_, ruleset_->races);
    offer_entries(*weapon_, ruleset_->weapons, tr("no weapon"));
    offer_entries(*gun_, ruleset_->gun_states);
    std::vector<const Attribute*> attributes;
    for (const Attribute& each : ruleset_->attributes) {
        if (!each.working && ruleset_->offers(each, Holder::Unit, {})) {
            attributes.push_back(&each);
        }
    }
    values_->offer(ruleset_, attributes);
    if (type_->currentData() != type) {
        count_->setValue(ruleset_->types.front().usual_count);
    }
    refresh();
}

void FormationGallery::add_card() {
    const Card& card = cards_.emplace_back(Card{new QWidget, new QLabel, plain_label(), plain_label()});
    card.picture->setFixedSize(gallery_picture + QSize(8, 8));
    card.picture->setAlignment(Qt::AlignCenter);
    card.picture->setStyleSheet("background: #cfd3b4; border-radius: 4px");
    QFont bold = font();
    bold.setBold(true);
    card.title->setFont(bold);
    card.title->setObjectName("gallery-title");
    card.text->setObjectName("gallery-text");
    card.text->setAlignment(Qt::AlignTop);
    auto* grid = new QGridLayout(card.frame);
    grid->setContentsMargins(0, 0, 0, 4);
    grid->setVerticalSpacing(2);
    grid->addWidget(card.picture, 0, 0, 2, 1, Qt::AlignTop);
    grid->addWidget(card.title, 0, 1);
    grid->addWidget(card.text, 1, 1);
    grid->setRowStretch(1, 1);
    column_->insertWidget(column_->count() - 1, card.frame);
}

void FormationGallery::fill(const Card& card, Unit unit, const Formation& formation) const {
    const Ruleset& ruleset = *ruleset_;
    unit.formation = formation.id;
    if (formation.shape == Shape::Grid && files_->value() > 0) {
        unit.files = std::min(files_->value(), unit.count);
    }
    Battle battle;
    battle.sides = {Side{unit.side}};
    battle.units = {unit};
    const Report report = rules::check(ruleset, battle);
    const UnitReport& entry = report.units.front();
    const auto shown = [&](const Message& message) { return qs(message.display(ruleset.unit)); };

    const auto length = [&](double millimetres) { return qs(format_length(millimetres, ruleset.unit)); };
    QStringList lines{tr("%1; %2 × %3")
                          .arg(title_of(rules::describe_formation(ruleset, unit, entry)),
                               length(entry.measurements.size.width), length(entry.measurements.size.depth))};
    for (const Finding& finding : report.findings) {
        if (finding.code != code::missing_value) {
            lines << shown(finding.message);
        }
    }
    QStringList facts;
    for (const rules::Remark& remark : rules::remarks_on(ruleset, battle, report, Subject{})) {
        if (!remark.reminder) {
            const QString text = shown(remark.message);
            facts << (remark.citation.origin == Origin::Assumed ? tr("%1 (assumed)").arg(text) : text);
        }
    }
    for (std::size_t i = 0; i < ruleset.facts.size(); ++i) {
        if (const Fact& fact = ruleset.facts[i];
            fact.of == Holder::Unit && entry.facts[i].known && fact.says.parts.empty() && fact.says_not.parts.empty()) {
            const double value = entry.facts[i].value;
            QString text = qs(format_number(value));
            if (fact.type == FactType::Boolean) {
                text = value != 0 ? tr("yes") : tr("no");
            } else if (fact.type == FactType::Length) {
                text = length(value);
            }
            facts << tr("%1: %2").arg(qs(fact.name), text);
        }
    }
    if (report.legal()) {
        for (const QString& fact : std::as_const(facts)) {
            lines << "• " + fact;
        }
    }
    const QString name = qs(capitalised(formation.name));
    card.title->setText(report.legal() ? name : tr("%1: illegal").arg(name));
    card.text->setText(lines.join('\n'));
    const QColor colour = report.legal() ? render::side_colour(battle, unit.side) : QColor(0x8c, 0x8c, 0x88);
    card.picture->setPixmap(
        QPixmap::fromImage(render::unit_picture(ruleset, unit, colour, gallery_picture, devicePixelRatioF())));
}

void FormationGallery::refresh() {
    if (!ruleset_) {
        return;
    }
    const TroopType& type = ruleset_->types[type_->currentIndex()];
    race_->setVisible(type.identity == Identity::Race && !ruleset_->races.empty());
    weapon_->setVisible(!ruleset_->weapons.empty());
    gun_->setVisible(type.guns.has_value());
    open_->setVisible(ruleset_->open_order.has_value());

    Unit unit;
    unit.id = unit.side = "sample";
    unit.name = tr("These troops").toStdString();
    unit.type = type.id;
    unit.count = std::min(count_->value(), limits::bases_in_unit / (type.guns ? type.guns->crew + 1 : 1));
    unit.race = chosen_entry(race_);
    unit.gun = chosen_entry(gun_);
    unit.record = values_->record_for(Holder::Unit);
    unit.open = !open_->isHidden() && open_->isChecked();
    if (const std::string weapon = chosen_entry(weapon_); !weapon.empty()) {
        unit.weapons = {weapon};
    }
    for (; cards_.size() > ruleset_->formations.size(); cards_.pop_back()) {
        delete cards_.back().frame;
    }
    for (std::size_t i = 0; i < ruleset_->formations.size(); ++i) {
        if (i == cards_.size()) {
            add_card();
        }
        fill(cards_[i], unit, ruleset_->formations[i]);
    }
}

} // namespace sandtable::gui
