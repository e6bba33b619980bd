#include "lint/free_space.h"

#include "geometry/convex_cut.h"

#include <carom/shape_set.h>

namespace carom {
namespace {

/// A vertical side of a room.
struct RoomSide {
    double x = 0;
    double top = 0;
    double bottom = 0;
    Index room = 0;
};

std::vector<std::vector<FreeSpace::Door>> doorsBetween(const std::vector<Outline>& rooms) {
    std::vector<RoomSide> lefts;
    std::vector<RoomSide> rights;
    for (Index room = 0; room < rooms.size(); ++room)
        forEachEdge(rooms[room], true, [&](Vec2 from, Vec2 to) {
            if (from.x == to.x)
                (from.y < to.y ? rights : lefts)
                    .push_back({from.x, std::min(from.y, to.y), std::max(from.y, to.y), room});
        });
    for (auto* sides : {&lefts, &rights})
        std::ranges::sort(*sides, {}, [](const RoomSide& side) { return std::pair(side.x, side.top); });
    std::vector<std::vector<FreeSpace::Door>> doors(rooms.size());
    for (auto left = lefts.begin(), right = rights.begin(); left != lefts.end() && right != rights.end();) {
        const Segment opening{{left->x, std::max(left->top, right->top)},
                              {left->x, std::min(left->bottom, right->bottom)}};
        // Rounding to the lattice can leave a slit of a step or two between solids that meet.
        if (left->x == right->x && opening.to.y - opening.from.y > 4) {
            doors[left->room].push_back({right->room, opening});
            doors[right->room].push_back({left->room, opening});
        }
        ++(std::pair(left->x, left->bottom) < std::pair(right->x, right->bottom) ? left : right);
    }
    return doors;
}

/// Half the thickness, in steps, of the fence that stands for a one-way platform's top.
constexpr double fenceHalf = 6;

/// Adds a fence along each edge of a convex outline that is ground to the player.
void addFences(Rings& obstacles, const Outline& convex) {
    const double least = direction(SlideOptions().maxSlope).x - 1e-6;
    forEachEdge(convex, true, [&](Vec2 from, Vec2 to) {
        if (-perpendicular(unit(to - from)).y >= least)
            obstacles.push_back(swept({from, to}, {fenceHalf, fenceHalf}));
    });
}

/// Adds a door from each room to those that only a fence parts from it, above. Any solid, once it is grown by
/// the player's box, is far thicker than a fence.
void addDoorsThroughFences(FreeSpace& space) {
    constexpr double thickest = 10 * fenceHalf;
    const auto heightAt = [](const Segment& edge, double x) {
        return edge.from.y + (edge.to.y - edge.from.y) * (x - edge.from.x) / (edge.to.x - edge.from.x);
    };
    // Rooms run clockwise, so a ceiling runs to the right, and a floor to the left.
    const auto join = [&](Index below, const Segment& ceiling, Index above, const Segment& floor) {
        const double left = std::max(ceiling.from.x, floor.to.x);
        const double right = std::min(ceiling.to.x, floor.from.x);
        const double middle = (left + right) / 2;
        if (right - left > 4 && std::abs(heightAt(ceiling, middle) - heightAt(floor, middle)) <= thickest)
            space.doors[below].push_back(
                {above, {{left, heightAt(floor, left)}, {right, heightAt(floor, right)}}, true});
    };
    for (Index below = 0; below < space.rooms.size(); ++below)
        forEachEdge(space.rooms[below], true, [&](Vec2 from, Vec2 to) {
            if (from.x < to.x)
                space.roomBounds.search(grown(boxAround(from, to), thickest), [&](Index above) {
                    if (above != below)
                        forEachEdge(space.rooms[above], true, [&](Vec2 start, Vec2 end) {
                            join(below, {from, to}, above, {start, end});
                        });
                    return true;
                });
        });
}

} // namespace

Outline swept(const Outline& convex, Vec2 half) {
    Outline points;
    for (const Vec2 point : convex)
        for (const Vec2 corner : outlineOf({-half, half}))
            points.push_back(point + corner);
    return convexHull(std::move(points));
}

std::vector<Outline> FreeSpace::placesOverlapping(const Geometry& geometry, double margin) const {
    const ConvexParts parts = convexPartsOf(geometry);
    return listOf(parts.pieces, [&](const Piece& piece) {
        const Outline outline = flattened(piece, 10 * curveFlatness * parts.skeleton.radius);
        return swept(listOf(outline, [&](Vec2 point) { return lattice.toSteps(point); }),
                     half + Vec2{margin, margin});
    });
}

std::vector<Index> FreeSpace::flood(Index first, Index region, std::vector<Index>& regions,
                                    const std::function<bool(const Door&)>& isOpen) const {
    std::vector<Index> flooded{first};
    regions[first] = region;
    for (std::size_t next = 0; next < flooded.size(); ++next)
        for (const Door& door : doors[flooded[next]])
            if (regions[door.to] == noIndex && (!isOpen || isOpen(door))) {
                regions[door.to] = region;
                flooded.push_back(door.to);
            }
    return flooded;
}

Index FreeSpace::numberRegions(std::vector<Index>& regions) const {
    regions.assign(rooms.size(), noIndex);
    Index count = 0;
    for (Index room = 0; room < rooms.size(); ++room)
        if (regions[room] == noIndex)
            flood(room, count++, regions, [](const Door& door) { return !door.isOneWay; });
    return count;
}

FreeSpace::FreeSpace(const Level& level, const Box& world, const Progress& progress,
                     std::span<const Geometry> plugs)
    : lattice(std::min(level.playerSize().x, level.playerSize().y) / 10,
              grown(merged(extentOf(level), world), longerSide({{}, level.playerSize()}))),
      half(lattice.toSteps(level.playerSize() / 2)) {
    double rounding = 0;
    for (const Collider& collider : level.colliders)
        rounding = std::max({rounding, collider.rounding.x, collider.rounding.y});
    slack =
        std::floor(std::min(lattice.toSteps(rounding + level.tolerance) + 10, std::min(half.x, half.y) / 4));
    // The border lies within a wall that reaches the world's side, so the player cannot slip round that.
    border = grown({lattice.toSteps(world.min) - half, lattice.toSteps(world.max) + half}, -2 * slack - 1);

    std::vector<Box> boxes;
    Rings obstacles;
    const auto addWall = [&](const Geometry& geometry) {
        if (const std::optional<Box> box = uprightBoxOf(geometry))
            boxes.push_back(
                grown({lattice.toSteps(box->min) - half, lattice.toSteps(box->max) + half}, -slack));
        else
            std::ranges::move(placesOverlapping(geometry, -slack), std::back_inserter(obstacles));
    };
    std::ranges::for_each(plugs, addWall);
    bool hasFences = false;
    for (const Collider& collider : level.colliders) {
        if (collider.isWall()) {
            addWall(collider.geometry);
        } else if (collider.isSolid() && !level.rules.dropThrough) {
            hasFences = true;
            for (const Outline& places : placesOverlapping(collider.geometry, -slack))
                addFences(obstacles, places);
        }
    }
    for (const Box& box : joinedBoxes(std::move(boxes)))
        obstacles.push_back(outlineOf(box));

    // The space is built in vertical strips. The work on one grows with the square of its width, so there are
    // many.
    const double count = std::ceil(std::sqrt(static_cast<double>(obstacles.size() + 1)) / 4);
    const double width = std::max(std::ceil(sizeOf(border).x / count), 1.0);
    std::vector<std::vector<const Outline*>> strips(static_cast<std::size_t>(count));
    for (const Outline& obstacle : obstacles) {
        const auto stripAt = [&](double x) {
            return static_cast<std::size_t>(std::clamp((x - border.min.x) / width, 0.0, count - 1));
        };
        if (const Box box = boxAround(obstacle); overlaps(box, border))
            for (std::size_t strip = stripAt(box.min.x); strip <= stripAt(box.max.x); ++strip)
                strips[strip].push_back(&obstacle);
    }
    for (std::size_t strip = 0; strip < strips.size(); ++strip) {
        if (progress)
            progress(static_cast<double>(strip) / count);
        const double left = border.min.x + static_cast<double>(strip) * width;
        const Box frame{{left, border.min.y}, {std::min(left + width, border.max.x), border.max.y}};
        if (isEmpty(frame))
            continue;
        Rings rings =
            unionWithin(listOf(strips[strip], [](const Outline* obstacle) { return *obstacle; }), frame);
        for (const Outline& ring : rings)
            hull.insert(hull.end(), ring.begin(), ring.end());
        hull = hull.empty() ? hull : convexHull(std::move(hull));
        rings.push_back(outlineOf(frame));
        for (Outline& room : cutIntoConvex(rings))
            if (room.size() > 2 && signedArea(room) > 2 * sizeOf(boxAround(room)).x) // A slit is no room.
                rooms.push_back(std::move(room));
    }
    doors = doorsBetween(rooms);
    roomBounds = BoxTree(listOf(rooms, [](const Outline& room) { return boxAround(room); }));
    if (hasFences)
        addDoorsThroughFences(*this);
}

} // namespace carom
