#include "veteran.hpp"

#include "novice.hpp"
#include "objectives.hpp"
#include "play/draft.hpp"
#include "sandtable/rules/score.hpp"
#include "standing.hpp"

#include <numeric>

namespace sandtable::play {

namespace {

using Aim = Intent::Aim;

/// The actions that it may try out for the orders of a small army. Those of a larger one take longer, and it tries
/// fewer.
constexpr double usual_work = 26'000;
constexpr double units_of_a_small_battle = 12;
/// How much better than the answer in hand another must seem, in standard errors, to replace it.
constexpr double least_edge = 0.3;

double work_for(const Battle& battle) {
    return usual_work / std::sqrt(std::max(1.0, static_cast<double>(battle.units.size()) / units_of_a_small_battle));
}

/// Until it has replied to the enemy's answer. Where the sides move together, that takes two whole turns.
double turns_to_look_ahead(const Ruleset& ruleset) {
    return ruleset.turns == Turns::Alternate ? 1.5 : 2;
}

/// The turn and, where the sides take turns, the share of it that is past.
double time_of(const Battle& battle) {
    const auto place_of = [&](const std::string& id) {
        return battle.side(id) ? battle.side(id) - battle.sides.data() : 0;
    };
    const std::ptrdiff_t sides = std::ssize(battle.sides);
    const bool takes_turns = battle.stage && !battle.stage->turn_of.empty();
    const std::ptrdiff_t gone =
        takes_turns ? (place_of(battle.stage->turn_of) - place_of(battle.turn_order.first) + sides) % sides : 0;
    return battle.turn + static_cast<double>(gone) / static_cast<double>(sides);
}

/// What wheeling on the spot counts against an answer. Without it, chance would have units that wait turn to and fro.
double fuss_of(const Answer& answer, const Battle& battle) {
    constexpr double units_a_degree = 0.002;
    double degrees = 0;
    for (const auto& [unit, orders] : answer.orders) {
        degrees += orders.empty() ? 0 : std::abs(orders.back().degrees);
    }
    return degrees * units_a_degree * static_cast<double>(battle.sides.size()) /
           static_cast<double>(std::max<std::size_t>(1, battle.units.size()));
}

/// Plays answers out from one side's view.
class Trials {
public:
    Trials(const Position& view, const Decision& decision, Dice& dice, const Manner& manner)
        : view_(view), decision_(decision), manner_(manner), scales_(view, decision.sides.front()),
          first_seed_(static_cast<Seed>(dice.roll(std::numeric_limits<int>::max()))) {}

    [[nodiscard]] const Scales& scales() const { return scales_; }
    [[nodiscard]] double actions_tried() const { return actions_; }

    /// The place of the best answer, by halving the field until one is left. The first stays unless another is clearly
    /// better. `actions` is about how many it may try.
    [[nodiscard]] std::size_t best_of(const std::vector<Answer>& answers, double actions) {
        std::vector<std::vector<double>> results(answers.size());
        std::vector<std::size_t> rivals(answers.size() - 1);
        std::iota(rivals.begin(), rivals.end(), 1);
        const auto gain = [&](std::size_t rival) { return edge_over(results[rival], results.front()); };
        const double start = actions_;
        constexpr std::size_t enough_to_judge = 5;
        const std::size_t first_rivals = rivals.size();
        const int rounds = static_cast<int>(std::bit_width(first_rivals));
        for (int round = 1; round <= rounds && !rivals.empty(); ++round) {
            do {
                ++samples_;
                results.front().push_back(play_on(answers.front()));
                for (const std::size_t rival : rivals) {
                    results[rival].push_back(play_on(answers[rival]));
                }
            } while (actions_ - start < actions * round / rounds && !manner_.hurry.stop_requested());
            std::ranges::stable_sort(rivals, std::greater(), [&](std::size_t rival) { return gain(rival).first; });
            // Those that are plainly worse, or make no difference, leave their work to the parties that follow.
            std::erase_if(rivals, [&](std::size_t rival) {
                const auto [mean, error] = gain(rival);
                return results[rival].size() >= enough_to_judge && mean + error < noise / 10;
            });
            rivals.resize(std::min(rivals.size(), std::max<std::size_t>(1, first_rivals >> round)));
        }
        const auto [mean, error] =
            rivals.empty() || manner_.hurry.stop_requested() ? std::pair(0.0, 0.0) : gain(rivals.front());
        return mean > least_edge * error + noise / 100 ? rivals.front() : 0;
    }

private:
    /// The mean of the differences, and its standard error.
    [[nodiscard]] static std::pair<double, double> edge_over(const std::vector<double>& own,
                                                             const std::vector<double>& other) {
        double sum = 0;
        double squares = 0;
        for (std::size_t i = 0; i < own.size(); ++i) {
            sum += own[i] - other[i];
            squares += (own[i] - other[i]) * (own[i] - other[i]);
        }
        const auto count = static_cast<double>(own.size());
        return {sum / count, std::sqrt(std::max(0.0, squares - sum * sum / count)) / count};
    }

