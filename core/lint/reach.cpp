#include "lint/reach.h"

#include "lint/free_space.h"
#include "spatial/box_tree.h"

#include <queue>

namespace carom {
namespace {

struct Position {
    Index room = 0;
    Vec2 point;
};

class Explorer {
public:
    Explorer(const Level& level, const Progress& progress)
        : level_(level), space_(level, *level.rules.player, progress),
          rooms_(listOf(space_.rooms, [](const Outline& room) { return boxAround(room); })),
          regions_(space_.rooms.size(), noIndex) {}

    Reach run() && {
        for (Index index = 0; index < level_.colliders.size(); ++index)
            if (level_.colliders[index].verdict.isStart)
                setOutFrom(index);
        for (Index index = 0; index < level_.colliders.size(); ++index)
            if (const Collider& goal = level_.colliders[index];
                goal.verdict.isGoal && !canTouch(goal.geometry))
                reach_.faults.push_back({.rule = LintRule::Unreachable,
                                         .shape = index,
                                         .place = centreOf(bounds(goal.geometry))});
        for (Index room = 0; room < regions_.size(); ++room)
            if (regions_[room] != noIndex)
                reach_.area.push_back(inWorld(swept(space_.rooms[room], space_.half)));
        return std::move(reach_);
    }

private:
    Outline inWorld(const Outline& points) const {
        return listOf(points, [&](Vec2 point) { return space_.lattice.toPoint(point); });
    }

    /// Calls `visit(room, shared)` for each room in which the box can touch a shape.
    template <class Visit>
    void forEachRoomTouching(const Geometry& geometry, Visit visit) const {
        for (const Outline& places : space_.placesOverlapping(geometry, 3 * space_.slack + 2))
            rooms_.search(boxAround(places), [&](Index room) {
                if (const Outline shared = clipped(space_.rooms[room], places); shared.size() > 2)
                    visit(room, shared);
                return true;
            });
    }

    /// Games put a start at the player's feet, middle or corner. So the box goes to the nearest place at
    /// which it touches the start.
    std::optional<Position> positionAt(const Geometry& start) const {
        const Vec2 middle = space_.lattice.toSteps(centreOf(bounds(start)));
        std::optional<Position> nearest;
        forEachRoomTouching(start, [&](Index room, const Outline& shared) {
            const auto offer = [&](Vec2 point) {
                if (!nearest || length(point - middle) < length(nearest->point - middle))
                    nearest = {room, point};
            };
            if (isInside({shared}, middle))
                offer(middle);
            forEachEdge(shared, true, [&](Vec2 from, Vec2 to) { offer(closestOnSegment(middle, from, to)); });
        });
        return nearest;
    }

    bool canTouch(const Geometry& goal) const {
        bool touches = false;
        forEachRoomTouching(
            goal, [&](Index room, const Outline&) { touches = touches || regions_[room] != noIndex; });
        return touches;
    }

    void setOutFrom(Index start) {
        const Geometry& geometry = level_.colliders[start].geometry;
        const Vec2 middle = centreOf(bounds(geometry));
        const std::optional<Position> position = positionAt(geometry);
        const bool isOutside =
            !position && !contains(space_.border, space_.lattice.toSteps(Box{middle, middle}));
        if (!position && !isOutside)
            return reach_.crampedStarts.push_back(start);
        ++reach_.usableStarts;
        if (position && regions_[position->room] == noIndex)
            flood(position->room);
        if (!level_.rules.closed || !(isOutside || leaks_[regions_[position->room]]))
            return;
        reach_.faults.push_back({.rule = LintRule::Leak, .shape = start, .place = middle});
        reach_.waysOut[start] = isOutside ? Outline{middle} : inWorld(wayOut(*position));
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

    void flood(Index first) {
        const std::vector<Index> rooms = space_.flood(first, static_cast<Index>(leaks_.size()), regions_);
        leaks_.push_back(
            std::ranges::any_of(rooms, [this](Index room) { return exitOf(room, {}).has_value(); }));
    }

    /// Dijkstra's search, which enters each room at the nearest point of a door. The way is short, but not
    /// the shortest.
    Outline wayOut(const Position& start) const {
        struct Arrival {
            double distance = 0;
            Position at; ///< In the room noIndex, it is outside.
            Index from = noIndex;
        };
        const auto isFarther = [](const Arrival& a, const Arrival& b) { return a.distance > b.distance; };
        std::priority_queue<Arrival, std::vector<Arrival>, decltype(isFarther)> open(isFarther);
        std::map<Index, Arrival> visited;
        for (open.push({0, start}); open.top().at.room != noIndex;) {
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
                goOn(door.to, closestOnSegment(here.at.point, door.opening.from, door.opening.to));
        }
        Outline way{open.top().at.point};
        for (Index room = open.top().from; room != noIndex; room = visited[room].from)
            way.push_back(visited[room].at.point);
        std::ranges::reverse(way);
        return simplified(way, false);
    }

    const Level& level_;
    FreeSpace space_;
    BoxTree rooms_;
    /// By room: which of the connected regions that a start reaches it is in, or noIndex.
    std::vector<Index> regions_;
    std::vector<bool> leaks_; ///< By region.
    Reach reach_;
};

} // namespace

Reach findReach(const Level& level, const Progress& progress) {
    return Explorer(level, progress).run();
}

} // namespace carom
