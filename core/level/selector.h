#pragma once

#include "scene/names.h"

#include <string>
#include <vector>

namespace carom {

/// One value. A member of a class has a dotted name, such as "body.solid". A list has one for each item, and
/// an enum one for what is stored and one for each value that this stands for; these share their name.
struct Property {
    std::string name;
    std::string value;
    bool isOfLayer = false;
    bool isBlank =
        false; ///< Its type has it for nothing, as with an empty list or a member that was left empty.

    /// Any value but "false" and "0" counts, since games also use a property without one as a flag.
    bool isOn() const { return !isBlank && value != "0" && !equalIgnoringCase(value, "false"); }
};

/// What a selector can ask about a collider.
struct Traits {
    enum class Kind { Object, TileObject, Cell };

    Kind kind = Kind::Object;
    std::vector<std::string> layers{}; ///< Its own, then the groups around that.
    std::string name{};
    std::vector<std::string> classes{}; ///< Of the shape, and of its object or else its tile.
    std::vector<std::string> layerClasses{};
    std::string tile{};
    /// Those of the shape, its object, its tile and its layers. A name is from the first that has it.
    std::vector<Property> properties{};
    /// It stands for a tile without collision shapes, and fills the cell or the object's box.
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
/// With commas between them.
std::string textOf(const Selectors& selectors);
/// In any letter case. A `*` in the pattern stands for any text.
bool matchesPattern(std::string_view pattern, std::string_view text);

} // namespace carom
