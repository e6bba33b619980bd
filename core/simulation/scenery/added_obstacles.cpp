#include "simulation/scenery/added_obstacles.h"

#include <utility>

namespace carom {
namespace {

template <class Value>
Index putInFreePlace(std::vector<Value>& values, std::vector<Index>& free, Value value) {
    if (free.empty()) {
        values.push_back(std::move(value));
        return static_cast<Index>(values.size() - 1);
    }
    const Index place = free.back();
    free.pop_back();
    values[place] = std::move(value);
    return place;
}

} // namespace

void AddedObstacles::add(const Solid& solid, Index firstSolid, double seam) {
    const Index index =
        putInFreePlace(solids_, freeSolids_, {std::make_shared<const Solid>(withParts(solid)), {}});
    solidsOfShape_.emplace(solid.shape, index);
    solidTree_.insert(index, bounds(solid.geometry));
    std::vector<Feature> features;
    addFeatures(solid.geometry, firstSolid + index, features);
    for (const Feature& feature : features) {
        const Index place = putInFreePlace(features_, freeFeatures_, feature);
        hidden_.resize(features_.size());
        hidden_[place] = false;
        featureTree_.insert(place, grown(boxOf(feature), seam));
        solids_[index].features.push_back(place);
    }
}

std::vector<Box> AddedObstacles::remove(Index shape) {
    std::vector<Box> boxes;
    for (auto [entry, end] = solidsOfShape_.equal_range(shape); entry != end; ++entry) {
        const Entry removed = std::exchange(solids_[entry->second], {});
        boxes.push_back(bounds(removed.solid->geometry));
        solidTree_.remove(entry->second);
        freeSolids_.push_back(entry->second);
        for (const Index feature : removed.features) {
            featureTree_.remove(feature);
            freeFeatures_.push_back(feature);
        }
    }
    solidsOfShape_.erase(shape);
    return boxes;
}

void AddedObstacles::setShields(Index corner, const std::optional<std::array<Vec2, 2>>& shields) {
    hidden_[corner] = !shields;
    features_[corner].shields = shields.value_or(std::array<Vec2, 2>{});
}

} // namespace carom
