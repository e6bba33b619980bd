// The enumerations that a scene's View stores as words: overlays, trail styles, plots and workspaces.
#pragma once

#include "scene/names.h"

namespace carom {

enum class Overlay {
    Shapes,
    Findings,
    Grid,
    Trails,
    Arrows,
    Ghosts,
    Labels,
    Notes,
    Impacts,
    Explanation,
    Dots,
    Centre,
    Counter,
    Rulers,
    Quadtree,
    Art
};
template <>
inline constexpr Words<16> namesOf<Overlay>{
    "shapes",  "findings",    "grid", "trails", "arrows",  "ghosts", "labels",   "notes",
    "impacts", "explanation", "dots", "centre", "counter", "rulers", "quadtree", "art"};

enum class TrailStyle { Line, Bold, Strobe };
template <>
inline constexpr Words<3> namesOf<TrailStyle>{"line", "bold", "strobe"};

/// What a plot shows. From X to Spin there is a curve for each ball, and for Tension and Length one for each
/// joint.
enum class Quantity {
    Energy,
    Momentum,
    X,
    Y,
    Vx,
    Vy,
    Speed,
    Kinetic,
    Px,
    Py,
    Spin,
    Tension,
    Length,
    Histogram
};
template <>
inline constexpr Words<14> namesOf<Quantity>{"energy", "momentum", "x",       "y",        "vx",
                                             "vy",     "speed",    "kinetic", "px",       "py",
                                             "spin",   "tension",  "length",  "histogram"};

constexpr bool isOfJoints(Quantity quantity) {
    return quantity == Quantity::Tension || quantity == Quantity::Length;
}

/// A set of panels.
enum class Workspace { Colliders, Motion, Lab, Level };
template <>
inline constexpr Words<4> namesOf<Workspace>{"colliders", "motion", "lab", "level"};

} // namespace carom
