#include "sandtable/play/playtest.hpp"

#include "sandtable/model/messages/playtest.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/rules/plans.hpp"
#include "scorer.hpp"

#include <mutex>
#include <set>
#include <thread>

namespace sandtable::play {
namespace {

/// A battle from which games can be played, or why they cannot.
struct Opening {
    Position position;
    std::optional<Refusal> obstacle;
    Ids left_out;
};

Message why_unplayable(const Game& game) {
    std::set<std::string> sides;
    for (const auto& unit : game.battle.units) {
        sides.insert(unit->side);
    }
    if (game.battle.victory) {
        return messages::playtest_is_over();
    }
    if (game.ruleset->phases.empty()) {
        return messages::playtest_needs_phases(game.ruleset->name);
    }
    return sides.size() < 2 ? messages::playtest_needs_sides() : Message();
}

void deploy_reserves(Opening& opening, const std::stop_token& stop) {
    const planning::Deployment deployment =
        planning::deploy(opening.position.game(), {}, planning::Scheme::Balanced, [&](double) {
            if (stop.stop_requested()) {
                throw Cancelled();
            }
        });
    for (const Action& action : deployment.actions) {
        opening.obstacle = opening.obstacle ? opening.obstacle : opening.position.apply(action);
    }
    for (const planning::LeftOver& left : deployment.left_over) {
        opening.left_out.push_back(opening.position.battle().label_of(left.unit));
    }
}

// The start itself is left to each game, so that whatever the first phases set off is counted.
Opening opening_of(const Game& game, const std::stop_token& stop) {
    Opening opening{Position(game)};
    if (const Message why = why_unplayable(game); !why.empty()) {
        opening.obstacle = Refusal{why};
    } else if (game.battle.state() == BattleState::FreePlay) {
        opening.obstacle = opening.position.apply({act::EndTurn{true}});
    } else if (game.battle.state() == BattleState::Deployment) {
        try {
            deploy_reserves(opening, stop);
        } catch (const Cancelled&) {
            return opening;
        }
        if (const std::optional<Refusal> refusal = Position(opening.position).apply({act::Start{true}})) {
            const Report& report = opening.position.report();
            opening.obstacle = Refusal{
                messages::playtest_cannot_start(report.legal() ? refusal->message : report.findings.front().message)};
        }
    }
    return opening;
}

/// The finaliser of SplitMix64, so that neighbouring seeds share no games.
Seed scrambled(Seed seed) {
    seed += 0x9e3779b97f4a7c15U;
    seed = (seed ^ (seed >> 30U)) * 0xbf58476d1ce4e5b9U;
    seed = (seed ^ (seed >> 27U)) * 0x94d049bb133111ebU;
    return seed ^ (seed >> 31U);
}

/// Unless it is broken off, the game either has a result or says what stopped it.
PlayedOut play_game(const Playtest& playtest, const Opening& opening, Count number, PlayOutOptions options) {
    if (opening.obstacle) {
        return {opening.position.game(), opening.obstacle};
    }
    Position position = opening.position;
    if (playtest.swaps_sides && number % 2 == 1) {
        Battle swapped = position.battle();
        std::ranges::reverse(swapped.sides);
        position = Position({position.game().ruleset, std::move(swapped)});
    }
    Players players = every_side(position.battle(), player_named(usual_player));
    for (const auto& [side, name] : playtest.players) {
        players[side] = &player_named(name);
    }
    options.last_turn =
        std::max(options.last_turn + position.battle().turn, position.battle().scenario.turns.value_or(0));
    const Seed seed = scrambled(scrambled(playtest.seed) + static_cast<Seed>(number));
    PlayedOut played = play_out(std::move(position), players, seed, options);
    if (!played.stopped_by && !played.game.battle.victory && !options.stop.stop_requested()) {
        played.stopped_by = Refusal{messages::playtest_endless(options.last_turn)};
    }
    return played;
}

void add_pair(Tally& tally, const PlayedOut& played, const PlayedOut& first) {
    if (played.stopped_by || first.stopped_by) {
        return;
    }
    ++tally.pairs;
    for (SideTally& side : tally.sides) {
        const auto half_wins = [&](const PlayedOut& each) -> Count {
            const std::string& winner = each.game.battle.victory->winner;
            return winner == side.id ? 2 : winner.empty() ? 1 : 0;
        };
        const Count gain = half_wins(played) - half_wins(first);
        side.gain += gain;
        side.gain_squared += gain * gain;
    }
}

/// Hands out game numbers to the threads, and adds up what they play.
class Tournament {
public:
    Tournament(const Playtests& playtests, const PlaytestRun& run)
        : playtests_(playtests), run_(run), next_(run.first) {
        for (const Playtest& playtest : playtests) {
            openings_.push_back(opening_of(playtest.game, run.stop));
            tallies_.push_back(sheets_.emplace_back(playtest, openings_.back().position).blank);
            tallies_.back().left_out = openings_.back().left_out;
        }
    }

