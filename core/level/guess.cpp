#include "level/guess.h"

#include "geometry/shapes.h"
#include "level/solid_words.h"
#include "level/words.h"
#include "scene/limits.h"
#include "spatial/box_tree.h"

#include <algorithm>
#include <functional>
#include <set>

namespace carom {
namespace {

/// Builds the `solid` and `notSolid` selectors for a map, trying the hints from the strongest to the weakest.
/// Tiles and objects are judged by separate hints, so that a game can use both.
class Guess : public SolidGuess {
public:
    Guess(const TileMap& map, const LevelRules& rules) : map_(map) {
        addForAll([&](const Traits& traits) {
            if (!rules.oneWay && rules.view != Viewpoint::Above)
                notePlatformParts(traits, namesOneWay, oneWay);
            if (!rules.ladders && rules.view != Viewpoint::Above)
                notePlatformParts(traits, namesLadder, ladders);
        });
        addForAll([this](const Traits& traits) { noteLayerForCollision(traits); });
        // A game that has a layer marked for collision means it, so the layer counts even in a map where it
        // is empty.
        for (const MapLayer& layer : map.layers)
            if (solid.empty() && layer.kind != MapLayer::Kind::Image && !holdsDrawnWall(layer))
                noteLayerForCollision(layer.traits);
        const bool hasTileLayer = covers(isCell);
        const bool hasObjectLayer = covers(std::not_fn(isCell));
        addForAll([&](const Traits& traits) {
            if (isCell(traits) || !hasObjectLayer)
                noteOwnHints(traits);
            else if (!matchesAny(solid, traits))
                noteClass(traits);
        });
        const Selectors strong = solid;
        const std::set<std::string> traced =
            hasObjectLayer && !hasTileLayer ? tracedLayers() : std::set<std::string>();
        isSure = !strong.empty();
        addForAll([&](const Traits& traits) {
            if (!hasTileLayer && isCell(traits) && !traits.isFill && !traced.contains(traits.layers[0]))
                noteTileShape(traits);
            if (strong.empty() && !isCell(traits))
                noteWeakObject(traits);
        });
        // A flag on a crate says nothing about a layer of walls that has no flags.
        for (const MapLayer& layer : map.layers)
            if (!strong.empty() && !hasTileLayer && !hasObjectLayer && namesWall(layer.name()) &&
                holdsOnlyUnmarkedShapes(layer))
                addOnce(solid, {Layer, layer.name()});
        addForAll([&](const Traits& traits) {
            if (isCell(traits) && matchesAny(solid, traits) && !matchesAny(strong, traits) &&
                saysItIsNoWall(traits))
                addOnce(notSolid, {Tile, traits.tile});
        });
        // Fall back on the names of tile layers, even if some objects were picked by name or as things that
        // move. Neither says anything about the tiles.
        const auto leavesTilesOpen = [](const Selector& one) {
            return one.kind == Name || namesMover(one.pattern);
        };
        for (const auto names : {namesWall, namesGround})
            if (strong.empty() && std::ranges::all_of(solid, leavesTilesOpen))
                noteTileLayers(names);
        if (solid.empty())
            noteAreas();
        addForAll([this](const Traits& traits) { noteStranger(traits); });
        if (std::ranges::any_of(map.layers, [this](const MapLayer& layer) { return holdsDrawnWall(layer); }))
            solid.push_back(drawnWalls());
    }

private:
    using enum Selector::Kind;

    static bool isCell(const Traits& traits) { return traits.kind == Traits::Kind::Cell; }

    /// Whether a collider is a wall that was drawn in Carom and marked with `drawnWallFlag`. Such a wall is
    /// no hint, so that drawing one leaves the rest of the guess as it was.
    static bool isDrawnWall(const Traits& traits) {
        return std::ranges::count(traits.properties, drawnWallFlag, &carom::Property::name) > 0;
    }

    bool holdsDrawnWall(const MapLayer& layer) const {
        return std::ranges::any_of(layer.objects, [this](Index object) {
            return isDrawnWall(map_.parts[map_.entities[object].firstPart].traits);
        });
    }

    void addForAll(const std::function<void(const Traits&)>& note) const {
        for (const Part& part : map_.parts)
            if (!part.traits.isPoint && !isDrawnWall(part.traits))
                note(part.traits);
    }

    bool covers(const std::function<bool(const Traits&)>& isOfKind) const {
        return std::ranges::any_of(map_.parts, [&](const Part& part) {
            return isOfKind(part.traits) && !part.traits.isPoint && matchesAny(solid, part.traits);
        });
    }

