// Maps, and how to lay out what they show with a tape measure.
#include "set_up_sheet.hpp"

#include "documents/scenario_text.hpp"
#include "piece_entry.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QPainter>

#include <numeric>

namespace sandtable::documents {
namespace {

using render::one_line;

/// Lengths and places as they are read off a tape.
struct Tape {
    Size table;
    LengthUnit unit;
    long parts_of_inch = 16;

    [[nodiscard]] QString length(double millimetres) const {
        const long parts =
            std::lround(static_cast<double>(parts_of_inch) * millimetres / millimetres_in(LengthUnit::Inch));
        if (unit != LengthUnit::Inch || parts < 0) {
            return one_line(format_length(millimetres, unit));
        }
        const auto [whole, rest] = std::ldiv(parts, parts_of_inch);
        if (rest == 0) {
            return QString("%1 in").arg(whole);
        }
        const long divisor = std::gcd(rest, parts_of_inch);
        const QString fraction = QString("%1/%2").arg(rest / divisor).arg(parts_of_inch / divisor);
        return whole == 0 ? QString("%1 in").arg(fraction) : QString("%1 %2 in").arg(whole).arg(fraction);
    }

    [[nodiscard]] QString place(Vec point) const {
        const QString across = point.x <= table.width / 2
                                   ? Documents::tr("%1 from left").arg(length(point.x))
                                   : Documents::tr("%1 from right").arg(length(table.width - point.x));
        const QString down = point.y <= table.depth / 2
                                 ? Documents::tr("%1 from top").arg(length(point.y))
                                 : Documents::tr("%1 from bottom").arg(length(table.depth - point.y));
        return across + '\n' + down;
    }

