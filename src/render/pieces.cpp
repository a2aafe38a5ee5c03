#include "labels/lettering.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/measuring.hpp"
#include "signs.hpp"

#include <QPainter>

namespace sandtable::render {
namespace {

/// Below these sizes of a base, in pixels, its outline and then its sign would only be a smudge.
constexpr double least_for_outline = 4.5;
constexpr double least_for_sign = 7.5;
/// From this size the bases behind the front of a block are marked too.
constexpr double least_for_every_sign = 28;

void fill_box(QPainter& painter, const Viewport& view, const Box& box) {
    std::array<QPointF, 4> points;
    std::ranges::transform(box.corners(), points.begin(), [&](Vec corner) { return view.to_screen(corner); });
    painter.drawConvexPolygon(points.data(), 4);
}

QLineF front_mark(const Viewport& view, const Box& box, double pen_width) {
    const auto corners = box.grown(-0.4 / view.scale).corners();
    const Vec inward = box.back() * (pen_width / 2 / view.scale);
    return {view.to_screen(corners[0] + inward), view.to_screen(corners[1] + inward)};
}

void paint_role_sign(QPainter& painter, const SignFrame& sign, Role role, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(role == Role::Crew ? legible_on(colour) : colours::gold);
    if (role == Role::Standard) {
        painter.drawPolygon(QPolygonF(
            {sign.at(-0.9, -1.1), sign.at(1.2, -0.4), sign.at(-0.5, 0.25), sign.at(-0.5, 1.1), sign.at(-0.9, 1.1)}));
    } else {
        const double radius = sign.radius() * (role == Role::Crew ? 0.45 : 0.7);
        painter.drawEllipse(sign.centre, radius, radius);
    }
}

/// The band between the ends of each skirmish rank, along which the men really are.
void paint_skirmish_band(QPainter& painter, const Viewport& view, const Arrangement& arrangement, QColor colour) {
    colour.setAlpha(170);
    const double width = std::max(1.0, arrangement.stands.back().size.depth * view.scale / 6);
    painter.setPen(QPen(colour, width, Qt::DotLine, Qt::RoundCap));
    for (const Box& line : rules::skirmish_lines(arrangement)) {
        const Vec half = line.right * (line.half_width - arrangement.stands.back().size.width / 2);
        painter.drawLine(view.to_screen(line.centre - half), view.to_screen(line.centre + half));
    }
}

/// The seams of ranks and files that are alike, each as one line right across.
QList<QLineF> seams_across(const Viewport& view, const Footprint& footprint, Size base) {
    QList<QLineF> seams;
    for (const Box& part : footprint.parts()) {
        const auto corners = part.corners();
        const auto divide = [&](Vec across, Vec along, double step) {
            const long count = std::lround(norm(along) / step);
            for (long i = 1; i < count; ++i) {
                const Vec from = corners[0] + along * (static_cast<double>(i) / static_cast<double>(count));
                seams.append({view.to_screen(from), view.to_screen(from + across)});
            }
        };
        divide(corners[3] - corners[0], corners[1] - corners[0], base.width);
        divide(corners[1] - corners[0], corners[3] - corners[0], base.depth);
    }
    return seams;
}

/// An arrowhead on each base of a formation that faces outward, so that its faces can be told apart.
void paint_faces(QPainter& painter, const Viewport& view, const Arrangement& arrangement, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(legible_on(colour));
    for (const Stand& stand : arrangement.stands) {
        if (stand.role == Role::Troop && stand.box().bounds().meets(view.visible())) {
            const SignFrame sign(view, stand.box());
            painter.drawPolygon(QPolygonF({sign.at(0, -1.1), sign.at(1, 0.6), sign.at(-1, 0.6)}));
        }
    }
}

/// The white lines on a unit, gathered so that each sort is drawn in one call.
struct UnitMarks {
    QList<QLineF> fronts;
    QList<QLineF> signs;
    double front_width = 1;
    double sign_width = 1;

