#include "name_tags.hpp"

#include "sandtable/render/export.hpp"
#include "scales.hpp"

#include <QPixmap>

namespace sandtable::render {
namespace {

void paint_name_tag(QPainter& painter, const NameTag& tag, QPointF corner) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(251, 247, 234, 205));
    painter.drawRoundedRect(QRectF(corner, tag.size), 3, 3);
    painter.setPen(tag.colour);
    painter.setFont(map_font(11, tag.bold));
    painter.drawText(corner + QPointF(4, 11.5), tag.text);
}

} // namespace

NameTags::Tags& NameTags::window_tags() {
    thread_local Tags tags;
    return tags;
}

NameTags::NameTags(QPainter& painter)
    : painter_(painter), in_window_(dynamic_cast<QPixmap*>(painter.device()) != nullptr) {
    if (constexpr std::size_t most_kept = 3000; window_tags().size() > most_kept) {
        window_tags().clear();
    }
}

const NameTag& NameTags::tag(const std::string& name, bool bold, double room, const QColor& colour) {
    const auto [found, fresh] = (in_window_ ? window_tags() : own_).try_emplace({name, bold, room, colour.rgb()});
    if (fresh) {
        const QFontMetricsF metrics(map_font(11, bold), painter_.device());
        const QString text = metrics.elidedText(one_line(name), Qt::ElideRight, room);
        found->second = {text, bold, colour, {std::ceil(metrics.horizontalAdvance(text)) + 8, tag_height}};
    }
    return found->second;
}

void NameTags::paint(const NameTag& tag, QPointF corner) {
    if (!in_window_) {
        paint_name_tag(painter_, tag, corner);
        return;
    }
    const double ratio = painter_.device()->devicePixelRatio();
    if (tag.picture.isNull() || tag.picture.devicePixelRatio() != ratio) {
        tag.picture = QImage((tag.size * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
        tag.picture.setDevicePixelRatio(ratio);
        tag.picture.fill(Qt::transparent);
        QPainter onto(&tag.picture);
        paint_name_tag(onto, tag, {});
    }
    painter_.drawImage(QPointF((corner * ratio).toPoint()) / ratio, tag.picture);
}

} // namespace sandtable::render
