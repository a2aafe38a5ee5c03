#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

#include <QDir>
#include <QSize>

#include <functional>

namespace sandtable::bench {

inline constexpr QSize screen_size(1920, 1080);

/// A legal battle of that many named units of 20 bases, at assorted angles, in brigades of four, with terrain.
[[nodiscard]] Game grand_battle(int units);
/// The same in its first turn, with a move of 24 cm for each unit and 6 cm more in a charge.
[[nodiscard]] Game in_play(Game game);

/// Two armies of half that many units each, drawn up on a made table within a charge of each other. Half of them shoot.
[[nodiscard]] Game armies_face_to_face(int units, const QString& ruleset);

struct ThreatTimes {
    double switching_on = 0;
    double median_step = 0;
    double slow_step = 0; ///< One step in twenty is slower.
    double threats_a_step = 0;
};
/// In milliseconds, over drags of twenty of the first side's units.
[[nodiscard]] ThreatTimes threat_times(const Game& game);

struct Growth {
    std::string work;
    std::string counted;
    int smaller = 0;
    std::function<double(int)> time_ms;
};
[[nodiscard]] std::vector<Growth> growths();

/// The median time of some runs, in milliseconds. It repeats `work` for about half a second, and at least 5 times.
[[nodiscard]] double median_ms(const std::function<void()>& work);

/// GEOS finding just the pairs of units within 5 cm: each unit a collection of its bases, an STRtree, GEOSDistance.
[[nodiscard]] double geos_pairs_ms(const Report& report);
/// A frame of a plain QGraphicsView with every base as an antialiased item, and the whole table in view.
[[nodiscard]] double graphics_view_frame_ms(const Game& game, const Report& report);

/// Writes `before.battle.json` and two JPEGs of its table, each of 12 megapixels, in which one card is missing.
void take_photographs(const QDir& folder);
/// All that `observe` does with such a folder.
void observe_photographs(const QDir& folder, const QString& output);
/// The AprilTag library alone on those pictures at full size, once they are decoded.
[[nodiscard]] double tag_detector_ms(const QDir& folder);

} // namespace sandtable::bench
