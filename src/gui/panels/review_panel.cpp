#include "gui/panels/review_panel.hpp"

#include "gui/widgets/card.hpp"
#include "gui/widgets/list_rows.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/cards/orders.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/rules/scenario.hpp"

#include <set>

namespace sandtable::gui {
namespace {

/// The log under its phases, leaving out those in which nothing happened.
std::vector<ListRow> log_rows(const Editor& editor) {
    std::vector<ListRow> rows;
    for (const LogEntry& entry : *editor.battle().log) {
        const std::string_view pattern = entry.message.pattern();
        const bool is_phase =
            pattern == messages::phase_begins.pattern || pattern == messages::phase_of_side_begins.pattern;
        if (is_phase && !rows.empty() && rows.back().is_heading) {
            rows.pop_back();
        }
        rows.push_back(
            {.icon = entry.umpire ? "warning" : "", .text = editor.text(entry.message), .is_heading = is_phase});
    }
    return rows;
}

/// The orders that the computer's units hold, and why.
std::vector<ListRow> reason_rows(const Editor& editor) {
    std::vector<ListRow> rows;
    for (const auto& unit : editor.battle().units) {
        if (const QString text = cards::computers_orders_text(editor.game(), unit->id, editor.unit());
            !text.isEmpty()) {
            rows.push_back({"", text});
        }
    }
    if (!rows.empty()) {
        rows.insert(rows.begin(), {.text = ReviewPanel::tr("The computer's orders"), .is_heading = true});
    }
    return rows;
}

/// What each unit has lost, and then who is gone altogether.
std::vector<ListRow> loss_rows(const Battle& battle) {
    std::vector<ListRow> rows;
    for (const auto& unit : battle.units) {
        if (unit->losses > 0) {
            rows.push_back({"", ReviewPanel::tr("%1: %2 left of %3")
                                    .arg(isolated_name(unit->label()))
                                    .arg(unit->count)
                                    .arg(unit->count + unit->losses)});
        }
    }
    const Ids standing = battle.piece_ids();
    std::set<std::string> known(standing.begin(), standing.end());
    const auto note = [&](const auto& piece) {
        if (known.insert(piece->id).second) {
            rows.push_back({"", ReviewPanel::tr("%1: destroyed or fled").arg(isolated_name(piece->label()))});
        }
    };
    for (const auto& turn : battle.past_turns) {
        std::ranges::for_each(turn->units, note);
        std::ranges::for_each(turn->characters, note);
    }
    if (!rows.empty()) {
        rows.insert(rows.begin(), {.text = ReviewPanel::tr("Losses"), .is_heading = true});
    }
    return rows;
}

std::vector<ListRow> condition_rows(const Editor& editor) {
    std::vector<ListRow> rows;
    if (!editor.battle().scenario.empty()) {
        rows.push_back({.text = ReviewPanel::tr("The scenario's own conditions"), .is_heading = true});
        std::ranges::transform(rules::describe_scenario(editor.ruleset(), editor.battle()), std::back_inserter(rows),
                               [&](const Message& sentence) { return ListRow{"", editor.text(sentence)}; });
        rows.push_back({.text = ReviewPanel::tr("The log"), .is_heading = true});
    }
    return rows;
}

/// How each side stands by those.
std::vector<ListRow> score_rows(const Editor& editor) {
    const Battle& battle = editor.battle();
    std::vector<ListRow> rows;
    if (!battle.scenario.goals.empty() && battle.turn > 0) {
        rows.push_back({.text = ReviewPanel::tr("Score"), .is_heading = true});
        std::ranges::transform(
            rules::score_of(editor.position()).sides, std::back_inserter(rows),
            [&](const rules::SideScore& each) { return ListRow{"", editor.text(rules::describe(battle, each))}; });
    }
    return rows;
}

} // namespace

ReviewPanel::ReviewPanel(Editor& editor)
    : editor_(editor), title_(label({}, Look::Title)), about_(label({}, Look::Quiet)) {
    constexpr int turn_ms = 1500;
    setObjectName("review");
    turns_->setObjectName("replay");
    turns_->setAccessibleName(tr("Turn"));
    turns_->setPageStep(1);
    turns_->setTickPosition(QSlider::TicksBelow);
    log_->setObjectName("log");
    log_->setAccessibleName(tr("Log"));
    set_look(*log_, Look::Card);
    wrap_rows(*log_);
    setFocusProxy(turns_);
    const auto step = [this](int by) {
        playing_.stop();
        turns_->setValue(turns_->value() + by);
    };
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(button("earlier", tr("‹ Earlier"), [step] { step(-1); }));
    buttons->addWidget(button("later", tr("Later ›"), [step] { step(1); }));
    buttons->addStretch();
    buttons->addWidget(button(
        "play-back", tr("Play it back"),
        [this] {
            turns_->setValue(0);
            playing_.start(turn_ms);
        },
        Look::Primary));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(title_);
    column->addWidget(about_);
    column->addWidget(turns_);
    column->addWidget(log_, 1);
    column->addLayout(buttons);

    connect(&playing_, &QTimer::timeout, turns_, [this] { turns_->setValue(turns_->value() + 1); });
    connect(turns_, &QSlider::sliderPressed, &playing_, &QTimer::stop);
    connect(turns_, &QSlider::valueChanged, this,
            [this](int turn) { turn == turns_->maximum() ? editor_.show_present() : editor_.show_past_turn(turn); });
    connect(&editor, &Editor::settled, this, &ReviewPanel::refresh);
}

void ReviewPanel::refresh() {
    if (!isVisible() || !editor_.is_open()) {
        return;
    }
    const Battle& battle = editor_.battle();
    if (!editor_.read_only()) {
        const QSignalBlocker quiet(turns_);
        turns_->setMaximum(static_cast<int>(battle.past_turns.size()));
        turns_->setValue(turns_->maximum());
        playing_.stop();
    }
    const bool over = battle.victory && !editor_.read_only();
    title_->setText(editor_.text(over ? rules::result_of(battle) : play::turn_heading(battle.turn)));
    about_->setText(editor_.read_only() ? tr("As it ended. Nothing can be changed here.")
                    : over              ? tr("As the battle ended, in turn %1.").arg(battle.victory->turn)
                    : battle.turn > 0   ? tr("So far.")
                                        : tr("The log begins with the battle."));
    std::vector<ListRow> rows = condition_rows(editor_);
    std::ranges::move(log_rows(editor_), std::back_inserter(rows));
    std::ranges::move(reason_rows(editor_), std::back_inserter(rows));
    std::ranges::move(loss_rows(battle), std::back_inserter(rows));
    std::ranges::move(score_rows(editor_), std::back_inserter(rows));
    show_rows(*log_, rows);
}

void ReviewPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
    log_->scrollToBottom();
}

void ReviewPanel::hideEvent(QHideEvent* /*event*/) {
    playing_.stop();
}

} // namespace sandtable::gui
