#include "statements.hpp"

#include "rules/sequence/events.hpp"
#include "sandtable/model/messages/checks.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/comparison.hpp"
#include "sandtable/rules/encounter.hpp"
#include "sandtable/rules/remarks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::rules {
namespace {

using Topic = Difference::Topic;

Statement layout_statement(const Ruleset& ruleset, const Unit& unit, const UnitReport& entry) {
    const Measurements& measured = entry.measurements;
    return {Topic::Layout, "layout", messages::layout_noun(),
            messages::layout_and_size(formation_phrase(ruleset, unit, entry), Measured{measured.size.width},
                                      Measured{measured.size.depth}),
            fmt::format("{} {} {} {} {} {} {:.2f} {:.2f}", entry.formation ? entry.formation->id : "", measured.count,
                        measured.files, measured.ranks(), measured.open, measured.skirmishers, measured.size.width,
                        measured.size.depth)};
}

Statement control_statement(const Battle& battle, const UnitReport& entry) {
    Statement statement{Topic::Control, "control", messages::control_noun(), messages::no_control()};
    if (entry.controller) {
        const Character& leader = *battle.characters[*entry.controller];
        statement.value =
            entry.control == Control::Direct ? messages::direct_under(leader) : messages::brigade_under(leader);
        statement.substance = fmt::format("{} {}", spelling(*entry.control), leader.id);
    }
    return statement;
}

std::optional<Statement> allowance_statement(const PieceScope& scope) {
    Statement statement{Topic::Allowance, "allowance", messages::allowance_noun(), messages::not_a_number()};
    try {
        const auto allowance = whole_move(scope);
        if (!allowance) {
            return std::nullopt;
        }
        statement.value = message_of(Measured{*allowance});
        statement.substance = format_number(*allowance, 4);
        return statement;
    } catch (const expr::Error&) {
        return statement;
    }
}

Statement fact_statement(const Fact& fact, double value) {
    Statement statement{Topic::Fact, fact.id, Message::plain(fact.name), {}, format_number(value, 4)};
    if (fact.type == FactType::Length) {
        statement.value = message_of(Measured{value});
    } else if (fact.type == FactType::Boolean) {
        statement.value = value != 0 ? messages::yes() : messages::no();
    } else {
        statement.value = Message::plain(statement.substance);
        statement.number = value;
    }
    return statement;
}

/// A list of phrases, and the same in ids and numbers.
class Phrases {
public:
    void add(std::string substance, Message phrase) {
        substances_.insert(std::move(substance));
        list_.items.push_back(std::move(phrase));
    }
    [[nodiscard]] bool empty() const { return substances_.empty(); }
    [[nodiscard]] std::string substance() const { return fmt::format("{}", fmt::join(substances_, ",")); }
    [[nodiscard]] Message phrase() const { return message_of(list_); }

private:
    std::set<std::string> substances_;
    MessageList list_{Join::Commas};
};

void add_throw(Phrases& odds, const ThrowSheet& sheet, const TestStage* stage) {
    const std::string dice = sheet.dice ? sheet.dice->text() : "";
    const std::string added = fmt::format("{:+}", sheet.added);
    const Message thrown = sheet.dice ? Message::plain(dice) : messages::odds_some_dice();
    Message phrase = sheet.score ? messages::odds_pool(thrown, *sheet.score) : messages::odds_throw(thrown, added);
    phrase = sheet.needs_dice ? phrase : messages::odds_no_dice();
    odds.add(fmt::format("{} {} {}", stage ? stage->id : "", dice, sheet.score ? std::to_string(*sheet.score) : added),
             stage ? messages::odds_stage(stage->name, phrase) : phrase);
}

Phrases odds_of(const Test& test, const TestSheet& sheet) {
    Phrases odds;
    if (!sheet.problem.empty()) {
        odds.add("?", messages::outcome_unknown());
        return odds;
    }
    if (sheet.stages.empty()) {
        add_throw(odds, sheet, nullptr);
    }
    for (const StageLine& each : sheet.stages) {
        add_throw(odds, each.likeliest, each.stage);
    }
    const bool is_plain_sum = !sheet.score && !test.total && !test.reroll && !test.keep && test.stages.empty();
    if (const auto average = average_total(sheet); average && (!is_plain_sum || !test.counts.empty())) {
        odds.add(format_number(*average, 6),
                 messages::odds_average(format_number(*average),
                                        test.counts.empty() ? messages::odds_in_all() : Message::plain(test.counts)));
    }
    for (const auto& [result, chance] : sheet.chances) {
        const double percent = 100 * chance.ways / chance.outcomes;
        odds.add(result->id + ' ' + format_number(percent, 6),
                 messages::odds_result(result->name, format_number(percent, 1)));
    }
    return odds;
}

std::string datum_substance(const Datum& value) {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

void add_record_changes(Phrases& changes, const Ruleset& ruleset, const Record& was, const Record& is) {
    for (const Attribute& state : ruleset.attributes) {
        const Datum* before = was.find(state.id);
        const Datum* now = is.find(state.id);
        if (now && (!before || *before != *now)) {
            changes.add(state.id + '=' + datum_substance(*now), attribute_phrase(state, *now));
        } else if (before && !now) {
            changes.add(state.id + '=', (state.type == ValueType::Flag ? messages::outcome_ends
                                                                       : messages::outcome_cleared)(state.name));
        }
        const auto coming = is.next_turn.find(state.id);
        const auto earlier = was.next_turn.find(state.id);
        if (coming != is.next_turn.end() &&
            (earlier == was.next_turn.end() || earlier->second.value != coming->second.value)) {
            changes.add(state.id + '>' + datum_substance(coming->second.value),
                        messages::outcome_next_turn(attribute_phrase(state, coming->second.value)));
        }
    }
    for (const OwedPick& pick : is.picks) {
        if (std::ranges::count(was.picks, pick) == 0) {
            changes.add("picks " + pick.id, Message::plain(pick.is_card ? ruleset.decks.name_of(pick.id)
                                                                        : ruleset.choices.name_of(pick.id)));
        }
    }
    for (const OwedTest& owed : is.owes) {
        if (std::ranges::count(was.owes, owed.test, &OwedTest::test) == 0) {
            changes.add("owes " + owed.test, messages::owes_test(ruleset.tests.name_of(owed.test)));
        }
    }
}

void add_unit_changes(Phrases& changes, const Ruleset& ruleset, const Unit& was, const Unit& is) {
    if (const int lost = is.losses + is.crew_lost - was.losses - was.crew_lost; lost != 0) {
        changes.add(fmt::format("lost {}", lost), messages::outcome_losses(lost));
    }
    if (is.formation != was.formation) {
        changes.add("in " + is.formation, messages::outcome_formation(ruleset.formations.name_of(is.formation)));
    }
    const auto position = [](const Unit& unit) {
        return unit.loose() ? unit.stands.front().pose.position : unit.at.value_or(Pose{}).position;
    };
    const Vec way = position(is) - position(was);
    if (const double distance = std::hypot(way.x, way.y); distance > noise) {
        changes.add(fmt::format("moved {:.2f} {:.2f}", way.x, way.y), messages::outcome_moved(Measured{distance}));
    }
}

/// How a piece or side of the world's battle has fared in a copy of it.
Phrases changes_to(const World& world, const Battle& after, Subject subject) {
    Phrases changes;
    const std::string& id = world.battle.id_of(subject);
    const bool all_there =
        after.units.size() == world.battle.units.size() && after.characters.size() == world.battle.characters.size();
    const auto now = all_there || subject.holder >= Holder::Side ? subject : after.subject(id, subject.holder);
    if (!now || now->holder != subject.holder) {
        changes.add("destroyed", messages::outcome_destroyed());
    } else if (subject.holder >= Holder::Side || after.piece_at(*now) != world.battle.piece_at(subject)) {
        add_record_changes(changes, world.ruleset, world.battle.record_of(subject), after.record_of(*now));
        if (subject.holder == Holder::Unit) {
            add_unit_changes(changes, world.ruleset, *world.battle.units[subject.index], *after.units[now->index]);
        }
    }
    return changes;
}

std::optional<Subject> nearest_enemy_of(const World& world, Subject subject) {
    const auto own = world.ground(subject);
    if (!own) {
        return std::nullopt;
    }
    std::optional<Subject> nearest;
    double least = unbounded;
    for (std::size_t i = 0; i < world.battle.units.size(); ++i) {
        const Subject other{Holder::Unit, i};
        const auto theirs =
            world.battle.side_of(other) == world.battle.side_of(subject) ? std::nullopt : world.ground(other);
        if (const double apart = theirs ? Segment{own->body.centre, theirs->body.centre}.length() : unbounded;
            apart < least) {
            least = apart;
            nearest = other;
        }
    }
    return nearest;
}

/// A unit and its nearest enemy, taken off the table to where the test can be taken.
std::optional<Encounter> meeting_of(const World& world, Subject subject, const Test& test) {
    const bool is_attack = subject.holder == Holder::Unit && test.target == TestTarget::Enemy;
    const auto enemy = is_attack ? nearest_enemy_of(world, subject) : std::nullopt;
    if (!enemy) {
        return std::nullopt;
    }
    const Unit& unit = *world.battle.units[subject.index];
    const Unit& target = *world.battle.units[enemy->index];
    if (unit.orphaned || target.orphaned) {
        return std::nullopt;
    }
    Encounter encounter = usual_encounter(world.ruleset, test, unit, target, false);
    encounter.side = world.battle.side(unit.side)->record;
    encounter.battle = world.battle.record;
    if (const Character* commander = world.battle.character(unit.brigade)) {
        encounter.commander = commander->record;
    }
    return encounter;
}

/// Throws where the rules cannot be worked out.
Phrases consequences_of(const World& world, Subject subject, const Event& event, const Ids& with) {
    const Action action{.force = true};
    Survey survey(world.ruleset);
    Step step(survey, world.battle, action, &world.layout());
    const Occasion occasion{with, nearest_enemy_of(world, subject)};
    if (step.scope(subject, occasion).broken(event.allow)) {
        Phrases refusal;
        refusal.add("forbidden", messages::outcome_forbidden());
        return refusal;
    }
    raise_event(step, subject, event.id, occasion);
    step.settle();
    Phrases all = changes_to(world, step.battle, subject);
    for (const Holder holder : {Holder::Unit, Holder::Character, Holder::Side, Holder::Battle}) {
        for (const Subject other : world.battle.subjects(holder)) {
            if (const Phrases theirs = changes_to(world, step.battle, other); other != subject && !theirs.empty()) {
                all.add(world.battle.id_of(other) + ':' + theirs.substance(),
                        messages::outcome_for_other(world.battle.name_of(other), theirs.phrase()));
            }
        }
    }
    return all;
}

} // namespace

std::vector<Statement> statements_on(const World& world, Subject subject) {
    std::vector<Statement> all;
    if (subject.holder == Holder::Unit) {
        const UnitReport& entry = world.layout().units[subject.index];
        all.push_back(layout_statement(world.ruleset, *world.battle.units[subject.index], entry));
        if (entry.control) {
            all.push_back(control_statement(world.battle, entry));
        }
        if (const auto allowance = allowance_statement(PieceScope(world, subject))) {
            all.push_back(*allowance);
        }
    }
    const FactValues& facts = facts_of(world.layout(), subject);
    for (std::size_t i = 0; i < facts.size(); ++i) {
        if (const Fact& fact = world.ruleset.facts[i]; fact.of == subject.holder && facts[i].known) {
            all.push_back(fact_statement(fact, facts[i].value));
        }
    }
    return all;
}

std::optional<Statement> encounter_statement(const Ruleset& ruleset, const Test& test, const Encounter& encounter) {
    const TriedTest tried = try_test(ruleset, test, encounter);
    if (!tried.objection.empty()) {
        return std::nullopt;
    }
    const Phrases odds = odds_of(test, tried.sheet);
    Statement statement{Topic::Test, test.id, messages::test_topic(test.name), odds.phrase(), odds.substance()};
    if (test.target != TestTarget::None) {
        const std::string& target = encounter.target.label();
        statement.value = encounter.distance
                              ? messages::odds_at_distance(Stated{*encounter.distance}, target, odds.phrase())
                              : messages::odds_in_contact(target, odds.phrase());
    }
    return statement;
}

std::vector<Statement> test_statements(const World& world, Subject subject) {
    constexpr double most_outcomes = 10'000;
    std::vector<Statement> all;
    for (const Test& test : world.ruleset.tests) {
        const auto dice = expr::Dice::parse(test.dice);
        if (test.of != subject.holder || (dice && dice->outcomes() > most_outcomes)) {
            continue;
        }
        if (test.target == TestTarget::None) {
            const Phrases odds = odds_of(test, test_sheet(world.ruleset, world.battle, world.layout(),
                                                          {.id = world.battle.id_of(subject), .test = test.id}));
            all.push_back({Topic::Test, test.id, messages::test_topic(test.name), odds.phrase(), odds.substance()});
        } else if (const auto encounter = meeting_of(world, subject, test)) {
            if (auto statement = encounter_statement(world.ruleset, test, *encounter)) {
                all.push_back(std::move(*statement));
            }
        }
    }
    return all;
}

Statement event_statement(const World& world, Subject subject, const std::string& event, const Ids& with) {
    Statement statement{Topic::Event, event, {}, messages::nothing_follows()};
    const Event* declared = world.ruleset.events.find(event);
    if (!declared || declared->of != subject.holder) {
        return statement;
    }
    try {
        if (const Phrases all = consequences_of(world, subject, *declared, with); !all.empty()) {
            statement.value = all.phrase();
            statement.substance = all.substance();
        }
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) { // A failed expression, or a step's refusal.
        statement.value = messages::outcome_unknown();
        statement.substance = "?";
    }
    return statement;
}

} // namespace sandtable::rules
