#include "page.hpp"
#include "sandtable/rules/remarks.hpp"
#include "scenario_text.hpp"

#include <numeric>

namespace sandtable::documents {
namespace {

using render::one_line;

struct SheetColumn {
    QString heading;
    double percent_of_width;
};
using SheetColumns = QList<SheetColumn>;

SheetColumns piece_columns() {
    return {{Documents::tr("No."), 4},
            {Documents::tr("Name"), 14},
            {Documents::tr("Formation"), 19},
            {Documents::tr("Frontage"), 8},
            {Documents::tr("Depth"), 8},
            {Documents::tr("Commander"), 12},
            {Documents::tr("Facing"), 6},
            {Documents::tr("Front left corner"), 14.5},
            {Documents::tr("Front right corner"), 14.5}};
}

SheetColumns terrain_columns() {
    return {{Documents::tr("Mark"), 5},
            {Documents::tr("Name"), 14},
            {Documents::tr("Type"), 9},
            {Documents::tr("Size"), 14},
            {Documents::tr("Where"), 14.5},
            {{}, 14.5},
            {{}, 14.5},
            {{}, 14.5}};
}

constexpr double sheet_row = 34;
constexpr double sheet_head = 22;

/// A line of a table: a piece, some terrain or, with one cell, the name of a side.
struct SheetLine {
    QStringList cells;
    QColor colour;
    std::optional<Box> body;
    bool character = false;
};

struct SheetData {
    Game game;
    Report report;
    LengthUnit unit;
    bool save_ink;
    rules::Audience audience;
    std::vector<SheetLine> lines;
    std::vector<SheetLine> terrain;
    std::vector<SheetLine> scenario;
    std::vector<std::pair<QString, Vec>> terrain_marks;

    /// Inches are in sixteenths, as on a tape measure.
    [[nodiscard]] QString length(double millimetres) const {
        const long sixteenths = std::lround(16 * millimetres / millimetres_in(LengthUnit::Inch));
        if (unit != LengthUnit::Inch || sixteenths < 0) {
            return one_line(format_length(millimetres, unit));
        }
        const long whole = sixteenths / 16;
        const long rest = sixteenths % 16;
        if (rest == 0) {
            return QString("%1 in").arg(whole);
        }
        const long divisor = std::gcd(rest, 16L);
        const QString fraction = QString("%1/%2").arg(rest / divisor).arg(16 / divisor);
        return whole == 0 ? QString("%1 in").arg(fraction) : QString("%1 %2 in").arg(whole).arg(fraction);
    }

    [[nodiscard]] QString corner(Vec point) const {
        const Size table = game.battle.table;
        const bool left = point.x <= table.width / 2;
        const bool top = point.y <= table.depth / 2;
        const QString across = left ? Documents::tr("%1 from left").arg(length(point.x))
                                    : Documents::tr("%1 from right").arg(length(table.width - point.x));
        const QString down = top ? Documents::tr("%1 from top").arg(length(point.y))
                                 : Documents::tr("%1 from bottom").arg(length(table.depth - point.y));
        return across + '\n' + down;
    }

    void add_condition(const ScenarioLine& line) {
        const auto point = [&](std::size_t i) { return i < line.where.size() ? corner(line.where[i]) : QString(); };
        scenario.push_back({{line.text, point(0), point(1)}});
    }

    [[nodiscard]] QStringList position_cells(const std::optional<Box>& body) const {
        if (!body) {
            return {"", Documents::tr("In reserve"), ""};
        }
        const double facing = std::fmod(std::round(facing_of(-body->back()) * 10) / 10, 360);
        const QStringList edges{Documents::tr("top"), Documents::tr("right"), Documents::tr("bottom"),
                                Documents::tr("left")};
        return {std::fmod(facing, 90) == 0 ? edges[std::lround(facing / 90)] : one_line(format_number(facing, 1)) + "°",
                corner(body->corners()[0]), corner(body->corners()[1])};
    }

    /// A piece's name, and the counters to put beside it.
    [[nodiscard]] QString name_cell(Subject subject, const Unit* troops = nullptr) const {
        const Piece& piece = *game.battle.piece_at(subject);
        const QString name = piece.hidden && subject.holder == Holder::Unit
                                 ? Documents::tr("%1 (hidden)").arg(name_in_text(piece.label()))
                                 : one_line(piece.label());
        const std::string counters =
            rules::counters_of(*game.ruleset, piece.record, rules::facts_of(report, subject), troops);
        return counters.empty() ? name : QString("%1 [%2]").arg(name, one_line(counters));
    }

