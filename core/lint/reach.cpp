#include "lint/reach.h"

#include "geometry/nearest_parts.h"
#include "lint/enclosure.h"

#include <queue>

#include <set>

namespace carom {
namespace {

/// A place at which the player begins: one of the level's colliders, or else one of its landings.
struct Origin {
    Index collider = noIndex;
    Index landing = noIndex;
    Geometry geometry;
    std::optional<Position> position{}; ///< Empty if the box does not fit there.
};

class Explorer {
public:
    /// The player is gone once it touches one of the `exits`, so those are walls to it.
    Explorer(const Level& level, const Progress& progress, std::span<const Geometry> exits = {})
        : level_(level), space_(level, level.world, progress, exits) {
        findRegions();
        for (Index index = 0; index < level.colliders.size(); ++index)
            if (level.colliders[index].verdict.isStart)
                origins_.push_back({index, noIndex, level.colliders[index].geometry});
        for (Index index = 0; index < level.landings.size(); ++index)
            origins_.push_back({noIndex, index, rectOf(level.landings[index].area)});
        for (Origin& origin : origins_) {
            const auto exit = std::ranges::find_if(
                exits, [&](const Geometry& one) { return overlaps(bounds(one), bounds(origin.geometry)); });
            origin.position = positionAt(origin.geometry, exit != exits.end());
            if (!origin.position && exit != exits.end())
                origin.position = positionAt(*exit, true);
        }
    }

    Outline wayThrough(const Finding& leak, Vec2 opening) {
        const Vec2 exit = space_.lattice.toSteps(opening);
        constexpr double rounding = 20; // Steps of the lattice, by which the band may miss a room.
        const auto isNear = [&](Index room) {
            return isInside({space_.rooms[room]}, exit) || distanceTo({space_.rooms[room]}, exit) < rounding;
        };
        const std::optional<Position>& position =
            std::ranges::find(origins_, std::pair(leak.shape, leak.landing), [](const Origin& one) {
                return std::pair(one.collider, one.landing);
            })->position;
        const Outline way =
            !position
                ? Outline{}
                : wayOut(
                      *position,
                      [&](Index room, Vec2) { return isNear(room) ? std::optional(exit) : std::nullopt; },
                      [this](const Segment& door) { return enclosure().within(door); });
        return way.empty() ? Outline{opening} : inWorld(way);
    }

    /// Where the player can go, and the goals that it cannot get to.
    Reach explore() {
        Reach reach;
        std::set<Index> reached;
        for (const Origin& origin : origins_) {
            if (origin.position)
                reached.merge(std::set(regionsFrom(origin.position->room)));
            if (origin.position || isOutside(origin))
                ++reach.usableStarts;
            else if (origin.collider != noIndex) // A landing without room is its door's finding.
                reach.crampedStarts.push_back(origin.collider);
        }
        for (Index index = 0; index < level_.colliders.size(); ++index)
            if (level_.colliders[index].verdict.isGoal)
                lookForGoal(index, reached, reach);
        for (Index room = 0; room < regions_.size(); ++room)
            if (reached.contains(regions_[room]))
                reach.area.push_back(inWorld(swept(space_.rooms[room], space_.half)));
        return reach;
    }

    /// A leak for each start from which the player can leave the world, and for each landing that shows a
    /// further one.
    std::map<std::pair<Index, Index>, Leak> findLeaks() {
        std::map<std::pair<Index, Index>, Leak> leaks;
        std::set<Index> told;
        for (const Origin& origin : origins_) {
            const std::optional<Position>& position = origin.position;
            if (position ? !canLeave(position->room) : !isOutside(origin))
                continue;
            if (position && !told.insert(regions_[position->room]).second && origin.landing != noIndex)
                continue;
            const Vec2 middle = centreOf(bounds(origin.geometry));
            Leak& leak = leaks[{origin.collider, origin.landing}] = {{middle}};
            if (position)
                leak = {inWorld(wayOut(*position, std::bind_front(&Explorer::exitOf, this),
                                       [](const Segment& door) { return std::optional(door); })),
                        enclosure().openingsFrom(*position)};
            if (leak.openings.empty())
                leak.openings = {{middle}};
        }
        return leaks;
    }

private:
    Outline inWorld(const Outline& points) const {
        return listOf(points, [&](Vec2 point) { return space_.lattice.toPoint(point); });
    }

    /// Rooms that the player can go back and forth between.
    struct Region {
        bool hasExit = false;
        std::set<Index> above{};   ///< The regions that it leads to through one-way platforms.
        std::set<Index> reached{}; ///< All that it leads to, and itself. Empty until that is asked for.
    };

