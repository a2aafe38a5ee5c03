#pragma once

#include "phone.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/server/table_server.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/secrets.hpp"

#include <QProcess>

namespace sandtable::support {

/// The crossroads in its first phase for orders.
inline Game awaiting_orders() {
    Game game = crossroads();
    while (!play::takes_orders(game)) {
        game.battle = std::get<Applied>(rules::apply_all(*game.ruleset, game.battle,
                                                         server::next_step(server::View::of(game, {})).actions))
                          .battle;
    }
    return game;
}

inline Game millers_cross() {
    return io::load_battle(":/examples/4-millers-cross.battle.json");
}

/// A battle that is served on loopback by this process.
struct LocalTable {
    explicit LocalTable(const Game& game, server::Host host = {}) {
        document.start(game);
        table.emplace(document, QHostAddress::LocalHost, 0, std::move(host));
    }

    /// With no side, the umpire's.
    [[nodiscard]] Phone phone(const std::string& side = {}) const {
        const std::vector<server::SeatState> seats = table->seats();
        return {table->address(), std::ranges::find(seats, side, &server::SeatState::side)->key};
    }
    [[nodiscard]] const Unit& unit(const std::string& id) const { return *document.real().game().battle.unit(id); }

    workspace::Document document;
    std::optional<server::TableServer> table;
};

/// A battle's file that is served on loopback by `sandtable-cli serve`.
struct ServedFile {
    explicit ServedFile(const QString& path, const QStringList& more = {}) {
        process.start(SANDTABLE_CLI, QStringList{"serve", path, "--port", "0", "--json"} + more);
        while (!process.canReadLine()) {
            REQUIRE(process.waitForReadyRead());
        }
        greeting = QJsonDocument::fromJson(process.readLine()).object();
    }
    ServedFile(const ServedFile&) = delete;
    ServedFile& operator=(const ServedFile&) = delete;
    ~ServedFile() {
        process.kill();
        process.waitForFinished();
    }

    [[nodiscard]] QString address() const { return greeting["address"].toString(); }
    [[nodiscard]] QString key(const QString& side = {}) const {
        return (side.isEmpty() ? greeting["keys"]["umpire"] : greeting["keys"]["sides"][side]).toString();
    }

    QProcess process;
    QJsonObject greeting;
};

} // namespace sandtable::support
