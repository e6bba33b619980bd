#pragma once
#include "tuning.h"
namespace carom::tuning {

// Bodies. Here r is the smaller Figure::depth of a pair. A change can alter runs and their pinned hashes.

/// The most steps in one search for a time of impact. The rest is left until the run gets that far.
inline constexpr int maxAdvances = 64;
/// A fraction of the slow speed. A slower approach is rest, and no hit.
inline constexpr double restingSpeed = 1e-6;
/// A fraction of the slow speed. In a pair that is pressed together, a slower corner makes no hit. With 1, a
/// rocking block misses the landing of its second corner.
inline constexpr double pressedSpeed = 0.125;
/// What one event adds to a body's heat, which starts from zero in each tick. Three damped hits make it
/// rattle.
inline constexpr int dampedHeat = 8;
/// The heat of an elastic hit on a mover. In a closing gap, a body would otherwise speed up without end.
inline constexpr int moverHeat = 6;
/// The heat of an elastic hit that is slower than the slow speed.
inline constexpr int slowHeat = 3;
/// The heat at which a body rattles, is crowded and is jammed; bodies/state.h says what those mean.
inline constexpr int heatToRattle = hitsToHold * dampedHeat;
inline constexpr int heatToCrowd = hitsToCollapse * dampedHeat;
inline constexpr int heatToJam = heatToCrowd + stopsToJam * dampedHeat;
/// A pile is crowded once its bodies, times the solves that events have caused in one tick, pass this.
inline constexpr std::size_t crowdedSolves = 128;
/// In ticks: a crowded body's contacts are those that can close this soon.
inline constexpr double crowdedLead = 1.5;
/// A multiple of an island's mass times its top speed: the greatest impulse that a mover gives. So a squeeze
/// has a solution, in which the mover sinks in, and a wedge under about 2° holds its body.
inline constexpr double moverStrength = 1000;
/// In radians: the most that a contact turns in one step of a small island.
inline constexpr double turnPerStep = 0.1;
/// The shortest step that turning can ask for, as a fraction of the tick.
inline constexpr double shortestStep = 1.0 / 16;
/// The most times in a tick that a small island's step ends early because a slip does.
inline constexpr int maxSlipEnds = 4;
/// A fraction of r. In a small island, a contact that would sink farther in half a step is braked first.
inline constexpr double brakedSinking = 1e-7;
/// The sweeps before Newton's method is tried. With a good warm start, they are all that a solve needs.
inline constexpr std::size_t sweepsBeforeNewton = 8;
/// The most multiplications in one factorisation for which Newton's method is used. That allows about 45
/// bodies that all touch, a pyramid of 100, or a stack of thousands.
inline constexpr std::size_t maxFactorWork = 400'000;
/// The most factorisations in one solve.
inline constexpr int maxFactorisations = 60;

} // namespace carom::tuning
