// Completes a user's edits of a map's scene, so that they are ones that the map's files can hold.

#include "geometry/shapes.h"
#include "level/linked_changes.h"
#include "level/map_scene.h"
#include "scene/body.h"
#include "scene/ids.h"

#include <carom/error.h>

#include <set>
#include <utility>

namespace carom {
namespace {

constexpr const char* filledCellRefusal =
    "this cell is solid by a rule; double-click it to draw its tile's shape, or paint the map in Tiled";

bool isPlainObject(const TileMap& map, const Site& site) {
    return !site.isInMap() || entityAt(map, site).kind == Traits::Kind::Object;
}

} // namespace

bool MapScene::isTileLayer(const std::string& name) const {
    return !objectLayerNamed(*map_, name) && std::ranges::count(map_->layers, name, &MapLayer::name) > 0;
}

bool MapScene::isSolid(const Shape& shape, const Site& site, const LevelState& state) const {
    return judge(traitsOf(shape, site, state), resolved(state)).role == Role::Solid;
}

/// Gives a new shape the layer, name and labels of the first of `styles` that makes it solid. A shape that
/// already names an object layer stays on it, and is a wall only if a style for that layer makes it one. A
/// point only gets a layer.
void MapScene::makeWall(Shape& shape, std::span<const WallStyle> styles, LevelState& state) const {
    const Shape given = shape;
    const bool hasLayer = !shape.layer.empty() && !isTileLayer(shape.layer);
    const auto take = [&](const WallStyle& style) {
        shape.layer = style.layer;
        shape.name = given.name.empty() ? style.name : given.name;
        state.labels[shape.id] = style.labels;
        return isSolid(shape, siteOf(shape), state);
    };
    if (typeOf(shape.geometry) == ShapeType::Point) {
        const auto first = std::ranges::find_if(map_->layers, [](const MapLayer& layer) {
            return layer.kind == MapLayer::Kind::Objects && !layer.name().empty();
        });
        shape.layer = hasLayer ? shape.layer : first == map_->layers.end() ? "markers" : first->name();
        return;
    }
    if (std::ranges::any_of(styles, [&](const WallStyle& style) {
            return (!hasLayer || style.layer == given.layer) && take(style);
        }))
        return;
    take(hasLayer ? WallStyle{given.layer} : markedWallStyle(*map_));
    if (std::optional<Selectors>& solid = state.rules.solid;
        !hasLayer && solid && std::ranges::count(*solid, drawnWalls()) == 0)
        solid->push_back(drawnWalls());
}

/// Extends `edit` to add the shape's layer if the scene lacks it, and makes the shape a sensor unless the
/// rules find it solid.
void MapScene::settleIn(Shape& shape, const Scene& scene, const LevelState& state, Edit& edit) const {
    if (isFree(shape))
        return;
    if (const Settings& settings = edit.settings ? *edit.settings : scene.settings;
        !shape.layer.empty() && !hasLayer(settings, shape.layer)) {
        edit.settings = Settings(settings);
        edit.settings->layers.push_back({shape.layer});
    }
    shape.sensor = !isSolid(shape, siteOf(shape), state);
}

Edit MapScene::completedReplacement(const Scene& scene, std::span<const Site> sites, LevelState& state,
                                    Edit edit) const {
    std::vector<Change> wanted;
    std::map<Index, Shape> shapes;
    std::map<Index, std::string> names; // By entity.
    for (auto& [index, shape] : std::exchange(edit.replaced, {})) {
        const Shape& old = scene.shapes[index];
        if (shape.id != old.id && (sites[index].isInMap() || sites_.contains(shape.id)))
            throw Error("the ids of a map's shapes are Tiled's");
        if (isFree(shape) != isFree(old))
            throw Error("a map holds only fixed shapes; save it as a scene first");
        if (shape.layer != old.layer && !isFree(shape) &&
            (!isPlainObject(*map_, sites[index]) || isTileLayer(shape.layer)))
            throw Error("only Tiled can move a tile to another layer, and a tile layer holds no objects");
        if (state.copies.contains(old.id))
            state.copies[shape.id] = state.copies[old.id];
        if (state.labels.contains(old.id))
            state.labels[shape.id] = state.labels[old.id];
        const bool isNamedAnew = shape.name != old.name || shape.layer != old.layer;
        if (!sites[index].isInMap() && shape.layer.empty() && !old.layer.empty() && !isFree(shape))
            makeWall(shape,
                     wallStylesFor(*map_, censusOf(scene, sites, state), resolved(state), !state.rules.solid),
                     state);
        if (isNamedAnew &&
            (!sites[index].isInMap() || entityAt(*map_, sites[index]).kind != Traits::Kind::Cell))
            settleIn(shape, scene, state, edit);
        if (shape.name != old.name && sites[index].isInMap() &&
            entityAt(*map_, sites[index]).kind == Traits::Kind::TileObject)
            names[map_->parts[sites[index].part].entity] = shape.name;
        if (shape.geometry != old.geometry)
            wanted.push_back({index, std::exchange(shape.geometry, old.geometry)});
        shapes.emplace(index, std::move(shape));
    }
    // All the shapes of a tile object have its name.
    for (Index index = 0; index < sites.size() && !names.empty(); ++index)
        if (const auto name =
                sites[index].isInMap() ? names.find(map_->parts[sites[index].part].entity) : names.end();
            name != names.end()) {
            Shape& shape = shapes.try_emplace(index, scene.shapes[index]).first->second;
            shape.name = name->second;
            settleIn(shape, scene, state, edit);
        }
    LinkedChanges linked = withLinked(
        *map_, sites, state.moved,
        [&](Index index) -> const Geometry& { return scene.shapes[index].geometry; }, wanted);
    if (linked.changes.empty() && !wanted.empty() && isFilledCell(*map_, sites[wanted[0].collider]))
        throw Error(filledCellRefusal);
    state.moved = std::move(linked.moved);
    for (Change& change : linked.changes)
        shapes.try_emplace(change.collider, scene.shapes[change.collider]).first->second.geometry =
            std::move(change.geometry);
    for (auto& [index, shape] : shapes)
        edit.replaced.push_back({index, std::move(shape)});
    return edit;
}

/// Extends a removal: a tile's shape is removed from every placement, and a tile object is removed with all
/// its shapes.
void MapScene::completeRemoval(const Scene& scene, std::span<const Site> sites, LevelState& state,
                               Edit& edit) const {
    std::set<Index> sources;
    std::vector<bool> isRemoved(scene.shapes.size());
    for (const Index index : edit.removed) {
        if (isPlainObject(*map_, sites[index]))
            isRemoved[index] = true;
        else if (const Part& part = map_->parts[sites[index].part];
                 part.traits.kind == Traits::Kind::TileObject)
            state.moved[part.entity] = std::nullopt;
        else if (!part.traits.isFill)
            sources.insert(part.source);
    }
    edit.removed.clear();
    std::map<Index, bool> bared; // By entity: whether it loses its last shape.
    for (Index index = 0; index < sites.size(); ++index) {
        const Part* part = sites[index].isInMap() ? &map_->parts[sites[index].part] : nullptr;
        const auto move = part ? state.moved.find(part->entity) : state.moved.end();
        if (isRemoved[index] || (part && sources.contains(part->source)) ||
            (move != state.moved.end() && !move->second))
            edit.removed.push_back(index);
        else if (part && !sources.empty())
            bared[part->entity] = false;
        if (part && sources.contains(part->source) && (move == state.moved.end() || move->second))
            bared.emplace(part->entity, true);
    }
    if (edit.removed.empty())
        throw Error(filledCellRefusal);
    for (const auto& [entity, isBare] : bared) {
        Traits traits = map_->parts[map_->entities[entity].firstPart].traits;
        traits.isFill = true;
        traits.isPoint = false;
        if (isBare && judge(traits, resolved(state)).role == Role::Solid)
            throw Error(concat("without a shape, the tile ", inQuotes(traits.tile),
                               " would fill its cell, since a rule makes it solid"));
    }
}

/// Completes the shapes that `edit` inserts. A copy of an object inherits from that object. Any other shape
/// but a ball, including a copy of a cell's shape, becomes a plain object styled as a wall.
void MapScene::completeInsertion(const Scene& scene, std::span<const Site> sites, LevelState& state,
                                 Edit& edit) const {
    std::unordered_map<std::string_view, const Shape*> objects;
    for (Index index = 0; index < sites.size(); ++index)
        if (!sites[index].isInMap() || entityAt(*map_, sites[index]).kind != Traits::Kind::Cell)
            objects[scene.shapes[index].id] = &scene.shapes[index];
    // A shape that is pasted from another map can have any id, so its name and layer must fit too.
    const auto isCopyOf = [&](const std::string& id, const Shape& copy) {
        const Site site = originOf(id, siteOf({id, {}}), state.copies);
        if (site.isInMap() ? entityAt(*map_, site).kind == Traits::Kind::Cell : !state.labels.contains(id))
            return false;
        const Shape model = objects.contains(id) ? *objects[id]
                            : site.isInMap()     ? shapeAt(*map_, site)
                                                 : copy;
        return model.name == copy.name && model.layer == copy.layer;
    };
    std::vector<Shape> shapes = listOf(edit.inserted, [](const IndexedShape& added) { return added.shape; });
    std::vector<bool> areCopies(shapes.size());
    for (std::size_t added = 0; added < shapes.size(); ++added) {
        Shape& shape = shapes[added];
        areCopies[added] = added < edit.origins.size() && isCopyOf(edit.origins[added], shape);
        if (const auto known = sites_.find(shape.id);
            known != sites_.end() && !isPlainObject(*map_, known->second))
            shape.id.clear();
        shape.tile.clear();
    }
    assignIds(shapes, scene.shapes);
    const LevelState before = state;
    std::optional<std::vector<WallStyle>> styles;
    for (std::size_t added = 0; added < shapes.size(); ++added) {
        Shape& shape = shapes[added];
        state.copies.erase(shape.id);
        state.labels.erase(shape.id);
        if (areCopies[added]) {
            const Shape original{edit.origins[added], {}};
            if (const Site origin = originOf(original.id, siteOf(original), before.copies); origin.isInMap())
                state.copies[shape.id] = origin.part;
            if (before.labels.contains(original.id))
                state.labels[shape.id] = before.labels.at(original.id);
        } else if (!isFree(shape)) {
            if (!styles)
                styles =
                    wallStylesFor(*map_, censusOf(scene, sites, state), resolved(state), !state.rules.solid);
            makeWall(shape, *styles, state);
        }
        settleIn(shape, scene, state, edit);
        edit.inserted[added].shape = std::move(shape);
    }
}

Edit MapScene::relabelled(const Scene& scene, std::span<const Site> sites, LevelState& state,
                          std::span<const Index> shapes, const std::function<void(Labels&)>& change) const {
    std::set<Index> entities;
    for (const Index shape : shapes) {
        if (isFree(scene.shapes[shape]) ||
            (sites[shape].isInMap() && entityAt(*map_, sites[shape]).kind == Traits::Kind::Cell))
            throw Error("only an object has a class and properties of its own");
        if (sites[shape].isInMap())
            entities.insert(map_->parts[sites[shape].part].entity);
    }
    Edit roles;
    for (Index index = 0; index < sites.size(); ++index) {
        // All the shapes of a tile object have its labels.
        if (!(sites[index].isInMap() ? entities.contains(map_->parts[sites[index].part].entity)
                                     : std::ranges::binary_search(shapes, index)))
            continue;
        Shape shape = scene.shapes[index];
        Labels labels = ownLabelsOf(*map_, shape.id, sites[index], state.copies, state.labels);
        change(labels);
        if (sites[index].isInMap() && labels == entityAt(*map_, sites[index]).own)
            state.labels.erase(shape.id);
        else
            state.labels[shape.id] = std::move(labels);
        shape.sensor = !isSolid(shape, siteOf(shape), state);
        roles.replaced.push_back({index, std::move(shape)});
    }
    return roles;
}

Edit MapScene::completed(const Scene& scene, std::span<const Site> sites, LevelState& state,
                         Edit edit) const {
    if (edit.settings && edit.settings->unit != scene.settings.unit)
        throw Error("a map is measured in pixels");
    for (const MapLayer& layer : map_->layers)
        if (edit.settings && hasLayer(scene.settings, layer.name()) &&
            !hasLayer(*edit.settings, layer.name()))
            throw Error("only Tiled can rename or remove a map's own layers");
    if (!edit.isStructural())
        return completedReplacement(scene, sites, state, std::move(edit));
    if (edit.inserted.empty()) {
        completeRemoval(scene, sites, state, edit);
    } else if (edit.removed.empty()) {
        completeInsertion(scene, sites, state, edit);
    }
    return edit;
}

} // namespace carom
