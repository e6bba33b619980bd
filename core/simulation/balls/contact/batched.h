#pragma once

// Balls' contacts for the batch solver, which takes the large islands and the piles.

#include "simulation/balls/solver.h"
#include "simulation/balls/state.h"

namespace carom::balls {

/// Begins a problem in State::solver.
void beginBatches(State& state, double unitMass, bool isRough);

/// One of a problem's rows, with its friction, as a contact between the same slots.
PileContact pileContactOf(const ContactProblem& problem, std::size_t row, double rollingResistance);
/// Gives a problem's row the impulses that its pileContactOf() has got.
void takeImpulses(ContactProblem& problem, std::size_t row, const PileImpulses& impulses,
                  double rollingResistance);

/// Solves the problem in State::solver, which has so many contacts.
Solved solveBatches(State& state, const Layers& layers, std::size_t contacts, bool isCollapse);

/// As solve(), but by the batch solver. Returns nothing, and changes nothing, if the problem does not suit
/// it.
std::optional<Solved> solveInBatches(State& state, std::span<const Index> members, ContactProblem& problem,
                                     bool isCollapse);

} // namespace carom::balls
