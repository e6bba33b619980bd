#pragma once

// Labels, which are the class and the custom properties of an element as Tiled's files have them, and the
// traits that they give a collider.

#include "level/selector.h"

#include <map>

namespace carom {

struct CustomProperty {
    std::string name{}; ///< Empty for an item of a list.
    std::string type{}; ///< Tiled's word, such as "bool", "int", "class" or "list". Empty for a string.
    std::string propertyType{}; ///< The name of its class or enum in the project, if the file gives one.
    std::string value{};
    std::vector<CustomProperty> members{}; ///< A class's members that are set, or a list's items.

    bool operator==(const CustomProperty&) const = default;
};

/// What one element of a file says about its object, tile or layer. No two properties have the same name.
struct Labels {
    std::string className{};
    std::vector<CustomProperty> properties{};

    bool operator==(const Labels&) const = default;
};

/// The property with exactly this name, or null if there is none.
const CustomProperty* findProperty(const std::vector<CustomProperty>& properties, std::string_view name);

/// A class or an enum of a Tiled project.
struct CustomType {
    enum Use : unsigned { ForProperties = 1, ForObjects = 2, ForTiles = 4, ForLayers = 8 };

    unsigned uses = ForProperties;
    bool isEnum = false;
    std::vector<CustomProperty> members{}; ///< A class's members, with their defaults.
    std::vector<std::string> values{};     ///< An enum's values.
    bool isFlags = false;                  ///< Whether each of the enum's values is one bit of a number.

    bool operator==(const CustomType&) const = default;
};

/// A project's classes and enums, by name. Types can share a name if their uses differ.
using CustomTypes = std::multimap<std::string, CustomType, std::less<>>;

/// The type with this name that allows `use`, or null if there is none. As in Tiled, letter case matters.
const CustomType* findType(const CustomTypes& types, std::string_view name, CustomType::Use use);

/// The labels from which one collider inherits its class and properties. Each is null if the collider has no
/// such source.
struct LabelChain {
    const Labels* shape = nullptr; ///< The labels of the tile's collision shape itself.
    const Labels* object = nullptr;
    const Labels* fromTemplate = nullptr;
    const Labels* tile = nullptr;
};

/// Returns `traits` with its classes, properties and layers worked out from `chain` and `layer`. An object's
/// class is the first that its own labels, its template or its tile gives. A property comes from the same
/// three, and then from that class's defaults. The labels of a tile's collision shape take priority over all
/// of these, and the layer's come last. Throws an Error if the properties are too many, too large or nested
/// too deeply.
Traits withLabels(Traits traits, const LabelChain& chain, const Traits& layer, const CustomTypes& types);

/// The traits that a layer passes on to everything in it, including those that it inherits from its `group`.
/// Throws an Error if the properties are too many, too large or nested too deeply.
Traits traitsOfLayer(const std::string& name, const Labels& labels, const Traits& group,
                     const CustomTypes& types);

} // namespace carom
