#include "scorer.hpp"

#include "sandtable/rules/open_values.hpp"
#include "sandtable/rules/prices.hpp"

namespace sandtable::play {
namespace {

void list_rules(ScoreSheet& sheet, const Ruleset& ruleset) {
    const auto add = [&](RuleKind kind, const Entry& rule, const Entry* of = nullptr) {
        sheet.rule_places[&rule] = sheet.blank.uses.size();
        sheet.blank.uses.push_back({kind, of ? of->id + '.' + rule.id : rule.id, rule.name, of ? of->name : ""});
    };
    const auto add_all = [&](RuleKind kind, const auto& entries, const Entry* of = nullptr) {
        for (const Entry& rule : entries) {
            add(kind, rule, of);
        }
    };
    add_all(RuleKind::Order, ruleset.orders);
    for (const Test& test : ruleset.tests) {
        add(RuleKind::Test, test);
        add_all(RuleKind::Result, test.results, &test);
        for (std::size_t i = 0; i < test.throws(); ++i) {
            add_all(RuleKind::Modifier, test.throw_rule(i).modifiers, &test);
        }
    }
    for (const Event& event : ruleset.events) {
        if (!event.quiet) {
            add(RuleKind::Event, event);
        }
    }
    add_all(RuleKind::Move, ruleset.compulsory_moves);
    for (const Deck& deck : ruleset.decks) {
        add_all(RuleKind::Card, deck.cards, &deck);
    }
    for (const ChoiceRule& choice : ruleset.choices) {
        add_all(RuleKind::Option, choice.options, &choice);
    }
}

std::string stand_in_text(const rules::OpenValue& open, LengthUnit unit) {
    const rules::ShownValue shown = open.stand_in.value_or(rules::ShownValue());
    if (!shown.least) {
        return open.blank.type == BlankType::Dice ? shown.text : ""; // A formula would mean nothing out of its place.
    }
    const auto text = [&](double number) {
        return open.blank.type == BlankType::Length ? format_length(number, unit) : format_number(number);
    };
    return shown.most > *shown.least ? text(*shown.least) + "–" + text(shown.most) : text(*shown.least);
}

std::vector<StandInValue> stand_ins_needed(const Position& start) {
    const Ruleset& ruleset = start.ruleset();
    std::vector<StandInValue> found;
    if (!rules::has_stand_ins(ruleset)) {
        return found;
    }
    const auto add = [&](const std::vector<rules::OpenValue>& values) {
        for (const rules::OpenValue& open : values) {
            if (open.source == rules::ValueSource::StandIn) {
                found.push_back({open.blank.name, open.blank.about, stand_in_text(open, ruleset.unit)});
            }
        }
    };
    add(rules::loose_values(ruleset));
    for (const Table& table : ruleset.tables) {
        add(rules::cells_of(ruleset, start.battle(), start.report(), table));
    }
    std::ranges::transform(ruleset.stand_in_rules, std::back_inserter(found),
                           [](const Blank& rule) { return StandInValue{rule.name, rule.about, {}}; });
    return found;
}

std::optional<Vec> front_of(const Unit& unit) {
    if (unit.loose()) {
        return unit.stands.front().pose.position;
    }
    return unit.at ? std::optional(unit.at->position) : std::nullopt;
}

} // namespace

ScoreSheet::ScoreSheet(const Playtest& playtest, const Position& start)
    : blank{.label = playtest.label,
            .battle = start.battle().name,
            .rules = start.ruleset().name,
            .seed = playtest.seed,
            .table = start.battle().table,
            .stand_ins = stand_ins_needed(start)} {
    const Battle& battle = start.battle();
    for (const Side& side : battle.sides) {
        const auto named = playtest.players.find(side.id);
        SideTally& own = blank.sides.emplace_back();
        own.id = side.id;
        own.name = side.label();
        own.colour = side.colour;
        own.player = named == playtest.players.end() ? std::string(usual_player) : named->second;
        own.losses.resize(LossGrid(battle.table).cells());
    }
    for (const auto& unit : battle.units) {
        unit_places[unit->id] = blank.units.size();
        side_of_unit.push_back(battle.subject(unit->side, Holder::Side)->index);
        std::optional<double> points = rules::price_of(start.ruleset(), *unit).points;
        if (points && unit->losses > 0) {
            *points *= static_cast<double>(unit->count) / (unit->count + unit->losses);
        }
        blank.units.push_back({unit->id, unit->label(), unit->side, points, bases_of(start.ruleset(), *unit)});
    }
    list_rules(*this, start.ruleset());
}

Scorer::Scorer(const ScoreSheet& sheet)
    : sheet_(sheet), accounts_(sheet.blank.units.size()), uses_(sheet.blank.uses.size()) {}

void Scorer::watch(const PlayedStep& step) {
    for (const RuleUse& use : step.uses) {
        if (const auto place = sheet_.rule_places.find(use.rule); place != sheet_.rule_places.end()) {
            ++uses_[place->second];
        }
        if (const auto victim = use.target.empty() ? sheet_.unit_places.end() : sheet_.unit_places.find(use.target);
            victim != sheet_.unit_places.end()) {
            note_attack(use.by, victim->second, std::max(0, use.total));
        }
    }
    // A step keeps the units in their order, and may take some away.
    const Battle& after = step.after.battle();
    const Ruleset& ruleset = step.after.ruleset();
    auto next = after.units.begin();
    for (const Shared<Unit>& was : step.before.units) {
        if (next != after.units.end() && next->same_as(was)) {
            ++next;
            continue;
        }
        const Unit* now = next != after.units.end() && (*next)->id == was->id ? &**next++ : nullptr;
        if (now && now->count == was->count && now->crew_lost == was->crew_lost) {
            continue;
        }
        if (const Count lost = bases_of(ruleset, *was) - (now ? bases_of(ruleset, *now) : 0); lost > 0) {
            note_loss(step.before, *was, now, lost);
        }
    }
    if (after.turn != step.before.turn || after.stage != step.before.stage) {
        ++phase_;
    }
}

void Scorer::note_attack(const std::string& by, std::size_t victim, Count weight) {
    const auto attacker = sheet_.unit_places.find(by);
    if (attacker == sheet_.unit_places.end() || sheet_.side_of_unit[attacker->second] == sheet_.side_of_unit[victim]) {
        return;
    }
    Account& account = accounts_[victim];
    if (account.attacked_in != phase_) {
        account.attacked_in = phase_;
        account.attackers.clear();
    }
    account.attackers.push_back({attacker->second, weight});
}

// With no attacker in this phase, as when a unit flees off the table, the credit goes to those that last attacked it.
void Scorer::note_loss(const Battle& before, const Unit& was, const Unit* now, Count bases) {
    const std::size_t victim = sheet_.unit_places.at(was.id);
    if (const std::optional<Vec> place = front_of(was)) {
        losses_.push_back({sheet_.side_of_unit[victim], LossGrid(before.table).cell_at(*place), bases});
    }
    if (accounts_[victim].attacked_in != phase_) {
        for (const auto& other : before.units) {
            if (has(was.opponents, other->id) || (now && has(now->opponents, other->id)) ||
                other->this_turn.charges == was.id ||
                std::ranges::count(other->orders, was.id, &HeldOrder::target) > 0) {
                note_attack(other->id, victim, 0);
            }
        }
    }
    const std::vector<Blame>& attackers = accounts_[victim].attackers;
    Count weights = 0;
    for (const Blame& blame : attackers) {
        weights += blame.weight;
    }
    const UnitTally& unit = sheet_.blank.units[victim];
    const double price =
        std::clamp<double>(unit.points.value_or(0), 0, limits::whole_number) / static_cast<double>(unit.bases);
    for (const Blame& blame : attackers) {
        const double share = static_cast<double>(bases * UnitTally::parts * (weights > 0 ? blame.weight : 1)) /
                             static_cast<double>(weights > 0 ? weights : std::ssize(attackers));
        accounts_[blame.unit].bases_dealt += std::llround(share);
        accounts_[blame.unit].points_dealt += std::llround(share * price);
    }
}

void Scorer::add_units(Tally& tally, const Game& game) const {
    for (const auto& unit : game.battle.units) {
        const bool is_lost = unit->trail.left_table && !game.battle.scenario.so_far.left_by.contains(unit->id);
        if (!is_lost && !is_routing(*game.ruleset, *unit)) {
            UnitTally& own = tally.units[sheet_.unit_places.at(unit->id)];
            ++own.survived;
            own.bases_left += bases_of(*game.ruleset, *unit);
        }
    }
    for (std::size_t i = 0; i < accounts_.size(); ++i) {
        tally.units[i].bases_dealt += accounts_[i].bases_dealt;
        tally.units[i].points_dealt += accounts_[i].points_dealt;
    }
    for (const Loss& loss : losses_) {
        tally.sides[loss.side].losses[loss.cell] += loss.bases;
    }
}

void Scorer::add_to(Tally& tally, Count number, const PlayedOut& played) const {
    const Battle& battle = played.game.battle;
    if (played.stopped_by) {
        ++tally.unfinished;
        tally.add_cause(played.stopped_by->message.text(played.game.ruleset->unit), {1, number, {{battle.turn, 1}}});
        return;
    }
    const auto winner = std::ranges::find(tally.sides, battle.victory->winner, &SideTally::id);
    (winner == tally.sides.end() ? tally.drawn : winner->won) += {1, number, {{battle.victory->turn, 1}}};
    add_units(tally, played.game);
    for (std::size_t i = 0; i < uses_.size(); ++i) {
        tally.uses[i].uses += uses_[i];
        tally.uses[i].games += uses_[i] > 0 ? 1 : 0;
    }
}

} // namespace sandtable::play
