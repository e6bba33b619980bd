// Each pass is written for one lane, in a loop without branches, so that the compiler makes vector code of
// it. It is compiled twice: for any processor, and for AVX2.
//
// A row with the speed u, the target t and the give K steps its impulse by ω (t - u) / K, within its bounds,
// where ω is tuning::pileOverRelaxation. The two points of a contact step together, with K their 2 × 2
// matrix.

#include "simulation/batches/passes.h"

#include "machine/avx2.h"
#include "machine/hints.h"

#include <numeric>

namespace carom::batches {
namespace {

/// Calls `visit(lane)` for each lane. Without the hint, g++ would unroll so short a loop before it tries to
/// make vector code of it, and then fail to.
template <class Visit>
void forEachLane(Visit visit) {
    CAROM_NO_UNROLLING
    for (std::size_t i = 0; i < laneCount; ++i)
        visit(i);
}

/// std::max() and std::min() return references, which keeps g++ from making vector code.
float larger(float a, float b) {
    return a > b ? a : b;
}

float smaller(float a, float b) {
    return a < b ? a : b;
}

double sumOf(const Lanes& lanes) {
    return std::accumulate(lanes.begin(), lanes.end(), 0.0);
}

struct alignas(32) DeltaLanes {
    Lanes x;
    Lanes y;
    Lanes angular;
};

using Slots = std::array<Index, laneCount>;

/// Moves deltas into lanes and back. Without `Turns`, their angular parts are left out.
struct PlainMemory {
    template <bool Turns>
    static void gather(const Delta* deltas, const Slots& slots, DeltaLanes& lanes) {
        for (std::size_t i = 0; i < laneCount; ++i) {
            lanes.x[i] = deltas[slots[i]].x;
            lanes.y[i] = deltas[slots[i]].y;
            lanes.angular[i] = Turns ? deltas[slots[i]].angular : 0;
        }
    }
    template <bool Turns>
    static void scatter(Delta* deltas, const Slots& slots, const DeltaLanes& lanes) {
        for (std::size_t i = 0; i < laneCount; ++i)
            deltas[slots[i]] = {lanes.x[i], lanes.y[i], Turns ? lanes.angular[i] : 0};
    }
};

#ifdef CAROM_AVX2
/// The same, by transposing. Lane i and lane i + 4 are in the two halves of one register.
struct Avx2Memory {
    CAROM_AVX2 static __m256 loadTwo(const Delta* deltas, const Slots& slots, std::size_t i) {
        return _mm256_loadu2_m128(&deltas[slots[i + 4]].x, &deltas[slots[i]].x);
    }
    CAROM_AVX2 static void storeTwo(Delta* deltas, const Slots& slots, std::size_t i, __m256 both) {
        _mm256_storeu2_m128(&deltas[slots[i + 4]].x, &deltas[slots[i]].x, both);
    }
    template <bool Turns>
    CAROM_AVX2 static void gather(const Delta* deltas, const Slots& slots, DeltaLanes& lanes) {
        const __m256 p = loadTwo(deltas, slots, 0);
        const __m256 q = loadTwo(deltas, slots, 1);
        const __m256 r = loadTwo(deltas, slots, 2);
        const __m256 s = loadTwo(deltas, slots, 3);
        const __m256 low = _mm256_unpacklo_ps(p, q);
        const __m256 high = _mm256_unpacklo_ps(r, s);
        _mm256_store_ps(lanes.x.data(), _mm256_shuffle_ps(low, high, 0x44));
        _mm256_store_ps(lanes.y.data(), _mm256_shuffle_ps(low, high, 0xee));
        _mm256_store_ps(lanes.angular.data(),
                        Turns ? _mm256_shuffle_ps(_mm256_unpackhi_ps(p, q), _mm256_unpackhi_ps(r, s), 0x44)
                              : __m256{});
    }
    template <bool Turns>
    CAROM_AVX2 static void scatter(Delta* deltas, const Slots& slots, const DeltaLanes& lanes) {
        const __m256 x = _mm256_load_ps(lanes.x.data());
        const __m256 y = _mm256_load_ps(lanes.y.data());
        const __m256 angular = Turns ? _mm256_load_ps(lanes.angular.data()) : __m256{};
        const __m256 low = _mm256_unpacklo_ps(x, y);
        const __m256 high = _mm256_unpackhi_ps(x, y);
        storeTwo(deltas, slots, 0, _mm256_shuffle_ps(low, angular, 0x04));
        storeTwo(deltas, slots, 1, _mm256_shuffle_ps(low, angular, 0x5e));
        storeTwo(deltas, slots, 2, _mm256_shuffle_ps(high, angular, 0xa4));
        storeTwo(deltas, slots, 3, _mm256_shuffle_ps(high, angular, 0xfe));
    }
};

template <class Pass>
CAROM_AVX2 __attribute__((flatten)) auto runByAvx2(const Pass& pass) {
    return pass(Avx2Memory{});
}
#endif

/// Calls `pass(memory)`, compiled for the processor that is in use.
template <class Pass>
auto run(const Pass& pass) {
#ifdef CAROM_AVX2
    if (useAvx2)
        return runByAvx2(pass);
#endif
    return pass(PlainMemory{});
}

/// The axis of a row in one lane.
struct Way {
    float x = 0;
    float y = 0;
};

/// Which rows a colour's contacts have. The compiler makes one loop without branches for each kind.
struct Kind {
    bool hasArms = false;
    bool hasTwins = false;
    bool hasFriction = false;
    bool hasRolling = false;
};

/// A batch, with the deltas of its bodies at hand.
template <Kind TheKind>
struct Loaded {
    static constexpr Kind kind = TheKind;

