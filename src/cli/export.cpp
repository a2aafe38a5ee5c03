#include "battles.hpp"
#include "sandtable/cli/command.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"

namespace sandtable::cli {
namespace {

Status run_export(const QCommandLineParser& call) {
    const QString output = output_path(call);
    if (output.endsWith(".json", Qt::CaseInsensitive)) {
        throw UsageError("export writes CSV, not JSON; name a .csv file");
    }
    const Game game = open_battle(call.positionalArguments().front());
    const std::string side = chosen_side(call, game.battle);
    if (side.empty()) {
        throw UsageError("name the side to write with --side ID");
    }
    io::write_bytes(output, io::side_as_csv(game, side));
    print("Wrote " + output.toStdString() + ".");
    return Status::Done;
}

} // namespace

Command export_command() {
    return {"export",
            {"BATTLE"},
            "Write one side as CSV.",
            {output_option("The .csv file to write (required)."), {"side", "The side (required).", "ID"}},
            run_export};
}

} // namespace sandtable::cli