    void paint(QPainter& painter, const QColor& on) const {
        painter.setPen(QPen(legible_on(on), sign_width, Qt::SolidLine, sign_width > 1 ? Qt::RoundCap : Qt::FlatCap));
        painter.drawLines(signs);
        painter.setPen(QPen(legible_on(on), front_width, Qt::SolidLine, Qt::FlatCap));
        painter.drawLines(fronts);
    }
};

/// Where its bases are too small for signs, a unit that stands as one body has one sign for them all.
void add_body_sign(UnitMarks& marks, const Viewport& view, const UnitSigns& signs, const Footprint& footprint) {
    const Box& body = footprint.parts().front();
    if (2 * std::min(body.half_width, body.half_depth) * view.scale >= least_for_sign) {
        signs.add_strokes(marks.signs, view, body);
    }
}

void paint_character(QPainter& painter, const Viewport& view, const Stand& stand, const QColor& colour, bool general) {
    const Box box = stand.box();
    const double radius = std::max(3.5, 0.88 * std::min(box.half_width, box.half_depth) * view.scale);
    const QPointF centre = view.to_screen(box.centre);
    painter.setPen(QPen(colour.darker(150), 1));
    painter.setBrush(colour);
    fill_box(painter, view, box);
    painter.setBrush(general ? colours::gold : colours::paper);
    painter.drawEllipse(centre, radius, radius);
    QPolygonF star;
    for (int point = 0; point < 10; ++point) {
        const Vec spoke =
            view.turn(ahead_of(stand.pose.facing + point * 36)) * (radius * (point % 2 == 0 ? 0.92 : 0.4));
        star << centre + QPointF(spoke.x, spoke.y);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour.darker(115));
    painter.drawPolygon(star);
    if (stand.role == Role::Standard) {
        // The character covers the standard bearer, so the standard is drawn at the corner of his base.
        Box shoulder = box;
        shoulder.centre = box.corners()[1];
        paint_role_sign(painter, SignFrame(view, shoulder), stand.role, colour);
    }
}

} // namespace

QColor side_colour(const Setting& setting, std::string_view side) {
    constexpr std::array<QRgb, 6> usual{0xb03a2e, 0x2b5c9e, 0x6a3d8f, 0xb9770e, 0x1e7b6e, 0x4d4d55};
    const Side* found = setting.side(side);
    if (found && !found->colour.empty()) {
        return {QString::fromStdString(found->colour)};
    }
    return {usual.at(found ? static_cast<std::size_t>(found - setting.sides.data()) % usual.size() : 0)};
}

bool Map::shows_unit(std::size_t index) const {
    const Bounds& place = report.units[index].footprint.bounds();
    return place.meets(wanted) && place.meets(view.visible());
}

bool Map::shows_character(std::size_t index) const {
    const Bounds& place = report.characters[index].footprint.bounds();
    return place.meets(wanted) && place.meets(view.visible());
}

void paint_unit(QPainter& painter, const Viewport& view, const Ruleset& ruleset, const Unit& unit,
                const Arrangement& arrangement, const QColor& colour) {
    const Size first = arrangement.stands.back().size;
    const double pixels = std::min(first.width, first.depth) * view.scale;
    const QPen edge(colour.darker(150), 1);
    painter.setRenderHint(QPainter::Antialiasing);
    if (arrangement.measurements.skirmishers > 0 || (arrangement.formation && arrangement.formation->screen)) {
        paint_skirmish_band(painter, view, arrangement, colour);
    }
    painter.setBrush(colour);
    painter.setPen(edge);
    const bool staggered = is_disordered(ruleset, unit) && !unit.loose() && pixels >= least_for_outline;
    const bool by_parts = !staggered && !arrangement.footprint.empty();
    if (by_parts) {
        for (const Box& part : arrangement.footprint.parts()) {
            fill_box(painter, view, part);
        }
    }
    // Qt draws a line of one pixel many times faster than a wider one.
    UnitMarks marks{.front_width = pixels < least_for_sign ? 1 : std::max(1.6, pixels / 12),
                    .sign_width = pixels < 18 ? 1 : pixels / 16};
    const UnitSigns signs(ruleset, unit);
    const Size foremost = arrangement.stands.front().size; // A gun, in a battery.
    if (by_parts && std::min(foremost.width, foremost.depth) * view.scale < least_for_sign) {
        add_body_sign(marks, view, signs, arrangement.footprint);
    }
    if (by_parts && pixels < least_for_outline) {
        marks.fronts.append(front_mark(view, arrangement.footprint.parts().front(), 1));
        marks.paint(painter, colour);
        return;
    }

    const Bounds seen = view.visible();
    const bool is_even = by_parts && arrangement.measurements.files > 0 && !unit.loose() && unit.per_base == 1 &&
                         std::ranges::all_of(arrangement.stands, [&](const Stand& each) { return each.size == first; });
    const bool faces_out = arrangement.formation && (arrangement.formation->shape == Shape::FourFaces ||
                                                     arrangement.formation->shape == Shape::OutwardBlock);
    QList<QLineF> seams = is_even ? seams_across(view, arrangement.footprint, first) : QList<QLineF>();
    std::vector<std::pair<SignFrame, Role>> role_signs;
    const int files = std::max(1, arrangement.measurements.files);
    const bool marks_all = arrangement.measurements.files == 0 || unit.loose() || faces_out ||
                           arrangement.measurements.skirmishers > 0 || pixels >= least_for_every_sign;
    for (int i = 0; i < std::ssize(arrangement.stands); ++i) {
        const Stand& stand = arrangement.stands[i];
        const int place = i + (std::cmp_less(i, arrangement.leader_stand) ? 0 : arrangement.measurements.characters);
        const bool has_sign = marks_all || stand.role != Role::Troop || place < files * signs.ranks();
        if (is_even && !has_sign) {
            continue;
        }
        Box box = stand.box();
        if (staggered) {
            box.centre = box.centre +
                         box.back() * (box.half_depth * ((files > 1 ? place % files : place) % 2 == 0 ? -0.25 : 0.25));
        }
        if (!box.bounds().meets(seen)) {
            continue;
        }
        if (const auto corners = box.corners(); by_parts && !is_even) {
            // Figures that share a base have no seam between them.
            if (unit.loose() || arrangement.measurements.files == 0 || (place % files + 1) % unit.per_base == 0) {
                seams.append({view.to_screen(corners[1]), view.to_screen(corners[2])});
            }
            seams.append({view.to_screen(corners[2]), view.to_screen(corners[3])});
            if (stand.role == Role::Crew || arrangement.measurements.files == 0 || unit.loose()) {
                seams.append({view.to_screen(corners[3]), view.to_screen(corners[0])});
            }
        } else if (!by_parts) {
            fill_box(painter, view, box);
        }
        if (marks_all || place < files) {
            marks.fronts.append(front_mark(view, box, marks.front_width));
        }
        if (stand.role != Role::Troop && stand.role != Role::Gun) {
            role_signs.emplace_back(SignFrame(view, box), stand.role);
        } else if (has_sign && !faces_out &&
                   std::min(stand.size.width, stand.size.depth) * view.scale >= least_for_sign) {
            signs.add_strokes(marks.signs, view, box);
        }
    }
    painter.drawLines(seams);
    marks.paint(painter, colour);
    if (faces_out) {
        paint_faces(painter, view, arrangement, colour);
    }
    for (const auto& [sign, role] : role_signs) {
        paint_role_sign(painter, sign, role, colour);
    }
}

void paint_pieces(QPainter& painter, const Map& map) {
    std::map<std::string_view, QColor> colours;
    for (const Side& side : map.battle.sides) {
        colours[side.id] = fill_colour(side_colour(map.battle, side.id), map.options);
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < map.battle.units.size(); ++i) {
        if (const Unit& unit = *map.battle.units[i]; map.shows_unit(i)) {
            painter.setOpacity(unit.hidden ? 0.5 : 1);
            paint_unit(painter, map.view, map.ruleset, unit, map.report.units[i], colours[unit.side]);
        }
    }
    for (std::size_t i = 0; i < map.battle.characters.size(); ++i) {
        if (const Character& character = *map.battle.characters[i]; map.shows_character(i)) {
            painter.setOpacity(character.hidden ? 0.5 : 1);
            paint_character(painter, map.view, *map.report.characters[i].stand, colours[character.side],
                            std::ranges::count(map.report.generals, i) > 0);
        }
    }
    painter.restore();
}

QImage unit_picture(const Ruleset& ruleset, Unit unit, const QColor& colour, QSize size, double pixel_ratio) {
    constexpr double largest_base = 26;
    unit.stands.clear();
    unit.joiners = 0;
    unit.at = Pose{};
    const Arrangement arrangement = rules::arrange(ruleset, unit, ruleset.tolerance);
    const Size base = arrangement.stands.front().size;
    Bounds area = arrangement.footprint.bounds();
    const double least = std::min(base.width, base.depth) / largest_base * std::min(size.width(), size.height()) / 2;
    area.add(Bounds{area.centre(), area.centre()}.grown(least));
    QImage image(size * pixel_ratio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixel_ratio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paint_unit(painter, Viewport::fitting(area, size, 2), ruleset, unit, arrangement, colour);
    return image;
}

} // namespace sandtable::render
