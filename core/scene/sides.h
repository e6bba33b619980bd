#pragma once

#include "geometry/basics.h"

#include <carom/scene.h>

namespace carom {

inline constexpr std::array<Side, 4> allSides{Side::Left, Side::Right, Side::Top, Side::Bottom};

constexpr int axisOf(Side side) {
    return side == Side::Left || side == Side::Right ? 0 : 1;
}

constexpr Side opposite(Side side) {
    return static_cast<Side>(static_cast<unsigned>(side) ^ 1U);
}

/// The unit vector that points from the side into the world.
constexpr Vec2 inward(Side side) {
    return onAxis(axisOf(side), side == Side::Left || side == Side::Top ? 1 : -1);
}

/// How far `point` is from the side; negative beyond it.
constexpr double distanceInside(const Box& world, Side side, Vec2 point) {
    const int axis = axisOf(side);
    return side == Side::Left || side == Side::Top ? along(point, axis) - along(world.min, axis)
                                                   : along(world.max, axis) - along(point, axis);
}

/// How far inside the side all of `box` is; negative if part of it is beyond.
constexpr double distanceInside(const Box& world, Side side, const Box& box) {
    return std::min(distanceInside(world, side, box.min), distanceInside(world, side, box.max));
}

/// The point of the side's line that is nearest to (0, 0).
constexpr Vec2 pointOn(const Box& world, Side side) {
    return inward(side) * -distanceInside(world, side, Vec2{});
}

/// Sets one side, and the opposite side too where `periodic` would be left without its partner.
inline void setEdgeMode(Edges& edges, Side side, EdgeMode mode) {
    if (mode == EdgeMode::Periodic || edges[opposite(side)] == EdgeMode::Periodic)
        edges[opposite(side)] = mode;
    edges[side] = mode;
}

inline bool respawns(const Edges& edges) {
    return std::find(edges.modes.begin(), edges.modes.end(), EdgeMode::Respawn) != edges.modes.end();
}

inline std::optional<EdgeMode> commonMode(const Edges& edges) {
    const bool same = std::count(edges.modes.begin(), edges.modes.end(), edges.modes[0]) == 4;
    return same ? std::optional(edges.modes[0]) : std::nullopt;
}

} // namespace carom
