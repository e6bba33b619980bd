#pragma once

// The offsets of a shape `b` at which it touches a shape `a` lie on segments and arcs, here called tracks. On
// a straight track a vertex slides along an edge; on a round one a rounded shape rolls about a vertex.
// Together the tracks are the shapes' convolution, which contains the whole boundary of their Minkowski
// difference. Only `b` may have a radius.

#include "geometry/convex_parts.h"

namespace carom {

/// A segment or an arc of offsets. It is oriented so that the offset gets longer as the parameter grows.
struct TouchTrack {
    Vec2 origin; ///< For a line, its point nearest to the offset zero. For a circle, its centre.
    /// A unit vector along the line, or from the circle's centre to its point nearest to the offset zero.
    Vec2 direction;
    Vec2 across{};     ///< For a circle, the unit tangent at the parameter 0.
    double radius = 0; ///< 0 for a line.
    double from = 0;   ///< The first parameter: a length along a line, or degrees round a circle.
    double to = 0;     ///< The last parameter, in the same unit as `from`.

    /// How much the parameter grows along a length of the track.
    double parameterAlong(double length) const {
        return radius > 0 ? length / radius / radiansPerDegree : length;
    }

    Vec2 at(double parameter) const {
        if (radius == 0)
            return origin + direction * parameter;
        const Vec2 turn = carom::direction(parameter);
        return origin + (direction * turn.x + across * turn.y) * radius;
    }
};

/// Adds the tracks that belong to one edge of each shape. All pairs of edges together give each track once.
void addTracks(const ConvexParts& a, Index edgeOfA, const ConvexParts& b, Index edgeOfB,
               std::vector<TouchTrack>& tracks);

/// The first parameter beyond `after` at which the edge `moving`, shifted by the track's offset, is exactly
/// `radius` away from the edge `still`, so that they start or cease to overlap. Infinity if there is none.
/// `noise` is a bound on the rounding error of a length.
double nextGraze(const TouchTrack& track, double after, const Segment& still, const Segment& moving,
                 double radius, double noise);

} // namespace carom
