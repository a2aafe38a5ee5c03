#pragma once

#include "rules/actions/step.hpp"

// Saying no as a value, so that one piece of code serves both the action and the question whether it is legal.
namespace sandtable::rules {

/// The rules that say no, the most basic first. An action that is forced overrules them one by one.
using Objections = std::vector<Refusal>;

/// A no that the umpire may overrule.
[[nodiscard]] inline Refusal forbidden(Message message, std::optional<Citation> citation = Citation{Origin::Ruling}) {
    return {std::move(message), std::move(citation), Refusal::Kind::Forbidden};
}

/// The first of the conditions that does not hold.
[[nodiscard]] inline std::optional<Refusal> first_unmet(const Conditions& conditions, const PieceScope& about) {
    const Condition* broken = about.broken(conditions);
    return broken ? std::optional(forbidden(about.say(broken->otherwise), broken->citation)) : std::nullopt;
}

inline void add_objection(Objections& objections, std::optional<Refusal> objection) {
    if (objection) {
        objections.push_back(std::move(*objection));
    }
}

inline void enforce(Step& step, const std::optional<Refusal>& objection) {
    if (!objection) {
        return;
    }
    if (objection->kind != Refusal::Kind::Forbidden) {
        throw Refused(*objection);
    }
    step.forbid(objection->message, objection->citation);
}

inline void enforce(Step& step, const Objections& objections) {
    for (const Refusal& objection : objections) {
        enforce(step, objection);
    }
}

} // namespace sandtable::rules
