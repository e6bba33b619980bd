// What the ball engine does to its State, by the file that does it. ball_run.cpp has the main loop, and
// state.h defines the words.
#pragma once

#include "simulation/balls/contact_point.h"

namespace carom::balls {

// population.cpp

/// Gives each of the stage's balls its place and its first event.
void start(State& state);

/// Lays out the grid anew, and predicts every ball.
void regrid(State& state);

/// Starts a ball that a game has added to the stage.
void admit(State& state, Stage& stage, Index ball);

/// Gives a ball that is not gone the position, velocity and spin that a game asks for.
void setMotion(State& state, Index ball, const Motion& motion);

/// If the stage has friction, allocates the spins and friction's warm starts. A game can
/// add the first rough shape at any time.
void followRoughness(State& state);

/// Fits the stage's scales to the balls that it has now. No ball may be in the middle of a hop.
void refitScales(State& state, Stage& stage);
/// Forgets what only balls that are gone had asked for: wide cells, a short tick, and friction.
void refitStage(State& state, Stage& stage);

// events/prediction.cpp

/// Which events a prediction looks for.
enum class Sought {
    All,
    AllButBalls, ///< For a held ball that is known to hit none before the next tick.
};

/// Finds and queues a ball's next event, up to the end of the epoch or, if it is held, the next tick.
void predict(State& state, Index ball, Sought sought = Sought::All);

/// Predicts a ball that has just hit `collider`, on a stage without obstacles. Returns whether anything else
/// is within `reach` px of its surface.
bool predictAndFindTouching(State& state, Index ball, ColliderId collider, double reach);

/// Moves a ball on to its next cell, and predicts.
void crossCell(State& state, Index ball);

/// For a ball whose path has changed: logs the sensors that it is in now, then predicts.
void resume(State& state, Index ball, Sought sought = Sought::All);

// events/impact.cpp

/// Bounces a ball off the collider, together with everything else that is hit at this same instant.
void resolveImpact(State& state, Index ball, ColliderId collider);

// arrival.cpp

/// Where a ball that is put at `centre` starts: the nearest place clear of obstacles and bouncing sides.
/// One that is on its way out stays where it is, and so does one for which there is no room anywhere.
Vec2 clearPlace(const State& state, Index ball, Vec2 centre, Vec2 velocity);

/// For a restarted ball that has been given a new position: takes it to clearPlace(), and notes its overlaps.
/// The caller resumes it.
void arrive(State& state, Index ball, bool respawned);

/// Moves an awake ball to clearPlace() if an obstacle has been put on it. The caller resumes it.
void digOut(State& state, Index ball);

/// Holds a ball that overlaps others, so that position correction parts them. Marks it as crowded if they are
/// many.
void noteOverlaps(State& state, Index ball);

/// Wraps, removes or respawns a ball that has passed a side.
void passSide(State& state, Index ball, Side side);

/// Removes or respawns a ball that is in ColdBall::pocket.
void fallIntoPocket(State& state, Index ball);
/// Deletes a ball, or restarts it at the emitter. The caller has logged why, and has restarted its flight.
void loseBall(State& state, Index ball, bool respawns);

/// Takes a ball out of the run for good. The caller logs why.
void removeBall(State& state, Index ball);

// disturbance.cpp

/// After a change of the scenery: wakes the balls that it touches, and predicts anew those that it can reach.
void disturb(State& state, const Disturbances& disturbances);

// contact/holding.cpp

/// Puts a ball on the solver's list for the next tick. The caller predicts it anew.
void hold(State& state, Index ball);
/// Ends a ball's lasting contact: clears its contact flags and its warm starts. The caller predicts it anew.
void release(State& state, Index ball);

/// Stops the balls of an island until another comes to touch one of them.
void putToSleep(State& state, std::span<const Index> island);
/// Wakes, holds and predicts all of a sleeping ball's island.
void wakeIsland(State& state, Index ball);

// contact/lasting_contact.cpp

/// Solves every island with a held ball, for the time from this tick to the next.
void tick(State& state);

/// Solves a held ball's island now if it is small, so that it need not sink until the next tick. Returns
/// whether it was.
bool settleSmallIsland(State& state, Index ball);

/// Ends an endless run of hits by solving the contact's island now, without any bounce.
void collapse(State& state, const ContactPoint& contact);

/// A ball's motion as it is shown. A resting ball makes a tiny hop from each tick to the next, which this
/// averages out.
Motion smoothedMotion(const State& state, Index ball, double time);

// contact/riding.cpp

void noteWallHit(State& state, const ContactPoint& contact);
/// Whether the contact's wall only bends gently from one that the ball rides on, and that explains its
/// approach.
bool isOnBend(const State& state, const ContactPoint& contact);
/// If a contact that closes now is on a bend, turns the ball there and returns true. If it returns
/// false, `contact` is what is left to hit.
bool ridesOverBend(State& state, ContactPoint& contact, double touchingGap);

// contact/specks.cpp

/// Holds a speck, solves its own contacts now to its own thresholds, and predicts the changed balls anew.
/// Returns false if a mover is in the way of a solution.
bool settleSpeck(State& state, Index ball, bool collapsing = false);

/// Solves each held speck's own contacts to its own thresholds, after a coarser solve of its island. Adds the
/// balls that need a prediction to `changed`.
void settleSpecks(State& state, bool isTick, std::vector<Index>& changed);

// contact/sinking.cpp

/// Whether a lasting contact with a wall, measured at `time`, would get deeper than tuning::maxSinking (for a
/// speck, tuning::speckSinking) before the next tick.
bool sinksTooDeep(const State& state, const ContactPoint& contact, double time);

/// Ends a ball's motion into an obstacle without a bounce, and predicts it anew.
void stopSinking(State& state, Index ball, ColliderId obstacle);

/// For a lasting contact with a mover or in a squeeze, measured at `time`: returns the seconds within which
/// it cannot pass tuning::crushDepth or, if it is past that, get much deeper.
double timeToPinch(const State& state, const ContactPoint& contact, double time);

/// Handles the event at the end of timeToPinch(): acts if the contact has become too deep, and predicts the
/// ball anew.
void checkPinch(State& state, Index ball, ColliderId collider);

// contact/squeeze.cpp

/// Removes or respawns a ball for which the mover leaves no room. The other squeezed balls then meet their
/// neighbours anew.
void crush(State& state, Index ball, ColliderId mover);

// events/lookahead.cpp

/// Starts loading what the next few events will read: in a large gas they strike all over the memory.
/// Called before each event.
void prefetchUpcoming(const State& state);

} // namespace carom::balls
