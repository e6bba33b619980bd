#pragma once

// Classes and custom properties as Tiled's files have them, and the traits that they give a collider.

#include "level/selector.h"

#include <map>

namespace carom {

struct CustomProperty {
    std::string name{}; ///< Empty for an item of a list.
    std::string type{}; ///< Tiled's word, such as "bool", "int", "class" or "list". Empty for a string.
    std::string propertyType{}; ///< The name of its class or enum in the project, if the file gives one.
    std::string value{};
    std::vector<CustomProperty> members{}; ///< Those of a class that are set, or the items of a list.

    bool operator==(const CustomProperty&) const = default;
};

/// What one element of a file says about its object, tile or layer. No two properties have the same name.
struct Labels {
    std::string className{};
    std::vector<CustomProperty> properties{};

    bool operator==(const Labels&) const = default;
};

/// Null if there is none.
const CustomProperty* findProperty(const std::vector<CustomProperty>& properties, std::string_view name);

/// A class or an enum of a Tiled project.
struct CustomType {
    enum Use : unsigned { ForProperties = 1, ForObjects = 2, ForTiles = 4, ForLayers = 8 };

    unsigned uses = ForProperties;
    bool isEnum = false;
    std::vector<CustomProperty> members{}; ///< Of a class, with their defaults.
    std::vector<std::string> values{};     ///< Of an enum.
    bool isFlags = false;                  ///< Each of the values is one bit of a number.

    bool operator==(const CustomType&) const = default;
};

/// By name. Types can share a name if their uses differ.
using CustomTypes = std::multimap<std::string, CustomType, std::less<>>;

/// Null if there is none. As in Tiled, letter case matters.
const CustomType* findType(const CustomTypes& types, std::string_view name, CustomType::Use use);

/// The labels that bear on one collider. Each is null if the collider has no such thing.
struct LabelChain {
    const Labels* shape = nullptr; ///< Of a tile's collision shape.
    const Labels* object = nullptr;
    const Labels* fromTemplate = nullptr;
    const Labels* tile = nullptr;
};

/// Replaces the classes, properties and layers in `traits`. An object's class is the first that its own
/// labels, its template or its tile gives. A property comes from the same three, and then from that class.
/// A tile's shape goes before all of these, and the layer after them. Throws an Error past the limits.
Traits withLabels(Traits traits, const LabelChain& chain, const Traits& layer, const CustomTypes& types);

/// What a layer passes on to all that is in it, given what its group does. Throws an Error past the limits.
Traits traitsOfLayer(const std::string& name, const Labels& labels, const Traits& group,
                     const CustomTypes& types);

} // namespace carom
