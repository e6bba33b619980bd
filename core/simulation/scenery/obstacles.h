#pragma once

// Shapes that keep their places relative to each other, as the faces and corners that a ball can meet.

#include "machine/prefetch.h"
#include "simulation/scenery/feature_grid.h"
#include "simulation/scenery/features.h"
#include "simulation/scenery/flight.h"
#include "spatial/box_tree.h"

namespace carom {

class Obstacles {
public:
    Obstacles() = default;
    /// Corners within `seam` of another shape's face are shielded by it, so that tiles act as one floor.
    Obstacles(std::vector<Solid> solids, std::optional<double> seam);

    bool empty() const { return solids_.empty(); }
    const Box& box() const { return box_; }
    const Feature& feature(Index index) const { return features_[index]; }
    const Solid& solid(Index index) const { return solids_[index]; }
    Index featureCount() const { return static_cast<Index>(features_.size()); }
    /// With the corners that are shielded on all sides, and so are no features.
    Index outlineCount() const { return outlineCount_; }
    Index solidCount() const { return static_cast<Index>(solids_.size()); }
    /// The shape's solid and its images.
    std::span<const Index> solidsOf(Index shape) const;
    /// About the distance between features.
    double stride() const { return stride_; }
    double seam() const { return seam_; }
    bool hasShields() const { return hasShields_; }
    std::size_t bytes() const;

    /// Whether a ball centred at `centre` has this feature, not a neighbour of it, as its nearest part.
    bool faces(const Feature& feature, Vec2 centre) const;

    /// When a ball of `radius` first presses into a feature that it faces, or infinity if that is after
    /// `horizon`. For a ball that already overlaps slightly, it is when the ball passes over from the
    /// neighbouring feature.
    double hitTime(const Feature& feature, const Flight& flight, double radius, double horizon) const;

    /// When the rim of a ball first passes a feature that it faces, inward or outward, up to `horizon`.
    double crossingTime(const Feature& feature, const Flight& flight, double radius, double horizon) const;

    /// The corners of other solids that `solid` shields, with the shields that they would have without it.
    /// `gone` is by solid, and marks those that no longer count.
    std::vector<Feature> cornersExposedWithout(Index solid, const std::vector<bool>& gone) const;

    template <class Visit>
    void forEachSolidIn(const Box& area, Visit visit) const {
        searchAll(solidTree_, area, visit);
    }

    template <class Visit>
    void forEachFeatureIn(const Box& area, Visit visit) const {
        FeatureGrid::Found found;
        const std::optional<std::size_t> count = featureGrid_.find(area, found);
        if (!count)
            return searchAll(featureTree_, area, visit);
        for (std::size_t i = 0; i < *count; ++i) {
            prefetch(features_[found[i]].point); // It lies in two cache lines.
            prefetch(features_[found[i]].solid);
        }
        for (std::size_t i = 0; i < *count; ++i)
            visit(found[i]);
    }

private:
    template <class Visit>
    static void searchAll(const BoxTree& tree, const Box& area, const Visit& visit) {
        tree.search(area, [&](Index index) {
            visit(index);
            return true;
        });
    }

    /// Returns their boxes.
    std::vector<Box> indexFeatures();
    void shieldCorners();
    std::optional<std::array<Vec2, 2>> shieldsOf(const Feature& corner, const auto& isGone) const;

    std::vector<Solid> solids_;
    std::vector<Feature> features_;
    std::vector<Index> byShape_; ///< The solids, in the scene's order.
    BoxTree solidTree_;
    BoxTree featureTree_;
    FeatureGrid featureGrid_;
    Box box_ = emptyBox;
    double seam_ = 0;
    double stride_ = 0;
    Index outlineCount_ = 0;
    bool hasShields_ = false;
};

} // namespace carom
