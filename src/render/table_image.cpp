#include "sandtable/render/table_image.hpp"

#include "bands.hpp"

#include <QPainter>

namespace sandtable::render {
namespace {

void fit_image(QImage& image, QSizeF size, double pixel_ratio) {
    if (const QSize pixels = (size * pixel_ratio).toSize(); image.size() != pixels) {
        image = QImage(pixels, QImage::Format_RGB32);
        image.fill(Qt::black);
    }
    image.setDevicePixelRatio(pixel_ratio);
}

} // namespace

TableImage::Ground::Ground(const Map& map, std::shared_ptr<const Ruleset> rules, double ratio)
    : options(map.options), pixel_ratio(ratio), ruleset(std::move(rules)), setting(map.battle),
      terrain(map.battle.terrain), pictures(map.battle.pictures), deploying(map.battle.turn == 0) {}

void TableImage::update(const Map& map, Ground ground, const Ids& chosen, const Shading& shading) {
    const bool anew = ground != ground_ || map.view != view_;
    if (anew) {
        ground_ = std::move(ground);
        view_ = map.view;
        repaint_ground(map);
    }
    const bool reshaded = anew || shading != shading_;
    if (reshaded) {
        shading_ = shading;
        shaded_ = shading.empty() ? QImage() : bare_;
        if (!shading.empty()) {
            QPainter onto(&shaded_);
            paint_shading(onto, map, shading);
        }
    }
    Bounds changed = note_pieces(map);
    changed.add(command_);
    command_ = command_bounds(map, chosen);
    changed.add(command_);
    repaint_pieces(map, chosen, reshaded ? view_.visible() : changed);
}

Bounds TableImage::note_pieces(const Map& map) {
    Bounds changed = std::exchange(generals_, map.report.generals) == map.report.generals ? Bounds() : view_.visible();
    const auto note = [&](auto& painted, const auto& pieces, const auto& entries) {
        if (painted.size() != pieces.size()) {
            painted.resize(pieces.size());
            changed.add(view_.visible());
        }
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            if (const Bounds& place = entries[i].footprint.bounds();
                painted[i].piece != pieces[i] || painted[i].place != place) {
                changed.add(painted[i].place);
                changed.add(place);
                painted[i] = {pieces[i], place};
            }
        }
    };
    note(units_, map.battle.units, map.report.units);
    note(characters_, map.battle.characters, map.report.characters);
    return changed;
}

void TableImage::repaint_pieces(const Map& map, const Ids& chosen, const Bounds& area) {
    // Outlines, flags and the stagger of disorder reach a little beyond a piece's bases.
    const double reach = 30 + 6 / view_.scale;
    const QRect all = QRectF({}, view_.size).toAlignedRect();
    const QRect pixels = area.empty() ? QRect() : (view_.to_screen(area.grown(reach)) & QRectF(all)).toAlignedRect();
    fit_image(table_, view_.size, ground_.pixel_ratio);
    paint_in_bands(table_, pixels, [&](QPainter& onto, const QRect& band) {
        onto.drawImage(0, 0, shading_.empty() ? bare_ : shaded_);
        Map part = map;
        part.wanted = view_.to_table(QRectF(band)).grown(reach);
        if (command_.meets(part.wanted)) {
            paint_command(onto, map, chosen);
        }
        paint_pieces(onto, part);
    });
}

void TableImage::repaint_ground(const Map& map) {
    constexpr int widest_edge = 4;
    fit_image(bare_, view_.size, ground_.pixel_ratio);
    if (!map.battle.pictures.empty()) { // Each thread would decode its own.
        QPainter onto(&bare_);
        paint_ground(onto, map);
        return;
    }
    paint_in_bands(bare_, QRectF({}, view_.size).toAlignedRect(), [&](QPainter& onto, const QRect& band) {
        const QRect near = band.adjusted(0, -widest_edge, 0, widest_edge);
        Map part = map;
        part.view = {view_.to_table(near.topLeft()), view_.scale, near.size(), view_.right};
        onto.translate(near.topLeft());
        paint_ground(onto, part);
    });
}

} // namespace sandtable::render
