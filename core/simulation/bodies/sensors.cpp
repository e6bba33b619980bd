// A sensor begins a hair inside its outline, at Allowance::inset. So a body that lands on a floor does not
// enter a sensor that is flush with it. A body enters at that depth and leaves at half of it, and so cannot
// do both at one instant.

#include "simulation/bodies/steps.h"

namespace carom::bodies {
namespace {

double leavingGapOf(const State& state, const Pair& pair) {
    return -allowanceOf(state, pair).inset / 2;
}

double gapOf(State& state, const Pair& pair) {
    return state.searcher.compare(state.sweepOfA(pair), state.sweepOfB(pair), state.now).gap;
}

} // namespace

bool startsInside(State& state, const Pair& pair) {
    // A body that was not in the sensor may only have sunk into the floor above it.
    const bool wasInside = state.journal.isInSensor(pair.a, pair.wall->solid->shape);
    return gapOf(state, pair) < (wasInside ? leavingGapOf(state, pair) : -state.scalesOf(pair).slop());
}

Prediction predictLeaving(State& state, const Pair& pair, double until) {
    return state.searcher.parting(state.sweepOfA(pair), state.sweepOfB(pair), state.now, until,
                                  leavingGapOf(state, pair), state.scalesOf(pair).margin());
}

void crossSensor(State& state, Pair& pair) {
    pair.isInside = !pair.isInside && gapOf(state, pair) < leavingGapOf(state, pair);
    reportSensors(state, pair.a);
}

void reportSensors(State& state, Index index) {
    if (!state.scenery.hasSensors() && !state.journal.isAnyInSensor())
        return;
    Body& body = state.bodies[index];
    std::set<Index> sensors;
    for (const Index pair : body.pairs)
        if (state.pairs[pair].isInside)
            sensors.insert(state.pairs[pair].wall->solid->shape);
    if (!sensors.empty() || state.journal.isAnyInSensor())
        state.journal.setSensors(state.epoch + state.now, index, body.path.at(state.now).position, sensors);
}

const Solid* pocketOf(const State& state, Index body) {
    for (const Index index : state.bodies[body].pairs)
        if (const Pair& pair = state.pairs[index]; pair.isInside && pair.wall->solid->pocket != Pocket::None)
            return pair.wall->solid.get();
    return nullptr;
}

} // namespace carom::bodies
