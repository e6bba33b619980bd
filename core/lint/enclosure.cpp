#include "lint/enclosure.h"

#include <unordered_map>

namespace carom {
namespace {

/// In steps of the lattice. The band lies this far within the solids' hull, so that nothing slips along a
/// wall that is part of the hull.
constexpr double bandInset = 8;

/// The range of t, from 0 at the segment's start to 1 at its end, in which it is inside a convex, clockwise
/// outline. If its ends have the signed distances d0 and d1 from an edge's line, it crosses that line at t =
/// d0 / (d0 - d1).
std::optional<Interval> sharesWithin(const Segment& segment, const Outline& convex) {
    Interval kept{0, 1};
    forEachEdge(convex, true, [&](Vec2 from, Vec2 to) {
        const double first = cross(to - from, segment.from - from);
        const double last = cross(to - from, segment.to - from);
        if (first < 0)
            kept.low = std::max(kept.low, last < 0 ? infinity : first / (first - last));
        else if (last < 0)
            kept.high = std::min(kept.high, first / (first - last));
    });
    return kept.low < kept.high ? std::optional(kept) : std::nullopt;
}

} // namespace

Enclosure::Enclosure(const FreeSpace& space, std::span<const Position> starts)
    : space_(space), regions_(space.rooms.size(), noIndex) {
    Outline points = space.hull;
    for (const Position& start : starts)
        std::ranges::copy(outlineOf(boxAround(start.point, 4 * bandInset)), std::back_inserter(points));
    for (const Outline& ring : unionOf({clipped(convexHull(points), outlineOf(space.border))}, -bandInset))
        band_ = convexHull(ring);
    forEachEdge(band_, true,
                [&](Vec2 from, Vec2 to) { distances_.push_back(distances_.back() + length(to - from)); });
}

std::optional<Segment> Enclosure::within(const Segment& segment) const {
    const std::optional<Interval> shares = sharesWithin(segment, band_);
    const Vec2 run = segment.to - segment.from;
    return shares
               ? std::optional(Segment{segment.from + run * shares->low, segment.from + run * shares->high})
               : std::nullopt;
}

Vec2 Enclosure::pointAt(double distance) const {
    distance = std::fmod(distance, distances_.back());
    const auto edge =
        static_cast<std::size_t>(std::ranges::upper_bound(distances_, distance) - distances_.begin()) - 1;
    const Segment side = edgeOf(band_, edge);
    return side.from + unit(side.to - side.from) * (distance - distances_[edge]);
}

std::vector<Interval> Enclosure::stretchesIn(std::span<const Index> rooms) const {
    std::vector<Interval> parts;
    for (std::size_t edge = 0; edge < band_.size(); ++edge) {
        const Segment side = edgeOf(band_, edge);
        const double span = distances_[edge + 1] - distances_[edge];
        for (const Index room : rooms)
            if (std::ranges::any_of(space_.rooms[room], [&](Vec2 point) {
                    return cross(side.to - side.from, point - side.from) < 0;
                }))
                if (const std::optional<Interval> shares = sharesWithin(side, space_.rooms[room]))
                    parts.push_back(
                        {distances_[edge] + shares->low * span, distances_[edge] + shares->high * span});
    }
    std::ranges::sort(parts, {}, &Interval::low);
    // Every solid, grown by the player's box, is thicker than this. So a shorter break between two parts is
    // only the border between two rooms.
    const double joining = std::min(space_.half.x, space_.half.y) / 100;
    std::vector<Interval> stretches;
    for (const Interval& part : parts)
        if (!stretches.empty() && part.low <= stretches.back().high + joining)
            stretches.back().high = std::max(stretches.back().high, part.high);
        else
            stretches.push_back(part);
    if (stretches.size() > 1 && stretches[0].low + distances_.back() <= stretches.back().high + joining) {
        stretches.back().high = stretches[0].high + distances_.back();
        stretches.erase(stretches.begin());
    }
    return stretches;
}

double Enclosure::roomIn(const Box& box, std::span<const Index> rooms, const BoxTree& tree) const {
    const Outline window = clipped(band_, outlineOf(box));
    // A union-find forest: each room's parent, or the room itself.
    std::unordered_map<Index, Index> leaders;
    double area = 0;
    tree.search(box, [&](Index place) {
        area += signedArea(clipped(space_.rooms[rooms[place]], window));
        leaders.emplace(rooms[place], rooms[place]);
        return true;
    });
    const auto leaderOf = [&](Index room) {
        while (leaders[room] != room)
            room = leaders[room] = leaders[leaders[room]];
        return room;
    };
    // A door between two rooms that are already connected closes a loop, which goes round an island of
    // solids.
    std::size_t islands = 0;
    for (const auto& entry : leaders)
        for (const FreeSpace::Door& door : space_.doors[entry.first])
            if (door.to > entry.first && leaders.contains(door.to) && sharesWithin(door.opening, window)) {
                const Index one = leaderOf(entry.first);
                const Index other = leaderOf(door.to);
                islands += one == other ? 1 : 0;
                leaders[one] = other;
            }
    return area + static_cast<double>(islands) * 4 * space_.half.x * space_.half.y;
}

const std::vector<Opening>& Enclosure::openingsFrom(const Position& start) {
    if (regions_[start.room] != noIndex)
        return openings_[regions_[start.room]];
    const auto isInside = [this](const FreeSpace::Door& door) { return within(door.opening).has_value(); };
    // The openings are the same from every room that the player can go to and come back from.
    space_.flood(start.room, static_cast<Index>(openings_.size()), regions_,
                 [&](const FreeSpace::Door& door) { return !door.isOneWay && isInside(door); });
    std::vector<Index> seen(regions_.size(), noIndex);
    const std::vector<Index> rooms = space_.flood(start.room, 0, seen, isInside);
    const BoxTree tree(listOf(rooms, [this](Index room) { return boxAround(space_.rooms[room]); }));
    const Lattice& lattice = space_.lattice;
    return openings_.emplace_back(listOf(stretchesIn(rooms), [&](const Interval& stretch) {
        const Vec2 middle = pointAt((stretch.low + stretch.high) / 2);
        constexpr int pieces = 8;
        Outline line;
        for (int point = 0; point <= pieces; ++point)
            line.push_back(
                lattice.toPoint(pointAt(std::lerp(stretch.low, stretch.high, 1.0 * point / pieces))));
        return Opening{lattice.toPoint(middle), lattice.toLength(stretch.high - stretch.low),
                       std::rint(roomIn(boxAround(middle, stretch.high - stretch.low), rooms, tree) /
                                 square(lattice.stepsPerUnit) * 1e6) /
                           1e6,
                       line};
    }));
}

} // namespace carom
