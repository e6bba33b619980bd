#pragma once

#include "geometry/basics.h"
#include "scene/names.h"

#include <string>
#include <vector>

namespace carom {

/// One flattened value of a custom property. A member of a class has a dotted name, such as "body.solid". A
/// list gives one Property for each item. An enum gives one for the stored value and one for each enum value
/// that this stands for. The entries of a list or an enum share its name.
struct Property {
    std::string name;
    std::string value;
    bool isOfLayer = false;
    /// Whether the value means "not set" for its type, such as an empty list, the number 0, or a default that
    /// was left empty.
    bool isBlank = false;

    /// Whether the property counts as a flag that is set. Any value but "false" and "0" does, unless
    /// `isBlank`, since games also use a property without a value as a flag.
    bool isOn() const { return !isBlank && value != "0" && !equalIgnoringCase(value, "false"); }
    bool operator==(const Property&) const = default;
};

/// What a selector can ask about a collider.
struct Traits {
    enum class Kind { Object, TileObject, Cell };

    Kind kind = Kind::Object;
    /// The name of the collider's layer, then those of the groups around it.
    std::vector<std::string> layers{};
    std::string name{};
    std::vector<std::string> classes{}; ///< The classes of the shape, and of its object or else its tile.
    std::vector<std::string> layerClasses{};
    std::string tile{};
    /// The properties of the shape, its object, its tile and its layers. Where a name repeats, the first of
    /// these wins.
    std::vector<Property> properties{};
    /// Whether the collider stands for a tile without collision shapes, and so fills the cell or the object's
    /// box.
    bool isFill = false;
    bool isPoint = false;
    bool hasArea = false;
};

/// Picks colliders, as in `layer:walls` or `property:solid=true`.
struct Selector {
    enum class Kind { Layer, Class, Name, Property, Tile, Shaped, Area };

    Kind kind = Kind::Layer;
    std::string pattern;

    /// Throws an Error that says how a selector is written.
    static Selector parse(std::string_view text);
    std::string text() const;
    bool matches(const Traits& traits) const;
    bool operator==(const Selector&) const = default;
};

template <>
inline constexpr Words<7> namesOf<Selector::Kind>{"layer", "class",  "name", "property",
                                                  "tile",  "shaped", "area"};

using Selectors = std::vector<Selector>;

bool matchesAny(const Selectors& selectors, const Traits& traits);
inline std::vector<std::string> textsOf(const Selectors& selectors) {
    return listOf(selectors, [](const Selector& selector) { return selector.text(); });
}
/// The selectors as text, separated by commas.
std::string textOf(const Selectors& selectors);
/// Whether the whole text matches the pattern, ignoring letter case. A `*` in the pattern stands for any
/// text.
bool matchesPattern(std::string_view pattern, std::string_view text);
/// The text without the spaces at its ends.
std::string_view withoutSpaces(std::string_view text);

} // namespace carom