    void add_unit(std::size_t index, const QColor& colour, int number) {
        const Unit& troops = *game.battle.units[index];
        const UnitReport& entry = report.units[index];
        const auto body = entry.at ? std::optional(entry.body()) : std::nullopt;
        std::string commander;
        if (!troops.brigade.empty()) {
            commander = game.battle.label_of(troops.brigade);
        } else if (entry.controller) {
            commander = game.battle.characters[*entry.controller]->label();
        }

        lines.push_back({QStringList{QString::number(number), name_cell({Holder::Unit, index}, &troops),
                                     one_line(rules::describe_formation(*game.ruleset, troops, entry)),
                                     length(entry.measurements.size.width), length(entry.measurements.size.depth),
                                     one_line(commander)} +
                             position_cells(body),
                         colour, body});
    }

    void add_character(std::size_t index, const QColor& colour, int number) {
        const Character& character = *game.battle.characters[index];
        const auto& stand = report.characters[index].stand;
        const auto body = stand ? std::optional(stand->box()) : std::nullopt;
        const Size base = stand ? stand->size : base_of(*game.ruleset, character);
        QString role = Documents::tr("Character");
        if (character.joined()) {
            role = Documents::tr("With %1").arg(name_in_text(game.battle.label_of(character.leads)));
        } else if (std::ranges::count(report.generals, std::optional(index)) > 0) {
            role = Documents::tr("General");
        }
        lines.push_back({QStringList{QString::number(number), name_cell({Holder::Character, index}), role,
                                     length(base.width), length(base.depth), ""} +
                             position_cells(body),
                         colour, body, true});
    }

    void list_pieces() {
        const Battle& battle = game.battle;
        int number = 0;
        for (const Side& side : battle.sides) {
            const QColor colour = render::side_colour(battle, side.id);
            lines.push_back({{one_line(side.label())}, colour});
            const int before = number;
            for (std::size_t i = 0; i < battle.units.size(); ++i) {
                if (battle.units[i]->side == side.id) {
                    add_unit(i, colour, ++number);
                }
            }
            for (std::size_t i = 0; i < battle.characters.size(); ++i) {
                if (battle.characters[i]->side == side.id) {
                    add_character(i, colour, ++number);
                }
            }
            if (number == before) {
                lines.pop_back(); // A side with no pieces needs no heading.
            }
        }
    }

