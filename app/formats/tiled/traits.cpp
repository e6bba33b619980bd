#include "formats/tiled/traits.h"

#include "scene/limits.h"

namespace carom::tiled {
namespace {

void addProperties(Traits& traits, const Node& node, bool isOfLayer) {
    const Node* list = node.child("properties");
    for (std::size_t i = 0; list && i < std::min(list->children.size(), limits::properties); ++i)
        addProperty(traits, {list->children[i].get("name"),
                             list->children[i].get("value", list->children[i].text), isOfLayer});
}

void addOwnTraits(Traits& traits, const Node& node) {
    addProperties(traits, node, false);
    // Tiled 1.9 wrote "class", and every other release "type".
    if (const std::string name = node.get("type").empty() ? node.get("class") : node.get("type");
        !name.empty() && std::ranges::count(traits.classes, name) == 0)
        traits.classes.push_back(name);
}

} // namespace

Traits traitsOfLayer(const Node& layer, const Traits& group) {
    Traits traits{.layers = group.layers, .layerClasses = group.layerClasses};
    traits.layers.insert(traits.layers.begin(), layer.get("name"));
    if (!layer.get("class").empty())
        traits.layerClasses.push_back(layer.get("class"));
    addProperties(traits, layer, true);
    for (const Property& property : group.properties)
        addProperty(traits, property);
    return traits;
}

Traits traitsOf(const Traits& layer, const Object* object, const Tile* tile, const Object* shape) {
    Traits traits{.kind = !tile    ? Traits::Kind::Object
                          : object ? Traits::Kind::TileObject
                                   : Traits::Kind::Cell,
                  .layers = layer.layers,
                  .name = object ? object->name : "",
                  .layerClasses = layer.layerClasses,
                  .tile = tile ? tile->label : "",
                  .isFill = tile && !shape};
    for (const Object* owner : {shape, object}) {
        if (!owner)
            continue;
        addOwnTraits(traits, *owner->node);
        // An object's own class replaces its template's.
        if (owner->node->get("type").empty() && owner->node->get("class").empty())
            addOwnTraits(traits, *owner->base);
        else
            addProperties(traits, *owner->base, false);
    }
    for (const Node* node : tile ? tile->nodes : std::vector<const Node*>())
        addOwnTraits(traits, *node);
    for (const Property& property : layer.properties)
        addProperty(traits, property);
    const std::string marker = shape ? shape->marker : tile ? "" : object->marker;
    traits.isPoint = marker == "point";
    traits.hasArea = !traits.isPoint && marker != "polyline" &&
                     (tile || marker == "polygon" || (object->size.x != 0 && object->size.y != 0));
    return traits;
}

} // namespace carom::tiled
