#include "upkeep.hpp"

#include "goals.hpp"
#include "place_names.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/rules/arrivals.hpp"
#include "sandtable/rules/scenario.hpp"

namespace sandtable::rules {
namespace {

Ids side_ids(const Setting& setting) {
    Ids ids(setting.sides.size());
    std::ranges::transform(setting.sides, ids.begin(), &Side::id);
    return ids;
}

std::string unknown_in_a_sentence(std::string_view what, std::string_view id, const Ids& known) {
    const std::string text = unknown_name(what, id, known);
    return text.ends_with('?') ? text : text + '.';
}

class ScenarioJudge {
public:
    explicit ScenarioJudge(Survey& survey) : survey_(survey), ruleset_(survey.ruleset), battle_(survey.battle) {}

    void judge(const Goal& goal) {
        const auto is_meant = [&](const Side& side) { return is_for(goal, side.id); };
        if (!goal.side.empty() && std::ranges::none_of(battle_.sides, is_meant)) {
            add_unknown("side", goal.side, side_ids(battle_));
        }
        for (const Side& side : battle_.sides) {
            const auto place = goal.needs_place() && is_meant(side) ? known_place(goal.place, side.id) : std::nullopt;
            if (place && goal.feat == Feat::Leaving && !place->edge) {
                add_error(goal.place, "leaving", messages::not_an_edge(place->name));
            }
            if (place && goal.feat == Feat::Holding && !place->regions.empty() &&
                goal.wins_at.value_or(0) > std::ssize(place->regions)) {
                add_error(goal.place, "holding",
                          messages::too_few_to_hold(feat_phrase(ruleset_, battle_, goal, *goal.wins_at)));
            }
        }
    }

    void judge(const Arrival& arrival) {
        for (const std::string& id : arrival.pieces) {
            const Piece* piece = battle_.piece(id);
            if (!piece && battle_.turn == 0) {
                add_unknown("piece", id, battle_.piece_ids());
            }
            if (!piece) {
                continue;
            }
            const auto place = known_place(arrival.by, piece->side);
            if (place && arrival.edge &&
                std::ranges::count(entrance_of(ruleset_, battle_, arrival, piece->side)->gates, *arrival.edge,
                                   &Gate::edge) == 0) {
                add_error(arrival.by, "edge", messages::road_misses_edge(place->name, edge_name(*arrival.edge)));
            }
            if (battle_.turn == 0 && !is_to_come(battle_, *piece)) {
                add(finding_on(*piece, code::early_arrival, messages::deployed_too_soon(*piece, arrival.turn), {},
                               Severity::Warning));
            }
        }
    }

    template <class Part>
    void judge_place(const Part& part, const Bounds& area) {
        if (!battle_.table_bounds().grown(noise).meets(area)) {
            add_error(part.id, "position", messages::place_off_table(part));
        }
    }

    void judge(const QueryOf& question) {
        const bool of_side = question.query == Query::Side;
        const auto has_it = [&](const Side& side) {
            return of_side ? normal_id(side.id) == question.id
                           : find_place(ruleset_, battle_, question.id, side.id).has_value();
        };
        if (of_side ? std::ranges::none_of(battle_.sides, has_it) : !std::ranges::all_of(battle_.sides, has_it)) {
            const std::string_view what = of_side ? "side" : "place";
            const Ids known = of_side ? side_ids(battle_) : place_ids(ruleset_, battle_);
            add({.code = code::missing_value,
                 .severity = Severity::Warning,
                 .message = messages::rules_name_unknown(unknown_in_a_sentence(what, question.id, known)),
                 .detail = std::string(what) + ' ' + question.id});
        }
    }

private:
    void add(Finding finding) {
        if (keys_.insert(finding.key()).second) {
            survey_.add(std::move(finding));
        }
    }

    void add_error(const std::string& id, std::string_view what, Message message) {
        add({.code = code::bad_scenario, .message = std::move(message), .detail = std::string(what) + ' ' + id});
    }

    void add_unknown(std::string_view what, const std::string& id, const Ids& known) {
        add_error(id, what, messages::scenario_lacks(unknown_in_a_sentence(what, id, known)));
    }

    std::optional<Place> known_place(const std::string& id, const std::string& side) {
        std::optional<Place> place = find_place(ruleset_, battle_, id, side);
        if (!place) {
            add_unknown("place", id, place_ids(ruleset_, battle_));
        } else if (place->regions.empty()) {
            add_error(id, "place", messages::none_of_kind(place->name));
        }
        return place;
    }

    Survey& survey_;
    const Ruleset& ruleset_;
    const Battle& battle_;
    std::set<std::string> keys_;
};

} // namespace

void judge_scenario(Survey& survey) {
    ScenarioJudge judge(survey);
    for (const Goal& goal : survey.battle.scenario.goals) {
        judge.judge(goal);
    }
    for (const Arrival& arrival : survey.battle.scenario.arrivals) {
        judge.judge(arrival);
    }
    for (const Objective& objective : survey.battle.scenario.objectives) {
        judge.judge_place(objective, {objective.at, objective.at});
    }
    for (const Zone& zone : survey.battle.scenario.zones) {
        judge.judge_place(zone, zone.area);
    }
    for (const Meaning& meaning : survey.ruleset.meanings) {
        if (const auto* question = std::get_if<QueryOf>(&meaning); question && is_about_places(question->query)) {
            judge.judge(*question);
        }
    }
}

void forget_absent_pieces(Battle& battle) {
    Scenario& scenario = battle.scenario;
    const auto is_absent = [&](const std::string& id) { return !battle.piece(id); };
    for (Arrival& arrival : scenario.arrivals) {
        std::erase_if(arrival.pieces, is_absent);
    }
    std::erase_if(scenario.arrivals, [](const Arrival& arrival) { return arrival.pieces.empty(); });
    std::erase_if(scenario.so_far.withdrawn, is_absent);
    std::erase_if(scenario.so_far.left_by, [&](const auto& each) { return is_absent(each.first); });
    std::erase_if(scenario.so_far.put_off, [&](const auto& each) { return is_absent(each.first); });
}

void carry_over_scenario(Battle& battle, const Scenario& was) {
    Scenario& scenario = battle.scenario;
    for (Arrival& arrival : scenario.arrivals) {
        std::ranges::transform(arrival.pieces, arrival.pieces.begin(),
                               [&](const std::string& id) { return battle.id_meant(id); });
    }
    if (scenario.so_far == ScenarioRecord()) {
        scenario.so_far = was.so_far;
    }
    if (scenario.turns != was.turns || scenario.goals != was.goals) {
        scenario.so_far.decided = false;
    }
    // A remark that an older file kept under this key gives way to a real scenario.
    for (Extra& extra : battle.extras) {
        if (extra.path == Ids{"scenario"} && scenario != Scenario()) {
            extra.path.front().insert(0, Extra::set_aside);
        }
    }
}

} // namespace sandtable::rules
