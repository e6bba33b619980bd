#pragma once

#include "scene/renumbering.h"

#include <carom/scene.h>

#include <set>

namespace carom {

struct IndexedShape {
    Index index = 0;
    Shape shape;
};

/// Any change to a scene. It either replaces shapes, or removes and inserts them; not both.
/// Each list is in rising order.
struct Edit {
    std::vector<IndexedShape> replaced{};
    std::vector<Index> removed{};
    std::vector<IndexedShape> inserted{}; ///< With the indices that they have afterwards.
    std::optional<Settings> settings{};
    /// For each inserted shape, the id that it came with. A copy has that of its original. It may be empty.
    std::vector<std::string> origins{};

    bool isStructural() const { return !removed.empty() || !inserted.empty(); }
};

/// Carries out `edit`, and returns the edit that undoes it.
Edit apply(Scene& scene, Edit edit);

/// Appends shapes, with new ids where theirs are missing or taken.
Edit addition(const Scene& scene, std::vector<Shape> shapes);

/// Throws an Error if the edit would leave a valid scene invalid.
void validate(const Scene& scene, const Edit& edit);

/// The ids that the edit with the inverse `undo` has brought into the scene.
std::set<std::string> newIds(const Scene& scene, const Edit& undo);
/// How the edit with the inverse `undo` has changed the indices of the scene's shapes.
Renumbering renumberingOf(const Scene& scene, const Edit& undo);

std::vector<Index> indicesOf(const std::vector<IndexedShape>& shapes);

/// Whether carrying it out would change anything.
bool changesAnything(const Scene& scene, const Edit& edit);
/// Whether it could change a run, or the ids by which a run is told. Colours and names cannot.
bool changesRun(const Scene& scene, const Edit& edit);

/// The edit that turns one scene into the other.
Edit difference(const Scene& from, const Scene& to);

/// `scene`, with all that cannot change a run taken from `model`: names, colours, notes and the like.
Scene withLooksOf(Scene scene, const Scene& model);

} // namespace carom
