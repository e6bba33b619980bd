#pragma once

#include "editing/joint_edits.h"

namespace carom {

/// Some shapes and their joints, as they are copied.
struct Clipping {
    std::vector<Shape> shapes;
    std::vector<Joint> joints{};

    void moveBy(Vec2 offset);
};

/// Those of the scene's joints that go with copies of the shapes with these ids. An end on an obstacle that
/// is not among them becomes an end in the world.
std::vector<Joint> jointsAmong(const Scene& scene, const std::set<std::string>& shapes);
/// An edit that appends the clippings, with new ids where theirs are missing or taken.
Edit addition(const Scene& scene, std::vector<Clipping> clippings);

} // namespace carom
