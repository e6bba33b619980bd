#include "level/guess.h"

#include "level/words.h"
#include "scene/limits.h"

#include <algorithm>
#include <functional>

namespace carom {
namespace {

/// Whether a name's words rule out a wall, as in "no collision", "semi-solid", "wall decoration", "enemy
/// hitbox" or "platform path".
bool isDenied(const std::vector<std::string>& words) {
    constexpr std::array<std::string_view, 10> denials{"no", "non", "not",     "one",  "back",
                                                       "bg", "art", "without", "path", "paths"};
    return std::ranges::any_of(words, [&](const std::string& word) { return isAmong(word, denials); }) ||
           hasWordStarting(words, {"nocoll", "noncoll", "nonsolid", "notsolid",   "unsolid",   "uni",
                                   "semi",   "oneway",  "ignore",   "disable",    "trigger",   "sensor",
                                   "deco",   "overlay", "shadow",   "background", "wallpaper", "consolid",
                                   "color",  "colour",  "attack",   "hurt"}) ||
           (hasWordStarting(words, {"enem", "player"}) && hasWordStarting(words, {"hit"}));
}

bool namesCollision(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return !isDenied(words) &&
           std::ranges::any_of(std::array{"*collid*", "*collis*", "*colis*", "*kollis*", "*solid*",
                                          "*impassable*", "*unwalkable*", "*hitbox*", "*hit box*",
                                          "*hit_box*", "*hit-box*"},
                               [&](const char* pattern) { return matchesPattern(pattern, name); });
}

bool namesWall(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return !isDenied(words) &&
           (matchesPattern("*wall*", name) || hasWordStarting(words, {"physics", "boundar"}));
}

bool namesGround(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    return !isDenied(words) && !hasWordStarting(words, {"fore"}) &&
           hasWordStarting(words, {"ground", "platform", "terrain", "obstacle", "block", "barrier"});
}

/// Whether a property is a flag for being solid, such as `solid`, `ge_collide` or `isCollidable`, but not
/// `collide_up` or `collisionHeight`. The flag may be on or off.
bool isSolidFlag(const Property& property) {
    std::vector<std::string> words = wordsOf(property.name);
    if (words.size() > 1 && hasWordStarting({words.back()}, {"enabled", "layer"}))
        words.pop_back();
    constexpr std::array<std::string_view, 6> flags{"true", "false", "1", "0", "yes", ""};
    return !words.empty() && !isDenied(words) && isAmong(property.value, flags) &&
           hasWordStarting({words.back()}, {"solid", "issolid", "collid", "iscollid", "collision",
                                            "hascollision", "blocked", "impassable"});
}

/// Whether a property's name and value together mean solid, such as `walkable=false`, `wall=true`,
/// `type=solid` or `bodyType=static`.
bool isSolidValue(const Property& property) {
    const std::string member = property.name.substr(property.name.rfind('.') + 1);
    const auto is = [&](Hints names, Hints values) {
        return std::ranges::any_of(names,
                                   [&](std::string_view name) {
                                       return matchesPattern(name, property.name) ||
                                              matchesPattern(name, member);
                                   }) &&
               std::ranges::any_of(
                   values, [&](std::string_view value) { return equalIgnoringCase(value, property.value); });
    };
    return is({"walkable", "passable"}, {"false", "0"}) || is({"wall", "iswall"}, {"true", "1"}) ||
           is({"type", "collision*", "collider*"}, {"solid", "full"}) || is({"body*"}, {"static"});
}

/// Whether a collider is marked as no wall, by a flag such as `collides=false` or `hazard`, or by a class
/// such as "ladder".
bool saysItIsNoWall(const Traits& traits) {
    const auto namesTrigger = [](const std::string& name) {
        return hasWordStarting(wordsOf(name), {"hazard", "spike", "damage", "kill", "deadly", "lava", "water",
                                               "ladder", "trigger", "sensor", "coin", "collect", "pickup"});
    };
    return std::ranges::any_of(traits.classes, namesTrigger) ||
           std::ranges::any_of(traits.properties, [&](const Property& property) {
               return property.isOn() ? !property.isOfLayer && namesTrigger(property.name)
                                      : isSolidFlag(property);
           });
}

/// Builds the `solid` and `notSolid` selectors for a map, trying the hints from the strongest to the weakest.
/// Tiles and objects are judged by separate hints, so that a game can use both.
class Guess {
public:
    explicit Guess(const TileMap& map) : map_(map) {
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
        addForAll([&](const Traits& traits) {
            if (!hasTileLayer && isCell(traits) && !traits.isFill)
                noteTileShape(traits);
            if (strong.empty() && !isCell(traits))
                noteWeakObject(traits);
        });
        // A flag on a crate says nothing about a layer of walls that has no flags.
        for (const MapLayer& layer : map.layers)
            if (!strong.empty() && !hasTileLayer && !hasObjectLayer && namesWall(layer.name()) &&
                holdsOnlyUnmarkedShapes(layer))
                add(solid, {Layer, layer.name()});
        addForAll([&](const Traits& traits) {
            if (isCell(traits) && matchesAny(solid, traits) && !matchesAny(strong, traits) &&
                saysItIsNoWall(traits))
                add(notSolid, {Tile, traits.tile});
        });
        // Fall back on the names of tile layers, even if some objects were picked by name: an object's name
        // says nothing about the tiles.
        for (const auto names : {namesWall, namesGround})
            if (strong.empty() && std::ranges::count(solid, Name, &Selector::kind) == std::ssize(solid))
                noteTileLayers(names);
        if (solid.empty())
            noteAreas();
        if (std::ranges::any_of(map.layers, [this](const MapLayer& layer) { return holdsDrawnWall(layer); }))
            solid.push_back(drawnWalls());
    }

