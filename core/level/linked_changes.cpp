#include "level/linked_changes.h"

#include "geometry/congruence.h"

namespace carom {

bool isFilledCell(const TileMap& map, const Site& site) {
    return site.isInMap() && map.parts[site.part].traits.isFill &&
           map.parts[site.part].traits.kind == Traits::Kind::Cell;
}

std::optional<Affine> motionOfCopy(const TileMap& map, Index part, const Geometry& copy) {
    const Traits& traits = map.parts[part].traits;
    if (traits.kind != Traits::Kind::TileObject || entityAt(map, {part}).partCount > 1)
        return std::nullopt;
    return (traits.isFill ? affineBetween : rigidMotionBetween)(geometryAt(map, {part}), copy);
}

std::vector<Change> placementsOf(const TileMap& map, std::span<const Site> sites, const MovedObjects& moved,
                                 const TileShapes& shapes) {
    std::vector<Change> changes;
    for (Index index = 0; index < sites.size() && !shapes.empty(); ++index)
        if (const auto shape =
                sites[index].isInMap() ? shapes.find(map.parts[sites[index].part].source) : shapes.end();
            shape != shapes.end())
            changes.push_back(
                {index, transformed(shape->second, frameAt(map, sites[index], moved), mapFlatness)});
    return changes;
}

LinkedChanges withLinked(const TileMap& map, std::span<const Site> sites, const MovedObjects& moved,
                         const std::function<const Geometry&(Index)>& geometryOf,
                         const std::vector<Change>& wanted) {
    LinkedChanges linked{{}, {}, moved};
    std::map<Index, Geometry> own;
    std::map<Index, Affine> motions; // By entity.

    for (const auto& [index, geometry, rounding] : wanted) {
        const Site& site = sites[index];
        if (!site.isInMap() || entityAt(map, site).kind == Traits::Kind::Object) {
            own.emplace(index, geometry);
            continue;
        }
        const Part& part = map.parts[site.part];
        std::optional<Affine> motion;
        if (part.traits.kind == Traits::Kind::TileObject)
            motion = (part.traits.isFill ? affineBetween : rigidMotionBetween)(geometryOf(index), geometry);
        if (motion && std::abs(cross(motion->x, motion->y)) > 1e-9) {
            if (motions.emplace(part.entity, *motion).second)
                own.emplace(index, geometry);
        } else if (!part.traits.isFill && !linked.tileShapes.contains(part.source)) {
            linked.tileShapes.emplace(
                part.source, transformed(geometry, frameAt(map, site, moved).inverse(), mapFlatness));
            own.emplace(index, geometry);
        }
    }

    bool hasFollowers = false;
    for (const auto& [entity, motion] : motions) {
        linked.moved[entity] = linked.moved[entity].value_or(Affine{}).then(motion);
        hasFollowers = hasFollowers || map.entities[entity].partCount > 1;
    }
    for (Index index = 0; index < sites.size() && hasFollowers; ++index)
        if (const auto motion =
                sites[index].isInMap() ? motions.find(map.parts[sites[index].part].entity) : motions.end();
            motion != motions.end() && !own.contains(index))
            own.emplace(index, transformed(geometryOf(index), motion->second, mapFlatness));

    linked.changes = placementsOf(map, sites, linked.moved, linked.tileShapes);
    // The shape that was changed keeps its numbers exactly as they were given.
    for (Change& change : linked.changes)
        if (const auto given = own.extract(change.collider);
            given && isSameOutline(given.mapped(), change.geometry))
            change.geometry = given.mapped();
    for (auto& [index, geometry] : own)
        linked.changes.push_back({index, std::move(geometry)});
    std::ranges::sort(linked.changes, {}, &Change::collider);
    return linked;
}

} // namespace carom
