#include "gui/dialogs/turn/orders_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/dialogs/play/target_box.hpp"
#include "gui/dialogs/turn/order_tree.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/form.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QVBoxLayout>

#include <set>

namespace sandtable::gui {
namespace {

HeldOrders unrevealed(HeldOrders orders) {
    for (HeldOrder& held : orders) {
        held.revealed = false;
    }
    return orders;
}

class OrderSheet {
    Q_DECLARE_TR_FUNCTIONS(OrderSheet)

public:
    explicit OrderSheet(MainWindow& window)
        : editor_(window.editor()), position_(editor_.position()),
          dialog_(window, "order_dialog", tr("Orders"), tr("&Give")), game_(dialog_.game()), ruleset_(*game_.ruleset),
          target_(new TargetBox(game_.battle, editor_.unit())), distance_(new NumberEdit(editor_.unit())) {
        list_units();
        tree_ = new OrderTree(game_.battle, units_);
        tree_->setMinimumHeight(units_.size() > 6 ? 400 : 0);
        auto* right = new QVBoxLayout;
        right->addLayout(order_buttons());
        right->addWidget(then_);
        right->addLayout(detail_fields(), 1);
        auto* both = new QHBoxLayout;
        both->addWidget(tree_, 5);
        both->addLayout(right, 3);
        dialog_.form().addRow(both);
        dialog_.setMinimumWidth(680);
        dialog_.guard_answers();
        dialog_.add_button("repeat", tr("&Repeat Last Turn's"), [this] { repeat(); })
            ->setEnabled(game_.battle.turn > 1 && !game_.battle.past_turns.empty());
        dialog_
            .add_button("skip", tr("S&kip the Rest"),
                        [this] {
                            skipping_ = true;
                            dialog_.accept();
                        })
            ->setEnabled(!wanted_.empty());

        QObject::connect(tree_, &QTreeWidget::itemSelectionChanged, &dialog_, [this] { show_details(); });
        QObject::connect(&editor_.document(), &workspace::Document::changed, &dialog_, [this] { follow_phones(); });
        Ids first = editor_.selection();
        std::erase_if(first, [this](const std::string& id) { return !staged_.contains(id); });
        tree_->choose_units(first.empty() ? Ids(wanted_.begin(), wanted_.end()) : first);
        show_details();
    }

    bool run() {
        return dialog_.run(tr("Give Orders"), [this] { return propose(); });
    }

private:
    void find_wanted() {
        wanted_.clear();
        for (const play::Decision& decision : play::decisions(position_)) {
            for (const rules::Owed& owed : decision.owed) {
                if (decision.kind == play::Decision::Kind::Orders) {
                    wanted_.insert(game_.battle.id_of(owed.subject));
                }
            }
        }
    }

    /// An order that arrives while the dialog is open replaces what was staged for its unit, as it is the later.
    void follow_phones() {
        const Game& now = editor_.document().game();
        if (!dialog_.isVisible()) {
            return;
        }
        if (now.ruleset != game_.ruleset || now.battle.turn != game_.battle.turn ||
            now.battle.stage != game_.battle.stage || now.battle.piece_ids() != game_.battle.piece_ids()) {
            dialog_.reject();
            return;
        }
        for (std::size_t i = 0; i < now.battle.units.size(); ++i) {
            if (const Unit& unit = *now.battle.units[i];
                staged_.contains(unit.id) && unit.orders != game_.battle.units[i]->orders) {
                staged_[unit.id] = unrevealed(unit.orders);
            }
        }
        game_ = now;
        position_ = play::Position(game_);
        find_wanted();
        show_details();
    }

    /// Those who may be given an order, and the selected. If nobody may, all are listed for the umpire to overrule.
    void list_units() {
        find_wanted();
        const std::vector<std::size_t> orderable = play::units_to_order(position_);
        for (std::size_t i = 0; i < game_.battle.units.size(); ++i) {
            const Unit& unit = *game_.battle.units[i];
            const bool offered = orderable.empty() ? unit.on_table() : std::ranges::binary_search(orderable, i);
            if (offered || has(editor_.selection(), unit.id)) {
                units_.push_back(unit.id);
                staged_[unit.id] = unrevealed(unit.orders);
            }
        }
    }

    QLayout* order_buttons() {
        auto* grid = new QGridLayout;
        grid->setSpacing(4);
        const auto add = [&](const QString& name, const QString& text, const Order* order) {
            auto* button = new QPushButton(plain_caption(text));
            button->setObjectName(name);
            button->setAutoDefault(false);
            button->setToolTip(order ? plain_tip(with_rule({}, order->citation)) : QString());
            QObject::connect(button, &QPushButton::clicked, &dialog_, [this, order] { stage(order); });
            grid->addWidget(button, grid->count() / 2, grid->count() % 2);
        };
        for (const Order& order : ruleset_.orders) {
            if (!order.forced) {
                add("order-" + qs(order.id), title_of(order.name), &order);
            }
        }
        add("no-order", tr("No order"), nullptr);
        then_->setObjectName("then");
        return grid;
    }

