#include "sandtable/vision/observe.hpp"

#include "battles.hpp"
#include "headless_application.hpp"
#include "sandtable/io/report_json.hpp"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

void print_observation(const Observation& observation, const planning::Review& review) {
    const Battle& battle = review.after.battle;
    const LengthUnit unit = review.after.ruleset->unit;
    for (const planning::ObservedMove& move : review.moves) {
        print(fmt::format("{}: {} (give or take {})", isolated(battle.label_of(move.piece.id)),
                          move.summary.display(unit), format_length(move.piece.error, unit)));
        for (const Message& breach : move.breaches) {
            print("  against the rules: " + breach.display(unit));
        }
    }
    for (const UnseenPiece& piece : observation.unseen) {
        print(isolated(battle.label_of(piece.id)) + ": not seen. " + piece.advice.display(unit));
    }
    print_findings(review.after, review.report);
}

Status run_observe(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const QString battle_path = call.positionalArguments().front();
    workspace::Session session(open_battle(battle_path));
    const HeadlessApplication application;
    const Observation observation =
        vision::observe(session.game(), vision::scan_photos(call.positionalArguments().mid(1)));
    for (const Anomaly& anomaly : observation.anomalies) {
        print_error((observation.picture ? "warning: " : "sandtable-cli: ") +
                    anomaly.message.display(session.game().ruleset->unit));
    }
    if (!observation.picture) {
        return Status::Unusable;
    }
    const planning::Review review = planning::review_of(session.game(), observation);
    if (const Status status = perform(session, review.actions); status != Status::Done) {
        return status;
    }
    save_battle(session.game(), output, battle_path);
    if (call.isSet("json")) {
        print(io::observation_json(observation, review));
    } else {
        print_observation(observation, review);
        print(fmt::format("Wrote {}: {} seen, {} unseen.", output.toStdString(), observation.seen.size(),
                          observation.unseen.size()));
    }
    return Status::Done;
}

} // namespace

Command observe_command() {
    return {"observe",
            {"BATTLE", "PHOTO"},
            "Move the pieces to where photographs show their markers.",
            {output_option("Where to write the battle afterwards (required)."), json_option()},
            run_observe,
            "PHOTO"};
}

} // namespace sandtable::cli
