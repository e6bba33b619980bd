// The numbers by which a user sees and sets a shape.
#pragma once

#include <carom/scene.h>

#include <string_view>

namespace carom {

/// The value of one of a shape's measures, or nothing if the shape has no such measure. `name` is a key of
/// the scene file, such as "radius", or one of these:
/// - "x" and "y": any shape's anchor.
/// - "width" and "height": of the bounds of a polygon or a polyline.
/// - "rotation": the direction in degrees of a polygon's first edge, or from end to end of a polyline or a
///   capsule.
/// - "length": between a capsule's ends.
/// - "speed" and "heading": a ball's velocity, as a size and degrees clockwise from the right.
std::optional<double> measureOf(const Geometry& geometry, std::string_view name);

/// The shape with the measure `name` (see measureOf()) set to `value`. A shape without that measure stays as
/// it is. Throws an Error for a value that the shape cannot be given.
Geometry withMeasure(Geometry geometry, std::string_view name, double value);

/// As for its geometry. A body also has a ball's "mass", "vx", "vy", "speed" and "heading" and, if it turns,
/// "spin" and "angle". Setting the angle turns it about its centre of mass.
std::optional<double> measureOf(const Shape& shape, std::string_view name);
Shape withMeasure(Shape shape, std::string_view name, double value);

} // namespace carom
