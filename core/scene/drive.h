// Facts about a moving obstacle's Drive, and about the keys that a player moves it with.
#pragma once

#include "scene/body.h"

#include <span>
#include <string_view>

namespace carom {

constexpr bool turns(const Drive& drive) {
    return drive.kind == Drive::Kind::Spin || drive.kind == Drive::Kind::Swing;
}

/// Whether it goes there and back.
constexpr bool returns(const Drive& drive) {
    return drive.kind == Drive::Kind::Shuttle || drive.kind == Drive::Kind::Swing;
}

inline bool hasKeys(const Drive& drive) {
    return !drive.key.empty() || !drive.reverseKey.empty();
}

/// With the members that its kind does not use at their defaults.
Drive trimmed(const Drive& drive);
/// In degrees a second, while it moves. Never negative.
double turningSpeed(const Drive& drive);

/// A drag keeps a shuttle on its path, so that a paddle or a piston stays in its place.
bool isDraggedAlongPath(const Drive& drive);
/// How much of a drag `by` an obstacle follows, if its drive has moved it by `moved` so far.
Vec2 followedPart(const Drive& drive, Vec2 moved, Vec2 by);

/// In the drawn pose. For a shape that does not turn, it is the middle of its bounds.
Vec2 pivotOf(const Shape& shape);

/// One bit for each of keyNames().
using KeySet = std::uint64_t;

std::span<const std::string_view> keyNames();
/// Letter case does not matter. Zero for any other name.
KeySet keyNamed(std::string_view name);
KeySet keysNamed(std::span<const std::string> names);
std::vector<std::string> namesOfKeys(KeySet keys);

} // namespace carom
