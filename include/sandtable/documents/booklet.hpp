#pragma once

#include "sandtable/model/progress.hpp"
#include "sandtable/rules/views.hpp"

#include <QPageLayout>
#include <QString>

#include <functional>
#include <map>

class QPainter;
class QPagedPaintDevice;

// Things to print. Making or painting one needs a QGuiApplication.
namespace sandtable::documents {

/// Letter where the user's locale has it, and otherwise A4.
[[nodiscard]] QPageSize::PageSizeId usual_paper();

struct PrintOptions {
    QPageSize paper{QPageSize::A4}; ///< No smaller than A5.
    LengthUnit unit = LengthUnit::Centimetre;
    bool save_ink = false; ///< The map is drawn in pale tints on white.
    bool markers = false;  ///< Trays and paper stands carry those that their pieces have. A pack has their cards.
    bool trays = false;    ///< A pack has movement trays.
};

/// Pages are painted in dots from the corner of the paper.
inline constexpr double dots_per_millimetre = 4;

/// Its pages keep what they need of the battle.
struct Booklet {
    QString title;
    QPageLayout layout;
    std::vector<std::function<void(QPainter&)>> pages;
    QString caution;                            ///< Printed at the head of every page.
    std::map<std::size_t, QString> part_titles; ///< By the page from which each heads the pages, in place of `title`.
};

// A side's handout gives only that side's pieces.

/// A map for each plan and the measurements to lay it out, the table, the roster, the unit cards and the quick
/// reference. The maps show the enemy too, as far as he is known.
[[nodiscard]] Booklet club_pack(const rules::Handout& handout, const PrintOptions& options);
/// A card for each piece, with its photograph or its formation.
[[nodiscard]] Booklet unit_cards(const rules::Handout& handout, const PrintOptions& options);
/// A map with named pieces, then how to place each with a tape measure.
[[nodiscard]] Booklet set_up_sheet(const rules::Handout& handout, const PrintOptions& options);
/// Each side's pieces with what is needed to play them, and boxes for their casualties.
[[nodiscard]] Booklet army_roster(const rules::Handout& handout, const PrintOptions& options);
/// The ruleset's turn, troops, formations, orders, tests, terrain and command, in tables.
[[nodiscard]] Booklet quick_reference(const rules::Handout& handout, const PrintOptions& options);
/// Each unit's bases as they are formed, at true size, with a rim. Throws io::FileError if that takes too many pages.
[[nodiscard]] Booklet movement_trays(const rules::Handout& handout, const PrintOptions& options);
/// Every base at true size, to cut out and play with. Throws as `movement_trays` does.
[[nodiscard]] Booklet paper_stands(const rules::Handout& handout, const PrintOptions& options);
/// The battle's table cards, a card for each piece that has a marker, and the reference card for close-ups.
[[nodiscard]] Booklet marker_cards(const rules::Handout& handout, const PrintOptions& options);

/// Paints the pages from `first` to `last`, counted from 0, at true size on a device whose origin is the paper's
/// corner. False if the device fails.
bool print_booklet(
    const Booklet& booklet, QPagedPaintDevice& device, std::size_t first = 0,
    std::size_t last = std::numeric_limits<std::size_t>::max(), const Progress& progress = [](double) {});
[[nodiscard]] QByteArray as_pdf(const Booklet& booklet, const Progress& progress = [](double) {});

} // namespace sandtable::documents
