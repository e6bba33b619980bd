// The numbers by which a user sees and sets a shape.
#pragma once

#include <carom/scene.h>

#include <string_view>

namespace carom {

/// A key of the scene file, such as "radius", or one of these:
/// - "x" and "y": any shape's anchor.
/// - "width" and "height": of the bounds of a polygon or a polyline.
/// - "rotation": the direction of a polygon's first edge, or from end to end of a polyline or a capsule.
/// - "length": between a capsule's ends.
/// - "speed" and "heading": a ball's velocity, as a size and degrees clockwise from the right.
///
/// Nothing if the shape has no such number.
std::optional<double> measureOf(const Geometry& geometry, std::string_view name);

/// A shape that has no such number stays as it is. Throws an Error for a size that a shape cannot be given.
Geometry withMeasure(Geometry geometry, std::string_view name, double value);

} // namespace carom
