#include "spatial/box_tree.h"
#include "spatial/brute_force.h"
#include "spatial/quadtree.h"

namespace carom {

std::unique_ptr<SpatialIndex> makeSpatialIndex(std::vector<Box> boxes, IndexKind kind) {
    switch (kind) {
    case IndexKind::Quadtree:
        return std::make_unique<Quadtree>(std::move(boxes));
    case IndexKind::BruteForce:
        return std::make_unique<BruteForce>(std::move(boxes));
    case IndexKind::Fastest:
        break;
    }
    return std::make_unique<BoxTree>(boxes);
}

} // namespace carom
