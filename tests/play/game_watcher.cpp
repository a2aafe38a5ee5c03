#include "play/game_watcher.hpp"

#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/route.hpp"

#include <fmt/format.h>

namespace sandtable::support {
namespace {

using play::Decision;
using play::Position;
using rules::Owed;

bool carries_out_orders(const Decision& decision) {
    return !decision.owed.empty() && decision.owed.front().kind == Owed::Kind::CarryOut;
}

double allowance_in(const Position& position, const std::string& id) {
    const std::optional<Subject> piece = position.battle().subject(id);
    const rules::Routes routes(position.ruleset(), position.battle(), position.report());
    return piece ? routes.allowance(*piece).value_or(0) : 0;
}

} // namespace

void GameWatcher::watch(const Position& before, const Actions& actions, const Position& after) {
    const std::vector<Decision> waiting = play::decisions(before);
    for (const Decision& decision : waiting) {
        if (decision.kind == Decision::Kind::Orders) {
            try_each_order(before, decision);
        }
    }
    const Decision& settled = waiting.front();
    if (settled.kind == Decision::Kind::Tests) {
        try_each_outcome(before, settled);
        count_attacks(before, actions);
    }
    if (carries_out_orders(settled)) {
        add_up_moves(before, actions, after);
    }
    look_for_errors(before, after);
    if (++steps_ % steps_to_a_reopening_ == 0) {
        reopen(after);
    }

    const Battle& battle = after.battle();
    saw_a_fight_ =
        saw_a_fight_ || std::ranges::any_of(battle.units, [](const auto& unit) { return !unit->opponents.empty(); });
    if (battle.turn != before.battle().turn || battle.stage != before.battle().stage) {
        done_in_phase_.clear();
    }
    if (battle.turn != before.battle().turn) {
        moved_in_turn_.clear();
        greatest_allowance_.clear();
    }
}

void GameWatcher::try_action(const Position& position, const Action& action, const std::string& what) {
    const Outcome outcome = rules::apply(position.ruleset(), position.battle(), action, &position.report());
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
        faults_.push_back(fmt::format("refused: {}: {}", what, refusal->message.display()));
    }
}

/// They are offered from the side's view, and given in the whole battle.
void GameWatcher::try_each_order(const Position& position, const Decision& decision) {
    const Position view = play::view_of(position, decision.sides.front());
    for (const Owed& owed : decision.owed) {
        const std::string& id = position.battle().id_of(owed.subject);
        for (const play::OrderChoice& order : play::order_choices(view, view.battle().unit_index(id).value())) {
            if (order.legal() && order.choices.empty()) {
                try_action(position, {act::GiveOrder{{id}, order.with()}}, id + ' ' + order.order->id);
            }
            for (const play::Choice& choice : order.choices) {
                if (choice.legal()) {
                    try_action(position, {act::GiveOrder{{id}, order.with(choice.id)}},
                               fmt::format("{} {} {}", id, order.order->id, choice.id));
                }
            }
        }
    }
}

void GameWatcher::try_each_outcome(const Position& position, const Decision& decision) {
    for (const Owed& owed : decision.owed) {
        const Test& test = *position.ruleset().tests.find(owed.id);
        act::Test taken{position.battle().id_of(owed.subject), {}, owed.id, owed.target};
        // A reform that is tested asks for the total where the outcome does not say whether it has passed.
        const auto& reform = position.ruleset().reform;
        const bool may_need_total = reform && reform->pass && reform->test == test.id;
        for (const TestResult& result : test.results) {
            taken.roll = {.outcome = result.id};
            if (const auto least = result.at_least ? result.at_least->constant() : std::nullopt;
                may_need_total && least) {
                taken.roll = {.result = static_cast<int>(*least)};
            }
            try_action(position, {taken}, fmt::format("{} {} {}", taken.id, test.id, result.id));
        }
        if (test.target == TestTarget::None || test.each_target) {
            continue;
        }
        for (const play::Choice& target : play::test_targets(position, owed.subject, test)) {
            if (target.legal()) {
                taken.roll = {.result = 1};
                taken.target = target.id;
                try_action(position, {taken}, fmt::format("{} {} at {}", taken.id, test.id, target.id));
            }
        }
    }
}

void GameWatcher::look_for_errors(const Position& before, const Position& after) {
    for (const Finding& finding : after.report().findings) {
        const bool is_new = std::ranges::none_of(before.report().findings, [&](const Finding& earlier) {
            return earlier.severity == Severity::Error && earlier.key() == finding.key();
        });
        // What the rules left is the player's error once he has let a turn go by without mending it.
        const bool is_left_over = after.battle().turn != before.battle().turn &&
                                  std::ranges::count(before.report().findings, finding.key(), &Finding::key) > 0;
        if (finding.severity == Severity::Error && is_new && !is_left_over) {
            faults_.push_back(fmt::format("error: {}: {}", finding.code, finding.message.display()));
        }
    }
}

void GameWatcher::count_attacks(const Position& before, const Actions& actions) {
    for (const Action& action : actions) {
        const auto* taken = std::get_if<act::Test>(&action.what);
        const Test* test = taken ? before.ruleset().tests.find(taken->test) : nullptr;
        if (test && test->target == TestTarget::Enemy &&
            !done_in_phase_.insert(fmt::format("{} {} {}", taken->id, test->id, taken->target)).second) {
            faults_.push_back(fmt::format("twice: {} takes {} against {}", taken->id, test->id, taken->target));
        }
    }
}

void GameWatcher::add_up_moves(const Position& before, const Actions& actions, const Position& after) {
    constexpr double rounding = 0.1;
    for (const Action& action : actions) {
        const auto* move = std::get_if<act::Move>(&action.what);
        if (!move || !move->because.empty()) {
            continue;
        }
        for (const std::string& id : move->ids) {
            double& most = greatest_allowance_[id];
            most = std::max({most, allowance_in(before, id), allowance_in(after, id)});
            moved_in_turn_[id] += norm(move->by);
            if (after.battle().subject(id) && moved_in_turn_[id] > most + rounding) {
                faults_.push_back(fmt::format("too far: {} has gone {:.1f} of {:.1f}", id, moved_in_turn_[id], most));
            }
        }
    }
}

void GameWatcher::reopen(const Position& position) {
    const Game reopened = io::parse_battle(io::battle_text(position.game()), "reopened.battle.json");
    if (reopened.battle != position.battle()) {
        faults_.emplace_back("reopened: the battle differs");
    }
}

} // namespace sandtable::support
