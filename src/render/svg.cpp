#include "svg.hpp"

#include "labels/lettering.hpp"
#include "sandtable/vision/picture.hpp"
#include "scales.hpp"

#include <QBuffer>
#include <QFontInfo>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace sandtable::render {
namespace {

/// Qt writes each line as an element of its own; this makes one path of every run of them.
QString with_lines_joined(const QString& svg) {
    static const QRegularExpression run(R"((?:<polyline fill="none" points="[^"]*" />\n)++)");
    static const QRegularExpression line(R"re(<polyline fill="none" points="([^"]*) " />\n)re");
    static const QRegularExpression fine_digits(R"((?<=\.\d\d)\d+)");
    QString joined;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& lines : run.globalMatch(svg)) {
        joined += svg.mid(done, lines.capturedStart() - done) + R"(<path fill="none" d=")" +
                  lines.captured().replace(line, "M\\1").remove(fine_digits) + "\"/>\n";
        done = lines.capturedEnd();
    }
    return joined + svg.mid(done);
}

/// Leaves out what Qt writes and that changes nothing. A user's text has no bare angle bracket, so it is not touched.
QString shortened(QString svg) {
    static const QRegularExpression defaults(
        R"re( (?:vector-effect="none"|transform="matrix\(1,0,0,1,0,0\)"|(?:stroke-|fill-)opacity="1")(?=[^<>]*>))re");
    static const QRegularExpression font_of_group(R"((<g [^<>]*?)\sfont-family=[^<>]*?font-style="\w*"\s*)");
    static const QRegularExpression empty_group(R"(<g [^<>]*>\s*</g>\s*)");
    return with_lines_joined(svg.remove(empty_group).remove(defaults).replace(font_of_group, "\\1 "));
}

/// Qt cannot stroke text in SVG, so `write_with_halo` leaves a copy of it in the halo's colour to be stroked here.
QString with_halos(QString svg) {
    static const QRegularExpression copy(QString(R"(<text fill="%1"[^<>]*? stroke="none")").arg(halo_colour.name()));
    return svg.replace(copy, QString(R"(<text fill="none" stroke="%1" stroke-width="%2" stroke-linejoin="round")")
                                 .arg(halo_colour.name())
                                 .arg(halo_width));
}

} // namespace

QString svg_of_painting(QSize size, const std::function<void(QPainter&)>& paint) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(size);
    QPainter painter(&generator);
    paint(painter);
    painter.end();
    const QString svg = QString::fromUtf8(buffer.data());
    const qsizetype start = svg.indexOf("<defs>");
    // Qt names the font as it was asked for, which may mean nothing to a browser.
    const auto family = [](const QString& name) { return "font-family=\"" + name; };
    const QFont font = map_font(12);
    return with_halos(shortened(svg.mid(start, svg.lastIndexOf("</svg>") - start)))
        .replace(family(font.family()) + '"', family(QFontInfo(font).family()) + ", sans-serif\"");
}

// Qt would embed the picture whole, and as PNG.
QString svg_of_picture(const Picture& picture, const Map& map, double scale) {
    const QTransform to_pixels = QTransform::fromScale(scale, scale);
    const QRectF whole = to_pixels.mapRect(map.view.to_screen(picture.area));
    const QRectF shown = whole & to_pixels.mapRect(map.view.to_screen(map.battle.table_bounds()));
    QImage pixels = pixels_of(picture, map.battle);
    if (pixels.isNull() || shown.isEmpty()) {
        return {};
    }
    pixels = pixels.copy(QTransform::fromScale(pixels.width() / whole.width(), pixels.height() / whole.height())
                             .mapRect(shown.translated(-whole.topLeft()))
                             .toAlignedRect() &
                         pixels.rect());
    const std::string bytes = vision::encode_picture(
        vision::reduced(pixels, static_cast<int>(std::ceil(std::max(shown.width(), shown.height())))));
    return QString(R"(<image x="%1" y="%2" width="%3" height="%4" opacity="%5" preserveAspectRatio="none" )"
                   R"(xlink:href="data:image/%6;base64,%7"/>)")
        .arg(shown.x())
        .arg(shown.y())
        .arg(shown.width())
        .arg(shown.height())
        .arg(picture.opacity)
        .arg(bytes.starts_with("\x89PNG") ? "png" : "jpeg", QByteArray::fromStdString(bytes).toBase64());
}

QString svg_file(QSize size, const QString& title, const QStringList& layers, SvgLayers& written) {
    QString text = QString(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
                           R"(width="%1" height="%2" viewBox="0 0 %1 %2">)")
                       .arg(size.width())
                       .arg(size.height()) +
                   "\n<title>" + title.toHtmlEscaped() + "</title>\n";
    for (const QString& layer : layers) {
        const auto [known, is_new] = written.try_emplace(layer, written.size());
        const QString id = QString("layer-%1").arg(known->second);
        text +=
            is_new ? QString("<g id=\"%1\">%2</g>\n").arg(id, layer) : QString("<use xlink:href=\"#%1\"/>\n").arg(id);
    }
    return text + "</svg>\n";
}

} // namespace sandtable::render
