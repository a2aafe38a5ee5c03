#include "rules/checks/close_calls.hpp"
#include "sandtable/model/messages/command.hpp"
#include "sandtable/rules/leadership.hpp"

namespace sandtable::rules {
namespace {

double touching_reach(const Survey& survey) {
    return survey.tolerance.length + survey.most_doubt + noise;
}

std::vector<std::size_t> units_in_contact(Survey& survey, std::size_t leader) {
    const Character& character = *survey.battle.characters[leader];
    const Footprint& base = survey.report.characters[leader].footprint;
    if (base.empty()) {
        return {};
    }
    if (character.joined()) {
        return {survey.unit_numbers.at(character.leads)};
    }
    const double tolerance = survey.tolerance.length;
    const auto touches = [&](std::size_t number) {
        const Piece& unit = survey.piece(number);
        if (unit.side != character.side) {
            return false;
        }
        const auto line =
            shortest_line(base, survey.footprint(number), tolerance + doubt_between(survey.battle, character, &unit));
        return line && (within(line->length(), tolerance) ||
                        keeps_limit(survey, {code::touching, character, &unit, line->length(), tolerance, line}));
    };
    std::vector<std::size_t> touched = survey.report.units_meeting(base.bounds().grown(touching_reach(survey)));
    std::erase_if(touched, std::not_fn(touches));
    return touched;
}

std::optional<Finding> objection_to(const Survey& survey, std::size_t leader, std::size_t number) {
    const Character& character = *survey.battle.characters[leader];
    const Unit& unit = *survey.battle.units[number];
    if (auto objection = direct_objection(survey.ruleset, character, unit)) {
        return objection;
    }
    const auto others = std::ranges::count_if(survey.report.characters[leader].members, [&](std::size_t member) {
        return member != number && survey.report.units[member].controller == leader;
    });
    if (!survey.ruleset.direct->limited || others < capacity_of(survey.ruleset, character)) {
        return std::nullopt;
    }
    return finding_on(unit, code::command_capacity,
                      messages::capacity_taken_up(character, unit, capacity_phrase(survey.ruleset, character), others),
                      survey.ruleset.direct->citation);
}

void warn_of(Survey& survey, const Character& character, std::string_view code, Message message,
             std::optional<Citation> citation) {
    survey.add(finding_on(character, code, std::move(message), std::move(citation), Severity::Warning));
}

/// The unit that he would direct if no other character did.
std::optional<std::size_t> choice_of(Survey& survey, std::size_t leader) {
    const Character& character = *survey.battle.characters[leader];
    std::vector<std::size_t> willing;
    std::optional<Finding> refusal;
    for (const std::size_t number : units_in_contact(survey, leader)) {
        auto objection = objection_to(survey, leader, number);
        if (!objection && survey.piece(number).id == character.leads) {
            return number;
        }
        if (!objection) {
            willing.push_back(number);
        } else if (!refusal) {
            refusal = std::move(objection);
        }
    }
    if (willing.empty()) {
        if (refusal) {
            warn_of(survey, character, code::direct_refused, messages::no_direct_control(refusal->message),
                    refusal->citation);
        }
        return std::nullopt;
    }
    if (willing.size() > 1) {
        std::vector<std::string> names(willing.size());
        std::ranges::transform(willing, names.begin(), [&](std::size_t unit) { return survey.piece(unit).label(); });
        warn_of(survey, character, code::direct_ambiguous,
                messages::touches_several(character, list_of(names), names.front()), survey.ruleset.direct->citation);
    }
    return willing.front();
}

bool in_front_rank(const Survey& survey, const Character& character, const UnitReport& unit) {
    if (character.joined()) {
        return true;
    }
    const Pose local = Frame(*unit.at).to_local(*character.at);
    return within(std::abs(local.position.y), survey.tolerance.length) &&
           within(std::abs(turn_between(0, local.facing)), survey.tolerance.angle);
}

} // namespace

void judge_direct_control(Survey& survey) {
    if (!survey.ruleset.direct) {
        return;
    }
    const auto& characters = survey.battle.characters;
    const auto precedence = [&](std::size_t leader) {
        return stat_of(survey.ruleset, *characters[leader], survey.ruleset.precedence);
    };
    // Everyone chooses before any control changes hands, so the order of the characters decides only ties.
    survey.run(Pass::Choices, characters.size(), [&](std::size_t leader) {
        survey.commands[leader].choice = choice_of(survey, leader);
        return survey.place_of_brigade(leader).grown(touching_reach(survey));
    });
    std::map<std::size_t, std::size_t> leaders;
    for (std::size_t leader = 0; leader < characters.size(); ++leader) {
        if (const auto unit = survey.commands[leader].choice) {
            std::size_t& best = leaders.try_emplace(*unit, leader).first->second;
            if (precedence(leader) > precedence(best)) {
                best = leader;
            }
        }
    }
    for (const auto& [number, leader] : leaders) {
        const Character& character = *characters[leader];
        UnitReport& unit = survey.report.units[number];
        unit.control = Control::Direct;
        unit.controller = leader;
        survey.report.characters[leader].directs = number;
        if (survey.battle.units[number]->brigade != character.id) {
            ++survey.report.characters[leader].capacity_used;
        }
        if (!in_front_rank(survey, character, unit)) {
            warn_of(survey, character, code::leader_place,
                    messages::leader_out_of_place(character, survey.piece(number)), survey.ruleset.direct->citation);
        }
    }
}

} // namespace sandtable::rules
