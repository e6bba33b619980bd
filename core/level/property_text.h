#pragma once

// Custom properties as lines that a user can edit, such as "body.solid = true".

#include "level/door_kind.h"
#include "level/labels.h"

namespace carom {

/// Makes a property with the type that its value suggests: bool, int, float or string.
CustomProperty propertyWith(std::string name, std::string value);

/// The properties as text, with a line for each value. A list's items are numbered from 1, as in "tags.1 =
/// wall". A line break within a value is written as \x0a.
std::string textOf(const std::vector<CustomProperty>& properties);

/// Parses lines in the form that textOf() writes. A line that stayed the same leaves its property exactly as
/// it was in `old`. A new or changed one takes its type from `old` or else from `inherited`, whose classes
/// are among `types`. Throws an Error for a line that is no property, or whose value does not suit that type.
std::vector<CustomProperty> propertiesFrom(std::string_view text, const std::vector<CustomProperty>& old,
                                           const std::vector<CustomProperty>& inherited,
                                           const CustomTypes& types);

/// An object's `own` labels, in which the property of `field` has the value `field.whole`. Throws an Error if
/// the field is no property, or its type cannot hold the value.
Labels withField(Labels own, const Capture& field, const std::vector<CustomProperty>& inherited,
                 const CustomTypes& types);

} // namespace carom
