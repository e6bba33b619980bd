#include "lint/patch.h"

namespace carom {

std::vector<Index> Patch::ownersOf(Vec2 point) const {
    const double reach = 2 * growth + 4;
    std::vector<Index> owners;
    for (Index solid = 0; solid < solids.size(); ++solid)
        if (overlaps(solids[solid].box, boxAround(point, reach)) &&
            distanceTo(solids[solid].rings, point) <= reach)
            owners.push_back(solid);
    return owners;
}

double Loop::turnAt(std::ptrdiff_t vertex) const {
    const Vec2 corner = (*this)[vertex];
    const double turn = degreesBetween(corner - (*this)[vertex - 1], (*this)[vertex + 1] - corner);
    return turn < -179.99 ? 180 : turn;
}

} // namespace carom
