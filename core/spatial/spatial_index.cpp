#include "spatial/box_tree.h"
#include "spatial/brute_force.h"
#include "spatial/quadtree.h"

namespace carom {

std::unique_ptr<SpatialIndex> makeSpatialIndex(const std::vector<Box>& boxes, IndexKind kind) {
    switch (kind) {
    case IndexKind::Quadtree:
        return std::make_unique<Quadtree>(boxes);
    case IndexKind::BruteForce:
        return std::make_unique<BruteForce>(boxes);
    case IndexKind::Fastest:
        break;
    }
    return std::make_unique<BoxTree>(boxes);
}

} // namespace carom
