#pragma once

// Depenetration: getting a body out of the solids that it overlaps.

#include "queries/slide.h"

namespace carom {

/// Starting at the offset `from`, pushes the body out of its deepest overlap, up to eight times, until no
/// overlap is deeper than `allowed`. Returns the new offset, or nothing if that fails or leads farther than
/// `reach` from `from`.
std::optional<Vec2> pushedOut(Terrain& terrain, Vec2 from, double reach, double allowed);

/// The offset that frees a body which begins `depth` deep in solids, or nothing if there is none within the
/// body's size. The push leads neither through a solid that the body was clear of, nor to the far side of one
/// that it overlaps.
std::optional<Vec2> wayOut(Terrain& terrain, const SlideRules& rules, double depth);

/// Whether `push` would take the body through a solid, to another side than the one that the body's centre is
/// on now. A centre that is inside solids belongs to the nearer side. `solids` must include every solid that
/// the body meets when swept by `push` or by `-push`.
bool leadsToFarSide(std::span<const FacedShape* const> solids, const FacedShape& body, Vec2 push,
                    const SlideRules& rules);

} // namespace carom
