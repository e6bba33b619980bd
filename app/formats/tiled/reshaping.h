#pragma once

// The numbers that an object needs in its file to take another outline.

#include "formats/tiled/map.h"
#include "formats/tiled/object_form.h"
#include "level/map_changes.h"

namespace carom::tiled {

/// With the marker and the points that it has in its file or its template.
ObjectForm presentFormOf(const Object& object);
/// After a motion that keeps the object's own axes square to each other; nothing for any other.
std::optional<ObjectForm> movedForm(const ObjectForm& form, const std::optional<Affine>& motion);
/// The form for a new outline that differs least from the object's own.
ObjectForm reshapedForm(const Object& object, const MapChanges::Reshaping& change);

/// As TileMap::asWritten. Tiled keeps six digits of each number in XML, so a fix has no more than that.
Written withDigitsOfFile(const Map& map, const Site& site, const MovedObjects& moved, const Geometry& from,
                         const Geometry& to);

} // namespace carom::tiled