    bool holdsOnlyUnmarkedShapes(const MapLayer& layer) const {
        return !layer.objects.empty() && std::ranges::all_of(layer.objects, [&](Index object) {
            const Entity& entity = map_.entities[object];
            return entity.kind == Traits::Kind::Object &&
                   !matchesAny(solid, map_.parts[entity.firstPart].traits);
        });
    }

    void notePlatformParts(const Traits& traits, bool (*names)(const std::string&), Selectors& list) {
        if (matchesAny(list, traits))
            return;
        for (const carom::Property& property : traits.properties) {
            if (names(property.name) && property.isOn())
                return addOnce(list, {Property, property.name});
            if (property.value.size() <= 24 &&
                hasWordStarting(wordsOf(property.name), {"type", "kind", "tag", "colli", "solid"}) &&
                names(property.value))
                return addOnce(list, {Property, property.name + "=" + property.value});
        }
        for (const std::vector<std::string>* classes : {&traits.classes, &traits.layerClasses})
            for (const std::string& name : *classes)
                if (names(name))
                    return addOnce(list, {Class, name});
        for (const std::string& name : traits.layers)
            if (names(name))
                return addOnce(list, {Layer, name});
        if (traits.classes.empty() && names(traits.name))
            addOnce(list, {Name, traits.name});
    }

    /// Excepts an object that a rule for its whole layer would make solid, though its class, name or
    /// properties say that it is something else. A sensor is excepted from any rule.
    void noteStranger(const Traits& traits) {
        if (isCell(traits) || !matchesAny(solid, traits) || matchesAny(notSolid, traits) ||
            matchesAny(oneWay, traits) || matchesAny(ladders, traits))
            return;
        const bool isByLayer = std::ranges::none_of(solid, [&](const Selector& one) {
            return one.kind != Layer && one.kind != Area && one.matches(traits);
        });
        for (const carom::Property& property : traits.properties)
            if (!property.isOfLayer && equalIgnoringCase(property.value, "true") &&
                (namesSensor(property.name) || (isByLayer && namesHazard(property.name))))
                return addOnce(notSolid, {Property, property.name});
        if (!isByLayer)
            return;
        // A last resort takes only plain shapes, since a game gives a class to what its code acts on.
        const bool isLastResort = solid[0].kind == Area;
        for (const std::string& name : traits.classes)
            if (isLastResort || namesNoWall(name))
                return addOnce(notSolid, {Class, name});
        if (isSure ? namesHazard(traits.name) && traits.classes.empty() : namesNoWall(traits.name))
            addOnce(notSolid, {Name, traits.name});
    }

    /// The tile layers whose shaped tiles lie mostly under the objects that are solid. The game has traced
    /// those tiles by hand, so their shapes are only left over from the art.
    std::set<std::string> tracedLayers() const {
        std::vector<Box> walls;
        forEachSite(map_,
                    listOf(map_.parts,
                           [&](const Part& part) {
                               return !isCell(part.traits) && part.traits.hasArea &&
                                      matchesAny(solid, part.traits);
                           }),
                    [&](const Site& site) { walls.push_back(bounds(geometryAt(map_, site))); });
        if (walls.empty())
            return {};
        const BoxTree tree(walls);
        std::map<std::string, std::ptrdiff_t> leads;
        forEachSite(
            map_,
            listOf(map_.parts, [](const Part& part) { return isCell(part.traits) && !part.traits.isFill; }),
            [&](const Site& site) {
                const bool isOpen = tree.search(boxAround(centreOf(bounds(geometryAt(map_, site))), 0),
                                                [](Index) { return false; });
                leads[map_.parts[site.part].traits.layers[0]] += isOpen ? -2 : 1;
            });
        std::set<std::string> layers;
        for (const auto& [layer, lead] : leads)
            if (lead > 0)
                layers.insert(layer);
        return layers;
    }

    void noteFlags(const Traits& traits, bool ofLayer) {
        // A class such as `collision` is no flag, though one of its members may be.
        const auto hasMembers = [&](const std::string& name) {
            return std::ranges::any_of(traits.properties,
                                       [&](const auto& other) { return other.name.starts_with(name + "."); });
        };
        for (const carom::Property& property : traits.properties)
            if (property.isOfLayer == ofLayer && property.isOn() && isSolidFlag(property) &&
                !hasMembers(property.name))
                addOnce(solid, {Property, property.name});
    }

