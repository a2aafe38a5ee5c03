#include "gui/sheet/results.hpp"

#include "gui/sheet/turn_sheet.hpp"
#include "gui/solo/computer_pages.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/messages/dice.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/play/secrets.hpp"

#include <ranges>

namespace sandtable::gui {
namespace {

/// What follows from a roll is on the table, and on the list of things to do there.
bool tells_of_a_roll(const Message& message) {
    constexpr std::array patterns{
        messages::test_result.pattern, messages::one_result.pattern,   messages::test_total.pattern,
        messages::one_total.pattern,   messages::test_counts.pattern,  messages::test_outcome.pattern,
        messages::reformed.pattern,    messages::reform_fails.pattern, messages::stage_total.pattern,
        messages::card_drawn.pattern,  messages::card_drawn_by.pattern};
    return std::ranges::count(patterns, message.pattern()) > 0;
}

/// A sentence that the ruleset words, with numbers of its own in it. Only those have numbered arguments.
bool is_rulesets_own(const Message& message) {
    return std::ranges::any_of(message.arguments(),
                               [](const Argument& each) { return qs(each.name).back().isDigit(); });
}

} // namespace

QString fight_title(const Battle& battle, const Ids& pieces) {
    std::array<QStringList, 2> names;
    const Piece* first = battle.piece(pieces.front());
    for (const std::string& id : pieces) {
        const Piece* piece = battle.piece(id);
        names.at(piece && first && piece->side != first->side ? 1 : 0) << isolated_name(battle.label_of(id));
    }
    names[0].removeDuplicates();
    names[1].removeDuplicates();
    return Results::tr("%1 v %2").arg(names[0].join(", "), names[1].join(", "));
}

void Results::add_test(const Game& game, const act::Test& test) {
    const Test* rule = game.ruleset->tests.find(test.test);
    const bool is_fight = rule && rule->each_target;
    const auto fight = std::ranges::find_if(results_, [&](const Result& each) {
        return each.is_fight && (has(each.pieces, test.id) || (is_fight && has(each.pieces, test.target)));
    });
    Result& result = fight == results_.end() ? results_.emplace_back() : *fight;
    result.pieces.push_back(test.id);
    if (rule && rule->target != TestTarget::None) {
        result.pieces.push_back(test.target);
    }
    if (is_fight) {
        result.is_fight = true;
        result.title = fight_title(game.battle, result.pieces);
    }
}

void Results::note(Editor& editor, const Game& before, const Actions& actions, const Log& log, bool is_sequel) {
    constexpr std::size_t most_results = 30;
    const std::pair moment(before.battle.turn, before.battle.stage);
    const bool undone = editor.document().history().serial() != serial_ + 1;
    const bool fights_go_on = std::exchange(moment_, moment) == moment && !undone;
    if (undone || !is_sequel) {
        std::erase_if(results_, [&](const Result& each) { return !each.is_fight || !fights_go_on; });
    } else if (!fights_go_on) {
        std::ranges::for_each(results_, [](Result& each) { each.pieces.clear(); }); // They are done with.
    }
    serial_ = editor.document().history().serial();
    for (const Action& action : actions) {
        if (const auto* test = std::get_if<act::Test>(&action.what); test && results_.size() < most_results) {
            add_test(before, *test);
        } else if (const auto* reform = std::get_if<act::Reform>(&action.what); reform && &action == actions.data()) {
            results_.push_back({{reform->id}});
        } else if (const auto* card = std::get_if<act::TakeCard>(&action.what);
                   card && results_.size() < most_results) {
            results_.push_back({.pieces = {card->owner.empty() ? card->drawer : card->owner},
                                .verdict = computers_orders_text(editor, card->owner)});
        }
    }
    for (const LogEntry& entry : play::known_to_people(editor.document().game().battle, log)) {
        const auto latest = results_ | std::views::reverse;
        const auto own = std::ranges::find_if(latest, [&](const Result& each) {
            return !entry.subjects.empty() && has(each.pieces, entry.subjects.front());
        });
        if (own == latest.end() || !(tells_of_a_roll(entry.message) || is_rulesets_own(entry.message))) {
            continue;
        }
        if (!own->is_fight || !is_rulesets_own(entry.message)) {
            own->lines << editor.text(entry.message);
        } else if (own->verdict.isEmpty()) {
            own->verdict = editor.text(entry.message);
        }
    }
}

void Results::show(SheetPage& page) const {
    if (page.editor.document().history().serial() != serial_) {
        return;
    }
    for (const Result& result : results_) {
        if (!result.lines.isEmpty()) {
            Card& card = page.add_card();
            card.setObjectName("result");
            card.add_text(result.title, Look::Strong);
            card.add_text(result.verdict, Look::Good);
            card.add_text(result.lines.join('\n'), Look::Quiet);
        }
    }
}

} // namespace sandtable::gui
