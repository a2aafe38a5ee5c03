#pragma once

#include "page.hpp"

namespace sandtable::documents {

/// Something to print at true size. Its sizes are in dots.
struct CutOut {
    QString caption; ///< Written above it, or above each part if it must be divided.
    QSizeF size;
    std::function<void(QPainter&)> paint; ///< From its own top left corner.
    std::vector<double> seams_across;     ///< The places where it is best divided, from its left.
    std::vector<double> seams_down;
    bool names_itself = false; ///< It needs no caption while it is whole.
    bool upright = false;      ///< It is never turned to save paper.
};

/// Fits cut-outs closely onto pages, turning them where that helps, and spreads one that is too large over several.
class PagePacker {
public:
    explicit PagePacker(Booklet booklet);

    [[nodiscard]] QSizeF largest() const;
    /// Throws io::FileError past the limit of pages.
    void add(const CutOut& whole);
    [[nodiscard]] Booklet finish();

private:
    struct Placed {
        CutOut item;
        QRectF slot;
        bool turned = false;
    };
    struct Page {
        std::vector<Placed> items;
        std::vector<QRectF> gaps; ///< The largest free rectangles, which may overlap.
    };

    static bool fit_onto(Page& page, const CutOut& item, QSizeF size);
    static void paint_placed(QPainter& painter, const Placed& placed);
    void place(const CutOut& item);

    Booklet booklet_;
    QRectF body_;
    QRectF room_;
    std::vector<Page> pages_;
};

} // namespace sandtable::documents
