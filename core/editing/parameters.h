// Reads and sets each Parameter, in the scene's own axes. A value is empty if its owner has no such number,
// or leaves it unset. Setting a number that the owner cannot have changes nothing.

#pragma once

#include "editing/axes.h"
#include "geometry/convex.h"
#include "scene/edit.h"
#include "scene/parameter.h"

namespace carom {

Dimension dimensionOf(Parameter parameter);

/// The values that the scene's format allows.
Interval rangeOf(Parameter parameter);

std::optional<double> valueOf(const Shape& shape, Parameter parameter);
/// The joint must be filledIn().
std::optional<double> valueOf(const Joint& joint, Parameter parameter);
std::optional<double> valueOf(const Settings& settings, Parameter parameter);

/// With `yUp`, a new height keeps the bottom in place, and otherwise the top. Throws an Error for a value
/// that the shape cannot be given.
void setValue(Shape& shape, Parameter parameter, std::optional<double> value, bool yUp);
void setValue(Joint& joint, Parameter parameter, std::optional<double> value);
void setValue(Settings& settings, Parameter parameter, std::optional<double> value);

/// The number of a valid slider as the scene starts. A shape that leaves it unset has the scene's.
std::optional<double> valueOf(const Scene& scene, const Slider& slider);

/// A range for a new slider that has `value`: round numbers on both sides of it.
Interval usualRange(Parameter parameter, double value, const Settings& settings);

/// The edit, with the sliders following the shapes that it renames, and without those whose shapes or joints
/// it removes.
Edit withSliders(const Scene& scene, Edit edit);

} // namespace carom
