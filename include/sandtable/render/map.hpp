#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"
#include "sandtable/render/viewport.hpp"

#include <QColor>
#include <QImage>

class QPainter;
class QPainterPath;

// The one painter, for the screen, PNG, SVG and PDF alike. Everything is drawn in the viewport's pixels.
namespace sandtable::render {

struct MapOptions {
    LengthUnit unit = LengthUnit::Centimetre;
    bool names = true;
    bool sparse = false;               ///< Only the chosen piece has a label.
    bool save_ink = false;             ///< Pale tints on white, with no pictures.
    bool backdrop = true;              ///< False leaves the cloth and the pictures on it to the caller.
    bool rulers = false;               ///< With a scale bar, and a grid on the cloth.
    QColor surround{0xe4, 0xe1, 0xd6}; ///< Of what lies off the table. The cloth is the same in light and dark.
    bool operator==(const MapOptions&) const = default;
};

struct Map {
    const Ruleset& ruleset;
    const Battle& battle;
    const Report& report;
    Viewport view;
    MapOptions options;
    Bounds wanted = everywhere; ///< Pieces that are wholly outside it are left out.

    /// Whether a piece is on the table and in view.
    [[nodiscard]] bool shows_unit(std::size_t index) const;
    [[nodiscard]] bool shows_character(std::size_t index) const;
};

/// The width of the rulers along the top and left, in pixels.
inline constexpr double ruler_width = 20;

namespace colours {
inline const QColor ink(0x22, 0x25, 0x29);
inline const QColor paper(0xfb, 0xf7, 0xea);
inline const QColor cloth(0xc2, 0xcb, 0xa3);
inline const QColor gold(0xf2, 0xc2, 0x3e);
inline const QColor selection(0xff, 0xd4, 0x4d);
inline const QColor error(0xb0, 0x22, 0x1a);
inline const QColor warning(0x9a, 0x5a, 0x00);
inline const QColor measure(0x22, 0x2c, 0x44);
inline const QColor command(0x1d, 0x5c, 0x3a);
} // namespace colours

[[nodiscard]] QColor side_colour(const Setting& setting, std::string_view side);

/// White or dark lettering, whichever can be read on that colour.
[[nodiscard]] QColor legible_on(const QColor& colour);
/// A colour as it fills an area.
[[nodiscard]] QColor fill_colour(const QColor& colour, const MapOptions& options);
[[nodiscard]] QColor surround_colour(const MapOptions& options);

/// A picture of the battle, decoded and kept for next time. Null if it cannot be read.
[[nodiscard]] QImage pixels_of(const Picture& picture, const Battle& battle);
/// Lays pixels over an area of the table, turned as the table is.
void paint_picture(QPainter& painter, const Viewport& view, const Bounds& area, const QImage& pixels);
/// The cloth and the pictures on it, with no terrain.
void paint_backdrop(QPainter& painter, const Map& map);
/// What stands still: the cloth, the table's edge, pictures, terrain and deployment zones.
void paint_ground(QPainter& painter, const Map& map);
void paint_pieces(QPainter& painter, const Map& map);
/// The pieces as pale, named outlines, to lie over others.
void paint_ghost(QPainter& painter, const Map& map);
/// The reach of command round the chosen pieces, and the links of their brigades. Goes under the pieces.
void paint_command(QPainter& painter, const Map& map, const Ids& chosen);
/// The ground that those cover.
[[nodiscard]] Bounds command_bounds(const Map& map, const Ids& chosen);
/// An arrow to each unit from where it stood `before`, if it has moved.
void paint_moves(QPainter& painter, const Map& map, const Forces& before);
/// One side's arrows and notes. Answers their lines, for names to keep off.
QList<QLineF> paint_sketches(QPainter& painter, const Map& map, std::string_view side);
/// An outline round each of the chosen pieces.
void paint_selection(QPainter& painter, const Map& map, const Ids& chosen);
/// The labels of one picture, for the next to keep while a piece is dragged. They then stay put, and cost no search.
struct KeptLabels;
/// Marks what is at fault and writes the names and the measures, clear of the pieces, of each other and of the lines
/// and points in `keep_off`. Choosing a piece moves no name; it adds the measures of the warnings about that piece.
void paint_annotations(QPainter& painter, const Map& map, const Ids& chosen = {}, const QList<QLineF>& keep_off = {},
                       std::shared_ptr<KeptLabels>* kept = nullptr);
/// A scenario's flags and arrows with their names, but not who holds what. For a map that has no annotations.
void paint_scenario(QPainter& painter, const Map& map);
/// The rulers and the scale bar, if the options ask for them.
void paint_rulers(QPainter& painter, const Map& map);
/// The ground, the pieces, their annotations and the rulers.
void paint_map(QPainter& painter, const Map& map);

/// One unit's stands, wherever they are.
void paint_unit(QPainter& painter, const Viewport& view, const Ruleset& ruleset, const Unit& unit,
                const Arrangement& arrangement, const QColor& colour);
/// A unit on its own on a clear ground, facing the top, as large as fits. `size` is in pixels before `pixel_ratio`.
[[nodiscard]] QImage unit_picture(const Ruleset& ruleset, Unit unit, const QColor& colour, QSize size,
                                  double pixel_ratio);

/// The line that runs `distance` from the nearest base, on the screen.
[[nodiscard]] QPainterPath outline_at(const Viewport& view, const Footprint& footprint, double distance);
/// A short text on a pill of that colour, kept on the surface.
void paint_tag(QPainter& painter, const Viewport& view, QPointF centre, const QString& text,
               const QColor& colour = colours::ink);
/// A measure's line and its length; nothing if either end is not on the table.
void paint_measure(QPainter& painter, const Map& map, const PinnedMeasure& measure);
/// A line with a tick at each end.
void paint_measure_line(QPainter& painter, const Viewport& view, const Segment& line, const QColor& colour,
                        Qt::PenStyle style = Qt::SolidLine);

} // namespace sandtable::render
