// The enumerations that a scene's View stores as words: overlays, trail styles, plots and workspaces.
#pragma once

#include "scene/names.h"

#include <algorithm>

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
    Art,
    Values,
    Forces,
    Aim,
    Gas,
    Score,
    CentreFrame
};
template <>
inline constexpr Words<22> namesOf<Overlay>{
    "shapes",  "findings",    "grid", "trails", "arrows",  "ghosts",      "labels",   "notes",
    "impacts", "explanation", "dots", "centre", "counter", "rulers",      "quadtree", "art",
    "values",  "forces",      "aim",  "gas",    "score",   "centre-frame"};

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

/// The oldest version of the scene format that has all the words of a valid view.
inline int versionOf(const View& view) {
    const auto isNewPlot = [](const std::string& word) { return isOfJoints(*named<Quantity>(word)); };
    const auto isNewOverlay = [](const std::string& word) {
        return *named<Overlay>(word) >= Overlay::Values;
    };
    return std::ranges::any_of(view.plots, isNewPlot) ||
                   (view.show && std::ranges::any_of(*view.show, isNewOverlay))
               ? 3
               : 2;
}

/// A set of panels and tools.
enum class Workspace { Colliders, Motion, Lab, Level };
template <>
inline constexpr Words<4> namesOf<Workspace>{"colliders", "motion", "lab", "level"};

} // namespace carom
