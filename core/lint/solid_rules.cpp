#include "lint/solid_rules.h"

#include "geometry/self_crossing.h"
#include "level/areas.h"
#include "level/box2d.h"
#include "spatial/box_tree.h"

namespace carom {
namespace {

using FlawAt = std::optional<std::pair<Flaw, Vec2>>;

/// The start of a polyline's first edge that is no longer than `reach`. Only consecutive vertices are
/// compared, since a line may well come back to a vertex later.
std::optional<Vec2> shortEdge(const std::vector<Vec2>& points, double reach) {
    const auto found =
        std::ranges::adjacent_find(points, [&](Vec2 a, Vec2 b) { return length(a - b) <= reach; });
    return found == points.end() ? std::nullopt : std::optional(*found);
}

FlawAt flawOf(const Geometry& geometry, double tolerance) {
    const Box box = bounds(geometry);
    const std::pair noArea{Flaw::NoArea, centreOf(box)};
    if (const auto* line = std::get_if<Polyline>(&geometry)) {
        const std::optional<Vec2> repeated = shortEdge(line->points, 0);
        return box.min == box.max ? noArea
               : repeated         ? FlawAt({Flaw::RepeatsVertex, *repeated})
                                  : std::nullopt;
    }
    if (const auto* rect = std::get_if<Rect>(&geometry))
        return rect->width == 0 || rect->height == 0 ? FlawAt(noArea) : std::nullopt;
    const auto* polygon = std::get_if<Polygon>(&geometry);
    if (!polygon)
        return hasArea(geometry) ? std::nullopt : FlawAt(noArea);
    if (const std::optional<Vec2> crossing = selfCrossing(polygon->points))
        return {{Flaw::CrossesItself, *crossing}};
    if (std::abs(signedArea(polygon->points)) <= (tolerance + noiseAt(box)) * longerSide(box))
        return noArea;
    // Many tools close a polygon by repeating its first vertex.
    std::vector<Vec2> points = polygon->points;
    if (points.back() == points[0])
        points.pop_back();
    const std::optional<Vec2> repeated = closeVertex(points, 0);
    return repeated ? FlawAt({Flaw::RepeatsVertex, *repeated}) : std::nullopt;
}

/// Where a polygon fails to be convex: the vertex deepest within its convex hull, if that is deeper than the
/// length `noise`, or else a point where it crosses itself.
std::optional<Vec2> dentIn(const std::vector<Vec2>& points, double noise) {
    const Rings hull{convexHull(points)};
    const Vec2 deepest = std::ranges::max(points, {}, [&](Vec2 point) { return distanceTo(hull, point); });
    return distanceTo(hull, deepest) > noise ? std::optional(deepest) : selfCrossing(points);
}

FlawAt flawForBox2d(const Collider& collider, const Level& level) {
    const double slop = box2dSlop * level.rules.pixelsPerMetre * (1 - 1e-9);
    const auto tooClose = [](std::optional<Vec2> place) {
        return place ? FlawAt({Flaw::VerticesTooClose, *place}) : std::nullopt;
    };
    if (const auto* line = std::get_if<Polyline>(&collider.geometry))
        return tooClose(shortEdge(line->points, slop));
    if (const auto* rect = std::get_if<Rect>(&collider.geometry))
        return std::min(std::abs(rect->width), std::abs(rect->height)) <= slop ? tooClose(corners(*rect)[0])
                                                                               : std::nullopt;
    const auto* polygon = std::get_if<Polygon>(&collider.geometry);
    if (!polygon)
        return std::nullopt;
    const std::vector<Vec2>& points = polygon->points;
    if (const std::optional<Vec2> dent = dentIn(points, level.tolerance + length(collider.rounding)))
        return {{Flaw::Concave, *dent}};
    if (points.size() > box2dVertices)
        return {{Flaw::TooManyVertices, centreOf(boxAround(points))}};
    if (convexHull(points).size() < 3)
        return {{Flaw::NoArea, points[0]}};
    if (const FlawAt close = tooClose(closeVertex(points, slop)))
        return close;
    return hullForBox2d(points, slop).size() < 3 ? FlawAt({Flaw::TooThin, centreOf(boxAround(points))})
                                                 : std::nullopt;
}

void addMissingColliders(const MapLayer& layer, const TileMap& map, const std::vector<bool>& isSolid,
                         std::vector<Finding>& findings) {
    std::size_t placed = 0;
    std::size_t solid = 0;
    for (const CellBlock& block : layer.blocks)
        for (const Index entity : block.entities) {
            placed += entity != noIndex ? 1U : 0U;
            solid += entity != noIndex && isSolid[entity] ? 1U : 0U;
        }
    if (10 * solid < 9 * placed || solid == placed)
        return;
    const BoxTree blocks(listOf(layer.blocks, [](const CellBlock& block) {
        return block.entities.empty() ? emptyBox : Box{block.first, block.cellOf(block.entities.size() - 1)};
    }));
    const auto isSolidAt = [&](Vec2 cell) {
        return !blocks.search({cell, cell}, [&](Index number) {
            const CellBlock& block = layer.blocks[number];
            const Index entity =
                block.entities[static_cast<std::size_t>(cell.y - block.first.y) * block.columns +
                               static_cast<std::size_t>(cell.x - block.first.x)];
            return entity == noIndex || !isSolid[entity];
        });
    };
    for (const CellBlock& block : layer.blocks)
        for (std::size_t place = 0; place < block.entities.size(); ++place) {
            const Index entity = block.entities[place];
            if (entity == noIndex || isSolid[entity])
                continue;
            const Vec2 cell = block.cellOf(place);
            const auto liesBetween = [&](Vec2 way) { return isSolidAt(cell - way) && isSolidAt(cell + way); };
            if (liesBetween({1, 0}) || liesBetween({0, 1}))
                findings.push_back({.rule = Rule::MissingCollider,
                                    .place = Affine::scale(map.cell)(cell + Vec2{0.5, 0.5}) + layer.offset,
                                    .site = {map.entities[entity].firstPart, cell}});
        }
}

/// Whether the solids `near` a shape cover all of it. A sprite that only overlaps a wall is usual, and so is
/// a point or a line on their outline.
bool isCovered(const Geometry& geometry, Vec2 rounding, const std::vector<Index>& near, const Level& level) {
    Box extent = bounds(geometry);
    for (const Index solid : near) {
        extent = merged(extent, bounds(level.colliders[solid].geometry));
        rounding = {std::max(rounding.x, level.colliders[solid].rounding.x),
                    std::max(rounding.y, level.colliders[solid].rounding.y)};
    }
    const Lattice lattice(level.pixel, extent);
    const double noise = std::ceil(lattice.toSteps(level.tolerance + length(rounding))) + 5;
    Rings solids;
    for (const Index solid : near)
        if (hasArea(level.colliders[solid].geometry))
            std::ranges::copy(ringsOf(level.colliders[solid].geometry, lattice), std::back_inserter(solids));
    const Rings grownSolids = unionOf(solids, noise);
    const Rings own = ringsOf(geometry, lattice);
    if (own.empty())
        return isInside(unionOf(grownSolids, -3 * noise), lattice.toSteps(bounds(geometry).min));
    const Rings grownOwn = unionOf(own, hasArea(geometry) ? 0 : 3 * noise);
    Rings both = grownSolids;
    std::ranges::copy(grownOwn, std::back_inserter(both));
    return areaOf(unionOf(both)) - areaOf(grownSolids) <=
           noise * lattice.toSteps(longerSide(bounds(geometry))) / 100;
}

} // namespace

std::vector<Finding> findBadShapes(const Level& level) {
    std::vector<Finding> findings;
    for (Index index = 0; index < level.colliders.size(); ++index) {
        const Collider& collider = level.colliders[index];
        const auto note = [&](Rule rule, const FlawAt& flaw) {
            if (flaw)
                findings.push_back(
                    {.rule = rule, .flaw = flaw->first, .shape = index, .place = flaw->second});
        };
        if (collider.isSolid())
            note(Rule::BadPolygon, flawOf(collider.geometry, level.tolerance));
        if (collider.isSolid() && level.rules.engine)
            note(Rule::Engine, flawForBox2d(collider, level));
    }
    return findings;
}

std::vector<Finding> findMissingColliders(const Level& level) {
    if (!level.map)
        return {};
    std::vector<bool> isSolid(level.map->entities.size());
    for (Index index = 0; index < level.colliders.size(); ++index)
        if (const Collider& one = level.colliders[index];
            (one.isSolid() || one.verdict.isLadder) && level.sites[index].isInMap())
            isSolid[level.map->parts[level.sites[index].part].entity] = true;
    std::vector<Finding> findings;
    for (const MapLayer& layer : level.map->layers)
        addMissingColliders(layer, *level.map, isSolid, findings);
    return findings;
}

std::vector<Finding> findBuried(const Level& level) {
    std::vector<Index> probes;
    for (Index index = 0; index < level.colliders.size(); ++index)
        if (const Collider& one = level.colliders[index];
            !one.isSolid() && (one.verdict.isStart || one.verdict.isGoal))
            probes.push_back(index);
    const BoxTree tree(listOf(
        probes, [&](Index probe) { return grown(bounds(level.colliders[probe].geometry), level.pixel); }));
    std::vector<std::vector<Index>> near(probes.size());
    for (Index index = 0; index < level.colliders.size() && !probes.empty(); ++index)
        if (level.colliders[index].isWall())
            tree.search(bounds(level.colliders[index].geometry), [&](Index probe) {
                near[probe].push_back(index);
                return true;
            });
    std::vector<Finding> findings;
    for (std::size_t probe = 0; probe < probes.size(); ++probe)
        if (const Collider& one = level.colliders[probes[probe]];
            !near[probe].empty() && isCovered(one.geometry, one.rounding, near[probe], level))
            findings.push_back(
                {.rule = Rule::Buried, .shape = probes[probe], .place = centreOf(bounds(one.geometry))});
    return findings;
}

} // namespace carom
