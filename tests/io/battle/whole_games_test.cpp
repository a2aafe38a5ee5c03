#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "support/catch.hpp"

#include <random>

// Whole games by the sequence of play, with random orders and no overruling.
namespace sandtable::support {
namespace {

/// Does whatever is owed. Where the ruleset lacks a number, it names an outcome as an umpire would.
class RandomUmpire {
public:
    explicit RandomUmpire(unsigned seed) : random_(seed) {}

    Actions next(const Game& game) {
        const Report report = rules::check(*game.ruleset, game.battle);
        std::vector<rules::Owed> owed = rules::owed_now(*game.ruleset, game.battle, report);
        if (owed.empty()) {
            return play::passing_empty_phases(game, {{act::NextPhase{}}});
        }
        const rules::Owed first = owed.front();
        if (first.kind == rules::Owed::Kind::Test) {
            return {take(game, report, first)};
        }
        if (first.kind == rules::Owed::Kind::Order) {
            return give_order(game, first);
        }
        if (play::takes_a_test(*game.ruleset, first)) {
            const Actions reform{{act::Reform{game.battle.id_of(first.subject), {.result = pick(20)}}}};
            return is_lawful(game, reform) ? reform : Actions{rules::skipping(game.battle, first)};
        }
        std::erase_if(owed, [&](const rules::Owed& each) { return each.kind != first.kind; });
        const play::Proposal plan = play::propose_moves(game, owed);
        play::Adjustments distances;
        for (const play::ProposedMove& proposed : plan.moves) {
            if (proposed.has_distance && !proposed.distance) {
                distances[proposed.pieces.front()].distance = 10 * pick(15);
            }
        }
        needed_a_value = needed_a_value || !distances.empty();
        return distances.empty() ? plan.actions : play::propose_moves(game, owed, distances).actions;
    }

    int pick(int most) { return static_cast<int>(random_() % static_cast<unsigned>(most)) + 1; }

    bool needed_a_value = false;

private:
    static bool is_lawful(const Game& game, const Actions& actions) {
        return std::holds_alternative<Applied>(rules::apply_all(*game.ruleset, game.battle, actions));
    }

    template <class T>
    const T& any_of(const Catalogue<T>& all) {
        return all[pick(static_cast<int>(all.size())) - 1];
    }

    Action take(const Game& game, const Report& report, const rules::Owed& owed) {
        act::Test test{game.battle.id_of(owed.subject), {}, owed.id, owed.target};
        const rules::TestSheet sheet = rules::test_sheet(*game.ruleset, game.battle, report, test);
        const Catalogue<TestResult>& results = game.ruleset->tests.find(owed.id)->results;
        if (sheet.dice && sheet.problem.empty()) {
            test.roll.dice = sheet.dice->roll([this](int sides) { return pick(sides); });
            return {test};
        }
        needed_a_value = true;
        if (results.empty()) {
            test.roll.result = pick(3) - 1;
        } else {
            test.roll.outcome = any_of(results).id;
        }
        return {test};
    }

    /// Advances and charges are the likeliest, so that the armies meet.
    Actions give_order(const Game& game, const rules::Owed& owed) {
        const Ruleset& ruleset = *game.ruleset;
        const std::string& id = game.battle.id_of(owed.subject);
        for (int tries = 0; tries < 20; ++tries) {
            const int bias = pick(10);
            const Order& order =
                bias > 6 ? any_of(ruleset.orders) : *ruleset.orders.find(bias > 3 ? "advance" : "charge");
            const HeldOrder held{.order = order.id,
                                 .degrees = order.does == OrderKind::Wheel ? pick(180) - 90.0 : 0,
                                 .formation = order.does == OrderKind::Form ? any_of(ruleset.formations).id : ""};
            Actions actions{{act::GiveOrder{{id}, held}}};
            if (pick(4) == 1) {
                actions.push_back({act::GiveOrder{{id}, {any_of(ruleset.orders).id}, true}});
            }
            if (is_lawful(game, actions)) {
                return actions;
            }
        }
        return {rules::skipping(game.battle, owed)};
    }

    std::mt19937 random_;
};

struct Played {
    Battle battle;
    bool needed_a_value = false;
    bool fought = false;
};

/// Plays until the battle is over or the last turn has ended. With `reopening`, one step in so many is taken from a
/// saved copy, which must be the same battle.
Played play_out(Game game, unsigned seed, int last_turn, int reopening) {
    constexpr int most_steps = 5000;
    RandomUmpire umpire(seed);
    RandomUmpire saver(seed + 1);
    Played played;
    Actions actions{{act::Start{true}}};
    for (int steps = 0; !game.battle.victory && game.battle.turn <= last_turn; ++steps) {
        const Outcome outcome = rules::apply_all(*game.ruleset, game.battle, actions);
        const auto* refusal = std::get_if<Refusal>(&outcome);
        if (refusal || actions.empty() || steps > most_steps) {
            FAIL("seed " << seed << ", turn " << game.battle.turn << ", " << game.battle.stage->phase << ": "
                         << (refusal ? refusal->message.display() : "stuck"));
        }
        game.battle = std::get<Applied>(outcome).battle;
        played.fought = played.fought || std::ranges::any_of(game.battle.units,
                                                             [](const auto& unit) { return !unit->opponents.empty(); });
        if (reopening > 0 && saver.pick(reopening) == 1) {
            const Game reopened = io::parse_battle(io::battle_text(game), "reopened.battle.json");
            if (reopened.battle != game.battle) {
                FAIL("seed " << seed << ": the battle differs once it is reopened, in turn " << game.battle.turn);
            }
            game = reopened;
        }
        actions = game.battle.stage ? umpire.next(game) : Actions();
    }
    played.battle = game.battle;
    played.needed_a_value = umpire.needed_a_value;
    return played;
}

} // namespace

TEST_CASE("Hundreds of games of Rank and File all end, and need no value that the rules lack") {
    constexpr unsigned games = 200;
    const Game game = io::load_battle(":/examples/4-millers-cross.battle.json");
    std::map<std::string, unsigned> wins;
    unsigned with_fights = 0;
    for (unsigned seed = 1; seed <= games; ++seed) {
        const Played played = play_out(game, seed, 20, 60);
        CAPTURE(seed);
        REQUIRE(played.battle.victory);
        REQUIRE(played.battle.victory->turn <= 8);
        REQUIRE_FALSE(played.needed_a_value);
        ++wins[played.battle.victory->winner];
        with_fights += played.fought ? 1 : 0;
    }
    CHECK(wins["crown"] > games / 10);
    CHECK(wins["hills"] > games / 10);
    CHECK(with_fights > games / 2);
}

TEST_CASE("A game that is saved and reopened after every step ends as it would have") {
    const unsigned seed = GENERATE(301U, 302U, 303U);
    const Game game = io::load_battle(":/examples/4-millers-cross.battle.json");
    CHECK(play_out(game, seed, 20, 1).battle == play_out(game, seed, 20, 0).battle);
}

TEST_CASE("The published games can be followed for five turns with outcomes alone") {
    const QString file = GENERATE(":/examples/1-chinhat.battle.json", ":/examples/2-amberford.battle.json");
    const Game game = io::load_battle(file);
    bool fought = false;
    for (unsigned seed = 1; seed <= 4; ++seed) {
        const Played played = play_out(game, seed, 5, 60);
        CHECK(played.battle.turn == 6);
        fought = fought || played.fought;
    }
    CHECK(fought);
}

} // namespace sandtable::support
