#include "sandtable/rules/scenario.hpp"

#include "goals.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/rules/arrivals.hpp"

namespace sandtable::rules {
namespace {

/// One that the battle lacks is known by its id.
Place place_of_goal(const Ruleset& ruleset, const Battle& battle, const Goal& goal) {
    const auto side = std::ranges::find_if(battle.sides, [&](const Side& each) { return is_for(goal, each.id); });
    return find_place(ruleset, battle, goal.place, side == battle.sides.end() ? std::string() : side->id)
        .value_or(Place{goal.place, Message::plain(goal.place)});
}

Message whereabouts(const Place& place) {
    return place.kind == Place::Kind::Area ? messages::in_place(place.name) : messages::at_place(place.name);
}

Message winner_phrase(const Battle& battle, const Goal& goal) {
    if (goal.side.empty()) {
        return battle.sides.size() > 2 ? messages::any_of_many_sides() : messages::any_side();
    }
    const auto side = std::ranges::find_if(battle.sides, [&](const Side& each) { return is_for(goal, each.id); });
    return Message::plain(side == battle.sides.end() ? goal.side : side->label());
}

/// What earns the goal's points once.
Message rate_phrase(const Ruleset& ruleset, const Battle& battle, const Goal& goal) {
    const Place place = place_of_goal(ruleset, battle, goal);
    const auto& when = goal.each_turn ? messages::as_each_turn_ends : messages::at_the_end;
    switch (goal.feat) {
    case Feat::Holding:
        return when(place.each.empty() ? messages::feat_holding(place.name) : messages::each_held(place.each));
    case Feat::UnitsIn:
        return when(messages::each_unit_there(whereabouts(place)));
    case Feat::Leaving:
        return messages::each_unit_leaving(place.name);
    case Feat::UnitsDestroyed:
        return messages::each_unit_destroyed();
    case Feat::PointsDestroyed:
        return messages::each_point_destroyed();
    default:
        return feat_phrase(ruleset, battle, goal, 1);
    }
}

/// A piece that is gone is named as it last was.
std::string last_label(const Battle& battle, const std::string& id) {
    for (auto turn = battle.past_turns.rbegin(); turn != battle.past_turns.rend() && !battle.piece(id); ++turn) {
        if ((*turn)->piece(id)) {
            return (*turn)->label_of(id);
        }
    }
    return battle.label_of(id);
}

} // namespace

Message points_phrase(double points) {
    return points == 1 ? messages::one_point() : messages::some_points(format_number(points));
}

Message feat_phrase(const Ruleset& ruleset, const Battle& battle, const Goal& goal, double count) {
    const Place place = place_of_goal(ruleset, battle, goal);
    const long long whole = std::llround(count);
    switch (goal.feat) {
    case Feat::Holding:
        return messages::feat_holding(place.each.empty() ? place.name : Message::plain(counted(whole, place.each)));
    case Feat::UnitsIn:
        return messages::feat_units_there(whole, whereabouts(place));
    case Feat::Leaving:
        return messages::feat_leaving(whole, place.name);
    case Feat::UnitsDestroyed:
        return messages::feat_units_destroyed(whole);
    case Feat::PointsDestroyed:
        return messages::feat_points_destroyed(format_number(count));
    case Feat::Breaking:
        return messages::feat_breaking(goal.share);
    case Feat::Lasting:
        break;
    }
    return messages::feat_lasting();
}

Message describe_end(const Ruleset& ruleset, const Battle& battle) {
    const Scenario& scenario = battle.scenario;
    if (!scenario.turns && !ruleset.victory) {
        return messages::scenario_has_no_end();
    }
    const Message end =
        scenario.turns ? messages::scenario_length(*scenario.turns) : messages::scenario_ends_by_rules();
    if (scenario.goals.empty()) {
        return end.then(ruleset.victory ? messages::rules_name_winner() : messages::nothing_names_winner());
    }
    const bool scores = std::ranges::any_of(scenario.goals, [](const Goal& goal) { return goal.points != 0; });
    return end.then(scores ? messages::most_points_win() : messages::otherwise_drawn());
}

Message describe(const Ruleset& ruleset, const Battle& battle, const Goal& goal) {
    const Message side = winner_phrase(battle, goal);
    const Message scores = goal.points != 0 || !goal.wins_at ? messages::points_to(points_phrase(goal.points), side,
                                                                                   rate_phrase(ruleset, battle, goal))
                                                             : Message();
    return scores.then(goal.wins_at ? messages::outright_to(side, feat_phrase(ruleset, battle, goal, *goal.wins_at))
                                    : Message());
}

Message describe(const Ruleset& ruleset, const Battle& battle, const Arrival& arrival) {
    std::vector<std::string> names(arrival.pieces.size());
    std::ranges::transform(arrival.pieces, names.begin(),
                           [&](const std::string& id) { return last_label(battle, id); });
    return messages::arrival_due(arrival.turn, way_of(ruleset, battle, arrival), list_of(names));
}

Message describe(const Ruleset& ruleset, const Battle& /*battle*/, const Objective& objective) {
    return messages::objective_held_by(objective, Stated{reach_of(ruleset, objective)});
}

Message describe(const Ruleset& /*ruleset*/, const Battle& /*battle*/, const Zone& zone) {
    return messages::zone_of_size(zone, Measured{zone.area.size().width}, Measured{zone.area.size().depth});
}

Message describe_points(const SideScore& score) {
    const Message points = points_phrase(score.points.value_or(0));
    if (score.reasons.size() > 1) {
        return messages::points_in_parts(points, MessageList{Join::Semicolons, score.reasons});
    }
    return score.reasons.empty() ? points : score.reasons.front();
}

Message describe(const Battle& battle, const SideScore& score) {
    return messages::side_has_points(battle.sides[score.side], describe_points(score));
}

std::vector<Message> describe_scenario(const Ruleset& ruleset, const Battle& battle) {
    const Scenario& scenario = battle.scenario;
    std::vector<Message> sentences;
    if (scenario.decides()) {
        sentences.push_back(describe_end(ruleset, battle));
    }
    const auto add_all = [&](const auto& parts) {
        std::ranges::transform(parts, std::back_inserter(sentences),
                               [&](const auto& part) { return describe(ruleset, battle, part); });
    };
    add_all(scenario.goals);
    add_all(scenario.objectives);
    add_all(scenario.zones);
    add_all(scenario.arrivals);
    return sentences;
}

} // namespace sandtable::rules
