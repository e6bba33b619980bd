#include "spatial/box_tree.h"
#include "spatial/brute_force.h"
#include "spatial/quadtree.h"

namespace carom {

std::unique_ptr<SpatialIndex> makeSpatialIndex(const std::vector<Box>& boxes, SpatialIndexKind kind) {
    switch (kind) {
    case SpatialIndexKind::Quadtree:
        return std::make_unique<Quadtree>(boxes);
    case SpatialIndexKind::BruteForce:
        return std::make_unique<BruteForce>(boxes);
    case SpatialIndexKind::Fastest:
        break;
    }
    return std::make_unique<BoxTree>(boxes);
}

} // namespace carom
