#include "battles.hpp"
#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/files.hpp"

namespace sandtable::cli {
namespace {

Status run_export(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const bool as_army = output.endsWith(io::army_ending, Qt::CaseInsensitive);
    if (!as_army && output.endsWith(".json", Qt::CaseInsensitive)) {
        throw UsageError("export writes CSV or an army; name a .csv or .army.json file");
    }
    const QString path = call.positionalArguments().front();
    const Game game = open_battle(path);
    const std::string side = chosen_side(call, game.battle);
    if (side.empty()) {
        throw UsageError("name the side to write with --side ID");
    }
    if (as_army) {
        io::update_army(io::army_of(game, side, path), *game.ruleset, output);
    } else {
        io::write_bytes(output, io::side_as_csv(game, side));
    }
    print("Wrote " + output.toStdString() + ".");
    return Status::Done;
}

} // namespace

Subcommand export_command() {
    return {"export",
            {"BATTLE"},
            "Write one side as CSV, or as an army.",
            {output_option("The .csv or .army.json file to write (required)."), {"side", "The side (required).", "ID"}},
            run_export};
}

} // namespace sandtable::cli
