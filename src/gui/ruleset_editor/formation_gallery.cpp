#include "gui/ruleset_editor/sample_page.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QCheckBox>
#include <QLabel>
#include <QSpinBox>

namespace sandtable::gui {
namespace {

constexpr QSize gallery_picture(168, 104);

std::string chosen_entry(const QComboBox* box) {
    return box->isHidden() ? std::string() : chosen(*box);
}

class FormationGallery : public SamplePage {
    Q_DECLARE_TR_FUNCTIONS(FormationGallery)

public:
    FormationGallery() {
        files_->setRange(0, limits::bases_in_unit);
        files_->setSpecialValueText(tr("usual width"));
        files_->setSuffix(tr(" wide"));
        count_->setRange(1, limits::bases_in_unit);
        connect(type_, &QComboBox::activated, this,
                [this](int row) { count_->setValue(ruleset_->types[row].usual_count); });
        column_->addStretch(1);
        page_->addWidget(scrolling(column_), 1);
    }

private:
    struct Card {
        QFrame* frame = new QFrame;
        QLabel* picture = new QLabel;
        QLabel* title = plain_label();
        QLabel* text = plain_label();
    };

    void offer() override {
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
        offer_values(attributes);
        if (type_->currentData() != type) {
            count_->setValue(ruleset_->types.front().usual_count);
        }
    }

    void add_card() {
        const Card& card = cards_.emplace_back();
        set_look(*card.frame, Look::Card);
        card.picture->setFixedSize(gallery_picture);
        card.title->setObjectName("gallery-title");
        card.text->setObjectName("gallery-text");
        card.text->setAlignment(Qt::AlignTop);
        auto* grid = new QGridLayout(card.frame);
        grid->addWidget(card.picture, 0, 0, 2, 1, Qt::AlignTop);
        grid->addWidget(card.title, 0, 1);
        grid->addWidget(card.text, 1, 1);
        grid->setRowStretch(1, 1);
        column_->insertWidget(column_->count() - 1, card.frame);
    }

    void fill(const Card& card, Unit unit, const Formation& formation) const {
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
            if (const Fact& fact = ruleset.facts[i]; fact.of == Holder::Unit && entry.facts[i].known &&
                                                     fact.says.parts.empty() && fact.says_not.parts.empty()) {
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
        set_look(*card.title, report.legal() ? Look::Strong : Look::Bad);
        card.text->setText(lines.join('\n'));
        const QColor colour =
            report.legal() ? render::side_colour(battle, unit.side) : palette().placeholderText().color();
        card.picture->setPixmap(
            QPixmap::fromImage(render::unit_picture(ruleset, unit, colour, gallery_picture, devicePixelRatioF())));
    }

    void refresh() override {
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
        unit.record = record_for(Holder::Unit);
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

    QComboBox* type_ = add_choice("gallery-type", tr("Troop type"), new QComboBox);
    QSpinBox* count_ = add_choice("gallery-count", tr("Count"), new QSpinBox);
    QSpinBox* files_ = add_choice("gallery-files", tr("Width in files, where a formation has a choice"), new QSpinBox);
    QComboBox* race_ = add_choice("gallery-race", tr("Race"), new QComboBox);
    QComboBox* weapon_ = add_choice("gallery-weapon", tr("Weapon"), new QComboBox);
    QComboBox* gun_ = add_choice("gallery-gun", tr("Gun state"), new QComboBox);
    QCheckBox* open_ = add_choice("gallery-open", tr("Open order"), new QCheckBox(tr("Open order")));
    QVBoxLayout* column_ = new QVBoxLayout;
    std::vector<Card> cards_;
};

} // namespace

SamplePage* formation_gallery() {
    return new FormationGallery;
}

} // namespace sandtable::gui
