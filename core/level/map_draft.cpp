#include "level/map_draft.h"

#include "geometry/congruence.h"
#include "geometry/shapes.h"
#include "level/linked_changes.h"
#include "scene/body.h"
#include "scene/ids.h"
#include "system/paths.h"

namespace carom {
namespace {

Geometry inTilesFrame(const Source& source) {
    return transformed(source.outline, source.place, mapFlatness);
}

std::map<std::string, Geometry> tileShapesAsRead(const TileMap& map, std::span<const std::string> keys) {
    std::map<std::string, Geometry> shapes;
    for (Index source = 0; source < keys.size(); ++source)
        if (!keys[source].empty())
            shapes[keys[source]] = inTilesFrame(map.sources[source]);
    return shapes;
}

/// A copy of `shape` that takes from `model` every member that a map cannot hold, such as the colour.
Shape dressedAs(const Shape& shape, Shape model) {
    model.id = shape.id;
    model.geometry = shape.geometry;
    model.name = shape.name;
    model.layer = shape.layer;
    model.sensor = shape.sensor;
    model.tile = shape.tile;
    model.rounding = shape.rounding;
    return model;
}

DraftObject objectAsRead(const TileMap& map, const Entity& entity, const MovedObjects& moved) {
    DraftObject object{shapeAt(map, {entity.firstPart}, moved), true, entity.own,
                       labelsWithTemplate(map, entity, entity.own)};
    object.shape.id = entity.id;
    if (entity.kind == Traits::Kind::TileObject)
        object.frame = frameOf(map, entity.firstPart, moved);
    return object;
}

DraftObject newObjectOf(const Shape& shape, const Level& level, const SavedIds& ids) {
    const TileMap& map = *level.map;
    const Labels& labels = ownLabelsOf(map, shape.id, {}, level.copies, level.labels);
    DraftObject object{shape, ids.contains(shape.id), labels, labels};
    object.shape.id = object.isInFile ? ids.at(shape.id) : shape.id;
    if (const auto copy = level.copies.find(shape.id); copy != level.copies.end()) {
        const Entity& original = entityAt(map, {copy->second});
        object.original = original.id;
        object.wholeLabels = labelsWithTemplate(map, original, labels);
        if (const std::optional<Affine> motion = motionOfCopy(map, copy->second, shape.geometry)) {
            object.frame = listOf(frameOf(map, copy->second), *motion);
            object.shape.tile = map.parts[copy->second].traits.tile;
        }
    }
    return object;
}

/// Works out what each shape of a map's scene becomes.
class DraftReader {
public:
    DraftReader(const MapDraft& draft, const MapScene& links, LevelState& state)
        : draft_(draft), links_(links), map_(links.map()), state_(state), keys_(tileShapeKeys(map_)),
          ofEntities_(map_.entities.size()) {
        for (const Shape& cell : draft.cells)
            cells_[cell.id] = &cell;
        for (const DraftObject& object : draft.objects)
            if (object.isInFile)
                unplaced_.emplace(object.shape.id, &object);
        for (Index index = 0; index < map_.entities.size(); ++index)
            if (map_.entities[index].kind != Traits::Kind::Cell)
                place(index);
    }

    /// What the draft makes of one of the map's shapes. Empty if the draft deletes it.
    std::optional<Shape> shapeFor(Shape shape, const Site& site) {
        const Part& part = map_.parts[site.part];
        const Entity& entity = map_.entities[part.entity];
        const DraftObject* object = ofEntities_[part.entity];
        if (entity.kind != Traits::Kind::Cell && !object)
            return std::nullopt;
        if (entity.kind == Traits::Kind::Object) {
            if (!isSameOutline(shape.geometry, object->shape.geometry))
                shape.geometry = object->shape.geometry;
            shape.layer = object->shape.layer;
        } else if (part.source == noIndex) {
            shape.geometry =
                geometryAt(map_, site, state_.moved,
                           shape.sensor ? std::span<const Vec2>() : ruleShapeOf(part.traits, state_.rules));
        } else if (const auto own = draft_.tileShapes.find(keys_[part.source]);
                   own == draft_.tileShapes.end()) {
            return std::nullopt;
        } else {
            shape.geometry = own->second == inTilesFrame(map_.sources[part.source])
                                 ? geometryAt(map_, site, state_.moved)
                                 : transformed(own->second, frameAt(map_, site, state_.moved), mapFlatness);
        }
        if (!object)
            return cells_.contains(shape.id) ? dressedAs(shape, *cells_[shape.id]) : shape;
        shape.name = object->shape.name;
        if (object->labels != entity.own)
            state_.labels[shape.id] = object->labels;
        return withRole(dressedAs(shape, object->shape), site);
    }

