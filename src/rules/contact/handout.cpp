// A whole game, with its past turns and their logs, as it may be passed round.
#include "rules/actions/step.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::rules {
namespace {

template <class Visit>
void for_each_piece(const Forces& forces, const Visit& visit) {
    std::ranges::for_each(forces.units, [&](const auto& unit) { visit(*unit); });
    std::ranges::for_each(forces.characters, [&](const auto& character) { visit(*character); });
}

template <class T>
void hide_if_among(std::vector<Shared<T>>& pieces, const IdSet& ids) {
    for (auto& piece : pieces) {
        if (ids.contains(piece->id)) {
            piece.edit().hidden = true;
        }
    }
}

Battle view_with_history(const Ruleset& ruleset, const Battle& battle, const std::string& side) {
    Battle seen = view_for(ruleset, battle, side);
    // A piece that is hidden now is left out of every turn, or it would seem to have been lost.
    IdSet hidden_now;
    for_each_piece(battle, [&](const Piece& piece) { hidden_now.insert(piece.id); });
    for_each_piece(seen, [&](const Piece& piece) { hidden_now.erase(piece.id); });
    Battle one_turn = battle;
    for (const auto& record : battle.past_turns) {
        one_turn.past_turns = {record};
        Battle then = replayed(one_turn, 0);
        hide_if_among(then.units, hidden_now);
        hide_if_among(then.characters, hidden_now);
        then = view_for(ruleset, then, side);
        TurnRecord known{then, record->turn, *then.log};
        for (const Side& each : then.sides) {
            if (each.record != Record()) {
                known.sides[each.id].record = each.record;
            }
        }
        seen.past_turns.emplace_back(std::move(known));
    }
    return seen;
}

} // namespace

Handout::Handout(const Game& real, Audience wanted) : audience(std::move(wanted)), game(real) {
    audience.umpire = audience.umpire || real.battle.victory;
    if (!audience.umpire) {
        game.battle = view_with_history(*real.ruleset, real.battle, audience.side);
    }
}

bool keeps_secrets(const Handout& handout, const Game& real) {
    return handout.game.battle != real.battle ||
           handout.report().findings.size() != check_view(*real.ruleset, real.battle, {.umpire = true}).findings.size();
}

} // namespace sandtable::rules
