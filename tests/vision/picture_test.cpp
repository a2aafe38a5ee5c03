#include "sandtable/vision/picture.hpp"

#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QPainter>

using namespace sandtable;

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

TEST_CASE("What phones save is read upright, up to 50 megapixels") {
    const QImage heic = vision::load_picture(support::source_path("tests/data/red-over-blue.heic"));
    REQUIRE(heic.size() == QSize(64, 96));
    CHECK(heic.pixelColor(30, 10).red() > 200);
    CHECK(heic.pixelColor(30, 85).blue() > 200);

    const support::Scratch scratch;
    QImage large(8160, 6144, QImage::Format_RGB32);
    large.fill(Qt::white);
    CHECK(vision::load_picture(scratch.write("large.jpg", vision::encode_picture(large))).size() == large.size());
}
