#pragma once

#include "simulation/bodies/island.h"
#include "simulation/joints/joint_rows.h"

namespace carom::bodies {

/// How one step of lasting contact is to be solved.
struct StepPlan {
    double seconds = 0;
    Tolerance tolerance;
    double sinking = 0; ///< A fraction of r: how far a contact may sink in half a step before it is braked.
    double moverLimit = 0;      ///< From moverLimitOf().
    bool takesAllStops = false; ///< See JointPlan.
};

/// The constant forces that carry an island through one step.
class StepForces {
public:
    StepForces(State& state, const Island& island, const Linkage& linkage, const StepPlan& plan);

    /// The solver's remaining error, in px/s.
    double error() const { return error_; }
    /// A member's twist at the step's start, after any braking.
    const Twist& startOf(Index slot) const { return start_[slot]; }
    const Twist& endOf(Index slot) const { return problem_.twists[slot]; }
    /// What the contacts add to gravity: a member's acceleration and angular acceleration.
    Twist accelerationOf(Index slot) const;

    /// Whether a contact that was slipping or rolling stops doing so, or turns round, within the step.
    bool endsSlip() const;
    /// The seconds until the first slip would end at the rates of this step.
    double timeToSlipEnd() const;

    /// The speed at which a point of a contact opens at the end of the step.
    double endRateOf(std::size_t contact, std::size_t point) const;
    /// By how many px/s that is less than was asked for.
    double shortfallOf(std::size_t contact, std::size_t point) const;
    /// Whether a mover pushes with all its strength.
    bool holdsMover() const;
    /// Whether no contact changes any velocity by more than `speed`, in px/s.
    bool areContactsIdle(double speed) const;
    /// Gives the links their forces.
    void noteJointForces() const { joints_.noteForces(problem_, state_->now); }
    /// What a contact carries in this step, for the next one to start from.
    Load loadOf(std::size_t index) const;

private:
    /// What a row stands for. `wallSpeed` and `drift` are those of its ContactRow.
    struct RowNote {
        double wallSpeed = 0;
        double drift = 0;
        bool mayEndSlip = false;
        bool isRolling = false;
        bool rebounds = false; ///< On a contact's first row: it gets its bounce in this step.
    };

    void add(const ContactRow& row, double impulse);
    void addRows(const Contact& contact);
    void addRollingRow(const Contact& contact, Index firstNormal);
    void brake(const Linkage& linkage);
    void addRebounds();
    /// Adds to `twists` the energy that the normal rows of bends take, where `taken(row)` is that of one row.
    void giveBackBends(std::span<Twist> twists, const std::function<double(std::size_t)>& taken) const;
    double startSpeedOf(std::size_t row) const;
    double endSpeedOf(std::size_t row) const;
    /// Whether the row stops a point that closes faster than the slow speed.
    bool isLanding(std::size_t row) const;
    /// The energy that a row takes from the island in this step.
    double absorbedBy(std::size_t row) const;
    Landing landingOf(std::size_t contact) const;

    State* state_;
    const Island* island_;
    StepPlan plan_;
    Problem problem_;
    std::vector<RowNote> notes_; ///< By row of a contact.
    /// By contact, and one more: its first row. It has a row for each point, then friction, then rolling.
    std::vector<Index> firstRows_;
    JointRows joints_;
    std::vector<Twist> start_;
    bool isBraked_ = false;
    std::vector<Twist> unsupported_; ///< The twists that gravity alone would give at the end.
    double error_ = 0;
    /// The share of what the landing rows absorb that the island loses. Other rows can give the rest back.
    double lostShare_ = 0;
};

} // namespace carom::bodies
