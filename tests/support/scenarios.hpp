#pragma once

#include "sandtable/rules/score.hpp"
#include "support/scene.hpp"

namespace sandtable::support {

/// Rank and File with no phases and no rule of victory, these further rules, and a scenario with these keys.
[[nodiscard]] inline Scene scenario_scene(const std::string& scenario, const std::string& rules = {}) {
    Scene scene = Scene::rank_and_file();
    scene.with("scenario: {" + scenario + "}")
        .house_rule("version: 2, sequence: false" + (rules.empty() ? rules : ", " + rules));
    return scene;
}

/// Each side's points: "3 to 1".
[[nodiscard]] inline std::string points_in(Scene& scene) {
    const rules::Score score = rules::score_of(rules::Position(scene.game()));
    std::string text;
    for (const rules::SideScore& side : score.sides) {
        text += text.empty() ? "" : " to ";
        text += side.points ? format_number(*side.points) : "none";
    }
    return text;
}

/// The winner's id, "a draw" or "nobody yet".
[[nodiscard]] inline std::string winner_in(Scene& scene) {
    const std::optional<Victory>& victory = scene.battle().victory;
    return !victory ? "nobody yet" : victory->winner.empty() ? "a draw" : victory->winner;
}

} // namespace sandtable::support
