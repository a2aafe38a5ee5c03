#include "battles.hpp"
#include "headless_application.hpp"
#include "sandtable/cli/subcommand.hpp"
#include "sandtable/documents/battle_report.hpp"
#include "sandtable/documents/booklet.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/rules/markers.hpp"

#include <QFileInfo>

// The commands that write something to read or print.
namespace sandtable::cli {
namespace {

QCommandLineOption unit_option() {
    return {"unit", "mm, cm or in; the ruleset's unless given.", "UNIT"};
}

QList<QCommandLineOption> booklet_options(const QList<QCommandLineOption>& own) {
    return QList<QCommandLineOption>{output_option("The .pdf file to write (required)."),
                                     {"paper", "a4 or letter; the locale's unless given.", "SIZE"}} +
           audience_options("Only this side, with its secrets.") + own;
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

QList<QCommandLineOption> marker_options() {
    return {{"size", "The side of the pieces' tags. Cards of another size then stop working.", "LENGTH"},
            {"battle", "Where to save the battle with its new markers; over itself unless given.", "FILE"}};
}

std::optional<double> chosen_marker_size(const QCommandLineParser& call) {
    const auto size = parse_length(call.value("size").toStdString(), LengthUnit::Millimetre);
    if (call.isSet("size") && !(size && *size >= limits::least_marker && *size <= limits::most_marker)) {
        throw UsageError("--size must be a length from 8 mm to 140 mm");
    }
    return call.isSet("size") ? size : std::nullopt;
}

QPageSize chosen_paper(const QCommandLineParser& call) {
    if (!call.isSet("paper")) {
        return QPageSize(documents::usual_paper());
    }
    const QString paper = call.value("paper").toLower();
    if (paper != "a4" && paper != "letter") {
        throw UsageError(unknown_name("paper", paper.toStdString(), {"a4", "letter"}));
    }
    return QPageSize(paper == "letter" ? QPageSize::Letter : QPageSize::A4);
}

/// Cards are of no use unless the battle knows their numbers.
void save_markers(const QCommandLineParser& call, const Game& game, std::size_t given_out) {
    const QString path = call.positionalArguments().front();
    if (given_out > 0 || call.isSet("battle")) {
        const QString output = call.isSet("battle") ? call.value("battle") : path;
        if (QFileInfo(output).absoluteFilePath() == QFileInfo(output_path(call)).absoluteFilePath()) {
            throw UsageError("the battle and the PDF need a file each");
        }
        save_battle(game, output, path);
        print("Saved " + output.toStdString() + ", with " +
              counted(static_cast<long long>(given_out), "new or resized marker") + ".");
    }
    if (const std::size_t left = rules::unmarked_pieces(game.battle, chosen_audience(call, game.battle)); left > 0) {
        print_error("warning: " + messages::markers_used_up(left).display());
    }
}

Status write_booklet(const QCommandLineParser& call,
                     documents::Booklet (*make)(const rules::Handout&, const documents::PrintOptions&),
                     bool markers = false) {
    const QString output = output_with_extension(call, ".pdf");
    const QPageSize paper = chosen_paper(call);
    workspace::Session session(open_battle(call.positionalArguments().front()));
    const rules::Audience audience = chosen_audience(call, session.game().battle);
    const act::Mark mark =
        markers ? rules::missing_markers(session.game().battle, audience, chosen_marker_size(call)) : act::Mark();
    if (const Status status = markers ? perform(session, {{mark}}) : Status::Done; status != Status::Done) {
        return status;
    }
    const Game& game = session.game();
    const rules::Handout handout(game, audience);
    const HeadlessApplication application;
    const documents::Booklet booklet =
        make(handout, {paper, chosen_unit(call, *game.ruleset), call.optionNames().contains("save-ink"), markers,
                       call.optionNames().contains("trays")});
    // Either both files are written or neither is.
    io::StagedFile pdf(output, documents::as_pdf(booklet));
    if (markers) {
        save_markers(call, game, mark.markers.size());
    }
    pdf.commit();
    if (make != documents::quick_reference) {
        const bool shows_the_enemy = make == documents::club_pack;
        say_what_is_left_out(game, handout,
                             shows_the_enemy ? Forces(handout.game.battle)
                                             : Forces(rules::pieces_for(game.battle, audience)));
    }
    print("Wrote " + output.toStdString() + ": " + counted(std::ssize(booklet.pages), "page") +
          (game.battle.piece_ids().empty() ? ", but the battle has no pieces." : "."));
    return Status::Done;
}

Status run_report(const QCommandLineParser& call) {
    const QString output = output_with_extension(call, ".html");
    const Game game = open_battle(call.positionalArguments().front());
    const HeadlessApplication application;
    const rules::Handout handout(game, chosen_audience(call, game.battle));
    io::write_bytes(output, documents::battle_report(handout, chosen_unit(call, *game.ruleset)));
    say_what_is_left_out(game, handout, handout.game.battle);
    print("Wrote " + output.toStdString() + ".");
    return Status::Done;
}

} // namespace

Subcommand pack_command() {
    return {
        "pack",
        {"BATTLE"},
        "Write one PDF to take to the club: maps of the plans, the roster, unit cards and the quick reference.",
        booklet_options(QList{unit_option(), QCommandLineOption("save-ink", "Draw the maps in pale tints on white."),
                              QCommandLineOption("trays", "With movement trays."),
                              QCommandLineOption("markers", "With markers, for photographs.")} +
                        marker_options()),
        [](const QCommandLineParser& call) {
            return write_booklet(call, documents::club_pack, call.isSet("markers"));
        }};
}

Subcommand sheet_command() {
    return {"sheet",
            {"BATTLE"},
            "Write the set-up sheet: a map, and each piece's measurements.",
            booklet_options({unit_option(), QCommandLineOption("save-ink", "Draw the map in pale tints on white.")}),
            [](const QCommandLineParser& call) { return write_booklet(call, documents::set_up_sheet); }};
}

Subcommand trays_command() {
    return {"trays",
            {"BATTLE"},
            "Write movement trays at true size.",
            booklet_options(QList{QCommandLineOption("stands", "Paper stands instead of trays."),
                                  QCommandLineOption("markers", "Each with its marker, for photographs.")} +
                            marker_options()),
            [](const QCommandLineParser& call) {
                return write_booklet(call, call.isSet("stands") ? documents::paper_stands : documents::movement_trays,
                                     call.isSet("markers"));
            }};
}

Subcommand markers_command() {
    return {"markers",
            {"BATTLE"},
            "Number the table and the pieces for photographs, and write their cards.",
            booklet_options(marker_options()),
            [](const QCommandLineParser& call) { return write_booklet(call, documents::marker_cards, true); }};
}

Subcommand roster_command() {
    return {"roster",
            {"BATTLE"},
            "Write a roster to play from, with casualty boxes.",
            booklet_options({unit_option()}),
            [](const QCommandLineParser& call) { return write_booklet(call, documents::army_roster); }};
}

Subcommand reference_command() {
    return {"reference",
            {"BATTLE"},
            "Write a quick-reference sheet of the battle's rules.",
            booklet_options({unit_option()}),
            [](const QCommandLineParser& call) { return write_booklet(call, documents::quick_reference); }};
}

Subcommand report_command() {
    return {"report",
            {"BATTLE"},
            "Write the battle report: each turn's map and log.",
            QList{output_option("The .html file to write (required)."), unit_option()} + audience_options(),
            run_report};
}

} // namespace sandtable::cli
