#pragma once

#include "sandtable/render/map.hpp"
#include "sandtable/rules/views.hpp"

#include <QString>

#include <functional>
#include <map>

// Each of these needs a QGuiApplication.
namespace sandtable::render {

inline constexpr int usual_export_width = 1800;

/// Writes the whole table and its legend as PNG, SVG or PDF, by the path's ending. Throws io::FileError.
void export_map(const rules::Handout& handout, const QString& path, int width, LengthUnit unit);

/// Draws over the pieces of a map, and returns the lines that its names must keep off.
using Overlay = std::function<QList<QLineF>(QPainter&, const Map&)>;
/// The layers of maps, such as the ground or a picture, that a web page already holds, each with its number.
using SvgLayers = std::map<QString, std::size_t>;
/// The text of an SVG file of the whole table and its legend. Maps that go into one web page share `written`, so that
/// what they have in common is in it once.
[[nodiscard]] QByteArray map_as_svg(const rules::Handout& handout, int width, LengthUnit unit,
                                    const Overlay& overlay = {}, SvgLayers* written = nullptr);

/// The room that the key to the sides, troops and terrain on the table needs, at the map's width.
[[nodiscard]] double legend_height(const Map& map);
/// Paints that key directly below the map.
void paint_legend(QPainter& painter, const Map& map);

/// A user's text on one line, without control characters.
[[nodiscard]] QString one_line(const std::string& text);

} // namespace sandtable::render
