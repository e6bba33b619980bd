#pragma once

#include "geometry/basics.h"

#include <optional>

namespace carom {

/// What one Document::changed() covers.
struct Changes {
    bool shapes = false; ///< Any shape's values.
    bool list = false;   ///< Shapes came, went or changed places, so indices mean something else.
    bool settings = false;
    bool moment = false; ///< Which moment of a run is shown.
    bool selection = false;
    bool rules = false; ///< The level's.
    /// Outside this area, the shapes that stand still look as they did. Empty if that is true everywhere.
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