    /// An area is given by the rectangle round it; a strip by its centre line, or evenly chosen points of a long one.
    void add_terrain(const Terrain& ground) {
        constexpr std::size_t points_in_line = 4;
        constexpr std::size_t most_points = 3 * points_in_line;
        const Region& region = ground.region;
        const Bounds bounds = region.bounds();
        std::vector<Vec> points{bounds.low, bounds.high};
        if (region.width) {
            points.resize(std::min(region.points.size(), most_points));
            for (std::size_t i = 0; i < points.size(); ++i) {
                points[i] = region.points[i * (region.points.size() - 1) / (points.size() - 1)];
            }
        }
        const QString mark = one_line(letters_for(terrain_marks.size()));
        // A strip is marked near its start, away from the middle of the table where such things cross.
        const std::size_t early = region.points.size() / 8;
        terrain_marks.emplace_back(mark, region.width ? region.points[early] * 0.75 + region.points[early + 1] * 0.25
                                                      : bounds.centre());
        terrain.push_back(
            {{mark, one_line(ground.name), one_line(capitalised(game.ruleset->terrain.name_of(ground.type))),
              region.width ? Documents::tr("%1 wide").arg(length(*region.width))
                           : Documents::tr("%1 by %2").arg(length(bounds.size().width), length(bounds.size().depth))}});
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (i > 0 && i % points_in_line == 0) {
                terrain.push_back({{"", "", "", Documents::tr("continued")}});
            }
            const Size table = game.battle.table;
            terrain.back().cells.append(
                corner({std::clamp(points[i].x, 0.0, table.width), std::clamp(points[i].y, 0.0, table.depth)}));
        }
    }
};

/// Each number goes next to its piece, where it covers least: ahead of a unit and behind a character if it can.
void paint_numbers(QPainter& painter, const SheetData& data, const render::Viewport& view) {
    constexpr double radius = 8;
    constexpr std::size_t most_avoided = 600;
    std::vector<QRectF> taken;
    std::vector<std::pair<QRectF, const SheetLine*>> discs;
    for (const SheetLine& line : data.lines) {
        if (line.body && taken.size() < most_avoided) {
            taken.push_back(view.to_screen(line.body->bounds()));
        }
    }
    for (const SheetLine& line : data.lines) {
        if (!line.body) {
            continue;
        }
        const Box& body = *line.body;
        const Vec back = body.back() * (line.character ? 1 : -1);
        const double half_width = std::max(radius, 3.6 * static_cast<double>(line.cells.front().size()));
        const QRectF own = view.to_screen(body.bounds());
        QRectF best;
        Vec edge;
        double least = unbounded;
        for (const double away : {1.3, 3.4}) {
            for (const Vec way : {back, -back, body.right, -body.right}) {
                const Vec from =
                    body.centre + way * (std::abs(dot(way, back)) > 0.5 ? body.half_depth : body.half_width);
                QRectF disc(0, 0, 2 * half_width, 2 * radius);
                disc.moveCenter(view.to_screen(from + way * (away * radius / view.scale)));
                double covered = away;
                for (const QRectF& other : taken) {
                    covered += other == own ? 0 : (other & disc).width() * (other & disc).height();
                }
                if (covered < least - noise) {
                    least = covered;
                    best = disc;
                    edge = from;
                }
            }
        }
        if (taken.size() < 2 * most_avoided) {
            taken.push_back(best);
        }
        painter.setPen(QPen(line.colour.darker(140), 1));
        painter.drawLine(view.to_screen(edge), best.center());
        discs.emplace_back(best, &line);
    }
    for (const auto& [disc, line] : discs) {
        painter.setPen(QPen(line->colour.darker(140), 1));
        painter.setBrush(Qt::white);
        painter.drawEllipse(disc);
        painter.setPen(render::colours::ink);
        painter.setFont(page_font(9, true));
        painter.drawText(disc, Qt::AlignCenter, line->cells.front());
    }
}

void write_footnote(QPainter& painter, const QRectF& body, const QString& text) {
    painter.setFont(page_font(11));
    write_in(painter, QRectF(body.left(), body.bottom() - 16, body.width(), 16), text);
}

void paint_terrain_marks(QPainter& painter, const SheetData& data, const render::Viewport& view) {
    painter.setFont(page_font(9, true));
    painter.setPen(QPen(render::colours::ink, 0.6));
    painter.setBrush(QColor(0xf4, 0xf1, 0xe8));
    for (const auto& [mark, place] : data.terrain_marks) {
        QRectF tag(0, 0, 6 + 7 * static_cast<double>(mark.size()), 13);
        tag.moveCenter(view.to_screen(place));
        painter.drawRect(tag);
        painter.drawText(tag, Qt::AlignCenter, mark);
    }
}

void paint_sheet_map(QPainter& painter, const SheetData& data, const QRectF& body) {
    const Battle& battle = data.game.battle;
    render::Map map{*data.game.ruleset,
                    battle,
                    data.report,
                    {.size = body.size()},
                    {.unit = data.unit, .names = false, .save_ink = data.save_ink, .rulers = true}};
    const QSizeF room = body.size() - QSizeF(0, render::legend_height(map) + 20);
    map.view = render::Viewport::fitting(battle.table_bounds(), room, render::ruler_width + 12);
    painter.save();
    painter.translate(body.topLeft());
    painter.setClipRect(QRectF({}, body.size()));
    render::paint_ground(painter, map);
    render::paint_scenario(painter, map);
    paint_terrain_marks(painter, data, map.view);
    render::paint_pieces(painter, map);

    render::paint_sketches(painter, map, data.audience.side);
    render::paint_rulers(painter, map);
    paint_numbers(painter, data, map.view);
    render::paint_legend(painter, map);
    painter.restore();
    // Those who may not know every piece cannot be told whether the table is legal.
    const bool judged = data.audience.umpire || !data.audience.side.empty();
    write_footnote(
        painter, body,
        (judged ? one_line(data.report.verdict()) + ". " : QString()) +
            Documents::tr(
                "Table %1 by %2. Top is the top of this map, and degrees run clockwise from it. A piece's corners "
                "are its own left and right.")
                .arg(data.length(battle.table.width), data.length(battle.table.depth)));
}

void paint_cells(QPainter& painter, const QRectF& row, const SheetColumns& columns, const QStringList& cells) {
    double x = row.left();
    for (qsizetype i = 0; i < cells.size(); ++i) {
        const QRectF cell(x + 4, row.top() + 1, row.width() * columns[i].percent_of_width / 100 - 10, row.height() - 2);
        constexpr int flags = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextWordWrap;
        const QRectF needed = painter.boundingRect(cell, flags, cells[i]);
        if (needed.width() <= cell.width() + 1 && needed.height() <= cell.height() + 1) {
            painter.drawText(cell, flags, cells[i]);
        } else {
            const QFont usual = painter.font();
            painter.setFont(page_font(8, usual.bold()));
            painter.drawText(
                cell, flags | Qt::TextWrapAnywhere,
                painter.fontMetrics().elidedText(cells[i], Qt::ElideRight, static_cast<int>(2.7 * cell.width())));
            painter.setFont(usual);
        }
        x += cell.width() + 10;
    }
}

void paint_sheet_table(QPainter& painter, const SheetColumns& columns, std::span<const SheetLine> lines,
                       const QRectF& body) {
    QRectF row(body.topLeft(), QSizeF(body.width(), sheet_head));
    QStringList headings;
    for (const SheetColumn& column : columns) {
        headings.append(column.heading);
    }
    painter.fillRect(row, QColor(0xe9, 0xe5, 0xda));
    painter.setFont(page_font(11, true));
    paint_cells(painter, row, columns, headings);
    for (const SheetLine& line : lines) {
        row = QRectF(row.bottomLeft(), QSizeF(body.width(), sheet_row));
        const bool side = line.cells.size() == 1;
        painter.setFont(page_font(side ? 14 : 11, side));
        painter.setPen(side ? line.colour.darker(120) : render::colours::ink);
        if (side) {
            write_in(painter, row.adjusted(4, 6, 0, 0), line.cells.front());
        } else {
            paint_cells(painter, row, columns, line.cells);
        }
        painter.setPen(side ? QPen(line.colour, 1.5) : QPen(Qt::lightGray, 0.6));
        painter.drawLine(row.bottomLeft(), row.bottomRight());
    }
}

} // namespace

