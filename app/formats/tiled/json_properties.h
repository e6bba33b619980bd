#pragma once

// Recasts the custom properties of Tiled's JSON as the elements that they are in TMX.

#include "formats/tiled/node.h"
#include "io/json.h"

namespace carom::tiled {

/// The element "properties" for a list of properties, or for an object whose keys are their names: that is
/// how JSON has the members of a class, and had all properties before Tiled 1.2. Ordinals count from `root`.
Node propertiesOf(const json::Value& list, const Node& owner, const json::Value& root);

} // namespace carom::tiled
