#include "sandtable/cards/results.hpp"

#include "sandtable/cards/orders.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/dice.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "sandtable/model/messages/sequence.hpp"

#include <ranges>

namespace sandtable::cards {
namespace {

/// Without any note, or word of a roll that was undone, that follows it.
const Message& first_sentence(const Message& message) {
    const bool is_two = message.pattern() == messages::two_sentences.pattern;
    const auto* first = is_two ? std::get_if<Message>(&message.arguments().front().value) : nullptr;
    return first ? first_sentence(*first) : message;
}

/// What follows from a roll is on the table, and on the list of things to do there.
bool tells_of_a_roll(const Message& message) {
    constexpr std::array patterns{
        messages::test_result.pattern, messages::one_result.pattern,   messages::test_total.pattern,
        messages::one_total.pattern,   messages::test_counts.pattern,  messages::test_outcome.pattern,
        messages::reformed.pattern,    messages::reform_fails.pattern, messages::stage_total.pattern,
        messages::card_drawn.pattern,  messages::card_drawn_by.pattern};
    return std::ranges::count(patterns, message.pattern()) > 0;
}

bool begins_a_phase(const Message& message) {
    constexpr std::array patterns{messages::turn_begins.pattern, messages::phase_begins.pattern,
                                  messages::phase_of_side_begins.pattern};
    return std::ranges::count(patterns, message.pattern()) > 0;
}

/// A sentence that the ruleset words, with numbers of its own in it. Only those have numbered arguments.
bool is_rulesets_own(const Message& message) {
    return std::ranges::any_of(message.arguments(),
                               [](const Argument& each) { return qs(each.name).back().isDigit(); });
}

/// The name of the enemy, if the line is of a blow in a fight.
std::optional<std::string> struck_in(const Ruleset& ruleset, const Message& message) {
    if (message.pattern() == messages::test_against.pattern) {
        const auto word = [&](std::size_t place) { return message_of(message.arguments().at(place).value).text({}); };
        const auto is_its_fight = [&](const Test& test) { return test.each_target && test.name == word(0); };
        return std::ranges::any_of(ruleset.tests, is_its_fight) ? std::optional(word(1)) : std::nullopt;
    }
    for (const Argument& argument : message.arguments()) {
        const auto* part = std::get_if<Message>(&argument.value);
        if (auto enemy = part ? struck_in(ruleset, *part) : std::nullopt) {
            return enemy;
        }
    }
    return std::nullopt;
}

bool is_about(const Result& result, const std::string& name) {
    return result.is_open && (has(result.names[0], name) || has(result.names[1], name));
}

QString names_in_a_row(const Ids& names) {
    QStringList row;
    std::ranges::transform(names, std::back_inserter(row), isolated_name);
    row.removeDuplicates();
    return row.join(", ");
}

/// A roll goes on the card of the fight that its taker or its target is in, or else on one of its own.
void add_roll(std::vector<Result>& results, const Game& game, const LogEntry& entry, LengthUnit unit) {
    const std::string id = entry.subjects.empty() ? "" : entry.subjects.front();
    const Message& sentence = first_sentence(entry.message);
    const bool is_stage = sentence.pattern() == messages::stage_total.pattern;
    // The taker may be gone from the battle by now, so its name is the one that the line begins with.
    const auto first = std::ranges::find_if(
        sentence.arguments(), [](const Argument& each) { return each.name == "unit" || each.name == "subject"; });
    const std::string name = first == sentence.arguments().end() ? id : message_of(first->value).text({});
    const std::optional<std::string> enemy = struck_in(*game.ruleset, sentence);
    QStringList lines;
    if (!results.empty() && results.back().is_half_thrown) {
        lines = results.back().lines;
        results.pop_back();
    }
    const auto fight = std::ranges::find_if(results, [&](const Result& each) {
        return !is_stage && each.is_fight() && (is_about(each, name) || (enemy && is_about(each, *enemy)));
    });
    Result& result = fight == results.end() ? results.emplace_back() : *fight;
    result.lines << lines << text_of(entry.message, unit);
    result.is_half_thrown = is_stage;
    const std::size_t own = has(result.names[1], name) || (enemy && has(result.names[0], *enemy)) ? 1 : 0;
    result.takers.push_back(id);
    result.names.at(own).push_back(name);
    if (enemy) {
        result.names.at(1 - own).push_back(*enemy);
        result.title = Cards::tr("%1 v %2").arg(names_in_a_row(result.names[0]), names_in_a_row(result.names[1]));
    }
    if (sentence.pattern() == messages::card_drawn.pattern) {
        result.verdict = computers_orders_text(game, id, unit);
    }
}

} // namespace

void add_results(std::vector<Result>& results, const Game& game, std::span<const LogEntry> log, LengthUnit unit) {
    for (const LogEntry& entry : log) {
        if (tells_of_a_roll(first_sentence(entry.message))) {
            add_roll(results, game, entry, unit);
        } else if (begins_a_phase(entry.message)) {
            std::ranges::for_each(results, [](Result& each) { each.is_open = each.is_half_thrown = false; });
        } else if (is_rulesets_own(entry.message) && !entry.subjects.empty()) {
            const std::string& id = entry.subjects.front();
            const auto latest = results | std::views::reverse;
            const auto own = std::ranges::find_if(latest, [&](const Result& each) {
                return (each.is_open && has(each.takers, id)) || is_about(each, game.battle.label_of(id));
            });
            if (own != latest.end() && !own->is_fight()) {
                own->lines << text_of(entry.message, unit);
            } else if (own != latest.end() && own->verdict.isEmpty()) {
                own->verdict = text_of(entry.message, unit);
            }
        }
    }
}

} // namespace sandtable::cards
