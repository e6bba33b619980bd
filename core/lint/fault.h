#pragma once

#include "level/tile_map.h"

namespace carom {

enum class LintRule : std::uint8_t {
    NoSolids,
    Step,
    Crack,
    Duplicate,
    BadPolygon,
    Engine,
    MissingCollider,
    Buried,
    Unreachable,
    Leak
};
template <>
inline constexpr Words<10> namesOf<LintRule>{
    "no-solids",        "step",   "crack",       "duplicate", "bad-polygon", "engine",
    "missing-collider", "buried", "unreachable", "leak"};

/// Tells apart the ways in which one rule can be broken.
enum class Flaw : std::uint8_t {
    None,
    CrossesItself,
    NoArea,
    RepeatsVertex,
    Concave,
    TooManyVertices,
    VerticesTooClose,
    TooThin,
    PastGap,    ///< A step that a box meets as it bridges a gap.
    Outgrown,   ///< A step or a crack of a baseline, which is now too large for lint to find.
    NoStart,    ///< A goal in a level without any start that the player has room at.
    UnsureStart ///< A goal that only some of the objects which may be the start lead to.
};

/// One of lint's findings.
struct Fault {
    LintRule rule = LintRule::NoSolids;
    Flaw flaw = Flaw::None;
    Index shape = noIndex; ///< The collider to blame, if there is one.
    Index other = noIndex; ///< The second of two.
    Vec2 place{};
    double size = 0; ///< A step's height, or a crack's width.
    Vec2 shift{};    ///< For those two: how far `shape` would have to move here to be flush with `other`.
    Vec2 facing{};   ///< The unit normal of the surface that has the step, or in which the crack opens.
    Site site{};     ///< Of `shape`, or of the tile that lacks a collider.

    bool isSeam() const { return rule == LintRule::Step || rule == LintRule::Crack; }
    std::pair<Index, Index> pair() const { return std::minmax(shape, other); }
    bool operator==(const Fault&) const = default;
};

} // namespace carom
