#include "battles.hpp"
#include "headless_application.hpp"
#include "sandtable/cli/subcommand.hpp"
#include "sandtable/render/export.hpp"

namespace sandtable::cli {
namespace {

Status run_render(const QCommandLineParser& call) {
    constexpr int narrowest = 16;
    const QString output = output_path(call);
    const int width = call.isSet("width") ? call.value("width").toInt() : render::usual_export_width;
    if (width < narrowest) {
        throw UsageError("--width must be a whole number of pixels, at least 16, not " +
                         call.value("width").toStdString());
    }
    const Game game = open_battle(call.positionalArguments().front());
    const rules::Handout handout(game, chosen_audience(call, game.battle));
    const HeadlessApplication application;
    render::export_map(handout, output, width, game.ruleset->unit);
    say_what_is_left_out(game, handout, handout.game.battle);
    print("Wrote " + output.toStdString() + ".");
    return Status::Done;
}

} // namespace

Subcommand render_command() {
    return {"render",
            {"BATTLE"},
            "Draw the table.",
            QList<QCommandLineOption>{output_option("The .png, .svg or .pdf file to write (required)."),
                                      {"width", "Its width; 1800 unless given.", "PIXELS"}} +
                audience_options(),
            run_render};
}

} // namespace sandtable::cli
