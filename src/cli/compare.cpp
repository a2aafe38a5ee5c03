#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/comparison.hpp"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

std::string abridged(const std::string& json) {
    constexpr qsizetype longest = 200;
    const QString text = QString::fromStdString(json);
    return text.size() > longest ? text.left(longest).toStdString() + "..." : json;
}

void print_change(const io::RuleChange& change) {
    if (change.before.empty()) {
        print(fmt::format("  {}: added, {}", change.path, abridged(change.after)));
    } else if (change.after.empty()) {
        print(fmt::format("  {}: removed", change.path));
    } else {
        print(fmt::format("  {}: {}from {} to {}", change.path, change.reordered ? "reordered " : "",
                          abridged(change.before), abridged(change.after)));
    }
}

/// Answers how many things change.
long long print_battle_effects(const io::Comparison::InBattle& battle, LengthUnit unit) {
    print("\n" + battle.file + (battle.effects.empty() ? ": nothing changes as the pieces stand." : ":"));
    long long changes = 0;
    for (const rules::RuleEffects& effects : battle.effects) {
        print("  " + capitalised(effects.summary.display(unit)));
        for (const rules::Difference& each : effects.differences) {
            print(fmt::format("    {}: {}", spelling(each.kind), each.message.display(unit)));
        }
        changes += std::ssize(effects.differences);
    }
    if (!battle.note.empty()) {
        print("  note: " + battle.note.display(unit));
    }
    return changes;
}

void print_samples(const io::Comparison& comparison) {
    print(comparison.samples.empty() ? "\nThe odds of sample troops do not change." : "\nThe odds of sample troops:");
    for (const Message& each : comparison.samples) {
        print("  " + each.display(comparison.after->unit));
    }
}

void print_untried(const io::Comparison& comparison) {
    if (!comparison.untried.empty()) {
        print("\nNot tried, and so may change how a game goes:");
    }
    for (const io::Untried& each : comparison.untried) {
        print(fmt::format("  {}{}", each.path, each.reads ? ", which uses a value that changes" : ""));
    }
    print(comparison.battles.empty()
              ? "\nOnly examples and the odds of tests were tried. Name a battle to try findings, facts and events too."
              : "\nNo turn was played, and no troops or formations were tried but the samples and those on the table.");
}

void print_comparison(const io::Comparison& comparison) {
    const std::string before = isolated(comparison.before->name);
    const std::string after = isolated(comparison.after->name);
    if (comparison.rules.empty()) {
        print(fmt::format("Nothing changes: {} and {} have the same rules.", before, after));
        return;
    }
    print(fmt::format("From {} to {}:", before, after));
    std::ranges::for_each(comparison.rules, print_change);
    if (!comparison.overturned.empty()) {
        print("");
        print_examples("Overturns the example", comparison.overturned);
    }
    print_samples(comparison);
    long long changes = 0;
    for (const io::Comparison::InBattle& battle : comparison.battles) {
        changes += print_battle_effects(battle, comparison.after->unit);
    }
    print_untried(comparison);
    const std::string untried =
        comparison.untried.empty()
            ? ""
            : "; " + counted(std::ssize(comparison.untried), "rule was not tried", "rules were not tried");
    const std::string in_battles =
        fmt::format("; {} in {}", counted(changes, "change"), counted(std::ssize(comparison.battles), "battle"));
    print(fmt::format("\n{}; {} overturned{}; {} for sample troops{}.",
                      counted(std::ssize(comparison.rules), "rule differs", "rules differ"),
                      counted(std::ssize(comparison.overturned), "example is", "examples are"),
                      comparison.battles.empty() ? "" : in_battles, counted(std::ssize(comparison.samples), "change"),
                      untried));
}

Status run_compare(const QCommandLineParser& call) {
    const QStringList arguments = call.positionalArguments();
    const io::Comparison comparison = io::compare_rulesets(arguments[0], arguments[1], arguments.mid(2));
    if (call.isSet("json")) {
        print(io::comparison_json(comparison));
    } else {
        print_comparison(comparison);
    }
    return comparison.rules.empty() ? Status::Done : Status::Illegal;
}

} // namespace

Subcommand compare_command() {
    return {"compare",       {"OLD", "NEW"}, "What a change of ruleset changes; status 1 if anything.",
            {json_option()}, run_compare,    "BATTLE"};
}

} // namespace sandtable::cli
