#pragma once

// Contacts as the batch solver keeps them: eight at a time, in single precision, in the solver's own units.

#include "geometry/basics.h"

#include <array>

namespace carom::batches {

inline constexpr std::size_t laneCount = 8;
using Lanes = std::array<float, laneCount>;

/// One row of each of a batch's contacts. bodies/solver.h explains a row.
struct alignas(32) RowLanes {
    Lanes target{};
    Lanes impulse{};
    Lanes direction{}; ///< The last change of the impulse, for the momentum in simulation/sweeps.h.
    Lanes give{};      ///< The change of the row's speed for an impulse of 1.
    Lanes factor{}; ///< The step of the impulse for an error of 1 in the speed, if the row is solved alone.
    Lanes armA{};
    Lanes armB{};
};

/// Contacts that have no body in common, so that each can be worked on in a SIMD lane of its own. An unused
/// lane is between slot 0 and itself. The commoner a kind of contact, the fewer cache lines it needs from the
/// front.
struct alignas(32) Batch {
    std::array<Index, laneCount> a{};
    std::array<Index, laneCount> b{};
    Lanes normalX{};
    Lanes normalY{};
    Lanes inverseMassA{};
    Lanes inverseMassB{};
    Lanes most{}; ///< The greatest impulse of a contact that has one point.
    RowLanes first;
    Lanes inverseInertiaA{};
    Lanes inverseInertiaB{};
    Lanes friction{};
    RowLanes sliding;
    RowLanes second;
    Lanes coupling{};           ///< The change of one point's speed for an impulse of 1 at the other.
    Lanes inverseDeterminant{}; ///< Of the 2 × 2 matrix of the two points.
    RowLanes rolling;
    std::array<Lanes, 2> overlaps{};
};

/// Batches of one kind that have no body in common at all.
struct Colour {
    std::vector<Batch> batches{}; ///< Those past `count` are left from earlier problems.
    Index count = 0;              ///< The number of lanes that are taken.
    bool hasTwins = false;        ///< Each contact has two points.
    bool isOnWalls = false;       ///< Each contact's `b` is slot 0.

    std::span<Batch> taken() { return std::span(batches).first((count + laneCount - 1) / laneCount); }
    /// Makes the rest of the last batch unused lanes.
    void fillBatch() {
        for (; count % laneCount != 0; ++count) {
            Batch& batch = batches[count / laneCount];
            const std::size_t i = count % laneCount;
            batch.a[i] = batch.b[i] = 0;
            batch.most[i] = batch.overlaps[0][i] = batch.overlaps[1][i] = 0;
            for (RowLanes* row : {&batch.first, &batch.second, &batch.sliding, &batch.rolling})
                row->target[i] = row->impulse[i] = 0;
        }
    }
};

/// A slot's change of velocity and of angular velocity. It is padded to one SIMD load.
struct alignas(16) Delta {
    float x = 0;
    float y = 0;
    float angular = 0;
    float unused = 0;
};

/// The coefficients that are the same for all contacts.
struct Laws {
    bool hasArms = false; ///< Without it, no row turns a body.
    bool hasFriction = false;
    float rollingResistance = 0;
};

} // namespace carom::batches
