#include "sandtable/vision/observe.hpp"

#include "battles.hpp"
#include "headless_application.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/planning/table_size.hpp"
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

std::optional<Size> measured_table(const QCommandLineParser& call) {
    if (!call.isSet("table")) {
        return std::nullopt;
    }
    const QStringList sides = call.value("table").toLower().split('x');
    const auto width = parse_length(sides.front().trimmed().toStdString(), LengthUnit::Millimetre);
    const auto depth = parse_length(sides.back().trimmed().toStdString(), LengthUnit::Millimetre);
    if (sides.size() != 2 || !width || !depth) {
        throw UsageError("--table must be a width and a depth, such as 1800x1200 or 6ftx4ft");
    }
    return Size{*width, *depth};
}

Status run_observe(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const QString battle_path = call.positionalArguments().front();
    workspace::Session session(open_battle(battle_path));
    const std::optional<Size> measured = measured_table(call);
    const HeadlessApplication application;
    const std::vector<vision::Photo> photos = vision::scan_photos(call.positionalArguments().mid(1));
    Observation observation = vision::observe(session.game(), photos);
    if (measured) {
        const Battle& battle = session.game().battle;
        const Size by_cards = observation.table_by_cards.value_or(*measured);
        if (const Status status = perform(session, planning::table_as_measured(battle, *measured, by_cards));
            status != Status::Done) {
            return status;
        }
        observation = vision::observe(session.game(), photos);
    }
    const Game before = session.game();
    // People find them in the review, if there is one.
    for (const Anomaly& anomaly :
         observation.picture && !call.isSet("json") ? std::vector<Anomaly>() : observation.anomalies) {
        print_error((observation.picture ? "warning: " : "sandtable-cli: ") +
                    anomaly.message.display(session.game().ruleset->unit));
    }
    if (observation.table_by_cards && !measured) {
        print_error("warning: the cards contradict the table's size. Measure it, and run this again with --table "
                    "WIDTHxDEPTH, such as --table 180cmx120cm.");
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

Subcommand observe_command() {
    return {"observe",
            {"BATTLE", "PHOTO"},
            "Move the pieces to where photographs show their markers.",
            {output_option("Where to write the battle afterwards (required)."),
             {"table", "The table's size by a tape, which settles one that the cards contradict.", "WIDTHxDEPTH"},
             json_option()},
            run_observe,
            "PHOTO"};
}

} // namespace sandtable::cli
