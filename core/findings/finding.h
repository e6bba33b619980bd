#pragma once

#include "findings/rules.h"
#include "findings/site.h"

#include <carom/contacts.h>

namespace carom {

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

/// One thing that `check`, `lint` or the editor has found.
struct Finding {
    Rule rule = Rule::NoSolids;
    Flaw flaw = Flaw::None;
    Index shape = noIndex; ///< The shape or the collider to blame, if there is one.
    Index other = noIndex; ///< The second of two.
    Vec2 place{};
    double size = 0; ///< A step's height, a crack's width, or a pair's depth or gap.
    Vec2 shift{}; ///< Of a step or a crack: how far `shape` would have to move here to be flush with `other`.
    Vec2 facing{}; ///< The unit normal of the surface that has the step, or in which the crack opens.
    Site site{};   ///< In a level: that of `shape`, or of the tile that lacks a collider.

    bool isSeam() const { return rule == Rule::Step || rule == Rule::Crack; }
    bool isAboutBorder() const { return rule == Rule::Crossing || rule == Rule::Outside; }
    std::pair<Index, Index> pair() const { return std::minmax(shape, other); }
    bool operator==(const Finding&) const = default;
};

Finding findingOf(const Contact& pair);

/// Applies the rules about one shape. `tolerance` is the scene's, plus the shape's own rounding.
std::vector<Finding> applyRules(Index shape, const Geometry& geometry, const Box& world, double tolerance);

} // namespace carom
