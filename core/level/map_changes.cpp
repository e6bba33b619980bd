#include "level/map_changes.h"

#include "geometry/congruence.h"
#include "geometry/shapes.h"
#include "level/linked_changes.h"
#include "scene/body.h"
#include "scene/material.h"

#include <utility>

namespace carom {
namespace {

/// Whether a transform scales both axes equally, so that a shape keeps its kind when transformed and
/// transformed back.
bool keepsShapes(const Affine& frame) {
    return std::abs(length(frame.x) - length(frame.y)) <= 1e-12 * length(frame.x);
}

void noteLosses(const Settings& settings, const TileMap& map, std::set<Loss>& losses) {
    const auto note = [&](Loss loss, bool happens) {
        if (happens)
            losses.insert(loss);
    };

    note(Loss::World, settings.world != worldOf(map.world) || settings.collision != CollisionSettings{});
    note(Loss::Simulation, settings.simulation != SimulationSettings{});
    note(Loss::Notes, !settings.notes.empty() || !settings.title.empty() || !settings.description.empty());
    note(Loss::Images, !settings.images.empty());
    note(Loss::View, settings.view.has_value());
    for (const Layer& layer : settings.layers) {
        note(Loss::HiddenOrLocked, !layer.visible || layer.locked);
        note(Loss::Layers, !layer.ignores.empty());
    }
}

void noteNewShape(const Shape& shape, const Level& level, MapChanges& changes) {
    const Labels& labels = ownLabelsOf(*level.map, shape.id, {}, level.copies, level.labels);
    if (const auto copy = level.copies.find(shape.id); copy != level.copies.end()) {
        const std::optional<Affine> motion = motionOfCopy(*level.map, copy->second, shape.geometry);
        if (motion || level.map->parts[copy->second].traits.kind == Traits::Kind::Object)
            return changes.copies.push_back({copy->second, shape, motion, labels});
        changes.losses.insert(Loss::CopiedTiles);
    }
    changes.added.push_back({shape, labels});
}

} // namespace

MapChanges changesIn(const Level& level) {
    const TileMap& map = *level.map;
    MapChanges changes{.moved = level.moved};
    std::vector<Index> models(map.sources.size(), noIndex); // The placement by which each source is judged.
    std::vector<bool> isFaithful(map.sources.size());
    for (Index index = 0; index < level.sites.size(); ++index) {
        const Site& site = level.sites[index];
        const Index source = site.isInMap() ? map.parts[site.part].source : noIndex;
        if (source != noIndex && !isFaithful[source]) {
            models[source] = index;
            isFaithful[source] = keepsShapes(frameAt(map, site, level.moved));
        }
    }
    for (const Part& part : map.parts)
        if (part.source != noIndex && models[part.source] == noIndex &&
            part.traits.kind != Traits::Kind::TileObject)
            changes.shapes[part.source] = {};
    for (Index source = 0; source < models.size(); ++source) {
        if (models[source] == noIndex)
            continue;
        const Site& site = level.sites[models[source]];
        const Geometry& now = level.colliders[models[source]].geometry;
        const Affine back = frameAt(map, site, level.moved).inverse();
        if (const Geometry before = geometryAt(map, site, level.moved); !isSameOutline(before, now))
            changes.shapes[source] = {transformed(before, back, mapFlatness),
                                      transformed(now, back, mapFlatness)};
    }
    return changes;
}

MapChanges changesIn(const Level& level, const Scene& scene) {
    const TileMap& map = *level.map;
    MapChanges changes = changesIn(level);
    noteLosses(scene.settings, map, changes.losses);
    std::map<Index, Index> lastOnLayer;
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        const auto note = [&](Loss loss, bool happens) {
            if (happens)
                changes.losses.insert(loss);
        };
        note(Loss::Balls, isFree(shape));
        if (isFree(shape))
            continue;
        note(Loss::Colours, !shape.color.empty());
        note(Loss::Physics,
             materialOf(shape) != Material{} || shape.hits || shape.pocket != Pocket::None || shape.drive);
        note(Loss::HiddenOrLocked, !shape.visible || shape.locked);
        if (!level.sites[index].isInMap()) {
            noteNewShape(shape, level, changes);
            continue;
        }
        const Part& part = map.parts[level.sites[index].part];
        if (shape.name != part.traits.name && part.traits.kind == Traits::Kind::Cell)
            changes.losses.insert(Loss::TileNames);
        else if (shape.name != part.traits.name)
            changes.names[part.entity] = shape.name;
        if (const auto labels = level.labels.find(shape.id);
            labels != level.labels.end() && labels->second != map.entities[part.entity].own)
            changes.labels[part.entity] = labels->second;
        if (shape.layer != part.traits.layers[0])
            changes.layers[part.entity] = shape.layer;
        else if (part.traits.kind == Traits::Kind::Object)
            note(Loss::Order,
                 std::exchange(lastOnLayer[map.entities[part.entity].layer], part.entity) > part.entity);
    }
    return changes;
}

} // namespace carom
