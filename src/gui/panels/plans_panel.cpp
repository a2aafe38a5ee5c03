#include "gui/panels/plans_panel.hpp"

#include "gui/playtest/plan_scores.hpp"
#include "gui/tools/sketch_tool.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/plans.hpp"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QInputDialog>
#include <QPushButton>
#include <QShortcut>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <set>

namespace sandtable::gui {
namespace {

bool is_on_table(const Editor& editor, const Plan& plan) {
    return plan.sketches == rules::sketches_of(editor.battle(), plan.side) &&
           rules::follows_plan(editor.ruleset(), editor.battle(), plan);
}

QPushButton* add_plan_button(QLayout& row, const char* name, const QString& text, const std::function<void()>& run) {
    QPushButton* made = button(name, text, run);
    row.addWidget(made);
    return made;
}

} // namespace

PlansPanel::PlansPanel(MainWindow& window)
    : window_(window), editor_(window.editor()), side_(new QComboBox), plans_(new QTreeWidget),
      scores_(new PlanScores(editor_, [this] { refresh(); })),
      ghost_(new QCheckBox(tr("Show the selected one as a ghost"))) {
    setObjectName("plans_panel");
    side_->setObjectName("planning-side");
    side_->setAccessibleName(tr("Side"));
    side_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    plans_->setObjectName("plans");
    plans_->setAccessibleName(tr("Plans"));
    plans_->setRootIsDecorated(false);
    plans_->setAlternatingRowColors(true);
    plans_->setHeaderLabels({tr("Plan"), tr("Score")});
    plans_->header()->setStretchLastSection(false);
    plans_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    plans_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    ghost_->setChecked(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(label(tr("Plans"), Look::Title));
    column->addWidget(side_);
    column->addWidget(plans_, 1);
    auto* row = new QHBoxLayout;
    keep_ = add_plan_button(*row, "keep-plan", tr("Keep…"), [this] { keep_plan(); });
    keep_->setToolTip(tr("Keep this side's deployment, arrows and notes under a name"));
    adopt_ = add_plan_button(*row, "adopt-plan", tr("Switch To"),
                             [this] { use_plan(act::PlanUse::Adopt, tr("Switch to %1")); });
    forget_ =
        add_plan_button(*row, "forget-plan", tr("Forget"), [this] { use_plan(act::PlanUse::Forget, tr("Forget %1")); });
    column->addLayout(row);
    column->addWidget(ghost_);
    column->addWidget(scores_);
    column->addSpacing(10);
    draw_ = add_plan_button(*column, "sketch", tr("Draw Arrows and Notes"), [this] {
        const bool drawing = draw_->isChecked();
        window_.table().set_tool(drawing ? sketch_tool(editor_, window_.table(), chosen(*side_)) : nullptr);
        draw_->setChecked(drawing);
    });
    draw_->setCheckable(true);
    new QShortcut(Qt::Key_Escape, this, [this] { window_.table().set_tool(nullptr); }, Qt::WidgetWithChildrenShortcut);
    connect(&window_.table(), &TableView::tool_changed, draw_, [this] { draw_->setChecked(false); });
    add_plan_button(*column, "rub-out", tr("Rub Them All Out"),
                    [this] { editor_.perform(tr("Rub Out"), {{act::Draw{chosen(*side_)}}}); });
    trial_ = add_plan_button(*column, "trial", {},
                             [this] { editor_.document().in_trial() ? end_trial(false) : begin_trial(); });
    column->addWidget(
        plain_label(tr("Plans, arrows and notes are this side's own, and show only while this panel does.")));

    connect(&editor_, &Editor::settled, this, &PlansPanel::refresh);
    connect(side_, &QComboBox::activated, this, [this] {
        window_.table().set_tool(nullptr);
        refresh();
    });
    connect(plans_, &QTreeWidget::currentItemChanged, this, &PlansPanel::show_ghost);
    connect(plans_, &QTreeWidget::itemActivated, adopt_, &QPushButton::click);
    connect(ghost_, &QCheckBox::toggled, this, &PlansPanel::show_ghost);
    window_.table().add_overlay([this](QPainter& painter, const render::Map& map) { paint(painter, map); });
}

void PlansPanel::refresh() {
    const bool trying = editor_.document().in_trial();
    if (!trying) {
        window_.hide_notice("trial");
    }
    trial_->setText(trying ? tr("Go Back to the Real Battle") : tr("Try Moves Ahead"));
    const std::string side = chosen(*side_);
    side_->clear();
    for (const Side& each : editor_.battle().sides) {
        side_->addItem(qs(each.label()), qs(each.id));
    }
    side_->setCurrentIndex(std::max(0, side_->findData(qs(side))));
    setEnabled(side_->count() > 0 && !editor_.read_only());
    keep_->setEnabled(!trying);
    if (isVisible()) {
        scores_->show_side(chosen(*side_));
    }
    list_plans();
    show_ghost();
}

void PlansPanel::list_plans() {
    const QSignalBlocker quiet(plans_);
    const QVariant before = plans_->currentItem() ? plans_->currentItem()->data(0, Qt::UserRole) : QVariant();
    plans_->clear();
    for (const Plan& plan : *editor_.battle().plans) {
        if (!isVisible() || plan.side != chosen(*side_)) {
            continue;
        }
        const QString name = isolated_name(plan.name);
        const bool on_table = is_on_table(editor_, plan);
        auto* item =
            new QTreeWidgetItem(plans_, {on_table ? tr("%1 (on the table)").arg(name) : name, scores_->text_for(plan)});
        item->setData(0, Qt::UserRole, qs(plan.name));
        if (item->data(0, Qt::UserRole) == before) {
            plans_->setCurrentItem(item);
        }
    }
    if (plans_->topLevelItemCount() == 0) {
        (new QTreeWidgetItem(plans_, {tr("No deployment is kept yet.")}))->setFlags(Qt::NoItemFlags);
    }
}

const Plan* PlansPanel::current_plan() const {
    const std::vector<Plan>& plans = *editor_.battle().plans;
    const auto found = std::ranges::find_if(plans, [&](const Plan& plan) {
        return plans_->currentItem() && plan.side == chosen(*side_) &&
               qs(plan.name) == plans_->currentItem()->data(0, Qt::UserRole).toString();
    });
    return found == plans.end() ? nullptr : &*found;
}

void PlansPanel::show_ghost() {
    const Plan* plan = current_plan();
    adopt_->setEnabled(plan && editor_.battle().turn == 0 && !editor_.document().in_trial());
    forget_->setEnabled(plan && !editor_.document().in_trial());
    ghost_game_ = {};
    if (plan && ghost_->isChecked() && !is_on_table(editor_, *plan)) {
        const Battle planned = rules::under_plan(editor_.ruleset(), editor_.battle(), *plan);
        ghost_game_ = {editor_.game().ruleset, planned};
        static_cast<Forces&>(ghost_game_.battle) = ghost_game_.battle.of_side(plan->side);
        std::set<std::string> unmoved;
        for (std::size_t i = 0; i < editor_.battle().units.size(); ++i) {
            if (const Unit& unit = *editor_.battle().units[i]; unit == *planned.units[i]) {
                unmoved.insert(unit.id);
            }
        }
        std::erase_if(ghost_game_.battle.units, [&](const auto& unit) { return unmoved.contains(unit->id); });
        ghost_report_ = rules::check(*ghost_game_.ruleset, ghost_game_.battle);
    }
    window_.table().update();
}

void PlansPanel::paint(QPainter& painter, const render::Map& map) const {
    if (!isVisible()) {
        return;
    }
    if (ghost_game_.ruleset) {
        const render::Map ghost{*ghost_game_.ruleset, ghost_game_.battle, ghost_report_, map.view, map.options};
        render::paint_ghost(painter, ghost);
        painter.save();
        painter.setOpacity(0.4);
        render::paint_sketches(painter, ghost, chosen(*side_));
        painter.restore();
    }
    render::paint_sketches(painter, map, chosen(*side_));
}

void PlansPanel::keep_plan() {
    const std::string side = chosen(*side_);
    bool agreed = false;
    const QString name =
        QInputDialog::getText(this, tr("Keep Deployment"), tr("A new name, or that of a plan to replace:"),
                              QLineEdit::Normal, qs(rules::unused_plan_name(editor_.battle(), side)), &agreed);
    if (agreed) {
        editor_.perform(tr("Keep Deployment"),
                        {{act::UsePlan{side, name.trimmed().toStdString(), act::PlanUse::Keep}}});
    }
}

void PlansPanel::use_plan(act::PlanUse use, const QString& step) {
    if (const Plan* plan = current_plan()) {
        editor_.perform(step.arg(isolated_name(plan->name)), {{act::UsePlan{plan->side, plan->name, use}}});
    }
}

void PlansPanel::begin_trial() {
    workspace::Document& document = editor_.document();
    window_.table().set_tool(nullptr);
    document.begin_trial();
    if (editor_.battle().turn == 0) {
        document.perform(tr("Start Battle"), forced({{act::Start{}}}));
    }
    window_.show_notice(
        "trial", tr("You are trying moves ahead. None of them is saved."),
        {{tr("Keep as Arrows"), [this] { end_trial(true); }}, {tr("Go Back"), [this] { end_trial(false); }}},
        MainWindow::Closing::ByChoice);
}

/// What was drawn during the trial stays.
void PlansPanel::end_trial(bool with_arrows) {
    const Game tried = editor_.document().game();
    editor_.document().end_trial();
    const Report after = rules::check(*tried.ruleset, tried.battle);
    Actions actions;
    for (const Side& side : editor_.battle().sides) {
        act::Draw draw{side.id, rules::sketches_of(tried.battle, side.id)};
        for (std::size_t i = 0; with_arrows && side.id == chosen(*side_) && i < after.units.size(); ++i) {
            const auto from = rules::pose_of(editor_.battle(), editor_.report(), tried.battle.units[i]->id);
            if (const auto& to = after.units[i].at; from && to && norm(to->position - from->position) > 1) {
                draw.sketches.push_back({side.id, from->position, to->position});
            }
        }
        if (draw.sketches != rules::sketches_of(editor_.battle(), side.id)) {
            actions.push_back({std::move(draw)});
        }
    }
    editor_.perform(tr("Keep Arrows"), actions);
}

} // namespace sandtable::gui