    QLayout* detail_fields() {
        distance_->setObjectName("distance");
        distance_->set_range(0, limits::table_side);
        distance_->set_optional(tr("as far as they can"));
        degrees_->setObjectName("degrees");
        degrees_->set_range(-180, 180);
        degrees_->setToolTip(tr("To the right or, with a minus, to the left"));
        formation_->setObjectName("formation");
        for (const Formation& formation : ruleset_.formations) {
            formation_->addItem(title_of(formation.name), qs(formation.id));
        }
        note_->setObjectName("forecast");
        details_->add_row(tr("&Distance"), distance_);
        details_->add_row(tr("D&egrees right"), degrees_);
        details_->add_row(tr("&Formation"), formation_);
        details_->add_row(tr("T&arget"), target_);
        details_->add_row({}, note_);
        // These come before the dialog's own, so that it proposes the orders as amended.
        for (NumberEdit* field : {distance_, degrees_}) {
            QObject::connect(field, &QLineEdit::textChanged, &dialog_, [this] { amend(); });
        }
        for (QComboBox* box : std::initializer_list<QComboBox*>{formation_, target_}) {
            QObject::connect(box, &QComboBox::currentIndexChanged, &dialog_, [this] { amend(); });
        }
        return details_;
    }

    /// The last order of the first chosen unit, which the fields are about.
    [[nodiscard]] const HeldOrder* shown_order() const {
        const Ids chosen = tree_->chosen_units();
        return chosen.empty() || staged_.at(chosen.front()).empty() ? nullptr : &staged_.at(chosen.front()).back();
    }

    void show_details() {
        const Ids chosen = tree_->chosen_units();
        const HeldOrder* held = shown_order();
        const Order* order = held ? ruleset_.orders.find(held->order) : nullptr;
        const play::OrderDetail detail = order ? play::detail_of(*order) : play::OrderDetail::None;
        const bool aimed = detail == play::OrderDetail::Target && chosen.size() == 1;
        details_->show_row(distance_, detail == play::OrderDetail::Distance);
        details_->show_row(degrees_, detail == play::OrderDetail::Degrees);
        details_->show_row(formation_, detail == play::OrderDetail::Formation);
        details_->show_row(target_, aimed);
        if (held) {
            const std::array quiet{QSignalBlocker(distance_), QSignalBlocker(degrees_), QSignalBlocker(formation_)};
            distance_->set_value(held->distance);
            degrees_->set_value(held->degrees);
            choose(*formation_, held->formation);
        }
        if (aimed) {
            target_->offer(play::order_choice(position_, *game_.battle.unit_index(chosen.front()), *order).choices,
                           held->target);
        }
        show_forecast();
        editor_.select(chosen.size() == units_.size() && chosen.size() > 1 ? Ids() : chosen);
    }

    void show_forecast() {
        const HeldOrder* held = shown_order();
        const Ids chosen = tree_->chosen_units();
        const Message forecast = held && !held->target.empty() && chosen.size() == 1
                                     ? play::charge_forecast(game_, chosen.front(), held->target)
                                     : Message();
        note_->setText(forecast.empty() ? QString() : tr("If nobody else moves, it %1.").arg(editor_.text(forecast)));
    }

    void amend() {
        const std::string order = shown_order() ? shown_order()->order : "";
        for (const std::string& id : tree_->chosen_units()) {
            if (HeldOrders& orders = staged_.at(id); !orders.empty() && orders.back().order == order) {
                HeldOrder& held = orders.back();
                held.distance = distance_->isHidden() ? held.distance : distance_->value();
                held.degrees = degrees_->isHidden() ? held.degrees : degrees_->value().value_or(0);
                held.formation = formation_->isHidden() ? held.formation : chosen(*formation_);
                held.target = target_->isHidden() ? held.target : chosen(*target_);
            }
        }
        show_forecast();
    }

    /// The first formation that the order could put the unit into, other than its own.
    [[nodiscard]] std::string other_formation(const std::string& id, const Order& order) const {
        const std::size_t unit = *game_.battle.unit_index(id);
        const Formation* own = position_.report().units[unit].formation;
        play::Choices formations = play::order_choice(position_, unit, order).choices;
        std::erase_if(formations, [&](const play::Choice& each) { return own && each.id == own->id; });
        std::ranges::stable_partition(formations, &play::Choice::legal);
        return formations.empty() ? "" : formations.front().id;
    }

