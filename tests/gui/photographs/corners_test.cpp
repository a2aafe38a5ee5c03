#include "gui/driver.hpp"
#include "gui/photographs/corners_dialog.hpp"
#include "gui/photographs/photo_view.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/vision/picture.hpp"
#include "support/troops.hpp"

#include <QBuffer>
#include <QFile>
#include <QIODevice>
#include <QPainter>
#include <QTemporaryDir>
#include <QTest>
#include <QTransform>

namespace sandtable::fixtures {

using namespace support;

namespace {

constexpr QSize photo_size(2000, 1400);

/// Where a camera 2.2 m from the middle of the table, 40 degrees off vertical and a little askew, sees a point.
Vec as_photographed(Vec point) {
    const Vec ground = turned(point, {900, 600}, 6) - Vec{900, 600};
    const double tilt = to_radians(40);
    const double distance = 2200 - ground.y * std::sin(tilt);
    return Vec{ground.x, ground.y * std::cos(tilt)} * (1850 / distance) +
           Vec{photo_size.width() / 2.0, photo_size.height() / 2.0};
}

/// Black bases on a white table.
QImage photograph_of(const std::vector<Box>& bases) {
    QImage photo(photo_size, QImage::Format_RGB32);
    photo.fill(Qt::white);
    QPainter painter(&photo);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    for (const Box& base : bases) {
        QPolygonF outline;
        for (const Vec corner : base.corners()) {
            outline << QPointF(as_photographed(corner).x, as_photographed(corner).y);
        }
        painter.drawPolygon(outline);
    }
    return photo;
}

/// The middle of what is dark within 60 mm of a point, in a picture of the whole table.
Vec dark_middle_near(const QImage& above, Vec point) {
    const double scale = above.width() / 1800.0;
    const QRect window = QRectF((point.x - 60) * scale, (point.y - 60) * scale, 120 * scale, 120 * scale).toRect();
    Vec sum;
    double weight = 0;
    for (int y = window.top(); y <= window.bottom(); ++y) {
        for (int x = window.left(); x <= window.right(); ++x) {
            if (qGray(above.pixel(x, y)) < 128) {
                sum = sum + Vec{x + 0.5, y + 0.5};
                ++weight;
            }
        }
    }
    return sum * (1 / (weight * scale));
}

std::vector<Box> known_bases() {
    std::vector<Box> bases;
    for (const double x : {100, 900, 1700}) {
        for (const double y : {100, 600, 1100}) {
            bases.push_back(Box::at({{x, y}, x + y}, {25, 20}));
        }
    }
    return bases;
}

/// A JPEG as a camera held on its side writes it: the pixels turned, and EXIF orientation 6 to turn them back.
QByteArray sideways_jpeg(const QImage& upright) {
    QBuffer file;
    REQUIRE(upright.transformed(QTransform().rotate(-90)).save(&file, "JPEG", 95));
    QByteArray bytes = file.data();
    return bytes.insert(
        2, QByteArray::fromHex("ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000"));
}

} // namespace

TEST_CASE("A photograph taken 40 degrees off vertical gives positions within 2 mm", "[photo]") {
    const Bounds table = Bounds::of({}, {1800, 1200});
    const QImage photo = photograph_of(known_bases());
    // Corners are known only to the nearest pixel, whether they are the table's or a smaller rectangle's.
    for (const Bounds& rectangle : {table, Bounds::of({200, 150}, {1400, 900})}) {
        std::array<Vec, 4> corners = Box::of(rectangle).corners();
        for (Vec& corner : corners) {
            corner = {std::round(as_photographed(corner).x), std::round(as_photographed(corner).y)};
        }
        const QImage above = vision::rectified(photo, corners, rectangle, table);
        REQUIRE(!above.isNull());
        for (const Box& base : known_bases()) {
            CHECK(norm(dark_middle_near(above, base.centre) - base.centre) < 2);
        }
        std::ranges::reverse(corners);
        CHECK(vision::rectified(photo, corners, rectangle, table).isNull());
    }
}

TEST_CASE("A photograph is turned as its EXIF says, laid under the table and saved with it", "[photo]") {
    const QTemporaryDir folder;
    QFile file(folder.filePath("table.jpg"));
    REQUIRE(file.open(QIODevice::WriteOnly));
    file.write(sideways_jpeg(photograph_of(known_bases())));
    file.close();
    Unit reserve = troops("regular-infantry", "line", 8);
    reserve.at.reset();
    Driver driver("john-company", battle_of({reserve}));
    driver.dialogs([&] { gui::lay_photograph(driver.window, file.fileName()); }, {[](QDialog& dialog) {
                       auto& photo = dynamic_cast<gui::PhotoView&>(part<QWidget>(dialog, "photo"));
                       for (const Vec corner : Box::of(Bounds::of({}, {1800, 1200})).corners()) {
                           const Vec wanted = as_photographed(corner);
                           // The click is ten pixels out, and each key makes up half a pixel of the photograph.
                           const QPoint pixel = photo.viewport().to_screen(wanted + Vec{10, -10}).toPoint();
                           QTest::mouseClick(&photo, Qt::LeftButton, {}, pixel);
                           const Vec off = wanted - photo.viewport().to_table(pixel);
                           for (const auto& [key, pixels] : {std::pair(Qt::Key_Left, -off.x), {Qt::Key_Down, off.y}}) {
                               for (long nudge = std::lround(2 * pixels); nudge > 0; --nudge) {
                                   QTest::keyClick(&photo, key);
                               }
                           }
                       }
                       press(dialog, "confirm");
                   }});
    const Game saved = io::parse_battle(io::battle_text(driver.editor.game()), folder.filePath("saved.battle.json"));
    REQUIRE(saved.battle.pictures.size() == 1);
    const QImage above = vision::decode_picture(QByteArray::fromStdString(*saved.battle.pictures[0].data));
    for (const Box& base : known_bases()) {
        CHECK(norm(dark_middle_near(above, base.centre) - base.centre) < 2);
    }

    driver.editor.select({"u1"});
    driver.window.table().zoom_to(Bounds::of({800, 500}, {200, 200}));
    driver.command("place-by-corners");
    driver.click({900, 500});
    driver.click({900, 700});
    CHECK(norm(driver.unit("u1").at.value().position - Vec{900, 600}) < 2);
    CHECK(driver.unit("u1").at->facing == Approx(90));
}

} // namespace sandtable::fixtures
