#include "sandtable/vision/observe.hpp"

#include "battles.hpp"
#include "headless_application.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::cli {
namespace {

void print_review(const Game& before, const Observation& observation, const planning::Review& review) {
    const LengthUnit unit = before.ruleset->unit;
    for (const planning::ReviewSection& section :
         planning::review_sections(rules::check(*before.ruleset, before.battle), observation, review)) {
        print(section.heading.display() + ":");
        for (const planning::ReviewLine& line : section.lines) {
            print("  " + line.text.display(unit));
        }
    }
    print(planning::review_summary(observation, review).display(unit));
}

Status run_observe(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const QString battle_path = call.positionalArguments().front();
    workspace::Session session(open_battle(battle_path));
    const Game before = session.game();
    const HeadlessApplication application;
    const Observation observation =
        vision::observe(session.game(), vision::scan_photos(call.positionalArguments().mid(1)));
    // People find them in the review, if there is one.
    for (const Anomaly& anomaly :
         observation.picture && !call.isSet("json") ? std::vector<Anomaly>() : observation.anomalies) {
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
        print_review(before, observation, review);
        print("Wrote " + output.toStdString() + ". The table afterwards: " + review.report.verdict() + ".");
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
