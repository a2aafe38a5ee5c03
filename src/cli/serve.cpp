#include "battles.hpp"
#include "headless_application.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/server/invitation.hpp"
#include "sandtable/server/table_server.hpp"

#include <QFileInfo>
#include <QJsonDocument>

#include <cstdio>

namespace sandtable::cli {
namespace {

/// Two rows of squares to a line, lit where the code is white, as suits a dark terminal.
void print_qr_code(const QString& text) {
    const QImage code = server::qr_code(text);
    const auto lit = [&](int x, int y) { return y >= code.height() || code.pixelColor(x, y) == Qt::white ? 1U : 0U; };
    for (int y = 0; y < code.height(); y += 2) {
        std::string line;
        for (int x = 0; x < code.width(); ++x) {
            line += std::array{" ", "▄", "▀", "█"}.at(2 * lit(x, y) + lit(x, y + 1));
        }
        print(line);
    }
}

void print_invitations(const server::TableServer& table, bool as_json) {
    QJsonObject keys;
    QJsonObject sides;
    for (const server::SeatState& seat : table.seats()) {
        (seat.side.empty() ? keys["umpire"] : sides[QString::fromStdString(seat.side)]) = QString::fromLatin1(seat.key);
        if (!as_json) {
            print(seat.name.toStdString() + ": " + seat.link.toStdString());
            print_qr_code(seat.link);
        }
    }
    keys["sides"] = sides;
    print(as_json ? QJsonDocument(QJsonObject{{"address", table.address()}, {"keys", keys}})
                        .toJson(QJsonDocument::Compact)
                        .toStdString()
                  : "Anyone on this network who has a code can join, and the link is not encrypted. Ctrl+C stops it.");
    static_cast<void>(std::fflush(stdout));
}

/// Says on standard error what a phone may not be told.
void reporting_problems(const std::function<void()>& work) {
    try {
        work();
    } catch (const io::ChangedOnDisk&) {
        throw; // The server reads the change, and tries again.
    } catch (const io::FileError& error) {
        print_error(error.what());
        throw;
    }
}

Status run_serve(const QCommandLineParser& call) {
    const QString name = call.isSet("address") ? call.value("address") : "127.0.0.1";
    const QHostAddress address = name == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(name);
    bool is_port = true;
    const quint16 port = call.isSet("port") ? call.value("port").toUShort(&is_port) : server::usual_port;
    if (address.isNull() || !is_port) {
        throw UsageError("--address must be one of this computer's, such as 192.168.1.20, and --port from 0 to 65535");
    }
    const HeadlessApplication application;
    workspace::Document document;
    const QString path = call.positionalArguments().front();
    document.open(path);
    if (call.isSet("seed")) {
        bool is_whole = false;
        document.fix_seed(static_cast<play::Seed>(call.value("seed").toLongLong(&is_whole)));
        if (!is_whole) {
            throw UsageError("--seed must be a whole number");
        }
    }
    if (!QFileInfo(document.path()).isWritable()) {
        throw io::FileError(path.toStdString(), "it cannot be written, so orders could not be saved; serve a copy");
    }
    // Another program, such as `play`, may change the battle while it is served.
    const auto follow_file = [&] {
        reporting_problems([&] {
            if (document.differs_on_disk()) {
                document.reload({});
            }
        });
        return true;
    };
    const auto save = [&] {
        io::OverwriteGuard::allow(path);
        reporting_problems([&] { document.save(path); });
    };
    const server::TableServer table(document, address, port,
                                    {.may_change = follow_file, .keep = save, .resumes = true});
    QObject::connect(&document, &workspace::Document::changed_on_disk, &table, [&] {
        try {
            follow_file();
        } catch (const io::FileError&) {
            return; // It has been reported, and the battle stays as it was.
        }
    });
    print_invitations(table, call.isSet("json"));
    if (address.isLoopback() && !call.isSet("json")) {
        print_error(
            "note: only this computer can connect. For phones, give its address on their network with --address.");
    }
    QGuiApplication::exec();
    return Status::Done;
}

} // namespace

Subcommand serve_command() {
    return {"serve",
            {"BATTLE"},
            "Serve the battle to phones, and save it as it changes.",
            {{"address", "The address to listen on; 127.0.0.1 unless given.", "A"},
             {"port", "8357 unless given; 0 takes any free one.", "N"},
             {"seed", "Roll the dice that a script would with this seed; fresh ones unless given.", "N"},
             json_option()},
            run_serve};
}

} // namespace sandtable::cli
