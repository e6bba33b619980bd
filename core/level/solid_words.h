#pragma once

// What the names that games give to layers, classes and properties say about walls.

#include "level/selector.h"

namespace carom {

/// Whether a name's words rule out a wall, as in "no collision", "semi-solid", "wall decoration", "enemy
/// hitbox" or "platform path".
bool isDenied(const std::vector<std::string>& words);
bool namesCollision(const std::string& name);
bool namesWall(const std::string& name);
bool namesGround(const std::string& name);
/// Whether a property is a flag for being solid, such as `solid`, `ge_collide` or `isCollidable`, but not
/// `collide_up` or `collisionHeight`. The flag may be on or off.
bool isSolidFlag(const Property& property);
/// Whether a property's name and value together mean solid, such as `walkable=false`, `wall=true`,
/// `type=solid` or `bodyType=static`.
bool isSolidValue(const Property& property);
/// Whether a collider is marked as no wall, by a flag such as `collides=false` or `hazard`, or by a class
/// such as "ladder".
bool saysItIsNoWall(const Traits& traits);
/// Whether a name is that of something that games do not make a wall, such as an event, a sprite, a hazard or
/// a creature.
bool namesNoWall(const std::string& name);
/// Whether a name is that of something that hurts. Unlike "shop" or "light", it does not name a wall too.
bool namesHazard(const std::string& name);
bool namesSensor(const std::string& name);
bool namesMover(const std::string& name);
bool namesOneWay(const std::string& name);
bool namesLadder(const std::string& name);

} // namespace carom