    explicit Loaded(Batch& own) : batch(own) {}

    Way normal(std::size_t i) const { return {batch.normalX[i], batch.normalY[i]}; }
    Way tangent(std::size_t i) const { return {batch.normalY[i], -batch.normalX[i]}; }
    float speedOf(const RowLanes& row, Way way, std::size_t i) const {
        const float linear = way.x * (a.x[i] - b.x[i]) + way.y * (a.y[i] - b.y[i]);
        return kind.hasArms ? linear + (row.armA[i] * a.angular[i] - row.armB[i] * b.angular[i]) : linear;
    }
    /// The change of `to`'s speed for an impulse of 1 on `from`, if both have one axis of this length.
    float responseOf(const RowLanes& from, const RowLanes& to, float length, std::size_t i) const {
        const float linear = length * (batch.inverseMassA[i] + batch.inverseMassB[i]);
        return kind.hasArms ? linear + from.armA[i] * to.armA[i] * batch.inverseInertiaA[i] +
                                  from.armB[i] * to.armB[i] * batch.inverseInertiaB[i]
                            : linear;
    }
    void push(Way way, float impulse, std::size_t i) {
        a.x[i] += way.x * batch.inverseMassA[i] * impulse;
        a.y[i] += way.y * batch.inverseMassA[i] * impulse;
        b.x[i] -= way.x * batch.inverseMassB[i] * impulse;
        b.y[i] -= way.y * batch.inverseMassB[i] * impulse;
    }
    void turn(const RowLanes& row, float impulse, std::size_t i) {
        if constexpr (kind.hasArms) {
            a.angular[i] += row.armA[i] * batch.inverseInertiaA[i] * impulse;
            b.angular[i] -= row.armB[i] * batch.inverseInertiaB[i] * impulse;
        }
    }

    Batch& batch;
    DeltaLanes a;
    DeltaLanes b;
};

template <class Memory, Kind TheKind, class Visit>
void forEachLoadedOf(Colour& colour, Delta* deltas, Visit& visit) {
    const bool isOnWalls = colour.isOnWalls;
    for (Batch& batch : colour.taken()) {
        Loaded<TheKind> loaded(batch);
        Memory::template gather<TheKind.hasArms>(deltas, batch.a, loaded.a);
        Memory::template gather<TheKind.hasArms>(deltas, batch.b, loaded.b);
        visit(loaded);
        Memory::template scatter<TheKind.hasArms>(deltas, batch.a, loaded.a);
        if (!isOnWalls)
            Memory::template scatter<TheKind.hasArms>(deltas, batch.b, loaded.b);
    }
}

/// Calls `visit(loaded)` for each batch, and stores what it does to the deltas.
template <class Memory, class Visit>
void forEachLoaded(const Workspace& space, Visit visit) {
    const Laws& laws = space.laws;
    Delta* const deltas = space.deltas.data();
    for (Colour* colour : space.colours) {
        const auto withArms = [&]<bool Twins>(std::bool_constant<Twins>) {
            if (laws.rollingResistance > 0)
                forEachLoadedOf<Memory, Kind{true, Twins, true, true}>(*colour, deltas, visit);
            else if (laws.hasFriction)
                forEachLoadedOf<Memory, Kind{true, Twins, true}>(*colour, deltas, visit);
            else
                forEachLoadedOf<Memory, Kind{true, Twins}>(*colour, deltas, visit);
        };
        if (!laws.hasArms)
            forEachLoadedOf<Memory, Kind{}>(*colour, deltas, visit);
        else
            colour->hasTwins ? withArms(std::true_type{}) : withArms(std::false_type{});
    }
}

/// Starts a row whose axis is `along` times the normal plus `across` times the tangent.
void startRow(auto& loaded, RowLanes& row, float along, float across) {
    forEachLane([&](std::size_t i) {
        // The small excess keeps the matrix of two points regular, even if they are one constraint. It
        // changes the steps, and not the solution.
        const float give = loaded.responseOf(row, row, along + across, i) * 1.002F;
        row.give[i] = give;
        row.factor[i] = give > 0 ? tuning::pileOverRelaxation / give : 0;
        row.direction[i] = 0;
        const Way normal = loaded.normal(i);
        loaded.push({along * normal.x + across * normal.y, along * normal.y - across * normal.x},
                    row.impulse[i], i);
        loaded.turn(row, row.impulse[i], i);
    });
}

/// One sweep's steps, and what they add up to in each lane.
class Relaxation {
public:
    explicit Relaxation(float momentum) : momentum_(momentum) {}

