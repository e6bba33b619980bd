#include "level/new_wall.h"

#include "level/property_text.h"

#include <algorithm>

namespace carom {
namespace {

/// The solid objects of one layer and one class.
struct Siblings {
    WallStyle first;
    WallStyle shared; ///< The name and properties that all of them have in common.
    std::size_t count = 0;
};

std::vector<Siblings> siblingsIn(const Census& census, const LevelRules& rules) {
    std::vector<Siblings> groups;
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (const Kin& kin : census) {
        if (kin.traits.kind != Traits::Kind::Object || judge(kin.traits, rules).role != Role::Solid)
            continue;
        const WallStyle own{kin.traits.layers[0], kin.traits.name, kin.labels};
        const auto [place, isNew] = places.try_emplace({own.layer, own.labels.className}, groups.size());
        Siblings& group = isNew ? groups.emplace_back(Siblings{own, own}) : groups[place->second];
        ++group.count;
        if (group.shared.name != own.name)
            group.shared.name.clear();
        std::erase_if(group.shared.labels.properties, [&](const CustomProperty& property) {
            const CustomProperty* same = findProperty(own.labels.properties, property.name);
            return !same || *same != property;
        });
    }
    std::ranges::stable_sort(groups, std::greater(), &Siblings::count);
    return groups;
}

/// Adds the styles that a group suggests, from the plainest to a full copy of its first object's name and
/// labels.
void addStylesOf(Siblings group, std::vector<WallStyle>& styles) {
    constexpr std::size_t mostTried = 50;
    if (group.count == 1) // A name that only one object has is no convention.
        group.shared.name.clear();
    styles.push_back(group.shared);
    const std::vector<CustomProperty>& properties = group.first.labels.properties;
    for (const CustomProperty& property : std::span(properties).first(std::min(properties.size(), mostTried)))
        if (!findProperty(group.shared.labels.properties, property.name))
            styles.emplace_back(group.shared).labels.properties.push_back(property);
    styles.push_back({group.first.layer, group.first.name, group.shared.labels});
    styles.push_back(group.first);
}

bool hasLayerNamed(const TileMap& map, const std::string& name) {
    return std::ranges::any_of(map.layers,
                               [&](const MapLayer& layer) { return equalIgnoringCase(layer.name(), name); });
}

std::string freeLayerName(const TileMap& map) {
    std::string name = "collision";
    for (int number = 2; hasLayerNamed(map, name); ++number)
        name = concat("collision ", number);
    return name;
}

/// A style that `selector` would match, if there is one. `layer` is used if the selector does not name a
/// layer.
std::optional<WallStyle> styleNamedBy(const Selector& selector, const TileMap& map,
                                      const std::string& layer) {
    std::string text = selector.pattern;
    std::erase(text, '*');
    const std::size_t equals = text.find('=');
    if (text.empty())
        return std::nullopt;
    switch (selector.kind) {
    case Selector::Kind::Layer:
    case Selector::Kind::Area:
        // A game that finds its layers by name would be confused by a second one.
        return hasLayerNamed(map, text) ? std::nullopt : std::optional(WallStyle{text});
    case Selector::Kind::Class:
        return WallStyle{layer, {}, {text}};
    case Selector::Kind::Name:
        return WallStyle{layer, text};
    case Selector::Kind::Property:
        return WallStyle{layer,
                         {},
                         {{},
                          {propertyWith(text.substr(0, equals),
                                        equals == std::string::npos ? "true" : text.substr(equals + 1))}}};
    case Selector::Kind::Tile:
    case Selector::Kind::Shaped:
        break;
    }
    return std::nullopt;
}

} // namespace

std::vector<WallStyle> wallStylesFor(const TileMap& map, const Census& census, const LevelRules& rules,
                                     bool isGuessed) {
    std::vector<WallStyle> styles;
    for (Siblings& group : siblingsIn(census, rules))
        addStylesOf(std::move(group), styles);
    std::optional<std::string> firstLayer;
    for (const MapLayer& layer : map.layers)
        if (layer.kind == MapLayer::Kind::Objects) {
            styles.push_back({layer.name()});
            firstLayer = firstLayer.value_or(layer.name());
        }
    for (const Selector& selector : isGuessed ? Selectors() : *rules.solid)
        if (const auto style = styleNamedBy(selector, map, firstLayer.value_or(freeLayerName(map)));
            style && selector != drawnWalls())
            styles.push_back(*style);
    return styles;
}

WallStyle markedWallStyle(const TileMap& map) {
    return {freeLayerName(map), {}, {{}, {propertyWith(std::string(drawnWallFlag), "true")}}};
}

} // namespace carom
