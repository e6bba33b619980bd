#include "level/game_chart.h"

#include <numeric>

namespace carom {
namespace {

/// Lengths in the chart. A map of n cells along its longer side is sqrt(n) long.
constexpr double chartGap = 2.2;

/// A door as a tie between two maps, seen from one of them. Its points are in the two maps' worlds.
struct MapTie {
    Index other = 0;
    Vec2 here;
    Vec2 there;
};

Box worldIn(const GameMap& map) {
    return map.failure.empty() ? map.world : Box{{}, {10, 10}};
}

double chartScaleOf(const GameMap& map) {
    return 1 / std::sqrt(longerSide(worldIn(map)) * (map.failure.empty() ? map.cell.x : 1));
}

Vec2 landingPointOf(const Door& door) {
    const std::vector<Box> landings = door.landings();
    const Box world = worldIn(*door.target);
    // A landing that is far off its map is drawn just off it.
    return landings.empty() ? centreOf(world)
                            : nearestIn(grown(world, 0.1 * longerSide(world)), centreOf(landings[0]));
}

/// The way out of a box through its side that is nearest to a point.
Vec2 outwardAt(const Box& box, Vec2 point) {
    const Vec2 off = point - centreOf(box);
    return std::abs(off.x) * sizeOf(box).y > std::abs(off.y) * sizeOf(box).x
               ? Vec2{std::copysign(1.0, off.x), 0}
               : Vec2{0, std::copysign(1.0, off.y)};
}

class ChartLayout {
public:
    explicit ChartLayout(const Game& game)
        : maps_(game.maps()), ties_(maps_.size()), isPlaced_(maps_.size()) {
        for (Index map = 0; map < maps_.size(); ++map) {
            const Vec2 size = sizeOf(worldIn(*maps_[map])) * chartScaleOf(*maps_[map]);
            frames.push_back({{}, size});
            for (const Door& door : game.doorsOf(map))
                if (door.target) {
                    const Index other = *game.find(door.target->file);
                    const Vec2 here = centreOf(maps_[map]->objects[door.object].area);
                    ties_[map].push_back({other, here, landingPointOf(door)});
                    ties_[other].push_back({map, landingPointOf(door), here});
                }
        }
        std::vector<Index> order(maps_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [this](Index map) { return ties_[map].size(); });
        std::vector<std::vector<Index>> islands;
        for (const Index map : order)
            if (!isPlaced_[map])
                islands.push_back(islandFrom(map));
        shelve(islands);
    }

    Affine placeOf(Index map) const {
        const double scale = chartScaleOf(*maps_[map]);
        return Affine::shift(-worldIn(*maps_[map]).min)
            .then(Affine::scale({scale, scale}))
            .then(Affine::shift(frames[map].min));
    }

    std::vector<Box> frames;

private:
    /// Places all the maps that doors connect with `first`, and returns them. Maps with many doors between
    /// them are neighbours in the game's world, so those ties are followed before a lone warp.
    std::vector<Index> islandFrom(Index first) {
        std::vector<Index> island;
        std::multimap<std::ptrdiff_t, std::pair<Index, const MapTie*>, std::greater<>> open;
        const auto add = [&](Index map) {
            isPlaced_[map] = true;
            island.push_back(map);
            std::map<Index, std::ptrdiff_t> counts;
            for (const MapTie& tie : ties_[map])
                ++counts[tie.other];
            for (const MapTie& tie : ties_[map])
                open.emplace(counts[tie.other], std::pair(map, &tie));
        };
        for (add(first); !open.empty();) {
            const auto [map, tie] = open.extract(open.begin()).mapped();
            if (isPlaced_[tie->other])
                continue;
            const Vec2 door = placeOf(map)(tie->here);
            const Vec2 outward = outwardAt(frames[map], door);
            Box& frame = frames[tie->other];
            frame =
                freeNear(shifted(frame, door - placeOf(tie->other)(tie->there) + outward * (1.2 * chartGap)),
                         outward, island);
            add(tie->other);
        }
        return island;
    }

    /// The box, moved along rings around it until it is clear of the island's maps.
    Box freeNear(const Box& wanted, Vec2 outward, std::span<const Index> island) const {
        constexpr int spokes = 16;
        for (int ring = 0;; ++ring)
            for (int spoke = 0; spoke < (ring == 0 ? 1 : spokes); ++spoke) {
                const int turns = spoke % 2 == 0 ? spoke / 2 : -(spoke + 1) / 2;
                const Box box = shifted(wanted, rotated(outward, direction(360.0 * turns / spokes)) *
                                                    (ring * (1 + ring / 20.0)));
                if (std::none_of(island.rbegin(), island.rend(),
                                 [&](Index map) { return overlaps(grown(box, chartGap), frames[map]); }))
                    return box;
            }
    }

    /// Lays the islands out in rows, the tallest first, to fill a wide picture.
    void shelve(std::vector<std::vector<Index>>& islands) {
        const auto boundsOf = [this](const std::vector<Index>& island) {
            Box box = emptyBox;
            for (const Index map : island)
                box = merged(box, grown(frames[map], chartGap));
            return box;
        };
        std::ranges::stable_sort(islands, std::greater(),
                                 [&](const auto& island) { return sizeOf(boundsOf(island)).y; });
        double area = 0;
        for (const std::vector<Index>& island : islands)
            area += sizeOf(boundsOf(island)).x * sizeOf(boundsOf(island)).y;
        Vec2 at;
        double bottom = 0;
        for (const std::vector<Index>& island : islands) {
            const Box box = boundsOf(island);
            if (at.x > 0 && at.x + sizeOf(box).x > 1.6 * std::sqrt(area))
                at = {0, bottom};
            for (const Index map : island)
                frames[map] = shifted(frames[map], at - box.min);
            at.x += sizeOf(box).x;
            bottom = std::max(bottom, at.y + sizeOf(box).y);
        }
    }

    const Game::Maps& maps_;
    std::vector<std::vector<MapTie>> ties_;
    std::vector<bool> isPlaced_;
};

GameChart::Way wayOf(const Door& door, const GameMap& from, const Game& game) {
    constexpr double besideCells = 4;
    const std::vector<Box> landings = door.landings();
    GameChart::Way way = GameChart::Way::One;
    for (const Door& back : game.doorsOf(*game.find(door.target->file))) {
        if (back.target.get() != &from)
            continue;
        const Box beside = grown(door.target->objects[back.object].area, besideCells * door.target->cell.x);
        if (landings.empty() || overlaps(beside, landings[0]))
            return GameChart::Way::Both;
        way = GameChart::Way::Crossed;
    }
    return way;
}

} // namespace

GameChart chartOf(const Game& game, const std::function<bool(const Door&)>& isBroken) {
    const ChartLayout layout(game);
    GameChart chart{{}, layout.frames, {}};
    for (Index map = 0; map < game.maps().size(); ++map)
        chart.places.push_back(layout.placeOf(map));
    for (Index map = 0; map < game.maps().size(); ++map)
        for (const Door& door : game.doorsOf(map)) {
            const Box& area = game.maps()[map]->objects[door.object].area;
            chart.arrows.push_back({map, area, chart.places[map](centreOf(area)),
                                    door.target ? std::optional(chart.places[*game.find(door.target->file)](
                                                      landingPointOf(door)))
                                                : std::nullopt,
                                    !door.target || isBroken(door) ? GameChart::Way::Broken
                                                                   : wayOf(door, *game.maps()[map], game)});
        }
    // The arrows that matter are drawn last.
    std::ranges::stable_sort(chart.arrows, {}, &GameChart::Arrow::way);
    return chart;
}

} // namespace carom
