#pragma once

// The fast solver for piles, of balls and of bodies alike. Its rows are those of bodies/solver.h, with
// friction and lever arms, but it solves them only as well as single precision and a few dozen sweeps allow.
//
// It finds changes of velocity, so a target is by how much a row's speed must grow. Callers take that
// difference in doubles, and so a pile is solved as well at any place and any common speed.

#include "machine/hints.h"
#include "simulation/batches/batch.h"
#include "simulation/batches/layers.h"
#include "simulation/stage.h"
#include "simulation/sweeps.h"
#include "simulation/twist.h"

namespace carom {

/// One contact between the slots `a` and `b`. Slot 0 stands for all walls, and can only be `b`.
struct PileContact {
    struct Row {
        double armA = 0; ///< In px.
        double armB = 0;
        double target = 0;  ///< In px/s.
        double impulse = 0; ///< A first guess.
    };

    Index a = 0;
    Index b = 0;
    Vec2 normal;
    std::size_t count = 1; ///< Of `points`.
    std::array<Row, 2> points{};
    /// By point: the px by which separate() is to open it, if it ends at its target. Negative where it may
    /// sink.
    std::array<double, 2> overlaps{};
    double most = infinity; ///< The greatest impulse of a single point.
    double friction = 0;
    Row sliding{}; ///< Along perpendicular(normal).
    Row rolling{}; ///< It has no axis.
};

/// PileContact::overlaps for a gap in px. The slop follows the radius `fine`, and the most for one step
/// `coarse`.
inline double overlapToCorrect(double gap, double fine, double coarse) {
    return std::min(std::max(-gap, 0.0) - tuning::correctionTarget * tuning::slop * fine,
                    tuning::correctionPerTick * coarse);
}

/// Whether single precision is fine enough for these masses and this top speed, in px/s.
inline bool suitsBatches(const Scales& scales, double lightest, double heaviest, double speed) {
    return heaviest <= tuning::pileMassRatio * lightest && speed <= tuning::pileTopSpeed * scales.slowSpeed();
}

struct PileImpulses {
    std::array<double, 2> points{};
    double sliding = 0;
    double rolling = 0;
};

class BatchSolver {
public:
    /// Typical values of a problem. Floats hold multiples of these, and so serve for any units.
    struct Units {
        double length = 1;
        double speed = 1;
        double mass = 1;
    };
    /// What the contacts of a problem have.
    enum class Rows { SmoothDiscs, RoughDiscs, SmoothBodies, RoughBodies };
    /// Where a contact is kept.
    struct Place {
        Index colour = 0;
        Index lane = 0;
    };

    /// Begins a problem that has only slot 0.
    void reset(const Units& units, Rows rows, double rollingResistance);
    /// Adds the next slot.
    void addSlot(const Mobility& mobility) {
        const auto linear = static_cast<float>(mobility.inverseMass * units_.mass);
        mobilities_.push_back(
            {linear, linear,
             static_cast<float>(mobility.inverseInertia * units_.mass * square(units_.length))});
        taken_.emplace_back();
    }
    Place add(const PileContact& contact);

    /// The tolerances are fractions of Units::speed.
    Solved solve(const SolverLimits& limits);
    /// What solve() adds to a slot's twist.
    Twist changeOf(Index slot) const { return twistOf(deltas_[slot], units_.speed); }
    PileImpulses impulsesOf(Place place) const;

    /// After solve(): finds moves that remove the overlaps that would be left after `seconds`, unless all are
    /// within the slop of Units::length. All bodies count as equally heavy here, so a light one under a heavy
    /// one is freed as quickly as any. changeOf() still holds afterwards, but impulsesOf() does not.
    Solved separate(double seconds, const Layers& layers);
    /// The move and the turn in radians that separate() has found for a slot.
    Twist moveOf(Index slot) const { return twistOf(moves_[slot], units_.length); }

private:
    /// Contacts on walls have colours of their own, which are swept last. So what is left unsolved presses
    /// bodies into each other, and not into a wall. Each half ends with a colour for what fits no other.
    static constexpr Index coloursInHalf = 32;

