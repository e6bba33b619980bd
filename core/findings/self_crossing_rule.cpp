#include "findings/finding.h"
#include "geometry/self_crossing.h"

namespace carom {

extern const Rule selfCrossingRule{"self-crossing", translatable("Rules", "crosses itself"),
                                   [](const RuleInput& input) { return selfCrossing(input.geometry); }};

} // namespace carom
