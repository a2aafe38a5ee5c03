#pragma once

#include "sandtable/rules/markers.hpp"
#include "support/scene.hpp"
#include "vision/studio.hpp"

namespace sandtable::studio {

/// Three units and a character a side, with their markers. `a` stands on a hill.
inline support::Scene marked_table() {
    support::Scene scene = support::Scene::fantasy_warlord();
    scene.unit("a", "name: Axes, move: 100, at: [400, 900, 10]")
        .unit("b", "name: Bows, move: 100, at: [900, 850, 350]");
    scene.unit("c", "name: Clubs, move: 100, at: [1400, 900, 0]").character("maud", "at: [1150, 1000, 0]");
    scene.unit("x", "side: blue, at: [400, 300, 170]").unit("y", "side: blue, at: [900, 350, 185]");
    scene.unit("z", "side: blue, at: [1400, 300, 180]").character("vash", "side: blue, at: [650, 200, 180]");
    scene.terrain("hill", {280, 820}, {240, 220});
    return scene.play(Action{rules::missing_markers(scene.battle())});
}

/// The same after Bows have gone 8 cm and Maud 5 cm.
inline support::Scene table_after_moves() {
    return marked_table().play("{do: move, id: b, dy: -80}, {do: move, id: maud, dx: 30, dy: -40}");
}

/// The marked table, which is really 1800 by 1200, entered as another size.
inline Game entered_as(Size table) {
    support::Scene scene = marked_table();
    Setting setting = scene.battle();
    setting.table = table;
    return scene.play(Action{act::SetUp{setting}}).game();
}

inline int tag_of(const Game& game, const std::string& piece) {
    return rules::marker_on(*game.battle.markers, piece)->tag;
}

inline Flat& with_tag(Flats& flats, int tag) {
    return *std::ranges::find(flats, tag, &Flat::tag);
}

} // namespace sandtable::studio
