#pragma once

#include "findings/finding.h"
#include "level/level.h"
#include "spatial/box_tree.h"

namespace carom {

/// Measures what has become of a step or a crack, at any size. Lint itself sees none past the slip, so it
/// cannot tell one that was closed from one that has grown.
class SeamGauge {
public:
    /// The level must outlive it.
    explicit SeamGauge(const Level& level);

    /// With the size and the place that it has now. The size is 0 if it is closed, or another solid covers
    /// it.
    Finding measure(Finding seam) const;
    /// The same, if it is now larger than it was and too large for lint.
    std::optional<Finding> outgrown(const Finding& seam) const;

private:
    bool isOpen(Vec2 point) const;
    /// The nearest point to the step at which a solid faces the way that the step's surface does.
    std::optional<Vec2> topOf(Index solid, const Finding& step) const;

    const Level& level_;
    BoxTree solids_;
};

} // namespace carom
