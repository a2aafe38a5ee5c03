#include "sandtable/io/battle_file.hpp"
#include "sitting.hpp"

#include <QImage>
#include <QRegularExpression>

namespace sandtable::support {
namespace {

server::Response picture_at(Sitting& table, const QString& place, const QString& have = {}) {
    const server::Request request{.path = "/api/picture", .query = QUrlQuery(place + "&have=" + have)};
    return server::look_at(table.desk->seat_of("crown").view(), request);
}

QString header_in(const server::Response& response, const QString& name) {
    return QRegularExpression(name + ": ([^\r]*)").match(response.headers).captured(1);
}

} // namespace

TEST_CASE("A phone is sent only the rows that have changed, and ends with the picture that a new phone gets") {
    const QString place =
        GENERATE(as<QString>(), "x=0&y=0&facing=0", "x=1220&y=915&facing=180", "x=1220&y=0&facing=90") +
        "&scale=0.29&width=360&height=534&ratio=2&look=light";
    Sitting table(io::load_battle(":/examples/4-millers-cross.battle.json"));
    const server::Response first = picture_at(table, place);
    const QImage shown = QImage::fromData(first.body);
    REQUIRE(shown.size() == QSize(720, 1068));

    REQUIRE(std::holds_alternative<Applied>(table.document.perform({}, {{act::Move{{"halberds"}, {0, -12}}}})));
    QCoreApplication::processEvents();
    const server::Response change = picture_at(table, place, header_in(first, "Strips"));
    const QImage rows = QImage::fromData(change.body);
    CHECK(rows.height() < shown.height() * 2 / 3);

    Sitting fresh(table.document.game());
    const server::Response whole = picture_at(fresh, place);
    CHECK(header_in(change, "Strips") == header_in(whole, "Strips"));
    CHECK(header_in(change, "Strips") != header_in(first, "Strips"));
    const QImage expected = QImage::fromData(whole.body);
    const int top = header_in(change, "Top").toInt();
    // Colour is blended across the rows at the edge of a JPEG.
    const QRect inner(0, 1, rows.width(), rows.height() - 2);
    CHECK(rows.copy(inner) == expected.copy(inner.translated(0, top)));
}

} // namespace sandtable::support
