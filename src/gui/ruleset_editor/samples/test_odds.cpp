#include "gui/ruleset_editor/flow_layout.hpp"
#include "gui/ruleset_editor/samples/odds_view.hpp"
#include "gui/ruleset_editor/samples/pick_view.hpp"
#include "gui/ruleset_editor/samples/sample_page.hpp"
#include "gui/ruleset_editor/samples/sample_troops.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "sandtable/io/rule_texts.hpp"

#include <QSpinBox>

namespace sandtable::gui {
namespace {

class TestOdds : public SamplePage {
    Q_DECLARE_TR_FUNCTIONS(TestOdds)

public:
    TestOdds() {
        auto* top = new QWidget;
        new FlowLayout(top, 6, 4);
        add_sample_field(*top, "odds-test", tr("Test"), *test_);
        add_sample_field(*top, "odds-dice", tr("Other dice to try, such as 2d6"), *dice_);
        add_sample_field(*top, "odds-bonus", tr("Any other modifiers"), *bonus_);
        dice_->setFixedWidth(150);
        bonus_->setRange(-99, 99);
        bonus_->setPrefix(tr("Other modifiers: "));
        new FlowLayout(place_, 6, 4);
        add_sample_field(*place_, "odds-apart", tr("Whether they touch"), *apart_);
        add_sample_field(*place_, "odds-distance", tr("Distance"), *distance_);
        add_sample_field(*place_, "odds-side", tr("The side that the target shows"), *struck_);
        apart_->addItems({tr("In contact"), tr("At a distance of")});
        distance_->setFixedWidth(90);
        struck_->addItem(tr("With its front to the attacker"), static_cast<int>(rules::Arc::Front));
        struck_->addItem(tr("With its flank to the attacker"), static_cast<int>(rules::Arc::LeftFlank));
        struck_->addItem(tr("With its rear to the attacker"), static_cast<int>(rules::Arc::Rear));
        target_->layout()->addWidget(place_);

        auto* grid = new QGridLayout;
        grid->addWidget(top, 0, 0, 1, 2);
        grid->addWidget(none_, 1, 0, 1, 2);
        grid->addWidget(taker_title_, 2, 0, Qt::AlignTop);
        grid->addWidget(taker_, 2, 1);
        grid->addWidget(target_title_, 3, 0, Qt::AlignTop);
        grid->addWidget(target_, 3, 1);
        grid->addWidget(odds_, 4, 0, 1, 2);
        grid->addWidget(picks_, 4, 0, 1, 2);
        grid->setColumnStretch(1, 1);
        grid->setRowStretch(4, 1);
        grid->setVerticalSpacing(10);
        for (QLabel* title : {taker_title_, target_title_}) {
            title->setWordWrap(false);
            title->setContentsMargins(0, 5, 4, 0);
        }
        auto* page = new QVBoxLayout(this);
        page->setContentsMargins({});
        page->addWidget(scrolling(grid));
        grid->setContentsMargins(9, 9, 9, 9);

        connect(test_, &QComboBox::currentIndexChanged, this, [this] {
            const QSignalBlocker quiet(dice_);
            dice_->clear();
            offer();
        });
        follow_fields(*top, [this] { refresh(); });
        follow_fields(*place_, [this] { refresh(); });
    }

    void show_ruleset(std::shared_ptr<const Ruleset> rules) override {
        ruleset_ = std::move(rules);
        Catalogue<Entry> entries;
        entries.assign(ruleset_->tests.begin(), ruleset_->tests.end());
        for (const Deck& deck : ruleset_->decks) {
            entries.push_back({deck_key(deck), tr("Deck: %1").arg(qs(deck.name)).toStdString()});
        }
        for (const ChoiceRule& choice : ruleset_->choices) {
            entries.push_back({choice_key(choice), tr("Choice: %1").arg(qs(choice.name)).toStdString()});
        }
        offer_entries(*test_, entries);
        offer();
        refresh();
    }

private:
    static std::string deck_key(const Deck& deck) { return "decks\n" + deck.id; }
    static std::string choice_key(const ChoiceRule& choice) { return "choices\n" + choice.id; }

    void show_pick() {
        if (const auto deck = std::ranges::find(ruleset_->decks, chosen(*test_), deck_key);
            deck != ruleset_->decks.end()) {
            picks_->show_deck(*ruleset_, *deck);
        } else if (const auto choice = std::ranges::find(ruleset_->choices, chosen(*test_), choice_key);
                   choice != ruleset_->choices.end()) {
            picks_->show_choice(*ruleset_, *choice);
        }
    }

