#pragma once

#include "sandtable/io/battle_file.hpp"
#include "support/scratch.hpp"

#include <random>

namespace sandtable::support {

/// A game of Fantasy Warlord between `crown` and `hills`.
inline Game crossroads() {
    return io::load_battle(source_path("tests/server/crossroads.battle.json"));
}

/// Changes what only the Hill Clans and the umpire may know.
inline void change_secrets(Game& game, std::mt19937& random) {
    Battle& battle = game.battle;
    const auto below = [&](unsigned limit) { return static_cast<double>(random() % limit); };
    std::erase_if(battle.units, [](const auto& unit) { return unit->hidden; });
    battle.markers.edit().clear();
    for (auto i = random() % 3; i > 0; --i) {
        Unit ambush = *battle.unit("hearthguard");
        ambush.id = "ambush-" + std::to_string(i);
        ambush.name = "Ambush " + std::to_string(random());
        ambush.hidden = true;
        ambush.at = Pose{{300 + below(600), 500 + below(200)}, below(360)};
        battle.units.insert(battle.units.begin() + static_cast<int>(below(8)), ambush);
        battle.markers.edit().push_back({.tag = 580 + static_cast<int>(i), .size = 20, .on = ambush.id});
    }
    std::erase_if(battle.characters, [](const auto& character) { return character->hidden; });
    if (random() % 2 == 0) {
        Character spy = *battle.character("chieftain");
        spy.id = spy.name = "spy";
        spy.hidden = true;
        spy.leads = "clansmen";
        battle.characters.emplace_back(spy);
    }
    count_joiners(*game.ruleset, battle, battle);
    for (auto& unit : battle.units) {
        if (unit->side == "hills") {
            const std::array orders{HeldOrders(), HeldOrders{{"hold"}}, HeldOrders{{"advance", "", below(100)}},
                                    HeldOrders{{"charge", "archers"}}};
            unit.edit().orders = orders.at(random() % orders.size());
            unit.edit().notes = std::to_string(random());
        }
    }
    battle.notes = std::to_string(random());
    battle.sketches = {{"hills", {below(900), below(900)}, {}, "Ambush here"}};
    battle.plans = std::vector<Plan>{{battle.of_side("hills"), "hills", std::to_string(random())}};
    battle.log.edit().push_back({Message::plain(std::to_string(random())), {}, true, {.umpire = true}});
    battle.log.edit().push_back({.message = Message::plain(std::to_string(random())), .audience = {"hills"}});
}

} // namespace sandtable::support
