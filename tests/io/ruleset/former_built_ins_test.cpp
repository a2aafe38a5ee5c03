#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "support/mentions.hpp"

namespace sandtable::support {
namespace {

/// A battle in its first turn, whose copy of the rules has this `reform` and a charge with no `wheel`.
Game with_earlier_rules(const std::string& reform, const std::string& unit) {
    return io::parse_battle(R"({
      "format": "sandtable-battle", "version": 2, "ruleset": "club", "table": {"width": 900, "depth": 600}, "turn": 1,
      "sides": [{"id": "red"}],
      "units": [{"id": "u", "side": "red", "type": "foot", "count": 4, "at": {"x": 300, "y": 300}, "muddled": true, )" +
                                unit + R"(}],
      "ruleset_copy": {"of": "club", "rules": {
        "version": 2, "id": "club", "types": {"foot": {"base": {"width": 20, "depth": 20}}},
        "formations": {"line": {"shape": "grid"}}, "events": {"rush": {"is_charge": true}},
        "states": {"muddled": {"means": "disorder"}, "in_flight": {"means": "flight"}, "locked": {"means": "combat"}},
        "reform": )" + reform + "}}}",
                            "old.battle.json");
}

std::string answer_to_reform(const Game& game) {
    const Outcome outcome = rules::apply(*game.ruleset, game.battle, {act::Reform{"u"}});
    return std::holds_alternative<Refusal>(outcome) ? std::get<Refusal>(outcome).message.display() : "allowed";
}

} // namespace

TEST_CASE("Rules that do not say who may reform keep the objections that were built in") {
    const auto [unit, answer] = GENERATE(table<std::string, std::string>({
        {R"("in_flight": false)", "allowed"},
        {R"("in_flight": true)", "must rally first"},
        {R"("locked": true)", "close combat"},
        {R"("this_turn": {"tried_reform": true})", "had their try"},
        {R"("this_turn": {"moved": true})", "already moved"},
        {R"("this_turn": {"move_left": 0})", "no move left"},
    }));
    const Game game = with_earlier_rules("{}", unit);
    CHECK_THAT(answer_to_reform(game), mentions(answer));
    CHECK_THAT(answer_to_reform(io::parse_battle(io::battle_text(game), "again.battle.json")), mentions(answer));
    CHECK(answer_to_reform(with_earlier_rules(R"({"allow": {}})", unit)) == "allowed");
}

TEST_CASE("A charge that does not say how far it wheels keeps its 45 degrees") {
    CHECK(with_earlier_rules("{}", R"("name": "Foot")").ruleset->events.front().wheel.constant() == 45);
}

} // namespace sandtable::support
