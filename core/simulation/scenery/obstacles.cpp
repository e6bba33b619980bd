#include "simulation/scenery/obstacles.h"

#include <numeric>
#include <tuple>
#include <utility>

namespace carom {
namespace {

/// Stores `value`, and returns its index: the last of the `free` ones, or else a new one at the end.
template <class Value>
Index putInFreePlace(std::vector<Value>& values, std::vector<Index>& free, Value value) {
    if (free.empty()) {
        free.push_back(static_cast<Index>(values.size()));
        values.emplace_back();
    }
    const Index place = free.back();
    free.pop_back();
    values[place] = std::move(value);
    return place;
}

} // namespace

Obstacles::Obstacles(std::vector<Solid> solids, std::optional<double> seam)
    : seam_(seam.value_or(0)), hasShields_(seam.has_value()) {
    // Ordered by place, so that the order in the file does not decide a tie.
    std::stable_sort(solids.begin(), solids.end(), [](const Solid& a, const Solid& b) {
        const Box p = bounds(a.geometry);
        const Box q = bounds(b.geometry);
        return std::tuple(p.min.x, p.min.y, p.max.x, p.max.y, a.geometry.index(), a.material, a.hits,
                          a.pocket) < std::tuple(q.min.x, q.min.y, q.max.x, q.max.y, b.geometry.index(),
                                                 b.material, b.hits, b.pocket);
    });
    const auto packed = std::make_shared<Packed>(Packed{std::move(solids)});
    packed_ = packed;
    std::vector<Feature>& features = packed->features;
    std::vector<Box> boxes;
    for (Solid& one : packed->solids) {
        addFeatures(one.geometry, static_cast<Index>(boxes.size()), features);
        box_ = merged(box_, boxes.emplace_back(bounds(one.geometry)));
        one = withParts(std::move(one));
    }
    packed->solidTree = BoxTree(boxes);
    packed->byShape.resize(boxes.size());
    std::iota(packed->byShape.begin(), packed->byShape.end(), 0);
    std::ranges::stable_sort(packed->byShape, {}, [this](Index index) { return solid(index).shape; });
    packed->unshieldedCount = static_cast<Index>(features.size());
    const auto paddedBox = [this](const Feature& one) { return grown(boxOf(one), seam_); };
    if (hasShields_) {
        packed->featureTree = BoxTree(listOf(features, paddedBox));
        for (Feature& one : features)
            one = one.isCorner() ? shieldedByPacked(one) : one;
        std::erase_if(features, [](const Feature& one) { return one.isBuried; });
    }
    packed->featureTree = BoxTree(listOf(features, paddedBox));
    packed->stride =
        boxes.empty() ? 0 : 2 * longerSide(box_) / std::sqrt(static_cast<double>(features.size() + 1));
}

std::span<const Index> Obstacles::packedSolidsOf(Index shape) const {
    const auto shapeOf = [this](Index index) { return solid(index).shape; };
    return {std::ranges::lower_bound(packed_->byShape, shape, {}, shapeOf),
            std::ranges::upper_bound(packed_->byShape, shape, {}, shapeOf)};
}

std::optional<Solid> Obstacles::find(Index shape) const {
    for (auto [entry, end] = addedOfShape_.equal_range(shape); entry != end; ++entry)
        if (const Solid& one = *added_[entry->second].solid; !one.isImage)
            return one;
    for (const Index index : packedSolidsOf(shape))
        if (!isGone(index) && !solid(index).isImage)
            return solid(index);
    return std::nullopt;
}

std::shared_ptr<const Solid> Obstacles::share(const Solid& solid) const {
    for (auto [entry, end] = addedOfShape_.equal_range(solid.shape); entry != end; ++entry)
        if (added_[entry->second].solid.get() == &solid)
            return added_[entry->second].solid;
    return {packed_, &solid};
}

void Obstacles::add(const Solid& added) {
    const Box box = bounds(added.geometry);
    const Index place =
        putInFreePlace(added_, freeSolids_, {std::make_shared<const Solid>(withParts(added))});
    addedOfShape_.emplace(added.shape, place);
    addedSolidTree_.insert(place, box);
    std::vector<Feature> features;
    addFeatures(added.geometry, static_cast<Index>(packed_->solids.size()) + place, features);
    for (const Feature& one : features) {
        added_[place].features.push_back(putInFreePlace(addedFeatures_, freeFeatures_, one));
        addedFeatureTree_.insert(added_[place].features.back(), grown(boxOf(one), seam_));
    }
    box_ = merged(box_, box);
    reshieldAround(box);
}

std::vector<Box> Obstacles::remove(Index shape) {
    const bool hadAdded = !addedOfShape_.empty();
    std::vector<Box> boxes;
    for (auto [entry, end] = addedOfShape_.equal_range(shape); entry != end; ++entry) {
        const Added removed = std::exchange(added_[entry->second], {});
        boxes.push_back(bounds(removed.solid->geometry));
        addedSolidTree_.remove(freeSolids_.emplace_back(entry->second));
        for (const Index place : removed.features)
            addedFeatureTree_.remove(freeFeatures_.emplace_back(place));
    }
    addedOfShape_.erase(shape);
    for (const Index index : packedSolidsOf(shape)) {
        if (isGone(index))
            continue;
        gone_.resize(packed_->solids.size());
        if (hasShields_)
            exposeCornersBeside(index);
        gone_[index] = true;
        exposedOf_.erase(index);
        boxes.push_back(bounds(solid(index).geometry));
    }
    for (const Box& box : boxes)
        if (hadAdded)
            reshieldAround(box);
    return boxes;
}

/// The corner as the packed solids that remain shield it, leaving out the solid `without`.
Feature Obstacles::shieldedByPacked(const Feature& corner, std::optional<Index> without) const {
    CornerShields found(corner, solid(corner.solid).layer, seam_);
    assert(corner.isCorner());
    int seen = 0;
    packed_->featureTree.search(boxAround(corner.point, 0), [&](Index index) {
        if (const Feature& face = packed_->features[index]; face.solid != without && !isGone(face.solid))
            found.offer(face, solid(face.solid).layer);
        return ++seen < CornerShields::maxNeighbours;
    });
    return found.shielded();
}

/// Adds a feature for each corner of the other packed solids that loses a shield with the solid `removed`.
void Obstacles::exposeCornersBeside(Index removed) {
    assert(hasShields_ && !isGone(removed));
    const Box box = bounds(solid(removed).geometry);
    const Box area = grown(box, seam_ + noiseAt(box));
    packed_->solidTree.search(area, always([&](Index neighbour) {
                                  if (neighbour == removed || isGone(neighbour))
                                      return;
                                  const Skeleton skeleton = skeletonOf(solid(neighbour).geometry);
                                  for (const Vec2 point : skeleton.points) {
                                      if (!contains(area, {point, point}))
                                          continue;
                                      const Feature bare{point, {}, 0, skeleton.radius, {}, neighbour};
                                      const Feature corner = shieldedByPacked(bare, removed);
                                      if (corner.isBuried || corner == shieldedByPacked(bare))
                                          continue;
                                      const auto [first, end] = exposedOf_.equal_range(neighbour);
                                      auto known = std::find_if(first, end, [&](const auto& one) {
                                          return exposed_[one.second].point == point;
                                      });
                                      if (known == end) {
                                          known = exposedOf_.emplace(neighbour,
                                                                     static_cast<Index>(exposed_.size()));
                                          exposed_.emplace_back();
                                      }
                                      exposed_[known->second] = corner;
                                  }
                              }));
    assert(exposed_.size() <= packed_->unshieldedCount);
}

/// After a solid in `box` has been added or removed: works out anew the shields in which added faces take
/// part.
void Obstacles::reshieldAround(const Box& box) {
    if (!hasShields_)
        return;
    forEachChangedFeatureIn(grown(box, seam_ + noiseAt(box)), true, [this](Index index) {
        reshielded_.erase(index);
        if (!feature(index).isCorner())
            return;
        CornerShields found(feature(index), solidOf(index).layer, seam_);
        bool hasAddedShield = false;
        int seen = 0;
        forEachChangedFeatureIn(boxAround(feature(index).point, 0), false, [&](Index face) {
            if (++seen < CornerShields::maxNeighbours && found.offer(feature(face), solidOf(face).layer))
                hasAddedShield = hasAddedShield || face >= featureLimit();
        });
        if (index >= featureLimit())
            addedFeatures_[index - featureLimit()] = found.shielded();
        else if (hasAddedShield)
            reshielded_[index] = found.shielded();
    });
}

const Feature& Obstacles::changedFeature(Index index) const {
    assert(index < featureLimit() + addedFeatures_.size());
    if (index >= featureLimit())
        return addedFeatures_[index - featureLimit()];
    if (const auto found = reshielded_.find(index); found != reshielded_.end())
        return found->second;
    const std::vector<Feature>& packed = packed_->features;
    return index < packed.size() ? packed[index] : exposed_[index - packed.size()];
}

void Obstacles::forEachChangedFeatureIn(const Box& area, bool buriedToo,
                                        const std::function<void(Index)>& visit) const {
    const auto offer = [&](Index index) {
        if (buriedToo || !feature(index).isBuried)
            visit(index);
    };
    packed_->featureTree.search(area, always([&](Index index) {
                                    if (!isGone(packed_->features[index].solid))
                                        offer(index);
                                }));
    if (!exposed_.empty())
        packed_->solidTree.search(
            area, always([&](Index index) {
                for (auto [entry, end] = exposedOf_.equal_range(index); entry != end; ++entry)
                    if (const Feature& corner = exposed_[entry->second];
                        overlaps(area, boxAround(corner.point, corner.radius)))
                        offer(static_cast<Index>(packed_->features.size()) + entry->second);
            }));
    addedFeatureTree_.forEachIn(area, always([&](Index place) { offer(featureLimit() + place); }));
}

std::size_t Obstacles::bytes() const {
    constexpr std::size_t mapNode = 48;
    return gone_.size() / 8 + (exposed_.size() + reshielded_.size()) * (sizeof(Feature) + mapNode) +
           added_.size() * sizeof(Solid) + 2 * addedFeatures_.size() * sizeof(Feature);
}

std::size_t Obstacles::sharedBytes() const {
    return packed_->solids.size() * (sizeof(Solid) + sizeof(Index)) +
           packed_->features.size() * sizeof(Feature) + packed_->solidTree.bytes() +
           packed_->featureTree.bytes();
}

} // namespace carom