Booklet set_up_sheet(const rules::Handout& handout, const PrintOptions& options) {
    const auto data =
        std::make_shared<SheetData>(only_side(handout), Report(), options.unit, options.save_ink, handout.audience);
    data->report = rules::check_view(*data->game.ruleset, data->game.battle, handout.audience);
    data->list_pieces();
    for (const ScenarioLine& line : scenario_lines(data->game, options.unit)) {
        data->add_condition(line);
    }
    for (const Terrain& ground : *data->game.battle.terrain) {
        data->add_terrain(ground);
    }
    Booklet booklet = blank_booklet(handout, options, Documents::tr("Set-up sheet"), QPageLayout::Landscape);
    const QRectF body = body_of(booklet.layout);
    booklet.pages.emplace_back([data, body](QPainter& painter) { paint_sheet_map(painter, *data, body); });
    double used = body.height();
    const auto add_table = [&](const SheetColumns& columns, std::span<const SheetLine> rest, const QString& note) {
        const double below = note.isEmpty() ? 0 : 30;
        while (!rest.empty()) {
            if (used + sheet_head + 2 * sheet_row + below > body.height()) {
                booklet.pages.emplace_back([](QPainter& /*painter*/) {});
                used = 0;
            }
            const auto rows = static_cast<std::size_t>((body.height() - used - sheet_head - below) / sheet_row);
            auto lines = rest.first(std::min(rows, rest.size()));
            // A side's name stays with its first piece.
            if (lines.back().cells.size() == 1) {
                lines = lines.first(lines.size() - 1);
            }
            const double height = sheet_head + sheet_row * static_cast<double>(lines.size());
            const QRectF part(body.left(), body.top() + used, body.width(), height + 20);
            booklet.pages.back() = [above = booklet.pages.back(), data, columns, lines, part, note](QPainter& painter) {
                above(painter);
                painter.save();
                write_footnote(painter, part, note);
                paint_sheet_table(painter, columns, lines, part);
                painter.restore();
            };
            rest = rest.subspan(lines.size());
            used = rest.empty() ? used + height + below : body.height();
        }
    };
    add_table({{Documents::tr("The scenario"), 71}, {Documents::tr("Where"), 14.5}, {{}, 14.5}}, data->scenario,
              scenario_note(*data->game.ruleset));
    add_table(terrain_columns(), data->terrain,
              Documents::tr("An area is given by the top left and bottom right corners of the rectangle round it, and "
                            "a strip by points "
                            "along its middle."));
    add_table(piece_columns(), data->lines, {});
    return booklet;
}

} // namespace sandtable::documents
