#pragma once

#include "documents/page_flow.hpp"
#include "sandtable/rules/prices.hpp"

// What the roster and the unit cards say and show of a piece.
namespace sandtable::documents {

struct PieceEntry {
    QString name;
    QString points;
    QString troops;    ///< "Human infantry, with spear and standard"
    QString formation; ///< With its bases, or whom a character is with.
    QString numbers;   ///< Its move, range and stats.
    QString facts;     ///< What the rules say of it as it stands.
    QString notes;
    int left = 1;
    int lost = 0;
    QColor colour;
    Portrait portrait;
    std::shared_ptr<const Ruleset> ruleset;
    std::optional<Shared<Unit>> unit; ///< Unset for a character.

    /// Its photograph or, failing that, its formation.
    void paint_picture(QPainter& painter, const QRectF& area) const;
    /// The height of its casualty boxes in a column of that width.
    [[nodiscard]] double boxes_height(double width) const;
    /// In fives, with a box crossed for each that is lost already.
    void paint_boxes(QPainter& painter, const QRectF& area) const;
};

/// A commander and his brigade, or the pieces of a side that are in none.
struct PieceGroup {
    QString title;
    rules::Price price;
    std::vector<PieceEntry> pieces;
};

/// The brigades first.
[[nodiscard]] std::vector<PieceGroup> groups_of(const Game& game, const Report& report, const std::string& side,
                                                LengthUnit unit);
/// "120 pts", or "120+ pts" where something is not priced; empty if nothing is.
[[nodiscard]] QString points_of(const rules::Price& price);

/// How a unit stands, and the characters who stand in it.
[[nodiscard]] QString formation_with_leaders(const Game& game, const Report& report, std::size_t index);

} // namespace sandtable::documents
