#include "sandtable/geometry/spatial_index.hpp"

#include "boost_geometry.hpp"

#include <boost/geometry/index/rtree.hpp>

namespace sandtable {
namespace {

using IndexBox = boost::geometry::model::box<Vec>;
using IndexEntry = std::pair<IndexBox, std::size_t>;

} // namespace

struct SpatialIndex::Tree {
    boost::geometry::index::rtree<IndexEntry, boost::geometry::index::linear<8>> entries;
    Bounds extent;
};

SpatialIndex::SpatialIndex(std::span<const Bounds> items) {
    std::vector<IndexEntry> entries;
    Bounds extent;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!items[i].empty()) {
            entries.emplace_back(IndexBox(items[i].low, items[i].high), i);
            extent.add(items[i]);
        }
    }
    tree_ = std::make_shared<const Tree>(Tree{{entries.begin(), entries.end()}, extent});
}

std::vector<std::size_t> SpatialIndex::meeting(const Bounds& area) const {
    std::vector<IndexEntry> entries;
    entries.reserve(16);
    if (!area.empty()) {
        tree_->entries.query(boost::geometry::index::intersects(IndexBox(area.low, area.high)),
                             std::back_inserter(entries));
    }
    std::vector<std::size_t> found(entries.size());
    std::ranges::transform(entries, found.begin(), &IndexEntry::second);
    std::ranges::sort(found);
    return found;
}

double SpatialIndex::least(const Bounds& from, const std::function<double(std::size_t, double)>& distance) const {
    double best = unbounded;
    if (from.empty() || tree_->extent.empty()) {
        return best;
    }
    // The item nearest to the middle gives an upper bound, so only items within that distance need measuring.
    IndexEntry first;
    tree_->entries.query(boost::geometry::index::nearest(from.centre(), 1), &first);
    best = distance(first.second, best);
    for (const std::size_t item : meeting(std::isinf(best) ? tree_->extent : from.grown(best))) {
        best = std::min(best, distance(item, best));
    }
    return best;
}

} // namespace sandtable
