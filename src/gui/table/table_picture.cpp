#include "gui/table/table_picture.hpp"

#include <QElapsedTimer>
#include <QPainter>
#include <Qt>

namespace sandtable::gui {
namespace {

/// Past this much scaling either way the old picture is too coarse to stand in.
constexpr double most_stretch = 2;

void fit_pixmap(QPixmap& pixmap, QSizeF size, double pixel_ratio, const QColor& fill = Qt::black) {
    if (const QSize pixels = ((size + QSizeF(1, 1)) * pixel_ratio).toSize(); pixmap.size() != pixels) {
        pixmap = QPixmap(pixels);
        pixmap.fill(fill);
    }
    pixmap.setDevicePixelRatio(pixel_ratio);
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

void TablePicture::repaint_pieces(const render::Map& map, const Bounds& area) {
    // Outlines, flags and the stagger of disorder reach a little beyond a piece's bases.
    const double reach = 30 + 6 / view_.scale;
    const QRect all = QRectF({}, view_.size).toAlignedRect();
    const QRect pixels = area.empty() ? QRect() : (view_.to_screen(area.grown(reach)) & QRectF(all)).toAlignedRect();
    fit_pixmap(pieces_, view_.size, ground_.pixel_ratio, Qt::transparent);
    QPainter onto(&pieces_);
    onto.setClipRect(pixels);
    onto.setCompositionMode(QPainter::CompositionMode_Source);
    onto.fillRect(pixels, Qt::transparent);
    onto.setCompositionMode(QPainter::CompositionMode_SourceOver);
    const int margin = static_cast<int>(reach * view_.scale);
    const QRect near = pixels.adjusted(-margin, -margin, margin, margin) & all;
    render::Map part = map;
    part.view = {view_.to_table(near.topLeft()), view_.scale, near.size()};
    onto.translate(near.topLeft());
    render::paint_pieces(onto, part);
}

bool TablePicture::covers(const render::Map& map) const {
    const double stretch = map.view.scale / view_.scale;
    const QRectF wanted = map.view.to_screen(map.battle.table_bounds()) & QRectF({}, map.view.size);
    return stretch <= most_stretch && stretch >= 1 / most_stretch &&
           map.view.to_screen(view_.visible()).adjusted(-1, -1, 1, 1).contains(wanted);
}

void TablePicture::paint_shifted(QPainter& painter, const render::Map& map) const {
    painter.fillRect(QRectF({}, map.view.size), render::surround_colour(map.options));
    painter.drawPixmap(map.view.to_screen(view_.visible()), whole_, QRectF({}, view_.size * ground_.pixel_ratio));
}

void TablePicture::paint(QPainter& painter, const render::Map& map, const Editor& editor, bool moving,
                         const render::Shading& shading) {
    const Battle& battle = map.battle;
    Ground ground{map.options,           painter.device()->devicePixelRatio(),
                  editor.game().ruleset, battle,
                  battle.terrain,        battle.pictures,
                  battle.turn == 0};
    const bool same_ground = ground == ground_;
    if (moving && slow_ && same_ground && !pieces_stale_ && map.view != view_ && covers(map)) {
        paint_shifted(painter, map);
        return;
    }
    QElapsedTimer clock;
    clock.start();
    const bool anew = !same_ground || map.view != view_;
    if (anew) {
        ground_ = std::move(ground);
        view_ = map.view;
        fit_pixmap(bare_, view_.size, ground_.pixel_ratio);
        QPainter onto(&bare_);
        render::paint_ground(onto, map);
    }
    if (std::exchange(shading_, shading) != shading || anew) {
        shaded_ = shading.outlook ? bare_ : QPixmap();
        if (shading.outlook) {
            QPainter onto(&shaded_);
            render::paint_shading(onto, map, shading);
        }
        pieces_stale_ = true;
    }
    if (std::exchange(pieces_stale_, false) || anew) {
        const Bounds changed = note_pieces(map);
        repaint_pieces(map, anew ? view_.visible() : changed);
        fit_pixmap(whole_, view_.size, ground_.pixel_ratio);
        QPainter onto(&whole_);
        onto.drawPixmap(0, 0, shading.outlook ? shaded_ : bare_);
        render::paint_command(onto, map, editor.selection());
        onto.drawPixmap(0, 0, pieces_);
        render::paint_annotations(onto, map, editor.selection());
    }
    slow_ = anew ? clock.elapsed() >= slow_from_.count() : slow_;
    painter.drawPixmap(0, 0, whole_);
}

} // namespace sandtable::gui
