#include "sandtable/planning/organise.hpp"

#include "battles.hpp"
#include "sandtable/cli/subcommand.hpp"
#include "sandtable/rules/check.hpp"

#include <QDeadlineTimer>

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

std::string organisation_summary(const Ruleset& ruleset, const planning::Organisation& result) {
    if (!ruleset.brigade) {
        return isolated(ruleset.name) + " has no brigade rules, so nothing has changed.";
    }
    const std::string units = counted(result.brigaded, "unit is", "units are");
    return result.proved ? units + " in brigades, which is the most there can be."
                         : units + " in brigades; time ran out before that was proved the most.";
}

Status run_organise(const QCommandLineParser& call) {
    constexpr double usual_seconds = 20;
    const QString output = output_path(call);
    const QString path = call.positionalArguments().front();
    const double seconds = call.isSet("seconds") ? call.value("seconds").toDouble() : usual_seconds;
    if (!(seconds > 0 && seconds < 1e6)) {
        throw UsageError("--seconds must be a number above 0");
    }
    workspace::Session session(open_battle(path));
    planning::OrganiseOptions options{chosen_side(call, session.game().battle)};
    for (const QString& pin : call.values("pin")) {
        const std::string id = session.game().battle.id_meant(pin.toStdString());
        if (!session.game().battle.character(id)) {
            throw UsageError("--pin takes a character's id, and there is no \"" + id + "\"");
        }
        options.pinned.push_back(id);
    }
    const QDeadlineTimer deadline(std::llround(seconds * 1000));
    QDeadlineTimer next_progress_line(2000);
    options.progress = [&](int best, int bound) {
        if (next_progress_line.hasExpired()) {
            print_error(fmt::format("Searching: {} brigaded, of at most {}.", best, bound));
            next_progress_line.setRemainingTime(2000);
        }
        return !deadline.hasExpired();
    };
    const planning::Organisation result = planning::organise(session.game(), options);
    if (const Status status = perform(session, result.actions); status != Status::Done) {
        return status;
    }
    const Game& game = session.game();
    save_battle(game, output, path);
    for (const act::Join& join : result.directed) {
        print(isolated(game.battle.label_of(join.id)) + " takes direct control of " +
              isolated(game.battle.label_of(join.unit)) + ".");
    }
    for (const planning::LeftOver& left : result.left_over) {
        print(isolated(game.battle.label_of(left.unit)) + " have no brigade: " + left.why.display(game.ruleset->unit));
    }
    if (const Report report = rules::check(*game.ruleset, game.battle); !report.legal()) {
        print("note: as the pieces stand, the battle has " + counted(static_cast<long long>(report.errors), "problem") +
              "; check lists them");
    }
    print("Wrote " + output.toStdString() + ". " + organisation_summary(*game.ruleset, result));
    return Status::Done;
}

} // namespace

Subcommand organise_command() {
    return {"organise",
            {"BATTLE"},
            "Put as many units as possible in brigades.",
            {output_option("Where to write the battle afterwards (required)."),
             {"side", "Only this side.", "ID"},
             {"pin", "Leave this character's brigade as it is.", "ID"},
             {"seconds", "The longest to search; 20 unless given.", "N"}},
            run_organise};
}

} // namespace sandtable::cli
