#pragma once

// Reads the classes and properties of layers, objects and tiles.

#include "formats/tiled/tileset_cache.h"
#include "level/labels.h"

namespace carom::tiled {

/// The children of these elements that are called "property". Of two with one name, the later counts.
std::vector<CustomProperty> propertiesIn(std::span<const Node* const> lists);

/// What the element of a layer or an object says itself.
Labels labelsOf(const Node& node);
Labels labelsOf(const Tile& tile);
/// Of a tile's collision shape, with what it has from its template.
Labels labelsOfShape(const Object& shape);

/// What does not depend on labels. `object` places the collider, unless it is in a cell; `shape` is one of
/// the `tile`'s. Each may be null.
Traits bareTraitsOf(const Object* object, const Tile* tile, const Object* shape);

} // namespace carom::tiled
