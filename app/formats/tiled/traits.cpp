#include "formats/tiled/traits.h"

namespace carom::tiled {
namespace {

void addPropertyLists(std::vector<const Node*>& lists, const Node& owner) {
    for (const Node& child : owner.children)
        if (child.name == "properties")
            lists.push_back(&child);
}

CustomProperty customPropertyOf(const Node& node) {
    // An object types file has the value in "default", and TMX puts a multi-line string between the tags.
    CustomProperty property{node.get("name"), node.get("type"), node.get("propertytype"),
                            node.get("value", node.get("default"))};
    if (property.value.empty())
        property.value = node.text;
    if (property.type == "string")
        property.type.clear();
    std::vector<const Node*> lists;
    addPropertyLists(lists, node);
    property.members = propertiesIn(lists);
    for (const Node& item : node.children)
        if (item.name == "item")
            property.members.push_back(customPropertyOf(item));
    return property;
}

/// An element's class. For objects and tiles, Tiled 1.9 wrote it as "class", and every other release as
/// "type". A layer's "type" is its kind, and never its class.
std::string classNameOf(const Node& node) {
    const bool isLayer = node.name != "object" && node.name != "tile";
    return isLayer || !node.get("class").empty() ? node.get("class") : node.get("type");
}

/// Merges the labels of several elements, of which a later one wins. The properties in `lists` have the
/// lowest priority.
Labels mergedLabels(std::span<const Node* const> elements, std::vector<const Node*> lists = {}) {
    Labels labels;
    for (const Node* element : elements) {
        if (std::string name = classNameOf(*element); !name.empty())
            labels.className = std::move(name);
        addPropertyLists(lists, *element);
    }
    labels.properties = propertiesIn(lists);
    return labels;
}

} // namespace

std::vector<CustomProperty> propertiesIn(std::span<const Node* const> lists) {
    std::vector<CustomProperty> properties;
    std::map<std::string, std::size_t> places;
    for (const Node* list : lists)
        for (const Node& node : list->children) {
            if (node.name != "property")
                continue;
            const auto [place, isNew] = places.try_emplace(node.get("name"), properties.size());
            (isNew ? properties.emplace_back() : properties[place->second]) = customPropertyOf(node);
        }
    properties.shrink_to_fit();
    return properties;
}

Labels labelsOf(const Node& node) {
    return mergedLabels(std::array{&node});
}

Labels labelsOf(const Tile& tile) {
    // Before Tiled 1.1, the group of a tile's shapes could have properties. They are the tile's now.
    std::vector<const Node*> lists;
    for (const Node* entry : tile.nodes)
        for (const Node& group : entry->children)
            if (group.name == "objectgroup")
                addPropertyLists(lists, group);
    return mergedLabels(tile.nodes, lists);
}

Labels labelsOfShape(const Object& shape) {
    return shape.base == shape.node ? labelsOf(*shape.node)
                                    : mergedLabels(std::array{shape.base, shape.node});
}

Traits bareTraitsOf(const Object* object, const Tile* tile, const Object* shape) {
    Traits traits{.kind = !tile    ? Traits::Kind::Object
                          : object ? Traits::Kind::TileObject
                                   : Traits::Kind::Cell,
                  .name = object ? object->name : "",
                  .tile = tile ? tile->label : "",
                  .isFill = tile && !shape};
    const std::string marker = shape ? shape->marker : tile ? "" : object->marker;
    traits.isPoint = marker == "point";
    traits.hasArea = !traits.isPoint && marker != "polyline" &&
                     (tile || marker == "polygon" || (object->size.x != 0 && object->size.y != 0));
    return traits;
}

} // namespace carom::tiled
