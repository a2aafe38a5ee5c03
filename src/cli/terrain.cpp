#include "battles.hpp"
#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/terrain_lists.hpp"
#include "sandtable/model/limits.hpp"

#include <QRandomGenerator>
#include <fmt/format.h>

namespace sandtable::cli {
namespace {

unsigned table_seed(const QCommandLineParser& call) {
    bool is_number = true;
    const unsigned seed =
        call.isSet("seed") ? call.value("seed").toUInt(&is_number) : QRandomGenerator::global()->bounded(10'000U);
    if (!is_number || seed > limits::whole_number) {
        throw UsageError("--seed must be a whole number from 0 to 1,000,000");
    }
    return seed;
}

planning::TerrainPieces listed_terrain(const QString& path, const Ruleset& ruleset) {
    const io::TerrainList list =
        io::read_terrain_list(QString::fromStdString(io::read_text(path)), path.toStdString(), ruleset);
    for (const io::Problem& note : list.notes) {
        print("note: " + note.text());
    }
    if (!list.problems.empty()) {
        throw io::FileError(list.problems);
    }
    return list.pieces;
}

const planning::TableTheme& chosen_theme(const QCommandLineParser& call) {
    const std::string name = call.value("theme").toStdString();
    const auto* theme = call.isSet("theme") ? io::table_themes().match(name) : &io::table_themes().front();
    if (!theme) {
        throw UsageError(unknown_name("theme", name, io::table_themes().ids()));
    }
    return *theme;
}

Status run_terrain(const QCommandLineParser& call) {
    if (call.isSet("theme") && call.isSet("pieces")) {
        throw UsageError("--theme and --pieces exclude each other");
    }
    const QString output = output_path(call);
    const QString path = call.positionalArguments().front();
    const unsigned seed = table_seed(call);
    workspace::Session session(open_battle(path));
    const Game game = session.game();
    const planning::MadeTable table =
        planning::make_table(game,
                             call.isSet("pieces") ? listed_terrain(call.value("pieces"), *game.ruleset)
                                                  : planning::pieces_of_theme(game, chosen_theme(call), seed),
                             seed);
    if (const Status status = perform(session, table.actions); status != Status::Done) {
        return status;
    }
    save_battle(session.game(), output, path);
    for (const Message& note : call.isSet("pieces") ? table.notes : std::vector<Message>()) {
        print("note: " + note.display(game.ruleset->unit));
    }
    print(fmt::format("Wrote {}, with {} of terrain from the seed {}.", output.toStdString(),
                      counted(table.placed, "piece"), seed));
    return Status::Done;
}

} // namespace

Subcommand terrain_command() {
    return {"terrain",
            {"BATTLE"},
            "Make a fair table, in place of the terrain that is not locked.",
            {output_option("Where to write the battle afterwards (required)."),
             {"theme", "The kind of country, such as farmland or river-valley.", "NAME"},
             {"pieces", "A list of your own pieces to use instead.", "FILE"},
             {"seed", "The same number gives the same table.", "N"}},
            run_terrain};
}

} // namespace sandtable::cli
