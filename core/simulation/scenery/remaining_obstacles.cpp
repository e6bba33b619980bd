#include "simulation/scenery/remaining_obstacles.h"

namespace carom {

std::optional<Solid> RemainingObstacles::find(Index shape) const {
    std::optional<Solid> found;
    const auto offer = [&](const Solid& solid) {
        if (!solid.isImage)
            found = solid;
    };
    for (const Index solid : all_->solidsOf(shape))
        if (!isGone(solid))
            offer(all_->solid(solid));
    added_.forEachSolidOf(shape, offer);
    return found;
}

void RemainingObstacles::add(const Solid& solid) {
    added_.add(solid, all_->solidCount(), all_->seam());
    box_ = merged(box_, bounds(solid.geometry));
    reshieldAround(bounds(solid.geometry));
}

std::vector<Box> RemainingObstacles::remove(Index shape) {
    const bool hadAdded = !added_.empty();
    std::vector<Box> boxes = added_.remove(shape);
    for (const Index solid : all_->solidsOf(shape)) {
        if (isGone(solid))
            continue;
        gone_.resize(all_->solidCount());
        for (const Feature& corner : all_->cornersExposedWithout(solid, gone_))
            expose(corner);
        gone_[solid] = true;
        exposedOf_.erase(solid);
        boxes.push_back(bounds(all_->solid(solid).geometry));
    }
    for (const Box& box : boxes)
        if (hadAdded)
            reshieldAround(box);
    return boxes;
}

void RemainingObstacles::reshieldAround(const Box& box) {
    if (!all_->hasShields())
        return;
    forEachChangedFeatureIn(grown(box, all_->seam() + noiseAt(box)), true, [this](Index index) {
        reshielded_.erase(index);
        Feature corner = feature(index);
        if (!corner.isCorner())
            return;
        CornerShields found(corner, solidOf(index).layer, all_->seam());
        bool hasAddedShield = false;
        int seen = 0;
        forEachChangedFeatureIn(boxAround(corner.point, 0), false, [&](Index face) {
            if (++seen < CornerShields::maxNeighbours && found.offer(feature(face), solidOf(face).layer))
                hasAddedShield = hasAddedShield || face >= featureLimit();
        });
        const auto shields = found.shields();
        corner.shields = shields.value_or(corner.shields);
        if (index >= featureLimit())
            added_.setShields(index - featureLimit(), shields);
        else if (hasAddedShield)
            reshielded_[index] = shields ? std::optional(corner) : std::nullopt;
    });
}

const Feature& RemainingObstacles::changedFeature(Index index) const {
    if (index >= featureLimit())
        return added_.feature(index - featureLimit());
    if (const auto found = reshielded_.find(index); found != reshielded_.end() && found->second)
        return *found->second;
    return index < all_->featureCount() ? all_->feature(index) : exposed_[index - all_->featureCount()];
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

void RemainingObstacles::forEachChangedFeatureIn(const Box& area, bool hiddenToo,
                                                 const std::function<void(Index)>& visit) const {
    const auto offer = [&](Index index) {
        const auto entry = reshielded_.find(index);
        if (hiddenToo || entry == reshielded_.end() || entry->second)
            visit(index);
    };
    all_->forEachFeatureIn(area, [&](Index index) {
        if (!isGone(all_->feature(index).solid))
            offer(index);
    });
    if (!exposed_.empty())
        all_->forEachSolidIn(area, [&](Index solid) {
            for (auto [entry, end] = exposedOf_.equal_range(solid); entry != end; ++entry)
                if (const Feature& corner = exposed_[entry->second];
                    overlaps(area, boxAround(corner.point, corner.radius)))
                    offer(all_->featureCount() + entry->second);
        });
    added_.forEachFeatureIn(area, hiddenToo, [&](Index index) { visit(featureLimit() + index); });
}

} // namespace carom
