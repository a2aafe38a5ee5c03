#pragma once

#include "pieces_json.hpp"

// The parts of a battle besides its pieces, as both its file and the actions that edit it hold them.
namespace sandtable::io {

/// Each side's general is as it is written.
[[nodiscard]] Setting read_setting(Fields& keys, const Ruleset& ruleset);
[[nodiscard]] std::vector<Side> read_sides(const Field& list, const Ruleset& ruleset);
[[nodiscard]] std::vector<Terrain> read_terrain(const Field& list, const Ruleset& ruleset);
[[nodiscard]] std::vector<Picture> read_pictures(const Field& list);
/// The ends must be among `pieces`, if those are given.
[[nodiscard]] std::vector<PinnedMeasure> read_measures(const Field& list, const std::optional<Ids>& pieces = {});

void write_setting(Sparse& out, const Setting& setting);
[[nodiscard]] Json terrain_json(const Terrain& terrain);
/// Each `on` is spelt as the one of `pieces` that it means. It may name a piece that is gone.
[[nodiscard]] Markers read_markers(const Field& list, const Forces& pieces = {});
[[nodiscard]] Json marker_json(const Marker& marker);
[[nodiscard]] Json picture_json(const Picture& picture);
[[nodiscard]] Json pinned_measure_json(const PinnedMeasure& measure);

[[nodiscard]] std::vector<Sketch> read_sketches(const Field& list);
[[nodiscard]] Json sketch_json(const Sketch& sketch);

} // namespace sandtable::io