    /// The battle with all that is staged, apart from these units' orders.
    [[nodiscard]] Battle staged_without(const Ids& ids) const {
        Battle battle = game_.battle;
        for (auto& unit : battle.units) {
            if (staged_.contains(unit->id) && !has(ids, unit->id) && staged_.at(unit->id) != unrevealed(unit->orders)) {
                unit.edit().orders = staged_.at(unit->id);
            }
        }
        return battle;
    }

    /// Stages the orders, with their targets found, and adds them to `so_far`. Unless `insisting`, it leaves a unit
    /// that may not have them.
    bool try_orders(Battle& so_far, const std::string& id, const HeldOrders& orders, bool insisting) {
        const Actions actions = play::giving({id}, orders);
        const Outcome outcome = rules::apply_all(ruleset_, so_far, insisting ? forced(actions) : actions);
        const auto* applied = std::get_if<Applied>(&outcome);
        const Unit* unit = applied ? applied->battle.unit(id) : nullptr;
        if (applied || insisting) {
            staged_[id] = unit && unit->orders.size() == orders.size() ? unrevealed(unit->orders) : orders;
            so_far.units[*so_far.unit_index(id)].edit().orders = staged_[id];
        }
        return applied || insisting;
    }

    void stage(const Order* order) {
        constexpr double usual_wheel = 45;
        const Ids chosen = tree_->chosen_units();
        Battle so_far = staged_without(chosen);
        int left_out = 0;
        for (const std::string& id : chosen) {
            HeldOrders orders = order && then_->isChecked() ? staged_.at(id) : HeldOrders();
            if (order) {
                orders.push_back({.order = order->id,
                                  .degrees = order->does == OrderKind::Wheel ? usual_wheel : 0,
                                  .formation = order->does == OrderKind::Form ? other_formation(id, *order) : ""});
            }
            left_out += try_orders(so_far, id, orders, chosen.size() == 1) ? 0 : 1;
        }
        then_->setChecked(false);
        show_details();
        if (left_out > 0) {
            note_->setText(tr("Units that may not have that order, and keep their own: %1.").arg(left_out));
        }
        tree_->setFocus();
        dialog_.show_outcome();
    }

    void repeat() {
        Battle so_far = staged_without({});
        for (const auto& was : game_.battle.past_turns.back()->units) {
            if (staged_.contains(was->id) && (wanted_.empty() || wanted_.contains(was->id)) &&
                staged_.at(was->id).empty() && !was->orders.empty()) {
                try_orders(so_far, was->id, unrevealed(was->orders), false);
            }
        }
        show_details();
    }

    ActionDialog::Proposal propose() {
        std::vector<std::pair<HeldOrders, Ids>> changes;
        Actions skips;
        for (const std::string& id : units_) {
            const Unit& unit = *game_.battle.unit(id);
            const HeldOrders& orders = staged_.at(id);
            tree_->show_orders(id, editor_.text(rules::orders_phrase(ruleset_, game_.battle, orders)),
                               orders.empty() && wanted_.contains(id));
            if (orders != unrevealed(unit.orders)) {
                const auto alike = std::ranges::find(changes, orders, &std::pair<HeldOrders, Ids>::first);
                (alike == changes.end() ? changes.emplace_back(orders, Ids()) : *alike).second.push_back(id);
            } else if (wanted_.contains(id) && (skipping_ || unit.this_turn.may_reorder)) {
                skips.push_back({act::Skip{id, std::string(spelling(Activity::Order))}});
            }
        }
        for (const NumberEdit* field : {distance_, degrees_}) {
            if (!field->isHidden() && !field->problem().isEmpty()) {
                return field->problem();
            }
        }
        Actions actions = skips; // First, as giving orders may end the need for others.
        for (const auto& [orders, units] : changes) {
            std::ranges::copy(play::giving(units, orders), std::back_inserter(actions));
        }
        if (actions.empty()) {
            return tr("Choose units, a brigade or a side on the left, and then their order.");
        }
        return actions;
    }

    Editor& editor_;
    play::Position position_; ///< Of `game_`, and so without what is staged.
    ActionDialog dialog_;
    Game game_;
    const Ruleset& ruleset_;
    Ids units_;
    std::set<std::string> wanted_;
    std::map<std::string, HeldOrders> staged_;
    bool skipping_ = false;
    OrderTree* tree_ = nullptr;
    QCheckBox* then_ = new QCheckBox(tr("&Then: add the next order to theirs"));
    Form* details_ = new Form;
    TargetBox* target_;
    NumberEdit* distance_;
    NumberEdit* degrees_ = new NumberEdit;
    QComboBox* formation_ = new QComboBox;
    QLabel* note_ = plain_label();
};

} // namespace

bool ask_orders(MainWindow& window) {
    return OrderSheet(window).run();
}

} // namespace sandtable::gui
