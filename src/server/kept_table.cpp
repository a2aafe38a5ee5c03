#include "kept_table.hpp"

#include "answers.hpp"
#include "sandtable/cards/to_do.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>

namespace sandtable::server {
namespace {

constexpr qsizetype points_kept = 4;
constexpr int days_kept = 60;

QDir tables_folder() {
    return workspace::state_folder() + "/tables";
}

/// The flags that a seat may have, by their keys in the file.
constexpr std::array seat_flags{std::pair("joined", &TableState::joined), std::pair("ready", &TableState::ready),
                                std::pair("rolled_for", &TableState::rolled_for),
                                std::pair("rolled_in_phase_for", &TableState::rolled_in_phase_for),
                                std::pair("asking_undo", &TableState::asking_undo)};

QJsonObject seat_json(const TableState& state, const std::string& side, const KeptSeat& seat) {
    QJsonObject json{{"side", qs(side)},
                     {"key", QString::fromLatin1(seat.key)},
                     {"changes", QJsonArray::fromStringList(seat.changes)},
                     {"to_do", QJsonArray::fromStringList(seat.to_do)}};
    for (const auto& [name, seats] : seat_flags) {
        json[name] = (state.*seats).contains(side);
    }
    if (const auto place = state.answered_at.find(side); place != state.answered_at.end()) {
        json["answered_at"] = QJsonArray{place->second.first, static_cast<qint64>(place->second.second)};
    }
    if (state.moves.contains(side)) {
        QJsonObject distances;
        for (const auto& [unit, distance] : state.moves.at(side)) {
            distances[qs(unit)] = distance;
        }
        json["moves"] = distances;
    }
    return json;
}

void read_seat(KeptTable& table, const QJsonObject& json) {
    const std::string side = json["side"].toString().toStdString();
    table.seats[side] = {json["key"].toString().toLatin1(), json["changes"].toVariant().toStringList(),
                         json["to_do"].toVariant().toStringList()};
    for (const auto& [name, seats] : seat_flags) {
        if (json[name].toBool()) {
            (table.state.*seats).insert(side);
        }
    }
    if (const QJsonValue place = json["answered_at"]; place.isArray()) {
        table.state.answered_at[side] = {place[0].toInt(), std::max(0, place[1].toInt())};
    }
    if (const QJsonObject distances = json["moves"].toObject(); json.contains("moves")) {
        std::map<std::string, double>& agreed = table.state.moves[side];
        for (const QString& unit : distances.keys()) {
            agreed[unit.toStdString()] = std::clamp<double>(distances[unit].toDouble(), 0, limits::table_side);
        }
    }
}

KeptTable table_in(const QJsonObject& json) {
    KeptTable table{static_cast<quint16>(json["port"].toInt())};
    for (const auto& seat : json["seats"].toArray()) {
        read_seat(table, seat.toObject());
    }
    if (json["umpire_leads"].isBool()) {
        table.state.umpire_leads = json["umpire_leads"].toBool();
    }
    table.state.asks_before_moves = json["asks_before_moves"].toBool();
    table.state.in_hand = {json["in_hand"][0].toString().toStdString(), json["in_hand"][1].toString().toStdString()};
    return table;
}

KeptTable codes_and_preferences(KeptTable table) {
    table.state = {.joined = table.state.joined,
                   .rolled_for = table.state.rolled_for,
                   .umpire_leads = table.state.umpire_leads,
                   .asks_before_moves = table.state.asks_before_moves};
    for (auto& [side, seat] : table.seats) {
        seat = {seat.key};
    }
    return table;
}

QString point_of(const workspace::Document& document) {
    return QString::fromLatin1(cards::point_of_game(document.real().game().battle));
}

} // namespace

QString TableFile::path() const {
    const QString name = document_.path().isEmpty() ? qs(document_.real().game().battle.name) : document_.path();
    return tables_folder().filePath(QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha1).toHex() +
                                    ".json");
}

std::optional<KeptTable> TableFile::read() {
    QFile file(path());
    const bool is_new_game = document_.path().isEmpty() && !document_.modified();
    if (is_new_game || !file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    const QJsonArray points = QJsonDocument::fromJson(file.read(limits_of::photograph_bytes)).array();
    const QString now = point_of(document_);
    for (const auto& each : points) {
        if (each.toObject()["point"] == now) {
            points_ = {each.toObject()};
            return table_in(points_.front());
        }
    }
    // Last week's opponent must not hold a code to this week's game in the same file.
    const QJsonObject last = points.first().toObject();
    const bool goes_on = !document_.path().isEmpty() && !last.isEmpty() && !last["over"].toBool() &&
                         document_.real().game().battle.turn >= std::max(1, last["turn"].toInt());
    return goes_on ? std::optional(codes_and_preferences(table_in(last))) : std::nullopt;
}

bool TableFile::is_at_last_point() const {
    return !points_.isEmpty() && points_.front()["point"] == point_of(document_);
}

void TableFile::write(const KeptTable& table) {
    const Battle& battle = document_.real().game().battle;
    const TableState& state = table.state;
    const QJsonObject now{
        {"point", point_of(document_)},
        {"turn", battle.turn},
        {"over", battle.victory.has_value()},
        {"port", table.port},
        {"seats", array_of(table.seats, [&](const auto& each) { return seat_json(state, each.first, each.second); })},
        {"umpire_leads", state.umpire_leads ? QJsonValue(*state.umpire_leads) : QJsonValue()},
        {"asks_before_moves", state.asks_before_moves},
        {"in_hand", QJsonArray{qs(state.in_hand.piece), qs(state.in_hand.test)}}};
    if (written_to_ == path() && points_.value(0) == now) {
        return;
    }
    // A code that has been changed must not come back with an earlier point.
    const auto keys_in = [](const QJsonObject& point) {
        return array_of(point["seats"].toArray(), [](const QJsonValue& seat) { return seat["key"]; });
    };
    points_.removeIf(
        [&](const QJsonObject& each) { return each["point"] == now["point"] || keys_in(each) != keys_in(now); });
    points_.prepend(now);
    points_ = points_.mid(0, points_kept);
    if (written_to_ != path()) {
        forget();
        tables_folder().mkpath(".");
        QFile::setPermissions(tables_folder().path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        for (const QFileInfo& old : tables_folder().entryInfoList(QDir::Files)) {
            if (old.lastModified().daysTo(QDateTime::currentDateTime()) > days_kept) {
                QFile::remove(old.filePath());
            }
        }
        written_to_ = path();
    }
    try {
        io::write_bytes(written_to_, QJsonDocument(array_of(points_, std::identity())).toJson(QJsonDocument::Compact));
    } catch (const io::FileError& error) {
        qWarning("The phones would need new codes after a restart: %s", error.what());
    }
}

void TableFile::forget() {
    if (!written_to_.isEmpty()) {
        QFile::remove(written_to_);
    }
}

} // namespace sandtable::server
