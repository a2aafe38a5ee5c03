#pragma once

#include "sandtable/server/view.hpp"
#include "sandtable/workspace/opponent.hpp"

#include <QHostAddress>

namespace sandtable::server {

inline constexpr quint16 usual_port = 8357;

/// The program that owns the battle. Its functions may throw io::FileError.
struct Host {
    /// Is asked before each change from a phone, and again a moment later for as long as it answers false.
    std::function<bool()> may_change = [] { return true; };
    /// Puts the battle where it would outlast the program. No phone is told of success until this has returned.
    /// If it throws io::ChangedOnDisk the change is made again, once `may_change` has read the file.
    std::function<void()> keep = [] {};
    /// The host's own computer player. With none, the server plays the computer's sides itself.
    workspace::Opponent* opponent = nullptr;
    /// Whether a game that is taken up again keeps its codes, and who was ready.
    bool resumes = false;
};

/// The umpire's place at the table, or a side's.
struct SeatState {
    std::string side; ///< Empty for the umpire.
    QString name;
    QByteArray key;
    QString link;   ///< The page's address with the key.
    int phones = 0; ///< That have used the key, whether or not they are awake.
    bool ready = false;
    bool awaited = false; ///< It may give orders now, and is not ready.
};

/// Serves an open battle to phones for as long as it lives, on the thread of its document, which must outlive it and
/// stay open. It keeps the computer awake, unless only that computer can connect. docs/phones.md describes what it
/// answers.
class TableServer : public QObject {
    Q_OBJECT

public:
    /// Port 0 takes any free one, and that of a resumed game if it can. Throws io::FileError if the port cannot be had.
    TableServer(workspace::Document& document, const QHostAddress& address, quint16 port, Host host);
    ~TableServer() override;

    /// `http://127.0.0.1:8357/`
    [[nodiscard]] QString address() const;
    /// The sides, and then the umpire.
    [[nodiscard]] std::vector<SeatState> seats() const;
    /// Gives a seat a new key.
    void revoke(const std::string& side);
    /// Lets no later sharing of this battle take up these codes.
    void forget_codes();
    /// Whether it is for an umpire to end each phase. At first it is not, until a phone uses the umpire's code.
    [[nodiscard]] bool has_umpire() const;
    void set_has_umpire(bool has);
    [[nodiscard]] NextStep next() const;

signals:
    /// Something that `seats` answers may have changed.
    void seats_changed();

private:
    class Door;

    std::unique_ptr<Door> door_;
};

} // namespace sandtable::server
