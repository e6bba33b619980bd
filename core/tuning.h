// The numbers that were chosen by trial, and not derived. Bounds on rounding error stay with their formulas,
// and what Carom refuses is in scene/limits.h.
//
// r is Scales::radius, the radius of the smallest ball that is no speck. A tick is one step of the contact
// solver, and a sweep is one pass over its rows. The slow speed is slowTravel × r a tick. Work is counted in
// units of about one test of a pair. Each engine's state.h defines its other words.
#pragma once

#include <cstddef>
#include <cstdint>

namespace carom {

/// Whether a run keeps piles, and narrows its searches. Only tests change it, to compare those shortcuts with
/// the plain code.
inline bool useShortcuts = true;

} // namespace carom

namespace carom::tuning {

// Lasting contact. From here to the end of "Grid", a change can alter runs and their pinned hashes.

/// The lowest tick rate. It is doubled until a ball falls less than the slop in a tick.
inline constexpr int ticksPerSecond = 240;
/// The highest tick rate. It bounds the cost of tiny balls under strong gravity.
inline constexpr int maxTicksPerSecond = 15'360;
/// A fraction of r: the overlap that is left alone, so that contacts do not flicker.
inline constexpr double slop = 0.0025;
/// A fraction of r: the solver takes contacts up to this gap, before they close.
inline constexpr double margin = 0.05;
/// A fraction of r a tick, which defines the slow speed. A slower approach would bounce too little to see.
inline constexpr double slowTravel = 0.01;
/// A fraction of the smallest radius. Contacts within this gap are hit at one instant, despite rounding.
inline constexpr double simultaneousGap = 1e-9;
/// A fraction of slowLimit(). A slower hit does not bounce, and only starts a lasting contact.
inline constexpr double restingApproach = 1e-4;

// Specks: a few balls that are far smaller than the rest.

/// At most one ball in this many is a speck.
inline constexpr std::size_t ballsForSpeck = 10;
/// A ratio of radii: a speck is more than this many times smaller than nine balls in ten.
inline constexpr double speckRatio = 4;
/// A fraction of a speck's radius: how deep it may sink into a wall. It takes the place of maxSinking.
inline constexpr double speckSinking = 0.01;
/// Sweeps of position correction around a speck. The cleft between two large balls is a very sharp wedge, in
/// which the solver converges slowly.
inline constexpr int speckCorrectionSweeps = 200;
/// How many times in quick succession a sinking speck gets its own solve, before it is stopped as any ball
/// is.
inline constexpr int speckSolves = 4;

// Hits that turn into lasting contact.

/// This many damped hits within a tick show that a ball is coming to rest, so it becomes held.
inline constexpr int hitsToHold = 3;
/// This many damped hits within a tick are a collapse: they would never end by themselves.
inline constexpr int hitsToCollapse = 24;
/// This many hits in a row with no room to move between them are a collapse, elastic or not.
inline constexpr int hitsToJam = 200;
/// A fraction of r. A ball that travels less between two hits has not really moved.
inline constexpr double noRoom = 1e-8;
/// The cosine of 26°. Two wall hits whose normals differ by less follow a curve, and are no jam.
inline constexpr double sameWall = 0.9;
/// How many ticks a ball counts as collapsing. Without that, a collapse would start again at each tick.
inline constexpr int collapseTicks = 8;
/// A multiple of the time to the next tick. In a collapse the solver takes the contacts that close that soon.
inline constexpr double collapseLead = 1.2;
/// The most waves in a damped impact, plus 4 for each ball. Damped waves fade, but need not end.
inline constexpr std::size_t maxDampedWaves = 24;
/// The most waves in an elastic impact, plus 20 for each ball. Elastic waves end, unless the balls are
/// jammed.
inline constexpr std::size_t maxElasticWaves = 4000;
/// The most work for the waves of one instant, during which a run cannot be paused.
inline constexpr std::uint64_t maxWaveWork = 30'000'000;

// The solver. Its tolerances are fractions of the slow speed.

/// An island of up to this many balls is small, and cheap to solve almost exactly.
inline constexpr std::size_t smallIsland = 8;
/// The tolerance for a small island. It keeps sliding and stacking true to the textbook.
inline constexpr double smallIslandTolerance = 1e-10;
/// The tolerance for a large island. It is 0.01 px/s for r = 6 px, which is too slow to see.
inline constexpr double largeIslandTolerance = 1.0 / 1440;
/// The tolerance for a large island in a collapse. It is coarse, since the next tick solves it again.
inline constexpr double collapseTolerance = 0.25;
/// The budget of one solve, in rows times sweeps, so that small islands get more sweeps.
inline constexpr std::size_t solveWork = 50'000;
/// The lowest limit on a solve's sweeps. Even the largest pile needs this many to carry its weight.
inline constexpr std::size_t minSweeps = 40;
/// The highest limit on a solve's sweeps. Rows that contradict each other never converge.
inline constexpr std::size_t maxSweeps = 2000;
/// A solve whose error would do harm may take this many times its sweeps.
inline constexpr int overtime = 10;
/// A solve has stalled if doubling its sweeps leaves more than this fraction of the error.
inline constexpr double stallRatio = 0.6;
/// The fewest sweeps after which a solve can count as stalled. Before that, the error can rise and fall.
inline constexpr unsigned sweepsToStall = 32;

// Piles: large islands that keep their contacts from tick to tick.

/// The fewest balls that form a pile; fewer would leave most SIMD lanes empty. A pile ends at half as many.
inline constexpr std::size_t ballsForPile = 24;
/// A fraction of r: how far a member moves before it searches for neighbours again. With a thicker skin,
/// balls search less often but keep more contacts.
inline constexpr double pileSkin = 0.15;
/// The factor on each step of a pile's solver. Together with pileRestartRatio it saves a quarter of the
/// sweeps. At 1.5 the sweeps diverge.
inline constexpr float pileOverRelaxation = 1.2F;
/// A pile's solver drops its momentum once a sweep's Sweep::gain is this many times that of the sweep before.
inline constexpr double pileRestartRatio = 1.2;
/// A fraction of the slow speed, about a sixth of the slop in a tick. This tolerance is enough for a pile
/// that has stalled, or has had the sweeps that coarsePileSweeps asks for.
inline constexpr double coarsePileTolerance = 0.04;
/// Times the layers of a pile of balls, this gives the sweeps after which coarsePileTolerance is
/// enough. With fewer, a pile sways.
inline constexpr double coarsePileSweeps = 0.5;
/// The fewest sweeps after which coarsePileTolerance is enough, however small the pile.
inline constexpr unsigned minPileSweeps = 16;
/// The highest ratio of masses in a pile. Past it, single precision would be too coarse.
inline constexpr double pileMassRatio = 1000;
/// The highest speed in a pile, as a multiple of the slow speed. Past it, single precision would be too
/// coarse.
inline constexpr double pileTopSpeed = 1e4;
/// The most ticks in one step of a pile of bodies. In these a body falls by less than the margin.
inline constexpr int longestPileStep = 4;
/// A fraction of r: how far a body of a pile may move in a step that is longer than a tick.
inline constexpr double pileTravel = 0.75;
/// Times the error that a pile's solve has left, this gives a speed that shortens the next step as a body's
/// does.
inline constexpr double pileErrorWeight = 20;
/// A pile's solve may take this many sweeps for each layer of bodies and each tick of its step. With fewer, a
/// deep pile shakes.
inline constexpr double sweepsForLayer = 0.33;
/// The most sweeps that layers can ask for.
inline constexpr double maxLayerSweeps = 200;
/// A pile needs this many bodies for each tick of a step.
inline constexpr std::size_t bodiesForTick = 40;
/// A heap of up to this many bodies is no pile while it is nearly still, since Newton's method can afford it.
inline constexpr std::size_t exactHeap = 100;
/// A fraction of r: how deep two bodies of a pile may sink into each other in a step, where that is
/// predicted.
inline constexpr double pileSinking = 0.15;
/// A hit with up to this restitution gives back less than a tenth of its energy.
inline constexpr double dullRestitution = 0.3;
/// In radians. A contact that is this nearly level or plumb is square to gravity.
inline constexpr double squareTilt = 0.005;
/// A pile in which this share of the contacts are square has stacks. In a heap of tumbled boxes it is under a
/// tenth.
inline constexpr double stackShare = 0.3;
/// An island with this share is a wall. A pile's error would knock its bricks sideways when it is struck
/// squarely.
inline constexpr double wallShare = 0.7;
/// A wall of up to this many bodies is no pile.
inline constexpr std::size_t exactWall = 500;
/// A body may be this many times faster than its pile's step was planned for.
inline constexpr double pileSpeedLeeway = 1.5;
/// A fraction of r. A pile on a mover that overlaps deeper may be squeezed, and goes to the exact solver.
inline constexpr double pileSqueezeDepth = 0.15;
/// The search for a pile of bodies takes this many members at a time. Their pairs fit in the innermost cache.
inline constexpr std::size_t membersAtOnce = 24;
/// No pile forms for this many ticks after one has had to end, since the cause is likely to last.
inline constexpr int pileRetryTicks = 60;

// Overlaps.

/// A fraction of a radius: how much overlap is removed in a tick. Balls part over several frames, without a
/// jump.
inline constexpr double correctionPerTick = 0.025;
/// A fraction of the slop: the overlap that position correction aims at. It is inside the slop, so that the
/// correction finishes.
inline constexpr double correctionTarget = 0.8;
/// A fraction of the slop: the tolerance of position correction. What is left is corrected at the next tick.
inline constexpr double correctionTolerance = 0.02;
/// The most sweeps of position correction. They are few, since the next tick corrects what is left.
inline constexpr int correctionSweeps = 20;
/// The same for the batch solver, whose momentum gets farther in as many.
inline constexpr int pileCorrectionSweeps = 10;
/// The softness of position correction in a small island, so that balls without room share the overlap
/// evenly.
inline constexpr double correctionSoftness = 0.25;
/// A ball that is placed on more balls than this is in a crowd: there is no room nearby.
inline constexpr std::size_t maxOverlaps = 6;
/// The most overlaps that a solve takes for each crowded ball, so that a crowd does not cost the square of
/// its size.
inline constexpr int maxCrowdContacts = 8;
/// A fraction of a ball's radius: how deep it may sink into a wall. Its centre stays well outside.
inline constexpr double maxSinking = 0.5;
/// A fraction of the height of a ball's centre above a wall: how much farther it may sink in a tick once it
/// is past maxSinking. It leaves room for the solver's error.
inline constexpr double creep = 0.01;
/// A ball whose sinking is stopped this many times in quick succession is wedged.
inline constexpr int stopsToJam = 64;
/// A fraction of a tick. Two stops of sinking this close are in quick succession: the ball has hardly moved.
inline constexpr double quickStop = 1e-4;

// Smooth tracks.

/// The sine of 7.6°. To what rides on it, a bend of a wall up to this is a curve. That takes in a polygon of
/// 48 sides.
inline constexpr double gentleBend = 0.1323;
/// A multiple of a bend's angle. What comes at the next face more steeply than this was not riding.
inline constexpr double grazeForBend = 1.5;
/// A fraction of a body's reach. It still rides on a face whose plane is this near to its point of contact.
inline constexpr double ridingHeight = 0.5;
/// A fraction of the kinetic energy: the most that one solve gives back for bends. It matters only at rest.
inline constexpr double maxBendShare = 0.1;

// Friction.

/// The most sweeps for the friction of hits at one instant, which is solved after their bounce.
inline constexpr int frictionSweeps = 100;
/// In slops per tick squared: the most acceleration, besides gravity's, that smoothedMotion() treats as
/// steady support. A larger impulse is a hit, and is shown as one.
inline constexpr double maxSmoothing = 8;

// Movers: obstacles that move.

/// In degrees. The tick is halved until no obstacle turns farther in one.
inline constexpr double turnPerTick = 2;
/// The highest tick rate that turning can ask for, so that one small propeller does not slow a whole pile
/// much more.
inline constexpr int maxTicksForTurning = 1920;
/// In radians a tick. For a mover that turns faster, the solver does not look ahead to the gap at the tick's
/// end.
inline constexpr double followedTurn = 0.25;
/// A fraction of the ball's radius. This much slack lets the search against a turning mover step off a
/// surface.
inline constexpr double turningSlack = 1e-9;
/// The most steps in one search against a turning mover. The rest is left until the ball gets that far.
inline constexpr int maxTurningSteps = 2000;
/// The most bounces of a ball off movers in a tick; later hits have no restitution. In a closing gap, elastic
/// balls would otherwise speed up without end.
inline constexpr int maxMoverBounces = 32;

// Squeezes: islands for which a mover leaves no room.

/// A fraction of the ball's radius: a squeezed ball that is pressed this deep is crushed.
inline constexpr double crushDepth = 0.25;
/// A fraction of the ball's radius: in a large island, an unsolved contact this deep may be a squeeze. A pile
/// on a mover stays well under this.
inline constexpr double squeezeDepth = 0.05;
/// A multiple of the mover's speed: a solve that shoots a ball out faster has failed. So a wedge under 2°
/// holds its ball.
inline constexpr double maxWedgeGain = 30;
/// The solver's softness in a squeeze, with which the contacts share the squeeze evenly.
inline constexpr double squeezeSoftness = 1e-3;
/// The most sweeps for sharing a squeeze. They are enough, since the next tick solves it again.
inline constexpr int squeezeSweeps = 200;

// Sleep. The speeds are fractions of the slow speed.

/// The speed under which a small island can sleep. It is tiny, since a lone ball that creeps must not be
/// stopped.
inline constexpr double smallIslandSleepSpeed = 1e-7;
/// The speed under which a large island can sleep, since a pile never gets quite still. It refers to the slow
/// speed at the lowest tick rate.
inline constexpr double pileSleepSpeed = 0.14;
/// A fraction of r. A ball that has moved farther since it became still is still settling.
inline constexpr double sleepDrift = 0.02;
/// How long an island must be still before it sleeps, so that a ball at the top of a slow arc stays awake.
inline constexpr double sleepSeconds = 0.5;

// Bodies. Here r is the smaller Figure::depth of a pair.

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
/// The work that Newton's method may take to solve an island exactly. That is enough for a stack of 100
/// boxes.
inline constexpr std::uint64_t newtonWork = 25'000;
/// A multiple of the coarse tolerance. Sweeps that leave a greater error let bodies sink by a fifth of the
/// slop in a tick, so Newton's method is tried again, with more work the more the masses differ.
inline constexpr double poorSolve = 72;
/// In a large linkage, half that error is enough after this many sweeps. Each solves all the joints exactly.
inline constexpr std::size_t linkageSweeps = 8;
/// A multiple of newtonWork: the most that such a second try may take.
inline constexpr double maxRescue = 10;
/// Times the square root of the ratio of an island's masses, this is how many sweeps it may need.
inline constexpr double sweepsForMasses = 12;
/// The widest ratio between one mass of an island and the next that lasting contact works with.
inline constexpr double widestMassGap = 1e7;
/// A fraction of a step. A step this short measures the rate at which a slip ends.
inline constexpr double slipProbe = 1.0 / 256;
/// The softness of position correction between the bodies of a large island. At a wall it is a fifth of this.
inline constexpr double pileSoftness = 0.05;
/// A fraction of a mover's speed. An island that falls short of its targets by more is being squeezed.
inline constexpr double squeezeShortfall = 1e-3;
/// How many of an instant's last hits are searched for another part of the same hit.
inline constexpr std::ptrdiff_t hitsToJoin = 64;
/// A fraction of the world's longer side: the radius of a ball without size. With less, rounding would hide
/// its slop.
inline constexpr double pointRadius = 1e-10;
/// The most pushes out of one hull after another, for a body that starts inside obstacles.
inline constexpr int maxPushes = 8;
/// The work after which the search for a concave body's free place becomes coarse.
inline constexpr std::uint64_t placingWork = 2'000'000;
/// In seconds: the longest time that a body's room is stretched for.
inline constexpr double longestStay = 0.25;
/// The most rooms that a body crosses in a tick. A faster one gets longer rooms.
inline constexpr double roomsPerTick = 16;
/// A fraction of Room::stride: how far a body may stray from the path that its room was made for.
inline constexpr double roomSlack = 0.2;
/// In radians. A room that would have to allow for more turning allows for any.
inline constexpr double roomTurn = 0.5;
/// A body with fewer pairs for each hull gets a longer room next, and one with twice as many a shorter one.
inline constexpr std::size_t fewPairs = 4;

// Joints. A joint's size is the larger reach of its bodies.

/// A fraction of a joint's size or length. A joint that is off by less is met, if it cannot be met exactly.
inline constexpr double metJoint = 1e-5;
/// The most rounds of the solver for rigid rows. It needs three, unless masses differ widely or a linkage
/// locks.
inline constexpr int rigidRounds = 12;
/// In radians: the most that a body turns in one move toward its joints.
inline constexpr double turnPerMove = 0.4;
/// How often a move that makes the joints fit worse is halved before it is given up.
inline constexpr int maxHalvings = 8;
/// The most moves toward the joints in one step of a run. The next step goes on from there.
inline constexpr int movesPerStep = 6;
/// The most moves toward the joints before a run starts.
inline constexpr int movesToAssemble = 100;
/// The steps in which an anchored linkage follows a body that a game teleports.
inline constexpr int teleportSteps = 32;
/// How often a linkage that does not meet its joints is shaken and tried again, before it is refused.
inline constexpr int maxShakes = 4;
/// A fraction of a joint's size: the most that the last terms of a series may add in a step.
inline constexpr double seriesError = 1e-16;
/// A fraction of a joint's size: the most by which it may open in one step of a series.
inline constexpr double seriesDrift = 1e-10;
/// The most guesses at which strings, limits and motors hold, for one step of a series.
inline constexpr int maxReconsidering = 8;
/// Over an island's bodies, this gives the steps that its joints may ask for in a tick.
inline constexpr double jointSteps = 256;
/// The most such steps in a tick, however small the island.
inline constexpr double maxJointSteps = 64;
/// The work that one island's series may take for each second of a run. That is about half of real time.
inline constexpr double seriesWork = 25'000'000;
/// A series may take shorter steps for a while, as when a whip cracks. It can borrow the work of this many
/// seconds.
inline constexpr double seriesCredit = 0.1;
/// A fraction of the tick: the shortest step of a series.
inline constexpr double shortestSeries = 1.0 / 4096;
/// Strings, limits and motors may end this many steps early in a tick, besides jointSteps. Past that, the
/// solver takes them all, and they no longer bounce.
inline constexpr double minStopSteps = 8;
/// A large linkage is crowded, as a pile is, only after this many events in a tick.
inline constexpr std::size_t crowdedLinkageSolves = 2;
/// In radians: the most that a joint's sideways shaking advances in one step of constant forces.
inline constexpr double shakePerStep = 0.5;
/// In radians: the most that a spring may swing in one step of constant forces. A swing of θ keeps the energy
/// from step to step, but within a step that is too high by up to θ⁴ / 64, or too low by up to θ² / 4.
inline constexpr double springPerStep = 1;
/// What each joint of an island adds to newtonWork.
inline constexpr std::uint64_t newtonWorkForJoint = 3000;
/// A multiple of the force that would give a linkage its own speed, or its mover's, in one tick. A joint on a
/// mover tears at this force. A linkage that is pulled straight would otherwise whip at any speed.
inline constexpr double tearingForce = 30;
/// In radians a second: how quickly a shape follows a player's pull.
inline constexpr double pullFrequency = 25;
/// A fraction of the world's longer side. A pull from farther away is no stronger.
inline constexpr double longestPull = 0.25;

// Grid.

/// Up to this many balls share a single cell, since testing them against each other is faster.
inline constexpr std::size_t ballsWithoutGrid = 8;
/// The most balls in the average ball's cell. Past it, the cells are halved.
inline constexpr double maxCellCrowding = 2.5;
/// A fraction of the largest radius: how far a ball may go past its cell, so that none flips to and fro at a
/// border.
inline constexpr double cellLeeway = 0.01;
/// A ratio of radii. Balls this much smaller get a finer level, since they would crowd the large ones' cells.
inline constexpr double levelRatio = 5;
/// The fewest small balls that get a finer level. Fewer do not repay its upkeep.
inline constexpr std::size_t ballsForLevel = 200;
/// The least factor by which Stage::largestRadius grows when a game adds a larger ball, so that the grid is
/// seldom laid out anew.
inline constexpr double radiusGrowth = 1.25;
/// The most levels of the grid. Each has a cost, since a small ball is listed on every coarser level too.
inline constexpr std::size_t maxLevels = 4;

// These affect only how fast Carom runs, and no result.

/// From this many balls on, their records are prefetched. Fewer fit in the processor's inner caches.
inline constexpr std::size_t ballsToPrefetch = 3000;
/// From this many balls on, their neighbours are prefetched too. Fewer fit in the processor's outer cache.
inline constexpr std::size_t ballsToPrefetchNeighbours = 20'000;
/// From this many bodies on, their records are prefetched for events.
inline constexpr std::size_t bodiesToPrefetch = 800;
/// A body with more pairs sorts them, to find each again.
inline constexpr std::size_t pairsToSort = 32;
/// A step of a pile of bodies prefetches this many bodies or pairs ahead.
inline constexpr std::size_t pilePrefetch = 8;
/// With about this many small balls in its cell, a large ball first tries those near its outline.
inline constexpr std::size_t visitorsToNarrow = 24;
/// The work in one slice of a run, which takes a few milliseconds. A run can pause between slices.
inline constexpr std::uint64_t sliceWork = 300'000;
/// The work between two keyframes, until memory runs short. It is so little that a seek is not felt.
inline constexpr std::uint64_t keyframeWork = 400'000;
/// If more than one shape in this many moves, building a new spatial index is faster than updating the old
/// one.
inline constexpr std::size_t movesToRebuild = 24;

// The search for a concave pair's depth. Budgets are in comparisons of two boxes; about 1e8 take a second.

/// The budget during a drag. It fits in one frame.
inline constexpr std::size_t hurriedDepthWork = 2'000'000;
/// The usual budget. Jagged shapes of 1,000 vertices still finish within it.
inline constexpr std::size_t depthWork = 1'500'000'000;
/// A pair is huge if both shapes have more vertices than this. A huge, jagged pair seldom finishes.
inline constexpr std::size_t hugeVertices = 1000;
/// The budget for a huge pair. It is lower, so that such a pair is given up on sooner.
inline constexpr std::size_t hugeDepthWork = 200'000'000;

} // namespace carom::tuning
