#include "sandtable/rules/check.hpp"
#include "sandtable/rules/sighting.hpp"

#include "sandtable/cli/command.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

void print_side(const Game& game, const Report& report, std::size_t index) {
    const Battle& battle = game.battle;
    const Side& side = battle.sides[index];
    const auto general = report.generals[index];
    print("\n" + isolated(side.label()) + (general ? ", under " + isolated(battle.characters[*general]->label()) : ""));
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Unit& unit = *battle.units[i];
        if (unit.side == side.id) {
            std::vector<std::string> parts = rules::describe_state(*game.ruleset, battle, report, i);
            parts.insert(parts.begin(), rules::describe_formation(*game.ruleset, unit, report.units[i]));
            print(fmt::format("  {}: {}", isolated(unit.label()), fmt::join(parts, "; ")));
        }
    }
}

Status run_check(const QCommandLineParser& call) {
    Game game = io::load_battle(call.positionalArguments().front());
    if (call.isSet("ruleset")) {
        game = rules::under_ruleset(game, io::load_ruleset(call.value("ruleset")));
    }
    const Report report = rules::check(*game.ruleset, game.battle);
    if (call.isSet("json")) {
        print(io::report_json(game, report));
    } else {
        print_report(game, report);
    }
    return report.legal() ? Status::Done : Status::Illegal;
}

Status run_measure(const QCommandLineParser& call) {
    const QStringList arguments = call.positionalArguments();
    const Game game = io::load_battle(arguments.front());
    const Report report = rules::check(*game.ruleset, game.battle);
    const Ids ids{game.battle.id_meant(arguments[1].toStdString()), game.battle.id_meant(arguments[2].toStdString())};
    const auto footprint = [&](const std::string& id) -> const Footprint& {
        const Footprint* found = rules::footprint_of(game.battle, report, id);
        if (!found || found->empty()) {
            throw io::FileError(arguments.front().toStdString(),
                                found ? "\"" + id + "\" is in reserve, so there is nothing to measure to"
                                      : unknown_name("piece", id, game.battle.piece_ids()));
        }
        return *found;
    };
    const Footprint& from = footprint(ids[0]);
    const Segment line = *shortest_line(from, footprint(ids[1]));
    print(call.isSet("json") ? io::measure_json(game, ids, line)
                             : fmt::format("{} to {}: {}", isolated(game.battle.label_of(ids[0])),
                                           isolated(game.battle.label_of(ids[1])),
                                           rules::distance_text(*game.ruleset, line.length(), game.ruleset->unit)));
    return Status::Done;
}

} // namespace

void print_report(const Game& game, const Report& report) {
    const Battle& battle = game.battle;
    print(fmt::format("{} ({}, {})", battle.name.empty() ? "Battle" : isolated(battle.name),
                      isolated(game.ruleset->name),
                      battle.turn == 0 ? "deployment" : fmt::format("turn {}", battle.turn)));
    for (std::size_t side = 0; side < battle.sides.size(); ++side) {
        print_side(game, report, side);
    }
    print("");
    for (const Finding& finding : report.findings) {
        print(fmt::format("{}: {} [{}{}]", finding.accepted ? "accepted" : spelling(finding.severity),
                          finding.message.display(game.ruleset->unit), finding.code,
                          finding.citation ? "; " + finding.citation->text() : ""));
    }
    if (report.unlisted() > 0) {
        print(fmt::format("and {} more", report.unlisted()));
    }
    print(report.verdict() + ".");
}

Command check_command() {
    return {"check",
            {"BATTLE"},
            "Judge a battle by its rules.",
            {json_option(), {"ruleset", "Judge it by these rules instead.", "ID-OR-FILE"}},
            run_check};
}

Command measure_command() {
    return {
        "measure", {"BATTLE", "ID", "ID"}, "The shortest distance between two pieces.", {json_option()}, run_measure};
}

} // namespace sandtable::cli
