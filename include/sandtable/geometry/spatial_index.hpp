#pragma once

#include "sandtable/geometry/box.hpp"

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace sandtable {

/// An R-tree over a list of bounds, answering with their places in that list. Empty bounds are left out.
class SpatialIndex {
public:
    SpatialIndex() : SpatialIndex(std::span<const Bounds>()) {}
    explicit SpatialIndex(std::span<const Bounds> items);

    /// Gives one item new bounds. Copies of the index are left as they were.
    void move(std::size_t item, const Bounds& to);

    /// The items that meet `area`, in ascending order.
    [[nodiscard]] std::vector<std::size_t> meeting(const Bounds& area) const;
    /// Visits those items in that order until `visit` answers false. In a heap it does not find the rest.
    void while_meeting(const Bounds& area, const std::function<bool(std::size_t)>& visit) const;
    /// The least `distance` from `from` to any item, or `unbounded`. `distance` is given an item and the least so far,
    /// and must never answer less than the distance between the bounds.
    [[nodiscard]] double least(const Bounds& from, const std::function<double(std::size_t, double)>& distance) const;

private:
    struct Tree;
    std::shared_ptr<Tree> tree_;
};

} // namespace sandtable
