#pragma once

// Where the player starts, for rules that do not say.

#include "level/selector.h"

#include <cstdint>

namespace carom {

/// How surely an object's names make it the player's start.
enum class StartHint : std::uint8_t {
    None,
    Unsure, ///< Such as "red spawn". It is not taken as a start, but the user is told of it.
    Plain,  ///< Such as "spawn point", which does not say whose start it is.
    Player, ///< Such as "player start".
};

/// Whether the collider is an object with "spawn", "start", "player" or "hero" in its name, class or layer.
bool speaksOfStart(const Traits& traits);
StartHint startHintOf(const Traits& traits);

} // namespace carom
