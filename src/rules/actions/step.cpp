#include "step.hpp"

#include "edits.hpp"
#include "losses.hpp"
#include "rules/contact/fights.hpp"
#include "rules/layout/kept_layouts.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::rules {
namespace {

Battle copy_of(const Battle& battle, std::optional<Battle>& spare) {
    if (!spare) {
        return battle;
    }
    *spare = battle;
    return *std::exchange(spare, std::nullopt);
}

bool may_change_joiners(const Battle& before, const Battle& after) {
    const auto is_refitted = [&](std::size_t i) {
        const Unit& was = *before.units[i];
        const Unit& is = *after.units[i];
        return was.id != is.id || was.type != is.type || was.joiners != is.joiners;
    };
    return before.characters_take_room != after.characters_take_room || before.units.size() != after.units.size() ||
           before.characters != after.characters ||
           std::ranges::any_of(which_differ(before.units, after.units), is_refitted);
}

} // namespace

Step::Step(Survey& survey, const Battle& before, const Action& action, const Report* checked)
    : ruleset(survey.ruleset), battle(copy_of(before, survey.spare)), survey_(survey), action_(action) {
    if (checked) {
        world_.emplace(ruleset, battle, *checked);
    } else {
        world_.emplace(survey_, battle, before);
    }
}

void Step::forbid(Message message, std::optional<Citation> citation) {
    Refusal refusal{std::move(message), std::move(citation), Refusal::Kind::Forbidden};
    if (records_table && !action_.force) {
        // The rule that was broken may rest on any secret.
        logged_.push_back({.message = messages::table_shows_breach(refusal.message), .audience = {.umpire = true}});
        return;
    }
    if (!action_.force) {
        throw Refused(std::move(refusal));
    }
    log(with_note(messages::umpire_allows(refusal.message)), {}, true);
    overruled_.push_back(std::move(refusal));
}

Message Step::with_note(const Message& sentence) const {
    return note().empty() ? sentence : sentence.then(messages::umpire_note(note()));
}

Message Step::with_undone_roll(const Message& sentence) const {
    return action_.replaces.empty() ? sentence : sentence.then(messages::roll_made_again(action_.replaces));
}

void Step::refuse(Message message) {
    throw Refused({.message = std::move(message)});
}

void Step::reject(Message problem) {
    throw Refused({.message = std::move(problem), .kind = Refusal::Kind::Invalid});
}

void Step::require_piece(std::string_view id) const {
    if (!battle.piece(id)) {
        const bool fallen = std::ranges::any_of(battle.past_turns, [&](const auto& turn) { return turn->piece(id); });
        reject(fallen ? messages::piece_gone(id) : Message::plain(unknown_name("piece", id, battle.piece_ids())));
    }
}

std::size_t Step::unit_index(std::string_view id) const {
    const auto index = battle.unit_index(id);
    if (!index) {
        require_piece(id);
        reject(messages::needs_unit(battle.label_of(id)));
    }
    return *index;
}

Character& Step::character(std::string_view id) {
    const auto index = battle.character_index(id);
    if (!index) {
        require_piece(id);
        reject(messages::needs_character(battle.label_of(id)));
    }
    return battle.characters[*index].edit();
}

const Arrangement& Step::arrangement(const Unit& subject) const {
    return *arrangements_.emplace_back(layout_of(ruleset, subject, tolerance_of(ruleset, battle)));
}

std::optional<Stand> Step::stand_of(const Character& subject) const {
    if (subject.at) {
        return Stand{*subject.at, base_of(ruleset, subject)};
    }
    const Unit* led = battle.unit(subject.leads);
    if (!led || !led->on_table()) {
        return std::nullopt;
    }
    const auto own = std::ranges::find(battle.characters, subject.id, [](const auto& each) { return each->id; });
    const auto earlier = std::count_if(battle.characters.begin(), own,
                                       [&](const auto& other) { return other->joined() && other->leads == led->id; });
    return arrangement(*led).place_of_character(static_cast<std::size_t>(earlier), base_of(ruleset, subject));
}

Subject Step::subject(std::string_view id, Holder first) const {
    if (first != Holder::Side && battle.piece(id)) {
        return *battle.subject(id, first);
    }
    Ids sides(battle.sides.size());
    std::ranges::transform(battle.sides, sides.begin(), &Side::id);
    const auto found = battle.subject(only_match(id, sides), first);
    if (!found) {
        require_piece(id);
    }
    return *found;
}

PieceScope Step::scope(Subject about, Occasion occasion) {
    world_->forget_scopes();
    auto own = about.holder == Holder::Unit ? survey_.layout_for(battle, about.index) : nullptr;
    return {*world_, about, std::move(occasion), std::move(own)};
}

void Step::require(const Conditions& conditions, const PieceScope& about) {
    if (const Condition* broken = about.broken(conditions)) {
        forbid(about.say(broken->otherwise), broken->citation);
    }
}

void Step::settle() {
    Ids destroyed;
    for (const Subject piece : world_->gone) {
        destroyed.push_back(battle.id_of(piece));
    }
    if (!destroyed.empty()) {
        remove_pieces(*this, destroyed);
    }
    world_.reset();
    settled_ = battle;
    settled_->log = {}; // So that adding to the log need not copy it.
    world_.emplace(survey_, battle, *settled_);
}

Survey& Step::survey_now() {
    survey_.lay_out(battle);
    return survey_;
}

void Step::follow(const std::function<void()>& link) {
    if (++links_ > limits::effects || ++chain_ > limits::effect_chain) {
        reject(messages::endless_effects());
    }
    link();
    --chain_;
}

void Step::log(const Message& sentence, Ids subjects, bool umpire) {
    logged_.push_back({sentence, std::move(subjects), umpire, {.umpire = umpire}});
}

void Step::log_secretly(const Message& sentence, const std::string& piece) {
    logged_.push_back({.message = sentence, .subjects = {piece}, .audience = {battle.side_of(subject(piece))}});
}

void Step::narrow_audiences() {
    if (narrowed_ == logged_.size()) {
        return;
    }
    const bool any_is_hidden =
        std::ranges::any_of(survey_.maybe_hidden_or_fighting(battle),
                            [this](std::size_t unit) { return battle.units[unit]->hidden; }) ||
        std::ranges::any_of(battle.characters, [](const auto& character) { return character->hidden; });
    const Forces none;
    const HiddenPieces hidden(any_is_hidden ? battle : none);
    for (; narrowed_ < logged_.size(); ++narrowed_) {
        logged_[narrowed_].audience = hidden.audience_for(logged_[narrowed_]);
    }
}

void Step::flush() {
    narrow_audiences();
    for (; flushed_ < logged_.size(); ++flushed_) {
        if (in_battle() || logged_[flushed_].umpire) {
            battle.log.edit().push_back(logged_[flushed_]);
        }
    }
}

void Step::tidy_up(const Battle& before) {
    if (!world_->gone.empty()) {
        settle();
    }
    if (!new_ruleset && may_end_a_fight(ruleset, before, battle)) {
        end_fights(*this);
    }
    if (new_ruleset || may_change_joiners(before, battle)) {
        make_room_for_characters(*this);
    }
}

Applied Step::finish() {
    flush();
    return {std::move(battle), std::move(logged_), std::move(overruled_), std::move(new_ruleset), std::move(uses_)};
}

void require_storable(Vec point) {
    if (!(std::abs(point.x) <= limits::length && std::abs(point.y) <= limits::length)) {
        Step::reject(messages::too_far_off());
    }
}

} // namespace sandtable::rules
