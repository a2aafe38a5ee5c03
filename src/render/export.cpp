#include "sandtable/render/export.hpp"

#include "sandtable/io/files.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/check.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace sandtable::render {
namespace {

constexpr double page_margin = ruler_width + 14;

/// Paints the map so that it fills `width` of the device's own units.
void paint_page(QPaintDevice& device, const Map& map, double width) {
    QPainter painter(&device);
    painter.scale(width / map.view.size.width(), width / map.view.size.width());
    paint_map(painter, map);
}

} // namespace

void export_map(const Game& game, const QString& path, int width, LengthUnit unit) {
    // A larger picture is the same picture with finer lines, so that its lettering stays in proportion.
    const double drawn_width = std::clamp(width, 600, usual_export_width);
    const Size table = game.battle.table;
    const double drawn_height =
        std::min((drawn_width - 2 * page_margin) * table.depth / table.width + 2 * page_margin, 4 * drawn_width);
    const double height = std::max(1.0, std::round(drawn_height * width / drawn_width));
    const Report report = rules::check(*game.ruleset, game.battle);
    const Map map{*game.ruleset,
                  game.battle,
                  report,
                  Viewport::fitting(game.battle.table_bounds(), {drawn_width, drawn_height}, page_margin),
                  {.unit = unit}};
    if (width * height > limits::picture_pixels) {
        throw io::FileError(path.toStdString(), "a picture that wide would pass the limit of 100 megapixels");
    }

    // Qt's writers report success on a full disk, so they write to memory.
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const QString kind = QFileInfo(path).suffix().toLower();
    const QSize size(width, static_cast<int>(height));
    if (kind == "png") {
        QImage image(size, QImage::Format_RGB32);
        if (image.isNull()) {
            throw io::FileError(path.toStdString(), "there is not enough memory for a picture that wide");
        }
        image.fill(Qt::white);
        paint_page(image, map, width);
        image.save(&buffer, "PNG");
    } else if (kind == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(QString::fromStdString(game.battle.name)
                         .removeIf([](QChar c) { return c < ' ' || c.isNonCharacter(); })
                         .toHtmlEscaped());
        svg.setDescription("Drawn by Sandtable");
        paint_page(svg, map, width);
    } else if (kind == "pdf") {
        constexpr double a3_long_side = 420;
        QPdfWriter pdf(&buffer);
        pdf.setTitle(QString::fromStdString(game.battle.name));
        pdf.setPageSize(QPageSize(map.view.size.scaled(a3_long_side, a3_long_side, Qt::KeepAspectRatio),
                                  QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setResolution(300);
        paint_page(pdf, map, pdf.width());
    } else {
        throw io::FileError(path.toStdString(), "the name of a picture must end in .png, .svg or .pdf");
    }
    io::write_bytes(path, buffer.data());
}

} // namespace sandtable::render
