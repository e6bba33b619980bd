#pragma once

// When moving hulls meet, part, or pass a line. Each search advances by steps that are sure not to skip the
// event, so it holds at any speed and spin. Times are on the paths' own clock.

#include "geometry/hull.h"
#include "simulation/bodies/path.h"

namespace carom::bodies {

/// A hull, in its own frame, on a path.
struct Sweep {
    const Hull& hull;
    const Path& path;
};

/// What counts as a meeting. Lengths are in px.
struct Allowance {
    double touch = 0; ///< Rounding hides a gap this narrow.
    double slow = 0;  ///< A corner that arrives no faster than this many px/s may sink in.
    double depth =
        0; ///< How far such a corner may sink, beyond the overlap that the hulls have at the start.
    /// For a sensor: how far inside its outline it begins. An overlap at the start is then not allowed for.
    double inset = 0;

    /// Hulls this near touch. A search can stop a little short of `touch`.
    double touching() const { return 4 * touch; }
};

struct Prediction {
    double time = infinity;
    bool isRecheck = false; ///< The search was cut short, and must go on from `time`.
};

/// A bound on the relative speed of any two points of the hulls, for `span` seconds from the time `from`.
double speedBound(const Sweep& a, const Sweep& b, double from, double span);

/// Runs the searches. It keeps only memory between them.
class Searcher {
public:
    /// Places both hulls as they are at `time`, and returns their widest axis. a(), b() and axes() then
    /// describe that moment.
    Axis compare(const Sweep& a, const Sweep& b, double time);
    const Hull& a() const { return a_; }
    const Hull& b() const { return b_; }
    const std::vector<Axis>& axes() const { return axes_; }

    /// The first time from `from` to `until` at which no axis keeps the hulls apart.
    Prediction meeting(const Sweep& first, const Sweep& second, double from, double until,
                       const Allowance& allowance);
    /// The first time at which the gap between two overlapping hulls is more than `gap`. It can miss an
    /// excursion that is no farther than `stride` px.
    Prediction parting(const Sweep& a, const Sweep& b, double from, double until, double gap, double stride);

    std::uint64_t work = 0;

private:
    struct Turn {
        double degrees = 0;
        Vec2 direction{1, 0};
    };
    /// direction(), remembered. A body is compared with each of its neighbours at one instant.
    Vec2 turnOf(double degrees);

    std::array<Turn, 128> turns_{};
    Hull a_;
    Hull b_;
    std::vector<Axis> axes_;
};

/// The first time at which all the hulls are behind the line through `point` with the normal `inward`, while
/// their centre heads away from it.
Prediction passing(std::span<const Hull> hulls, const Path& path, Vec2 point, Vec2 inward, double from,
                   double until, double touch);

} // namespace carom::bodies
