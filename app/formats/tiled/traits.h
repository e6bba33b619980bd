#pragma once

// Names, classes and properties, as Tiled hands them down.

#include "formats/tiled/tileset_cache.h"
#include "level/selector.h"

namespace carom::tiled {

/// What a layer passes on, given what its group does.
Traits traitsOfLayer(const Node& layer, const Traits& group);

/// Of a collider on that layer. `object` places it, unless it is in a cell; `shape` is one of the `tile`'s.
/// Each may be null.
Traits traitsOf(const Traits& layer, const Object* object, const Tile* tile, const Object* shape);

} // namespace carom::tiled
