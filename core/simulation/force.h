#pragma once

#include <carom/geometry.h>

namespace carom {

/// One arrow of a free-body diagram.
struct Force {
    /// Tension is that of a rod or a string. Joint is what a shape's hinges, welds and rails give together.
    enum class Kind { Weight, Normal, Friction, Tension, Spring, Joint };

    Kind kind = Kind::Weight;
    Index shape = 0; ///< The free shape that it acts on, as an index into the scene's shapes.
    Vec2 point;
    Vec2 force; ///< A mass times an acceleration.
};

} // namespace carom
