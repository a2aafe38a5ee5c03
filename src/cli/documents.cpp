#include "battles.hpp"
#include "headless_application.hpp"
#include "sandtable/cli/command.hpp"
#include "sandtable/documents/battle_report.hpp"
#include "sandtable/documents/booklet.hpp"
#include "sandtable/io/files.hpp"

// The commands that write something to read or print.
namespace sandtable::cli {
namespace {

QCommandLineOption unit_option() {
    return {"unit", "mm, cm or in; the ruleset's unless given.", "UNIT"};
}

QList<QCommandLineOption> booklet_options(const QList<QCommandLineOption>& own) {
    return QList<QCommandLineOption>{output_option("The .pdf file to write (required)."),
                                     {"side", "Only this side.", "ID"},
                                     {"paper", "a4, unless it is letter.", "SIZE"}} +
           own;
}

LengthUnit chosen_unit(const QCommandLineParser& call, const Ruleset& ruleset) {
    if (!call.optionNames().contains("unit")) {
        return ruleset.unit;
    }
    const auto unit = parse_length_unit(call.value("unit").toStdString());
    if (!unit) {
        throw UsageError(unknown_name("unit", call.value("unit").toStdString(), {"mm", "cm", "m", "in", "ft"}));
    }
    return *unit;
}

/// `.htm` passes for `.html`.
QString output_with_extension(const QCommandLineParser& call, const QString& ending) {
    QString output = output_path(call);
    if (!output.endsWith(ending, Qt::CaseInsensitive) && !output.endsWith(ending.left(4), Qt::CaseInsensitive)) {
        throw UsageError("the name of the file to write must end in " + ending.toStdString());
    }
    return output;
}

Status write_booklet(const QCommandLineParser& call,
                     documents::Booklet (*make)(const Game&, const documents::PrintOptions&)) {
    const QString output = output_with_extension(call, ".pdf");
    const QString paper = call.value("paper").toLower();
    if (call.isSet("paper") && paper != "a4" && paper != "letter") {
        throw UsageError(unknown_name("paper", paper.toStdString(), {"a4", "letter"}));
    }
    const Game game = open_battle(call.positionalArguments().front());
    const HeadlessApplication application;
    const documents::Booklet booklet =
        make(game, {paper == "letter" ? documents::Paper::Letter : documents::Paper::A4, chosen_side(call, game.battle),
                    chosen_unit(call, *game.ruleset), call.optionNames().contains("save-ink")});
    io::write_bytes(output, documents::as_pdf(booklet));
    print("Wrote " + output.toStdString() + ": " + counted(std::ssize(booklet.pages), "page") +
          (game.battle.piece_ids().empty() ? ", but the battle has no pieces." : "."));
    return Status::Done;
}

Status run_report(const QCommandLineParser& call) {
    const QString output = output_with_extension(call, ".html");
    const Game game = open_battle(call.positionalArguments().front());
    const HeadlessApplication application;
    io::write_bytes(output, documents::battle_report(game, chosen_unit(call, *game.ruleset)));
    print("Wrote " + output.toStdString() + ".");
    return Status::Done;
}

} // namespace

Command sheet_command() {
    return {"sheet",
            {"BATTLE"},
            "Write the set-up sheet: a map, and each piece's measurements.",
            booklet_options({unit_option(), QCommandLineOption("save-ink", "Draw the map in pale tints on white.")}),
            [](const QCommandLineParser& call) { return write_booklet(call, documents::set_up_sheet); }};
}

Command trays_command() {
    return {"trays",
            {"BATTLE"},
            "Write movement trays at true size.",
            booklet_options({QCommandLineOption("stands", "Paper stands instead of trays.")}),
            [](const QCommandLineParser& call) {
                return write_booklet(call, call.isSet("stands") ? documents::paper_stands : documents::movement_trays);
            }};
}

Command roster_command() {
    return {"roster",
            {"BATTLE"},
            "Write a roster to play from, with casualty boxes.",
            booklet_options({unit_option()}),
            [](const QCommandLineParser& call) { return write_booklet(call, documents::army_roster); }};
}

Command reference_command() {
    return {"reference",
            {"BATTLE"},
            "Write a quick-reference sheet of the battle's rules.",
            booklet_options({unit_option()}),
            [](const QCommandLineParser& call) { return write_booklet(call, documents::quick_reference); }};
}

Command report_command() {
    return {"report",
            {"BATTLE"},
            "Write the battle report: each turn's map and log.",
            {output_option("The .html file to write (required)."), unit_option()},
            run_report};
}

} // namespace sandtable::cli