    [[nodiscard]] double play_on(const Answer& answer) {
        static const Novice novice;
        static const Novice headlong(true);
        constexpr int most_steps = 1'000;
        const Battle& start = view_.battle();
        const std::string& side = decision_.sides.front();
        Players players = every_side(start, samples_ % 3 == 0 ? headlong : novice);
        players[side] = &novice;
        const Seed seed = first_seed_ + static_cast<Seed>(samples_);
        const auto is_far_enough = [&](const Battle& now) {
            return now.victory || time_of(now) - time_of(start) > turns_to_look_ahead(view_.ruleset()) - noise;
        };
        Draft draft(view_);
        bool stopped = settle(draft, decision_, answer, seed).has_value();
        for (int step = 0;
             !stopped && step < most_steps && !is_far_enough(draft.battle()) && !manner_.hurry.stop_requested();
             ++step) {
            stopped = take_step(draft, players, seed, {}).has_value();
        }
        actions_ += static_cast<double>(draft.actions().size() + 1);
        return scales_.outlook(draft.position()) - fuss_of(answer, start);
    }

    const Position& view_;
    const Decision& decision_;
    const Manner& manner_;
    Scales scales_;
    Seed first_seed_;
    int samples_ = 0;
    double actions_ = 0;
};

/// Waiting is for those who lead, or who will still have time to close if the enemy waits too.
bool may_hang_back(const Field& field, const Party& party, double lead, std::optional<int> last_turn) {
    constexpr int usual_last_turn = 8;
    constexpr int turns_to_fight = 3;
    const double turns_to_close = std::max(0.0, party.nearest_enemy - party.first().abilities->charge) / party.move;
    return (lead > 0 && last_turn) ||
           field.battle.turn + turns_to_close + turns_to_fight <= last_turn.value_or(usual_last_turn);
}

std::vector<Intent> options_for(const Field& field, const Party& party, bool may_wait) {
    constexpr std::size_t most_targets = 3;
    constexpr double poor_odds = 0.8;
    const std::vector<const Troops*> near = field.enemies_near(party.body.front(), most_targets);
    const Aim attack = party.first().abilities->role == BattleRole::Artillery ? Aim::Skirmish : Aim::Attack;
    std::vector<Intent> options(near.size());
    std::ranges::transform(near, options.begin(), [&](const Troops* enemy) { return Intent{attack, enemy}; });
    std::vector<Intent> places = objectives_of(field);
    std::ranges::stable_sort(places, {}, [&](const Intent& place) { return norm(place.place - party.body.centre); });
    std::ranges::move(std::span(places).first(std::min<std::size_t>(2, places.size())), std::back_inserter(options));
    if (near.empty()) {
        return options;
    }
    const auto boldest = std::ranges::min(
        near, {}, [&](const Troops* enemy) { return gap_between(enemy->body, party.body) - enemy->abilities->charge; });
    const bool is_threatened =
        std::ranges::any_of(near, [&](const Troops* enemy) { return Field::threatens(*enemy, party.body); });
    const bool may_avoid = is_threatened && (may_wait || field.odds(party.first(), *boldest) < poor_odds);
    if (may_wait || may_avoid || field.best_shot(party.first())) {
        options.push_back({Aim::Stand});
    }
    for (const Troops* enemy : near) {
        if (field.best_shot(party.first()) && field.can_shoot(party.first(), *enemy)) {
            options.push_back({Aim::Stand, enemy});
        }
    }
    if (may_wait) {
        options.push_back({Aim::StandOff, boldest});
    }
    if (may_avoid) {
        options.push_back({Aim::Retire, boldest});
    }
    if (may_wait || is_threatened) {
        options.push_back({Aim::Face, boldest});
    }
    if (party.first().abilities->role == BattleRole::Fast || near.front()->engaged) {
        options.push_back({Aim::Outflank, near.front()});
    }
    return options;
}

/// The scheme with all who would close with the enemy, and may wait, doing this instead. One that held back alone would
/// leave the others unsupported, so changing one party at a time does not find it.
Scheme all_holding_back(const Field& field, const std::vector<Party>& parties, Scheme scheme, Aim aim,
                        const std::function<bool(const Party&)>& may_wait) {
    for (std::size_t i = 0; i < parties.size(); ++i) {
        const bool closes = scheme[i].aim == Aim::KeepPace ||
                            (scheme[i].aim == Aim::Attack && !field.can_charge(parties[i].first(), *scheme[i].enemy));
        scheme[i].aim = closes && may_wait(parties[i]) ? aim : scheme[i].aim;
    }
    return scheme;
}

/// Two answers that do the same thing need only one trial.
bool do_the_same(const Position& view, const Answer& one, const Answer& other) {
    const auto leaves = [&](const Answer& answer) {
        Position after = view;
        std::ranges::for_each(answer.actions, [&](const Action& action) { after.apply(action); });
        return after.battle().units;
    };
    return one.orders == other.orders &&
           (one.actions.size() == other.actions.size() && (one.actions.empty() || leaves(one) == leaves(other)));
}

Answer best_choice(const Position& view, const Decision& decision, Dice& dice, const Manner& manner) {
    constexpr double share_of_the_work = 0.05;
    constexpr std::size_t most_options = 8;
    std::vector<Answer> answers{Novice().answer(view, decision, dice, manner)};
    const auto usual = answers.front().pick;
    for (const rules::Alternative& option : rules::alternatives_of(view, decision.owed.front())) {
        if (answers.size() < most_options && (!usual || option.entry != usual->entry || option.piece != usual->piece)) {
            answers.push_back({.pick = option});
        }
    }
    if (usual && decision.owed.front().optional) {
        answers.emplace_back();
    }
    return answers[Trials(view, decision, dice, manner).best_of(answers, share_of_the_work * work_for(view.battle()))];
}

} // namespace

Answer Veteran::answer(const Position& view, const Decision& decision, Dice& dice, const Manner& manner) const {
    if (decision.kind == Decision::Kind::Choice) {
        return best_choice(view, decision, dice, manner);
    }
    const Field field(view, decision.sides.front());
    const std::vector<Party> parties = parties_asked(field, decision);
    Scheme scheme = novice_scheme(field, parties);
    Trials trials(view, decision, dice, manner);
    const double lead = trials.scales().lead(view);
    const std::optional<int> last_turn = rules::score_of(view).last_turn;
    std::size_t asked = 0;
    for (const Party& party : parties) {
        asked += party.members.size();
    }
    const double work = work_for(view.battle()) * static_cast<double>(asked) /
                        static_cast<double>(std::max<std::size_t>(1, field.friends.size()));
    const auto improve = [&](const std::vector<Scheme>& others, double actions) {
        if (manner.hurry.stop_requested()) {
            return;
        }
        std::vector<Scheme> schemes{scheme};
        std::vector<Answer> answers{answer_for(field, decision, parties, scheme, false)};
        for (const Scheme& other : others) {
            Answer answer = answer_for(field, decision, parties, other, false);
            if (std::ranges::none_of(answers, [&](const Answer& each) { return do_the_same(view, each, answer); })) {
                schemes.push_back(other);
                answers.push_back(std::move(answer));
            }
        }
        scheme = schemes[trials.best_of(answers, actions)];
    };
    const auto may_wait = [&](const Party& party) { return may_hang_back(field, party, lead, last_turn); };
    constexpr double for_the_whole_army = 0.12;
    improve({all_holding_back(field, parties, scheme, Aim::StandOff, may_wait),
             all_holding_back(field, parties, scheme, Aim::KeepPace, may_wait),
             all_holding_back(field, parties, scheme, Aim::Face, may_wait)},
            for_the_whole_army * work);
    for (std::size_t i = 0; i < parties.size() && trials.actions_tried() < work && !manner.hurry.stop_requested();
         ++i) {
        std::vector<Scheme> others;
        for (Intent& option : options_for(field, parties[i], may_wait(parties[i]))) {
            others.emplace_back(scheme)[i] = std::move(option);
        }
        // Those nearest to the enemy come first, and have the most at stake.
        constexpr double for_coming_first = 1.5;
        improve(others, (work - trials.actions_tried()) *
                            std::min(1.0, for_coming_first / static_cast<double>(parties.size() - i)));
    }
    Answer answer = answer_for(field, decision, parties, scheme, manner.explains);
    answer.actions_tried = static_cast<std::size_t>(trials.actions_tried());
    return answer;
}

} // namespace sandtable::play
