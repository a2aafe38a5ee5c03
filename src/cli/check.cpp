#include "sandtable/rules/check.hpp"
#include "sandtable/rules/measuring.hpp"
#include "stand_ins.hpp"

#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/play/decisions.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/scenario.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::cli {
namespace {

/// One line of a heading and phrases, then a line for each fact of a character or side.
void print_subject(const Game& game, const Report& report, Subject subject, const std::string& heading,
                   std::vector<std::string> parts) {
    const Ruleset& ruleset = *game.ruleset;
    std::ranges::move(rules::describe_stats(ruleset, game.battle.record_of(subject), ruleset.unit),
                      std::back_inserter(parts));
    std::ranges::move(rules::describe_state(ruleset, game.battle, report, subject), std::back_inserter(parts));
    print(parts.empty() ? heading : fmt::format("{}: {}", heading, fmt::join(parts, "; ")));
    if (subject.holder != Holder::Unit) {
        for (const rules::Remark& remark : rules::remarks_on(ruleset, game.battle, report, subject)) {
            print("    " + remark.message.display(ruleset.unit));
        }
    }
}

void print_side(const Game& game, const Report& report, std::size_t index) {
    const Battle& battle = game.battle;
    const Side& side = battle.sides[index];
    const auto general = report.generals[index];
    print_subject(game, report, {Holder::Side, index},
                  "\n" + isolated(side.label()) +
                      (general ? ", under " + isolated(battle.characters[*general]->label()) : ""),
                  {});
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        if (const Character& character = *battle.characters[i]; character.side == side.id) {
            print_subject(game, report, {Holder::Character, i}, "  " + isolated(character.label()), {"character"});
        }
    }
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        if (const Unit& unit = *battle.units[i]; unit.side == side.id) {
            print_subject(game, report, {Holder::Unit, i}, "  " + isolated(unit.label()),
                          {rules::describe_formation(*game.ruleset, unit, report.units[i])});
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
    print(call.isSet("json") ? io::measure_json(game, report, ids, line)
                             : fmt::format("{} to {}: {}", isolated(game.battle.label_of(ids[0])),
                                           isolated(game.battle.label_of(ids[1])),
                                           rules::distance_text(*game.ruleset, line.length(), game.ruleset->unit)));
    return Status::Done;
}

} // namespace

void print_owed(const Game& game, const Report& report) {
    for (const play::Decision& decision : play::decisions({game, report})) {
        if (decision.kind == play::Decision::Kind::Over || decision.kind == play::Decision::Kind::Stuck) {
            print(decision.title.display(game.ruleset->unit));
        }
        for (const rules::Owed& owed : decision.owed) {
            if (!owed.optional || !owed.waits) {
                print((owed.optional ? "optional: " : "owed: ") + owed.message.display(game.ruleset->unit));
            }
        }
    }
}

void print_scenario(const Game& game, const Report& report) {
    const LengthUnit unit = game.ruleset->unit;
    if (game.battle.scenario.empty()) {
        return;
    }
    print("\nThe scenario's own conditions");
    for (const Message& sentence : rules::describe_scenario(*game.ruleset, game.battle)) {
        print("  " + sentence.display(unit));
    }
    if (const rules::Score score = rules::score_of(*game.ruleset, game.battle, report);
        score.by_scenario && game.battle.turn > 0) {
        for (const rules::SideScore& each : score.sides) {
            print("  " + rules::describe(game.battle, each).display(unit));
        }
    }
}

void print_report(const Game& game, const Report& report) {
    const Battle& battle = game.battle;
    print(fmt::format("{} ({}, {})", battle.name.empty() ? "Battle" : isolated(battle.name),
                      isolated(game.ruleset->name), play::heading(game).display()));
    print_if_standing_in(game);
    for (std::size_t side = 0; side < battle.sides.size(); ++side) {
        print_side(game, report, side);
    }
    print_scenario(game, report);
    print("");
    print_owed(game, report);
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

Subcommand check_command() {
    return {"check",
            {"BATTLE"},
            "Judge a battle by its rules.",
            {json_option(), {"ruleset", "Judge it by these rules instead.", "ID-OR-FILE"}},
            run_check};
}

Subcommand measure_command() {
    return {
        "measure", {"BATTLE", "ID", "ID"}, "The shortest distance between two pieces.", {json_option()}, run_measure};
}

} // namespace sandtable::cli