    /// Shapes for the draft's objects that the map lacks. They get ids that no shape in `taken` has.
    std::vector<Shape> newShapes(std::span<const Shape> taken) {
        std::vector<const DraftObject*> objects;
        std::vector<Shape> shapes;
        for (const DraftObject& object : draft_.objects)
            if (!placed_.contains(&object)) {
                objects.push_back(&object);
                Shape& shape = shapes.emplace_back(object.shape);
                shape.id = links_.siteOf(shape).isInMap() || object.isInFile ? "" : shape.id;
                shape.tile.clear();
            }
        assignIds(shapes, taken);
        for (std::size_t added = 0; added < shapes.size(); ++added) {
            if (isFree(shapes[added]))
                continue;
            const std::optional<Index> original = originalOf(*objects[added]);
            if (original)
                state_.copies[shapes[added].id] = map_.entities[*original].firstPart;
            state_.labels[shapes[added].id] = original ? objects[added]->labels : objects[added]->wholeLabels;
            shapes[added] = withRole(std::move(shapes[added]), {});
        }
        return shapes;
    }

private:
    void place(Index index) {
        const Entity& entity = map_.entities[index];
        // Objects that were merged by hand can share an id. They are then taken in order.
        if (const auto found = unplaced_.lower_bound(entity.id);
            found != unplaced_.end() && found->first == entity.id) {
            placed_.insert(ofEntities_[index] = found->second);
            unplaced_.erase(found);
        }
        byId_.emplace(entity.id, index);
        if (entity.kind != Traits::Kind::TileObject)
            return;
        byTile_.emplace(map_.parts[entity.firstPart].traits.tile, index);
        const Polygon frame{frameOf(map_, entity.firstPart)};
        if (!ofEntities_[index])
            state_.moved[index] = std::nullopt;
        else if (const Polygon wanted{ofEntities_[index]->frame}; wanted != frame)
            if (const std::optional<Affine> motion =
                    wanted.points.empty() ? std::nullopt : affineBetween(frame, wanted))
                state_.moved[index] = motion;
    }

    /// The entity that a new object is a copy of. For a tile object whose original is gone, any other object
    /// with the same tile serves.
    std::optional<Index> originalOf(const DraftObject& object) const {
        if (const auto found = byId_.find(object.original); found != byId_.end())
            return found->second;
        const auto found = object.frame.empty() ? byTile_.end() : byTile_.find(object.shape.tile);
        return found == byTile_.end() ? std::nullopt : std::optional(found->second);
    }

    Shape withRole(Shape shape, const Site& site) const {
        shape.sensor = !links_.isSolid(shape, site, state_);
        return shape;
    }

