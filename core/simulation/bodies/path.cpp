#include "simulation/bodies/path.h"

namespace carom::bodies {

Path Path::onCurveAt(double when) const {
    const Jet<Vec2> centre = jetAt(curve->position, when - curve->time);
    const Jet<double> turning = jetAt(curve->angle, when - curve->time);
    return {when,          centre.value, centre.rate,          centre.acceleration,
            turning.value, turning.rate, turning.acceleration, curve};
}

} // namespace carom::bodies