    Sweep result() const { return {sumOf(gains_), *std::ranges::max_element(largest_)}; }

    void relaxPoint(auto& loaded) {
        RowLanes& row = loaded.batch.first;
        forEachLane([&](std::size_t i) {
            relaxRow(loaded, row, loaded.normal(i), 0, loaded.batch.most[i], i);
            load_[i] = row.impulse[i];
        });
    }

    /// Both points are pressed, or else only p, or else only q or neither.
    void relaxTwins(auto& loaded) {
        const Batch& batch = loaded.batch;
        RowLanes& p = loaded.batch.first;
        RowLanes& q = loaded.batch.second;
        forEachLane([&](std::size_t i) {
            const Way normal = loaded.normal(i);
            const float k = batch.coupling[i];
            const float startP = startOf(p, i);
            const float startQ = startOf(q, i);
            const float lackP = p.target[i] - loaded.speedOf(p, normal, i);
            const float lackQ = q.target[i] - loaded.speedOf(q, normal, i);
            const float bothP = startP + (q.give[i] * lackP - k * lackQ) * batch.inverseDeterminant[i];
            const float bothQ = startQ + (p.give[i] * lackQ - k * lackP) * batch.inverseDeterminant[i];
            constexpr float perRelaxation = 1 / tuning::pileOverRelaxation;
            const float onlyP = larger(startP + (lackP + k * perRelaxation * startQ) * p.factor[i], 0);
            const float onlyQ = larger(startQ + (lackQ + k * perRelaxation * startP) * q.factor[i], 0);
            const bool isBoth = smaller(bothP, bothQ) >= 0;
            const bool isOnlyP =
                k * (onlyP - startP) - q.give[i] * startQ >= lackQ * tuning::pileOverRelaxation;
            const float endP = isBoth ? bothP : isOnlyP ? onlyP : 0;
            const float endQ = isBoth ? bothQ : isOnlyP ? 0 : onlyQ;
            const float stepP = endP - startP;
            const float stepQ = endQ - startQ;
            keep(p, endP, i);
            keep(q, endQ, i);
            loaded.push(normal, stepP + stepQ, i);
            loaded.turn(p, stepP, i);
            loaded.turn(q, stepQ, i);
            count(stepP, stepP * p.give[i] + stepQ * k, i);
            count(stepQ, stepQ * q.give[i] + stepP * k, i);
            load_[i] = endP + endQ;
        });
    }

    void relaxSliding(auto& loaded) {
        forEachLane([&](std::size_t i) {
            const float limit = loaded.batch.friction[i] * load_[i];
            relaxRow(loaded, loaded.batch.sliding, loaded.tangent(i), -limit, limit, i);
        });
    }

    void relaxRolling(auto& loaded, float resistance) {
        forEachLane([&](std::size_t i) {
            relaxRow(loaded, loaded.batch.rolling, {}, -resistance * load_[i], resistance * load_[i], i);
        });
    }

private:
    /// The impulse with the momentum's share. It may be out of its bounds until its row is relaxed. Clamping
    /// it sooner would keep deep piles shaking.
    float startOf(const RowLanes& row, std::size_t i) const {
        return row.impulse[i] + momentum_ * row.direction[i];
    }

