#pragma once

// Move-and-slide, for a game's body and for the editor's Solid Drag.

#include "queries/sweep.h"

namespace carom {

/// Of the body's thickness: far above the rounding of a level's file, and far below what a player sees.
inline constexpr double usualSlopShare = 1e-3;

/// What a body slides among. An offset is the body's, from where it began.
class Terrain {
public:
    virtual ~Terrain() = default;

    /// Shows the sweep every solid that may stop the body on its way from `offset`.
    virtual void sweepFrom(Vec2 offset, ShapeSweep& sweep) = 0;
    /// The deepest overlap. A terrain that tells of none never has its body pushed out.
    virtual Clearance deepestAt(Vec2 /*offset*/) { return {}; }
    /// The body has made this straight part of its way.
    virtual void pass(Vec2 /*offset*/, Vec2 /*move*/) {}
};

struct SlideRules {
    double slop = 0; ///< More than the noise.
    double noise = 0;
    double size = 0; ///< The body's. It is pushed out of solids by this much at most.
    Vec2 up{};       ///< A unit vector, or zero.
    double groundCosine = 1;
    double snapDistance = 0;
    /// At each surface it heads for the end of the move anew, as a drag does. Otherwise it keeps the move's
    /// direction, as a velocity does.
    bool homes = false;

    bool isGround(Vec2 normal) const { return dot(normal, up) >= groundCosine; }
    bool isCeiling(Vec2 normal) const { return isGround(-normal); }
};

struct SlideStop {
    SweepStop stop; ///< Its time is a share of the whole move.
    Vec2 offset;
};

struct SlidePath {
    Vec2 offset;
    std::optional<SlideStop> push; ///< By the solid that it began in.
    std::vector<SlideStop> stops;
    bool wedged = false; ///< Two steep slopes hold it up.
    bool stuck = false;
};

SlidePath slideThrough(Terrain& terrain, Vec2 move, const SlideRules& rules);

} // namespace carom
