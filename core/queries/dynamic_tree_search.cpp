// The slab test of a moving box against the children of a node.

#include "machine/avx2.h"
#include "queries/dynamic_tree.h"

namespace carom {

DynamicTree::Probe DynamicTree::probeOf(const Box& box, Vec2 move) const {
    // A float is off by 6e-8 of its size at most, and a time takes four roundings. This covers both.
    constexpr double slack = 5e-7;
    // Stands for a speed of zero, whose inverse could give NaN.
    constexpr double slowest = 1e-30;
    Probe probe;
    for (const unsigned axis : {0U, 1U}) {
        const auto on = [axis](Vec2 v) { return along(v, static_cast<int>(axis)); };
        const double low = on(box.min - origin_);
        const double high = on(box.max - origin_);
        const double margin = slack * std::max(std::abs(low), std::abs(high)) + 100 * slowest;
        const bool rises = on(move) >= 0;
        const double rate = (rises ? 1 : -1) / std::max(std::abs(on(move)), slowest);
        const std::array ends{static_cast<float>(low - margin), static_cast<float>(high + margin)};
        probe.nearSide[axis] = axis + (rises ? 0 : 2);
        probe.farSide[axis] = axis + (rises ? 2 : 0);
        probe.front[axis] = ends[rises ? 1 : 0];
        probe.back[axis] = ends[rises ? 0 : 1];
        probe.nearRate[axis] = static_cast<float>(rate * (1 - slack));
        probe.farRate[axis] = static_cast<float>(rate * (1 + slack));
    }
    return probe;
}

#ifdef CAROM_AVX2
CAROM_AVX2 unsigned DynamicTree::meetingByAvx2(const Node& node, const Probe& probe, float limit,
                                               Lanes& times) {
    unsigned met = 0;
    for (unsigned lane = 0; lane < fanOut; lane += 8) {
        __m256 enter = _mm256_setzero_ps();
        __m256 leave = _mm256_set1_ps(limit);
        for (const unsigned axis : {0U, 1U}) {
            const __m256 near = _mm256_load_ps(&node.sides[probe.nearSide[axis]][lane]);
            const __m256 far = _mm256_load_ps(&node.sides[probe.farSide[axis]][lane]);
            enter = _mm256_max_ps((near - probe.front[axis]) * probe.nearRate[axis], enter);
            leave = _mm256_min_ps((far - probe.back[axis]) * probe.farRate[axis], leave);
        }
        _mm256_storeu_ps(&times[lane], enter);
        met |= static_cast<unsigned>(_mm256_movemask_ps(_mm256_cmp_ps(enter, leave, _CMP_LE_OQ))) << lane;
    }
    return met;
}
#endif

unsigned DynamicTree::meeting(const Node& node, const Probe& probe, float limit, Lanes& times) {
#ifdef CAROM_AVX2
    if (useAvx2)
        return meetingByAvx2(node, probe, limit, times);
#endif
    unsigned met = 0;
    for (unsigned lane = 0; lane < fanOut; ++lane) {
        float enter = 0;
        float leave = limit;
        for (const unsigned axis : {0U, 1U}) {
            const float near = node.sides[probe.nearSide[axis]][lane];
            const float far = node.sides[probe.farSide[axis]][lane];
            enter = std::max(enter, (near - probe.front[axis]) * probe.nearRate[axis]);
            leave = std::min(leave, (far - probe.back[axis]) * probe.farRate[axis]);
        }
        times[lane] = enter;
        met |= (enter <= leave ? 1U : 0U) << lane;
    }
    return met;
}

} // namespace carom
