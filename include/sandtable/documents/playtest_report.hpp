#pragma once

#include "sandtable/play/playtest.hpp"
#include "sandtable/render/charts.hpp"

// What a playtest found, in the same words and charts for the window, the command line and a web page.
namespace sandtable::documents {

struct PlaytestSection {
    QString title;
    QString verdict; ///< What it comes to, in a sentence.
    render::FigureTable table;
    render::Chart chart; ///< Of the table, or in its place. It may be null.
    QStringList notes;
};

struct PlaytestReport {
    QString title;
    QStringList about;    ///< The games, the rules and the players.
    QStringList warnings; ///< What the result must not be read without.
    std::vector<PlaytestSection> sections;
};

/// The map of losses has the terrain of `ground`, if that is given.
[[nodiscard]] PlaytestReport playtest_report(const play::Tallies& tallies, const Game* ground = nullptr);

/// "62% (55–68)"
[[nodiscard]] QString score_text(const play::Tally& tally, const play::SideTally& side);
/// "+7 (+2 to +12)", or that the difference from the first tally of a comparison is only noise.
[[nodiscard]] QString gain_text(const play::Tally& tally, const play::SideTally& side);

/// For a terminal.
[[nodiscard]] QString report_as_text(const PlaytestReport& report);
/// One page that needs no other file. It needs a QGuiApplication.
[[nodiscard]] QByteArray report_as_html(const PlaytestReport& report);

} // namespace sandtable::documents
