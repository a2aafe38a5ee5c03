#include "objectives.hpp"

#include "sandtable/model/names.hpp"
#include "sandtable/rules/places.hpp"

namespace sandtable::play {

namespace {

struct WantedPlace {
    Intent intent;
    bool takes_many = false;
};

void add_places(std::vector<WantedPlace>& wanted, const Field& field, std::string_view id, Feat feat) {
    constexpr double beyond_the_edge = 500;
    constexpr double safe_share = 0.5; // Of the reach of an objective, or of the size of an area.
    const std::optional<rules::Place> place = rules::find_place(field.ruleset, field.battle, id, field.side);
    for (std::size_t i = 0; place && i < place->regions.size(); ++i) {
        const Bounds bounds = place->regions[i].bounds();
        Intent intent{Intent::Aim::Occupy, nullptr, bounds.centre(),
                      safe_share * std::min(bounds.size().width, bounds.size().depth) / 2, place->name};
        for (const Objective& objective : field.battle.scenario.objectives) {
            intent.place_name =
                norm(objective.at - intent.place) < noise ? Message::plain(objective.label()) : intent.place_name;
        }
        if (place->edge && feat == Feat::Leaving) {
            intent.place = intent.place - ahead_of(rules::facing_inward(*place->edge)) * beyond_the_edge;
        }
        wanted.push_back({std::move(intent), feat != Feat::Holding});
    }
}

std::vector<WantedPlace> wanted_places(const Field& field) {
    const Scenario& scenario = field.battle.scenario;
    std::vector<WantedPlace> wanted;
    for (const Goal& goal : scenario.goals) {
        if (goal.needs_place() && (goal.points > 0 || goal.wins_at) &&
            (goal.side.empty() || normal_id(goal.side) == normal_id(field.side))) {
            add_places(wanted, field, goal.place, goal.feat);
        }
    }
    if (scenario.goals.empty() && !scenario.objectives.empty()) { // The ruleset's own score may count them.
        add_places(wanted, field, any_objective, Feat::Holding);
    }
    return wanted;
}

/// Shooters hold a place badly, and guns worse.
double turns_to_take(const Troops& troops, const Intent& place) {
    constexpr double turns_for_shooters = 1.5;
    constexpr double turns_for_guns = 6;
    const double run = std::max(0.0, norm(troops.body.nearest(place.place) - place.place) - place.within);
    const BattleRole role = troops.abilities->role;
    return run / troops.abilities->move + (role == BattleRole::Artillery  ? turns_for_guns
                                           : role == BattleRole::Shooters ? turns_for_shooters
                                                                          : 0);
}

} // namespace

std::vector<Intent> objectives_of(const Field& field) {
    const std::vector<WantedPlace> wanted = wanted_places(field);
    std::vector<Intent> intents(wanted.size());
    std::ranges::transform(wanted, intents.begin(), &WantedPlace::intent);
    return intents;
}

std::vector<std::optional<Intent>> share_out_objectives(const Field& field, const std::vector<Party>& parties) {
    const std::vector<WantedPlace> wanted = wanted_places(field);
    std::vector<std::optional<Intent>> errands(parties.size());
    std::vector<std::tuple<bool, double, std::size_t, const Troops*>> bids;
    std::vector<std::size_t> room;
    for (const WantedPlace& place : wanted) {
        for (const Troops& troops : field.friends) {
            const double turns = turns_to_take(troops, place.intent);
            // One that fights elsewhere is no use, but one that fights there holds it.
            if (!troops.routing && (!troops.engaged || turns < 1)) {
                bids.emplace_back(place.takes_many, turns, room.size(), &troops);
            }
        }
        room.push_back(place.takes_many ? (field.friends.size() + 1) / 2 : 1);
    }
    std::ranges::sort(bids);
    std::vector<const Troops*> sent;
    for (const auto& [takes_many, turns, place, troops] : bids) {
        const auto party =
            std::ranges::find_if(parties, [&, troops = troops](const Party& each) { return each.has(*troops); });
        const bool is_asked = party != parties.end();
        if (room[place] == 0 || std::ranges::count(sent, troops) > 0 ||
            (is_asked && errands[party - parties.begin()])) {
            continue;
        }
        room[place] -= std::min(room[place], is_asked ? party->members.size() : 1);
        sent.push_back(troops);
        if (is_asked) {
            errands[party - parties.begin()] = wanted[place].intent;
        }
    }
    return errands;
}

} // namespace sandtable::play
