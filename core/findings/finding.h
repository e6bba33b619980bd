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
    PastGap, ///< A lip: a step that a box meets as it bridges a gap.
    /// A step or a crack that a baseline accepts, and that has since grown too large for lint to find.
    Outgrown,
    NoStart, ///< An unreachable goal, in a level that has no start at which the player fits.
    /// A goal that can be reached from only some of the objects that may be the player's start.
    UnsureStart
};

/// One thing that `check`, `lint` or the editor has found.
struct Finding {
    Rule rule = Rule::NoSolids;
    Flaw flaw = Flaw::None;
    Index shape = noIndex; ///< The shape or the collider to blame, if there is one.
    Index other = noIndex; ///< The second shape or collider, for a finding about two.
    Vec2 place{};
    double size = 0; ///< A length: a step's height, a crack's width, or a pair's depth or gap.
    Vec2 shift{}; ///< Of a step or a crack: how far `shape` would have to move here to be flush with `other`.
    Vec2 facing{};        ///< The unit normal of the surface that has the step, or in which the crack opens.
    Site site{};          ///< In a map: where `shape` comes from, or the tile that lacks a collider.
    Index door = noIndex; ///< For a finding about a door: its index in Level::doors.
    Index landing = noIndex; ///< For a leak that begins at a landing: its index in Level::landings.

    /// A seam is a step or a crack: a place where two solids should be flush, and are slightly off.
    bool isSeam() const { return rule == Rule::Step || rule == Rule::Crack; }
    bool isAboutBorder() const { return rule == Rule::Crossing || rule == Rule::Outside; }
    std::pair<Index, Index> pair() const { return std::minmax(shape, other); }
    bool operator==(const Finding&) const = default;
};

Finding findingOf(const Contact& pair);

/// The findings about one shape: it crosses or is outside the world's border, has no size, or crosses itself.
/// `tolerance` is the scene's, plus the shape's own rounding.
std::vector<Finding> applyRules(Index shape, const Geometry& geometry, const Box& world, double tolerance);

} // namespace carom
