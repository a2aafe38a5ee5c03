#pragma once

#include "sandtable/render/export.hpp"

// Charts, painted in the same way for the screen and for SVG. Painting needs a QGuiApplication.
namespace sandtable::render {

struct ChartColours {
    QColor ground = Qt::white;
    QColor ink = colours::ink;
    QColor quiet{0x66, 0x6b, 0x72};
};

/// Paints from the origin at a width, and answers the height. With no painter it only measures.
using Chart = std::function<double(QPainter*, double, const ChartColours&)>;

/// One cell of a table. Its bar and its range are shares of the column's width.
struct Figure {
    QString text;
    std::optional<double> bar;
    std::optional<std::pair<double, double>> range;
};

struct FigureRow {
    enum class Level { Heading, Item, Part };

    QString label;
    std::vector<Figure> figures;
    QColor colour; ///< Of its bars and, for a heading, of a mark before it.
    Level level = Level::Item;
};

struct FigureColumn {
    QString title;
    std::optional<double> mark; ///< A line across its bars, such as at an even score.
};

struct FigureTable {
    std::vector<FigureColumn> columns;
    std::vector<FigureRow> rows;
};

/// Some amounts that go by one name in a key.
struct Series {
    QString name;
    QColor colour;
    std::vector<double> amounts;
};

/// A table in which figures may have bars.
[[nodiscard]] Chart bar_table(FigureTable table);
/// A column for each label, in which the series are stacked, with its share of the whole above it.
[[nodiscard]] Chart stacked_columns(QStringList labels, QString axis, std::vector<Series> series);
/// The table's ground with a disc in each of some areas, as large as its amounts and divided among the series.
[[nodiscard]] Chart disc_map(Game game, std::vector<Bounds> areas, std::vector<Series> series);

/// An element for a web page, whose charts share `written`.
[[nodiscard]] QString chart_as_svg(const Chart& chart, int width, const QString& title, SvgLayers& written);

} // namespace sandtable::render
