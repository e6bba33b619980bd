#pragma once

// Smooth tracks. A curve is drawn as many short faces, and what slides or rolls along it runs into each of
// them in turn. Both engines take such a meeting as lasting contact, and not as a hit. The solver stops the
// approach, with the friction that this calls for. The energy that it takes is then given back along the
// motion, since a curve does no work.

#include "geometry/basics.h"

#include <array>

namespace carom {

/// Where a wall is touched, in its mover's own frame if it has one.
struct Tread {
    Vec2 normal; ///< That of the wall's face.
    Vec2 point;
};

/// The faces that a ball or a body has touched last. A box has two corners on a track, and each needs the
/// face before its present one, even if the other has gone on meanwhile.
class Ride {
public:
    void note(const Tread& tread);

    /// The sine of the greatest gentle bend from a face that it has ridden on to this one, or zero. `reach`
    /// is the body's. What is nearly weightless, as at the top of a loop, skims over many faces at once. A
    /// face that is on one arc with the last still counts as a bend then.
    double bendTo(const Tread& tread, double reach) const;

private:
    struct Plane {
        Vec2 normal;
        double offset = 0;
    };

    bool continuesArc(const Tread& tread) const;

    std::array<Plane, 6> planes_{}; ///< The latest first.
    Vec2 point_;                    ///< Where it touched the latest.
    double bend_ = 0; ///< The sine of the bend that led to the latest, or zero if that was sharp.
};

/// Whether a bend explains an approach, for a point that moves along the wall at the speed `slide`. `hop` is
/// an approach that is too slow to tell from rest: what gravity adds in a tick.
bool isGraze(double bend, double approach, double slide, double hop);

/// The factor on a motion's velocities that adds `energy` to its `kinetic` energy.
double speedUpFor(double energy, double kinetic);

} // namespace carom