    void findRegions() {
        graph_.resize(space_.numberRegions(regions_));
        for (Index room = 0; room < regions_.size(); ++room) {
            Region& region = graph_[regions_[room]];
            region.hasExit = region.hasExit || exitOf(room, {});
            for (const FreeSpace::Door& door : space_.doors[room])
                if (door.isOneWay)
                    region.above.insert(regions_[door.to]);
        }
    }

    const std::set<Index>& regionsFrom(Index room) {
        std::set<Index>& reached = graph_[regions_[room]].reached;
        for (std::vector<Index> open{regions_[room]}; !open.empty();) {
            const Index region = open.back();
            open.pop_back();
            if (reached.insert(region).second)
                open.insert(open.end(), graph_[region].above.begin(), graph_[region].above.end());
        }
        return reached;
    }

    bool canLeave(Index room) {
        return std::ranges::any_of(regionsFrom(room),
                                   [this](Index region) { return graph_[region].hasExit; });
    }

    /// Whether a start lies off the map. A landing that does is its door's finding.
    bool isOutside(const Origin& origin) const {
        const Vec2 middle = centreOf(bounds(origin.geometry));
        return origin.collider != noIndex &&
               !contains(space_.border, space_.lattice.toSteps(Box{middle, middle}));
    }

    /// Where the player's box begins: the free position nearest to the start's centre at which the box
    /// touches the start. Games put a start at the player's feet, middle or corner, so the centre itself may
    /// not be free. Empty if the box fits nowhere there.
    /// A player who begins `atExit` steps out of that into the level, and not to the outside of its walls. If
    /// the level is on both sides of the exit, the side that leaks counts.
    std::optional<Position> positionAt(const Geometry& start, bool atExit) {
        Vec2 middle = space_.lattice.toSteps(centreOf(bounds(start)));
        // A start that stands on a one-way platform must not begin under its top.
        if (hasOneWay_)
            middle.y = std::min(middle.y,
                                space_.lattice.toSteps(bounds(start).max.y) - space_.half.y - space_.slack);
        std::optional<Position> nearest;
        const auto rankOf = [&](const Position& at) {
            const bool isOuter =
                atExit && distanceTo({space_.hull}, at.point) < std::min(space_.half.x, space_.half.y) / 4;
            return std::tuple(isOuter, atExit && !canLeave(at.room), length(at.point - middle));
        };
        space_.forEachRoomAt(start, space_.touching(), [&](Index room, const Outline& shared) {
            const auto offer = [&](Vec2 point) {
                if (!nearest || rankOf({room, point}) < rankOf(*nearest))
                    nearest = {room, point};
            };
            if (isInside({shared}, middle))
                offer(middle);
            forEachEdge(shared, true, [&](Vec2 from, Vec2 to) { offer(closestOnSegment(middle, from, to)); });
        });
        return nearest;
    }

    Enclosure& enclosure() {
        if (!enclosure_) {
            std::vector<Position> positions;
            for (const Origin& origin : origins_)
                if (origin.position)
                    positions.push_back(*origin.position);
            enclosure_.emplace(space_, positions);
        }
        return *enclosure_;
    }

    void lookForGoal(Index goal, const std::set<Index>& reached, Reach& reach) {
        const Geometry& geometry = level_.colliders[goal].geometry;
        std::set<Index> regions;
        space_.forEachRoomAt(geometry, space_.touching(),
                             [&](Index room, const Outline&) { regions.insert(regions_[room]); });
        const auto isAmong = [&](const std::set<Index>& some) {
            return std::ranges::any_of(regions, [&](Index region) { return some.contains(region); });
        };
        const auto leadsThere = [&](const Origin& origin) {
            return origin.position && isAmong(regionsFrom(origin.position->room));
        };
        const auto isSure = [&](const Origin& origin) {
            return origin.collider == noIndex ||
                   level_.colliders[origin.collider].verdict.startHint != StartHint::Plain;
        };
        // If no start's name says that it is the player's, any one of them may be, so each must lead to the
        // goal.
        if (std::ranges::any_of(origins_,
                                [&](const Origin& one) { return isSure(one) && leadsThere(one); }) ||
            (isAmong(reached) && std::ranges::all_of(origins_, [&](const Origin& one) {
                 return isSure(one) || !one.position || leadsThere(one);
             })))
            return;
        reach.findings.push_back({.rule = Rule::Unreachable,
                                  .flaw = reach.usableStarts == 0 ? Flaw::NoStart
                                          : isAmong(reached)      ? Flaw::UnsureStart
                                                                  : Flaw::None,
                                  .shape = goal,
                                  .place = centreOf(bounds(geometry))});
    }

