#pragma once

#include "simulation/obstacles.h"

#include <map>

namespace carom {

/// Obstacles, less those that a run has broken or a player has picked up. Copies share the Obstacles.
/// Taking one away adds the corners that it shielded as new features, numbered after the others.
class RemainingObstacles {
public:
    explicit RemainingObstacles(Obstacles obstacles = {})
        : all_(std::make_shared<const Obstacles>(std::move(obstacles))) {}

    const Obstacles& all() const { return *all_; }
    const Feature& feature(Index index) const {
        return index < all_->featureCount() ? all_->feature(index) : exposed_[index - all_->featureCount()];
    }
    const Solid& solidOf(Index featureIndex) const { return all_->solid(feature(featureIndex).solid); }
    /// No feature will ever have this number, or a higher one.
    Index featureLimit() const { return all_->featureCount() + all_->outlineCount(); }
    /// Of a copy.
    std::size_t bytes() const { return gone_.size() / 8 + exposed_.size() * (sizeof(Feature) + 48); }

    /// Takes away a shape and its images, and returns the box around them.
    Box remove(Index shape);

    template <class Visit>
    void forEachSolidIn(const Box& area, Visit visit) const {
        all_->forEachSolidIn(area, [&](Index solid) {
            if (gone_.empty() || !gone_[solid])
                visit(all_->solid(solid));
        });
    }

    template <class Visit>
    void forEachFeatureIn(const Box& area, Visit visit) const {
        all_->forEachFeatureIn(area, [&](Index index) {
            if (gone_.empty() || !gone_[all_->feature(index).solid])
                visit(index);
        });
        if (!exposed_.empty())
            for (const Index index : exposedIn(area))
                visit(index);
    }

    /// Visits the features near a ball's path up to `horizon`, the nearest first, some more than once.
    /// `visit` may lower `horizon`.
    template <class Visit>
    void forEachFeatureAlong(const Flight& flight, double radius, const double& horizon, Visit visit) const {
        if (all_->empty() || !overlaps(all_->box(), grown(sweptBox(flight, 0, horizon), radius)))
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
    std::vector<Index> exposedIn(const Box& area) const;
    void expose(const Feature& corner);

    std::shared_ptr<const Obstacles> all_;
    std::vector<bool> gone_; ///< By solid. Empty while all stand.
    std::vector<Feature> exposed_;
    std::multimap<Index, Index> exposedOf_; ///< From a solid to its places in `exposed_`.
};

} // namespace carom
