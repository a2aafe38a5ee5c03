#include "activation.hpp"

#include "decks.hpp"
#include "owed.hpp"
#include "phases.hpp"
#include "rules/orders/orders.hpp"
#include "sandtable/model/messages/picks.hpp"

namespace sandtable::rules {
namespace {

void require_its_go(Step& step, const Phase& phase, Subject piece) {
    const std::string name = step.battle.name_of(piece);
    if (step.battle.record_of(piece).activated > 0 && !step.began_go) {
        step.forbid(messages::had_their_go(name), phase.citation);
    } else if (!phase.draws.empty()) {
        step.forbid(messages::not_drawn(name), phase.citation);
    } else if (!step.began_go) {
        require_last_go_done(step);
    }
}

/// An order that the rules have given it since its go is carried out at once.
bool has_order_left(Step& step, const Phase& phase, Subject piece) {
    const Unit* unit = piece.holder == Holder::Unit ? &*step.battle.units[piece.index] : nullptr;
    return unit && unit->record.activated > 0 && !unit->this_turn.acted && has_order_due(phase, step.scope(piece));
}

} // namespace

void end_goes(Step& step) {
    for (const Subject subject : step.battle.all_subjects()) {
        if (step.battle.record_of(subject).active) {
            Record& record = step.battle.edit_record(subject);
            record.active = false;
            std::erase_if(record.picks, [&](const OwedPick& pick) { // What was offered in the go ends with it.
                const ChoiceRule* choice = pick.is_card ? nullptr : step.ruleset.choices.find(pick.id);
                return choice && choice->optional && step.battle.piece_at(subject);
            });
        }
    }
}

void forget_goes(Step& step) {
    end_goes(step);
    for (const Subject subject : step.battle.all_subjects()) {
        if (step.battle.record_of(subject).activated > 0) {
            step.battle.edit_record(subject).activated = 0;
        }
    }
}

void activate(Step& step, Subject piece) {
    if (!std::exchange(step.began_go, true)) {
        end_goes(step);
    }
    Record& record = step.battle.edit_record(piece);
    if (record.active) {
        return;
    }
    record.active = true;
    record.activated = std::min(record.activated + 1, limits::whole_number);
    if (const Phase* phase = phase_of(step.ruleset, step.battle);
        phase && phase->one_at_a_time && piece.holder == Holder::Unit) {
        reveal_orders(step, piece, phase);
    }
}

bool waits_for_its_go(const Phase& phase, const Battle& battle, Subject subject) {
    return phase.one_at_a_time && subject.holder == Holder::Unit && battle.record_of(subject).activated == 0;
}

bool is_waiting_pick(const Ruleset& ruleset, const Battle& battle, Subject subject, const OwedPick& pick) {
    const Phase* phase = phase_of(ruleset, battle);
    return phase && waits_for_its_go(*phase, battle, subject) && pick.target.empty() &&
           std::ranges::count(phase->asks, pick.id, &ConditionalId::id) > 0;
}

bool is_phases_own(const Phase& phase, const OwedTest& owed) {
    return owed.why.empty() && !owed.again && owed.stages.empty() &&
           std::ranges::count(phase.owes, owed.test, &ConditionalId::id) > 0;
}

void begin_go(Step& step, Subject piece) {
    const Phase* phase = phase_of(step.ruleset, step.battle);
    if (phase && step.battle.turn_order.ending) {
        step.forbid(messages::being_ended(), phase->citation);
    }
    if (!phase || !phase->one_at_a_time || !step.battle.piece_at(piece) || step.battle.record_of(piece).active) {
        return;
    }
    const Deck* deck = step.ruleset.decks.find(phase->draws);
    const bool takes_goes =
        piece.holder == Holder::Unit || (deck && std::ranges::count(deck->cards, piece.holder, &DeckCard::of) > 0);
    if (!takes_goes || has_order_left(step, *phase, piece)) {
        return;
    }
    if (phase->strict) {
        require_its_go(step, *phase, piece);
    }
    const Alternatives cards = deck ? cards_in(step.fresh_world(), *deck) : Alternatives();
    if (const auto own = std::ranges::find(cards, step.battle.id_of(piece), &Alternative::piece); own != cards.end()) {
        draw_card(step, *deck, *own, whole_battle);
    } else {
        activate(step, piece);
    }
}

void require_last_go_done(Step& step) {
    if (const Phase* phase = phase_of(step.ruleset, step.battle); phase && phase->strict) {
        require_earlier_things_done(step);
    }
}

} // namespace sandtable::rules
