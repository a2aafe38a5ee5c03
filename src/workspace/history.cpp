#include "sandtable/workspace/history.hpp"

#include "sandtable/model/messages/play.hpp"

namespace sandtable::workspace {
namespace {

const act::Roll* roll_in(const Action& action) {
    if (const auto* test = std::get_if<act::Test>(&action.what)) {
        return &test->roll;
    }
    const auto* reform = std::get_if<act::Reform>(&action.what);
    return reform ? &reform->roll : nullptr;
}

/// "6, 3", "a total of 9" or a result's id. Empty for a test that took no dice.
Message roll_phrase(const act::Roll& roll) {
    if (!roll.dice.empty()) {
        MessageList faces{Join::Commas};
        std::ranges::transform(roll.dice, std::back_inserter(faces.items), [](int face) { return message_of(face); });
        return message_of(faces);
    }
    if (const std::optional<int> total = roll.result ? roll.result : roll.successes) {
        return messages::roll_total(*total);
    }
    return roll.outcome.empty() ? Message() : Message::plain(roll.outcome);
}

} // namespace

std::optional<History::RollKey> History::key_of(const Action& action) const {
    const act::Roll* roll = roll_in(action);
    if (!roll || roll_phrase(*roll).empty()) {
        return std::nullopt;
    }
    const auto* test = std::get_if<act::Test>(&action.what);
    const Battle& battle = game().battle;
    const Stage stage = battle.stage.value_or(Stage());
    return RollKey{battle.turn, stage.phase, stage.acting, test ? test->id : std::get<act::Reform>(action.what).id,
                   test && !test->test.empty() ? test->test : game().ruleset->usual_test};
}

History::Rolls History::undone_rolls() const {
    Rolls all;
    const auto add = [&](const Rolls& rolls) {
        for (const auto& [key, made] : rolls) {
            std::ranges::copy(made, std::back_inserter(all[key]));
        }
    };
    for (std::size_t i = cursor_ + 1; i < states_.size(); ++i) {
        add(states_[i].rolls);
    }
    add(dropped_rolls_);
    return all;
}

Actions History::with_undone_rolls(Actions actions) const {
    Rolls undone = undone_rolls();
    for (Action& action : actions) {
        if (const std::optional<RollKey> key = key_of(action); key && !undone[*key].empty()) {
            action.replaces = undone[*key].front();
            undone[*key].erase(undone[*key].begin());
        }
    }
    return actions;
}

void History::push(Game game, QString step, const Actions& actions) {
    dropped_rolls_ = undone_rolls();
    Rolls rolls;
    for (const Action& action : actions) {
        const std::optional<RollKey> key = key_of(action);
        if (!key) {
            continue;
        }
        const Message roll = roll_phrase(*roll_in(action));
        rolls[*key].push_back(action.replaces.empty() ? roll : messages::roll_then(action.replaces, roll));
        if (std::vector<Message>& waiting = dropped_rolls_[*key]; !action.replaces.empty() && !waiting.empty()) {
            waiting.erase(waiting.begin());
        }
    }
    std::erase_if(dropped_rolls_, [](const auto& each) { return each.second.empty(); });
    states_.resize(++cursor_);
    states_.push_back({std::move(game), std::move(step), ++last_serial_, std::move(rolls)});
}

} // namespace sandtable::workspace
