#pragma once

// Reads the classes and properties of layers, objects and tiles.

#include "formats/tiled/tileset_cache.h"
#include "level/labels.h"

namespace carom::tiled {

/// Reads the "property" children of these elements. Of two with the same name, the later counts.
std::vector<CustomProperty> propertiesIn(std::span<const Node* const> lists);

/// The class and properties in the element of a layer or an object itself, without any that it inherits.
Labels labelsOf(const Node& node);
Labels labelsOf(const Tile& tile);
/// The class and properties of a tile's collision shape, including those from its template.
Labels labelsOfShape(const Object& shape);

/// A collider's traits that do not depend on labels or layers. `object` is null for a tile in a cell, `tile`
/// is null for a plain object, and `shape` is one of the tile's collision shapes, or null if it has none.
Traits bareTraitsOf(const Object* object, const Tile* tile, const Object* shape);

} // namespace carom::tiled
