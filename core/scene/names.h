#pragma once

// The words that files and the command line use for enumerations, in the enumerations' order.

#include "text/text.h"

#include <carom/simulation.h>

namespace carom {

/// In the order of Geometry's alternatives.
enum class ShapeType { Rect, Circle, Point, Ball, Polygon, Polyline, Capsule };

inline ShapeType typeOf(const Geometry& geometry) {
    return static_cast<ShapeType>(geometry.index());
}

template <std::size_t count>
using Words = std::array<std::string_view, count>;

template <class Enum>
inline constexpr auto namesOf = nullptr;
template <>
inline constexpr Words<std::variant_size_v<Geometry>> namesOf<ShapeType>{
    "rect", "circle", "point", "ball", "polygon", "polyline", "capsule"};
static_assert(!namesOf<ShapeType>.back().empty());
template <>
inline constexpr Words<3> namesOf<Relation>{"apart", "touching", "overlapping"};
template <>
inline constexpr Words<3> namesOf<Placement>{"inside", "crossing", "outside"};
template <>
inline constexpr Words<2> namesOf<Touching>{"ignore", "collide"};
template <>
inline constexpr Words<4> namesOf<Side>{"left", "right", "top", "bottom"};
template <>
inline constexpr Words<6> namesOf<EdgeMode>{"bounce", "wrap", "periodic", "remove", "respawn", "open"};
template <>
inline constexpr Words<3> namesOf<BounceMode>{"exact", "contact", "clamp"};
template <>
inline constexpr Words<14> namesOf<EventKind>{"ball",    "shape", "edge",  "wrap",     "remove",
                                              "respawn", "enter", "leave", "all-gone", "crush",
                                              "pocket",  "break", "taut",  "tear"};
template <>
inline constexpr Words<6> namesOf<Joint::Type>{"rod", "string", "spring", "hinge", "weld", "rail"};
template <>
inline constexpr Words<3> namesOf<Pocket>{"none", "remove", "respawn"};
/// The key that a "motion" of each kind has.
template <>
inline constexpr Words<4> namesOf<Drive::Kind>{"velocity", "offset", "spin", "swing"};
template <>
inline constexpr Words<3> namesOf<Unit>{"px", "cm", "m"};

template <class Enum>
constexpr std::string_view nameOf(Enum value) {
    return namesOf<Enum>[static_cast<std::size_t>(value)];
}

/// The enumerator with this name, in any letter case. Empty if there is none.
template <class Enum>
std::optional<Enum> named(std::string_view name) {
    for (std::size_t i = 0; i < namesOf<Enum>.size(); ++i)
        if (equalIgnoringCase(name, namesOf<Enum>[i]))
            return static_cast<Enum>(i);
    return std::nullopt;
}

/// The end of a message: `must be a, b or c, not "d"`.
template <class Enum>
std::string mustBeOneOf(std::string_view given) {
    return concat("must be ", listOfChoices(namesOf<Enum>), ", not ", inQuotes(given),
                  suggestion(given, namesOf<Enum>));
}

} // namespace carom
