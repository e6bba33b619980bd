#pragma once

// Move-and-slide, for a game's body and for the editor's Solid Drag.

#include "queries/brink.h"

namespace carom {

/// The default slop, as a fraction of the body's thickness. It is far above the rounding of a level's file,
/// and far below what a player sees.
inline constexpr double usualSlopShare = 1e-3;

/// The solids that a body slides among, as the slide algorithm queries them. Each `offset` is the body's
/// displacement from where the slide began.
class Terrain {
public:
    virtual ~Terrain() = default;

    /// Calls `sweep.test()` for every solid that may stop the body as it moves from `offset`.
    virtual void sweepFrom(Vec2 offset, ShapeSweep& sweep) = 0;
    /// The corner at which the surface `on` ends, for a body at `offset` that slides along the unit vector
    /// `way`. If the surface goes on past `distance`, any of its corners beyond that may be returned. If
    /// nothing is returned, the body goes straight on past the end.
    virtual std::optional<Brink> brinkAhead(Vec2 /*offset*/, const SweepStop& /*on*/, Vec2 /*way*/,
                                            double /*distance*/) {
        return std::nullopt;
    }
    /// The body's deepest overlap with a solid. The default reports none, so the body is never pushed out.
    virtual Clearance deepestAt(Vec2 /*offset*/) { return {}; }
    /// Whether a push by `offset` would take the body to the far side of a solid that it overlaps.
    virtual bool isFarSide(Vec2 /*offset*/) { return false; }
    /// Called for each straight part of the path, after the slide has decided to make `move` from `offset`.
    virtual void pass(Vec2 /*offset*/, Vec2 /*move*/) {}
    /// How far above its own lowest point a body at `offset` touches the surface `on`.
    virtual double overFoot(Vec2 /*offset*/, const SweepStop& /*on*/) { return 0; }
};

struct SlideRules {
    double slop = 0;         ///< The overlap, a length, that is tolerated. It must exceed `noise`.
    double noise = 0;        ///< A length that bounds the rounding error.
    double size = 0;         ///< The body's size: the farthest that it may be pushed out of solids.
    Vec2 up{};               ///< The unit vector against gravity, or zero for a level seen from above.
    double groundCosine = 1; ///< The cosine of the steepest slope that counts as ground.
    double snapDistance = 0; ///< How far down the body looks for ground after a move that does not rise.
    /// If true, the body aims at the end point of the move again after each surface, as a dragged shape does.
    /// If false, it keeps the move's direction, as a velocity does.
    bool homes = false;
    /// The most iterations of one slide. Each makes one straight part of the path, and each edge of a finely
    /// divided curve can take two. What is left of the move after the last is dropped.
    int mostRounds = 4096;
    double stepHeight = 0; ///< The highest ledge that the body climbs as it walks.
    TopSide top{};         ///< The side on which a one-way platform stops the body.

    bool isGround(Vec2 normal) const { return dot(normal, up) >= groundCosine; }
    bool isCeiling(Vec2 normal) const { return isGround(-normal); }
    Vec2 levelPartOf(Vec2 move) const { return move - up * dot(move, up); }
    /// The move that results when `move` slides along a surface with `normal`. A move that does not press
    /// into the surface is unchanged. Otherwise the result lies along the surface's tangent T, and has the
    /// same component as `move` along a direction k:
    ///   result = T dot(move, k) / dot(T, k).
    Vec2 deflected(Vec2 move, Vec2 normal) const {
        if (dot(move, normal) >= 0)
            return move;
        const Vec2 tangent = perpendicular(normal);
        // On ground and under a ceiling, k is horizontal, so neither a fall nor a jump shifts the body
        // sideways. On a steep slope, k is vertical, so nothing walks up it. On any other surface k = T,
        // which is the plain projection.
        const Vec2 kept = up != Vec2{} && (isGround(normal) || isCeiling(normal)) ? perpendicular(up)
                          : dot(normal, up) > 0                                   ? up
                                                                                  : tangent;
        return tangent * (dot(move, kept) / dot(tangent, kept));
    }
};

/// A surface that the body met during a slide, and the body's offset when it did.
struct SlideStop {
    SweepStop stop; ///< Its `time` is a fraction of the whole move, and not of one step.
    Vec2 offset;
    bool isStair = false; ///< It is the edge of a stair, which counts as ground however steep it is.
};

struct SlidePath {
    Vec2 offset;
    std::optional<SlideStop> push; ///< The contact with the solid that pushed the body out at the start.
    std::vector<SlideStop> stops;
    bool wedged = false; ///< Whether the body ended in a V of two steep slopes, which hold it up.
    bool stuck = false;  ///< Whether the body began inside solids and could not be pushed out.
};

/// Pushes the body out of any solids, makes `move` while sliding along what it hits, and snaps it to the
/// ground.
SlidePath slideThrough(Terrain& terrain, Vec2 move, const SlideRules& rules);

} // namespace carom
