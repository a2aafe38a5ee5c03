#pragma once

#include <QRectF>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace sandtable::render {

/// Which parts of the surface are taken, in coarse cells.
class Occupancy {
public:
    explicit Occupancy(QSizeF size)
        : columns_(static_cast<int>(size.width() / cell) + 1), rows_(static_cast<int>(size.height() / cell) + 1),
          taken_(static_cast<std::size_t>(columns_ / word_cells + 1) * rows_) {}

    void take(const QRectF& area) {
        for_words(area, [this](std::size_t word, Word mask) { taken_[word] |= mask; });
    }
    void release(const QRectF& area) {
        for_words(area, [this](std::size_t word, Word mask) { taken_[word] &= ~mask; });
    }
    [[nodiscard]] int count(const QRectF& area) const {
        int taken = 0;
        for_words(area, [&](std::size_t word, Word mask) {
            if (const Word both = taken_[word] & mask; both != 0) {
                taken += std::popcount(both);
            }
        });
        return taken;
    }

private:
    using Word = std::uint64_t;
    static constexpr int word_cells = 64;
    static constexpr double cell = 2;

    /// Calls `visit` with the index of each word that the area covers, and a mask of the area's cells in that word.
    template <class Visit>
    void for_words(const QRectF& area, const Visit& visit) const {
        const QRect cells = cells_of(area);
        for (int word = cells.left() / word_cells; word <= cells.right() / word_cells; ++word) {
            const int first = std::max(cells.left() - word * word_cells, 0);
            const int last = std::min(cells.right() - word * word_cells, word_cells - 1);
            const Word mask = (~Word{} << first) & (~Word{} >> (word_cells - 1 - last));
            for (int row = cells.top(); row <= cells.bottom(); ++row) {
                visit(static_cast<std::size_t>(word) * rows_ + row, mask);
            }
        }
    }
    [[nodiscard]] QRect cells_of(const QRectF& area) const {
        const auto index = [](double at, int count) {
            return static_cast<int>(std::clamp(at / cell, 0.0, count - 1.0));
        };
        return {QPoint(index(area.left(), columns_), index(area.top(), rows_)),
                QPoint(index(area.right(), columns_), index(area.bottom(), rows_))};
    }
    int columns_;
    int rows_;
    std::vector<Word> taken_;
};

} // namespace sandtable::render
