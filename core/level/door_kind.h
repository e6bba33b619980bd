#pragma once

// How a game writes its doors: selectors with placeholders, such as `property:to={map}`.

#include "level/selector.h"

namespace carom {

/// An object is a door of this kind if it matches every selector up to the one with {map}. The later ones
/// give its landing, which is where the player arrives.
using DoorKind = Selectors;

enum class Placeholder { Map, X, Y, Column, Row, Object };
template <>
inline constexpr Words<6> namesOf<Placeholder>{"map", "x", "y", "column", "row", "object"};

/// What a placeholder stands for in one object.
struct Capture {
    Selector::Kind field = Selector::Kind::Property; ///< Where the object has the text.
    std::string property{};                          ///< The property's name, if it is in one.
    std::string whole{};                             ///< All of the field's text.
    std::size_t from = 0;                            ///< `from` and `size` are in bytes of `whole`.
    std::size_t size = 0;

    std::string text() const { return whole.substr(from, size); }
    bool isInFieldOf(const Capture& other) const {
        return field == other.field && property == other.property;
    }
};

enum class LandingForm { None, Point, Cell, Object };

/// What one door says.
struct DoorFields {
    LandingForm form = LandingForm::None; ///< What its kind asks for, whether the door has it or not.
    std::array<std::optional<Capture>, namesOf<Placeholder>.size()> captures{};

    const std::optional<Capture>& operator[](Placeholder which) const {
        return captures[static_cast<std::size_t>(which)];
    }
    std::string map() const { return (*this)[Placeholder::Map]->text(); }
    /// The placeholders of the landing's two numbers.
    std::array<Placeholder, 2> axes() const {
        return form == LandingForm::Cell ? std::array{Placeholder::Column, Placeholder::Row}
                                         : std::array{Placeholder::X, Placeholder::Y};
    }
    /// The landing's x and y, or its column and row. Empty if the door lacks one.
    std::optional<Vec2> numbers() const;
};

/// Throws an Error that says what is wrong with a selector's own placeholders, if anything is.
void validateDoorSelector(const Selector& selector);
/// Throws an Error unless the kind has one {map}, and at most one whole landing.
void validateDoorKind(const DoorKind& kind);

/// The doors that an object is, by the first of the kinds that it matches. It is several if several of its
/// properties name a map. The kinds must be valid.
std::vector<DoorFields> doorsIn(const Traits& traits, std::span<const DoorKind> kinds);

/// A plain selector that matches at least what one of a door does.
Selector withStarsForPlaceholders(const Selector& selector);

/// The map and the landing as the door gives them, such as "cave 5,3".
std::string destinationOf(const DoorFields& door);

/// The door's fields that change if its landing gets these `numbers`. Each has its new text in `whole`.
std::vector<Capture> withNumbers(const DoorFields& door, Vec2 numbers);

} // namespace carom
