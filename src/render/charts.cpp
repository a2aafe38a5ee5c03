#include "sandtable/render/charts.hpp"

#include "scales.hpp"
#include "svg.hpp"

#include <QPainter>

#include <numeric>

namespace sandtable::render {
namespace {

using Level = FigureRow::Level;

constexpr int chart_text = 13;
constexpr double chart_row = 24;
constexpr double chart_gap = 14;

QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

/// A side's colour, made light enough to show on a dark ground.
QColor chart_colour(const QColor& colour, const ChartColours& look) {
    if (!colour.isValid()) {
        return look.quiet;
    }
    constexpr float least = 0.55F;
    return look.ground.lightnessF() < 0.5F && colour.lightnessF() < least
               ? QColor::fromHslF(colour.hslHueF(), colour.hslSaturationF(), least)
               : colour;
}

double text_width(const QString& text, QFont::Weight weight = QFont::Normal) {
    return std::ceil(QFontMetricsF(map_font(chart_text, weight)).horizontalAdvance(text)) + 1;
}

void chart_label(QPainter& painter, const QRectF& area, const QString& text, const QColor& colour,
                 Qt::Alignment alignment = Qt::AlignLeft, QFont::Weight weight = QFont::Normal) {
    painter.setFont(map_font(chart_text, weight));
    painter.setPen(colour);
    QTextOption option(alignment | Qt::AlignVCenter | Qt::AlignAbsolute);
    option.setWrapMode(QTextOption::NoWrap);
    painter.drawText(area, QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, area.width()), option);
}

void paint_swatch(QPainter& painter, QPointF row_start, const QColor& colour) {
    painter.fillRect(QRectF(row_start + QPointF(0, chart_row / 2 - 5), QSizeF(10, 10)), colour);
}

void paint_key(QPainter& painter, const QRectF& row, const std::vector<Series>& series, const ChartColours& look) {
    double x = row.left();
    for (const Series& each : series) {
        const double width =
            std::min(text_width(each.name), row.width() / static_cast<double>(series.size()) - 2 * chart_gap);
        paint_swatch(painter, {x, row.top()}, chart_colour(each.colour, look));
        chart_label(painter, {x + chart_gap + 1, row.top(), width, chart_row}, each.name, look.ink);
        x += width + 2 * chart_gap;
    }
}

std::vector<double> sums_of(const std::vector<Series>& series, std::size_t count) {
    std::vector<double> sums(count);
    for (const Series& each : series) {
        std::ranges::transform(sums, each.amounts, sums.begin(), std::plus());
    }
    return sums;
}

/// Where a column's words and its bars go.
struct ColumnPlace {
    double left = 0;
    double text = 0;
    double bar = 0;
    bool has_bars = false;
};

/// The labels take what they need up to two fifths of the width, and the bars share what the words leave.
std::vector<ColumnPlace> place_columns(const FigureTable& table, double width) {
    std::vector<ColumnPlace> places(table.columns.size());
    double labels = 0;
    for (const FigureRow& row : table.rows) {
        if (!row.figures.empty()) {
            labels = std::max(labels, text_width(row.label) + chart_gap * (row.level == Level::Part ? 2 : 1));
        }
        for (std::size_t i = 0; i < row.figures.size(); ++i) {
            places[i].text = std::max(places[i].text, text_width(row.figures[i].text));
            places[i].has_bars = places[i].has_bars || row.figures[i].bar;
        }
    }
    double x = std::min(labels, width * 0.4);
    double spare = width - x;
    for (std::size_t i = 0; i < places.size(); ++i) {
        places[i].text = std::max(places[i].text, places[i].has_bars ? 0 : text_width(table.columns[i].title));
        spare -= places[i].text + 2 * chart_gap;
    }
    const auto with_bars = static_cast<double>(std::ranges::count(places, true, &ColumnPlace::has_bars));
    for (ColumnPlace& place : places) {
        place.left = x + chart_gap * 1.5;
        place.bar = place.has_bars ? std::max(0.0, spare / with_bars) : 0;
        x += place.text + place.bar + 2 * chart_gap;
    }
    return places;
}

void paint_bar(QPainter& painter, const QRectF& track, const Figure& figure, std::optional<double> mark,
               const QColor& colour, const ChartColours& look) {
    const auto x_at = [&](double share) { return track.left() + track.width() * std::clamp(share, 0.0, 1.0); };
    painter.fillRect(track, faded(look.quiet, 0.13));
    painter.fillRect(QRectF(track.topLeft(), QPointF(x_at(*figure.bar), track.bottom())),
                     faded(colour, figure.range ? 0.6 : 0.9));
    if (mark) {
        painter.fillRect(QRectF(x_at(*mark) - 0.5, track.center().y() - chart_row / 2, 1, chart_row), look.quiet);
    }
    if (figure.range) {
        const double low = x_at(figure.range->first);
        const double high = x_at(figure.range->second);
        painter.fillRect(QRectF(low, track.center().y() - 1, high - low, 2), look.ink);
        for (const double end : {low, high - 2}) {
            painter.fillRect(QRectF(end, track.top() + 1, 2, track.height() - 2), look.ink);
        }
    }
}

void paint_figure_row(QPainter& painter, const FigureTable& table, const FigureRow& row,
                      const std::vector<ColumnPlace>& places, const QRectF& area, const ChartColours& look) {
    const bool is_heading = row.level == Level::Heading;
    const QColor colour = chart_colour(row.colour, look);
    double indent = row.level == Level::Part ? chart_gap : 0;
    if (is_heading && row.colour.isValid()) {
        paint_swatch(painter, area.topLeft(), colour);
        indent = chart_gap + 1;
    }
    const double end = row.figures.empty() ? area.right() : places.front().left - chart_gap;
    chart_label(painter, {indent, area.top(), end - indent, chart_row}, row.label,
                row.level == Level::Part ? look.quiet : look.ink, Qt::AlignLeft,
                is_heading ? QFont::DemiBold : QFont::Normal);
    for (std::size_t i = 0; i < row.figures.size(); ++i) {
        const ColumnPlace& place = places[i];
        chart_label(painter, {place.left, area.top(), place.text, chart_row}, row.figures[i].text, look.ink,
                    Qt::AlignRight);
        if (row.figures[i].bar) {
            paint_bar(painter, {place.left + place.text + chart_gap / 2, area.top() + 6, place.bar, chart_row - 12},
                      row.figures[i], table.columns[i].mark, colour, look);
        }
    }
}

void paint_disc(QPainter& painter, const QRectF& disc, const std::vector<Series>& series, std::size_t place,
                double sum) {
    constexpr double full_turn = 360 * 16;
    double start = full_turn / 4;
    painter.setPen(Qt::NoPen);
    for (const Series& each : series) {
        const double span = full_turn * each.amounts[place] / sum;
        painter.setBrush(faded(each.colour, 0.88));
        if (each.amounts[place] == sum) {
            painter.drawEllipse(disc);
        } else if (span >= 1) {
            painter.drawPie(disc, qRound(start), qRound(span));
        }
        start += span;
    }
}

} // namespace

