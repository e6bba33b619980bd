#pragma once

#include <carom/scene.h>

#include <span>

namespace carom {

/// Gives an id such as "rect3" to each of `shapes` that has none, or has one that `existing` uses.
void assignIds(std::span<Shape> shapes, std::span<const Shape> existing = {});

} // namespace carom
