#include "scene/edit.h"

#include "geometry/basics.h"
#include "scene/ids.h"
#include "scene/limits.h"
#include "scene/validation.h"
#include "text/text.h"

#include <utility>

namespace carom {
namespace {

std::vector<IndexedShape> takeOut(std::vector<Shape>& shapes, const std::vector<Index>& indices) {
    std::vector<IndexedShape> taken;
    if (indices.empty())
        return taken;
    std::size_t kept = indices[0];
    for (Index index = indices[0]; index < shapes.size(); ++index) {
        if (taken.size() < indices.size() && indices[taken.size()] == index)
            taken.push_back({index, std::move(shapes[index])});
        else
            shapes[kept++] = std::move(shapes[index]);
    }
    shapes.resize(kept);
    return taken;
}

void putIn(std::vector<Shape>& shapes, std::vector<IndexedShape> added) {
    std::size_t unmoved = shapes.size();
    shapes.resize(shapes.size() + added.size());
    for (std::size_t index = shapes.size(); !added.empty();) {
        if (added.back().index == --index) {
            shapes[index] = std::move(added.back().shape);
            added.pop_back();
        } else {
            shapes[index] = std::move(shapes[--unmoved]);
        }
    }
}

// These blank the members that cannot affect a run. A new member is assumed to affect it.

Shape physicsOf(Shape shape) {
    shape.name = shape.color = shape.tile = shape.unknownKeys = "";
    shape.visible = shape.locked = false;
    return shape;
}

Settings physicsOf(Settings settings) {
    settings.collision.touching = {};
    settings.title = settings.description = "";
    settings.unit = {};
    settings.notes.clear();
    settings.view.reset();
    if (settings.simulation.bounce == BounceMode::Exact)
        settings.simulation.fps = 0;
    std::erase_if(settings.layers, [](const Layer& layer) { return layer.ignores.empty(); });
    for (Layer& layer : settings.layers)
        layer.visible = layer.locked = false;
    return settings;
}

} // namespace

Edit apply(Scene& scene, Edit edit) {
    assert(edit.replaced.empty() || !edit.isStructural());
    assert(isRising(indicesOf(edit.replaced)) && isRising(edit.removed) &&
           isRising(indicesOf(edit.inserted)));
    Edit undo;
    if (edit.settings)
        undo.settings = std::exchange(scene.settings, std::move(*edit.settings));
    for (IndexedShape& change : edit.replaced)
        std::swap(scene.shapes[change.index], change.shape);
    undo.replaced = std::move(edit.replaced);
    undo.inserted = takeOut(scene.shapes, edit.removed);
    undo.removed = indicesOf(edit.inserted);
    putIn(scene.shapes, std::move(edit.inserted));
    return undo;
}

Edit addition(const Scene& scene, std::vector<Shape> shapes) {
    assignIds(shapes, scene.shapes);
    Edit edit;
    for (Shape& shape : shapes)
        edit.inserted.push_back(
            {static_cast<Index>(scene.shapes.size() + edit.inserted.size()), std::move(shape)});
    return edit;
}

std::vector<Index> indicesOf(const std::vector<IndexedShape>& shapes) {
    return listOf(shapes, [](const IndexedShape& shape) { return shape.index; });
}

void validate(const Scene& scene, const Edit& edit) {
    if (edit.settings)
        validate(*edit.settings);
    if (scene.shapes.size() + edit.inserted.size() - edit.removed.size() > limits::shapes)
        throw Error(concat("a scene holds at most ", limits::shapes, " shapes"));
    for (const IndexedShape& added : edit.inserted)
        validate(added.shape);
    for (const IndexedShape& change : edit.replaced) {
        validate(change.shape);
        const std::string& id = change.shape.id;
        if (id.empty())
            throw Error("a shape needs an id");
        if (id != scene.shapes[change.index].id &&
            std::any_of(scene.shapes.begin(), scene.shapes.end(),
                        [&](const Shape& shape) { return shape.id == id; }))
            throw Error("another shape has the id " + inQuotes(id));
    }
}

std::set<std::string> newIds(const Scene& scene, const Edit& undo) {
    std::set<std::string> ids;
    for (const Index added : undo.removed)
        ids.insert(scene.shapes[added].id);
    for (const IndexedShape& old : undo.inserted)
        ids.erase(old.shape.id); // It was only reordered.
    for (const IndexedShape& old : undo.replaced)
        if (old.shape.id != scene.shapes[old.index].id)
            ids.insert(scene.shapes[old.index].id);
    return ids;
}

bool changesAnything(const Scene& scene, const Edit& edit) {
    return edit.isStructural() || (edit.settings && *edit.settings != scene.settings) ||
           std::any_of(edit.replaced.begin(), edit.replaced.end(), [&](const IndexedShape& change) {
               return change.shape != scene.shapes[change.index];
           });
}

bool changesRun(const Scene& scene, const Edit& edit) {
    return edit.isStructural() || (edit.settings && physicsOf(*edit.settings) != physicsOf(scene.settings)) ||
           std::any_of(edit.replaced.begin(), edit.replaced.end(), [&](const IndexedShape& change) {
               return physicsOf(change.shape) != physicsOf(scene.shapes[change.index]);
           });
}

} // namespace carom