    Twist twistOf(const batches::Delta& delta, double unit) const {
        return {Vec2{delta.x, delta.y} * unit, delta.angular * unit * perLength_};
    }
    Solved sweep(const batches::Laws& laws, std::span<batches::Delta> deltas, SolverLimits limits);

    Units units_;
    double perLength_ = 1;
    double perSpeed_ = 1;
    double perImpulse_ = 1;
    batches::Laws laws_;
    bool areDiscs_ = false; ///< No normal row has a lever arm.
    /// Each colour twice: for contacts with one point, and with two.
    std::array<batches::Colour, std::size_t{4} * coloursInHalf> colours_;
    std::vector<batches::Colour*> inUse_;
    // By slot.
    std::vector<std::array<std::uint32_t, 2>> taken_; ///< For each half, a bit for each colour that it has.
    std::vector<batches::Delta> mobilities_;
    std::vector<batches::Delta> deltas_;
    std::vector<batches::Delta> moves_;
    std::vector<batches::Delta> before_;
};

// Inlined, it reads the contact from registers.
CAROM_ALWAYS_INLINE inline BatchSolver::Place BatchSolver::add(const PileContact& contact) {
    assert(contact.a != 0 && contact.a != contact.b && contact.count >= 1 && contact.count <= 2);
    const Index half = contact.b == 0 ? 1 : 0;
    constexpr std::uint32_t last = 1U << (coloursInHalf - 1);
    const auto first =
        static_cast<Index>(std::countr_one((taken_[contact.a][half] | taken_[contact.b][0]) & ~last));
    taken_[contact.a][half] |= 1U << first;
    taken_[contact.b][half] |= 1U << first;
    const Index number = 2 * (half * coloursInHalf + first) + (contact.count > 1 ? 1 : 0);
    batches::Colour& colour = colours_[number];
    const Index lane = colour.count++;
    const std::size_t i = lane % batches::laneCount;
    if (lane / batches::laneCount == colour.batches.size())
        colour.batches.emplace_back();
    batches::Batch& batch = colour.batches[lane / batches::laneCount];
    const auto put = [&](const PileContact::Row& row, batches::RowLanes& lanes) {
        if (laws_.hasArms) {
            lanes.armA[i] = static_cast<float>(row.armA * perLength_);
            lanes.armB[i] = static_cast<float>(row.armB * perLength_);
        }
        lanes.target[i] = static_cast<float>(row.target * perSpeed_);
        lanes.impulse[i] = static_cast<float>(row.impulse * perImpulse_);
    };
    batch.a[i] = contact.a;
    batch.b[i] = contact.b;
    batch.normalX[i] = static_cast<float>(contact.normal.x);
    batch.normalY[i] = static_cast<float>(contact.normal.y);
    batch.most[i] = static_cast<float>(contact.most * perImpulse_);
    put(contact.points[0], batch.first);
    batch.overlaps[0][i] = static_cast<float>(contact.overlaps[0] * perLength_);
    if (contact.count > 1) {
        put(contact.points[1], batch.second);
        batch.overlaps[1][i] = static_cast<float>(contact.overlaps[1] * perLength_);
    }
    if (laws_.hasFriction) {
        batch.friction[i] = static_cast<float>(contact.friction);
        put(contact.sliding, batch.sliding);
    }
    if (laws_.rollingResistance > 0)
        put(contact.rolling, batch.rolling);
    // Contacts of the last colour may share a body, so each gets a batch of its own.
    if (first + 1 == coloursInHalf) [[unlikely]]
        colour.fillBatch();
    return {number, lane};
}

inline PileImpulses BatchSolver::impulsesOf(Place place) const {
    const batches::Batch& batch = colours_[place.colour].batches[place.lane / batches::laneCount];
    const auto impulseOf = [&](const batches::RowLanes& row) {
        return row.impulse[place.lane % batches::laneCount] * (units_.mass * units_.speed);
    };
    return {{impulseOf(batch.first), place.colour % 2 == 1 ? impulseOf(batch.second) : 0},
            laws_.hasFriction ? impulseOf(batch.sliding) : 0,
            laws_.rollingResistance > 0 ? impulseOf(batch.rolling) : 0};
}

} // namespace carom