Chart bar_table(FigureTable table) {
    return [table = std::move(table)](QPainter* painter, double width, const ChartColours& look) {
        const std::vector<ColumnPlace> places = painter ? place_columns(table, width) : std::vector<ColumnPlace>();
        for (std::size_t i = 0; i < places.size(); ++i) {
            chart_label(*painter, {places[i].left, 0, places[i].text + places[i].bar, chart_row},
                        table.columns[i].title, look.quiet, places[i].has_bars ? Qt::AlignLeft : Qt::AlignRight);
        }
        if (painter) {
            painter->fillRect(QRectF(0, chart_row, width, 1), faded(look.quiet, 0.35));
        }
        double y = chart_row + 4;
        for (const FigureRow& row : table.rows) {
            y += row.level == Level::Heading && &row != table.rows.data() ? 6 : 0;
            if (painter) {
                paint_figure_row(*painter, table, row, places, {0, y, width, chart_row}, look);
            }
            y += chart_row;
        }
        return y;
    };
}

Chart stacked_columns(QStringList labels, QString axis, std::vector<Series> series) {
    return [labels = std::move(labels), axis = std::move(axis),
            series = std::move(series)](QPainter* painter, double width, const ChartColours& look) {
        constexpr double tallest = 120;
        constexpr double floor = tallest + chart_row;
        const std::vector<double> sums = sums_of(series, labels.size());
        const double whole = std::accumulate(sums.begin(), sums.end(), 0.0);
        if (painter && whole > 0) {
            const double scale = tallest / std::ranges::max(sums);
            const double left = text_width(axis) + chart_gap;
            const double step = std::min(90.0, (width - left) / static_cast<double>(sums.size()));
            for (std::size_t i = 0; i < sums.size(); ++i) {
                const double x = left + step * static_cast<double>(i);
                double top = floor;
                for (const Series& each : series) {
                    const double height = each.amounts[i] * scale;
                    top -= height;
                    if (height > 0) {
                        painter->fillRect(QRectF(x + step * 0.14, top, step * 0.72, height),
                                          faded(chart_colour(each.colour, look), 0.9));
                    }
                }
                const int percent = qRound(100 * sums[i] / whole);
                if (sums[i] > 0) {
                    chart_label(*painter, {x, top - chart_row, step, chart_row},
                                percent > 0 ? QString::number(percent) + '%' : "<1%", look.quiet, Qt::AlignHCenter);
                }
                chart_label(*painter, {x, floor, step, chart_row}, labels[static_cast<qsizetype>(i)], look.ink,
                            Qt::AlignHCenter);
            }
            painter->fillRect(QRectF(0, floor, left + step * static_cast<double>(sums.size()), 1), look.quiet);
            chart_label(*painter, {0, floor, left, chart_row}, axis, look.quiet);
            paint_key(*painter, {0, floor + chart_row + 2, width, chart_row}, series, look);
        }
        return floor + 2 * chart_row + 2;
    };
}

