#include "decks.hpp"

#include "activation.hpp"
#include "effects.hpp"
#include "phases.hpp"
#include "rules/actions/perform.hpp"
#include "rules/dice/adding_up.hpp"
#include "rules/orders/objections.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "victory.hpp"

namespace sandtable::rules {
namespace {

/// So that the cards of any deck can be added up in an int.
constexpr int most_of_a_card = 1'000;

/// Refuses a deck whose cards depend on how many cards there are.
class Counting {
public:
    explicit Counting(const World& world) : world_(world) {
        if (world_.counts_cards) {
            throw expr::Error("what a deck holds cannot depend on cards()");
        }
        world_.counts_cards = true;
    }
    Counting(const Counting&) = delete;
    Counting& operator=(const Counting&) = delete;
    ~Counting() { world_.counts_cards = false; }

private:
    const World& world_;
};

Message label_of(const Battle& battle, const Deck& deck, const DeckCard& card, Subject owner) {
    if (owner == whole_battle) {
        return Message::plain(card.name);
    }
    const bool is_only_kind = std::ranges::count(deck.cards, card.of, &DeckCard::of) == 1;
    return is_only_kind ? message_of(battle.name_of(owner)) : messages::option_at(card.name, battle.name_of(owner));
}

/// Who is to draw from a deck, and the place of that among his picks.
struct DueDraw {
    Subject drawer;
    std::size_t place = 0;
};

/// One that an effect has called for comes before the phase's own.
std::optional<DueDraw> due_draw(const Step& step, const act::TakeCard& action, const Deck* deck) {
    std::optional<DueDraw> standing;
    for (const Subject drawer :
         action.drawer.empty() ? step.battle.all_subjects() : std::vector{step.subject(action.drawer)}) {
        const std::vector<OwedPick>& picks = step.battle.record_of(drawer).picks;
        for (std::size_t place = 0; place < picks.size(); ++place) {
            if (picks[place].is_card && (!deck || picks[place].id == deck->id)) {
                if (!picks[place].standing) {
                    return DueDraw{drawer, place};
                }
                standing = {drawer, place};
            }
        }
    }
    return standing;
}

/// The card that an action names. Unless it is in the deck, that is forbidden.
Alternative card_named(Step& step, const Deck& deck, const act::TakeCard& action) {
    const std::optional<Subject> owner =
        action.owner.empty() ? std::nullopt : std::optional(step.subject(action.owner));
    const auto fits = [&](const DeckCard& card) { return card.of == owner.value_or(whole_battle).holder; };
    const DeckCard* card = action.card.empty() ? nullptr : &named_entry(deck.cards, "card", action.card);
    if (!card && std::ranges::count_if(deck.cards, fits) == 1) {
        card = &*std::ranges::find_if(deck.cards, fits);
    }
    if (!card || !fits(*card)) {
        Step::reject(messages::name_the_card(deck.name));
    }
    Alternative named{card, owner ? step.battle.id_of(*owner) : "", 1,
                      label_of(step.battle, deck, *card, owner.value_or(whole_battle))};
    if (std::ranges::none_of(cards_in(step.world(), deck), [&](const Alternative& each) {
            return each.entry == card && each.piece == named.piece;
        })) {
        step.forbid(messages::card_not_there(deck.name), deck.citation);
    }
    return named;
}

} // namespace

Alternatives cards_in(const World& world, const Deck& deck) {
    const Counting counting(world);
    const Battle& battle = world.battle;
    std::map<std::pair<std::string_view, std::string_view>, int> drawn;
    for (const DrawnCard& each : battle.turn_order.drawn) {
        drawn[{each.card, each.owner}] += each.deck == deck.id ? 1 : 0;
    }
    Alternatives cards;
    for (const DeckCard& card : deck.cards) {
        for (const Subject owner : in_play(battle, card.of)) {
            const PieceScope& scope = world.scope(owner);
            if (world.gone.contains(owner) || !card.when.holds(scope)) {
                continue;
            }
            const std::string id = owner == whole_battle ? "" : battle.id_of(owner);
            const auto out = drawn.find({card.id, id});
            const int count = card.left ? whole((*card.left)(scope))
                                        : whole(card.count(scope)) - (out == drawn.end() ? 0 : out->second);
            if (count > 0) {
                cards.push_back({&card, id, std::min(count, most_of_a_card), label_of(battle, deck, card, owner)});
            }
        }
    }
    return cards;
}

int cards_left(const World& world, const Deck& deck) {
    long long count = 0;
    for (const Alternative& card : cards_in(world, deck)) {
        count += card.count;
    }
    return whole(static_cast<double>(count));
}

void draw_card(Step& step, const Deck& deck, const Alternative& card, Subject drawer, std::optional<Subject> target) {
    const DeckCard& rule = *deck.cards.find(card.entry->id);
    const Subject cause = card.piece.empty() ? drawer : *step.battle.subject(card.piece, rule.of);
    step.log(drawer == whole_battle ? messages::card_drawn(capitalised(deck.name), card.label)
                                    : messages::card_drawn_by(step.battle.name_of(drawer), deck.name, card.label),
             {step.battle.id_of(cause), step.battle.id_of(drawer)});
    if (!rule.left) {
        step.battle.turn_order.drawn.push_back({deck.id, rule.id, card.piece});
    }
    if (const Phase* phase = phase_of(step.ruleset, step.battle); phase && phase->draws == deck.id) {
        end_goes(step);
        if (step.battle.piece(card.piece) && step.battle.piece_at(cause)) {
            activate(step, cause);
        }
    }
    if (cause != drawer && drawer != whole_battle) {
        target = drawer;
    }
    step.note_use(rule, cause);
    take_effects(step, rule.effects, {cause, {.target = target}});
    if (deck.refills == Deck::when_empty && cards_in(step.fresh_world(), deck).empty()) {
        refill(step, deck);
    }
}

void refill(Step& step, const Deck& deck) {
    if (std::erase_if(step.battle.turn_order.drawn, [&](const DrawnCard& each) { return each.deck == deck.id; }) > 0) {
        step.log(messages::deck_refilled(capitalised(deck.name)));
    }
}

void refill_decks(Step& step, std::string_view moment) {
    std::erase_if(step.battle.turn_order.drawn, [&](const DrawnCard& each) {
        const Deck* deck = step.ruleset.decks.find(each.deck);
        const bool with_turn = deck && !step.battle.stage && step.ruleset.phases.find(deck->refills);
        return !deck || deck->refills == moment || (with_turn && moment == spelling(Moment::EndOfTurn));
    });
}

void perform(Step& step, const act::TakeCard& action) {
    const Deck* deck = action.deck.empty() ? nullptr : &named_entry(step.ruleset.decks, "deck", action.deck);
    const std::optional<DueDraw> due = due_draw(step, action, deck);
    if (!deck && !due) {
        Step::reject(messages::name_the_deck());
    }
    enforce(step, why_over(step.battle));
    const OwedPick pick = due ? step.battle.record_of(due->drawer).picks[due->place] : OwedPick();
    deck = deck ? deck : step.ruleset.decks.find(pick.id);
    if (!due && step.battle.stage) {
        step.forbid(messages::no_card_due(deck->name), deck->citation);
    }
    if (pick.standing) {
        require_last_go_done(step);
    }
    const Alternative card = card_named(step, *deck, action);
    Subject drawer = action.drawer.empty() ? whole_battle : step.subject(action.drawer);
    if (due && !pick.standing) {
        drawer = due->drawer;
        std::vector<OwedPick>& picks = step.battle.edit_record(drawer).picks;
        picks.erase(picks.begin() + static_cast<std::ptrdiff_t>(due->place));
    }
    draw_card(step, *deck, card, drawer, step.battle.subject(pick.target));
}

} // namespace sandtable::rules
