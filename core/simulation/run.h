#pragma once

#include "simulation/journal.h"
#include "simulation/scenery/input.h"

namespace carom {

/// One way of moving the balls: what is behind a Simulation. Balls are indices into Stage::balls.
class Run {
public:
    explicit Run(std::shared_ptr<const Stage> stage) : stage_(std::move(stage)) {}
    virtual ~Run() = default;

    std::unique_ptr<Run> clone() const;
    /// Returns false if it stopped early because work() reached `workLimit`.
    virtual bool advanceTo(double time, std::uint64_t workLimit) = 0;
    virtual double time() const = 0;
    /// Measured from the stage's origin; nothing for a ball that is gone.
    virtual std::optional<Motion> motionOf(Index ball) const = 0;
    virtual Journal& journal() = 0;
    virtual const Scenery& scenery() const = 0;
    /// time(), by the scenery's clock.
    virtual double sceneryTime() const = 0;
    /// Carries out a player's input at time(). Nothing in a run looks ahead to one, so a run that is given
    /// them as they happen is the same as one that has them all from the start.
    virtual void obey(const RunInput& input) = 0;
    virtual std::uint64_t work() const = 0;
    /// The size of a copy, without the stage.
    virtual std::size_t bytes() const = 0;

    // A game's changes, which take effect at time().

    /// Comes before each of the others.
    virtual void catchUp() {}
    /// Starts a ball that Stage::addBall() has put in this place.
    virtual void admit(Index ball) = 0;
    /// These two are for a ball that is not gone.
    virtual void dismiss(Index ball) = 0;
    virtual void setMotion(Index ball, const Motion& motion) = 0;
    /// `change` gets the scenery and the time by its clock.
    virtual void changeScenery(const std::function<Disturbances(Scenery&, double)>& change) = 0;
    /// A stage that is shared until now is copied first.
    Stage& ownStage();

    /// In the scene's own coordinates, like the next.
    std::optional<Motion> shownMotionOf(Index ball) const;
    /// The poses of the free shapes that remain.
    Poses freePoses() const;
    const Stage& stage() const { return *stage_; }

    /// advanceTo(), which also obeys the inputs from before `time`.
    bool playTo(double time, std::uint64_t workLimit);
    /// Obeys the inputs up to time(), which playTo() would leave until the run goes on.
    void obeyDueInputs();

    RunInputs inputs; ///< Null for none.
    std::size_t inputsDone = 0;

protected:
    /// It shares the stage.
    virtual std::unique_ptr<Run> copy() const = 0;
    /// After stage() has become another object.
    virtual void followStage() = 0;

private:
    std::shared_ptr<const Stage> stage_;
    Stage* ownStage_ = nullptr; ///< The same, if no other run has it.
};

/// In the scene's bounce mode, and without any input. Throws an Error if the scene is not valid.
std::unique_ptr<Run> makeRun(const Scene& scene, double startTime, const SceneryState& before,
                             Mutability mutability = Mutability::Fixed);
/// From the start of a scene, with its input.
std::unique_ptr<Run> makeRunWithInput(const Scene& scene, double startTime, Mutability mutability);
std::unique_ptr<Run> makeBallRun(std::shared_ptr<const Stage> stage);
/// For the bounce modes contact and clamp.
std::unique_ptr<Run> makeSteppedRun(std::shared_ptr<const Stage> stage);

} // namespace carom
