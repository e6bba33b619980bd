#pragma once

// Recasts the custom properties of Tiled's JSON as the elements that they are in TMX.

#include "formats/tiled/node.h"
#include "io/json.h"

namespace carom::tiled {

/// Builds the "properties" node for a JSON list of properties, or for an object whose keys are their names.
/// JSON uses the second form for the members of a class, and used it for all properties before Tiled 1.2.
/// Node::ordinal counts from `root`.
Node propertiesOf(const json::Value& list, const Node& owner, const json::Value& root);

} // namespace carom::tiled
