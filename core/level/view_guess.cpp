#include "level/view_guess.h"

#include "geometry/shapes.h"
#include "level/solid_words.h"
#include "level/words.h"
#include "spatial/box_tree.h"

#include <set>

namespace carom {
namespace {

int votesOfNames(const TileMap& map) {
    std::set<std::string_view> layers;
    std::set<std::string_view> names;
    for (const MapLayer& layer : map.layers)
        (layer.kind == MapLayer::Kind::Objects ? names : layers).insert(layer.name());
    for (const Part& part : map.parts) {
        names.insert(part.traits.classes.begin(), part.traits.classes.end());
        for (const Property& property : part.traits.properties)
            if (property.isOn() && wordsOf(property.name).size() <= 2)
                names.insert(property.name);
    }
    const auto wordsIn = [](const std::set<std::string_view>& texts) {
        std::vector<std::string> words;
        for (const std::string_view text : texts)
            std::ranges::move(wordsOf(text), std::back_inserter(words));
        return words;
    };
    const std::vector<std::string> ofLayers = wordsIn(layers);
    names.merge(layers);
    const std::vector<std::string> ofAll = wordsIn(names);
    const auto countIn = [](const std::vector<std::string>& words, Hints hints) {
        return static_cast<int>(std::ranges::count_if(
            hints, [&](std::string_view hint) { return hasWordStarting(words, {hint}); }));
    };
    return countIn(ofAll, {"gravity", "platform", "movingplatform", "slope", "climbable"}) +
           countIn(ofLayers, {"sky", "cloud", "parallax"}) - countIn(ofAll, {"walkable", "passable"}) -
           countIn(ofLayers, {"above", "overhead", "roof", "fringe", "road"});
}

/// The hindmost layer that has a tile at a point, or null.
const MapLayer* layerBehind(const TileMap& map, Vec2 point) {
    for (const MapLayer& layer : map.layers)
        for (const CellBlock& block : layer.blocks) {
            const Vec2 cell = Affine::scale(map.cell).inverse()(point - layer.offset) - block.first;
            if (cell.x >= 0 && cell.y >= 0 && cell.x < static_cast<double>(block.columns) &&
                cell.y < static_cast<double>(block.rows()) &&
                block.entities[static_cast<std::size_t>(cell.y) * block.columns +
                               static_cast<std::size_t>(cell.x)] != noIndex)
                return &layer;
        }
    return nullptr;
}

/// For each probe, whether it meets a wall's bounding box.
std::vector<bool> wallsAt(std::span<const Collider> walls, const std::vector<Box>& probes) {
    const BoxTree tree(probes);
    std::vector<bool> isMet(probes.size());
    for (const Collider& wall : walls)
        if (!probes.empty())
            tree.search(bounds(wall.geometry), [&](Index probe) { return isMet[probe] = true; });
    return isMet;
}

/// A map that has no tiles but its walls is a sketch, and shows no floor from either view.
bool hasArt(const TileMap& map) {
    return std::ranges::any_of(map.parts, [](const Part& part) {
        return !part.traits.tile.empty() && !namesCollision(part.traits.layers[0]);
    });
}

/// Seen from the side, a level's small things stand on solids, and often have nothing but sky behind them.
/// From above, each has a floor behind it, and few are at a wall.
int votesOfThings(const Level& level, std::span<const Collider> walls) {
    constexpr std::size_t mostThings = 100;
    const TileMap& map = *level.map;
    std::vector<Box> probes; // One under each thing, and one over it.
    std::size_t inSky = 0;
    for (const MapObject& object : level.objects)
        if (const Box& box = object.area; !object.isSolid && longerSide(box) <= 3 * map.cell.y &&
                                          probes.size() < 2 * mostThings && contains(level.world, box)) {
            inSky += layerBehind(map, centreOf(box) - Vec2{0, 1}) ? 0U : 1U;
            for (const double y : {box.max.y + map.cell.y / 4, box.min.y - map.cell.y / 4})
                probes.push_back(boxAround({centreOf(box).x, y}, map.cell.y / 8));
        }
    const std::vector<bool> isMet = wallsAt(walls, probes);
    std::size_t standing = 0;
    for (std::size_t probe = 0; probe < probes.size(); probe += 2)
        standing += isMet[probe] && !isMet[probe + 1] ? 1U : 0U;
    const std::size_t things = probes.size() / 2;
    return (standing >= 3 && 2 * standing > things ? 1 : 0) + (hasArt(map) && 2 * inSky > things ? 1 : 0) -
           (things >= 3 && inSky == 0 && 4 * standing <= things ? 1 : 0);
}

/// From above, tiles cover the space between the solids as a floor. From the side, that space is often empty.
/// What lies around all the solids says nothing, since a room may stand in a void.
int voteOfOpenSpace(const Level& level, std::span<const Collider> walls) {
    Box between = emptyBox;
    for (const Collider& wall : walls)
        between = merged(between, bounds(wall.geometry));
    if (!overlaps(between, level.world) || !hasArt(*level.map))
        return 0;
    between = commonPart(between, level.world);
    constexpr int across = 16;
    const Affine spread = Affine::scale(sizeOf(between) / across);
    std::vector<Box> probes;
    for (int row = 0; row < across; ++row)
        for (int column = 0; column < across; ++column)
            probes.push_back(boxAround(between.min + spread({column + 0.5, row + 0.5}), 0));
    const auto isFloor = [](const MapLayer& layer) {
        const std::vector<std::string> words = wordsOf(layer.name());
        return hasWordStarting(words, {"ground", "floor", "grass", "terrain"}) && !isDenied(words);
    };
    const std::vector<bool> isMet = wallsAt(walls, probes);
    std::size_t open = 0;
    std::size_t empty = 0;
    std::size_t floored = 0;
    for (std::size_t probe = 0; probe < probes.size(); ++probe)
        if (!isMet[probe]) {
            const MapLayer* layer = layerBehind(*level.map, probes[probe].min);
            ++open;
            empty += layer ? 0U : 1U;
            floored += layer && isFloor(*layer) ? 1U : 0U;
        }
    return (3 * empty > 2 * open ? 1 : 0) - (3 * floored > 2 * open ? 1 : 0);
}

} // namespace

int sideVotesOf(const Level& level, std::span<const Collider> walls) {
    const auto hasAny = [&](bool Verdict::*what) {
        return std::ranges::any_of(level.colliders, [&](const Collider& one) { return one.verdict.*what; })
                   ? 1
                   : 0;
    };
    return votesOfNames(*level.map) + votesOfThings(level, walls) + voteOfOpenSpace(level, walls) +
           hasAny(&Verdict::isOneWay) + hasAny(&Verdict::isLadder);
}

} // namespace carom
