#include "sandtable/planning/review.hpp"

#include "support/catch.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using support::Scene;

namespace {

Scene in_battle() {
    return Scene::fantasy_warlord().unit("a", "move: 100").play("{do: start}");
}

planning::Review photographed_at(Scene scene, double y) {
    return planning::review_of(scene.game(), {.seen = {{"a", {{900, y}, 0}, 3}}});
}

} // namespace

TEST_CASE("A piece within its error of where it was has not moved, and is no surer than the two places agree") {
    const planning::Review review = photographed_at(in_battle(), 597.5);
    CHECK_FALSE(review.moves[0].moved);
    CHECK_FALSE(review.after.battle.unit("a")->this_turn.moved);
    CHECK(review.moves[0].piece.at.position.y == 600);
    CHECK(review.moves[0].piece.error == Approx(std::hypot(3, 2.5)));
    CHECK(photographed_at(in_battle(), 596).moves[0].moved);
}

TEST_CASE("Doubt in the table's size widens a piece's error, but hides no move") {
    const planning::Review review = planning::review_of(in_battle().game(), {.seen = {{"a", {{900, 590}, 0}, 3, 20}}});
    CHECK(review.moves[0].distance == Approx(10));
    CHECK(review.moves[0].piece.error == Approx(23));
    CHECK(review.after.battle.unit("a")->this_turn.distance == Approx(10));
}

TEST_CASE("A photographed move is weighed against its allowance, and is never refused") {
    CHECK(photographed_at(in_battle(), 520).moves[0].summary.text(LengthUnit::Centimetre) ==
          "moved 8 cm, allowed 10 cm");
    for (const double y : {502, 498}) {
        const planning::ObservedMove close = photographed_at(in_battle(), y).moves[0];
        CHECK(close.in_doubt);
        CHECK(close.breaches.empty());
    }
    const planning::Review far = photographed_at(in_battle(), 480);
    CHECK(far.moves[0].breaches.size() == 1);
    CHECK(far.after.battle.unit("a")->at->position.y == 480);
}

TEST_CASE("A photograph of a move that was already entered corrects it, and does not add to it") {
    const planning::Review review = photographed_at(in_battle().play("{do: move, id: a, dy: -100}"), 510);
    CHECK(review.moves[0].breaches.empty());
    CHECK(review.after.battle.unit("a")->this_turn.distance == Approx(90));
    CHECK(photographed_at(in_battle().play("{do: move, id: a, dy: -100}"), 490).moves[0].breaches.size() == 1);
}

TEST_CASE("A photograph of a unit that owes a compulsory move shows that move") {
    Scene scene = Scene::fantasy_warlord().unit("a", "move: 100, owed_moves: [{move: rout}]").with("turn: 1");
    const planning::Review review = photographed_at(scene, 800);
    CHECK(review.moves[0].breaches.empty());
    CHECK(review.after.battle.unit("a")->owed_moves.empty());
}

TEST_CASE("A unit that takes ground which an enemy has left has not run onto it") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("e", "side: blue, at: [900, 520, 180]").play("{do: start}");
    const Observation both{.seen = {{"a", {{900, 500}, 0}, 3}, {"e", {{900, 400}, 180}, 3}}};
    const Battle after = planning::review_of(scene.game(), both).after.battle;
    CHECK_FALSE(after.unit("a")->this_turn.met_enemy);
    CHECK(after.unit("a")->trail.ways_out.empty());
}

TEST_CASE("Once the table is measured, a better photograph corrects a place and invents no move") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 100, place_error: 25")
                      .character("maud", "at: [300, 600], place_error: 25")
                      .play("{do: start}");
    const planning::Review measured =
        planning::review_of(scene.game(), {.seen = {{"a", {{900, 580}, 0}, 3}, {"maud", {{300, 580}, 0}, 3}}});
    for (const planning::ObservedMove& move : measured.moves) {
        CHECK_FALSE(move.moved);
        CHECK(move.piece.at.position.y == Approx(580));
        CHECK(move.piece.error == 3);
    }
    CHECK_FALSE(measured.after.battle.unit("a")->this_turn.moved);
    CHECK(measured.after.battle.character("maud")->move_spent == 0);
    CHECK(photographed_at(scene, 560).moves[0].moved);

    const planning::Review in_doubt = planning::review_of(scene.game(), {.seen = {{"a", {{900, 580}, 0}, 3, 22}}});
    CHECK(in_doubt.after.battle.unit("a")->this_turn.distance == Approx(20));
}
