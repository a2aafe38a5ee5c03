#include "battles.hpp"
#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/action_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/check.hpp"
#include "stand_ins.hpp"

namespace sandtable::cli {
namespace {

std::string refusal_text(const Refusal& refusal, LengthUnit unit) {
    std::string text = refusal.message.display(unit);
    if (refusal.kind != Refusal::Kind::Invalid) {
        text.insert(0, "refused: ");
    }
    if (refusal.citation) {
        text += " [" + refusal.citation->text() + "]";
    }
    return text;
}

/// "force" would overrule every rule that the refused action breaks, so all of them are named.
void print_refusals(const Game& game, io::Script script, const Refusal& refusal, play::Seed seed) {
    std::vector<Refusal> refusals{refusal};
    script.steps.resize(refusal.action + 1);
    auto* action = std::get_if<Action>(&script.steps.back());
    if (action) {
        action->force = true;
        const Outcome outcome = play::run_script(game, script.steps, seed).outcome;
        if (const auto* applied = std::get_if<Applied>(&outcome)) {
            refusals = applied->overruled;
        }
    }
    for (const Refusal& each : refusals) {
        if (each.action == refusal.action) {
            io::Problem place = script.places.at(each.action);
            place.message = refusal_text(each, game.ruleset->unit);
            if (action && each.kind == Refusal::Kind::Forbidden) {
                place.message += " An umpire may allow it with \"force\": true.";
            }
            print_error(place.text());
        }
    }
}

Status run_play(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const QString battle_path = call.positionalArguments().at(0);
    const QString script_path = call.positionalArguments().at(1);
    workspace::Session session(open_battle(battle_path));
    Log log;
    if (call.isSet("ruleset")) {
        const QString reference = call.value("ruleset");
        const act::ChangeRuleset change{io::load_ruleset(reference), ruleset_reference(reference, battle_path)};
        log = std::get<Applied>(session.perform({}, {{change}})).log;
    }
    io::Script script = io::parse_script(io::read_text(script_path), script_path, *session.game().ruleset);
    for (io::Problem& key : script.unknown_keys) {
        key.message = "warning: " + key.message;
        print_error(key.text());
    }

    const play::Seed seed = play::fresh_seed();
    const Outcome outcome = play::run_script(session.game(), script.steps, seed).outcome;
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
        print_refusals(session.game(), std::move(script), *refusal, seed);
        advise_if_lacking(session.game(), *refusal);
        return status_of(*refusal);
    }

    const Game game = session.game_after(std::get<Applied>(outcome));
    save_battle(game, output, battle_path);
    std::ranges::copy(std::get<Applied>(outcome).log, std::back_inserter(log));
    for (const LogEntry& entry : log) {
        print(entry.message.display(game.ruleset->unit));
    }
    const Report report = rules::check(*game.ruleset, game.battle);
    const bool has_just_ended = game.battle.victory && !session.game().battle.victory;
    if (!has_just_ended) { // Then the log has given the result.
        print_owed(game, report);
    }
    print("Wrote " + output.toStdString() + ". " + report.verdict() + ".");
    return Status::Done;
}

} // namespace

Subcommand play_command() {
    return {"play",
            {"BATTLE", "ACTIONS.json"},
            "Apply a list of actions: all of them, or none.",
            {output_option("Where to write the battle afterwards (required)."),
             {"ruleset", "Play by these rules from now on.", "ID-OR-FILE"}},
            run_play};
}

} // namespace sandtable::cli
