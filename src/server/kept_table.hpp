#pragma once

#include "sandtable/server/table_state.hpp"
#include "sandtable/workspace/document.hpp"

#include <QJsonObject>

namespace sandtable::server {

/// What a seat needs for its phones to carry on after a restart.
struct KeptSeat {
    QByteArray key;
    QStringList changes; ///< The Idempotency-Keys of the last that were accepted.
    QStringList to_do;
};

struct KeptTable {
    quint16 port = 0;
    TableState state;
    std::map<std::string, KeptSeat> seats;
};

/// Keeps a shared table in the user's state folder, where only that user can read it, and never in the battle.
///
/// The table and the battle are two files, and the program may be killed between writing them. So the table is kept as
/// it was at each of the battle's last few points, and the one that suits the battle is taken up again.
class TableFile {
public:
    explicit TableFile(const workspace::Document& document) : document_(document) {}

    /// Unset unless the battle is a game that was being shared. If it has been played on elsewhere, only the codes and
    /// the people's preferences are left.
    [[nodiscard]] std::optional<KeptTable> read();
    /// Whether the battle is still at the point that was last written.
    [[nodiscard]] bool is_at_last_point() const;
    /// A failure is logged, and does not stop the game.
    void write(const KeptTable& table);
    void forget();

private:
    [[nodiscard]] QString path() const;

    const workspace::Document& document_;
    QList<QJsonObject> points_; ///< The latest first.
    QString written_to_;
};

} // namespace sandtable::server
