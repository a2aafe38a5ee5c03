#pragma once

#include "sandtable/documents/booklet.hpp"
#include "sandtable/render/export.hpp"

#include <QCoreApplication>
#include <QPainter>

// What all pages share.
namespace sandtable::documents {

/// The translation context of every document.
struct Documents {
    Q_DECLARE_TR_FUNCTIONS(Documents)
};

/// A booklet with no pages yet, titled by the battle, any one side, and `what` it is.
[[nodiscard]] Booklet blank_booklet(const rules::Handout& handout, const PrintOptions& options, const QString& what);
/// A user's name for something, ready to be put into a sentence.
[[nodiscard]] QString name_in_text(const std::string& name);
/// The part of a page between its heading and its margins, in dots.
[[nodiscard]] QRectF body_of(const QPageLayout& layout);
[[nodiscard]] QFont page_font(int dots, bool bold = false);
/// One line of text, shortened if it must be.
void write_in(QPainter& painter, const QRectF& area, const QString& text, Qt::Alignment alignment = Qt::AlignLeft);
/// The handout's game and, if it is for a side, as though every other side's pieces were hidden. Pieces with the same
/// name are numbered.
[[nodiscard]] Game only_side(const rules::Handout& handout);

} // namespace sandtable::documents
