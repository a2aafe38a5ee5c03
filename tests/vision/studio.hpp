#pragma once

#include "sandtable/rules/check.hpp"
#include "sandtable/vision/tags.hpp"

#include <QPainter>
#include <QRandomGenerator>

// Photographs made with a pinhole camera of this file's own, which shares no code with the one that is fitted.
namespace sandtable::studio {

/// Something flat on the table. It is the card of its tag unless it has a `face`.
struct Flat {
    int tag = -1;
    Box place;
    double height = 0;
    QImage face;
};
using Flats = std::vector<Flat>;

struct Shot {
    Vec from;
    double height = 0;
    Vec aim;
    QSize pixels{2400, 1800};
    int noise = 6; ///< The most grey levels that are added to a pixel or taken from it.
    double light = 1;

    [[nodiscard]] QPointF pixel_of(Vec point, double level) const {
        const Frame frame({from, facing_of(aim - from)});
        const Vec local = frame.to_local(point);
        const double tilt = std::atan2(norm(aim - from), height);
        const double depth = (height - level) * std::cos(tilt) - local.y * std::sin(tilt);
        const double down = (height - level) * std::sin(tilt) + local.y * std::cos(tilt);
        return QPointF(local.x, down) * (0.72 * pixels.width() / depth) + QPointF(pixels.width(), pixels.height()) / 2;
    }
};

/// From behind each army, on a table of 1800 by 1200.
inline const Shot south{{880, 1700}, 1350, {900, 720}};
inline const Shot north{{930, -500}, 1350, {900, 480}};

inline Flat card(int tag, double size, Pose at, double height = 0) {
    return {tag, Box::at(at, {1.25 * size, 1.25 * size}), height};
}

/// The battle's cards where they belong. Those that may lie anywhere are along the middle of the table.
inline Flats cards_of(const Game& game) {
    const Report report = rules::check(*game.ruleset, game.battle);
    Flats cards;
    Vec anywhere{300, 580};
    for (const Marker& marker : *game.battle.markers) {
        if (marker.at) {
            cards.push_back(card(marker.tag, marker.size, *marker.at));
        } else if (marker.on.empty()) {
            cards.push_back(card(marker.tag, marker.size, {std::exchange(anywhere, anywhere + Vec{400, 0}), 7}));
        } else if (const auto at = rules::pose_of(game.battle, report, marker.on)) {
            const double depth = 2 * rules::footprint_of(game.battle, report, marker.on)->hull().half_depth;
            const Pose rear = Frame(*at).to_table(Pose{{0, depth}, 0});
            cards.push_back(
                card(marker.tag, marker.size, rear, height_at(*game.ruleset, *game.battle.terrain, rear.position)));
        }
    }
    return cards;
}

inline QImage face_of(const Flat& flat) {
    if (!flat.face.isNull()) {
        return flat.face;
    }
    QImage cells(vision::card_cells, vision::card_cells, QImage::Format_RGB32);
    for (int row = 0; row < vision::card_cells; ++row) {
        for (int column = 0; column < vision::card_cells; ++column) {
            cells.setPixel(column, row, vision::tag_cells(flat.tag).at(row).at(column) ? 0xffe6e6e6 : 0xff242424);
        }
    }
    return cells.scaled(400, 400);
}

/// Each flat is drawn six times too large and then reduced, so that its edges fall between pixels.
inline void paint_flat(QPainter& painter, const Flat& flat, const Shot& shot) {
    constexpr int fineness = 6;
    QPolygonF outline;
    for (const Vec corner : flat.place.corners()) {
        outline << shot.pixel_of(corner, flat.height);
    }
    const QRect room = outline.boundingRect().toAlignedRect().adjusted(-1, -1, 1, 1);
    const QImage face = face_of(flat);
    QTransform onto_photo;
    const QRectF all = face.rect();
    if (!room.intersects({{}, shot.pixels}) ||
        !QTransform::quadToQuad(QPolygonF({all.topLeft(), all.topRight(), all.bottomRight(), all.bottomLeft()}),
                                outline, onto_photo)) {
        return;
    }
    QImage large(room.size() * fineness, QImage::Format_ARGB32_Premultiplied);
    large.fill(Qt::transparent);
    QPainter onto(&large);
    onto.setRenderHint(QPainter::SmoothPixmapTransform);
    onto.scale(fineness, fineness);
    onto.translate(-room.topLeft());
    onto.setTransform(onto_photo, true);
    onto.drawImage(0, 0, face);
    onto.end();
    painter.drawImage(room.topLeft(), large.scaled(room.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

inline QImage photograph(const Flats& flats, const Shot& shot) {
    constexpr int grain_side = 512;
    QImage photo(shot.pixels, QImage::Format_RGB32);
    photo.fill(QColor(0x66, 0x7c, 0x3c));
    QImage grain(grain_side, grain_side, QImage::Format_RGB32);
    QRandomGenerator random(1857);
    for (int i = 0; i < grain_side * grain_side; ++i) {
        grain.setPixel(i % grain_side, i / grain_side, 0x010101U * random.bounded(2U * shot.noise + 1));
    }
    QPainter painter(&photo);
    for (const Flat& flat : flats) {
        paint_flat(painter, flat, shot);
    }
    painter.fillRect(photo.rect(), QColor(0, 0, 0, static_cast<int>(255 * (1 - shot.light))));
    painter.setCompositionMode(QPainter::CompositionMode_Plus);
    painter.fillRect(photo.rect(), QBrush(grain));
    painter.end();
    return photo;
}

} // namespace sandtable::studio
