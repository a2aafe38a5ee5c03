#pragma once

#include "sandtable/server/view.hpp"

#include <QCoreApplication>
#include <QJsonArray>

namespace sandtable::server {

/// The translation context of all that phones are told.
struct Phones {
    Q_DECLARE_TR_FUNCTIONS(Phones)
};

using cards::qs;

template <class Items, class Convert>
[[nodiscard]] QJsonArray array_of(const Items& items, const Convert& convert) {
    QJsonArray array;
    for (const auto& item : items) {
        array.append(convert(item));
    }
    return array;
}

inline void set_member(TableState::Seats& seats, const std::string& side, bool is_member) {
    if (is_member) {
        seats.insert(side);
    } else {
        seats.erase(side);
    }
}

[[nodiscard]] inline bool is_same_owed(const rules::Owed& one, const rules::Owed& other) {
    return std::tie(one.subject, one.kind, one.id, one.target, one.why) ==
           std::tie(other.subject, other.kind, other.id, other.target, other.why);
}

/// `{"accepted": true}`, with any note for the holder.
[[nodiscard]] Response accepted(const QString& note = {});
/// What the umpire should know before ending a phase in which nothing but orders is owed.
[[nodiscard]] QStringList going_on_warnings(const View& umpire);
/// Empty if they do not place the table.
[[nodiscard]] QString photographs_summary(const View& view);
/// What a request for a page or its picture has entered.
[[nodiscard]] QJsonObject entries_of(const Request& request);

/// The piece that a parameter of the request names. One that is hidden is rejected just as one that never was.
[[nodiscard]] Subject named_piece(const View& view, const Request& request, const char* parameter);

[[nodiscard]] QJsonObject view_json(const View& view);
[[nodiscard]] QJsonObject piece_json(const View& view, Subject piece);
[[nodiscard]] Response picture_of(const View& view, const Request& request);

} // namespace sandtable::server
