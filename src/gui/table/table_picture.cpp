#include "gui/table/table_picture.hpp"

#include "gui/table/bands.hpp"

#include <QElapsedTimer>
#include <QPainter>
#include <Qt>

namespace sandtable::gui {
namespace {

/// Past this much scaling either way the old picture is too coarse to stand in.
constexpr double most_stretch = 2;

void fit_image(QImage& image, QSizeF size, double pixel_ratio) {
    if (const QSize pixels = (size * pixel_ratio).toSize(); image.size() != pixels) {
        image = QImage(pixels, QImage::Format_RGB32);
        image.fill(Qt::black);
    }
    image.setDevicePixelRatio(pixel_ratio);
}

} // namespace

Bounds TablePicture::note_pieces(const render::Map& map) {
    Bounds changed = std::exchange(generals_, map.report.generals) == map.report.generals ? Bounds() : view_.visible();
    const auto note = [&](auto& painted, const auto& pieces, const auto& entries) {
        if (painted.size() != pieces.size()) {
            painted.resize(pieces.size());
            changed.add(view_.visible());
        }
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            if (const Bounds& place = entries[i].footprint.bounds();
                !painted[i].piece.same_as(pieces[i]) || painted[i].place != place) {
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

void TablePicture::repaint_pieces(const render::Map& map, const Ids& chosen, const Bounds& area) {
    // Outlines, flags and the stagger of disorder reach a little beyond a piece's bases.
    const double reach = 30 + 6 / view_.scale;
    const QRect all = QRectF({}, view_.size).toAlignedRect();
    const QRect pixels = area.empty() ? QRect() : (view_.to_screen(area.grown(reach)) & QRectF(all)).toAlignedRect();
    fit_image(table_, view_.size, ground_.pixel_ratio);
    paint_in_bands(table_, pixels, [&](QPainter& onto, const QRect& band) {
        onto.drawImage(0, 0, shading_.empty() ? bare_ : shaded_);
        render::Map part = map;
        part.wanted = Bounds{view_.to_table(band.topLeft()), view_.to_table(band.bottomRight())}.grown(reach);
        if (command_.meets(part.wanted)) {
            render::paint_command(onto, map, chosen);
        }
        render::paint_pieces(onto, part);
    });
}

void TablePicture::repaint_ground(const render::Map& map) {
    constexpr int widest_edge = 4;
    fit_image(bare_, view_.size, ground_.pixel_ratio);
    if (!map.battle.pictures.empty()) { // Each thread would decode its own.
        QPainter onto(&bare_);
        render::paint_ground(onto, map);
        return;
    }
    paint_in_bands(bare_, QRectF({}, view_.size).toAlignedRect(), [&](QPainter& onto, const QRect& band) {
        const QRect near = band.adjusted(0, -widest_edge, 0, widest_edge);
        render::Map part = map;
        part.view = {view_.to_table(near.topLeft()), view_.scale, near.size()};
        onto.translate(near.topLeft());
        render::paint_ground(onto, part);
    });
}

bool TablePicture::covers(const render::Map& map) const {
    const double stretch = map.view.scale / view_.scale;
    const QRectF wanted = map.view.to_screen(map.battle.table_bounds()) & QRectF({}, map.view.size);
    return stretch <= most_stretch && stretch >= 1 / most_stretch &&
           map.view.to_screen(view_.visible()).adjusted(-1, -1, 1, 1).contains(wanted);
}

void TablePicture::paint_shifted(QPainter& painter, const render::Map& map, const Ids& chosen) {
    if (named_.isNull()) {
        named_ = QPixmap::fromImage(table_);
        QPainter onto(&named_);
        render::paint_annotations(onto, {map.ruleset, map.battle, map.report, view_, map.options}, chosen);
    }
    painter.fillRect(QRectF({}, map.view.size), render::surround_colour(map.options));
    painter.drawPixmap(map.view.to_screen(view_.visible()), named_, QRectF({}, view_.size * ground_.pixel_ratio));
}

void TablePicture::paint(QPainter& painter, const render::Map& map, const Editor& editor, bool moving,
                         const render::Shading& shading, const QList<QLineF>& keep_off,
                         const std::function<void()>& paint_arrows) {
    const Battle& battle = map.battle;
    Ground ground{map.options,           painter.device()->devicePixelRatio(),
                  editor.game().ruleset, battle,
                  battle.terrain,        battle.pictures,
                  battle.turn == 0};
    const bool same_ground = ground == ground_;
    if (moving && slow_ && same_ground && !pieces_stale_ && map.view != view_ && covers(map)) {
        paint_shifted(painter, map, editor.selection());
        paint_arrows();
        return;
    }
    QElapsedTimer clock;
    clock.start();
    const bool anew = !same_ground || map.view != view_;
    if (anew) {
        ground_ = std::move(ground);
        view_ = map.view;
        repaint_ground(map);
    }
    const bool reshaded = std::exchange(shading_, shading) != shading || anew;
    if (reshaded) {
        shaded_ = shading.empty() ? QImage() : bare_;
        if (!shading.empty()) {
            QPainter onto(&shaded_);
            render::paint_shading(onto, map, shading);
        }
    }
    if (pieces_stale_ || reshaded) {
        pieces_stale_ = false;
        Bounds changed = note_pieces(map);
        changed.add(std::exchange(command_, render::command_bounds(map, editor.selection())));
        changed.add(command_);
        repaint_pieces(map, editor.selection(), reshaded ? view_.visible() : changed);
        named_ = {};
    }
    painter.drawImage(0, 0, table_);
    paint_arrows();
    if (anew || !editor.previewing()) {
        labels_.reset();
    }
    render::paint_annotations(painter, map, editor.selection(), keep_off, editor.previewing() ? &labels_ : nullptr);
    slow_ = anew ? clock.elapsed() >= slow_from_.count() : slow_;
}

} // namespace sandtable::gui
