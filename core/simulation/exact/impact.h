#pragma once

#include "simulation/exact/state.h"

namespace carom::exact {

/// Bounces a ball off its partner, together with everything else that is hit at this same instant.
void resolveImpact(State& state, Index ball, Partner partner);

} // namespace carom::exact
