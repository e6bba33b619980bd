#pragma once

// What one step of a pile works on. Nothing here lasts from step to step but its memory.
//
// A large pile does not fit in the processor's cache, so a step reads each Body and each Pair only twice: to
// find the contacts, and to give them the result. In between it works on these copies, which are in the order
// of the search.

#include "geometry/hull.h"
#include "simulation/batches/batch_solver.h"
#include "simulation/bodies/island_summary.h"
#include "simulation/joints/link.h"

namespace carom::bodies {

/// A member or a neighbour of a pile, as it is now.
struct PlacedBody {
    Index body = noBody;
    bool isMember = false;
    bool wasInPile = false;
    bool isCrowded = false;
    bool isSticky = false;
    bool isConvex = false;
    bool isDisc = false;
    bool isNear = false;    ///< It is within the margin of something.
    bool isPressed = false; ///< Set after the solve.
    double travel = 0;      ///< Body::travelAt() now.
    double speed = 0;       ///< Of its fastest point, in px/s.
    double sunk = 0;        ///< Its deepest overlap, in px.
    double depth = 0;
    double reach = 0;
    Vec2 position;
    Twist twist;
    std::span<const Index> pairs;
    Hull hull; ///< Its first hull, in the world.
};

/// A contact that the solver has. Its normal and its points are in the pair's Load.
struct Touch {
    Index pair = 0;
    Index a = 0; ///< A slot.
    Index b = 0;
    std::uint8_t count = 0;
    bool rebounds = false;         ///< It gets the bounce of its landing in this step.
    std::array<double, 2> rates{}; ///< The speeds at which its gaps open before the solve, in px/s.
    double fall = 0; ///< What gravity adds to those in the step. That is zero between two bodies.
    BatchSolver::Place place{};
};

struct Pile {
    /// By slot, up to `slots`. Slot 0 stands for the walls, and those past `slots` are left from earlier
    /// steps.
    std::vector<PlacedBody> placed = std::vector<PlacedBody>(1);
    Index slots = 0;
    std::vector<Index> slotOf;  ///< By body. It holds only if that slot has the body.
    std::vector<Index> members; ///< Their slots.
    std::vector<Touch> touches;
    std::vector<Index> openPairs; ///< The members' pairs that can have events.
    Vec2 down;                    ///< The direction of gravity.
    IslandSummary summary;
    BatchSolver solver;
};

} // namespace carom::bodies