    /// Its size, its facing and its two front corners.
    [[nodiscard]] QStringList cells_for(Size size, const std::optional<Box>& body) const {
        const QString covers = Documents::tr("%1 wide\n%2 deep").arg(length(size.width), length(size.depth));
        if (!body) {
            return {covers, "", Documents::tr("In reserve")};
        }
        const double facing = std::fmod(std::round(facing_of(-body->back()) * 10) / 10, 360);
        const QStringList edges{Documents::tr("top"), Documents::tr("right"), Documents::tr("bottom"),
                                Documents::tr("left")};
        return {covers,
                std::fmod(facing, 90) == 0 ? edges[std::lround(facing / 90)] : one_line(format_number(facing, 1)) + "°",
                place(body->corners()[0]), place(body->corners()[1])};
    }
};

/// A piece's name, and the counters to put beside it.
QString name_cell(const Game& game, const Report& report, Subject subject) {
    const Piece& piece = *game.battle.piece_at(subject);
    const Unit* unit = subject.holder == Holder::Unit ? &*game.battle.units[subject.index] : nullptr;
    const QString name =
        piece.hidden && unit ? Documents::tr("%1 (hidden)").arg(name_in_text(piece.label())) : one_line(piece.label());
    const std::string counters =
        rules::counters_of(*game.ruleset, piece.record, rules::facts_of(report, subject), unit);
    return counters.empty() ? name : QString("%1 [%2]").arg(name, one_line(counters));
}

QStringList unit_cells(const Game& game, const Report& report, const Tape& tape, std::size_t index) {
    const Unit& unit = *game.battle.units[index];
    const UnitReport& entry = report.units[index];
    const std::string commander = !unit.brigade.empty() ? game.battle.label_of(unit.brigade)
                                  : entry.controller    ? game.battle.characters[*entry.controller]->label()
                                                        : "";
    return QStringList{name_cell(game, report, {Holder::Unit, index}), formation_with_leaders(game, report, index),
                       one_line(commander)} +
           tape.cells_for(entry.measurements.size, entry.at ? std::optional(entry.body()) : std::nullopt);
}

QStringList character_cells(const Game& game, const Report& report, const Tape& tape, std::size_t index) {
    const Character& character = *game.battle.characters[index];
    const QString name = name_cell(game, report, {Holder::Character, index});
    if (character.joined()) {
        // His unit's row names him, so he needs one only for his counters.
        return name == one_line(character.label())
                   ? QStringList()
                   : QStringList{name,
                                 Documents::tr("With %1").arg(name_in_text(game.battle.label_of(character.leads)))};
    }
    const auto& stand = report.characters[index].stand;
    const bool is_general = std::ranges::count(report.generals, std::optional(index)) > 0;
    return QStringList{name, is_general ? Documents::tr("General") : Documents::tr("Character"), ""} +
           tape.cells_for(base_of(*game.ruleset, character), stand ? std::optional(stand->box()) : std::nullopt);
}

/// The whole table and its legend, across a share of the page. `paint_over` draws what stands on the ground.
void add_map(PageFlow& pages, double share, const Game& game, Report checked, const PrintOptions& options,
             const std::function<void(QPainter&, const render::Map&)>& paint_over) {
    constexpr double dots_per_pixel = 0.84; // A map's lettering is made for the screen, and may be smaller on paper.
    constexpr double most_of_page = 0.62;
    constexpr double margin = render::ruler_width + 8;
    const QSizeF page = pages.page_size() / dots_per_pixel;
    const Size table = game.battle.table;
    const QSizeF size(page.width(), std::min(most_of_page * page.height(),
                                             (page.width() - 2 * margin) * table.depth / table.width + 2 * margin));
    const auto map = [game, size, options, report = std::make_shared<const Report>(std::move(checked))] {
        return render::Map{*game.ruleset,
                           game.battle,
                           *report,
                           render::Viewport::fitting(game.battle.table_bounds(), size, margin),
                           {.unit = options.unit, .save_ink = options.save_ink, .rulers = true, .surround = Qt::white}};
    };
    const double height = size.height() + render::legend_height(map());
    const double scale = share * dots_per_pixel;
    pages.add(height * scale, [map, paint_over, size, height, scale](QPainter& painter, const QRectF& area) {
        painter.translate(area.center().x() - scale * size.width() / 2, area.top());
        painter.scale(scale, scale);
        painter.setClipRect(QRectF(0, 0, size.width(), height));
        render::paint_ground(painter, map());
        paint_over(painter, map());
        render::paint_rulers(painter, map());
        render::paint_legend(painter, map());
    });
}

QString table_note(const Tape& tape) {
    return Documents::tr("Table %1 by %2. Top is the top of this map.")
        .arg(tape.length(tape.table.width), tape.length(tape.table.depth));
}

/// A strip is marked near its start, away from the middle of the table where such things cross.
Vec place_of_mark(const Region& region) {
    const std::size_t early = region.points.size() / 8;
    return region.width ? region.points[early] * 0.75 + region.points[early + 1] * 0.25 : region.bounds().centre();
}

void paint_terrain_marks(QPainter& painter, const render::Map& map) {
    render::paint_scenario(painter, map);
    for (std::size_t i = 0; i < map.battle.terrain->size(); ++i) {
        QPointF place = map.view.to_screen(place_of_mark(map.battle.terrain->at(i).region));
        for (const Objective& objective : map.battle.scenario.objectives) {
            // Its name is written under its flag.
            if (const QPointF flag = map.view.to_screen(objective.at); QLineF(flag, place).length() < 30) {
                place = flag - QPointF(22, 10);
            }
        }
        render::paint_tag(painter, map.view, place, one_line(letters_for(i)));
    }
}

/// An area is given by its middle, and a strip by evenly chosen points of its centre line.
void add_terrain_rows(std::vector<QStringList>& rows, const Game& game, const Tape& tape, std::size_t index) {
    constexpr std::size_t points_in_row = 2;
    constexpr std::size_t most_points = 3 * points_in_row;
    const Terrain& terrain = game.battle.terrain->at(index);
    const Region& region = terrain.region;
    std::vector<Vec> points{region.bounds().centre()};
    if (region.width) {
        points.resize(std::min(region.points.size(), most_points));
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = region.points[i * (region.points.size() - 1) / (points.size() - 1)];
        }
    }
    const QString type = one_line(game.ruleset->terrain.name_of(terrain.type));
    rows.push_back({one_line(letters_for(index)),
                    terrain.name.empty() ? one_line(capitalised(type.toStdString()))
                                         : Documents::tr("%1 (%2)").arg(name_in_text(terrain.name), type),
                    Documents::tr("%1 by %2").arg(tape.length(region.size().width), tape.length(region.size().depth))});
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (i > 0 && i % points_in_row == 0) {
            rows.push_back({"", "", Documents::tr("continued")});
        }
        const Vec on_table{std::clamp(points[i].x, 0.0, tape.table.width),
                           std::clamp(points[i].y, 0.0, tape.table.depth)};
        rows.back() << tape.place(on_table).replace('\n', ", ");
    }
}

void add_places(PageFlow& pages, const Game& placed, const Report& report, const Tape& tape) {
    const Battle& battle = placed.battle;
    for (const Side& side : battle.sides) {
        std::vector<QStringList> rows;
        for (std::size_t i = 0; i < battle.units.size(); ++i) {
            if (battle.units[i]->side == side.id) {
                rows.push_back(unit_cells(placed, report, tape, i));
            }
        }
        for (std::size_t i = 0; i < battle.characters.size(); ++i) {
            if (battle.characters[i]->side == side.id) {
                rows.push_back(character_cells(placed, report, tape, i));
            }
        }
        std::erase(rows, QStringList());
        if (!rows.empty()) {
            pages.add_heading(one_line(side.label()), render::side_colour(battle, side.id).darker(120));
            pages.add_table({{Documents::tr("Name"), 18},
                             {Documents::tr("Formation"), 27},
                             {Documents::tr("Commander"), 13},
                             {Documents::tr("Size"), 14},
                             {Documents::tr("Facing"), 7},
                             {Documents::tr("Front left corner"), 20},
                             {Documents::tr("Front right corner"), 20}},
                            std::move(rows));
        }
    }
}

