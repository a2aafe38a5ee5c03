#include "scenario_json.hpp"

#include "sandtable/rules/places.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

template <class T, class Read>
std::vector<T> read_parts(const Field& list, const Read& read, std::size_t most = Scenario::most_of_each) {
    std::vector<T> parts;
    for (const Field& field : list.items(most)) {
        field.object([&](Fields& keys) { read(keys, parts.emplace_back()); });
    }
    return parts;
}

std::string new_id(const Field& field, std::set<std::string>& taken) {
    std::string id = field.id();
    if (field && !taken.insert(normal_id(id)).second) {
        field.fail(fmt::format("the id \"{:.80}\" is taken by another place", id));
    }
    return id;
}

void read_arrival(Fields& keys, Arrival& arrival, std::set<std::string>& coming) {
    const Field pieces = keys.need("pieces");
    for (const Field& piece : pieces.one_or_more(limits::units)) {
        if (!coming.insert(arrival.pieces.emplace_back(piece.id())).second) {
            piece.fail(fmt::format("\"{:.80}\" arrives twice", arrival.pieces.back()));
        }
    }
    if (pieces && arrival.pieces.empty()) {
        pieces.fail("needs at least one piece");
    }
    arrival.turn = keys.need("turn").whole(1);
    arrival.by = keys.need("by").id();
    keys.set("edge", arrival.edge, &Field::choice<TableEdge>);
}

void read_goal(Fields& keys, Goal& goal) {
    goal.feat = keys.need("for").choice<Feat>();
    const auto only_if = [&](bool fits, std::string_view key) {
        const Field field = keys[key];
        if (field && !fits) {
            field.fail(fmt::format(R"("{}" does not go with "for": "{}")", key, spelling(goal.feat)));
        }
        return field;
    };
    goal.side = keys["side"].text();
    if (goal.feat == Feat::Holding && !keys["place"]) {
        goal.place = any_objective;
    } else {
        goal.place = (goal.needs_place() ? keys.need("place") : only_if(false, "place")).id();
    }
    if (const Field count = only_if(goal.feat != Feat::Lasting, "wins_at")) {
        goal.wins_at = count.whole(1, goal.feat == Feat::Breaking ? 1 : limits::whole_number);
        goal.points = 0;
    }
    keys.set("points", goal.points, &Field::number, -limits::whole_number, limits::whole_number);
    goal.each_turn = only_if(goal.can_recur(), "each_turn").boolean();
    if (const Field share = only_if(goal.feat == Feat::Breaking, "share")) {
        goal.share = share.whole(1, 100);
    }
}

void read_so_far(Fields& keys, ScenarioRecord& record) {
    const auto read_award = [](Fields& own, Award& award) {
        award = {own.need("turn").whole(0), own.need("side").id(), own.need("points").number(-unbounded, unbounded)};
    };
    record.awards = read_parts<Award>(keys["awards"], read_award, limits::json_values);
    for (const auto& [id, edge] : keys["left_by"].members()) {
        record.left_by[id] = edge.choice<TableEdge>();
    }
    for (const auto& [id, turn] : keys["put_off"].members()) {
        record.put_off[id] = turn.whole(0);
    }
    record.withdrawn = keys["withdrawn"].ids();
    record.decided = keys["decided"].boolean();
}

Json goal_json(const Goal& goal) {
    Sparse out;
    out.always("for", spelling(goal.feat))("side", goal.side)("place", goal.place).always("points", goal.points);
    return out("each_turn", goal.each_turn)("wins_at", goal.wins_at)("share", goal.share, Goal::usual_share).with();
}

Json so_far_json(const ScenarioRecord& record) {
    Sparse out;
    out.list("awards", record.awards, [](const Award& award) {
        return Json::Object{{"turn", award.turn}, {"side", award.side}, {"points", award.points}};
    });
    out("left_by", record.left_by)("put_off", record.put_off)("withdrawn", record.withdrawn);
    return out("decided", record.decided).with();
}

} // namespace

Scenario read_scenario(const Field& field) {
    Scenario scenario;
    const Ids built_in = rules::built_in_place_ids();
    std::set<std::string> places(built_in.begin(), built_in.end());
    std::set<std::string> coming;
    field.object([&](Fields& keys) {
        keys.set("turns", scenario.turns, &Field::whole, 1, limits::whole_number);
        scenario.objectives = read_parts<Objective>(keys["objectives"], [&](Fields& own, Objective& objective) {
            objective = {new_id(own.need("id"), places), own["name"].text(), own.need("at").point()};
            own.set("within", objective.within, &Field::length, 0, limits::table_side);
        });
        scenario.zones = read_parts<Zone>(keys["zones"], [&](Fields& own, Zone& zone) {
            zone = {new_id(own.need("id"), places), own["name"].text(), own.need("area").area()};
        });
        scenario.arrivals = read_parts<Arrival>(
            keys["arrivals"], [&](Fields& own, Arrival& arrival) { read_arrival(own, arrival, coming); });
        scenario.goals = read_parts<Goal>(keys["goals"], read_goal);
        keys["so_far"].object([&](Fields& own) { read_so_far(own, scenario.so_far); });
    });
    return scenario;
}

void respell_arrivals(Battle& battle) {
    for (Arrival& arrival : battle.scenario.arrivals) {
        std::ranges::transform(arrival.pieces, arrival.pieces.begin(),
                               [&](const std::string& id) { return battle.id_meant(id); });
    }
}

Json scenario_json(const Scenario& scenario) {
    Sparse out;
    out("turns", scenario.turns).list("goals", scenario.goals, goal_json);
    out.list("objectives", scenario.objectives, [](const Objective& each) {
        return Sparse()("id", each.id)("name", each.name).always("at", json_of(each.at))("within", each.within).with();
    });
    out.list("zones", scenario.zones,
             [](const Zone& each) { return Sparse()("id", each.id)("name", each.name)("area", each.area).with(); });
    out.list("arrivals", scenario.arrivals, [](const Arrival& each) {
        return Sparse()("pieces", each.pieces).always("turn", each.turn)("by", each.by)("edge", each.edge).with();
    });
    return out.unless_empty("so_far", so_far_json(scenario.so_far)).with();
}

} // namespace sandtable::io
