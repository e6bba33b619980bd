#pragma once

#include "geometry/basics.h"
#include "tuning.h"

namespace carom {

/// Counts about how many bodies of a pile lie on top of each other. A load crosses only a few layers in a
/// sweep, so a deep pile needs more sweeps, however narrow it is.
class Layers {
public:
    explicit Layers(Vec2 gravity) : down_(unit(gravity)) {}

    void add(Vec2 centre, double radius) {
        top_ = std::min(top_, dot(centre, down_));
        bottom_ = std::max(bottom_, dot(centre, down_));
        diameters_ += 2 * radius;
        ++bodies_;
    }

    double count() const {
        return diameters_ > 0 ? std::min(bodies_ * (bottom_ - top_) / diameters_, bodies_) : 0;
    }
    /// The sweeps that they ask for in a step of so many ticks.
    int sweeps(double ticks) const {
        return static_cast<int>(std::min(tuning::sweepsForLayer * count() * ticks, tuning::maxLayerSweeps));
    }

private:
    Vec2 down_;
    double top_ = infinity;
    double bottom_ = -infinity;
    double diameters_ = 0;
    double bodies_ = 0;
};

} // namespace carom
