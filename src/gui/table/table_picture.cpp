#include "gui/table/table_picture.hpp"

#include <QElapsedTimer>
#include <QPainter>
#include <Qt>

namespace sandtable::gui {
namespace {

/// Past this much scaling either way the old picture is too coarse to stand in.
constexpr double most_stretch = 2;

} // namespace

bool TablePicture::covers(const render::Map& map) const {
    const double stretch = map.view.scale / table_.view().scale;
    const QRectF wanted = map.view.to_screen(map.battle.table_bounds()) & QRectF({}, map.view.size);
    return stretch <= most_stretch && stretch >= 1 / most_stretch &&
           map.view.to_screen(table_.view().visible()).adjusted(-1, -1, 1, 1).contains(wanted);
}

void TablePicture::paint_shifted(QPainter& painter, const render::Map& map, const Ids& chosen) {
    if (named_.isNull()) {
        named_ = QPixmap::fromImage(table_.image());
        QPainter onto(&named_);
        render::paint_annotations(onto, {map.ruleset, map.battle, map.report, table_.view(), map.options}, chosen);
    }
    painter.fillRect(QRectF({}, map.view.size), render::surround_colour(map.options));
    painter.drawPixmap(map.view.to_screen(table_.view().visible()), named_,
                       QRectF({}, table_.view().size * table_.ground().pixel_ratio));
}

void TablePicture::paint(QPainter& painter, const render::Map& map, const Editor& editor, bool moving,
                         const render::Shading& shading, const QList<QLineF>& keep_off,
                         const std::function<void()>& paint_arrows) {
    render::TableImage::Ground ground(map, editor.game().ruleset, painter.device()->devicePixelRatio());
    const bool same_ground = ground == table_.ground();
    if (moving && slow_ && same_ground && !pieces_stale_ && map.view != table_.view() && covers(map)) {
        paint_shifted(painter, map, editor.selection());
        paint_arrows();
        return;
    }
    QElapsedTimer clock;
    clock.start();
    const bool anew = !same_ground || map.view != table_.view();
    if (anew || pieces_stale_ || shading != table_.shading()) {
        table_.update(map, std::move(ground), editor.selection(), shading);
        pieces_stale_ = false;
        named_ = {};
    }
    painter.drawImage(0, 0, table_.image());
    paint_arrows();
    if (anew || !editor.previewing()) {
        labels_.reset();
    }
    render::paint_annotations(painter, map, editor.selection(), keep_off, editor.previewing() ? &labels_ : nullptr);
    slow_ = anew ? clock.elapsed() >= slow_from_.count() : slow_;
}

} // namespace sandtable::gui
