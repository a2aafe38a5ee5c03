#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// A battle as someone may know it, or as it once was.
namespace sandtable::rules {

/// Whom something is shown to. By default that is everyone.
struct Audience {
    std::string side; ///< Its own secrets are no secret.
    bool umpire = false;
};

/// The present state of the battle without the hidden pieces, secret states, notes and unrevealed orders of other
/// sides, or anything that would give them away. With no side, it is what an onlooker may know.
[[nodiscard]] Battle view_for(const Ruleset& ruleset, const Battle& battle, std::string_view side = {});

/// The report on a view. Only the umpire is told what is wrong with other sides' pieces, or that they are out of
/// command, since a piece that the view lacks may close what looks like a gap.
[[nodiscard]] Report check_view(const Ruleset& ruleset, const Battle& view, const Audience& audience);

/// A game as it may be passed round: `view_for` of each of its turns, with the lines of the log that give nothing away.
/// Every picture and paper is made from one of these, so a plain Game stands for what everyone may know of it.
/// A battle that is over has no secrets.
struct Handout {
    Handout(const Game& real, Audience wanted = {});

    [[nodiscard]] Report report() const { return check_view(*game.ruleset, game.battle, audience); }

    Audience audience;
    Game game;
};

/// The pieces that an audience prints for itself: those that it may know and, if it is a side, that are its own.
[[nodiscard]] Forces pieces_for(const Battle& battle, const Audience& audience);

/// Whether the umpire's handout would show more than this one.
[[nodiscard]] bool keeps_secrets(const Handout& handout, const Game& real);

/// The battle as one of its past turns left it, with that turn's log.
[[nodiscard]] Battle replayed(const Battle& battle, std::size_t past_turn);

/// Every piece that a side ever had, as the earliest turn that knew it has it.
[[nodiscard]] Forces first_versions(const Battle& battle);

} // namespace sandtable::rules
