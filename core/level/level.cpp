#include "level/level.h"

#include "editing/scaling.h"
#include "geometry/shapes.h"
#include "io/files.h"
#include "scene/body.h"
#include "scene/ids.h"
#include "scene/renumbering.h"
#include "scene/validation.h"

#include <set>
#include <unordered_map>

namespace carom {
namespace {

/// Makes ids unique by appending "#2", "#3" and so on. Ids can repeat because layers' names may, and so may
/// the ids of objects in a file that was merged by hand.
void numberRepeatedIds(std::vector<Shape>& shapes) {
    if (!findRepeatedId(shapes))
        return;
    std::unordered_map<std::string, std::size_t> uses;
    for (Shape& shape : shapes)
        for (const std::string wanted = shape.id; !uses.try_emplace(shape.id, 1).second;)
            shape.id = concat(wanted, "#", ++uses[wanted]);
}

} // namespace

Site originOf(const std::string& id, Site site, const CopiedObjects& copies) {
    const auto copy = site.isInMap() ? copies.end() : copies.find(id);
    return copy == copies.end() ? site : Site{copy->second};
}

const Labels& ownLabelsOf(const TileMap& map, const std::string& id, Site site, const CopiedObjects& copies,
                          const EditedLabels& edited) {
    static const Labels none;
    if (const auto own = edited.find(id); own != edited.end())
        return own->second;
    const Site origin = originOf(id, site, copies);
    return origin.isInMap() ? entityAt(map, origin).own : none;
}

std::string_view classOf(const Level& level, const Site& site, const std::string& id) {
    if (!level.map || (site.isInMap() && entityAt(*level.map, site).kind == Traits::Kind::Cell))
        return {};
    if (site.isInMap() && !level.labels.contains(id)) {
        const std::vector<std::string>& classes = level.map->parts[site.part].traits.classes;
        return classes.empty() ? std::string_view() : classes[0];
    }
    const std::string& own = ownLabelsOf(*level.map, id, site, level.copies, level.labels).className;
    if (const Site origin = originOf(id, site, level.copies); own.empty() && origin.isInMap())
        for (const Index shared :
             {entityAt(*level.map, origin).templateLabels, entityAt(*level.map, origin).tileLabels})
            if (const Labels* labels = sharedLabelsAt(*level.map, shared);
                labels && !labels->className.empty())
                return labels->className;
    return own;
}

Vec2 Level::playerSize() const {
    const double height = longerSide(world) / 25;
    return rules.player.value_or(map ? usualPlayerSize(map->cell) : Vec2{0.75 * height, height});
}

void noteObject(Level& level, const Traits& traits, const std::string& id) {
    if (traits.kind == Traits::Kind::Cell || (traits.name.empty() && traits.properties.empty() &&
                                              (traits.classes.empty() || level.colliders.back().isSolid())))
        return;
    const auto collider = static_cast<Index>(level.colliders.size() - 1);
    const Box area = bounds(level.colliders.back().geometry);
    const Site site = level.sites[collider];
    // All the shapes of a tile object are one object.
    if (const Site last = level.objects.empty() ? Site{} : level.sites[level.objects.back().collider];
        site.isInMap() && last.isInMap() && &entityAt(*level.map, site) == &entityAt(*level.map, last))
        level.objects.back().area = merged(level.objects.back().area, area);
    else
        level.objects.push_back({traits, area, site.isInMap() ? entityAt(*level.map, site).id : id, collider,
                                 level.colliders.back().isSolid()});
}

Box extentOf(const Level& level) {
    Box extent = level.world;
    for (const Collider& collider : level.colliders)
        extent = merged(extent, bounds(collider.geometry));
    return extent;
}

Level withStartsSettled(Level level) {
    if (std::ranges::any_of(level.colliders,
                            [](const Collider& one) { return one.verdict.startHint == StartHint::Player; }))
        for (Collider& collider : level.colliders)
            if (Verdict& verdict = collider.verdict; verdict.startHint == StartHint::Plain) {
                verdict.isStart = false;
                verdict.startHint = StartHint::Unsure;
            }
    return level;
}

PartVerdicts::PartVerdicts(const TileMap& map, const LevelRules& rules) {
    for (const Part& part : map.parts) {
        Verdict& verdict = verdicts.emplace_back(judge(part.traits, rules));
        // An object with several shapes is one start, or one goal.
        if (const bool follows = verdicts.size() - 1 > map.entities[part.entity].firstPart; follows) {
            const Verdict& first = verdicts[map.entities[part.entity].firstPart];
            verdict.isStart = verdict.isStart && !first.isStart;
            verdict.isGoal = verdict.isGoal && !first.isGoal;
            verdict.startHint = first.startHint == StartHint::None ? verdict.startHint : StartHint::None;
        }
        const bool isItem = part.traits.kind == Traits::Kind::TileObject &&
                            !(part.traits.name.empty() && part.traits.classes.empty() &&
                              map.entities[part.entity].own.properties.empty() &&
                              map.entities[part.entity].templateLabels == noIndex);
        wanted.push_back(!part.traits.isFill || isItem || verdict.role == Role::Solid || verdict.isStart ||
                         verdict.isGoal || verdict.isLadder || verdict.startHint != StartHint::None);
        const std::span<const Vec2> shape =
            verdict.role == Role::Solid ? ruleShapeOf(part.traits, rules) : std::span<const Vec2>();
        ruleShapes.emplace_back(shape.begin(), shape.end());
    }
}

Level levelOf(const std::shared_ptr<const TileMap>& map, const LevelRules& rules) {
    const PartVerdicts parts(*map, rules);
    Level level{.rules = rules, .world = map->world, .map = map};
    level.colliders.reserve(countSites(*map, parts.wanted));
    level.sites.reserve(level.colliders.capacity());
    forEachSite(*map, parts.wanted, [&](const Site& site) {
        level.colliders.push_back({geometryAt(*map, site, {}, parts.ruleShapes[site.part]),
                                   map->parts[site.part].rounding, parts.verdicts[site.part]});
        level.sites.push_back(site);
        noteObject(level, map->parts[site.part].traits, {});
    });
    return withStartsSettled(std::move(level));
}

Traits traitsOf(const Shape& shape) {
    const ShapeType type = typeOf(shape.geometry);
    return {.layers = {shape.layer},
            .name = shape.name.empty() ? shape.id : shape.name,
            .tile = shape.tile,
            .isPoint = type == ShapeType::Point,
            .hasArea = type != ShapeType::Point && type != ShapeType::Polyline};
}

Verdict judge(const Shape& shape, const LevelRules& rules) {
    Traits traits = traitsOf(shape);
    traits.isPoint = traits.isPoint || isFree(shape); // Like a point, it can be a start but no wall.
    return judge(traits, rules, !shape.sensor);
}

LevelRules forScenes(LevelRules rules) {
    if (rules.solid && std::ranges::any_of(*rules.solid, [](const Selector& selector) {
            return selector.kind == Selector::Kind::Class || selector.kind == Selector::Kind::Property;
        }))
        rules.solid.reset();
    return rules;
}

Level levelOf(const Scene& scene, const LevelRules& rules) {
    const Settings& settings = scene.settings;
    return withStartsSettled({rules, settings.world.box(), 1 / centimetresIn(settings.unit),
                              settings.collision.tolerance, listOf(scene.shapes, [&](const Shape& shape) {
                                  return Collider{shape.geometry, shape.rounding, judge(shape, rules)};
                              })});
}

bool matchesAnything(const Selector& selector, const TileMap* map, const Scene* scene) {
    const auto matches = [&](const auto& one) { return selector.matches(one); };
    return (map && std::ranges::any_of(map->parts, matches, &Part::traits)) ||
           (scene &&
            std::ranges::any_of(scene->shapes, matches, [](const Shape& shape) { return traitsOf(shape); }));
}

Shape shapeAt(const TileMap& map, const Site& site, const MovedObjects& moved,
              std::span<const Vec2> ruleShape) {
    const Part& part = map.parts[site.part];
    return {.id = idAt(map, site),
            .geometry = geometryAt(map, site, moved, ruleShape),
            .name = part.traits.name,
            .layer = part.traits.layers[0],
            .tile = part.traits.tile,
            .rounding = part.rounding};
}

Scene sceneOf(const TileMap& map, const std::vector<bool>& wanted, const Progress& progress,
              std::span<const std::vector<Vec2>> ruleShapes) {
    Scene scene;
    scene.settings.world = worldOf(map.world);
    std::set<std::string_view> layers{""};
    for (Index part = 0; part < map.parts.size(); ++part)
        if (const std::string& layer = map.parts[part].traits.layers[0];
            wanted[part] && layers.insert(layer).second)
            scene.settings.layers.push_back({layer});
    const std::size_t count = countSites(map, wanted);
    scene.shapes.reserve(withRoomToGrow(count));
    forEachSite(map, wanted, [&](const Site& site) {
        scene.shapes.push_back(
            shapeAt(map, site, {}, ruleShapes.empty() ? std::span<const Vec2>() : ruleShapes[site.part]));
        if (progress && scene.shapes.size() % 4096 == 0)
            progress(static_cast<double>(scene.shapes.size()) / static_cast<double>(count));
    });
    numberRepeatedIds(scene.shapes);
    try {
        validateValues(scene);
    } catch (const Error& error) {
        throw fileError(map.files[0], error.what());
    }
    return scene;
}

Scene sceneOf(const TileMap& map, const Progress& progress) {
    return sceneOf(map, listOf(map.parts, [](const Part& part) { return !part.traits.isFill; }), progress);
}

} // namespace carom
