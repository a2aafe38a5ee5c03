#include "sandtable/rules/encounter.hpp"

#include "sandtable/rules/alternatives.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/targets.hpp"

namespace sandtable::rules {
namespace {

constexpr double table_margin = 500;
constexpr double commander_behind = 25;
constexpr Subject sample_taker{Holder::Unit, 0};
constexpr Subject sample_target{Holder::Unit, 1};

/// The unit without whatever tied it to a battle.
Unit set_apart(Unit unit, const char* id, const char* side) {
    unit.id = id;
    unit.side = side;
    unit.brigade.clear();
    unit.joiners = 0;
    unit.hidden = false;
    unit.stands.clear();
    unit.trail = {};
    unit.opponents.clear();
    unit.orders.clear();
    unit.owed_moves.clear();
    unit.this_turn = {};
    unit.record.owes.clear();
    unit.at = Pose{};
    return unit;
}

/// The pose of a body of this size that shows one of its sides to the south, with that side's middle at `near`.
Pose showing(Arc struck, Size size, Vec near) {
    switch (struck) {
    case Arc::Front:
        return {near, 180};
    case Arc::Rear:
        return {near - Vec{0, size.depth}, 0};
    case Arc::RightFlank:
        return {near + Vec{size.depth / 2, -size.width / 2}, 90};
    default:
        return {near + Vec{-size.depth / 2, -size.width / 2}, 270};
    }
}

void set_fighting(const Ruleset& ruleset, Unit& unit, const Unit* opponent) {
    for (const Attribute& state : ruleset.attributes) {
        if (state.means == StateMeaning::Combat) {
            unit.record.set(state, opponent != nullptr);
        }
    }
    if (opponent) {
        unit.opponents = {opponent->id};
    }
}

Battle battle_for(const Ruleset& ruleset, const Encounter& encounter, bool friendly) {
    Unit taker = set_apart(encounter.taker, "unit", "own");
    Unit target = set_apart(encounter.target, "target", friendly ? "own" : "other");
    const Size own = arrange(ruleset, taker, ruleset.tolerance).measurements.size;
    const Size theirs = arrange(ruleset, target, ruleset.tolerance).measurements.size;
    const double apart = encounter.distance.value_or(0);
    const double reach = apart + own.width + own.depth + theirs.width + theirs.depth + table_margin;

    Battle battle;
    battle.turn = 1;
    battle.record = encounter.battle;
    battle.table = {2 * reach, 2 * reach};
    battle.sides = {{.id = "own", .record = encounter.side}, {.id = "other", .record = encounter.side}};
    const Vec middle{reach, reach};
    taker.at = Pose{middle};
    target.at = showing(encounter.struck, theirs, middle - Vec{0, apart});
    const bool fighting = !encounter.distance && !friendly;
    set_fighting(ruleset, taker, fighting ? &target : nullptr);
    set_fighting(ruleset, target, fighting ? &taker : nullptr);

    Character commander;
    commander.id = taker.brigade = "character";
    commander.side = taker.side;
    commander.race = taker.race;
    commander.record = encounter.commander;
    commander.at = Pose{middle + Vec{0, own.depth + commander_behind}};
    battle.units = {taker, target};
    battle.characters = {commander};
    return battle;
}

/// The position must not outlast the ruleset, which it does not own.
Position borrowed_position(const Ruleset& ruleset, Battle battle) {
    return Position({std::shared_ptr<const Ruleset>(std::shared_ptr<const Ruleset>(), &ruleset), std::move(battle)});
}

Position position_for(const Ruleset& ruleset, const Test& test, const Encounter& encounter) {
    return borrowed_position(ruleset, battle_for(ruleset, encounter, test.target == TestTarget::Friend));
}

/// Two armies in a row each, facing one another.
Battle sample_armies(const Ruleset& ruleset, int units, int characters) {
    Battle battle;
    battle.turn = 1;
    battle.table = {table_margin * (std::max(units, characters) + 1), 4 * table_margin};
    battle.sides = {{.id = "own"}, {.id = "other"}};
    for (const Side& side : battle.sides) {
        const bool is_own = &side == &battle.sides.front();
        const auto place = [&](Piece& piece, int number, double forward) {
            piece.id = battle.unused_id(side.id);
            piece.side = side.id;
            piece.at = Pose{{table_margin * (number + 1), table_margin * (is_own ? 4 - forward : forward)},
                            is_own ? 0.0 : 180.0};
        };
        for (int number = 0; number < units; ++number) {
            Unit unit = sample_troops(ruleset, ruleset.types.front());
            place(unit, number, 1.5);
            battle.units.emplace_back(std::move(unit));
        }
        for (int number = 0; number < characters; ++number) {
            Character character;
            character.race = ruleset.races.empty() ? std::string() : ruleset.races.front().id;
            place(character, number, 0.5);
            battle.characters.emplace_back(std::move(character));
        }
    }
    return battle;
}

Message objection_to(const Position& position, const Test& test) {
    if (test.target == TestTarget::None) {
        return {};
    }
    const auto refusal = why_not_target(position, {test.of, sample_taker.index}, test, sample_target);
    return refusal ? refusal->message : Message();
}

} // namespace

Position position_of(const Ruleset& ruleset, const Encounter& encounter) {
    return borrowed_position(ruleset, battle_for(ruleset, encounter, false));
}

Unit sample_troops(const Ruleset& ruleset, const TroopType& type) {
    Unit unit;
    unit.name = capitalised(type.name);
    unit.type = type.id;
    unit.count = type.usual_count;
    if (type.identity == Identity::Race && !ruleset.races.empty()) {
        unit.race = ruleset.races.front().id;
    }
    return unit;
}

double sample_distance(const Ruleset& ruleset) {
    const bool in_inches = ruleset.unit == LengthUnit::Inch || ruleset.unit == LengthUnit::Foot;
    return in_inches ? 4 * millimetres_in(LengthUnit::Inch) : 10 * millimetres_in(LengthUnit::Centimetre);
}

Encounter usual_encounter(const Ruleset& ruleset, const Test& test, Unit taker, Unit target, bool may_arm) {
    Encounter apart{std::move(taker), std::move(target), sample_distance(ruleset)};
    const auto is_allowed = [&](const Encounter& tried) {
        return objection_to(position_for(ruleset, test, tried), test).empty();
    };
    if (test.target == TestTarget::None || is_allowed(apart)) {
        return apart;
    }
    Encounter other = apart;
    other.distance.reset();
    if (is_allowed(other)) {
        return other;
    }
    other = apart;
    for (std::size_t i = 0; may_arm && i < ruleset.weapons.size(); ++i) {
        other.taker.weapons = {ruleset.weapons[i].id};
        if (is_allowed(other)) {
            return other;
        }
    }
    return apart;
}

TriedTest try_test(const Ruleset& ruleset, const Test& test, const Encounter& encounter, const act::Roll& roll) {
    const Position position = position_for(ruleset, test, encounter);
    const Battle& battle = position.battle();
    const act::Test action{.id = battle.id_of({test.of, sample_taker.index}),
                           .roll = roll,
                           .test = test.id,
                           .target = test.target == TestTarget::None ? "" : battle.id_of(sample_target)};
    return {test_sheet(ruleset, battle, position.report(), action), objection_to(position, test)};
}

std::vector<int> sample_deck(const Ruleset& ruleset, const Deck& deck, int units, int characters) {
    const Position position = borrowed_position(ruleset, sample_armies(ruleset, units, characters));
    std::vector<int> counts(deck.cards.size());
    for (const Alternative& card :
         alternatives_of(position, {.subject = whole_battle, .kind = Owed::Kind::Draw, .id = deck.id})) {
        counts[deck.cards.find(card.entry->id) - deck.cards.data()] += card.count;
    }
    return counts;
}

std::optional<double> average_total(const TestSheet& sheet) {
    double sum = 0;
    double outcomes = 0;
    for (const auto& [total, ways] : sheet.totals) {
        sum += total * ways;
        outcomes += ways;
    }
    return outcomes > 0 ? std::optional(sum / outcomes) : std::nullopt;
}

} // namespace sandtable::rules
