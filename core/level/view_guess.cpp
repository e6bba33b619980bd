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

bool hasTileAt(const TileMap& map, Vec2 point) {
    for (const MapLayer& layer : map.layers)
        for (const CellBlock& block : layer.blocks) {
            const Vec2 cell = Affine::scale(map.cell).inverse()(point - layer.offset) - block.first;
            if (cell.x >= 0 && cell.y >= 0 && cell.x < static_cast<double>(block.columns) &&
                cell.y < static_cast<double>(block.rows()) &&
                block.entities[static_cast<std::size_t>(cell.y) * block.columns +
                               static_cast<std::size_t>(cell.x)] != noIndex)
                return true;
        }
    return false;
}

/// Seen from the side, a level's small things stand on solids, and often have nothing but sky behind them.
/// From above, each has a floor behind it, and few are at a wall.
int votesOfThings(const Level& level) {
    constexpr std::size_t mostThings = 100;
    const TileMap& map = *level.map;
    std::vector<Box> probes; // One under each thing, and one over it.
    std::size_t inSky = 0;
    for (const MapObject& object : level.objects)
        if (const Box& box = object.area; !object.isSolid && longerSide(box) <= 3 * map.cell.y &&
                                          probes.size() < 2 * mostThings && contains(level.world, box)) {
            inSky += hasTileAt(map, centreOf(box) - Vec2{0, 1}) ? 0U : 1U;
            for (const double y : {box.max.y + map.cell.y / 4, box.min.y - map.cell.y / 4})
                probes.push_back(boxAround({centreOf(box).x, y}, map.cell.y / 8));
        }
    const BoxTree tree(probes);
    std::vector<bool> isMet(probes.size());
    for (const Collider& collider : level.colliders)
        if (collider.isSolid() && !probes.empty())
            tree.search(bounds(collider.geometry), [&](Index probe) { return isMet[probe] = true; });
    std::size_t standing = 0;
    for (std::size_t probe = 0; probe < probes.size(); probe += 2)
        standing += isMet[probe] && !isMet[probe + 1] ? 1U : 0U;
    const std::size_t things = probes.size() / 2;
    // A map that has no tiles but its walls is a sketch, and shows no floor from either view.
    const bool hasArt = std::ranges::any_of(map.parts, [&](const Part& part) {
        return part.traits.kind == Traits::Kind::Cell && !namesCollision(part.traits.layers[0]);
    });
    return (standing >= 3 && 2 * standing > things ? 1 : 0) + (hasArt && 2 * inSky > things ? 1 : 0) -
           (things >= 3 && inSky == 0 && 4 * standing <= things ? 1 : 0);
}

} // namespace

int sideVotesOf(const Level& level) {
    const auto hasAny = [&](bool Verdict::*what) {
        return std::ranges::any_of(level.colliders, [&](const Collider& one) { return one.verdict.*what; })
                   ? 1
                   : 0;
    };
    return votesOfNames(*level.map) + votesOfThings(level) + hasAny(&Verdict::isOneWay) +
           hasAny(&Verdict::isLadder);
}

} // namespace carom