    static void keep(RowLanes& row, float impulse, std::size_t i) {
        row.direction[i] = impulse - row.impulse[i];
        row.impulse[i] = impulse;
    }

    /// Counts a step of an impulse, which changes its row's speed by `change`.
    void count(float step, float change, std::size_t i) {
        gains_[i] += step * change;
        largest_[i] = larger(std::abs(change), largest_[i]);
    }

    void relaxRow(auto& loaded, RowLanes& row, Way way, float least, float most, std::size_t i) {
        const float start = startOf(row, i);
        const float wanted = start + (row.target[i] - loaded.speedOf(row, way, i)) * row.factor[i];
        const float impulse = smaller(larger(wanted, least), most);
        const float step = impulse - start;
        keep(row, impulse, i);
        loaded.push(way, step, i);
        loaded.turn(row, step, i);
        count(step, step * row.give[i], i);
    }

    float momentum_;
    alignas(32) Lanes gains_{};
    Lanes largest_{};
    Lanes load_{}; ///< The normal impulses of the batch in hand.
};

} // namespace

void start(const Workspace& space) {
    run([&]<class Memory>(Memory) {
        forEachLoaded<Memory>(space, [&](auto& loaded) {
            Batch& batch = loaded.batch;
            DeltaLanes mobility;
            Memory::template gather<true>(space.mobilities.data(), batch.a, mobility);
            batch.inverseMassA = mobility.x;
            batch.inverseInertiaA = mobility.angular;
            Memory::template gather<true>(space.mobilities.data(), batch.b, mobility);
            batch.inverseMassB = mobility.x;
            batch.inverseInertiaB = mobility.angular;
            startRow(loaded, batch.first, 1, 0);
            if (loaded.kind.hasTwins) {
                startRow(loaded, batch.second, 1, 0);
                forEachLane([&](std::size_t i) {
                    const float k = loaded.responseOf(batch.first, batch.second, 1, i);
                    const float determinant = batch.first.give[i] * batch.second.give[i] - k * k;
                    batch.coupling[i] = k;
                    batch.inverseDeterminant[i] =
                        determinant > 0 ? tuning::pileOverRelaxation / determinant : 0;
                });
            }
            if (loaded.kind.hasFriction)
                startRow(loaded, batch.sliding, 0, 1);
            if (loaded.kind.hasRolling)
                startRow(loaded, batch.rolling, 0, 0);
        });
    });
}

Sweep relax(const Workspace& space, float momentum) {
    return run([&]<class Memory>(Memory) {
        Relaxation relaxation(momentum);
        const Laws laws = space.laws;
        forEachLoaded<Memory>(space, [&](auto& loaded) {
            if (loaded.kind.hasTwins)
                relaxation.relaxTwins(loaded);
            else
                relaxation.relaxPoint(loaded);
            if (loaded.kind.hasFriction)
                relaxation.relaxSliding(loaded);
            if (loaded.kind.hasRolling)
                relaxation.relaxRolling(loaded, laws.rollingResistance);
        });
        return relaxation.result();
    });
}

void carryOn(std::span<Delta> deltas, std::span<Delta> before, float momentum) {
    assert(deltas.size() == before.size());
    run([=](auto) {
        float* const now = &deltas[0].x;
        float* const then = &before[0].x;
        for (std::size_t i = 0; i < deltas.size_bytes() / sizeof(float); ++i)
            now[i] += (now[i] - std::exchange(then[i], now[i])) * momentum;
    });
}

float aimAtOverlaps(const Workspace& space, float seconds) {
    return run([&]<class Memory>(Memory) {
        alignas(32) Lanes deepest{};
        forEachLoaded<Memory>(space, [&](auto& loaded) {
            for (std::size_t point = 0; point < (loaded.kind.hasTwins ? 2U : 1U); ++point) {
                RowLanes& row = point == 0 ? loaded.batch.first : loaded.batch.second;
                const Lanes overlaps = loaded.batch.overlaps[point];
                forEachLane([&](std::size_t i) {
                    row.target[i] =
                        overlaps[i] + (row.target[i] - loaded.speedOf(row, loaded.normal(i), i)) * seconds;
                    row.impulse[i] = 0;
                    deepest[i] = larger(row.target[i], deepest[i]);
                });
            }
        });
        return *std::ranges::max_element(deepest);
    });
}

} // namespace carom::batches
