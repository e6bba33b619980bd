#include "simulation/bodies/figure.h"

#include "geometry/convex_parts.h"
#include "geometry/lamina.h"

namespace carom {

Figure figureOf(const Geometry& geometry) {
    const Lamina lamina = laminaOf(geometry);
    const ConvexParts parts = convexPartsOf(translated(geometry, -lamina.centroid));
    double perimeter = 0;
    forEachEdge(parts.skeleton.points, true, [&](Vec2 from, Vec2 to) { perimeter += length(to - from); });
    const double depth =
        parts.convex ? closestPointOn(parts, {}).distance + parts.skeleton.radius : lamina.area / perimeter;
    assert(depth > 0);
    return {listOf(parts.pieces, hullOf), lamina.reach, depth};
}

} // namespace carom
