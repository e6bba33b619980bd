#pragma once

#include "simulation/scenery/features.h"
#include "spatial/dynamic_tree.h"

#include <map>

namespace carom {

/// The solids that a game has put into a run, with their features. Both are numbered from 0, and the numbers
/// of those that are removed are used again.
class AddedObstacles {
public:
    /// Feature::solid will be `firstSolid` more than the solid's number here.
    void add(const Solid& solid, Index firstSolid, double seam);
    /// Takes away a shape and its images, and returns the box around each.
    std::vector<Box> remove(Index shape);

    bool empty() const { return solidsOfShape_.empty(); }
    const Solid& solid(Index index) const { return *solids_[index].solid; }
    const Feature& feature(Index index) const { return features_[index]; }
    /// Without shields, no ball can reach the corner, and searches leave it out.
    void setShields(Index corner, const std::optional<std::array<Vec2, 2>>& shields);
    std::size_t bytes() const {
        return solids_.size() * sizeof(Solid) + 2 * features_.size() * sizeof(Feature);
    }

    template <class Visit>
    void forEachSolidOf(Index shape, Visit visit) const {
        for (auto [entry, end] = solidsOfShape_.equal_range(shape); entry != end; ++entry)
            visit(solid(entry->second));
    }

    template <class Visit>
    void forEachSolidIn(const Box& area, Visit visit) const {
        solidTree_.forEachIn(area, [&](Index index) {
            visit(solid(index));
            return true;
        });
    }

    template <class Visit>
    void forEachFeatureIn(const Box& area, bool hiddenToo, Visit visit) const {
        featureTree_.forEachIn(area, [&](Index index) {
            if (hiddenToo || !hidden_[index])
                visit(index);
            return true;
        });
    }

private:
    struct Entry {
        /// Shared, so that a pointer to it holds in a copy of the run too.
        std::shared_ptr<const Solid> solid;
        std::vector<Index> features;
    };

    std::vector<Entry> solids_;
    std::vector<Feature> features_;
    std::vector<bool> hidden_; ///< By feature.
    std::vector<Index> freeSolids_;
    std::vector<Index> freeFeatures_;
    std::multimap<Index, Index> solidsOfShape_;
    DynamicTree solidTree_;
    DynamicTree featureTree_;
};

} // namespace carom
