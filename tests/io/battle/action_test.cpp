#include "sandtable/io/action_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <set>

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

Scene two_regiments() {
    return Scene::john_company()
        .house_rule("sequence: false, orders: {go: {allows: [move, form]}},"
                    "choices: {ploy: {options: {feint: {target: friend}}}}, decks: {omens: {cards: {foul: {}}}},"
                    "phases: {plan: {needs_order: 'turn == 1', draws: omens}, act: {allows: [move, form, reform]}}")
        .unit("a", "resolve: 8")
        .unit("b", "at: [300, 300]")
        .character("c", "at: [100, 100]");
}

} // namespace

TEST_CASE("Every action is written as JSON that reads back and does the same") {
    Scene scene = two_regiments();
    Unit unit = scene.state("b");
    unit.id = "new";
    unit.brigade = "c";
    unit.at.reset();
    Setting setting = scene.battle();
    setting.name = "Renamed";
    setting.sides.front().general = "c";
    setting.tolerance = Tolerance{3, 6};
    const Actions actions{
        {act::Put{.units = {unit},
                  .terrain = {{.id = "t", .type = "road", .region = {{{0, 0}, {50, 0}}, 20}}},
                  .pictures = {{.id = "p", .data = std::string("bytes"), .area = Bounds::of({}, {10, 10})}}}},
        {act::SetUp{setting}},
        {act::Pin{{{"a", Vec{5, 6}}}}},
        {act::Mark{{{.tag = 1, .size = 40, .at = Pose{{25, 0}, 0}}, {.tag = 20, .size = 16, .on = "a"}}}},
        {act::Place{"new", Pose{{900, -4}, 0}, true, 3}},
        {act::MakeCall{"too-close-to-call new #off-table", false}},
        {act::MakeCall{"too-close-to-call new #off-table"}},
        {act::Place{"new", Pose{{320, 300}, 0}}},
        {act::Accept{"overlap b new"}, false, "so be it"},
        {act::Accept{"overlap b new", false}},
        {act::Place{"new"}},
        {act::Assign{"b", "c"}},
        {act::Assign{"b"}},
        {act::Join{"c", "b"}},
        {act::Join{"c"}},
        {act::Start{.sequence = true}},
        {act::GiveOrder{{"a", "b"}, {.order = "go", .reason = Message::plain("Onward.")}}},
        {act::GiveOrder{{"a"}, {"go", "c", 20, -15, "line"}, true}},
        {act::GiveOrder{{"b"}}},
        {act::Skip{"b", "order"}},
        {act::Set{"a", {{"resolve", 7.0}, {"class", "B"}, {"routing", std::nullopt}}}},
        {act::TakeCard{"omens", "foul"}},
        {act::NextPhase{}},
        {act::Move{{"a", "b"}, {1.0 / 3, -20}}},
        {act::Wheel{{"a"}, -10, act::Corner::Right}, true, "a slope"},
        {act::Pivot{{"a"}, 10}},
        {act::Form{.id = "b", .formation = "field-column", .files = 2, .open = false}},
        {act::Loosen{"a"}},
        {act::Shift{"a", 0, {{790, 590}, 0}}},
        {act::Dress{"a"}},
        {act::Lose{.id = "a", .stand = 0}},
        {act::EndMovement{}},
        {act::RaiseEvent{"b", "rough-terrain"}},
        {act::Test{"a", {.dice = {3, 4}, .thrown = "2d6", .level = 9, .bonus = -1}}},
        {act::EndTurn{}},
        {act::Reform{"b", {0}, {"under-fire"}}, true},
        {act::Test{"a", {.without = {"changed-order"}, .outcome = "steady"}, "reaction", "b"}},
        {act::FreePlay{}},
        {act::Choose{"a", "ploy", "feint", "b"}},
        {act::EndTurn{.sequence = true}},
        {act::UsePlan{"red", "Left hook"}},
        {act::Draw{"red", {{"red", {1, 2}, Vec{3, 4}, "Here"}}}},
        {act::Remove{{"new"}, {"t"}, {"p"}}, true},
        {act::ChangeRuleset{io::load_ruleset("rank-and-file"), "rank-and-file"}}};

    std::set<std::size_t> kinds;
    Scene replay = two_regiments();
    for (const Action& action : actions) {
        kinds.insert(action.what.index());
        const std::string text = io::actions_text({action});
        INFO(text);
        const io::Script script = io::parse_script(text, "a.json", *scene.game().ruleset);
        CHECK(script.unknown_keys.empty());
        CHECK(io::actions_text({std::get<Action>(script.steps.at(0))}) == text);
        CHECK(io::battle_text(replay.play(std::get<Action>(script.steps.at(0))).game()) ==
              io::battle_text(scene.play(action).game()));
    }
    CHECK(kinds.size() == std::variant_size_v<decltype(Action::what)>);
    CHECK(scene.game().ruleset->id == "rank-and-file");
    CHECK(scene.state("a").orphaned);
}

TEST_CASE("An action may spell an id in any letter case and spacing, unless two pieces could be meant") {
    Scene scene = Scene::john_company()
                      .unit("old-guard")
                      .unit("Twin", "at: [300, 300]")
                      .unit("twin", "at: [300, 900]")
                      .character("sir-henry", "at: [100, 100]");
    scene.play("{do: move, id: 'Old Guard', dy: -10}, {do: assign, id: OLD_GUARD, brigade: 'Sir Henry'}, {do: move, "
               "id: Twin, dx: 5}");
    CHECK(scene.place("old-guard") == "900 590 0");
    CHECK(scene.state("old-guard").brigade == "sir-henry");
    CHECK(scene.place("Twin") == "305 300 0");
    CHECK_THAT(scene.answer_to("{do: move, id: TWIN, dx: 5}"), mentions("unknown piece"));
    CHECK_THAT(scene.answer_to("{do: remove, terrain: [nowhere]}"), mentions("unknown terrain"));
}

TEST_CASE("A saved log keeps its lengths, and text that was rewritten by hand") {
    Scene scene = two_regiments().play("{do: start}, {do: move, id: a, dy: '-5 in'}");
    const std::string text = io::battle_text(scene.game());
    CHECK_THAT(text, mentions(R"("text": "a move 5 in.")"));
    const Game opened = io::parse_battle(text, "a.battle.json");
    CHECK(opened.battle.log == scene.battle().log);
    CHECK(opened.battle.log->back().message.display(LengthUnit::Centimetre) == "a move 12.7 cm.");
    const Game edited = io::parse_battle(support::replaced(text, "a move 5 in.", "They dash on."), "a.battle.json");
    CHECK(edited.battle.log->back().message.display() == "They dash on.");
}
