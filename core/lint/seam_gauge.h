#pragma once

#include "findings/finding.h"
#include "level/level.h"
#include "spatial/box_tree.h"

namespace carom {

/// Measures what has become of a seam (a step or a crack), at any size. Lint itself sees none that is larger
/// than the slip, so it cannot tell a seam that was closed from one that has grown.
class SeamGauge {
public:
    /// `level` must outlive the gauge.
    explicit SeamGauge(const Level& level);

    /// Returns `seam` with the size and the place that it has now. The size is 0 if it is closed, or another
    /// solid covers it.
    Finding measure(Finding seam) const;
    /// The seam as it is now, with Flaw::Outgrown, if it is both larger than it was and too large for lint to
    /// find. Otherwise empty.
    std::optional<Finding> outgrown(const Finding& seam) const;

private:
    bool isOpen(Vec2 point) const;
    /// The point of a solid's surface that is nearest to the step and faces along Finding::facing. Empty if
    /// there is none, or solids cover it.
    std::optional<Vec2> topOf(Index solid, const Finding& step) const;

    const Level& level_;
    BoxTree solids_;
};

} // namespace carom