    void noteLayerForCollision(const Traits& traits) {
        noteFlags(traits, true);
        if (matchesAny(solid, traits))
            return;
        for (const std::string& layer : traits.layers)
            if (namesCollision(layer) && !isDenied(wordsOf(traits.layers[0])))
                return addOnce(solid, {Layer, layer});
        for (const std::string& name : traits.layerClasses)
            if (namesCollision(name))
                addOnce(solid, {Class, name});
    }

    void noteClass(const Traits& traits) {
        for (const std::string& name : traits.classes)
            if (namesCollision(name) && (isCell(traits) || traits.tile.empty()))
                addOnce(solid, {Class, name});
    }

    void noteOwnHints(const Traits& traits) {
        noteFlags(traits, false);
        for (const carom::Property& property : traits.properties)
            if (isSolidValue(property))
                addOnce(solid, {Property, property.name + "=" + property.value});
        noteClass(traits);
        if (namesCollision(traits.name) && traits.classes.empty() && !matchesAny(solid, traits))
            addOnce(solid, {Name, traits.name});
    }

    /// A tile's collision shape is solid, unless the tile says that it is something else.
    void noteTileShape(const Traits& traits) {
        if (!saysItIsNoWall(traits) && !matchesAny(solid, traits)) {
            addOnce(solid, {Shaped, traits.layers[0]});
            isSure = true;
        }
    }

    void noteWeakObject(const Traits& traits) {
        const auto namesEither = [](const std::string& name) { return namesWall(name) || namesGround(name); };
        if (traits.isFill || matchesAny(solid, traits))
            return;
        isSure = isSure || (traits.tile.empty() && namesWall(traits.layers[0]));
        if (namesEither(traits.layers[0]))
            return addOnce(solid, {Layer, traits.layers[0]});
        for (const std::string& name : traits.classes)
            if (namesEither(name))
                return addOnce(solid, {Class, name});
        if (namesEither(traits.name))
            return addOnce(solid, {Name, traits.name});
        // A tile object with a name or a class is usually an item or an enemy, and one without is scenery.
        if (!traits.tile.empty() && traits.name.empty() && traits.classes.empty() &&
            !saysItIsNoWall(traits) && !namesNoWall(traits.layers[0]))
            addOnce(solid, {Tile, traits.tile});
    }

    /// Makes solid each tile layer with tiles whose name passes `names`. A layer named like ground is skipped
    /// if it is at least 90% full, since it is then a floor seen from above.
    void noteTileLayers(bool (*names)(const std::string&)) {
        for (const MapLayer& layer : map_.layers) {
            std::size_t cells = 0;
            std::size_t empty = 0;
            for (const CellBlock& block : layer.blocks) {
                cells += block.entities.size();
                empty += static_cast<std::size_t>(std::ranges::count(block.entities, noIndex));
            }
            if (empty < cells && names(layer.name()) && (names == namesWall || 10 * empty > cells))
                addOnce(solid, {Layer, layer.name()});
        }
    }

    void noteAreas() {
        bool skipsAny = false;
        addForAll([&](const Traits& traits) {
            if (!Selector{Area, "*"}.matches(traits))
                return;
            if (isDenied(wordsOf(traits.layers[0])) || namesNoWall(traits.layers[0]) ||
                !traits.classes.empty() || saysItIsNoWall(traits))
                skipsAny = true;
            else
                addOnce(solid, {Area, traits.layers[0]});
        });
        if (!solid.empty() && !skipsAny)
            solid = {{Area, "*"}};
    }

    const TileMap& map_;
};

} // namespace

void addOnce(Selectors& list, Selector selector) {
    const auto isSame = [&](const Selector& other) {
        return other.kind == selector.kind && equalIgnoringCase(other.pattern, selector.pattern);
    };
    if (list.size() < limits::selectors && std::ranges::none_of(list, isSame))
        list.push_back(std::move(selector));
}

SolidGuess guessSolids(const TileMap& map, const LevelRules& rules) {
    return {Guess(map, rules)};
}

LevelRules withGuess(LevelRules rules, const SolidGuess& guess, const GameHints& hints) {
    rules.view = rules.view ? rules.view : hints.view;
    rules.doors = rules.doors.value_or(hints.doors);
    if (rules.solid)
        return rules;
    rules.solid = guess.solid;
    if (guess.isSure || hints.trustsWeakHints)
        for (const Selector& selector : guess.notSolid)
            addOnce(rules.notSolid, selector);
    else
        std::erase_if(*rules.solid, [](const Selector& selector) { return selector != drawnWalls(); });
    rules.oneWay = rules.oneWay.value_or(guess.oneWay);
    rules.ladders = rules.ladders.value_or(guess.ladders);
    return rules;
}

} // namespace carom
