// The slab test of a moving box against the children of a node. On each axis the boxes overlap from
//   enter = (near - front) / move   until   leave = (far - back) / move,
// with the names of DynamicTree::Probe. They meet if max(0, both enters) <= min(limit, both leaves).

#include "machine/avx2.h"
#include "spatial/dynamic_tree.h"

namespace carom {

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
