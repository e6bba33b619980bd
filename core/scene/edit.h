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
    /// For each inserted shape, the id that it had before it got a unique one: for a copy, the id of its
    /// original. The list may be empty.
    std::vector<std::string> origins{};
    bool hasFittedJoints = false; ///< The scene's joints, or those in `settings`, already fit the new shapes.

    bool isStructural() const { return !removed.empty() || !inserted.empty(); }
};

/// Carries out `edit`, and returns the edit that undoes it.
Edit apply(Scene& scene, Edit edit);

/// An edit that appends `shapes`, with new ids where theirs are missing or taken.
Edit addition(const Scene& scene, std::vector<Shape> shapes);

/// Throws an Error if the edit would leave a valid scene invalid.
void validate(const Scene& scene, const Edit& edit);
/// validate() in two steps, between which the joints can be fitted to the new shapes.
void validateAllButJoints(const Scene& scene, const Edit& edit);
void validateJoints(const Scene& scene, const Edit& edit);

/// The ids that an edit has brought into `scene`. `undo` is what apply() returned for that edit.
std::set<std::string> newIds(const Scene& scene, const Edit& undo);
/// How an edit has changed the indices of the shapes of `scene`. `undo` is what apply() returned for that
/// edit.
Renumbering renumberingOf(const Scene& scene, const Edit& undo);

std::vector<Index> indicesOf(const std::vector<IndexedShape>& shapes);

/// Whether applying the edit would change the scene at all.
bool changesAnything(const Scene& scene, const Edit& edit);
/// Whether the edit could change a run, or the ids by which a run's results are reported. Colours and names
/// cannot.
bool changesRun(const Scene& scene, const Edit& edit);

/// The edit that turns one scene into the other.
Edit difference(const Scene& from, const Scene& to);

/// `scene`, with all that cannot change a run taken from `model`: names, colours, notes and the like.
Scene withLooksOf(Scene scene, const Scene& model);

} // namespace carom