    /// Asks for what the chosen test reads, and for nothing else.
    void offer() {
        const Test* test = ruleset_->tests.find(chosen(*test_));
        const bool is_aimed = test && test->target != TestTarget::None;
        none_->setVisible(test_->count() == 0);
        test_->setVisible(test_->count() > 0);
        picks_->setVisible(!test && test_->count() > 0);
        for (QWidget* part : std::initializer_list<QWidget*>{dice_, bonus_, taker_title_, taker_, odds_}) {
            part->setVisible(test != nullptr);
        }
        target_title_->setVisible(is_aimed);
        target_->setVisible(is_aimed);
        if (!test) {
            return;
        }
        taker_title_->setText(test->target == TestTarget::Enemy ? tr("Attacker") : tr("Troops"));
        const bool has_dice = !test->throw_rule(0).dice.empty();
        dice_->setPlaceholderText(has_dice ? tr("Other dice to try") : tr("Dice, such as 2d6"));
        const io::RuleTexts::Names read = io::RuleTexts(*ruleset_).read_by_test(test->id);
        std::vector<const Attribute*> asked;
        for (const Attribute& each : ruleset_->attributes) {
            if (read.contains(io::RuleTexts::name_for(each.id)) && !(is_aimed && each.means == StateMeaning::Combat)) {
                asked.insert(each.id == test->level ? asked.begin() : asked.end(), &each);
            }
        }
        taker_->show_ruleset(ruleset_, asked);
        std::erase_if(asked, [](const Attribute* each) { return !each->held_by(Holder::Unit); });
        target_->show_ruleset(ruleset_, asked);

        if (const std::string key = ruleset_->id + ' ' + test->id; placed_for_ != key) {
            placed_for_ = key;
            place_for(*test);
        }
    }

    /// Puts the target where the test can be taken.
    void place_for(const Test& test) {
        const rules::Encounter usual = rules::usual_encounter(*ruleset_, test, taker_->unit(), target_->unit(), true);
        const QSignalBlocker quiet_choice(apart_);
        const QSignalBlocker quiet_distance(distance_);
        taker_->set_weapon(usual.taker.weapons.empty() ? std::string() : usual.taker.weapons.front());
        apart_->setCurrentIndex(usual.distance ? 1 : 0);
        distance_->set_unit(ruleset_->unit);
        distance_->set_value(rules::sample_distance(*ruleset_));
    }

    void refresh() {
        const Test* test = ruleset_->tests.find(chosen(*test_));
        if (!test) {
            show_pick();
            return;
        }
        const bool is_apart = apart_->currentIndex() == 1;
        distance_->setVisible(is_apart);
        const double distance =
            distance_->problem().isEmpty() ? distance_->value().value_or(0) : rules::sample_distance(*ruleset_);
        const rules::Encounter encounter{.taker = taker_->unit(),
                                         .target = target_->unit(),
                                         .distance = is_apart ? std::optional(distance) : std::nullopt,
                                         .struck = static_cast<rules::Arc>(struck_->currentData().toInt()),
                                         .commander = taker_->record_for(Holder::Character),
                                         .side = taker_->record_for(Holder::Side),
                                         .battle = taker_->record_for(Holder::Battle)};
        act::Roll roll{.thrown = dice_->text().trimmed().toStdString(), .bonus = bonus_->value()};
        for (const auto& [key, applies] : ticked_) {
            if (key.first == test->id) {
                (applies ? roll.modifiers : roll.without).push_back(key.second);
            }
        }
        odds_->show_test(*ruleset_, *test, rules::try_test(*ruleset_, *test, encounter, roll), !roll.thrown.empty());
    }

    std::shared_ptr<const Ruleset> ruleset_;
    std::string placed_for_; ///< The ruleset and test for which the target was last put in its usual place.
    /// The modifiers that the user has ticked or unticked, by test and id.
    std::map<std::pair<std::string, std::string>, bool> ticked_;
    QComboBox* test_ = new IgnoresWheel<QComboBox>;
    QLineEdit* dice_ = new QLineEdit;
    QSpinBox* bonus_ = new IgnoresWheel<QSpinBox>;
    QLabel* none_ = plain_label(tr("This ruleset has no tests, decks or choices."));
    QLabel* taker_title_ = label({}, Look::Strong);
    SampleTroops* taker_ = new SampleTroops("taker", true, [this] { refresh(); });
    QLabel* target_title_ = label(tr("Target"), Look::Strong);
    SampleTroops* target_ = new SampleTroops("target", true, [this] { refresh(); });
    QWidget* place_ = new QWidget;
    QComboBox* apart_ = new IgnoresWheel<QComboBox>;
    NumberEdit* distance_ = length_edit(LengthUnit::Millimetre, 0, 0);
    QComboBox* struck_ = new IgnoresWheel<QComboBox>;
    PickView* picks_ = new PickView([this] { refresh(); });
    OddsView* odds_ = new OddsView([this](const std::string& modifier, bool applies) {
        ticked_[{chosen(*test_), modifier}] = applies;
        refresh();
    });
};

} // namespace

SamplePage* test_odds() {
    return new TestOdds;
}

} // namespace sandtable::gui
