#include "level/tile_map.h"

#include "geometry/shapes.h"
#include "io/files.h"
#include "scene/limits.h"

namespace carom {

Traits traitsOf(const TileMap& map, const Part& part, const Labels& own, const Traits& layer) {
    const Entity& entity = map.entities[part.entity];
    return withLabels(
        part.traits,
        {sharedLabelsAt(map, part.source == noIndex ? noIndex : map.sources[part.source].labels),
         entity.kind == Traits::Kind::Cell ? nullptr : &own, sharedLabelsAt(map, entity.templateLabels),
         sharedLabelsAt(map, entity.tileLabels)},
        layer, *map.types);
}

Traits traitsOf(const TileMap& map, const Traits& bare, const Labels& own, const Traits& layer) {
    return withLabels(bare, {.object = &own}, layer, *map.types);
}

Labels labelsWithTemplate(const TileMap& map, const Entity& entity, Labels own) {
    if (const Labels* inherited = sharedLabelsAt(map, entity.templateLabels)) {
        own.className = own.className.empty() ? inherited->className : own.className;
        for (const CustomProperty& property : inherited->properties)
            if (!findProperty(own.properties, property.name))
                own.properties.push_back(property);
    }
    return own;
}

std::vector<CustomProperty> inheritedBy(const TileMap& map, const Entity* entity, const Traits& traits) {
    std::vector<CustomProperty> properties;
    for (const Index shared :
         {entity ? entity->templateLabels : noIndex, entity ? entity->tileLabels : noIndex})
        if (const Labels* labels = sharedLabelsAt(map, shared))
            std::ranges::copy(labels->properties, std::back_inserter(properties));
    for (const std::string& name : traits.classes)
        if (const CustomType* type = findType(*map.types, name, CustomType::ForObjects))
            std::ranges::copy(type->members, std::back_inserter(properties));
    return properties;
}

std::optional<Index> objectLayerNamed(const TileMap& map, const std::string& name) {
    const auto found = std::ranges::find_if(map.layers, [&](const MapLayer& layer) {
        return layer.kind == MapLayer::Kind::Objects && layer.name() == name;
    });
    return found == map.layers.end() ? std::nullopt
                                     : std::optional(static_cast<Index>(found - map.layers.begin()));
}

Affine frameAt(const TileMap& map, const Site& site, const MovedObjects& moved) {
    const Entity& entity = entityAt(map, site);
    if (entity.kind == Traits::Kind::Cell)
        return entity.toWorld.then(
            Affine::shift(Affine::scale(map.cell)(site.cell + Vec2{0, 1}) + map.layers[entity.layer].offset));
    const auto move = moved.find(map.parts[site.part].entity);
    return move != moved.end() && move->second ? entity.toWorld.then(*move->second) : entity.toWorld;
}

Geometry geometryAt(const TileMap& map, const Site& site, const MovedObjects& moved,
                    std::span<const Vec2> ruleShape) {
    const Affine frame = frameAt(map, site, moved);
    const Index source = map.parts[site.part].source;
    if (!ruleShape.empty())
        return Polygon{listOf(ruleShape, frame)};
    if (source == noIndex && entityAt(map, site).kind == Traits::Kind::Cell) {
        const Vec2 corner = Affine::scale(map.cell)(site.cell) + map.layers[entityAt(map, site).layer].offset;
        return Rect{corner.x, corner.y, map.cell.x, map.cell.y};
    }
    if (source == noIndex)
        return transformed(rectOf({{}, entityAt(map, site).tileSize}), frame, mapFlatness);
    return transformed(map.sources[source].outline, map.sources[source].place.then(frame), mapFlatness);
}

std::string idAt(const TileMap& map, const Site& site) {
    const Entity& entity = entityAt(map, site);
    const std::string& suffix = map.parts[site.part].suffix;
    return entity.kind == Traits::Kind::Cell
               ? concat(map.layers[entity.layer].name(), "(", site.cell.x, ",", site.cell.y, ")", suffix)
               : entity.id + suffix;
}

Location locationAt(const TileMap& map, const Site& site) {
    const Index source = map.parts[site.part].source;
    return source == noIndex ? entityAt(map, site).location : map.sources[source].location;
}

std::size_t countSites(const TileMap& map, const std::vector<bool>& wanted) {
    std::size_t sites = 0;
    for (Index part = 0; part < map.parts.size(); ++part)
        sites += wanted[part] ? map.entities[map.parts[part].entity].placements : 0;
    if (sites > limits::shapes)
        throw fileError(map.files[0], "the map makes more than ", limits::shapes,
                        " shapes, which is the limit");
    return sites;
}

} // namespace carom
