#include "lint/reach.h"

#include "lint/enclosure.h"
#include "spatial/box_tree.h"

#include <queue>

#include <set>

namespace carom {
namespace {

class Explorer {
public:
    Explorer(const Level& level, const Progress& progress)
        : level_(level), space_(level, *level.rules.player, progress),
          rooms_(listOf(space_.rooms, [](const Outline& room) { return boxAround(room); })),
          regions_(space_.rooms.size(), noIndex) {
        for (Index index = 0; index < level.colliders.size(); ++index)
            if (level.colliders[index].verdict.isStart)
                starts_[index] = positionAt(level.colliders[index].geometry);
    }

    Outline wayThrough(Index start, Vec2 opening) {
        const Vec2 exit = space_.lattice.toSteps(opening);
        constexpr double rounding = 20; // Steps of the lattice, by which the band may miss a room.
        const auto isNear = [&](Index room) {
            return isInside({space_.rooms[room]}, exit) || distanceTo({space_.rooms[room]}, exit) < rounding;
        };
        const std::optional<Position>& position = starts_.at(start);
        const Outline way =
            !position
                ? Outline{}
                : wayOut(
                      *position,
                      [&](Index room, Vec2) { return isNear(room) ? std::optional(exit) : std::nullopt; },
                      [this](const Segment& door) { return enclosure().within(door); });
        return way.empty() ? Outline{opening} : inWorld(way);
    }

    Reach run() && {
        for (const auto& [start, position] : starts_)
            setOutFrom(start, position);
        for (Index index = 0; index < level_.colliders.size(); ++index)
            if (level_.colliders[index].verdict.isGoal)
                lookForGoal(index);
        for (Index room = 0; room < regions_.size(); ++room)
            if (regions_[room] != noIndex)
                reach_.area.push_back(inWorld(swept(space_.rooms[room], space_.half)));
        return std::move(reach_);
    }

private:
    Outline inWorld(const Outline& points) const {
        return listOf(points, [&](Vec2 point) { return space_.lattice.toPoint(point); });
    }

    /// Calls `visit(room, shared)` for each room in which the box can touch a shape. `shared` is the part of
    /// the room in which it does.
    template <class Visit>
    void forEachRoomTouching(const Geometry& geometry, Visit visit) const {
        for (const Outline& places : space_.placesOverlapping(geometry, 3 * space_.slack + 2))
            rooms_.search(boxAround(places), [&](Index room) {
                if (const Outline shared = clipped(space_.rooms[room], places); shared.size() > 2)
                    visit(room, shared);
                return true;
            });
    }

    /// Where the player's box begins: the free position nearest to the start's centre at which the box
    /// touches the start. Games put a start at the player's feet, middle or corner, so the centre itself may
    /// not be free. Empty if the box fits nowhere there.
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

    Enclosure& enclosure() {
        if (!enclosure_) {
            std::vector<Position> positions;
            for (const auto& [start, position] : starts_)
                if (position)
                    positions.push_back(*position);
            enclosure_.emplace(space_, positions);
        }
        return *enclosure_;
    }

    void lookForGoal(Index goal) {
        const Geometry& geometry = level_.colliders[goal].geometry;
        std::set<Index> regions;
        forEachRoomTouching(geometry, [&](Index room, const Outline&) { regions.insert(regions_[room]); });
        regions.erase(noIndex);
        // If no start's name says that it is the player's, any one of them may be, so each must lead to the
        // goal.
        const bool isUnsure = !starts_.empty() &&
                              level_.colliders[starts_.begin()->first].verdict.startHint == StartHint::Plain;
        if (regions.empty() || (isUnsure && regions.size() < leaks_.size()))
            reach_.findings.push_back({.rule = Rule::Unreachable,
                                       .flaw = reach_.usableStarts == 0 ? Flaw::NoStart
                                               : regions.empty()        ? Flaw::None
                                                                        : Flaw::UnsureStart,
                                       .shape = goal,
                                       .place = centreOf(bounds(geometry))});
    }

    void setOutFrom(Index start, const std::optional<Position>& position) {
        const Vec2 middle = centreOf(bounds(level_.colliders[start].geometry));
        const bool isOutside =
            !position && !contains(space_.border, space_.lattice.toSteps(Box{middle, middle}));
        if (!position && !isOutside)
            return reach_.crampedStarts.push_back(start);
        ++reach_.usableStarts;
        if (position && regions_[position->room] == noIndex)
            flood(position->room);
        if (!level_.rules.closed || !(isOutside || leaks_[regions_[position->room]]))
            return;
        reach_.findings.push_back({.rule = Rule::Leak, .shape = start, .place = middle});
        Leak& leak = reach_.leaks[start] = {{middle}};
        if (position)
            leak = {inWorld(wayOut(*position, std::bind_front(&Explorer::exitOf, this),
                                   [](const Segment& door) { return std::optional(door); })),
                    enclosure().openingsFrom(*position)};
        if (leak.openings.empty())
            leak.openings = {{middle}};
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
    BoxTree rooms_;
    /// By room: which of the connected regions that a start reaches it is in, or noIndex.
    std::vector<Index> regions_;
    std::vector<bool> leaks_; ///< For each region: whether the player can leave the world from it.
    /// Each start's position; empty if the box does not fit there.
    std::map<Index, std::optional<Position>> starts_;
    std::optional<Enclosure> enclosure_;
    Reach reach_;
};

} // namespace

Reach findReach(const Level& level, const Progress& progress) {
    return Explorer(level, progress).run();
}

std::vector<Vec2> wayThrough(const Level& level, Index start, Vec2 opening) {
    return Explorer(level, {}).wayThrough(start, opening);
}

} // namespace carom
