#pragma once

#include "kept_table.hpp"
#include "pages/page.hpp"
#include "photo_desk.hpp"
#include "sandtable/server/table_server.hpp"
#include "seats.hpp"

#include <list>

namespace sandtable::server {

/// The one place where the phones meet the real battle. It keeps each seat's view up to date, carries out the changes
/// that they ask for, and moves the game on when they have all answered. Its changes may throw Rejection.
class Desk : public QObject {
    Q_OBJECT

public:
    /// With no `file`, nothing outlasts the program.
    Desk(workspace::Document& document, Host host, std::optional<TableFile> file, const KeptTable& kept);

    [[nodiscard]] const Game& game() const { return document_.real().game(); }
    [[nodiscard]] const TableState& state() const { return state_; }
    [[nodiscard]] std::list<Seat>& seats() { return seats_; }
    [[nodiscard]] Seat& seat_of(const std::string& side) { return *std::ranges::find(seats_, side, &Seat::side); }
    /// As the umpire would see it if the computer kept no secrets.
    [[nodiscard]] View whole_view() const { return {.game = game(), .table = state_}; }

    /// Changes what is no part of the battle, and sees what follows from that.
    void edit_state(const std::function<void(TableState&)>& edit);
    void change_key(const std::string& side);
    /// Ends the keeping of the table, so that it would be shared afresh.
    void forget();

    /// Does what a POST asks, as soon as the host allows, and replies once it is saved.
    void change(const std::string& side, const Request& request, const Reply& reply);

signals:
    void seats_changed();

private:
    void follow_battle();
    void follow_sides();
    void show_seats();
    /// Takes the step that is due, if one is. False if the rules refuse it.
    bool go_on();
    void go_on_later();
    void keep(bool with_battle);
    [[nodiscard]] KeptTable table_to_keep() const;

    void when_free(const Reply& reply, const std::function<Response()>& work);
    /// Runs `work`, moves the game on and saves. If any of that is refused, the state is as it was.
    Response commit(const std::string& side, const QByteArray& id, const std::function<QString()>& work);
    QString change_now(const View& view, const Request& request, const QJsonObject& body);
    QString press(const View& view, const QJsonObject& body);
    void perform(const View& view, const QString& step, const Actions& actions);
    void turn_back(bool undo);
    void settle_photographs(const QJsonObject& body, const Reply& reply);

    workspace::Document& document_;
    Host host_;
    workspace::Opponent* opponent_;
    std::optional<TableFile> file_;
    quint16 port_;
    TableState state_;
    play::Position real_;
    std::size_t serial_;
    bool committing_ = false;
    QTimer later_;
    PhotoDesk photographs_;
    Workers workers_{std::max(2, QThread::idealThreadCount())};
    std::list<Seat> seats_;
};

} // namespace sandtable::server
