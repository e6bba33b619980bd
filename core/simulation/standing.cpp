#include "simulation/standing.h"

namespace carom {

Box Standing::remove(Index shape) {
    Box box = emptyBox;
    for (const Index solid : all_->solidsOf(shape)) {
        gone_.resize(all_->solidCount());
        for (const Feature& corner : all_->cornersBaredBy(solid, gone_))
            bare(corner);
        gone_[solid] = true;
        baredOf_.erase(solid);
        box = merged(box, bounds(all_->solid(solid).geometry));
    }
    return box;
}

void Standing::bare(const Feature& corner) {
    for (auto [entry, end] = baredOf_.equal_range(corner.solid); entry != end; ++entry)
        if (Feature& earlier = bared_[entry->second]; earlier.point == corner.point) {
            earlier = corner;
            return;
        }
    baredOf_.emplace(corner.solid, static_cast<Index>(bared_.size()));
    bared_.push_back(corner);
}

std::vector<Index> Standing::baredIn(const Box& area) const {
    std::vector<Index> found;
    all_->forEachSolidIn(area, [&](Index solid) {
        for (auto [entry, end] = baredOf_.equal_range(solid); entry != end; ++entry)
            if (const Feature& corner = bared_[entry->second];
                overlaps(area, boxAround(corner.point, corner.radius)))
                found.push_back(all_->featureCount() + entry->second);
    });
    return found;
}

} // namespace carom
