#include "sandtable/render/preview.hpp"

#include "sandtable/io/army_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/measuring.hpp"

#include <QCoreApplication>
#include <QFileInfo>
#include <QPainter>

namespace sandtable::render {
namespace {

struct PreviewText {
    Q_DECLARE_TR_FUNCTIONS(Preview)
};

/// Draws `view` of the game, with or without its terrain.
QImage preview_picture(const Game& game, const Viewport& view, double pixel_ratio, bool terrain) {
    QImage image((view.size * pixel_ratio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixel_ratio);
    image.fill(colours::cloth);
    const Report report = rules::check(*game.ruleset, game.battle);
    const Map map{*game.ruleset, game.battle, report, view};
    QPainter painter(&image);
    if (terrain) {
        paint_ground(painter, map);
    }
    paint_pieces(painter, map);
    return image;
}

Preview battle_preview(const QString& path, QSize size, double pixel_ratio) {
    const Game game = io::load_battle(path);
    const Battle& battle = game.battle;
    // The table fills the picture, a little larger so that its edge does not show.
    const double scale = 1.02 * std::max(size.width() / battle.table.width, size.height() / battle.table.depth);
    const Viewport view{battle.table_bounds().centre() - Vec{1.0 * size.width(), 1.0 * size.height()} * (0.5 / scale),
                        scale, size};
    QString detail = QString::fromStdString(game.ruleset->name);
    if (battle.turn > 0) {
        detail = battle.victory ? PreviewText::tr("Over · %1").arg(detail)
                                : PreviewText::tr("Turn %1 · %2").arg(QString::number(battle.turn), detail);
    }
    return {QString::fromStdString(battle.name), detail, preview_picture(game, view, pixel_ratio, true)};
}

/// Draws up the army's first units in rows of about that shape, and answers the ground that they cover.
Bounds parade(Game& game, const io::Army& army, double aspect) {
    constexpr std::size_t most_paraded = 30;
    constexpr double interval = 25;
    std::vector<Bounds> grounds;
    double area = 0;
    game.battle.sides = {{.id = "side"}};
    for (const auto& mustered : std::span(army.units).first(std::min(most_paraded, army.units.size()))) {
        Unit unit = *mustered;
        unit.side = "side";
        unit.brigade.clear();
        unit.stands.clear();
        unit.at = Pose{};
        grounds.push_back(rules::arrange(*game.ruleset, unit, game.ruleset->tolerance).footprint.bounds());
        area += (grounds.back().size().width + interval) * (grounds.back().size().depth + interval);
        game.battle.units.emplace_back(std::move(unit));
    }
    Bounds all;
    Vec next;
    for (std::size_t i = 0; i < grounds.size(); ++i) {
        if (next.x > 0 && next.x + grounds[i].size().width / 2 > 1.2 * std::sqrt(area * aspect)) {
            next = {0, all.high.y + interval};
        }
        game.battle.units[i].edit().at = Pose{next - grounds[i].low};
        all.add(Bounds::of(next, grounds[i].size()));
        next.x += grounds[i].size().width + interval;
    }
    return all;
}

Preview army_preview(const QString& path, QSize size, double pixel_ratio) {
    Game game{io::rules_of_army(path)};
    const io::Army army = io::parse_army(io::read_text(path), path, *game.ruleset);
    Bounds ground = parade(game, army, 1.0 * size.width() / size.height());
    ground.add(Vec{});
    const QString units =
        army.units.size() == 1 ? PreviewText::tr("1 unit") : PreviewText::tr("%1 units").arg(army.units.size());
    return {QString::fromStdString(army.name), units + " · " + QString::fromStdString(game.ruleset->name),
            preview_picture(game, Viewport::fitting(ground.grown(20), size, 4), pixel_ratio, false)};
}

} // namespace

Preview preview_of(const QString& path, QSize size, double pixel_ratio) {
    constexpr qint64 largest_previewed = 20'000'000;
    const QFileInfo file(path);
    if (!file.isFile()) {
        return {.detail = PreviewText::tr("Moved or deleted")};
    }
    if (file.size() > largest_previewed) {
        return {.detail = PreviewText::tr("Too large for a picture")};
    }
    try {
        return path.endsWith(io::army_ending, Qt::CaseInsensitive) ? army_preview(path, size, pixel_ratio)
                                                                   : battle_preview(path, size, pixel_ratio);
    } catch (const std::exception&) {
        return {.detail = PreviewText::tr("Cannot be read; click for why")};
    }
}

QImage scene_picture(const Game& game, const Report& report, LengthUnit unit, QSize size, double pixel_ratio) {
    constexpr double largest_scale = 2.2;
    Bounds ground;
    for (const std::string& id : game.battle.piece_ids()) {
        ground.add(rules::footprint_of(game.battle, report, id)->bounds());
    }
    const Vec half_least = Vec{1.0 * size.width(), 1.0 * size.height()} * (0.3 / largest_scale);
    ground.add(Bounds{ground.centre() - half_least, ground.centre() + half_least});
    const Map map{*game.ruleset,
                  game.battle,
                  report,
                  Viewport::fitting(ground, size, std::min(50, size.height() / 5)),
                  {.unit = unit}};
    QImage image(size * pixel_ratio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixel_ratio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::cloth);
    painter.drawRoundedRect(QRectF({}, size), 8, 8);
    paint_pieces(painter, map);
    QList<QLineF> measures;
    for (const PinnedMeasure& measure : game.battle.measures) {
        paint_measure(painter, map, measure);
        if (const auto line = rules::line_between(game.battle, report, measure.from, measure.to)) {
            measures.append({map.view.to_screen(line->from), map.view.to_screen(line->to)});
        }
    }
    paint_annotations(painter, map, {}, measures);
    return image;
}

} // namespace sandtable::render
