#include "sandtable/play/headings.hpp"

#include "sandtable/model/messages/play.hpp"

namespace sandtable::play {

Message turn_heading(int turn) {
    return turn == 0 ? messages::heading_deployment() : messages::heading_turn(turn);
}

Message phase_heading(const Game& game) {
    const Battle& battle = game.battle;
    if (battle.victory) {
        const Side* winner = battle.side(battle.victory->winner);
        return winner ? messages::heading_won(*winner) : messages::heading_drawn();
    }
    if (!battle.stage) {
        return battle.turn > 0 && !game.ruleset->phases.empty() ? messages::heading_free_play() : Message();
    }
    const std::string phase = capitalised(game.ruleset->phases.name_of(battle.stage->phase));
    if (const Side* acting = battle.side(battle.stage->acting)) {
        return messages::heading_for_side(phase, *acting);
    }
    if (const Side* active = battle.side(battle.stage->turn_of)) {
        return messages::heading_in_turn_of(phase, *active);
    }
    return Message::plain(phase);
}

Message heading(const Game& game) {
    const Message phase = phase_heading(game);
    return phase.empty() ? turn_heading(game.battle.turn)
                         : messages::heading_in_parts(turn_heading(game.battle.turn), phase);
}

} // namespace sandtable::play
