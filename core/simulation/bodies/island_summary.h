#pragma once

// What decides how an island is stepped.

#include "geometry/basics.h"
#include "tuning.h"

namespace carom::bodies {

struct Body;
struct Pair;
struct State;

/// What the members of an island have in common.
struct IslandSummary {
    std::size_t members = 0;
    std::size_t contacts = 0;       ///< With its joints.
    std::size_t squareContacts = 0; ///< Those between two bodies that are level or plumb.
    double lightest = infinity;     ///< The least mass.
    double heaviest = 0;
    double topSpeed = 0; ///< Of any point of a member, or of a mover that one touches, in px/s.
    double crowdedUntil = -infinity;
    std::size_t solves = 0;        ///< See Heat::solves.
    bool needsExactSolver = false; ///< It has joints, is jammed, or may be squeezed.
    bool isDamped =
        false; ///< One of its contacts takes energy by right. A pile would lose what should be kept.
    bool isOnMover = false;

    /// Counts a member, whose fastest point has this speed.
    void add(const Body& body, double speed, double now);

    /// Notes what kind a contact is. `down` is the direction of gravity.
    void add(const Pair& pair, Vec2 normal, Vec2 down);

    /// Whether at least this share of its contacts are square to gravity.
    bool isSquare(double share) const {
        return static_cast<double>(squareContacts) >= share * static_cast<double>(contacts);
    }
    /// Whether it has many more contacts than a stack or a chain of its bodies would.
    bool isHeap() const { return contacts > members + 3 * tuning::smallIsland; }
    /// Whether its events have taken so much work in this tick that it should be crowded.
    bool hasCostlyEvents() const { return members * solves > tuning::crowdedSolves; }
    /// Whether the batch solver can take it at all.
    bool suitsBatches(const State& state) const;
    /// Whether it is to be stepped as a pile.
    bool suitsPile(const State& state) const;
};

} // namespace carom::bodies
