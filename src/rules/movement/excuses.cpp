#include "excuses.hpp"

#include "sandtable/model/limits.hpp"

namespace sandtable::rules {
namespace {

bool is_excusable(const Ruleset& ruleset, const Battle& battle, const Finding& finding) {
    if (finding.code == code::off_table) { // Only routers, and those who go with them, run off it.
        const Unit* unit = battle.unit(finding.subjects.front());
        return !unit || is_routing(ruleset, *unit);
    }
    return is_gap(finding) || finding.code == code::too_close || finding.code == code::brigade_split ||
           finding.code == code::out_of_command || finding.code == code::overlap;
}

/// Of overlaps, only that of a unit which has broken up or thinned where it stood is the rules' doing.
bool is_own_overlap(const Finding& finding, const Battle& before, const Battle& after) {
    return finding.code == code::overlap && std::ranges::none_of(finding.subjects, [&](const std::string& id) {
               const Unit* was = before.unit(id);
               return was && (was->formation != after.unit(id)->formation || was->count != after.unit(id)->count);
           });
}

/// The errors of the kinds that can be excused, whether or not they are.
std::vector<Finding> excusable_errors(Survey& survey) {
    judge_placement(survey);
    if (survey.ruleset.brigade || survey.ruleset.findings.find(code::out_of_command) || survey.most_doubt > 0) {
        report_on_command(survey); // Otherwise it finds no error that can be excused.
    }
    std::vector<Finding> errors;
    std::ranges::copy_if(survey.report.findings, std::back_inserter(errors), [&](const Finding& each) {
        return severity_of(survey.ruleset, each) == Severity::Error &&
               is_excusable(survey.ruleset, survey.battle, each);
    });
    return errors;
}

bool ends_a_fight(const Battle& before, const Battle& after) {
    return std::ranges::any_of(before.units, [&](const Shared<Unit>& was) {
        const Unit* now = was->opponents.empty() ? nullptr : after.unit(was->id);
        return now && now->opponents.empty();
    });
}

Trail& edit_trail(Battle& battle, Subject piece) {
    return piece.holder == Holder::Unit ? battle.units[piece.index].edit().trail
                                        : battle.characters[piece.index].edit().trail;
}

std::vector<Subject> pieces_with_excuses(const Battle& battle) {
    std::vector<Subject> pieces = battle.subjects(Holder::Unit);
    std::ranges::copy(battle.subjects(Holder::Character), std::back_inserter(pieces));
    std::erase_if(pieces, [&](Subject each) { return battle.piece_at(each)->trail.excused.empty(); });
    return pieces;
}

int turns_later(const Battle& battle, int turns) {
    return std::min(battle.turn, limits::whole_number - turns) + turns;
}

} // namespace

void excuse_what_rules_did(Step& step, const Battle& before) {
    Battle& after = step.battle;
    if (!before.stage || (!step.rules_moved && !ends_a_fight(before, after))) {
        return;
    }
    std::vector<Finding> errors = excusable_errors(step.survey_now());
    std::erase_if(errors,
                  [&](const Finding& each) { return is_excused(after, each) || is_own_overlap(each, before, after); });
    if (errors.empty()) {
        return;
    }
    Survey earlier(step.ruleset, before);
    for (const Finding& old : excusable_errors(earlier)) {
        if (!is_excused(before, old)) {
            std::erase_if(errors, [&](const Finding& each) { return each.key() == old.key(); });
        }
    }
    for (const Finding& error : errors) {
        for (const std::string& id : error.subjects) {
            Reprieve& reprieve = edit_trail(after, *after.subject(id)).excused[std::string(error.code)];
            reprieve = {turns_later(before, 1), std::max(reprieve.excess, excess_of(error).value_or(0))};
        }
    }
}

bool is_excused(const Battle& battle, const Finding& finding) {
    return !finding.subjects.empty() && std::ranges::all_of(finding.subjects, [&](const std::string& id) {
        const Piece* piece = battle.piece(id);
        if (!piece) {
            return false;
        }
        const auto excuse = piece->trail.excused.find(finding.code);
        return excuse != piece->trail.excused.end() && within(excess_of(finding).value_or(0), excuse->second.excess);
    });
}

void forget_needless_excuses(Step& step) {
    const std::vector<Subject> pieces = pieces_with_excuses(step.battle);
    if (pieces.empty()) {
        return;
    }
    const std::vector<Finding> errors = excusable_errors(step.survey_now());
    step.settle();
    for (const Subject piece : pieces) {
        std::erase_if(edit_trail(step.battle, piece).excused, [&](const auto& excuse) {
            return std::ranges::none_of(errors, [&](const Finding& each) {
                return each.code == excuse.first && has(each.subjects, step.battle.id_of(piece));
            });
        });
    }
}

void forget_spent_excuses(Step& step) {
    for (const Subject piece : pieces_with_excuses(step.battle)) {
        auto& excused = edit_trail(step.battle, piece).excused;
        const Unit* unit = step.battle.unit(step.battle.id_of(piece));
        if (unit && (is_routing(step.ruleset, *unit) || is_engaged(step.ruleset, *unit))) {
            // It may take all the next turn to rally or get free.
            for (auto& [code, reprieve] : excused) {
                reprieve.until_turn = turns_later(step.battle, 2);
            }
        }
        std::erase_if(excused, [&](const auto& excuse) { return excuse.second.until_turn <= step.battle.turn; });
    }
}

} // namespace sandtable::rules
