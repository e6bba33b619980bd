// What is done to the piles of a State, by the file that does it. A pile is named by its index in Piles::all.
#pragma once

#include "simulation/balls/contact/island.h"

namespace carom::balls {

/// The balls that need a new prediction after a solve.
struct Changed {
    std::vector<Index> clearOfBalls; ///< Known to hit no ball before the next tick.
    std::vector<Index> others;
};

// pile_upkeep.cpp

/// Makes a pile of an island that a tick has just solved, if it is large and of the right kind.
void formPile(State& state, std::span<const Index> island);

/// Ends a pile. Its members go on as plain held balls, with their warm starts.
void endPile(State& state, Index index);
void endPiles(State& state);

/// Ends a pile that has met something that a pile cannot hold. No pile forms for tuning::pileRetryTicks.
void giveUpPile(State& state, Index pile);

/// Goes through Piles::newcomers: a member must search for neighbours again, and a ball beside another pile
/// becomes its bystander.
void greetNewcomers(State& state);

/// Brings a pile's members, contacts and bystanders up to date, for a solve now. Returns false if it had to
/// end it.
bool updatePile(State& state, Index pile, SolveReason reason);

/// Makes a member a bystander.
void evict(State& state, Pile& pile, Index slot);

// pile_solve.cpp

/// Updates and solves every pile, for a tick.
void tickPiles(State& state, Changed& changed);

/// Ends a collapse by solving the pile that the ball is in, or can join. Returns false if no pile did so.
bool collapsePile(State& state, Index ball, Changed& changed);

} // namespace carom::balls
