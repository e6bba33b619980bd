// What a copy of a run tells about its present: the forces that act, and where a shape is heading.

#pragma once

#include "simulation/force.h"

#include <carom/simulation.h>

namespace carom {

/// The forces on each free shape now. The pieces of one surface count as one contact, and gentle bends as a
/// curve. `scene` is the one that the run's indices refer to.
std::vector<Force> forcesIn(const Simulation& simulation, const Scene& scene);

/// A free shape's way to its next hit.
struct Aim {
    std::vector<Vec2> path;   ///< Of its centre of mass, from now on.
    std::optional<Event> hit; ///< With this shape as Event::ball. Empty if it hits nothing in time.
};

/// Looks ahead for up to `seconds`, or less in a run that takes much work.
Aim aimOf(Simulation simulation, Index shape, double seconds);

} // namespace carom
