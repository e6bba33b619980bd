#pragma once

// Bodies and the links between them, at one moment. A run makes one for each step of an island with joints,
// and the editor makes one to pose a scene.

#include "simulation/joints/link.h"

namespace carom::bodies {

/// A link, with the slots of its bodies. Slot 0 stands for its wall.
struct Tie {
    Link* link = nullptr;
    Index a = 0;
    Index b = 0;
};

struct Linkage {
    double time = 0;
    std::vector<Path> paths{}; ///< By slot, described from `time`.
    std::vector<Mobility> mobilities{};
    std::vector<Tie> ties{};
    std::uint64_t work = 0;

    /// A link's pose after `lead` seconds at constant velocities.
    LinkPose poseOf(const Tie& tie, double lead = 0) const;
    /// gaugeOf(), with the tie's slots in its row.
    static Gauge gaugeOf(const Tie& tie, const LinkPose& pose, const Constraint& constraint);

    /// Calls `visit(tie, constraint, gauge, pose)` for each constraint.
    template <class Visit>
    void forEachConstraint(Visit visit) const {
        for (const Tie& tie : ties) {
            const LinkPose pose = poseOf(tie);
            for (Constraint& constraint : tie.link->constraints)
                visit(tie, constraint, gaugeOf(tie, pose, constraint), pose);
        }
    }

    /// The change of a row's speed for a unit of impulse along it.
    double giveOf(const Row& row) const { return responseOf(row, row, mobilities[row.a], mobilities[row.b]); }
    /// By slot: the move that has led from `before` to the present paths.
    std::vector<Twist> movesSince(std::span<const Path> before) const;
    /// A problem with these mobilities, all at rest, and no rows.
    Problem emptyProblem() const { return {mobilities, std::vector<Twist>(paths.size()), {}, ties.size()}; }
    void setTwists(std::span<const Twist> twists);
    /// Moves and turns each body by `share` of its twist.
    void displace(std::span<const Twist> moves, double share);
};

/// How well a linkage's poses meet its joints.
struct Fit {
    /// A row for each rigid constraint, and for each stop that is held or overrun. Its target closes its gap.
    Problem problem;
    double squares = 0;  ///< The sum of the squares of those gaps.
    bool isExact = true; ///< Each is within rounding.
    double worst = 0;    ///< The greatest, as a multiple of what tuning::metJoint allows.
    std::size_t worstTie = 0;

    bool isMet() const { return worst <= 1; }
};

Fit fitOf(const Linkage& linkage);

/// Moves the bodies as little as it can, the heavy ones least, until they meet their joints. It takes up to
/// `steps` steps of Newton's method, and never makes the fit worse.
Fit meetPositions(Linkage& linkage, int steps);

/// Changes the velocities as a hit without bounce would, so that each constraint that is held keeps its law.
/// A spring that swings too fast for constant forces over `step` seconds stops stretching too.
void meetVelocities(Linkage& linkage, double step);

} // namespace carom::bodies
