#pragma once

// The offsets at which a shape `b` touches a shape `a` lie on straight and round tracks: a vertex slides
// along an edge, or a round shape rolls about a vertex. Together they are the shapes' convolution, which
// holds the whole outline of their Minkowski difference. Only `b` may have a radius.

#include "geometry/convex_parts.h"

namespace carom {

/// Part of a line or a circle that leads away from the offset zero as its parameter grows.
struct TouchTrack {
    Vec2 origin;       ///< Of a line, its point nearest to zero; of a circle, its centre.
    Vec2 direction;    ///< Along the line; or from the centre to the circle's point nearest to zero.
    Vec2 across{};     ///< For a circle: a quarter turn on from `direction`.
    double radius = 0; ///< 0 for a line.
    double from = 0;   ///< A length along a line, or radians round a circle.
    double to = 0;

    Vec2 at(double parameter) const {
        return radius == 0
                   ? origin + direction * parameter
                   : origin + (direction * std::cos(parameter) + across * std::sin(parameter)) * radius;
    }
};

/// Adds the tracks that belong to one edge of each shape. All pairs of edges together give each track once.
void addTracks(const ConvexParts& a, Index edgeOfA, const ConvexParts& b, Index edgeOfB,
               std::vector<TouchTrack>& tracks);

/// The first parameter beyond `after` at which `moving`, taken along the track, is just `radius` away from
/// `still`: it starts or ceases to overlap there. Infinity if there is none.
double nextGraze(const TouchTrack& track, double after, const Segment& still, const Segment& moving,
                 double radius, double noise);

} // namespace carom
