#include "sandtable/planning/deploy.hpp"

#include "battles.hpp"
#include "sandtable/cli/subcommand.hpp"
#include "sandtable/rules/check.hpp"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

planning::Scheme chosen_scheme(const QCommandLineParser& call) {
    const std::string name = call.value("plan").toStdString();
    const auto scheme = call.isSet("plan") ? spelled<planning::Scheme>(normal_id(name)) : planning::Scheme::Balanced;
    if (!scheme) {
        throw UsageError(unknown_name("plan", name, all_spellings<planning::Scheme>()));
    }
    return *scheme;
}

Status run_deploy(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const QString path = call.positionalArguments().front();
    workspace::Session session(open_battle(path));
    const planning::Deployment result =
        planning::deploy(session.game(), chosen_side(call, session.game().battle), chosen_scheme(call));
    if (const Status status = perform(session, result.actions); status != Status::Done) {
        return status;
    }
    const Game& game = session.game();
    save_battle(game, output, path);
    for (const Message& change : result.changes) {
        print("note: " + change.display(game.ruleset->unit));
    }
    for (const planning::LeftOver& left : result.left_over) {
        print_error(fmt::format("Left in reserve: {} ({}). {}", isolated(game.battle.label_of(left.unit)),
                                isolated(left.unit), left.why.display(game.ruleset->unit)));
    }
    const Report report = rules::check(*game.ruleset, game.battle);
    for (const Finding& finding : report.findings) {
        if (finding.severity == Severity::Error) {
            print_error(finding.message.display(game.ruleset->unit));
        }
    }
    print(fmt::format("Wrote {}. Placed {}{}. {}.", output.toStdString(), counted(result.placed, "piece"),
                      result.left_over.empty() ? "" : fmt::format("; {} did not fit", result.left_over.size()),
                      report.verdict()));
    return result.left_over.empty() && report.legal() ? Status::Done : Status::Illegal;
}

} // namespace

Subcommand deploy_command() {
    return {"deploy",
            {"BATTLE"},
            "Place the reserves in their zones.",
            {output_option("Where to write the battle afterwards (required)."),
             {"side", "Only this side.", "ID"},
             {"plan", "balanced, unless it is refused-left, refused-right, deep or march.", "NAME"}},
            run_deploy};
}

} // namespace sandtable::cli
