#pragma once

// Bodies that are solved together, their contacts, and the solver's rows for those.

#include "simulation/bodies/contact.h"
#include "simulation/bodies/solver.h"

#include <functional>

namespace carom::bodies {

struct Island {
    std::vector<Index> members; ///< Member i has slot i + 1.
    std::vector<Contact> contacts{};
    std::vector<Index> joints{}; ///< The numbers of the members' links.

    bool isSmall() const { return members.size() <= tuning::smallIsland; }
};

/// Finds all that is linked to a body. `link` is called once for each pair of a member, and returns its
/// contact if that is to be in the island. The pair's other body then joins, even if the contact has no
/// points. So does each body that is jointed to a member.
Island gather(State& state, Index body, const std::function<std::optional<Contact>(Index pair)>& link);

/// A problem with the members' masses and present velocities, and no rows.
Problem problemOf(const State& state, const Island& island);

/// The greatest speed of any point of a member or, at a contact, of a wall, in px/s.
double topSpeedOf(const State& state, const Island& island);
/// The greatest impulse that a mover can give an island whose speeds are up to `speed`.
double moverLimitOf(const State& state, const Island& island, double speed);

/// A row without a target, and what its speed depends on besides the solver's twists. Speeds are in px/s.
struct ContactRow {
    Row row;
    double wallSpeed = 0; ///< The speed of the wall's surface along the axis.
    double drift = 0;     ///< How much the row's speed changes in `lead` seconds at constant velocities.
};

// Each of these gives a row as it will be after `lead` seconds, if the bodies keep their velocities.
ContactRow normalRow(const State& state, const Contact& contact, const ContactPoint& point, double lead);
/// The row along the tangent, which is the normal turned a quarter anticlockwise. A contact's points share
/// it.
ContactRow frictionRow(const State& state, const Contact& contact, double lead);

} // namespace carom::bodies
