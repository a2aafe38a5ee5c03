#include "sandtable/render/export.hpp"

#include "sandtable/io/files.hpp"
#include "sandtable/model/limits.hpp"
#include "svg.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>

namespace sandtable::render {
namespace {

constexpr double page_margin = ruler_width + 14;

/// The whole table with its legend below. Qt's writers report success on a full disk, so they write to memory.
class MapExport {
    Q_DECLARE_TR_FUNCTIONS(MapExport)

public:
    MapExport(const rules::Handout& handout, int width, LengthUnit unit)
        : side_(handout.audience.side), report_(handout.report()), map_{*handout.game.ruleset,
                                                                        handout.game.battle,
                                                                        report_,
                                                                        export_viewport(handout.game.battle, width),
                                                                        {.unit = unit, .rulers = true}},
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

    [[nodiscard]] QByteArray svg(const Overlay& overlay, SvgLayers& written) const {
        const double scale = pixels_.width() / drawn_.width();
        QStringList parts{QString(R"(<rect width="100%" height="100%" fill="%1"/>)").arg(colours::cloth.name())};
        for (const Picture& picture : map_.battle.pictures) {
            parts << svg_of_picture(picture, map_, scale);
        }
        Map bare = map_;
        bare.options.backdrop = false;
        for (const Layer& layer : layers(overlay)) {
            parts << svg_of_painting(pixels_.toSize(), [&](QPainter& painter) {
                painter.scale(scale, scale);
                layer(painter, bare);
            });
        }
        return svg_file(pixels_.toSize(), one_line(map_.battle.name), parts, written).toUtf8();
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

    using Layer = std::function<void(QPainter&, const Map&)>;

    [[nodiscard]] std::array<Layer, 4> layers(const Overlay& overlay = {}) const {
        return {paint_ground, paint_pieces,
                [this, overlay](QPainter& painter, const Map& map) {
                    if (!side_.empty()) {
                        paint_sketches(painter, map, side_);
                    }
                    paint_annotations(painter, map, {}, overlay ? overlay(painter, map) : QList<QLineF>());
                },
                [](QPainter& painter, const Map& map) {
                    paint_rulers(painter, map);
                    paint_legend(painter, map);
                }};
    }

    /// Fills `width` of the device's own units.
    void paint(QPaintDevice& device, double width) const {
        QPainter painter(&device);
        painter.scale(width / drawn_.width(), width / drawn_.width());
        for (const Layer& layer : layers()) {
            layer(painter, map_);
        }
    }

    std::string side_;
    Report report_;
    Map map_;
    QSizeF drawn_;
    QSizeF pixels_;
};

} // namespace

QByteArray map_as_svg(const rules::Handout& handout, int width, LengthUnit unit, const Overlay& overlay,
                      SvgLayers* written) {
    SvgLayers none;
    return MapExport(handout, width, unit).svg(overlay, written ? *written : none);
}

void export_map(const rules::Handout& handout, const QString& path, int width, LengthUnit unit) {
    const MapExport picture(handout, width, unit);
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
                             : kind == "svg" ? map_as_svg(handout, width, unit)
                                             : picture.pdf();
    if (bytes.isEmpty()) {
        throw io::FileError(path.toStdString(),
                            MapExport::tr("there is not enough memory for a picture that wide").toStdString());
    }
    io::write_bytes(path, bytes);
}

} // namespace sandtable::render
