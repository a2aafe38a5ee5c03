#include "sandtable/model/messages/playtest.hpp"
#include "sandtable/play/playtest.hpp"

namespace sandtable::play {
namespace {

constexpr int duel_turns = 12;
constexpr double share_of_table_between = 0.4;

Record stats_alone(const Ruleset& ruleset, const Record& record) {
    Record fresh{record.values};
    std::erase_if(fresh.values, [&](const auto& value) {
        const Attribute* attribute = ruleset.attributes.find(value.first);
        return !attribute || attribute->is_state;
    });
    return fresh;
}

void make_fresh(const Ruleset& ruleset, Piece& piece, const std::string& id, const std::string& side) {
    piece.name = piece.label();
    piece.id = id;
    piece.side = side;
    piece.at.reset();
    piece.trail = {};
    piece.hidden = false;
    piece.record = stats_alone(ruleset, piece.record);
}

Unit duellist(const Ruleset& ruleset, Unit unit, const std::string& side, Pose at) {
    make_fresh(ruleset, unit, side + "-unit", side);
    unit.count += unit.losses;
    static_cast<UnitStatus&>(unit) = {};
    unit.stands.clear();
    unit.brigade.clear();
    unit.at = at;
    return unit;
}

/// Has a character lead the unit, unless that is an error.
void bring_leader(Game& game, Character leader, const Unit& unit) {
    make_fresh(*game.ruleset, leader, unit.side + "-leader", unit.side);
    leader.leads = unit.id;
    leader.move_spent = 0;
    Battle led = game.battle;
    led.characters.emplace_back(std::move(leader));
    count_joiners(*game.ruleset, led, led);
    if (rules::check(*game.ruleset, led).errors <= rules::check(*game.ruleset, game.battle).errors) {
        game.battle = std::move(led);
    }
}

} // namespace

Playtest duel(const Playtest& playtest, std::size_t first, std::size_t second) {
    const Ruleset& ruleset = *playtest.game.ruleset;
    const Battle& whole = playtest.game.battle;
    const Report report = rules::check(ruleset, whole);
    const Unit& one = *whole.units.at(first);
    const Unit& other = *whole.units.at(second);

    Playtest made{
        .game = {playtest.game.ruleset, {}}, .seed = playtest.seed, .label = playtest.label, .swaps_sides = true};
    Battle& battle = made.game.battle;
    battle.name = messages::duel_title(one, other).text(ruleset.unit);
    battle.ruleset = whole.ruleset;
    battle.table = whole.table;
    battle.record = stats_alone(ruleset, whole.record);
    battle.scenario.turns = duel_turns;
    battle.scenario.goals = {{.feat = Feat::Breaking, .wins_at = 1, .share = 100}};
    for (const bool is_first : {true, false}) {
        const Unit& unit = is_first ? one : other;
        const Side& own = *whole.side(unit.side);
        const std::string id = is_first ? "first" : "second";
        const double facing = is_first ? 0 : 180;
        const double y = whole.table.depth * (1 + (is_first ? 1 : -1) * share_of_table_between) / 2;
        battle.sides.push_back({.id = id,
                                .name = one.label() == other.label()
                                            ? messages::duel_side(unit, is_first ? 1 : 2).text(ruleset.unit)
                                            : unit.label(),
                                .colour = one.side == other.side ? "" : own.colour,
                                .facing = facing,
                                .record = stats_alone(ruleset, own.record)});
        if (const auto player = playtest.players.find(unit.side); player != playtest.players.end()) {
            made.players[id] = player->second;
        }
        const Unit fresh = duellist(ruleset, unit, id, {{whole.table.width / 2, y}, facing});
        battle.units.emplace_back(fresh);
        count_joiners(ruleset, battle, battle);
        const std::optional<std::size_t> leader = report.units[is_first ? first : second].controller;
        if (leader && (ruleset.brigade || ruleset.direct)) {
            bring_leader(made.game, *whole.characters[*leader], fresh);
        }
    }
    return made;
}

} // namespace sandtable::play
