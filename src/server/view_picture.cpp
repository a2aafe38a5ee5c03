#include "answers.hpp"
#include "pages/page.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/render/order_arrows.hpp"
#include "sandtable/render/preview.hpp"
#include "sandtable/render/review.hpp"
#include "sandtable/render/shading.hpp"
#include "sandtable/rules/views.hpp"
#include "strips.hpp"
#include "table_images.hpp"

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
    const Picture& picture = *pending.observation.picture;
    render::paint_picture(painter, map.view, picture.area, render::pixels_of(picture, review.after.battle));
    render::paint_review(painter,
                         {*pending.before.ruleset, pending.before.battle, pending.earlier, map.view, map.options},
                         review, pending.observation.unseen);
}

/// That of the page whose entries are given, or else of the pieces that are named.
Scene scene_for(const View& view, const Request& request) {
    if (request.query.hasQueryItem("entries")) {
        const Entries entries = entries_in(entries_of(request));
        Page page(view, entries);
        fill_page(page);
        std::erase_if(page.scene.chosen, [&](const std::string& id) { return !view.game.battle.piece(id); });
        return page.scene;
    }
    Scene scene;
    if (request.query.hasQueryItem("piece")) {
        scene.chosen = {view.game.battle.id_of(named_piece(view, request, "piece"))};
        scene.shaded = !request.query.hasQueryItem("to");
        if (!scene.shaded) {
            scene.measure = {scene.chosen.front(), view.game.battle.id_of(named_piece(view, request, "to"))};
        }
    }
    return scene;
}

void paint_table(QPainter& painter, const render::Map& map, const View& view, const Scene& scene) {
    render::Shading shading;
    if (auto outlook =
            scene.shaded && map.battle.turn > 0
                ? planning::outlook_of(view.game, view.report(), *view.game.battle.subject(scene.chosen.front()))
                : std::nullopt) {
        shading = {.outlook = std::make_shared<planning::Outlook>(std::move(*outlook)), .key = map.options.rulers};
    }
    render::TableImage table = view.images->take(map.view);
    table.update(map, {map, view.game.ruleset, painter.device()->devicePixelRatio()},
                 scene.shaded ? scene.chosen : Ids(), shading);
    painter.drawImage(0, 0, table.image());
    view.images->keep(std::move(table));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const play::OrderPath& path :
         scene.preview ? std::vector<play::OrderPath>() : play::order_paths(view.game, view.report())) {
        render::paint_order_path(painter, map, path);
    }
    painter.restore();
    if (scene.preview) {
        render::paint_moves(painter, map, view.game.battle);
    }
    render::paint_selection(painter, map, scene.chosen);
    render::paint_sketches(painter, map, view.side);
    render::paint_annotations(painter, map, scene.chosen);
    if (scene.measure) {
        render::paint_measure(painter, map, *scene.measure);
    }
}

/// Whether labels and counters would hide the pieces that are in view.
bool is_crowded(const render::Map& map) {
    constexpr double pixels_for_each = 4'000;
    const QRectF cloth = map.view.to_screen(map.battle.table_bounds()) & QRectF({}, map.view.size);
    auto shown = static_cast<int>(2 * map.battle.scenario.objectives.size()); // Their captions are long.
    for (std::size_t i = 0; i < map.battle.units.size(); ++i) {
        shown += map.shows_unit(i) ? 1 : 0;
    }
    return shown * pixels_for_each > cloth.width() * cloth.height();
}

void paint_sketch(QPainter& painter, const render::Map& map, const planning::quick::Sheet& sheet, double ratio) {
    painter.fillRect(QRectF({}, map.view.size), render::colours::cloth);
    if (sheet.scene.ruleset && sheet.verdict.grade != planning::quick::Grade::Unknown) {
        painter.drawImage(
            0, 0, render::scene_picture(sheet.scene, sheet.report, map.options.unit, map.view.size.toSize(), ratio));
    }
}

} // namespace

Response picture_of(const View& view, const Request& request) {
    constexpr double most_pixels = 4e6;
    const double facing = request.query.hasQueryItem("facing") ? number_in(request, "facing", 0, 270) : 0;
    const render::Viewport viewport{{number_in(request, "x", -limits::length, limits::length),
                                     number_in(request, "y", -limits::length, limits::length)},
                                    number_in(request, "scale", 0.001, 20),
                                    {number_in(request, "width", 50, 4000), number_in(request, "height", 50, 4000)},
                                    right_of(90 * std::round(facing / 90))};
    const double ratio = std::min(number_in(request, "ratio", 0.5, 2),
                                  std::sqrt(most_pixels / viewport.size.width() / viewport.size.height()));
    QImage image((viewport.size * ratio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    const Scene scene = scene_for(view, request);
    const std::optional<Report> previewed =
        scene.preview
            ? std::optional(rules::check_view(*view.game.ruleset, *scene.preview, {view.side, view.is_umpire()}))
            : std::nullopt;
    const std::string look = request.parameter("look");
    render::Map map{*view.game.ruleset,
                    scene.preview ? *scene.preview : view.game.battle,
                    previewed ? *previewed : view.report(),
                    viewport,
                    {.unit = view.game.ruleset->unit, .rulers = look.empty() && facing == 0}};
    map.options.sparse = !look.empty() && is_crowded(map);
    if (look == "dark") {
        map.options.surround = QColor(0x1b, 0x1d, 0x20);
    }
    QPainter painter(&image);
    if (scene.sketch) {
        paint_sketch(painter, map, *scene.sketch, ratio);
    } else if (view.photographs && view.photographs->observation.picture) {
        paint_pending(painter, map, *view.photographs);
    } else {
        paint_table(painter, map, view, scene);
    }
    render::paint_rulers(painter, map);
    painter.end();
    return changed_strips(image, QByteArray::fromStdString(request.parameter("have")));
}

} // namespace sandtable::server
