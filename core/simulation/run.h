#pragma once

#include "simulation/input.h"
#include "simulation/journal.h"

namespace carom {

/// One way of moving the balls: what is behind a Simulation. Balls are indices into Stage::balls.
class Run {
public:
    explicit Run(std::shared_ptr<const Stage> stage) : stage_(std::move(stage)) {}
    virtual ~Run() = default;

    virtual std::unique_ptr<Run> clone() const = 0;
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
    /// The size of a copy, which shares the stage.
    virtual std::size_t bytes() const = 0;

    /// Of all the balls that remain, in the scene's own coordinates.
    Motions motions() const;
    const Stage& stage() const { return *stage_; }

    /// advanceTo(), which also obeys the inputs from before `time`.
    bool playTo(double time, std::uint64_t workLimit);
    /// Obeys the inputs up to time(), which playTo() would leave until the run goes on.
    void obeyDueInputs();

    RunInputs inputs; ///< Null for none.
    std::size_t inputsDone = 0;

private:
    std::shared_ptr<const Stage> stage_;
};

/// In the scene's bounce mode, and without any input. Throws an Error if the scene is not valid.
std::unique_ptr<Run> makeRun(const Scene& scene, double startTime, const SceneryState& before);
std::unique_ptr<Run> makeExactRun(std::shared_ptr<const Stage> stage);
/// For the bounce modes contact and clamp.
std::unique_ptr<Run> makeSteppedRun(std::shared_ptr<const Stage> stage);

} // namespace carom
