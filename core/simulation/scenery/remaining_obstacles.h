#pragma once

#include "simulation/scenery/added_obstacles.h"
#include "simulation/scenery/obstacles.h"

#include <functional>
#include <map>

namespace carom {

/// Obstacles, less those that a run has broken or a player has picked up, and with those that a game has
/// added. Copies share the Obstacles. Taking one away adds the corners that it shielded as new features,
/// numbered after the others. The added features are numbered from featureLimit().
class RemainingObstacles {
public:
    explicit RemainingObstacles(Obstacles obstacles = {})
        : all_(std::make_shared<const Obstacles>(std::move(obstacles))), box_(all_->box()) {}

    /// Those of the start.
    const Obstacles& all() const { return *all_; }
    /// Around all that it has ever had.
    const Box& box() const { return box_; }
    const Feature& feature(Index index) const {
        return index < all_->featureCount() && reshielded_.empty() ? all_->feature(index)
                                                                   : changedFeature(index);
    }
    const Solid& solidOf(Index featureIndex) const {
        const Index solid = feature(featureIndex).solid;
        return solid < all_->solidCount() ? all_->solid(solid) : added_.solid(solid - all_->solidCount());
    }
    Index featureLimit() const { return all_->featureCount() + all_->outlineCount(); }
    /// The shape itself, without its images. Nothing if it is not here.
    std::optional<Solid> find(Index shape) const;
    /// Of a copy.
    std::size_t bytes() const {
        return gone_.size() / 8 + (exposed_.size() + reshielded_.size()) * (sizeof(Feature) + 48) +
               added_.bytes();
    }

    void add(const Solid& solid);
    /// Takes away a shape and its images, and returns the box around each.
    std::vector<Box> remove(Index shape);

    template <class Visit>
    void forEachSolidIn(const Box& area, Visit visit) const {
        all_->forEachSolidIn(area, [&](Index solid) {
            if (!isGone(solid))
                visit(all_->solid(solid));
        });
        if (!added_.empty())
            added_.forEachSolidIn(area, visit);
    }

    template <class Visit>
    void forEachFeatureIn(const Box& area, Visit visit) const {
        if (gone_.empty() && added_.empty())
            all_->forEachFeatureIn(area, visit);
        else
            forEachChangedFeatureIn(area, false, std::ref(visit));
    }

    /// Visits the features near a ball's path up to `horizon`, the nearest first, some more than once.
    /// `visit` may lower `horizon`.
    template <class Visit>
    void forEachFeatureAlong(const Flight& flight, double radius, const double& horizon, Visit visit) const {
        if (!overlaps(box_, grown(sweptBox(flight, 0, horizon), radius)))
            return;
        const double stride = std::max(all_->stride(), radius);
        double step = stride / (length(flight.velocity) + std::sqrt(length(flight.acceleration) * stride));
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
    bool isGone(Index solid) const { return !gone_.empty() && gone_[solid]; }
    const Feature& changedFeature(Index index) const;
    void forEachChangedFeatureIn(const Box& area, bool hiddenToo,
                                 const std::function<void(Index)>& visit) const;
    void expose(const Feature& corner);
    /// After a solid in `box` has come or gone: finds the shields anew where added faces take part in them.
    void reshieldAround(const Box& box);

    std::shared_ptr<const Obstacles> all_;
    Box box_;
    std::vector<bool> gone_; ///< By solid. Empty while all stand.
    std::vector<Feature> exposed_;
    std::multimap<Index, Index> exposedOf_; ///< From a solid to its places in `exposed_`.
    AddedObstacles added_;
    /// The corners of `all_` and `exposed_` that added faces shield; without a value, wholly.
    std::map<Index, std::optional<Feature>> reshielded_;
};

} // namespace carom
