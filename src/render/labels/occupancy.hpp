#pragma once

#include "sandtable/geometry/box.hpp"

#include <QRectF>

#include <algorithm>
#include <cmath>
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
        for_words(area, [this](std::size_t word, Word mask) { return (taken_[word] |= mask) != 0; });
    }
    /// Takes a box that is measured in pixels. One that is turned goes in level strips, to leave the corners of its
    /// bounds free.
    void take(const Box& box) {
        constexpr double strip = 3 * cell;
        const Bounds all = box.bounds();
        const double across = std::abs(box.right.x);
        const double down = std::abs(box.right.y);
        if (2 * std::max(box.half_width, box.half_depth) * std::min(across, down) < strip) {
            take(QRectF(QPointF(all.low.x, all.low.y), QPointF(all.high.x, all.high.y)));
            return;
        }
        // The box is where two slanting bands cross. Each has a slope, and a reach to either side within a strip.
        const double slope = -box.right.y / box.right.x;
        const double other_slope = box.right.x / box.right.y;
        const double reach = box.half_width / across + std::abs(slope) * strip / 2;
        const double other_reach = box.half_depth / down + std::abs(other_slope) * strip / 2;
        const double first = std::max(0.0, all.low.y);
        const double last = std::min(all.high.y, rows_ * cell);
        for (int i = 0; first + i * strip <= last; ++i) {
            const double top = first + i * strip;
            const double y = top + strip / 2 - box.centre.y;
            const double left = box.centre.x + std::max(y * slope - reach, y * other_slope - other_reach);
            const double right = box.centre.x + std::min(y * slope + reach, y * other_slope + other_reach);
            take(QRectF(QPointF(std::max(left, all.low.x), top),
                        QPointF(std::min(right, all.high.x), std::min(top + strip, last))));
        }
    }
    /// For an area that was free when it was taken.
    void release(const QRectF& area) {
        for_words(area, [this](std::size_t word, Word mask) {
            taken_[word] &= ~mask;
            return true;
        });
    }
    [[nodiscard]] bool is_free(const QRectF& area) const {
        return for_words(area, [this](std::size_t word, Word mask) { return (taken_[word] & mask) == 0; });
    }

private:
    using Word = std::uint64_t;
    static constexpr int word_cells = 64;
    static constexpr double cell = 2;

    /// Calls `visit` with the index of each word that the area covers, and a mask of the area's cells in that word,
    /// for as long as it returns true.
    template <class Visit>
    bool for_words(const QRectF& area, const Visit& visit) const {
        const QRect cells = cells_of(area);
        for (int word = cells.left() / word_cells; word <= cells.right() / word_cells; ++word) {
            const int first = std::max(cells.left() - word * word_cells, 0);
            const int last = std::min(cells.right() - word * word_cells, word_cells - 1);
            const Word mask = (~Word{} << first) & (~Word{} >> (word_cells - 1 - last));
            for (int row = cells.top(); row <= cells.bottom(); ++row) {
                if (!visit(static_cast<std::size_t>(word) * rows_ + row, mask)) {
                    return false;
                }
            }
        }
        return true;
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
