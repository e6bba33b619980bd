#pragma once

#include "simulation/bodies/contact.h"

namespace carom::bodies {

/// A pair's contact, with only the points that the solver is to take. The others are left to events. If there
/// are none, it clears the pair's load. A pair that was pressed then gives a contact without points, which
/// keeps its bodies in one island for this step, since both their paths counted on its force.
std::optional<Contact> lastingContact(State& state, Index index);

} // namespace carom::bodies