    /// The point of a room's border with the outside that is nearest to `point`, if it has such a border.
    std::optional<Vec2> exitOf(Index room, Vec2 point) const {
        std::optional<Vec2> nearest;
        forEachEdge(space_.rooms[room], true, [&](Vec2 from, Vec2 to) {
            const auto isOnBorder = [&](int axis) {
                const double at = along(from, axis);
                return at == along(to, axis) &&
                       (at == along(space_.border.min, axis) || at == along(space_.border.max, axis));
            };
            if (!isOnBorder(0) && !isOnBorder(1))
                return;
            if (const Vec2 exit = closestOnSegment(point, from, to);
                !nearest || length(exit - point) < length(*nearest - point))
                nearest = exit;
        });
        return nearest;
    }

    /// Dijkstra's search, which enters each room at the nearest point of a door. The way is short, but not
    /// the shortest, and empty if there is none. `exitOf(room, point)` gives the end of a way that has got to
    /// a room, and `openPartOf(door)` where it may pass a door.
    template <class Exit, class Open>
    Outline wayOut(const Position& start, const Exit& exitOf, const Open& openPartOf) const {
        struct Arrival {
            double distance = 0;
            Position at; ///< Its room is noIndex once the way has reached its end.
            Index from = noIndex;
        };
        const auto isFarther = [](const Arrival& a, const Arrival& b) { return a.distance > b.distance; };
        std::priority_queue<Arrival, std::vector<Arrival>, decltype(isFarther)> open(isFarther);
        std::map<Index, Arrival> visited;
        for (open.push({0, start}); !open.empty() && open.top().at.room != noIndex;) {
            const Arrival here = open.top();
            open.pop();
            if (!visited.emplace(here.at.room, here).second)
                continue;
            const auto goOn = [&](Index room, Vec2 point) {
                open.push({here.distance + length(point - here.at.point), {room, point}, here.at.room});
            };
            if (const std::optional<Vec2> exit = exitOf(here.at.room, here.at.point))
                goOn(noIndex, *exit);
            for (const FreeSpace::Door& door : space_.doors[here.at.room])
                if (const std::optional<Segment> part = openPartOf(door.opening))
                    goOn(door.to, closestOnSegment(here.at.point, part->from, part->to));
        }
        if (open.empty())
            return {};
        Outline way{open.top().at.point};
        for (Index room = open.top().from; room != noIndex; room = visited[room].from)
            way.push_back(visited[room].at.point);
        std::ranges::reverse(way);
        return simplified(way, false);
    }

    const Level& level_;
    FreeSpace space_;
    bool hasOneWay_ =
        std::ranges::any_of(level_.colliders, [](const Collider& one) { return one.verdict.isOneWay; });
    std::vector<Index> regions_; ///< Each room's index in `graph_`.
    std::vector<Region> graph_;
    std::vector<Origin> origins_;
    std::optional<Enclosure> enclosure_;
};

/// The doors and the goals that take the player out of the level. A goal may be a coin, and a door that is
/// not seen from above may need a key press, so the player can pass those. They count only where they stand
/// in an opening.
std::vector<Geometry> exitsOf(const Level& level, const std::map<std::pair<Index, Index>, Leak>& leaks) {
    const double near =
        longerSide({{}, level.playerSize()}) + (level.map ? longerSide({{}, level.map->cell}) : level.slip());
    std::vector<Geometry> exits;
    const auto offer = [&](const Geometry& geometry, bool isSure) {
        for (const auto& [origin, leak] : leaks)
            for (const Opening& opening : leak.openings)
                isSure = isSure || (!opening.line.empty() &&
                                    nearestParts(geometry, Polyline{opening.line}).distance <= near);
        if (isSure)
            exits.push_back(geometry);
    };
    for (const Collider& collider : level.colliders)
        if (collider.verdict.isGoal)
            offer(collider.geometry, false);
    for (const Door& door : level.doors)
        offer(level.colliders[level.objects[door.object].collider].geometry,
              level.rules.view == Viewpoint::Above);
    return exits;
}

} // namespace

Reach findReach(const Level& level, const Progress& progress) {
    Explorer explorer(level, progress);
    Reach reach = explorer.explore();
    if (level.rules.closed)
        reach.leaks = explorer.findLeaks();
    if (!reach.leaks.empty())
        reach.exits = exitsOf(level, reach.leaks);
    if (!reach.exits.empty())
        reach.leaks = Explorer(level, progress, reach.exits).findLeaks();
    for (const auto& [origin, leak] : reach.leaks) {
        const auto [collider, landing] = origin;
        const Box start =
            landing == noIndex ? bounds(level.colliders[collider].geometry) : level.landings[landing].area;
        reach.findings.push_back(
            {.rule = Rule::Leak, .shape = collider, .place = centreOf(start), .landing = landing});
    }
    return reach;
}

std::vector<Vec2> wayThrough(const Level& level, const Reach& reach, const Finding& leak, Vec2 opening) {
    return Explorer(level, {}, reach.exits).wayThrough(leak, opening);
}

} // namespace carom
