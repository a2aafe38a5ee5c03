#include "sandtable/model/limits.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/vision/picture.hpp"

#include <QPainter>

namespace sandtable::render {

/// Decoding a photograph takes far longer than a frame, so the last few stay decoded, reduced so that all those of a
/// battle fit in memory.
QImage pixels_of(const Picture& picture, const Battle& battle) {
    constexpr std::size_t kept = limits::pictures;
    thread_local std::vector<std::pair<Shared<std::string>, QImage>> decoded;
    const auto found =
        std::ranges::find_if(decoded, [&](const auto& entry) { return entry.first.same_as(picture.data); });
    if (found != decoded.end()) {
        return found->second;
    }
    if (decoded.size() == kept) {
        decoded.erase(decoded.begin());
    }
    // Other formats, such as SVG, could make someone else's battle read files here.
    const bool plain = picture.data->starts_with("\x89PNG") || picture.data->starts_with("\xFF\xD8\xFF");
    QImage pixels = plain ? vision::decode_picture(QByteArray::fromStdString(*picture.data)) : QImage();
    const double most = std::min(4096.0 * 4096, 5e7 / static_cast<double>(battle.pictures.size()));
    if (const double excess = 1.0 * pixels.width() * pixels.height() / most; excess > 1) {
        pixels = pixels.scaled((pixels.size() / std::sqrt(excess)).expandedTo({1, 1}));
    }
    return decoded.emplace_back(picture.data, std::move(pixels)).second;
}

void paint_picture(QPainter& painter, const Viewport& view, const Bounds& area, const QImage& pixels) {
    const Vec right = view.turn({1, 0});
    painter.drawImage(view.to_screen(area), pixels.transformed(QTransform(right.x, right.y, -right.y, right.x, 0, 0)));
}

void paint_backdrop(QPainter& painter, const Map& map) {
    painter.fillRect(QRectF({}, map.view.size), map.options.save_ink ? Qt::white : colours::cloth);
    if (map.options.save_ink) {
        return;
    }
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    for (const Picture& picture : map.battle.pictures) {
        painter.setOpacity(picture.opacity);
        paint_picture(painter, map.view, picture.area, pixels_of(picture, map.battle));
    }
    painter.restore();
}

} // namespace sandtable::render
