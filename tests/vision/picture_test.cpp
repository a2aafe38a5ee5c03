#include "sandtable/vision/picture.hpp"

#include "sandtable/io/files.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QBuffer>
#include <QImageWriter>
#include <QPainter>
#include <QRandomGenerator>
#include <QtEndian>

using namespace sandtable;

namespace {

/// `format` is one of Qt's, or "progressive" for that kind of JPEG.
QByteArray speckled_picture(const std::string& format) {
    QImage image(200, 150, QImage::Format_RGB32);
    QRandomGenerator random(1);
    for (int i = 0; i < image.width() * image.height(); ++i) {
        image.setPixel(i % image.width(), i / image.width(), random.generate() | 0xff000000U);
    }
    QBuffer bytes;
    QImageWriter writer(&bytes, format == "progressive" ? "jpeg" : format.c_str());
    writer.setProgressiveScanWrite(format == "progressive");
    REQUIRE(writer.write(image));
    return bytes.data();
}

} // namespace

TEST_CASE("A picture is stored as JPEG unless it has transparency, and loads again") {
    const support::Scratch scratch;
    const bool transparent = GENERATE(false, true);
    QImage image(30, 20, transparent ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    image.fill(Qt::white);
    const std::string bytes = vision::encode_picture(image);
    CHECK(bytes.starts_with(transparent ? "\x89PNG" : "\xFF\xD8"));
    CHECK(vision::load_picture(scratch.write("picture", bytes)).size() == image.size());
    CHECK_THROWS_WITH(vision::load_picture(scratch.write("text.png", "text")), support::mentions("not a picture"));
}

TEST_CASE("Rectifying needs four corners in clockwise order, and leaves out the sky") {
    // The table's sides meet at y = 150, so what is above that lies beyond the horizon.
    const std::array<Vec, 4> seen{{{250, 250}, {350, 250}, {450, 450}, {150, 450}}};
    QImage photo(600, 500, QImage::Format_RGB32);
    photo.fill(Qt::green);
    QPainter(&photo).fillRect(0, 0, 600, 150, Qt::blue);
    const Bounds rectangle = Bounds::of({400, 400}, {400, 400});
    const Bounds table = Bounds::of({}, {1200, 3000});

    const QImage above = vision::rectified(photo, seen, rectangle, table);
    REQUIRE(above.size() == QSize(240, 600));
    CHECK(above.pixelColor(120, 2) == Qt::green);
    CHECK(above.pixelColor(120, 120) == Qt::green);
    // The near end of the table is behind the camera.
    for (int y = 200; y < above.height(); y += 20) {
        CHECK(above.pixelColor(120, y) == QColor(0xb0, 0xb0, 0xa8));
    }

    CHECK(vision::rectified(photo, {{seen[0], seen[2], seen[1], seen[3]}}, rectangle, table).isNull());
    CHECK(vision::rectified(photo, {{seen[0], seen[0], seen[2], seen[3]}}, rectangle, table).isNull());
}

TEST_CASE("HEIC is read upright, also where a gain map and metadata each refer to two images") {
    const auto [file, width] = GENERATE(std::pair("red-over-blue.heic", 64), std::pair("gain-map.heic", 128));
    const QImage heic = vision::load_picture(support::source_path(QString("tests/data/") + file));
    REQUIRE(heic.size() == QSize(width, 96));
    CHECK(heic.pixelColor(width - 30, 10).red() > 200);
    CHECK(heic.pixelColor(width - 30, 85).blue() > 200);
}

TEST_CASE("A JPEG of 200 megapixels is scaled down as it is read, and turned as it says") {
    QImage large(16320, 12240, QImage::Format_Grayscale8);
    large.fill(255);
    std::fill_n(large.bits(), large.sizeInBytes() / 2, 0);
    QBuffer bytes;
    QImageWriter writer(&bytes, "jpeg");
    writer.setTransformation(QImageIOHandler::TransformationRotate90);
    REQUIRE(writer.write(large));
    const QImage read = vision::read_picture(bytes.data(), "large.jpg");
    REQUIRE(read.size() == QSize(3060, 4080));
    CHECK(read.pixelColor(100, 2000) == Qt::white);
    CHECK(read.pixelColor(2960, 2000) == Qt::black);
}

TEST_CASE("A picture past 250 megapixels is refused by its header") {
    QByteArray bytes = speckled_picture("jpeg");
    const qsizetype frame = bytes.indexOf("\xFF\xC0");
    qToBigEndian<quint16>(12501, bytes.data() + frame + 5);
    qToBigEndian<quint16>(20000, bytes.data() + frame + 7);
    CHECK_THROWS_WITH(vision::read_picture(bytes, "vast.jpg"),
                      support::mentions("20000 by 12501 pixels, which is past the limit of 250 megapixels"));
}

TEST_CASE("A picture that is cut short says so, in every format") {
    const std::string format = GENERATE("jpeg", "progressive", "png", "webp", "tiff", "bmp", "gif", "heic");
    const bool stored = format == "gif" || format == "heic";
    const QByteArray bytes =
        stored ? io::read_bytes(support::source_path("tests/data/red-over-blue." + QString::fromStdString(format)))
               : speckled_picture(format);
    const int percent = GENERATE(20, 60, 95);
    CAPTURE(format, percent);
    CHECK_FALSE(vision::decode_picture(bytes).isNull());
    CHECK_FALSE(vision::decode_picture(bytes + "a trailer that some phones add").isNull());
    CHECK_THROWS_WITH(vision::read_picture(bytes.left(bytes.size() * percent / 100), "table"),
                      support::mentions("table: this picture is cut short"));
}

TEST_CASE("A picture that cannot be read gives the library's reason") {
    QByteArray heic = io::read_bytes(support::source_path("tests/data/red-over-blue.heic"));
    CHECK_THROWS_WITH(vision::read_picture(heic.replace("pitm", "free"), "a.heic"), support::mentions("No 'pitm' box"));
    QByteArray png = speckled_picture("png");
    CHECK_THROWS_WITH(vision::read_picture(png.replace(200, 4, "junk"), "a.png"),
                      support::mentions("Unable to read image data"));
}
