#pragma once

// What the body engine does with the joints of its State. Each function acts at State::now.

#include "simulation/bodies/island.h"
#include "simulation/joints/linkage.h"

namespace carom::bodies {

// attachment.cpp

/// Makes the link of a joint, if it has a body to act on and none of its shapes is gone.
void attach(State& state, const JointSpec& spec);
/// Throws an Error if one more joint between these shapes would pass a limit.
void requireRoomFor(State& state, const JoinedShapes& shapes);
/// Returns false if there is no such link.
bool detach(State& state, Index joint);
void detachAll(State& state, Index body);
/// Whether a joint or a chain of welds keeps two bodies from colliding.
bool arePinned(const State& state, Index a, Index b);
/// Whether a joint keeps a body from colliding with an obstacle.
bool isPinnedTo(const State& state, Index body, Index obstacle);
/// A body, and all the others that joints connect it to.
std::vector<Index> linkedTo(State& state, Index body);
/// Whether any joint of these bodies has an end on a wall.
bool isAnchored(const State& state, std::span<const Index> bodies);
/// Brings the links in line with the obstacles that they are on, and with the keys that are down.
void followScenery(State& state);
/// Starts, moves or ends a player's pull.
void pull(State& state, const RunInput& input);
/// The states of the joints at `time`, which is within their present step.
std::vector<JointState> jointStatesOf(const State& state, double time, std::optional<Index> only);

// teleport.cpp

/// Puts a body at `to`, and takes its linkage along. One that is anchored goes only as far as its joints
/// allow.
void teleport(State& state, Index body, Vec2 to);

// joint_step.cpp

/// An island's members and links as they are now. It is empty if the island has no joints.
Linkage linkageOf(State& state, const Island& island);

/// What tells a stop's hit from its rest, as Allowance does for a contact.
struct StopAllowance {
    double touch = 0; ///< Within this many px, the stop is reached.
    double slow = 0;  ///< Up to this many px/s, it is at rest there.
};
StopAllowance allowanceOf(const State& state, const Link& link, const Constraint& stop, const LinkPose& pose);
/// Whether a string or a limit of the island is hit now.
bool hitsStop(State& state, const Island& island);

/// Finds which constraints hold, and takes away the errors of position and velocity that the last step left.
/// If a mover asks more of the linkage than it can give, it tears that joint off instead, and returns false.
/// `step` is the shortest step in seconds that constant forces would take. A spring that swings too fast for
/// that loses its speed of stretching, which would otherwise carry it far past its amplitude within the step.
bool meetJoints(State& state, Island& island, Linkage& linkage, double step);
struct CurveStep {
    double end = 0;
    bool endsAtChange = false; ///< A string, a limit, a motor or a spring changes its law there.
};
/// Puts the members on curves that ignore their contacts, for a step that ends by `until`. Returns nothing,
/// and changes no path, if no series is accurate for long enough.
std::optional<CurveStep> followCurves(State& state, const Island& island, Linkage linkage, double until);
/// When the members' parabolas first bring a string or a limit to its end, or `until` if that is sooner.
double nextStopOf(State& state, const Island& island, double until);

} // namespace carom::bodies
