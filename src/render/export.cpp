#include "sandtable/render/export.hpp"

#include "sandtable/io/files.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/vision/picture.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileInfo>
#include <QFontInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace sandtable::render {
namespace {

constexpr double page_margin = ruler_width + 14;

/// The whole table with its legend below. Qt's writers report success on a full disk, so they write to memory.
class MapExport {
    Q_DECLARE_TR_FUNCTIONS(MapExport)

public:
    MapExport(const Game& game, int width, LengthUnit unit)
        : report_(rules::check(*game.ruleset, game.battle)),
          map_{*game.ruleset, game.battle, report_, export_viewport(game.battle, width), {.unit = unit}},
          drawn_(map_.view.size + QSizeF(0, legend_height(map_))),
          pixels_(width, std::max(1.0, std::round(drawn_.height() * width / drawn_.width()))) {}

    [[nodiscard]] double pixel_count() const { return pixels_.width() * pixels_.height(); }

    /// Empty if there is not the memory for it.
    [[nodiscard]] QByteArray png() const {
        QImage image(pixels_.toSize(), QImage::Format_RGB32);
        QBuffer buffer;
        if (!image.isNull()) {
            image.fill(colours::paper);
            paint(image, pixels_.width());
            image.save(&buffer, "PNG");
        }
        return buffer.data();
    }

    [[nodiscard]] QByteArray svg(const Overlay& overlay, std::vector<Picture>& embedded) const {
        QBuffer buffer;
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(pixels_.toSize());
        svg.setViewBox(QRect({}, pixels_.toSize()));
        svg.setTitle(one_line(map_.battle.name).toHtmlEscaped());
        svg.setDescription(tr("Drawn by Sandtable").toHtmlEscaped());
        paint(svg, pixels_.width(), false, overlay);
        // Qt names the font as it was asked for, which may mean nothing to a browser.
        const auto family = [](const QString& name) { return "font-family=\"" + name.toUtf8(); };
        return QByteArray(buffer.data())
            .replace(family(QFont().family()) + '"', family(QFontInfo(QFont()).family()) + ", sans-serif\"")
            .replace("</defs>", "</defs>\n" + svg_backdrop(embedded));
    }

    [[nodiscard]] QByteArray pdf() const {
        constexpr double a3_long_side = 420;
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        QPdfWriter pdf(&buffer);
        pdf.setTitle(one_line(map_.battle.name));
        pdf.setPageSize(QPageSize(drawn_.scaled(a3_long_side, a3_long_side, Qt::KeepAspectRatio), QPageSize::Millimeter,
                                  {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setResolution(300);
        paint(pdf, pdf.width());
        return buffer.data();
    }

private:
    /// A larger picture is the same picture with finer lines, so that its text stays in proportion.
    static Viewport export_viewport(const Battle& battle, int pixels) {
        const double width = std::clamp(pixels, 600, usual_export_width);
        const double height = (width - 2 * page_margin) * battle.table.depth / battle.table.width + 2 * page_margin;
        return Viewport::fitting(battle.table_bounds(), {width, std::min(height, 4 * width)}, page_margin);
    }

    /// The part of a picture that lies on the table, with no more pixels than are shown.
    [[nodiscard]] QByteArray svg_image(const Picture& picture, std::size_t number) const {
        const QTransform to_pixels =
            QTransform::fromScale(pixels_.width() / drawn_.width(), pixels_.width() / drawn_.width());
        const QRectF whole = to_pixels.mapRect(map_.view.to_screen(picture.area));
        const QRectF shown = whole & to_pixels.mapRect(map_.view.to_screen(map_.battle.table_bounds()));
        QImage pixels = pixels_of(picture, map_.battle);
        if (pixels.isNull() || shown.isEmpty()) {
            return {};
        }
        pixels = pixels.copy(QTransform::fromScale(pixels.width() / whole.width(), pixels.height() / whole.height())
                                 .mapRect(shown.translated(-whole.topLeft()))
                                 .toAlignedRect() &
                             pixels.rect());
        const std::string bytes = vision::encode_picture(
            vision::reduced(pixels, static_cast<int>(std::ceil(std::max(shown.width(), shown.height())))));
        return QString(
                   R"(<image id="picture-%1" x="%2" y="%3" width="%4" height="%5" preserveAspectRatio="none" xlink:href="data:image/%6;base64,)")
                   .arg(number)
                   .arg(shown.x())
                   .arg(shown.y())
                   .arg(shown.width())
                   .arg(shown.height())
                   .arg(bytes.starts_with("\x89PNG") ? "png" : "jpeg")
                   .toUtf8() +
               QByteArray::fromStdString(bytes).toBase64() + "\"/>";
    }

    /// Qt would embed every picture whole and as PNG each time, so these elements are written here.
    [[nodiscard]] QByteArray svg_backdrop(std::vector<Picture>& embedded) const {
        QByteArray text = R"(<rect width="100%" height="100%" fill=")" + colours::cloth.name().toUtf8() + "\"/>\n";
        for (const Picture& picture : map_.battle.pictures) {
            const auto same = std::ranges::find_if(embedded, [&](const Picture& other) {
                return other.area == picture.area && other.data == picture.data;
            });
            const auto number = static_cast<std::size_t>(same - embedded.begin());
            text += QString(R"(<g opacity="%1">)").arg(picture.opacity).toUtf8();
            if (same == embedded.end()) {
                embedded.push_back(picture);
                text += svg_image(picture, number);
            } else {
                text += QString(R"(<use xlink:href="#picture-%1"/>)").arg(number).toUtf8();
            }
            text += "</g>\n";
        }
        return text;
    }

    /// Fills `width` of the device's own units.
    void paint(QPaintDevice& device, double width, bool backdrop = true, const Overlay& overlay = {}) const {
        Map ground = map_;
        ground.options.backdrop = backdrop;
        QPainter painter(&device);
        painter.scale(width / drawn_.width(), width / drawn_.width());
        paint_ground(painter, ground);
        paint_pieces(painter, map_);
        paint_annotations(painter, map_, {}, overlay ? overlay(painter, map_) : QList<QLineF>());
        paint_rulers(painter, map_);
        paint_legend(painter, map_);
    }

    Report report_;
    Map map_;
    QSizeF drawn_;
    QSizeF pixels_;
};

} // namespace

QByteArray map_as_svg(const Game& game, int width, LengthUnit unit, const Overlay& overlay,
                      std::vector<Picture>* embedded) {
    std::vector<Picture> none;
    return MapExport(game, width, unit).svg(overlay, embedded ? *embedded : none);
}

void export_map(const Game& game, const QString& path, int width, LengthUnit unit) {
    const MapExport picture(game, width, unit);
    if (picture.pixel_count() > limits::picture_pixels) {
        throw io::FileError(path.toStdString(),
                            MapExport::tr("a picture that wide would pass the limit of 100 megapixels").toStdString());
    }
    const QString kind = QFileInfo(path).suffix().toLower();
    if (kind != "png" && kind != "svg" && kind != "pdf") {
        throw io::FileError(path.toStdString(),
                            MapExport::tr("the name of a picture must end in .png, .svg or .pdf").toStdString());
    }
    const QByteArray bytes = kind == "png"   ? picture.png()
                             : kind == "svg" ? map_as_svg(game, width, unit)
                                             : picture.pdf();
    if (bytes.isEmpty()) {
        throw io::FileError(path.toStdString(),
                            MapExport::tr("there is not enough memory for a picture that wide").toStdString());
    }
    io::write_bytes(path, bytes);
}

} // namespace sandtable::render
