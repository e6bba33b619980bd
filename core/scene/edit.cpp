#include "scene/edit.h"

#include "geometry/basics.h"
#include "scene/ids.h"
#include "scene/limits.h"
#include "scene/validation.h"
#include "text/text.h"

#include <unordered_set>
#include <utility>

namespace carom {
namespace {

// Each copyLooks() copies the members that cannot affect a run. A new member is assumed to affect it.

void copyLooks(Shape& shape, const Shape& model) {
    shape.name = model.name;
    shape.color = model.color;
    shape.tile = model.tile;
    shape.unknownKeys = model.unknownKeys;
    shape.visible = model.visible;
    shape.locked = model.locked;
}

/// Copies the settings that cannot affect a run, except for the layers, which are left to the caller.
void copyLooks(Settings& settings, const Settings& model) {
    settings.collision.touching = model.collision.touching;
    if (settings.simulation.bounce == BounceMode::Exact)
        settings.simulation.fps = model.simulation.fps;
    settings.title = model.title;
    settings.description = model.description;
    settings.unit = model.unit;
    settings.notes = model.notes;
    settings.view = model.view;
    settings.images = model.images;
    settings.yUp = model.yUp;
    settings.sliders = model.sliders;
    settings.world.color = model.world.color;
}

Shape physicsOf(Shape shape) {
    copyLooks(shape, {});
    return shape;
}

Settings physicsOf(Settings settings) {
    copyLooks(settings, {});
    std::erase_if(settings.layers, [](const Layer& layer) { return layer.ignores.empty(); });
    for (Layer& layer : settings.layers)
        layer.visible = layer.locked = false;
    return settings;
}

/// The scene after an edit, with only the shapes that its joints name.
Scene jointedPartAfter(const Scene& scene, const Edit& edit) {
    const Settings& settings = edit.settings ? *edit.settings : scene.settings;
    Scene part{{.simulation = settings.simulation, .joints = settings.joints}};
    std::unordered_set<std::string_view> named;
    for (const Joint& joint : settings.joints)
        named.insert({joint.a, joint.b});
    const std::vector<Index> replaced = indicesOf(edit.replaced);
    for (Index index = 0; index < scene.shapes.size(); ++index)
        if (named.contains(scene.shapes[index].id) && !std::ranges::binary_search(replaced, index) &&
            !std::ranges::binary_search(edit.removed, index))
            part.shapes.push_back(scene.shapes[index]);
    for (const IndexedShape& given : edit.isStructural() ? edit.inserted : edit.replaced)
        if (named.contains(given.shape.id))
            part.shapes.push_back(given.shape);
    return part;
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
    for (const Index index : edit.removed)
        undo.inserted.push_back({index, std::move(scene.shapes[index])});
    undo.removed = indicesOf(edit.inserted);
    Renumbering(scene.shapes.size(), edit.removed, undo.removed).shift(scene.shapes);
    for (IndexedShape& added : edit.inserted)
        scene.shapes[added.index] = std::move(added.shape);
    return undo;
}

Edit addition(const Scene& scene, std::vector<Shape> shapes) {
    Edit edit{.origins = listOf(shapes, [](const Shape& shape) { return shape.id; })};
    assignIds(shapes, scene.shapes);
    for (Shape& shape : shapes)
        edit.inserted.push_back(
            {static_cast<Index>(scene.shapes.size() + edit.inserted.size()), std::move(shape)});
    return edit;
}

std::vector<Index> indicesOf(const std::vector<IndexedShape>& shapes) {
    return listOf(shapes, [](const IndexedShape& shape) { return shape.index; });
}

Renumbering renumberingOf(const Scene& scene, const Edit& undo) {
    return {scene.shapes.size() + undo.inserted.size() - undo.removed.size(), indicesOf(undo.inserted),
            undo.removed};
}

void validate(const Scene& scene, const Edit& edit) {
    validateAllButJoints(scene, edit);
    validateJoints(scene, edit);
}

void validateAllButJoints(const Scene& scene, const Edit& edit) {
    if (edit.settings)
        validate(*edit.settings);
    if (scene.shapes.size() + edit.inserted.size() - edit.removed.size() > limits::shapes)
        throw Error(concat("a scene holds at most ", limits::shapes, " shapes"));
    const SimulationSettings& simulation = (edit.settings ? *edit.settings : scene.settings).simulation;
    if (simulation != scene.settings.simulation) {
        const std::vector<Index> replaced = indicesOf(edit.replaced);
        for (Index index = 0; index < scene.shapes.size(); ++index)
            if (const Shape& shape = scene.shapes[index]; (shape.drive || shape.body || shape.sticky) &&
                                                          !std::ranges::binary_search(replaced, index) &&
                                                          !std::ranges::binary_search(edit.removed, index))
                within(concat("shape ", inQuotes(shape.id)), [&] { validate(shape, simulation); });
    }
    for (const IndexedShape& added : edit.inserted) {
        validate(added.shape);
        validate(added.shape, simulation);
    }
    for (const IndexedShape& change : edit.replaced) {
        validate(change.shape);
        validate(change.shape, simulation);
        const std::string& id = change.shape.id;
        if (id.empty())
            throw Error("a shape needs an id");
        if (id != scene.shapes[change.index].id &&
            std::any_of(scene.shapes.begin(), scene.shapes.end(),
                        [&](const Shape& shape) { return shape.id == id; }))
            throw Error("another shape has the id " + inQuotes(id));
    }
}

void validateJoints(const Scene& scene, const Edit& edit) {
    if (!(edit.settings ? *edit.settings : scene.settings).joints.empty())
        validateJoints(jointedPartAfter(scene, edit));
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

Edit difference(const Scene& from, const Scene& to) {
    Edit edit{.hasFittedJoints = true};
    if (from.settings != to.settings)
        edit.settings = to.settings;
    const auto count = [](const Scene& scene) { return static_cast<Index>(scene.shapes.size()); };
    if (count(from) == count(to)) {
        for (Index index = 0; index < count(to); ++index)
            if (from.shapes[index] != to.shapes[index])
                edit.replaced.push_back({index, to.shapes[index]});
        return edit;
    }
    // A shape stays if it is unchanged, and is not out of order with those that have stayed so far.
    const ShapeMatch match(to, from);
    Index next = 0;
    for (Index index = 0; index < count(to); ++index) {
        if (const std::optional<Index> old = match(index);
            old && *old >= next && from.shapes[*old] == to.shapes[index]) {
            for (; next < *old; ++next)
                edit.removed.push_back(next);
            ++next;
        } else {
            edit.inserted.push_back({index, to.shapes[index]});
        }
    }
    while (next < count(from))
        edit.removed.push_back(next++);
    return edit;
}

Scene withLooksOf(Scene scene, const Scene& model) {
    copyLooks(scene.settings, model.settings);
    std::vector<Layer> layers = model.settings.layers;
    for (Layer& layer : layers)
        layer.ignores.clear();
    for (const Layer& own : scene.settings.layers) {
        const auto same = std::find_if(layers.begin(), layers.end(),
                                       [&](const Layer& layer) { return layer.name == own.name; });
        if (same != layers.end())
            same->ignores = own.ignores;
        else if (!own.ignores.empty())
            layers.push_back(own);
    }
    scene.settings.layers = std::move(layers);
    const ShapeMatch match(scene, model);
    for (Index index = 0; index < scene.shapes.size(); ++index)
        if (const std::optional<Index> other = match(index))
            copyLooks(scene.shapes[index], model.shapes[*other]);
    return scene;
}

} // namespace carom
