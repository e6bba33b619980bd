#pragma once

// The store of obstacles: shapes that keep their places relative to each other, as the faces and corners that
// a ball can meet.
//
// The shapes that a run starts with are packed into arrays and trees that never change, and that all copies
// of the store share. So a keyframe copies only what has changed since: the solids that are gone, the corners
// that they laid bare, and the solids that a game has added.

#include "simulation/scenery/features.h"
#include "simulation/scenery/flight.h"
#include "spatial/box_tree.h"
#include "spatial/dynamic_tree.h"

#include <functional>
#include <map>

namespace carom {

class Obstacles {
public:
    /// Corners within `seam` px of another shape's face are shielded by it (see Feature::shields), so that
    /// tiles act as one floor. Sensors have no seam, and no shields.
    explicit Obstacles(std::vector<Solid> solids = {}, std::optional<double> seam = {});

    /// A box around all the solids that the store has ever had.
    const Box& box() const { return box_; }
    /// The usual distance between features, in px, by which a search along a path advances.
    double stride() const { return packed_->stride; }
    std::span<const Feature> initialFeatures() const { return packed_->features; }
    /// Until add() is called, every feature's number is less than this.
    Index featureLimit() const {
        return static_cast<Index>(packed_->features.size()) + packed_->unshieldedCount;
    }
    const Feature& feature(Index index) const {
        return index < packed_->features.size() && reshielded_.empty() ? packed_->features[index]
                                                                       : changedFeature(index);
    }
    const Solid& solidOf(Index feature) const { return solid(this->feature(feature).solid); }
    /// The shape's own solid, and not one of its periodic images. Nothing if the shape is not here.
    std::optional<Solid> find(Index shape) const;
    /// A pointer that keeps one of this store's solids alive, even after it has been removed.
    std::shared_ptr<const Solid> share(const Solid& solid) const;
    /// The memory that each copy of the store takes.
    std::size_t bytes() const;
    /// The memory that all copies share.
    std::size_t sharedBytes() const;

    void add(const Solid& added);
    /// Takes away a shape and its periodic images, and returns the box around each.
    std::vector<Box> remove(Index shape);

    /// Whether a ball centred at `centre` is in the feature's domain: it has this feature, and not a
    /// neighbour of it, as its nearest part.
    bool faces(const Feature& feature, Vec2 centre) const;
    /// When a ball of `radius` first presses into a feature that it faces, or infinity if that is after
    /// `horizon`. For a ball that already overlaps slightly, it is when the ball passes over from the
    /// neighbouring feature.
    double hitTime(const Feature& feature, const Flight& flight, double radius, double horizon) const;
    /// When the outline of a ball first passes a feature that it faces, inward or outward, up to `horizon`.
    double crossingTime(const Feature& feature, const Flight& flight, double radius, double horizon) const;

    template <class Visit>
    void forEachSolidIn(const Box& area, Visit visit) const {
        packed_->solidTree.search(area, always([&](Index index) {
                                      if (!isGone(index))
                                          visit(solid(index));
                                  }));
        if (!addedOfShape_.empty())
            addedSolidTree_.forEachIn(area, always([&](Index place) { visit(*added_[place].solid); }));
    }

    /// Calls `visit(number)` for the features near `area`. The order decides ties, so it is part of a run.
    template <class Visit>
    void forEachFeatureIn(const Box& area, Visit visit) const {
        FewPlaces found;
        const auto count =
            gone_.empty() && addedOfShape_.empty() ? packed_->featureTree.collect(area, found) : std::nullopt;
        if (!count)
            return forEachChangedFeatureIn(area, false, std::ref(visit));
        for (const Index index : std::span(found).first(*count)) {
            prefetch(packed_->features[index].point); // A feature lies in two cache lines.
            prefetch(packed_->features[index].solid);
        }
        for (const Index index : std::span(found).first(*count))
            visit(index);
    }

    /// Visits the features near a ball's path up to `horizon`, the nearest first, some more than once.
    /// `visit` may lower `horizon`.
    template <class Visit>
    void forEachFeatureAlong(const Flight& flight, double radius, const double& horizon, Visit visit) const {
        if (!overlaps(box_, grown(sweptBox(flight, 0, horizon), radius)))
            return;
        const double travel = std::max(stride(), radius);
        double step = travel / (length(flight.velocity) + std::sqrt(length(flight.acceleration) * travel));
        double from = 0;
        do {
            const double to = std::min(horizon, std::max(from + step, from * (1 + 1e-9)));
            int found = 0;
            forEachFeatureIn(grown(sweptBox(flight, from, to), radius), [&](Index index) {
                ++found;
                visit(index);
            });
            step *= found < 4 ? 2 : 1;
            from = to;
        } while (from < horizon);
    }

private:
    struct Packed {
        std::vector<Solid> solids;
        std::vector<Feature> features{}; ///< Without the buried corners.
        std::vector<Index> byShape{};    ///< The solids' numbers, in the scene's order.
        BoxTree solidTree{};
        BoxTree featureTree{};
        Index unshieldedCount = 0; ///< The number of features, counting the buried corners.
        double stride = 0;
    };
    struct Added {
        std::shared_ptr<const Solid> solid; ///< Shared, so that a pointer to it holds in a copy of the run.
        std::vector<Index> features{};      ///< Places in `addedFeatures_`.
    };

    /// Turns a visitor into one that tells a tree to go on searching.
    template <class Visit>
    static auto always(Visit visit) {
        return [visit](Index index) {
            visit(index);
            return true;
        };
    }
    const Solid& solid(Index index) const {
        return index < packed_->solids.size() ? packed_->solids[index]
                                              : *added_[index - packed_->solids.size()].solid;
    }
    bool isGone(Index solid) const { return !gone_.empty() && gone_[solid]; }
    std::span<const Index> packedSolidsOf(Index shape) const;
    const Feature& changedFeature(Index index) const;
    void forEachChangedFeatureIn(const Box& area, bool buriedToo,
                                 const std::function<void(Index)>& visit) const;
    Feature shieldedByPacked(const Feature& corner, std::optional<Index> without = {}) const;
    void exposeCornersBeside(Index removed);
    void reshieldAround(const Box& box);

    std::shared_ptr<const Packed> packed_;
    Box box_ = emptyBox;
    double seam_;
    bool hasShields_;

    // Features are numbered in three ranges: the packed ones, the exposed ones, and from featureLimit() the
    // added ones.
    std::vector<bool> gone_;                ///< By packed solid. Empty until one is removed.
    std::vector<Feature> exposed_;          ///< Corners of packed solids whose neighbour was removed.
    std::multimap<Index, Index> exposedOf_; ///< From a packed solid to its places in `exposed_`.
    std::map<Index, Feature> reshielded_;   ///< The packed and exposed corners that added faces shield.
    std::vector<Added> added_;
    std::vector<Feature> addedFeatures_;
    std::vector<Index> freeSolids_; ///< Places in `added_` that can be used again.
    std::vector<Index> freeFeatures_;
    std::multimap<Index, Index> addedOfShape_; ///< From a shape to its places in `added_`.
    DynamicTree addedSolidTree_;
    DynamicTree addedFeatureTree_;
};

} // namespace carom
