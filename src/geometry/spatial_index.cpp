#include "sandtable/geometry/spatial_index.hpp"

#include "boost_geometry.hpp"

#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace sandtable {
namespace {

using IndexBox = boost::geometry::model::box<Vec>;
using IndexEntry = std::pair<IndexBox, std::size_t>;

} // namespace

struct SpatialIndex::Tree {
    boost::geometry::index::rtree<IndexEntry, boost::geometry::index::linear<8>> entries;
    std::vector<Bounds> items;
    Bounds extent; ///< Holds every item, and may be larger.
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
    tree_ = std::make_shared<Tree>(Tree{{entries.begin(), entries.end()}, {items.begin(), items.end()}, extent});
}

void SpatialIndex::move(std::size_t item, const Bounds& to) {
    if (tree_->items[item] == to) {
        return;
    }
    if (tree_.use_count() > 1) {
        tree_ = std::make_shared<Tree>(*tree_);
    }
    const Bounds from = tree_->items[item];
    tree_->items[item] = to;
    if (!from.empty()) {
        tree_->entries.remove({IndexBox(from.low, from.high), item});
    }
    if (!to.empty()) {
        tree_->entries.insert({IndexBox(to.low, to.high), item});
        tree_->extent.add(to);
    }
}

std::vector<std::size_t> SpatialIndex::meeting(const Bounds& area) const {
    std::vector<std::size_t> found;
    found.reserve(16);
    if (!area.empty()) {
        tree_->entries.query(
            boost::geometry::index::intersects(IndexBox(area.low, area.high)),
            boost::make_function_output_iterator([&](const IndexEntry& entry) { found.push_back(entry.second); }));
    }
    std::ranges::sort(found);
    return found;
}

void SpatialIndex::while_meeting(const Bounds& area, const std::function<bool(std::size_t)>& visit) const {
    // Where this many meet, going down the list finds the first few sooner than the tree finds them all.
    constexpr std::size_t crowd = 200;
    if (area.empty()) {
        return;
    }
    std::vector<std::size_t> found;
    found.reserve(16);
    for (auto entry = tree_->entries.qbegin(boost::geometry::index::intersects(IndexBox(area.low, area.high)));
         entry != tree_->entries.qend() && found.size() < crowd; ++entry) {
        found.push_back(entry->second);
    }
    std::ranges::sort(found);
    const bool crowded = found.size() == crowd;
    for (std::size_t i = 0; i < (crowded ? tree_->items.size() : found.size()); ++i) {
        if (const std::size_t item = crowded ? i : found[i]; area.meets(tree_->items[item]) && !visit(item)) {
            return;
        }
    }
}

double SpatialIndex::least(const Bounds& from, const std::function<double(std::size_t, double)>& distance) const {
    double best = unbounded;
    if (from.empty() || tree_->entries.empty()) {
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
