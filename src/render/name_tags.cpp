#include "name_tags.hpp"

#include "labels.hpp"
#include "sandtable/render/export.hpp"
#include "scales.hpp"

#include <QRegularExpression>

namespace sandtable::render {
namespace {

constexpr int small_pixels = 9;

double margin_of(const QFont& font) {
    return font.pixelSize() == small_pixels ? 1.5 : 3;
}

/// "G. W. Chariots". The last word and any number say most, so they are the last to be cut.
QString shortened(const QString& name, const QFontMetricsF& metrics, double room) {
    static const QRegularExpression early_word(R"((\p{Lu}\p{M}*)\p{L}{2,}(?= .*\p{L}))");
    QString text = name.left(200);
    for (auto word = early_word.match(text); word.hasMatch() && metrics.horizontalAdvance(text) > room;
         word = early_word.match(text)) {
        text.replace(word.capturedStart(), word.capturedLength(), word.captured(1) + '.');
    }
    return metrics.elidedText(text, !text.isEmpty() && text.back().isDigit() ? Qt::ElideMiddle : Qt::ElideRight, room);
}

void paint_name_tag(QPainter& painter, const NameTag& tag, QPointF corner) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(251, 247, 234, 205));
    painter.drawRoundedRect(QRectF(corner, tag.size), 3, 3);
    painter.setPen(tag.colour);
    painter.setFont(tag.font);
    painter.drawText(QPointF(corner.x() + margin_of(tag.font), corner.y() + tag.font.pixelSize() + 0.5), tag.text);
}

} // namespace

NameTags::Tags& NameTags::window_tags() {
    thread_local Tags tags;
    return tags;
}

NameTags::NameTags(QPainter& painter)
    : painter_(painter),
      in_window_(painter.device()->devType() == QInternal::Pixmap || painter.device()->devType() == QInternal::Widget) {
    if (constexpr std::size_t most_kept = 3000; window_tags().size() > most_kept) {
        window_tags().clear();
    }
}

const NameTag& NameTags::tag(const std::string& name, bool bold, double room, const QColor& colour) {
    const auto [found, fresh] = (in_window_ ? window_tags() : own_).try_emplace({name, bold, room, colour.rgb()});
    if (fresh) {
        const QFont font = map_font(room == initials ? small_pixels : 11, bold);
        const QFontMetricsF metrics(font, painter_.device());
        const QString text = room == initials ? initials_of(one_line(name)) : shortened(one_line(name), metrics, room);
        const double width = std::ceil(metrics.horizontalAdvance(text) + 2 * margin_of(font));
        found->second = {text, font, colour, {width, font.pixelSize() + (room == initials ? 3.0 : 4.0)}};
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
