#include "sandtable/render/shading.hpp"

#include "sandtable/render/threats.hpp"
#include "sandtable/rules/contacts.hpp"
#include "shading_key.hpp"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>

namespace sandtable::render {
namespace {

QPainterPath path_of(const Viewport& view, std::span<const planning::Area> outlines) {
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    for (const planning::Area& outline : outlines) {
        QPolygonF polygon;
        for (const Vec point : outline) {
            polygon << view.to_screen(point);
        }
        path.addPolygon(polygon);
        path.closeSubpath();
    }
    return path;
}

void paint_shadows(QPainter& painter, const Map& map, const planning::Outlook& outlook) {
    QImage shade(map.view.size.toSize(), QImage::Format_ARGB32_Premultiplied);
    shade.fill(QColor(16, 20, 32, 64));
    QPainter onto(&shade);
    onto.setRenderHint(QPainter::Antialiasing);
    onto.setCompositionMode(QPainter::CompositionMode_DestinationOut);
    onto.fillPath(path_of(map.view, outlook.field), Qt::black);
    onto.end();
    painter.drawImage(0, 0, shade);
}

void paint_weapon_range(QPainter& painter, const Map& map, const planning::Outlook& outlook) {
    const auto [range, all_round] = *outlook.shooting;
    QPainterPath area = outline_at(map.view, Footprint(std::array{outlook.body}, {}), range);
    if (!all_round) {
        const auto corners = outlook.body.corners();
        const auto beyond = [&, far = 2 * range](std::size_t corner, double degrees) {
            return corners.at(corner) + ahead_of(outlook.at.facing + degrees) * far;
        };
        area &= path_of(map.view, std::array{planning::Area{corners[0], beyond(0, -45), beyond(1, 45), corners[1]}});
    }
    painter.strokePath(area, QPen(range_colour, 1.5, Qt::DashDotLine));
}

void paint_reach(QPainter& painter, const Map& map, const planning::Outlook& outlook) {
    QPainterPath reach = path_of(map.view, {&outlook.reach, 1});
    if (!outlook.no_halting.empty()) {
        reach -= path_of(map.view, outlook.no_halting);
    }
    painter.fillPath(reach, QColor(90, 160, 255, 70));
    painter.fillPath(path_of(map.view, outlook.in_command), QColor(255, 255, 255, 105));
    painter.strokePath(reach, QPen(reach_colour, 1.5));
    painter.strokePath(path_of(map.view, {&outlook.charge_reach, 1}), QPen(charge_colour, 1.8, Qt::DashLine));
}

void paint_shading_key(QPainter& painter, const Map& map, const Shading& shading) {
    const planning::Outlook& outlook = *shading.outlook;
    ShadingKey key(painter, map);
    key.name(shading.reach && !outlook.reach.empty(),
             outlook.in_command.empty()
                 ? QCoreApplication::translate("Map", "to move")
                 : QCoreApplication::translate("Map", "to move (where pale, it stays in command)"),
             reach_colour);
    key.name(shading.reach && !outlook.charge_reach.empty(), QCoreApplication::translate("Map", "to charge"),
             charge_colour);
    key.name(shading.sight && outlook.shooting, QCoreApplication::translate("Map", "to shoot"), range_colour);
    key.name(shading.sight, QCoreApplication::translate("Map", "dark is out of sight"), colours::ink);
}

} // namespace

void paint_shading(QPainter& painter, const Map& map, const Shading& shading) {
    if (shading.danger) {
        paint_danger(painter, map, *shading.danger);
    }
    if (!shading.outlook) {
        return;
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(map.view.to_screen(map.battle.table_bounds()));
    if (shading.sight) {
        paint_shadows(painter, map, *shading.outlook);
    }
    if (shading.reach) {
        paint_reach(painter, map, *shading.outlook);
    }
    if (shading.sight && shading.outlook->shooting) {
        paint_weapon_range(painter, map, *shading.outlook);
    }
    painter.setClipping(false);
    if (shading.key) {
        paint_shading_key(painter, map, shading);
    }
    painter.restore();
}

void paint_fighters(QPainter& painter, const Map& map, std::size_t unit) {
    painter.setPen(QPen(colours::ink, 1));
    painter.setBrush(QColor(255, 170, 30, 170));
    const auto mark = [&](const rules::Contact& contact) {
        for (const Box& base : contact.fighters) {
            painter.drawPolygon(map.view.to_screen(base));
        }
    };
    for (const rules::Contact& own : rules::contacts_of(map.ruleset, map.battle, map.report, unit)) {
        mark(own);
        for (const rules::Contact& theirs : rules::contacts_of(map.ruleset, map.battle, map.report, own.with)) {
            if (theirs.with == unit) {
                mark(theirs);
            }
        }
    }
}

} // namespace sandtable::render
