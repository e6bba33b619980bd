#include "level/map_scene.h"

#include "geometry/congruence.h"
#include "geometry/shapes.h"
#include "level/guess.h"
#include "scene/body.h"
#include "scene/limits.h"

#include <utility>

namespace carom {

bool MapScene::hasLayer(const Settings& settings, const std::string& name) {
    return std::ranges::find(settings.layers, name, &Layer::name) != settings.layers.end();
}

MapScene::MapScene(std::shared_ptr<const TileMap> map, GameHints hints)
    : map_(std::move(map)),
      hints_(std::move(hints)), guesses_{guessSolids(*map_, {}),
                                         guessSolids(*map_, {.view = Viewpoint::Above})} {}

LevelRules MapScene::resolved(const LevelState& state) const {
    LevelRules rules = withGuess(state.rules, guesses_[state.rules.view == Viewpoint::Above ? 1 : 0], hints_);
    if (!state.rules.solid && std::ranges::count(*rules.solid, drawnWalls()) == 0 &&
        std::ranges::any_of(state.labels, [](const auto& entry) {
            return findProperty(entry.second.properties, drawnWallFlag) != nullptr;
        }))
        rules.solid->push_back(drawnWalls());
    return rules;
}

Scene MapScene::open(const LevelRules& rules, std::vector<Site>& sites, const Progress& progress) {
    const PartVerdicts parts(*map_, resolved({rules}));
    Scene scene = sceneOf(*map_, parts.wanted, progress, parts.ruleShapes);
    sites_.reserve(scene.shapes.size());
    sites.clear();
    sites.reserve(scene.shapes.size());
    forEachSite(*map_, parts.wanted, [&](const Site& site) {
        Shape& shape = scene.shapes[sites.size()];
        shape.sensor = parts.verdicts[site.part].role != Role::Solid;
        sites_.emplace(shape.id, site);
        sites.push_back(site);
    });
    for (const MapLayer& layer : map_->layers)
        if (layer.kind == MapLayer::Kind::Objects && !layer.name().empty() &&
            scene.settings.layers.size() < limits::layers && !hasLayer(scene.settings, layer.name()))
            scene.settings.layers.push_back({layer.name()});
    return scene;
}

Site MapScene::siteOf(const Shape& shape) const {
    const auto found = sites_.find(shape.id);
    return found == sites_.end() ? Site{} : found->second;
}

std::vector<Site> MapScene::sitesOf(const Scene& scene) const {
    return listOf(scene.shapes, [this](const Shape& shape) { return siteOf(shape); });
}

Traits MapScene::traitsOf(const Shape& shape, const Site& site, const LevelState& state) const {
    const Site origin = originOf(shape.id, site, state.copies);
    const Part* part = origin.isInMap() ? &map_->parts[origin.part] : nullptr;
    if (part && part->traits.kind == Traits::Kind::Cell)
        return part->traits;
    const std::optional<Index> layer = part && part->traits.layers[0] == shape.layer
                                           ? map_->entities[part->entity].layer
                                           : objectLayerNamed(*map_, shape.layer);
    const Traits inherited = layer ? map_->layers[*layer].traits : Traits{.layers = {shape.layer}};
    const Labels& own = ownLabelsOf(*map_, shape.id, site, state.copies, state.labels);
    Traits traits = part ? carom::traitsOf(*map_, *part, own, inherited)
                         : carom::traitsOf(*map_, carom::traitsOf(shape), own, inherited);
    traits.name = shape.name;
    traits.isPoint = traits.isPoint || isFree(shape);
    return traits;
}

std::vector<CustomProperty> MapScene::inheritedBy(const Shape& shape, const Site& site,
                                                  const LevelState& state) const {
    const Site origin = originOf(shape.id, site, state.copies);
    return carom::inheritedBy(*map_, origin.isInMap() ? &entityAt(*map_, origin) : nullptr,
                              traitsOf(shape, site, state));
}

Census MapScene::censusOf(const Scene& scene, std::span<const Site> sites, const LevelState& state) const {
    Census census;
    std::vector<bool> isInScene(map_->parts.size());
    for (Index index = 0; index < sites.size(); ++index) {
        // Most shapes of a large map are cells, so those are recognised by their sites, without reading the
        // shape.
        const Shape& shape = scene.shapes[index];
        const Site origin = originOf(shape.id, sites[index], state.copies);
        if ((origin.isInMap() && entityAt(*map_, origin).kind == Traits::Kind::Cell) || isFree(shape))
            continue;
        const Labels& own = ownLabelsOf(*map_, shape.id, sites[index], state.copies, state.labels);
        census.push_back({traitsOf(shape, sites[index], state), 1,
                          origin.isInMap() ? labelsWithTemplate(*map_, entityAt(*map_, origin), own) : own});
        if (sites[index].isInMap())
            isInScene[sites[index].part] = true;
    }
    // A tile that no rule picks has no shape in the scene.
    for (Index index = 0; index < map_->parts.size(); ++index) {
        const Part& part = map_->parts[index];
        const auto move = state.moved.find(part.entity);
        if (part.traits.kind != Traits::Kind::Object && !isInScene[index] &&
            (move == state.moved.end() || move->second))
            census.push_back({part.traits, map_->entities[part.entity].placements});
    }
    return census;
}

Level MapScene::levelOf(const Scene& scene, std::span<const Site> sites, const LevelState& state) const {
    Level level{.rules = resolved(state),
                .world = scene.settings.world.box(),
                .map = map_,
                .sites = {sites.begin(), sites.end()},
                .moved = state.moved,
                .copies = state.copies,
                .labels = state.labels};
    const PartVerdicts parts(*map_, level.rules);
    level.colliders.reserve(sites.size());
    for (Index index = 0; index < sites.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        const Part* part = sites[index].isInMap() ? &map_->parts[sites[index].part] : nullptr;
        const bool isAsRead =
            part && (part->traits.kind == Traits::Kind::Cell ||
                     (part->traits.name == shape.name && part->traits.layers[0] == shape.layer &&
                      !state.labels.contains(shape.id)));
        // A ball or a body is a toy, and no part of the level.
        if (isFree(shape)) {
            level.colliders.push_back({shape.geometry, shape.rounding, {Role::Marker}});
            continue;
        }
        const std::optional<Traits> edited =
            isAsRead ? std::nullopt : std::optional(traitsOf(shape, sites[index], state));
        level.colliders.push_back({shape.geometry, shape.rounding,
                                   edited ? judge(*edited, level.rules) : parts.verdicts[sites[index].part]});
        noteObject(level, edited ? *edited : part->traits, shape.id);
    }
    return withStartsSettled(std::move(level));
}

std::array<Edit, 2> MapScene::editsFor(const Scene& scene, std::span<const Site> sites,
                                       const LevelState& state) {
    const Level level = levelOf(scene, sites, state);
    const PartVerdicts parts(*map_, level.rules);
    Edit roles;
    Edit fills;
    std::vector<bool> missing(map_->parts.size());
    for (Index part = 0; part < missing.size(); ++part) {
        const auto move = state.moved.find(map_->parts[part].entity);
        missing[part] = parts.wanted[part] && map_->parts[part].traits.isFill &&
                        (move == state.moved.end() || move->second);
    }
    for (Index index = 0; index < sites.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (sites[index].isInMap())
            missing[sites[index].part] = false;
        if (sites[index].isInMap() && !parts.wanted[sites[index].part] && !state.labels.contains(shape.id)) {
            fills.removed.push_back(index);
            continue;
        }
        const Site& site = sites[index];
        const bool isFill = site.isInMap() && map_->parts[site.part].traits.isFill;
        const Geometry geometry =
            isFill ? geometryAt(*map_, site, state.moved, parts.ruleShapes[site.part]) : Geometry();
        const bool isReshaped = isFill && !isSameOutline(geometry, shape.geometry);
        if (isReshaped || (!isFree(shape) && shape.sensor == level.colliders[index].isSolid())) {
            Shape& changed = roles.replaced.emplace_back(IndexedShape{index, shape}).shape;
            changed.sensor = !level.colliders[index].isSolid();
            changed.geometry = isReshaped ? geometry : shape.geometry;
        }
    }
    fills.inserted.reserve(countSites(*map_, missing));
    fills.settings = scene.settings;
    forEachSite(*map_, missing, [&](const Site& site) {
        Shape shape = shapeAt(*map_, site, state.moved, parts.ruleShapes[site.part]);
        shape.sensor = parts.verdicts[site.part].role != Role::Solid;
        for (int number = 2; sites_.try_emplace(shape.id, site).first->second != site; ++number)
            shape.id = concat(idAt(*map_, site), "#", number);
        if (!shape.layer.empty() && !hasLayer(*fills.settings, shape.layer))
            fills.settings->layers.push_back({shape.layer});
        fills.inserted.push_back(
            {static_cast<Index>(sites.size() - fills.removed.size() + fills.inserted.size()),
             std::move(shape)});
    });
    return {std::move(roles), std::move(fills)};
}

} // namespace carom
