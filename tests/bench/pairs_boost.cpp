#include "bench/bench.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace carom::bench {

/// The packed R-tree, which is Boost's fastest to build and to query.
void pairsByBoost(const std::vector<Box>& boxes, const PairSink& found) {
    namespace bg = boost::geometry;
    using Bounds = bg::model::box<bg::model::point<double, 2, bg::cs::cartesian>>;
    using Entry = std::pair<Bounds, Index>;
    std::vector<Entry> entries;
    entries.reserve(boxes.size());
    for (const Box& box : boxes)
        entries.emplace_back(Bounds({box.min.x, box.min.y}, {box.max.x, box.max.y}), entries.size());
    const bg::index::rtree<Entry, bg::index::linear<16>> tree(entries);
    // In the tree's own order, which is kinder to the cache than the scene's.
    for (const Entry& entry : tree)
        tree.query(bg::index::intersects(entry.first),
                   boost::make_function_output_iterator([&](const Entry& other) {
                       if (entry.second < other.second)
                           found(entry.second, other.second);
                   }));
}

} // namespace carom::bench
