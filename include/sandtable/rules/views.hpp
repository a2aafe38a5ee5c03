#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// A battle as someone may know it, or as it once was.
namespace sandtable::rules {

using sandtable::Audience;

/// Whether a reader may be shown what is meant for the audience.
[[nodiscard]] bool is_among(const Audience& reader, const Audience& audience);

/// The pieces that only their own side knows of: those that are hidden, and the characters who have joined one.
class HiddenPieces {
public:
    explicit HiddenPieces(const Forces& forces);

    /// The line's audience, narrowed to those who know of each of these pieces that it is about or names.
    [[nodiscard]] Audience audience_for(const LogEntry& entry) const;

private:
    std::map<std::string, std::string, std::less<>> sides_by_id_;
    std::multimap<std::string, std::string, std::less<>> sides_by_name_;
};

/// The present state of the battle without the hidden pieces, secret states, notes and unrevealed orders of other
/// sides, or anything that would give them away. With no side, it is what an onlooker may know. Of the log it has this
/// turn's lines that the side may read, less any about a piece that has been hidden since.
[[nodiscard]] Battle view_for(const Ruleset& ruleset, const Battle& battle, std::string_view side = {});
/// The same with an empty log, which takes no longer to make as the log grows. Use it to judge or choose an action.
[[nodiscard]] Battle view_without_log(const Ruleset& ruleset, const Battle& battle, std::string_view side);

/// The report on a view. Only the umpire is told what is wrong with other sides' pieces, or that they are out of
/// command, since a piece that the view lacks may close what looks like a gap.
[[nodiscard]] Report check_view(const Ruleset& ruleset, const Battle& view, const Audience& audience);

/// A game as it may be passed round: `view_for` of each of its turns. Every picture and paper is made from one of
/// these, so a plain Game stands for what everyone may know of it. A battle that is over has no secrets.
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
