#pragma once

#include "simulation/force.h"
#include "simulation/journal.h"
#include "simulation/scenery/input.h"

namespace carom {

/// What is behind a Simulation: the ball engine (balls/), the body engine (bodies/) or a stepped game loop
/// (stepped/). A `body` is an index into Stage::bodies.
class Run {
public:
    explicit Run(std::shared_ptr<const Stage> stage) : stage_(std::move(stage)) {}
    virtual ~Run() = default;

    std::unique_ptr<Run> clone() const;
    /// Runs on to `time`, in seconds. Returns false if it stopped early because work() reached `workLimit`.
    virtual bool advanceTo(double time, std::uint64_t workLimit) = 0;
    virtual double time() const = 0;
    /// A body's motion, with its position measured from the stage's origin. Nothing for a body that is gone.
    virtual std::optional<Motion> motionOf(Index body) const = 0;
    /// The joints that remain, by rising number, or `only` that one. Their points are in the scene's own
    /// coordinates.
    virtual std::vector<JointState> joints(std::optional<Index> /*only*/) const { return {}; }
    /// The forces on the free shapes at time(), in the scene's own coordinates. Only the body engine knows
    /// them; see forcesIn().
    virtual std::vector<Force> forces() const { return {}; }
    virtual Journal& journal() = 0;
    virtual const Scenery& scenery() const = 0;
    /// time(), by the scenery's clock.
    virtual double sceneryTime() const = 0;
    /// Carries out a player's input at time(). Nothing in a run looks ahead to one, so a run that is given
    /// them as they happen is the same as one that has them all from the start.
    virtual void obey(const RunInput& input) = 0;
    /// The effort so far, in units of about one test of a pair. It is the same on any machine.
    virtual std::uint64_t work() const = 0;
    /// The size of a copy, without the stage.
    virtual std::size_t bytes() const = 0;

    // A game's changes, which take effect at time().

    /// Brings the run's inner state up to time(). It is called before each of the changes below.
    virtual void catchUp() {}
    /// Starts a body that Stage::addBody() has put at this index.
    virtual void admit(Index body) = 0;
    /// Removes a body that is not yet gone.
    virtual void dismiss(Index body) = 0;
    /// Sets the motion of a body that is not gone.
    virtual void setMotion(Index body, const Motion& motion) = 0;
    /// Calls `change` with the scenery and the time by its clock, and responds to the disturbances that it
    /// returns.
    virtual void changeScenery(const std::function<Disturbances(Scenery&, double)>& change) = 0;
    /// Adds a joint under the next number, and returns that. Only the body engine has joints.
    virtual Index addJoint(const JointSpec& /*spec*/) { throw Error("only balls can be in this run"); }
    virtual bool removeJoint(Index /*joint*/) { return false; }
    /// The stage, for changing. If it has been shared until now, it is copied first.
    Stage& ownStage();

    /// motionOf(), in the scene's own coordinates.
    std::optional<Motion> shownMotionOf(Index body) const;
    /// The poses of the free shapes that remain, in the scene's own coordinates and order.
    Poses freePoses() const;
    const Stage& stage() const { return *stage_; }

    /// advanceTo(), which also obeys the inputs from before `time`.
    bool playTo(double time, std::uint64_t workLimit);
    /// Obeys the inputs up to time(), which playTo() would leave until the run goes on.
    void obeyDueInputs();

    RunInputs inputs; ///< Null for none.
    std::size_t inputsDone = 0;

protected:
    /// A copy that shares the stage.
    virtual std::unique_ptr<Run> copy() const = 0;
    /// Updates any pointers to the stage, after stage() has become another object.
    virtual void followStage() = 0;

private:
    std::shared_ptr<const Stage> stage_;
    Stage* ownStage_ = nullptr; ///< Points to `stage_` if no other run shares it; otherwise null.
};

inline const Run& runOf(const Simulation& simulation) {
    return *simulation.run_;
}

/// Makes a run in the scene's bounce mode, without any input. Throws an Error if the scene is not valid.
std::unique_ptr<Run> makeRun(const Scene& scene, double startTime, const SceneryState& before,
                             Mutability mutability = Mutability::Fixed,
                             std::span<const JointState> stuck = {});
/// Makes a run from the start of a scene, with the scene's input. It starts with the joints met.
std::unique_ptr<Run> makeRunWithInput(const Scene& scene, double startTime, Mutability mutability);
std::unique_ptr<Run> makeBallRun(std::shared_ptr<const Stage> stage);
std::unique_ptr<Run> makeBodyRun(std::shared_ptr<const Stage> stage);
/// Makes a run in the body engine that goes on from `balls`, which is about to get its first body, joint or
/// sticky shape.
std::unique_ptr<Run> makeBodyRunFrom(Run& balls);
/// Makes the stepped game loop, for the bounce modes contact and clamp.
std::unique_ptr<Run> makeSteppedRun(std::shared_ptr<const Stage> stage);

} // namespace carom
