#include "simulation/remaining_obstacles.h"

namespace carom {

Box RemainingObstacles::remove(Index shape) {
    Box box = emptyBox;
    for (const Index solid : all_->solidsOf(shape)) {
        gone_.resize(all_->solidCount());
        for (const Feature& corner : all_->cornersExposedWithout(solid, gone_))
            expose(corner);
        gone_[solid] = true;
        exposedOf_.erase(solid);
        box = merged(box, bounds(all_->solid(solid).geometry));
    }
    return box;
}

void RemainingObstacles::expose(const Feature& corner) {
    for (auto [entry, end] = exposedOf_.equal_range(corner.solid); entry != end; ++entry)
        if (Feature& earlier = exposed_[entry->second]; earlier.point == corner.point) {
            earlier = corner;
            return;
        }
    exposedOf_.emplace(corner.solid, static_cast<Index>(exposed_.size()));
    exposed_.push_back(corner);
}

std::vector<Index> RemainingObstacles::exposedIn(const Box& area) const {
    std::vector<Index> found;
    all_->forEachSolidIn(area, [&](Index solid) {
        for (auto [entry, end] = exposedOf_.equal_range(solid); entry != end; ++entry)
            if (const Feature& corner = exposed_[entry->second];
                overlaps(area, boxAround(corner.point, corner.radius)))
                found.push_back(all_->featureCount() + entry->second);
    });
    return found;
}

} // namespace carom
