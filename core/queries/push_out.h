#pragma once

// Getting a body out of the solids that it overlaps.

#include "queries/slide.h"

namespace carom {

/// Pushes the body out of the deepest overlap, again and again, until none is deeper than `allowed`. Returns
/// its new offset, if that is within `reach` of `from`.
std::optional<Vec2> pushedOut(Terrain& terrain, Vec2 from, double reach, double allowed);

/// The push for a body that begins `depth` deep in solids. It leads neither through a solid that the body was
/// clear of, nor to the far side of one that it overlaps.
std::optional<Vec2> wayOut(Terrain& terrain, const SlideRules& rules, double depth);

/// Whether `push` leaves the body on another side of a solid than its middle is on now. A middle that is
/// inside solids is on the side to which it is nearer. `solids` has all that are within the push of the body,
/// either way.
bool leadsToFarSide(std::span<const FacedShape* const> solids, const FacedShape& body, Vec2 push,
                    const SlideRules& rules);

} // namespace carom
