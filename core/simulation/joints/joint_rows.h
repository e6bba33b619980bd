#pragma once

// The solver's rows for a linkage's joints, in a step of constant forces. That is how a linkage moves while
// it is in lasting contact, or is too stiff or too busy for an Expansion.

#include "simulation/joints/linkage.h"

namespace carom::bodies {

/// Adds a row for each constraint that is held and resists a hit. Its target keeps the gap as it is.
void addHeldRows(const Linkage& linkage, Problem& problem);

/// The longest step, in seconds, in which constant forces follow a linkage's joints well.
double smoothStepOf(const Linkage& linkage);

struct JointPlan {
    double seconds = 0;
    double toNextMiddle = 0;    ///< The mean of this step and the next, in seconds.
    double moverLimit = 0;      ///< The greatest impulse of a joint on a moving wall.
    bool takesAllStops = false; ///< Otherwise a stop that is not held is left to an event.
};

class JointRows {
public:
    JointRows() = default;
    /// Appends the rows to a problem whose twists are those of the step's start.
    JointRows(Linkage linkage, const JointPlan& plan, Problem& problem);

    /// Gives the links the forces of the solved problem.
    void noteForces(const Problem& solved, double time) const;

private:
    struct Owner {
        Link* link;
        Constraint* constraint;
        std::size_t row;
        double impulsePerForce;
    };

    std::vector<Owner> owners_;
};

} // namespace carom::bodies
