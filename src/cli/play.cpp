#include "battles.hpp"
#include "sandtable/cli/command.hpp"
#include "sandtable/io/action_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::cli {
namespace {

Status run_play(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const QString battle_path = call.positionalArguments().at(0);
    const QString script_path = call.positionalArguments().at(1);
    Game game = open_battle(battle_path);
    io::Script script = io::parse_actions(io::read_text(script_path), script_path);
    for (io::Problem& key : script.unknown_keys) {
        key.message = "warning: " + key.message;
        print_error(key.text());
    }
    Log log;
    for (auto& [action, place] : script.actions) {
        Outcome outcome = rules::apply(*game.ruleset, game.battle, action);
        if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
            place.message =
                (refusal->kind == Refusal::Kind::Invalid ? "" : "refused: ") +
                refusal->message.text(game.ruleset->unit) +
                (refusal->citation ? " [" + refusal->citation->text() + "]" : "") +
                (refusal->kind == Refusal::Kind::Forbidden ? " An umpire may allow it with \"force\": true." : "");
            print_error(place.text());
            return refusal->kind == Refusal::Kind::Invalid ? Status::Unusable : Status::Illegal;
        }
        auto& applied = std::get<Applied>(outcome);
        game.battle = std::move(applied.battle);
        std::ranges::move(applied.log, std::back_inserter(log));
    }
    save_battle(game, output, battle_path);
    for (const LogEntry& entry : log) {
        print(entry.message.display(game.ruleset->unit));
    }
    print("Wrote " + output.toStdString() + ". " + rules::check(*game.ruleset, game.battle).verdict() + ".");
    return Status::Done;
}

} // namespace

Command play_command() {
    return {"play",
            {"BATTLE", "ACTIONS.json"},
            "Apply a list of actions: all of them, or none.",
            {output_option("Where to write the battle afterwards (required).")},
            run_play};
}

} // namespace sandtable::cli