    const MapDraft& draft_;
    const MapScene& links_;
    const TileMap& map_;
    LevelState& state_;
    std::vector<std::string> keys_;
    /// The draft's object for each entity. Null for a deleted object or a cell.
    std::vector<const DraftObject*> ofEntities_;
    std::multimap<std::string, const DraftObject*> unplaced_;
    std::set<const DraftObject*> placed_;
    std::map<std::string, const Shape*> cells_;
    std::map<std::string, Index> byId_; ///< Entity indices, by object id.
    /// For each tile, the index of the first tile object that shows it.
    std::map<std::string, Index> byTile_;
};

} // namespace

std::vector<std::string> tileShapeKeys(const TileMap& map) {
    std::vector<std::string> keys(map.sources.size());
    std::map<std::string, Index> owners;
    for (Index index = 0; index < map.parts.size(); ++index) {
        const Part& part = map.parts[index];
        if (part.source == noIndex || part.traits.kind == Traits::Kind::Object || !keys[part.source].empty())
            continue;
        const std::string& id = map.sources[part.source].id;
        std::string& key = keys[part.source] = concat(
            part.traits.tile, "/", id.empty() ? concat(index - map.entities[part.entity].firstPart + 1) : id);
        // Two tilesets can have one name, and two shapes one id.
        if (!owners.emplace(key, part.source).second)
            appendAll(key, " ", pathText(map.files[map.entities[part.entity].tileset].filename()), " ",
                      index - map.entities[part.entity].firstPart);
    }
    return keys;
}

std::vector<Vec2> frameOf(const TileMap& map, Index part, const MovedObjects& moved) {
    return listOf(corners(rectOf({{}, entityAt(map, {part}).tileSize})), frameAt(map, {part}, moved));
}

MapDraft draftOf(const TileMap& map) {
    MapDraft draft{{.world = worldOf(map.world)}};
    for (const MapLayer& layer : map.layers)
        draft.settings.layers.push_back({layer.name()});
    for (const Entity& entity : map.entities)
        if (entity.kind != Traits::Kind::Cell)
            draft.objects.push_back(objectAsRead(map, entity, {}));
    draft.tileShapes = tileShapesAsRead(map, tileShapeKeys(map));
    return draft;
}

MapDraft draftOf(const Level& level, const Scene& scene, const SavedIds& ids) {
    const TileMap& map = *level.map;
    const std::vector<std::string> keys = tileShapeKeys(map);
    MapDraft draft{scene.settings, {}, {}, tileShapesAsRead(map, keys)};
    for (const auto& [source, change] : changesIn(level).shapes)
        if (!keys[source].empty() && change.after)
            draft.tileShapes[keys[source]] = *change.after;
        else
            draft.tileShapes.erase(keys[source]);

    std::vector<const Shape*> firstShapes(map.entities.size());
    std::vector<DraftObject> added;
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (const Site& site = level.sites[index]; !site.isInMap())
            added.push_back(newObjectOf(shape, level, ids));
        else if (const Index entity = map.parts[site.part].entity;
                 map.entities[entity].kind != Traits::Kind::Cell)
            firstShapes[entity] = firstShapes[entity] ? firstShapes[entity] : &shape;
        else if (dressedAs(shape, {}) != shape)
            draft.cells.push_back(shape);
    }
    for (Index index = 0; index < map.entities.size(); ++index) {
        const Entity& entity = map.entities[index];
        const Shape* shape = firstShapes[index];
        // A tile object that no rule picks has no shape in the scene, but it has not been deleted.
        const bool isUnseen = entity.kind == Traits::Kind::TileObject &&
                              (!level.moved.contains(index) || level.moved.at(index));
        if (!shape && !isUnseen)
            continue;
        DraftObject& object = draft.objects.emplace_back(objectAsRead(map, entity, level.moved));
        if (!shape)
            continue;
        object.shape = *shape;
        object.shape.id = entity.id;
        object.labels = ownLabelsOf(map, shape->id, {entity.firstPart}, level.copies, level.labels);
        object.wholeLabels = labelsWithTemplate(map, entity, object.labels);
    }
    std::ranges::move(added, std::back_inserter(draft.objects));
    return draft;
}

std::array<Edit, 3> editsToward(const MapDraft& draft, const MapScene& map, const Scene& scene,
                                std::span<const Site> sites, LevelState& state) {
    DraftReader reader(draft, map, state);
    Edit replacement{.settings = draft.settings};
    Edit removal;
    for (Index index = 0; index < scene.shapes.size(); ++index)
        if (std::optional<Shape> shape = reader.shapeFor(scene.shapes[index], sites[index]); !shape)
            removal.removed.push_back(index);
        else if (*shape != scene.shapes[index])
            replacement.replaced.push_back({index, std::move(*shape)});
    Edit insertion;
    for (Shape& shape : reader.newShapes(scene.shapes))
        insertion.inserted.push_back(
            {static_cast<Index>(scene.shapes.size() - removal.removed.size() + insertion.inserted.size()),
             std::move(shape)});

    // The scene's layers keep their order, and the draft's other ones are kept only where they are used.
    std::vector<Layer>& layers = replacement.settings->layers = scene.settings.layers;
    const auto find = [](auto& among, const std::string& name) {
        return std::ranges::find(among, name, &Layer::name);
    };
    for (const DraftObject& object : draft.objects)
        if (const std::string& name = object.shape.layer; !name.empty() && find(layers, name) == layers.end())
            layers.push_back({name});
    for (Layer& layer : layers)
        if (const auto own = find(draft.settings.layers, layer.name); own != draft.settings.layers.end())
            layer = *own;
    for (Layer& layer : layers)
        std::erase_if(layer.ignores,
                      [&](const std::string& name) { return find(layers, name) == layers.end(); });
    return {std::move(replacement), std::move(removal), std::move(insertion)};
}

} // namespace carom
