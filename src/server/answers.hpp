#pragma once

#include "sandtable/server/view.hpp"

#include <QCoreApplication>
#include <QJsonArray>

namespace sandtable::server {

/// The translation context of all that phones are told.
struct Phones {
    Q_DECLARE_TR_FUNCTIONS(Phones)
};

[[nodiscard]] inline QString qt_text(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

template <class Items, class Convert>
[[nodiscard]] QJsonArray array_of(const Items& items, const Convert& convert) {
    QJsonArray array;
    for (const auto& item : items) {
        array.append(convert(item));
    }
    return array;
}

/// The piece that a parameter of the request names. One that is hidden is rejected just as one that never was.
[[nodiscard]] Subject named_piece(const View& view, const Request& request, const char* parameter);

[[nodiscard]] QJsonObject view_json(const View& view);
[[nodiscard]] QJsonObject piece_json(const View& view, Subject piece);
[[nodiscard]] Response picture_of(const View& view, const Request& request);

} // namespace sandtable::server
