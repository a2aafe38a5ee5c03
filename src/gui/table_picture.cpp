#include "sandtable/gui/table_picture.hpp"

#include <QElapsedTimer>
#include <QPainter>

namespace sandtable::gui {
namespace {

constexpr qint64 half_a_frame_ms = 8;
/// Past this much scaling either way the old picture is too coarse to stand in.
constexpr double most_stretch = 2;

void fit_pixmap(QPixmap& pixmap, QSizeF size, double pixel_ratio) {
    if (const QSize pixels = ((size + QSizeF(1, 1)) * pixel_ratio).toSize(); pixmap.size() != pixels) {
        pixmap = QPixmap(pixels);
    }
    pixmap.setDevicePixelRatio(pixel_ratio);
}

} // namespace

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

void TablePicture::paint(QPainter& painter, const render::Map& map, const Editor& editor, bool moving) {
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
    if (std::exchange(pieces_stale_, false) || anew) {
        fit_pixmap(whole_, view_.size, ground_.pixel_ratio);
        QPainter onto(&whole_);
        onto.drawPixmap(0, 0, bare_);
        render::paint_command(onto, map, editor.selection());
        render::paint_pieces(onto, map);
        render::paint_annotations(onto, map, editor.selection());
    }
    slow_ = anew ? clock.elapsed() >= half_a_frame_ms : slow_;
    painter.drawPixmap(0, 0, whole_);
}

} // namespace sandtable::gui