    Selectors solid;
    Selectors notSolid;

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

    static void add(Selectors& list, Selector selector) {
        if (list.size() < limits::selectors && std::ranges::find(list, selector) == list.end())
            list.push_back(std::move(selector));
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
                add(solid, {Property, property.name});
    }

    void noteLayerForCollision(const Traits& traits) {
        noteFlags(traits, true);
        if (matchesAny(solid, traits))
            return;
        for (const std::string& layer : traits.layers)
            if (namesCollision(layer) && !isDenied(wordsOf(traits.layers[0])))
                return add(solid, {Layer, layer});
        for (const std::string& name : traits.layerClasses)
            if (namesCollision(name))
                add(solid, {Class, name});
    }

    void noteClass(const Traits& traits) {
        for (const std::string& name : traits.classes)
            if (namesCollision(name) && (isCell(traits) || traits.tile.empty()))
                add(solid, {Class, name});
    }

    void noteOwnHints(const Traits& traits) {
        noteFlags(traits, false);
        for (const carom::Property& property : traits.properties)
            if (isSolidValue(property))
                add(solid, {Property, property.name + "=" + property.value});
        noteClass(traits);
        if (namesCollision(traits.name) && !matchesAny(solid, traits))
            add(solid, {Name, traits.name});
    }

    /// A tile's collision shape is solid, unless the tile says that it is something else.
    void noteTileShape(const Traits& traits) {
        if (!saysItIsNoWall(traits) && !matchesAny(solid, traits))
            add(solid, {Shaped, traits.layers[0]});
    }

    void noteWeakObject(const Traits& traits) {
        const auto namesEither = [](const std::string& name) { return namesWall(name) || namesGround(name); };
        if (traits.isFill || matchesAny(solid, traits))
            return;
        if (namesEither(traits.layers[0]))
            return add(solid, {Layer, traits.layers[0]});
        for (const std::string& name : traits.classes)
            if (namesEither(name))
                return add(solid, {Class, name});
        if (namesEither(traits.name))
            return add(solid, {Name, traits.name});
        // A tile object with a name or a class is usually an item or an enemy, and one without is scenery.
        if (!traits.tile.empty() && traits.name.empty() && traits.classes.empty())
            add(solid, {Tile, traits.tile});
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
                add(solid, {Layer, layer.name()});
        }
    }

    void noteAreas() {
        bool skipsAny = false;
        addForAll([&](const Traits& traits) {
            if (!Selector{Area, "*"}.matches(traits))
                return;
            if (isDenied(wordsOf(traits.layers[0])))
                skipsAny = true;
            else
                add(solid, {Area, traits.layers[0]});
        });
        if (!solid.empty() && !skipsAny)
            solid = {{Area, "*"}};
    }

    const TileMap& map_;
};

} // namespace

LevelRules withGuess(LevelRules rules, const TileMap& map) {
    if (rules.solid)
        return rules;
    const Guess guess(map);
    rules.solid = guess.solid;
    rules.notSolid.insert(rules.notSolid.end(), guess.notSolid.begin(), guess.notSolid.end());
    return rules;
}

} // namespace carom
