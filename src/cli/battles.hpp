#pragma once

#include "sandtable/cli/subcommand.hpp"
#include "sandtable/rules/views.hpp"
#include "sandtable/workspace/session.hpp"

// Opening, changing and saving a battle, for the commands that write a file.
namespace sandtable::cli {

/// Loads a battle. The ruleset files that it names count as inputs too, even if it carries its own copy of the rules.
[[nodiscard]] Game open_battle(const QString& path);
/// Performs all of the actions, or none and prints the reason.
[[nodiscard]] Status perform(workspace::Session& session, const Actions& actions);
[[nodiscard]] Status status_of(const Refusal& refusal);
/// `output` may be `opened_from`, the battle's own file, but no other input. A new battle has no `opened_from`.
/// Throws io::ChangedOnDisk if the battle's file has changed since it was opened.
void save_battle(const Game& game, const QString& output, const QString& opened_from);
/// How the battle file at `battle_path` names a ruleset that the call gives by its id or path.
[[nodiscard]] std::string ruleset_reference(const QString& id_or_path, const QString& battle_path);
/// The id of the side that `--side` names by id or name; empty if the option is not given.
[[nodiscard]] std::string chosen_side(const QCommandLineParser& call, const Battle& battle);

/// `--side` and `--umpire`, for a command that makes something to pass round.
[[nodiscard]] QList<QCommandLineOption> audience_options(const QString& for_side = "With this side's secrets.");
[[nodiscard]] rules::Audience chosen_audience(const QCommandLineParser& call, const Battle& battle);
/// Says on standard error what a handout lacks, of which the pieces `shown` were used.
void say_what_is_left_out(const Game& real, const rules::Handout& handout, const Forces& shown);

} // namespace sandtable::cli
