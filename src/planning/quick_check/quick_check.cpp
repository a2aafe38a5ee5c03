#include "planning/quick_check/asker.hpp"

namespace sandtable::planning::quick {
namespace {

Asker answered(const Game& game, Question question, const Entries& entries, LengthUnit unit) {
    constexpr std::array askers{ask_formation, ask_leader, ask_brigade, ask_radius};
    Asker asker(game, entries, unit);
    askers.at(static_cast<std::size_t>(question))(asker);
    if (!asker.problems.empty()) {
        asker.sheet.verdict = {Grade::Unknown, says::cannot_say(), asker.problems};
    }
    return asker;
}

} // namespace

std::vector<Question> questions_of(const Ruleset& ruleset) {
    const bool choosy = !ruleset.races.empty() || std::ranges::any_of(ruleset.types, [](const TroopType& type) {
        return !type.handling.brigade_item.empty() || !type.handling.direct_skill.empty();
    });
    std::vector questions{Question::Formation};
    if (ruleset.has_command_rules() && choosy) {
        questions.push_back(Question::Leader);
    }
    if (ruleset.brigade) {
        questions.push_back(Question::Brigade);
    }
    if (ruleset.radius) {
        questions.push_back(Question::Radius);
    }
    return questions;
}

Sheet ask(const Game& game, Question question, const Entries& entries, LengthUnit unit) {
    if (std::ranges::count(questions_of(*game.ruleset), question) == 0) {
        throw std::invalid_argument("the ruleset has no such question");
    }
    Asker asker = answered(game, question, entries, unit);

    // A ruleset may make any rule depend on any stat. A stat is asked for if other values of it change the verdict.
    const auto matter = [&](std::span<const Asker::Stat> stats) {
        for (std::size_t trial = 0;; ++trial) {
            Entries tried = entries;
            for (const Asker::Stat& stat : stats) {
                if (trial < stat.trials.size()) {
                    tried.emplace(stat.field.id, stat.trials[trial]);
                }
            }
            if (tried.size() == entries.size()) {
                return false;
            }
            if (answered(game, question, tried, unit).sheet.verdict != asker.sheet.verdict) {
                return true;
            }
        }
    };
    const bool any_matters = matter(asker.stats);
    for (const Asker::Stat& stat : asker.stats) {
        if (entries.contains(stat.field.id) || (any_matters && matter({&stat, 1}))) {
            asker.sheet.fields.push_back(stat.field);
        }
    }

    // The names were written to go into sentences, and are now to be labels.
    Battle& scene = asker.sheet.scene.battle;
    for (auto& each : scene.units) {
        each.edit().name = capitalised(each->name);
    }
    for (auto& each : scene.characters) {
        each.edit().name = capitalised(each->name);
    }
    return std::move(asker.sheet);
}

} // namespace sandtable::planning::quick