Chart disc_map(Game game, std::vector<Bounds> areas, std::vector<Series> series) {
    return [game = std::move(game), areas = std::move(areas),
            series = std::move(series)](QPainter* painter, double width, const ChartColours& look) {
        constexpr double margin = 6;
        constexpr double tallest = 440;
        const Size table = game.battle.table;
        const double height = std::min(tallest, width * table.depth / table.width) + 2 * margin;
        if (!painter) {
            return height + chart_row + margin;
        }
        const Report no_pieces;
        const Map map{*game.ruleset,
                      game.battle,
                      no_pieces,
                      Viewport::fitting(game.battle.table_bounds(), {width, height}, margin),
                      {.backdrop = false, .surround = look.ground}};
        const QRectF cloth = map.view.to_screen(game.battle.table_bounds());
        painter->fillRect(cloth, colours::cloth);
        paint_ground(*painter, map);
        painter->fillRect(cloth, faded(Qt::white, 0.4));
        painter->fillRect(QRectF(0, height, width, chart_row + margin), look.ground);
        painter->setRenderHint(QPainter::Antialiasing);
        const std::vector<double> sums = sums_of(series, areas.size());
        const double most = std::ranges::max(sums);
        for (std::size_t i = 0; i < sums.size(); ++i) {
            const QRectF cell = map.view.to_screen(areas[i]);
            if (sums[i] > 0) {
                const double across = std::max(2.0, cell.width() * 1.15 * std::sqrt(sums[i] / most));
                paint_disc(*painter, {cell.center() - QPointF(across, across) / 2, QSizeF(across, across)}, series, i,
                           sums[i]);
            }
        }
        const double left = std::min(cloth.left(), width / 3);
        paint_key(*painter, {left, height + margin, width - left, chart_row}, series, look);
        return height + chart_row + margin;
    };
}

QString chart_as_svg(const Chart& chart, int width, const QString& title, SvgLayers& written) {
    const QSize size(width, static_cast<int>(std::ceil(chart(nullptr, width, {}))));
    return svg_file(size, title, {svg_of_painting(size, [&](QPainter& painter) { chart(&painter, width, {}); })},
                    written);
}

} // namespace sandtable::render
