#pragma once

// What the body engine does to its State. Each step acts at State::now. An `index` is a body's.

#include "simulation/bodies/state.h"

#include <functional>

namespace carom::bodies {

// neighbours.cpp

/// Whether a body is of a kind that never meets another of that kind: a sensor, or a ball if those do not
/// collide.
bool isLonerByNature(const State& state, Index body);
/// Whether two bodies can hit each other.
bool canMeet(const State& state, Index a, Index b);
/// Visits the walls on layers that a body meets, which can be in `area` soon. Returns the time up to which no
/// other wall can.
double forEachWallIn(const State& state, Index body, const Box& area, const std::function<void(Wall)>& visit);
/// Gives a body a new room, and the pairs that go with it. They still need predict().
void findNeighbours(State& state, Index index);
/// Takes away a body's room and pairs, and wakes what it pressed on.
void leaveRoom(State& state, Index index);

// sensors.cpp

/// Whether a new pair's hull is in its sensor.
bool startsInside(State& state, const Pair& pair);
Prediction predictLeaving(State& state, const Pair& pair, double until);
/// Carries out a sensor pair's event.
void crossSensor(State& state, Pair& pair);
/// Tells the journal which sensors a body is in.
void reportSensors(State& state, Index index);
/// The pocket that a body is in, or null.
const Solid* pocketOf(const State& state, Index body);

// prediction.cpp

/// Whether each hit of a pair counts, as on a bumper or a brick, or if it sticks. Those stay events in a
/// crowd.
bool countsHits(const State& state, const Pair& pair);
/// The thresholds between a hit and lasting contact for a pair, as its bodies are now.
Allowance allowanceOf(const State& state, const Pair& pair);
void predict(State& state, Pair& pair);
/// Finds the next events of bodies whose paths or pairs have changed.
void predict(State& state, std::span<const Index> bodies);
inline void predict(State& state, Index body) {
    predict(state, std::span(&body, 1));
}
/// Queues a body for its next event apart from those of its pairs. predictPairs() must then add them.
void predictAlone(State& state, Index index);
void predictPairs(State& state, std::span<const Index> pairs);
/// Queues a body for the earliest of its predicted events.
void schedule(State& state, Index index);

// impact.cpp

/// Carries out the hits among a body and all that touches it, and gives the bodies their next paths. `cause`
/// is the pair whose event this is, if there is one.
void resolveImpact(State& state, Index body, const Pair* cause = nullptr);

// island_step.cpp

enum class StepReason { Tick, Event };
/// The time of the next tick that is not very near, or of a later one.
double nextTickOf(const State& state, int ticks = 1);
/// Gives a body, and all that is in lasting contact with it, paths for their next step.
void stepIsland(State& state, Index index, StepReason reason);
/// Makes a body's step end now, because something that it pressed on has gone.
void wake(State& state, Index body);

// pile_step.cpp

/// As stepIsland(), for a body that is, or touches, the `member` of a pile. Returns false, and changes no
/// path, if that has ceased to be one.
bool stepPile(State& state, Index body, Index member, StepReason reason);

// arrival.cpp

/// Makes the record of a body that the stage has, whether its index is new or a removed body had it.
void enrol(State& state, Index index, const Motion& motion);
/// Moves a body that has been put somewhere to the nearest free place, and finds its neighbours there.
void arrive(State& state, Index index);
/// Whether a body overlaps so many others that it has to pass through them.
bool isOnManyOthers(State& state, Index body);
/// Moves a body out of an obstacle that has been put on it.
void digOut(State& state, Index body);

// departure.cpp

void passSide(State& state, Index index);
/// Removes a body, or restarts it at the emitter. Either way it loses its joints.
void lose(State& state, Index index, bool respawns);

} // namespace carom::bodies
