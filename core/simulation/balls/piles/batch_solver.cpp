// The normal row of balls/solver.cpp, in a pile's scaled units. The unknown is p = K λ, the speed by which a
// contact's impulse λ opens it, where K = 1/ma + 1/mb. So the effective mass is 1. With d a slot's velocity
// delta and n the normal:
//
//   constraint  (da - db)·n >= target, p >= 0
//   step        s = max(pileOverRelaxation (target - (da - db)·n), -p)
//   update      p += s,  da += share s n,  db -= (1 - share) s n,  with share = (1/ma) / K
//   gain        Σ weight s², with weight proportional to 1 / K; see balls/sweeps.h
//
// The plain loops and the AVX2 loops give the same bits.

#include "simulation/balls/piles/batch_solver.h"

#include "machine/avx2.h"
#include "simulation/balls/sweeps.h"

#include <numeric>

namespace carom::balls {
namespace {

Sweep sumOfLanes(const ContactBatch::Lanes& gains, const ContactBatch::Lanes& largest) {
    return {std::accumulate(gains.begin(), gains.end(), 0.0), *std::ranges::max_element(largest)};
}

void applyToLane(const ContactBatch& batch, std::size_t i, float impulse, VelocityDelta* deltas) {
    const float toA = impulse * batch.share[i];
    const float toB = toA - impulse;
    const VelocityDelta a = deltas[batch.a[i]];
    const VelocityDelta b = deltas[batch.b[i]];
    deltas[batch.a[i]] = {a.x + batch.normalX[i] * toA, a.y + batch.normalY[i] * toA};
    deltas[batch.b[i]] = {b.x + batch.normalX[i] * toB, b.y + batch.normalY[i] * toB};
}

/// Applies the first guesses (the warm start), and clears the search directions.
void startPlainly(ContactGraph& graph, VelocityDelta* deltas) {
    graph.forEachBatch([&](ContactBatch& batch) {
        batch.direction = {};
        for (std::size_t i = 0; i < ContactBatch::size; ++i)
            applyToLane(batch, i, batch.impulse[i], deltas);
    });
}

/// One Gauss-Seidel sweep, like relaxRows() in balls/solver.cpp.
Sweep relaxPlainly(ContactGraph& graph, VelocityDelta* deltas, float momentum) {
    ContactBatch::Lanes gains{};
    ContactBatch::Lanes largest{};
    graph.forEachBatch([&](ContactBatch& batch) {
        for (std::size_t i = 0; i < ContactBatch::size; ++i) {
            const VelocityDelta a = deltas[batch.a[i]];
            const VelocityDelta b = deltas[batch.b[i]];
            const float carried = momentum * batch.direction[i];
            const float start = batch.impulse[i] + carried;
            const float opening = (a.x - b.x) * batch.normalX[i] + (a.y - b.y) * batch.normalY[i];
            const float step = std::max(-start, (batch.target[i] - opening) * tuning::pileOverRelaxation);
            batch.impulse[i] = start + step;
            assert(!(batch.impulse[i] < 0));
            batch.direction[i] = carried + step;
            applyToLane(batch, i, step, deltas);
            gains[i] += step * step * batch.weight[i];
            largest[i] = std::max(largest[i], std::abs(step));
        }
    });
    return sumOfLanes(gains, largest);
}

/// Moves each velocity delta on by `momentum` times its last change.
void carryOnPlainly(std::span<VelocityDelta> deltas, std::span<VelocityDelta> before, float momentum) {
    assert(deltas.size() == before.size());
    for (std::size_t slot = 0; slot < deltas.size(); ++slot) {
        const VelocityDelta now = deltas[slot];
        deltas[slot] = {now.x + (now.x - before[slot].x) * momentum,
                        now.y + (now.y - before[slot].y) * momentum};
        before[slot] = now;
    }
}

#ifdef CAROM_AVX2
/// Eight velocity deltas, with x and y in turn. `low` has lanes 0, 1, 4 and 5, and `high` has 2, 3, 6 and 7.
struct EightDeltas {
    __m256 low;
    __m256 high;
};

CAROM_AVX2 inline __m256 loaded(const ContactBatch::Lanes& values) {
    return _mm256_load_ps(values.data());
}

/// Loads the velocity deltas of eight slots. It uses broadcasts and blends, which more of the processor's
/// units can do than inserts.
CAROM_AVX2 inline EightDeltas gather(const VelocityDelta* deltas,
                                     const std::array<Index, ContactBatch::size>& slots) {
    const auto* pairs = reinterpret_cast<const double*>(deltas);
    __m256 halves[2]; // NOLINT(modernize-avoid-c-arrays): a std::array would drop the type's alignment.
    for (const std::size_t half : {0U, 1U}) {
        const Index* at = &slots[2 * half];
        halves[half] = _mm256_castpd_ps(_mm256_blend_pd(
            _mm256_blend_pd(_mm256_broadcast_sd(pairs + at[0]), _mm256_broadcast_sd(pairs + at[1]), 2),
            _mm256_blend_pd(_mm256_broadcast_sd(pairs + at[4]), _mm256_broadcast_sd(pairs + at[5]), 8), 12));
    }
    return {halves[0], halves[1]};
}

CAROM_AVX2 inline void storeTwo(VelocityDelta* deltas, const Index* slots, __m128 both) {
    _mm_storel_pi(reinterpret_cast<__m64*>(&deltas[slots[0]]), both);
    _mm_storeh_pi(reinterpret_cast<__m64*>(&deltas[slots[1]]), both);
}

CAROM_AVX2 inline void addAndScatter(VelocityDelta* deltas, const Index* slots, const EightDeltas& old,
                                     __m256 x, __m256 y) {
    const __m256 low = old.low + _mm256_unpacklo_ps(x, y);
    const __m256 high = old.high + _mm256_unpackhi_ps(x, y);
    storeTwo(deltas, slots, _mm256_castps256_ps128(low));
    storeTwo(deltas, slots + 2, _mm256_castps256_ps128(high));
    storeTwo(deltas, slots + 4, _mm256_extractf128_ps(low, 1));
    storeTwo(deltas, slots + 6, _mm256_extractf128_ps(high, 1));
}

CAROM_AVX2 inline void applyToBatch(const ContactBatch& batch, const EightDeltas& a, const EightDeltas& b,
                                    __m256 impulse, VelocityDelta* deltas) {
    const __m256 x = loaded(batch.normalX);
    const __m256 y = loaded(batch.normalY);
    const __m256 toA = impulse * loaded(batch.share);
    const __m256 toB = toA - impulse;
    addAndScatter(deltas, batch.a.data(), a, x * toA, y * toA);
    addAndScatter(deltas, batch.b.data(), b, x * toB, y * toB);
}

CAROM_AVX2 void startByEights(ContactGraph& graph, VelocityDelta* deltas) {
    for (ContactGraph::Batches& colour : graph.colours())
        for (ContactBatch& batch : colour.batches) {
            batch.direction = {};
            applyToBatch(batch, gather(deltas, batch.a), gather(deltas, batch.b), loaded(batch.impulse),
                         deltas);
        }
}

CAROM_AVX2 Sweep relaxByEights(ContactGraph& graph, VelocityDelta* deltas, float momentum) {
    __m256 gains{};
    __m256 largest{};
    for (ContactGraph::Batches& colour : graph.colours())
        for (ContactBatch& batch : colour.batches) {
            const EightDeltas a = gather(deltas, batch.a);
            const EightDeltas b = gather(deltas, batch.b);
            const __m256 low = a.low - b.low;
            const __m256 high = a.high - b.high;
            const __m256 carried = momentum * loaded(batch.direction);
            const __m256 start = loaded(batch.impulse) + carried;
            const __m256 opening = _mm256_shuffle_ps(low, high, 0x88) * loaded(batch.normalX) +
                                   _mm256_shuffle_ps(low, high, 0xdd) * loaded(batch.normalY);
            const __m256 step =
                _mm256_max_ps((loaded(batch.target) - opening) * tuning::pileOverRelaxation, -start);
            applyToBatch(batch, a, b, step, deltas);
            _mm256_store_ps(batch.impulse.data(), start + step);
            _mm256_store_ps(batch.direction.data(), carried + step);
            gains += step * step * loaded(batch.weight);
            largest = _mm256_max_ps(_mm256_andnot_ps(_mm256_set1_ps(-0.0F), step), largest);
        }
    std::array<ContactBatch::Lanes, 2> totals{};
    _mm256_storeu_ps(totals[0].data(), gains);
    _mm256_storeu_ps(totals[1].data(), largest);
    return sumOfLanes(totals[0], totals[1]);
}

CAROM_AVX2 void carryOnByEights(std::span<VelocityDelta> deltas, std::span<VelocityDelta> before,
                                float momentum) {
    const std::size_t whole = deltas.size() / 4 * 4;
    for (std::size_t slot = 0; slot < whole; slot += 4) {
        const __m256 now = _mm256_loadu_ps(&deltas[slot].x);
        _mm256_storeu_ps(&deltas[slot].x, now + (now - _mm256_loadu_ps(&before[slot].x)) * momentum);
        _mm256_storeu_ps(&before[slot].x, now);
    }
    carryOnPlainly(deltas.subspan(whole), before.subspan(whole), momentum);
}
#endif

} // namespace

Solved solve(ContactGraph& graph, std::span<VelocityDelta> deltas, SolverLimits limits) {
    assert(limits.softness == 0);
    assert(deltas.size() >= ContactGraph::firstBall);
    limits.restartRatio = tuning::pileRestartRatio;
    auto* start = startPlainly;
    auto* sweep = relaxPlainly;
    auto* carryOn = carryOnPlainly;
#ifdef CAROM_AVX2
    if (useAvx2) {
        start = startByEights;
        sweep = relaxByEights;
        carryOn = carryOnByEights;
    }
#endif
    std::ranges::fill(deltas, VelocityDelta{});
    start(graph, deltas.data());
    std::vector<VelocityDelta> before(deltas.begin(), deltas.end());
    return iterate(
        graph.size() / 4, limits,
        [&](double momentum) { return sweep(graph, deltas.data(), static_cast<float>(momentum)); },
        [&](double momentum) { carryOn(deltas, before, static_cast<float>(momentum)); });
}

} // namespace carom::balls
