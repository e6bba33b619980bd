#pragma once

// Move-and-slide, for a game's body and for the editor's Solid Drag.

#include "queries/brink.h"

namespace carom {

/// Of the body's thickness: far above the rounding of a level's file, and far below what a player sees.
inline constexpr double usualSlopShare = 1e-3;

/// What a body slides among. An offset is the body's, from where it began.
class Terrain {
public:
    virtual ~Terrain() = default;

    /// Shows the sweep every solid that may stop the body on its way from `offset`.
    virtual void sweepFrom(Vec2 offset, ShapeSweep& sweep) = 0;
    /// Where the surface `on` ends, for a body at `offset` that slides along it. Past `distance`, any corner
    /// of it may be given. On a terrain that tells of none, the body goes straight on past the end.
    virtual std::optional<Brink> brinkAhead(Vec2 /*offset*/, const SweepStop& /*on*/, Vec2 /*way*/,
                                            double /*distance*/) {
        return std::nullopt;
    }
    /// The deepest overlap. A terrain that tells of none never has its body pushed out.
    virtual Clearance deepestAt(Vec2 /*offset*/) { return {}; }
    /// Whether a push by `offset` would take the body to the far side of a solid that it overlaps.
    virtual bool isFarSide(Vec2 /*offset*/) { return false; }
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
    /// A round is one straight part of the way, and each edge of a finely cut curve can take two. What is
    /// left of the move after the last is dropped.
    int mostRounds = 4096;

    bool isGround(Vec2 normal) const { return dot(normal, up) >= groundCosine; }
    bool isCeiling(Vec2 normal) const { return isGround(-normal); }
    /// What a surface leaves of a move.
    Vec2 deflected(Vec2 move, Vec2 normal) const {
        if (dot(move, normal) >= 0)
            return move;
        const Vec2 tangent = perpendicular(normal);
        // Ground keeps the part across gravity, so nothing slips down it. A steep slope keeps the part along
        // gravity, so nothing walks up it.
        const Vec2 kept = isGround(normal) ? perpendicular(up) : dot(normal, up) > 0 ? up : tangent;
        return tangent * (dot(move, kept) / dot(tangent, kept));
    }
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