    Tallies play() {
        const std::stop_callback follow(run_.stop, [this] { stop_.request_stop(); });
        const Count wanted = run_.threads > 0 ? run_.threads : static_cast<Count>(std::thread::hardware_concurrency());
        std::vector<std::jthread> helpers;
        while (std::ssize(helpers) + 1 < std::min(wanted, run_.games)) {
            try {
                helpers.emplace_back([this] { work(); });
            } catch (const std::system_error&) {
                break; // The threads that there are play the same games.
            }
        }
        work();
        helpers.clear();
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return tallies_;
    }

private:
    void work() {
        try {
            for (Count number = next_++; number < run_.first + run_.games && !stop_.stop_requested();
                 number = next_++) {
                play_number(number);
            }
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            failure_ = failure_ ? failure_ : std::current_exception();
            stop_.request_stop();
        }
    }

    void play_number(Count number) {
        std::vector<Scorer> scorers(sheets_.begin(), sheets_.end());
        std::vector<PlayedOut> played(playtests_.size());
        for (std::size_t i = 0; i < played.size(); ++i) {
            played[i] = play_game(
                playtests_[i], openings_[i], number,
                {.on_step = [&](const PlayedStep& step) { scorers[i].watch(step); }, .stop = stop_.get_token()});
        }
        if (stop_.stop_requested()) {
            return; // Its players may have been hurried.
        }
        if (run_.on_game) {
            run_.on_game(number, played.front().game);
        }
        const std::scoped_lock lock(mutex_);
        for (std::size_t i = 0; i < played.size(); ++i) {
            scorers[i].add_to(tallies_[i], number, played[i]);
            tallies_[i].add_numbers({{number, number + 1}});
            if (i > 0) {
                add_pair(tallies_[i], played[i], played.front());
            }
        }
    }

    const Playtests& playtests_;
    const PlaytestRun& run_;
    std::vector<Opening> openings_;
    std::vector<ScoreSheet> sheets_;
    std::atomic<Count> next_;
    std::stop_source stop_;
    std::mutex mutex_; ///< For the two below.
    Tallies tallies_;
    std::exception_ptr failure_;
};

} // namespace

Tallies run_playtests(const Playtests& playtests, const PlaytestRun& run) {
    return Tournament(playtests, run).play();
}

PlayedOut replay(const Playtest& playtest, Count number, const std::stop_token& stop) {
    return play_game(playtest, opening_of(playtest.game, stop), number, {.stop = stop, .explains = true});
}

Playtests with_each_plan(const Playtest& playtest, std::string_view side) {
    Playtests all{playtest};
    all.front().label = messages::playtest_as_it_stands().display();
    for (const Plan& plan : *playtest.game.battle.plans) {
        if (plan.side == side) {
            Playtest& planned = all.emplace_back(playtest);
            planned.label = plan.name;
            planned.game.battle = rules::under_plan(*playtest.game.ruleset, playtest.game.battle, plan);
        }
    }
    return all;
}

} // namespace sandtable::play
