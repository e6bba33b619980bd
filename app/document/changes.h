#pragma once

#include "geometry/basics.h"

#include <optional>

namespace carom {

/// What has changed, as reported by one Document::changed() signal.
struct Changes {
    bool shapes = false; ///< Some shape's values changed.
    bool list = false;   ///< Shapes were added, removed or reordered, so earlier indices are invalid.
    bool settings = false;
    bool moment = false; ///< Another moment of a run is shown.
    bool selection = false;
    bool rules = false; ///< The level's rules changed, or the labels that they match.
    /// Outside this area of the world, the shapes that stand still look as they did. It is `emptyBox` if none
    /// of them changed, and nullopt if any may have.
    std::optional<Box> within = emptyBox;

    static Changes all() {
        return {.shapes = true,
                .list = true,
                .settings = true,
                .moment = true,
                .selection = true,
                .rules = true,
                .within = std::nullopt};
    }
    bool contacts() const { return shapes || list || settings || moment; }
};

} // namespace carom
