#include "battles.hpp"

#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/model/messages/photographs.hpp"

#include <QDir>
#include <QFileInfo>

namespace sandtable::cli {
namespace {

/// Reads a ruleset's file and those that it extends, so that the overwrite guard knows them.
void protect_ruleset(const QString& reference, const QString& folder) {
    const QString path = io::find_ruleset(reference, folder);
    if (path.isEmpty() || path.startsWith(":/")) {
        return;
    }
    try {
        static_cast<void>(io::load_ruleset(reference, folder));
    } catch (const io::FileError&) {
        return; // The battle has its own copy of the rules, so a mistake in their file does not stop the command.
    }
}

} // namespace

Game open_battle(const QString& path) {
    Game game = io::load_battle(path);
    const QString reference = QString::fromStdString(game.battle.ruleset);
    protect_ruleset(reference, io::folder_for_ruleset(reference, path));
    return game;
}

Status perform(workspace::Session& session, const Actions& actions) {
    const Outcome outcome = session.perform({}, actions);
    const auto* refusal = std::get_if<Refusal>(&outcome);
    if (!refusal) {
        for (const LogEntry& entry : std::get<Applied>(outcome).log) {
            if (entry.message.pattern() == messages::marker_taken.pattern) {
                print_error("warning: " + entry.message.display());
            }
        }
        return Status::Done;
    }
    const Status status = status_of(*refusal);
    print_error((status == Status::Unusable ? "sandtable-cli: " : "refused: ") +
                refusal->message.display(session.game().ruleset->unit));
    return status;
}

Status status_of(const Refusal& refusal) {
    return refusal.kind == Refusal::Kind::Invalid ? Status::Unusable : Status::Illegal;
}

void save_battle(const Game& game, const QString& output, const QString& opened_from) {
    io::save_battle(game, output, opened_from, io::OverwriteGuard::allow(opened_from));
}

std::string ruleset_reference(const QString& id_or_path, const QString& battle_path) {
    if (!io::is_ruleset_path(id_or_path)) {
        return id_or_path.toStdString();
    }
    return QFileInfo(battle_path)
        .absoluteDir()
        .relativeFilePath(QFileInfo(id_or_path).absoluteFilePath())
        .toStdString();
}

std::string chosen_side(const QCommandLineParser& call, const Battle& battle) {
    if (!call.isSet("side")) {
        return {};
    }
    const std::string text = call.value("side").toStdString();
    if (const Side* side = io::side_named(battle, text)) {
        return side->id;
    }
    Ids ids(battle.sides.size());
    std::ranges::transform(battle.sides, ids.begin(), &Side::id);
    throw UsageError(unknown_name("side", text, ids));
}

QList<QCommandLineOption> audience_options(const QString& for_side) {
    return {{"side", for_side, "ID"}, {"umpire", "With every secret."}};
}

rules::Audience chosen_audience(const QCommandLineParser& call, const Battle& battle) {
    return {chosen_side(call, battle), call.isSet("umpire")};
}

void say_what_is_left_out(const Game& real, const rules::Handout& handout, const Forces& shown) {
    const auto left_out = std::ssize(real.battle.piece_ids()) - std::ssize(shown.piece_ids());
    const bool keeps_secrets = rules::keeps_secrets(handout, real);
    if (left_out > 0 || keeps_secrets) {
        const std::string pieces = left_out > 0 ? counted(left_out, "piece") + (keeps_secrets ? ", and " : "") : "";
        print_error("note: left out " + pieces +
                    (keeps_secrets ? "any secret orders, notes, findings and photographs. --side ID adds a side's "
                                     "own secrets, and --umpire shows everything."
                                   : " of other sides."));
    }
}

} // namespace sandtable::cli
