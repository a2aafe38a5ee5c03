#include "gui/playtest/plan_scores.hpp"

#include "gui/playtest/playtest_page.hpp"
#include "gui/playtest/run_bar.hpp"
#include "gui/widgets/card.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/documents/playtest_report.hpp"
#include "sandtable/rules/plans.hpp"

namespace sandtable::gui {

PlanScores::PlanScores(Editor& editor, std::function<void()> changed)
    : editor_(editor), changed_(std::move(changed)),
      start_(button("playtest-plans", tr("Playtest Each Plan"), [this] { run(); })), bar_(new RunBar(start_, "plans")),
      note_(label({}, Look::Quiet)) {
    start_->setToolTip(tr("Have the computer play the battle from each of these plans, with the same dice"));
    note_->setObjectName("plan-scores");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(note_);
    column->addWidget(bar_);
}

void PlanScores::show_side(const std::string& side) {
    side_ = side;
    const Game game = editor_.present();
    start_->setEnabled(game.battle.turn == 0 && std::ranges::count(*game.battle.plans, side, &Plan::side) > 0);
    QStringList lines;
    if (const auto [tally, own] = result_for(game); tally && tally->games() > 0) {
        const documents::PlaytestReport report = documents::playtest_report({*tally});
        lines << tr("As it stands: %1.").arg(documents::score_text(*tally, *own)) << report.about
              << report.warnings.mid(0, 2);
    }
    note_->setText(lines.join(' '));
    note_->setVisible(!lines.empty());
}

QString PlanScores::text_for(const Plan& plan) const {
    if (played_.empty()) {
        return {};
    }
    const Game game = editor_.present();
    const auto [tally, own] = result_for({game.ruleset, rules::under_plan(*game.ruleset, game.battle, plan)});
    if (!tally) {
        return {};
    }
    const bool is_compared = tally->pairs > 0 && plays_alike(game, played_.front().game);
    return documents::score_text(*tally, *own) + (is_compared ? '\n' + documents::gain_text(*tally, *own) : QString());
}

std::pair<const play::Tally*, const play::SideTally*> PlanScores::result_for(const Game& game) const {
    for (std::size_t i = 0; i < played_.size(); ++i) {
        const auto own = std::ranges::find(tallies_[i].sides, side_, &play::SideTally::id);
        if (own != tallies_[i].sides.end() && plays_alike(game, played_[i].game)) {
            return {&tallies_[i], &*own};
        }
    }
    return {};
}

void PlanScores::run() {
    const play::Playtests playtests = play::with_each_plan({editor_.present()}, side_);
    bar_->play(playtests, PlaytestPage::usual_games, [this, playtests](const play::Tallies& tallies) {
        played_ = playtests;
        tallies_ = tallies;
        changed_();
    });
}

} // namespace sandtable::gui