void paint_deployment(QPainter& painter, const render::Map& map) {
    render::paint_pieces(painter, map);
    QList<QLineF> arrows;
    for (const Side& side : map.battle.sides) {
        arrows += render::paint_sketches(painter, map, side.id);
    }
    render::paint_annotations(painter, map, {}, arrows);
}

/// Starts a page with a map and its tables. The map gives up some of its width if that keeps them on one page.
void add_sheet(PageFlow& pages, const std::function<void(PageFlow&, double map_share)>& write) {
    const auto fits = [&](double share) { return pages.fits_a_page([&](PageFlow& trial) { write(trial, share); }); };
    constexpr std::array shares{1.0, 0.93, 0.86, 0.8};
    pages.end_page();
    write(pages, fits(shares.back()) ? *std::ranges::find_if(shares, fits) : 1);
}

} // namespace

void add_deployment(PageFlow& pages, const QString& heading, const Game& mapped, const Game& placed,
                    const rules::Audience& audience, const PrintOptions& options) {
    const Tape tape{placed.battle.table, options.unit};
    const Report report = rules::check_view(*placed.ruleset, placed.battle, audience);
    const Report of_map = rules::check_view(*mapped.ruleset, mapped.battle, audience);
    // Those who may not know every piece cannot be told whether the table is legal.
    const bool judged = audience.umpire || !audience.side.empty();
    add_sheet(pages, [&](PageFlow& sheet, double map_share) {
        if (!heading.isEmpty()) {
            sheet.add_heading(heading);
        }
        add_map(sheet, map_share, mapped, of_map, options, paint_deployment);
        sheet.add_line(
            (judged ? one_line(report.verdict()) + ". " : QString()) + table_note(tape) + ' ' +
                Documents::tr("Degrees run clockwise from it. A piece's corners are its own left and right."),
            quiet_ink);
        if (const auto error = std::ranges::find(report.findings, Severity::Error, &Finding::severity);
            judged && error != report.findings.end()) {
            sheet.add_line(one_line(error->message.display(options.unit)));
        }
        add_places(sheet, placed, report, tape);
    });
}

void add_table_plan(PageFlow& pages, const Game& game, const PrintOptions& options) {
    const Tape tape{game.battle.table, options.unit};
    std::vector<QStringList> scenario;
    for (const ScenarioLine& line : scenario_lines(game, options.unit)) {
        scenario.push_back({line.text});
        std::ranges::for_each(line.where, [&](Vec point) { scenario.back() << tape.place(point); });
    }
    std::vector<QStringList> terrain;
    for (std::size_t i = 0; i < game.battle.terrain->size(); ++i) {
        add_terrain_rows(terrain, game, {tape.table, tape.unit, 4}, i);
    }
    if (scenario.empty() && terrain.empty()) {
        return;
    }
    Game bare = game;
    static_cast<Forces&>(bare.battle) = {};
    add_sheet(pages, [&](PageFlow& sheet, double map_share) {
        sheet.add_heading(Documents::tr("The table"));
        add_map(sheet, map_share, bare, {}, options, paint_terrain_marks);
        sheet.add_line(table_note(tape) + ' ' +
                           Documents::tr("An area is given by its middle, and a strip by points along its middle."),
                       quiet_ink);
        sheet.add_table({{Documents::tr("Mark"), 5},
                         {Documents::tr("Terrain"), 18},
                         {Documents::tr("Size"), 19},
                         {Documents::tr("Where"), 30},
                         {{}, 30}},
                        terrain);
        if (!scenario.empty()) {
            sheet.add_table({{Documents::tr("The scenario"), 60}, {Documents::tr("Where"), 20}, {{}, 20}}, scenario);
            sheet.add_line(scenario_note(*game.ruleset), quiet_ink);
        }
    });
}

Booklet set_up_sheet(const rules::Handout& handout, const PrintOptions& options) {
    Game shown = only_side(handout);
    std::erase_if(shown.battle.sketches, [&](const Sketch& each) { return each.side != handout.audience.side; });
    PageFlow pages(blank_booklet(handout, options, Documents::tr("Set-up sheet")), 2);
    add_deployment(pages, {}, shown, shown, handout.audience, options);
    add_table_plan(pages, shown, options);
    return pages.finish();
}

} // namespace sandtable::documents
