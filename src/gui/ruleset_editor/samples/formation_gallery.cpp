#include "gui/ruleset_editor/samples/sample_page.hpp"
#include "gui/ruleset_editor/samples/sample_troops.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QGridLayout>
#include <QLabel>

namespace sandtable::gui {
namespace {

constexpr QSize gallery_picture(168, 104);

class FormationGallery : public SamplePage {
    Q_DECLARE_TR_FUNCTIONS(FormationGallery)

public:
    FormationGallery() {
        auto* page = new QVBoxLayout(this);
        page->addWidget(troops_);
        column_->addStretch(1);
        column_->setContentsMargins({});
        page->addWidget(scrolling(column_), 1);
    }

    void show_ruleset(std::shared_ptr<const Ruleset> rules) override {
        ruleset_ = std::move(rules);
        std::vector<const Attribute*> attributes;
        for (const Attribute& each : ruleset_->attributes) {
            if (!each.working && ruleset_->offers(each, Holder::Unit, {})) {
                attributes.push_back(&each);
            }
        }
        troops_->show_ruleset(ruleset_, attributes);
        refresh();
    }

private:
    struct Card {
        QFrame* frame = new QFrame;
        QLabel* picture = new QLabel;
        QLabel* title = plain_label();
        QLabel* text = plain_label();
    };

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

    void fill(const Card& card, const Formation& formation) const {
        const Ruleset& ruleset = *ruleset_;
        Unit unit = troops_->unit_in(formation);
        unit.id = unit.side = "sample";
        unit.name = tr("These troops").toStdString();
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

    void refresh() {
        for (; cards_.size() > ruleset_->formations.size(); cards_.pop_back()) {
            delete cards_.back().frame;
        }
        for (std::size_t i = 0; i < ruleset_->formations.size(); ++i) {
            if (i == cards_.size()) {
                add_card();
            }
            fill(cards_[i], ruleset_->formations[i]);
        }
    }

    std::shared_ptr<const Ruleset> ruleset_;
    SampleTroops* troops_ = new SampleTroops("gallery", false, [this] { refresh(); });
    QVBoxLayout* column_ = new QVBoxLayout;
    std::vector<Card> cards_;
};

} // namespace

SamplePage* formation_gallery() {
    return new FormationGallery;
}

} // namespace sandtable::gui
