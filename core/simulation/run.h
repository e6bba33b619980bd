#pragma once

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
    virtual std::uint64_t work() const = 0;
    /// The size of a copy, which shares the stage.
    virtual std::size_t bytes() const = 0;

    /// Of all the balls that remain, in the scene's own coordinates.
    Motions motions() const;
    const Stage& stage() const { return *stage_; }

private:
    std::shared_ptr<const Stage> stage_;
};

std::unique_ptr<Run> makeExactRun(std::shared_ptr<const Stage> stage);
/// For the bounce modes contact and clamp.
std::unique_ptr<Run> makeSteppedRun(std::shared_ptr<const Stage> stage);

} // namespace carom
