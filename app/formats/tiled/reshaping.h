#pragma once

// The numbers that an object needs in its file to take another outline.

#include "formats/tiled/map.h"
#include "formats/tiled/object_form.h"
#include "level/map_changes.h"

namespace carom::tiled {

/// An object's form as it is now, with the marker and the points that it has in its file or its template.
ObjectForm presentFormOf(const Object& object);
/// The form after the transform `motion`. Empty if there is no motion, or if it mirrors the object or does
/// not keep its axes perpendicular.
std::optional<ObjectForm> movedForm(const ObjectForm& form, const std::optional<Affine>& motion);
/// The form that gives an object the outline `change.after`, and differs least from its present form.
ObjectForm reshapedForm(const Object& object, const MapChanges::Reshaping& change);

/// Implements TileMap::asWritten: how a collider that is changed from `from` to `to` would be read back.
/// Tiled keeps six significant digits of each number in XML, so a fix must not rely on more.
Written withDigitsOfFile(const Map& map, const Site& site, const MovedObjects& moved, const Geometry& from,
                         const Geometry& to);

} // namespace carom::tiled
