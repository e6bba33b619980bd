// Facts about a moving obstacle's Drive, and about the keys that a player moves it with.
#pragma once

#include "scene/body.h"

#include <span>
#include <string_view>

namespace carom {

constexpr bool turns(const Drive& drive) {
    return drive.kind == Drive::Kind::Spin || drive.kind == Drive::Kind::Swing;
}

/// Whether the drive goes there and back, as a shuttle or a swing does.
constexpr bool returns(const Drive& drive) {
    return drive.kind == Drive::Kind::Shuttle || drive.kind == Drive::Kind::Swing;
}

inline bool hasKeys(const Drive& drive) {
    return !drive.key.empty() || !drive.reverseKey.empty();
}

/// A copy of the drive, in which the members that its kind does not use have their defaults.
Drive trimmed(const Drive& drive);
/// The drive's angular speed while it moves, in degrees a second. Never negative.
double turningSpeed(const Drive& drive);

/// Whether a player's drag is confined to the drive's path. That is so for a shuttle, so that a paddle or a
/// piston stays on its track.
bool isDraggedAlongPath(const Drive& drive);
/// The part of the drag `by` that an obstacle follows, if its drive has moved it by `moved` so far.
Vec2 followedPart(const Drive& drive, Vec2 moved, Vec2 by);

/// The point that a shape turns about, in the pose in which it is drawn: a free shape's centre of mass,
/// a drive's pivot, or else the middle of its bounds.
Vec2 pivotOf(const Shape& shape);

/// A set of keyboard keys, with one bit for each of keyNames().
using KeySet = std::uint64_t;

std::span<const std::string_view> keyNames();
/// The bit of the key with this name, in any letter case. Zero if there is no such key.
KeySet keyNamed(std::string_view name);
KeySet keysNamed(std::span<const std::string> names);
std::vector<std::string> namesOfKeys(KeySet keys);

} // namespace carom
