#include "answers.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/render/review.hpp"
#include "sandtable/render/shading.hpp"
#include "sandtable/vision/picture.hpp"

#include <QPainter>

namespace sandtable::server {
namespace {

double number_in(const Request& request, const char* name, double least, double most) {
    bool is_number = false;
    const double value = request.query.queryItemValue(name).toDouble(&is_number);
    if (!is_number || !(value >= least && value <= most)) {
        throw Rejection(Status::BadRequest,
                        QString("\"%1\" must be a number from %2 to %3.").arg(name).arg(least).arg(most));
    }
    return value;
}

void paint_pending(QPainter& painter, const render::Map& map, const PendingPhotographs& pending) {
    const planning::Review& review = pending.review;
    painter.fillRect(QRectF({}, map.view.size), render::surround_colour(map.options));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(map.view.to_screen(pending.observation.picture->area),
                      render::pixels_of(*pending.observation.picture, review.after.battle));
    render::paint_review(painter,
                         {*pending.before.ruleset, pending.before.battle, pending.earlier, map.view, map.options},
                         review, pending.observation.unseen);
}

void paint_table(QPainter& painter, const render::Map& map, const View& view, const Request& request) {
    const bool measuring = request.query.hasQueryItem("to");
    Ids chosen;
    render::paint_ground(painter, map);
    if (request.query.hasQueryItem("piece")) {
        const Subject piece = named_piece(view, request, "piece");
        chosen.push_back(map.battle.id_of(piece));
        if (auto outlook =
                map.battle.turn > 0 && !measuring ? planning::outlook_of(view.game, map.report, piece) : std::nullopt) {
            render::paint_shading(painter, map, {std::make_shared<planning::Outlook>(std::move(*outlook))});
        }
    }
    render::paint_command(painter, map, chosen);
    render::paint_pieces(painter, map);
    render::paint_selection(painter, map, chosen);
    render::paint_sketches(painter, map, view.side);
    render::paint_annotations(painter, map, chosen);
    if (measuring && !chosen.empty()) {
        render::paint_measure(painter, map, {chosen.front(), map.battle.id_of(named_piece(view, request, "to"))});
    }
}

} // namespace

Response picture_of(const View& view, const Request& request) {
    constexpr double most_pixels = 4e6;
    const render::Viewport viewport{{number_in(request, "x", -limits::length, limits::length),
                                     number_in(request, "y", -limits::length, limits::length)},
                                    number_in(request, "scale", 0.001, 20),
                                    {number_in(request, "width", 50, 4000), number_in(request, "height", 50, 4000)}};
    const double ratio = std::min(number_in(request, "ratio", 0.5, 2),
                                  std::sqrt(most_pixels / viewport.size.width() / viewport.size.height()));
    QImage image((viewport.size * ratio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    const render::Map map{*view.game.ruleset,
                          view.game.battle,
                          view.report(),
                          viewport,
                          {.unit = view.game.ruleset->unit, .rulers = true}};
    QPainter painter(&image);
    if (view.photographs && view.photographs->observation.picture) {
        paint_pending(painter, map, *view.photographs);
    } else {
        paint_table(painter, map, view, request);
    }
    render::paint_rulers(painter, map);
    painter.end();
    return {Status::Ok, "image/jpeg", QByteArray::fromStdString(vision::encode_picture(image))};
}

} // namespace sandtable::server
