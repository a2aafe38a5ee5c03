#include "sandtable/render/review.hpp"

#include "sandtable/render/export.hpp"
#include "sandtable/rules/check.hpp"

#include <QPainter>

namespace sandtable::render {
namespace {

const QColor doubtful_outline(0xff, 0xb0, 0x30);
const QColor broken_outline(0xff, 0x50, 0x50);

/// Writes each name where it hides least: ahead of its piece, and clear of the pieces and the other names.
class ReviewLabels {
public:
    ReviewLabels(QPainter& painter, const Viewport& view) : painter_(painter), view_(view) {}

    void keep_off(const Footprint& ground) { taken_.push_back(view_.to_screen(ground.bounds())); }
    void add(const Footprint& ground, const QString& name, const QColor& colour) {
        const QRectF piece = view_.to_screen(ground.bounds());
        const double ahead = (ground.hull().back().y > 0 ? -1 : 1) * (piece.height() / 2 + 13);
        for (const auto& [off, width] : {std::pair(ahead, 130), {-ahead, 130}, {ahead, 55}, {-ahead, 55}}) {
            const QString text = painter_.fontMetrics().elidedText(name, Qt::ElideRight, width);
            QRectF room(0, 0, painter_.fontMetrics().horizontalAdvance(text) * 1.1 + 10, 20);
            room.moveCenter(piece.center() + QPointF(0, off));
            if (piece.intersects({{}, view_.size}) &&
                std::ranges::none_of(taken_, [&](const QRectF& other) { return other.intersects(room); })) {
                taken_.push_back(room);
                paint_tag(painter_, view_, room.center(), text, colour);
                return;
            }
        }
    }

private:
    QPainter& painter_;
    const Viewport& view_;
    std::vector<QRectF> taken_;
};

} // namespace

void paint_outline(QPainter& painter, const QPolygonF& shape, const QColor& colour, Qt::PenStyle style) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(0, 0, 0, style == Qt::SolidLine ? 170 : 70), 3));
    painter.drawPolygon(shape);
    painter.setPen(QPen(colour, 1.3, style));
    painter.drawPolygon(shape);
    if (style == Qt::SolidLine) {
        painter.setPen(QPen(colour, 3, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(shape[0], shape[1]);
    }
}

void paint_review(QPainter& painter, const Map& before, const planning::Review& review,
                  const std::vector<UnseenPiece>& unseen) {
    const Viewport& view = before.view;
    const auto old_ground = [&](const std::string& id) {
        return rules::footprint_of(before.battle, before.report, id);
    };
    const auto new_ground = [&](const std::string& id) {
        return rules::footprint_of(review.after.battle, review.report, id);
    };
    const auto name_of = [&](const std::string& id) { return one_line(before.battle.label_of(id)); };
    ReviewLabels labels(painter, view);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const planning::ObservedMove& move : review.moves) {
        const Footprint* from = old_ground(move.piece.id);
        const Footprint* to = new_ground(move.piece.id);
        if (!to || to->empty()) {
            continue;
        }
        labels.keep_off(*to);
        if (move.moved && !from->empty()) {
            paint_outline(painter, view.to_screen(from->hull()), colours::paper, Qt::DashLine);
            painter.setPen(QPen(colours::gold, 1.5));
            painter.drawLine(view.to_screen(from->hull().front()), view.to_screen(to->hull().front()));
        }
        const QColor colour = move.in_doubt ? doubtful_outline : colours::paper;
        paint_outline(painter, view.to_screen(to->hull()), move.breaches.empty() ? colour : broken_outline);
    }
    for (const UnseenPiece& piece : unseen) {
        paint_outline(painter, view.to_screen(old_ground(piece.id)->hull()), doubtful_outline, Qt::DashLine);
        labels.add(*old_ground(piece.id), "? " + name_of(piece.id), colours::warning);
    }
    for (const Finding& finding : review.report.findings) {
        if (finding.line) {
            paint_measure_line(painter, view, *finding.line,
                               finding.severity == Severity::Error ? broken_outline : doubtful_outline);
        }
    }
    for (const planning::ObservedMove& move : review.moves) {
        if (const Footprint* to = new_ground(move.piece.id); to && !to->empty()) {
            labels.add(*to, name_of(move.piece.id),
                       side_colour(before.battle, before.battle.piece(move.piece.id)->side).darker(120));
        }
    }
    painter.restore();
}

} // namespace sandtable::render
