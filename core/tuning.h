// The numbers that were chosen by trial, and not derived. Bounds on rounding error stay with their formulas,
// and what Carom refuses is in scene/limits.h.
//
// r is Scales::radius. The slow speed is slowTravel × r a tick. Work is counted in
// units of about one test of a pair.
#pragma once

#include <cstddef>
#include <cstdint>

namespace carom {

/// Whether a run keeps piles, and narrows its searches. Only tests change it, to compare those with the plain
/// ways.
inline bool useShortcuts = true;

} // namespace carom

namespace carom::tuning {

// Lasting contact. From here to the end of "Grid", a change can alter runs and their pinned hashes.

inline constexpr int ticksPerSecond = 240;       ///< Doubled until a ball falls less than the slop in a tick.
inline constexpr int maxTicksPerSecond = 15'360; ///< Bounds the cost of tiny balls under strong gravity.
inline constexpr double slop =
    0.0025; ///< Of r. The overlap that is left alone, so that contacts do not flicker.
inline constexpr double margin = 0.05; ///< Of r. The solver takes contacts up to this gap, before they close.
inline constexpr double slowTravel =
    0.01; ///< Of r, in a tick. A slower approach would bounce too little to see.
inline constexpr double simultaneousGap =
    1e-9; ///< Of r. Hits this near count as one instant, despite rounding.
inline constexpr double restingApproach = 1e-4; ///< Of slowLimit(). A slower hit only starts a rest.

// Specks.

inline constexpr std::size_t ballsForSpeck = 10; ///< At most one ball in so many is a speck.
inline constexpr double speckRatio = 4;          ///< It is so many times smaller than nine balls in ten.
inline constexpr double speckSinking = 0.01;     ///< Of its radius: maxSinking, for a speck.
inline constexpr int speckCorrectionSweeps =
    200;                              ///< The cleft between two large balls is a very sharp wedge.
inline constexpr int speckSolves = 4; ///< In a row, before its sinking is stopped as any ball's is.

// Hits that turn into lasting contact.

inline constexpr int hitsToHold = 3;      ///< Damped hits in a tick: the ball is coming to rest.
inline constexpr int hitsToCollapse = 24; ///< Damped hits in a tick: they would never end by themselves.
inline constexpr int hitsToJam = 200; ///< Hits in a row with no room to move between them, elastic or not.
inline constexpr double noRoom =
    1e-8; ///< Of r. A ball that travels less between two hits has not really moved.
inline constexpr double sameWall =
    0.9; ///< A cosine (26°). Hits with nearer normals follow a curve, and are no jam.
inline constexpr int collapseTicks = 8; ///< A collapse lasts this long, or it would start again at each tick.
/// Ticks. In a collapse the solver takes the contacts that close so soon.
inline constexpr double collapseLead = 1.2;
inline constexpr std::size_t maxDampedWaves = 24;    ///< Plus 4 a ball. Damped waves fade, but need not end.
inline constexpr std::size_t maxElasticWaves = 4000; ///< Plus 20 a ball. Elastic waves end, unless in a jam.
inline constexpr std::uint64_t maxWaveWork = 30'000'000; ///< Work, for one instant, which cannot be paused.

// The solver. Its tolerances are shares of the slow speed.

inline constexpr std::size_t smallIsland = 8;         ///< Balls. So few are cheap to solve almost exactly.
inline constexpr double smallIslandTolerance = 1e-10; ///< Keeps sliding and stacking true to the textbook.
inline constexpr double largeIslandTolerance = 1.0 / 1440; ///< 0.01 px/s for r = 6, which is too slow to see.
inline constexpr double collapseTolerance = 0.25;          ///< Rough, since the next tick solves it again.
inline constexpr std::size_t solveWork = 50'000; ///< Rows times sweeps, so small islands get more sweeps.
inline constexpr std::size_t minSweeps = 40;     ///< Even the largest pile needs these to carry its weight.
inline constexpr std::size_t maxSweeps = 2000;   ///< Rows that contradict each other never converge.
inline constexpr double stallRatio =
    0.6; ///< Twice the sweeps leave this much of the error: more would gain little.
inline constexpr unsigned sweepsToStall = 32; ///< The error can rise and fall before that.

// Piles.

inline constexpr std::size_t ballsForPile =
    24; ///< Fewer would leave most lanes empty. A pile ends at half as many.
/// Of r. With a longer one, balls look around less often but keep more contacts.
inline constexpr double pileSkin = 0.15;
/// With the next, it saves a quarter of the sweeps. At 1.5 they diverge.
inline constexpr float pileOverRelaxation = 1.2F;
/// The solver drops its momentum once a sweep changes so many times as much as the one before.
inline constexpr double pileRestartRatio = 1.2;
/// Of the slow speed: a sixth of the slop in a tick. It is enough after the sweeps below.
inline constexpr double coarsePileTolerance = 0.04;
/// Times the root of the number of balls. With fewer, a pile sways.
inline constexpr double coarsePileSweeps = 0.5;
inline constexpr unsigned minPileSweeps = 16; ///< The fewest for that.
inline constexpr double pileMassRatio = 1000; ///< Past these two, single precision would be too coarse.
inline constexpr double pileTopSpeed = 1e4;   ///< Of the slow speed.
inline constexpr int pileRetryTicks = 60; ///< After a pile has had to end, since the cause is likely to last.

// Overlaps.

inline constexpr double correctionPerTick =
    0.025; ///< Of a radius. Balls part over several frames, without a jump.
inline constexpr double correctionTarget =
    0.8; ///< Of the slop. Easing aims inside the slop, so that it finishes.
inline constexpr double correctionTolerance = 0.02; ///< Of the slop. What is left is eased at the next tick.
inline constexpr int correctionSweeps = 20;         ///< Few, for the same reason.
inline constexpr double correctionSoftness = 0.25;  ///< A few balls without room share the overlap evenly.
inline constexpr std::size_t maxOverlaps = 6; ///< A ball that overlaps more is in a crowd: no room is near.
inline constexpr int maxCrowdContacts =
    8; ///< For each ball, so that a crowd does not cost the square of its size.
inline constexpr double maxSinking = 0.5; ///< Of the ball's radius. Its centre stays well outside a wall.
inline constexpr double creep =
    0.01; ///< Of its centre's height, in a tick: room for solver error past that depth.
inline constexpr int stopsToJam = 64;     ///< Quick stops of sinking in a row: the ball is wedged.
inline constexpr double quickStop = 1e-4; ///< Of a tick, between two stops: the ball has hardly moved.

// Friction.

inline constexpr int frictionSweeps =
    100; ///< For hits at one instant, whose friction is found after their bounce.
/// Of the slop in a tick squared. A larger kick is a hit, and is shown as one.
inline constexpr double maxSmoothing = 8;

// Movers.

inline constexpr double turnPerTick =
    2; ///< Degrees. The tick is halved until no obstacle turns farther in one.
/// So that one small propeller does not slow a whole pile much more.
inline constexpr int maxTicksForTurning = 1920;
inline constexpr double followedTurn =
    0.25; ///< Radians in a tick. Past this, the solver does not look ahead.
inline constexpr double turningSlack = 1e-9; ///< Of the ball's radius. It lets a search step off a surface.
inline constexpr int maxTurningSteps =
    2000; ///< Of one search. The rest is left until the ball gets that far.
/// In a tick. In a closing gap, elastic balls would speed up without end.
inline constexpr int maxMoverBounces = 32;

// Squeezes.

inline constexpr double crushDepth = 0.25; ///< Of the ball's radius.
inline constexpr double squeezeDepth =
    0.05; ///< Of the ball's radius. A pile on a mover stays well under this.
/// Of the mover's speed. A wedge under 2° holds a ball, and does not shoot it.
inline constexpr double maxWedgeGain = 30;
inline constexpr double squeezeSoftness = 1e-3; ///< The contacts in a squeeze share it evenly.
inline constexpr int squeezeSweeps = 200;       ///< Enough for that, since the next tick solves it again.

// Sleep. The speeds are shares of the slow speed.

inline constexpr double smallIslandSleepSpeed = 1e-7; ///< A lone ball that creeps must not be stopped.
inline constexpr double pileSleepSpeed = 0.14; ///< At the lowest tick rate. A pile never gets quite still.
inline constexpr double sleepDrift = 0.02;     ///< Of r. A ball that has moved farther is still settling.
inline constexpr double sleepSeconds = 0.5;    ///< So that a ball at the top of a slow arc stays awake.

// Grid.

inline constexpr std::size_t ballsWithoutGrid = 8; ///< So few are faster to test against each other.
inline constexpr double maxCellCrowding =
    2.5; ///< Balls in the average ball's cell. Past it, cells are halved.
inline constexpr double cellLeeway =
    0.01; ///< Of the largest radius. No ball flips between two cells at a border.
inline constexpr double levelRatio =
    5; ///< Of radii. Balls so much smaller would crowd the large ones' cells.
inline constexpr std::size_t ballsForLevel = 200; ///< Fewer do not repay the upkeep of a finer level.
/// The least by which the cells grow for a larger ball that a game adds.
inline constexpr double radiusGrowth = 1.25;
inline constexpr std::size_t maxLevels = 4; ///< Each small ball is listed on every coarser level too.

// Speed alone.

inline constexpr std::size_t ballsToPrefetch = 3000; ///< Fewer fit in the processor's inner caches.
inline constexpr std::size_t ballsToPrefetchNeighbours = 20'000; ///< The same for its outer cache.
/// In a large ball's cell. It then tries those near its rim first.
inline constexpr std::size_t visitorsToNarrow = 24;
inline constexpr std::uint64_t sliceWork =
    300'000; ///< Work, a few milliseconds. A run can pause between slices.
inline constexpr std::uint64_t keyframeWork =
    400'000;                                      ///< Work between keyframes at first: a seek is not felt.
inline constexpr std::size_t movesToRebuild = 24; ///< If over one shape in 24 moves, a new index is faster.

// The search for a concave depth, in comparisons of two boxes. About 1e8 of them take a second.

inline constexpr std::size_t hurriedDepthWork = 2'000'000; ///< Fits one frame of a drag.
inline constexpr std::size_t depthWork = 1'500'000'000;    ///< Jagged shapes of 1,000 vertices still finish.
inline constexpr std::size_t hugeVertices =
    1000; ///< If both shapes have more, a jagged pair seldom finishes.
inline constexpr std::size_t hugeDepthWork = 200'000'000; ///< So such a pair is given up on sooner.

} // namespace carom::tuning
