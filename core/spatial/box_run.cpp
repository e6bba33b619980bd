#include "spatial/box_run.h"

#include "machine/avx2.h"

namespace carom {
namespace {

Box rawBox(const BoxRun& run, unsigned place) {
    return {{run.left[place], run.top[place]}, {run.right[place], run.bottom[place]}};
}

unsigned meetingPlainly(const BoxRun& run, const Box& area) {
    const auto bit = [](bool holds) { return static_cast<unsigned>(holds); };
    unsigned mask = 0;
    for (unsigned i = 0; i < BoxRun::size; ++i)
        mask |= (bit(run.left[i] <= area.max.x) & bit(area.min.x <= run.right[i]) &
                 bit(run.top[i] <= area.max.y) & bit(area.min.y <= run.bottom[i]))
                << i;
    return mask;
}

#ifdef CAROM_AVX2
CAROM_AVX2 inline unsigned meetingByFours(const BoxRun& run, const Box& area) {
    unsigned mask = 0;
    for (const unsigned i : {0U, 4U}) {
        const auto meets =
            (_mm256_load_pd(&run.left[i]) <= area.max.x) & (area.min.x <= _mm256_load_pd(&run.right[i])) &
            (_mm256_load_pd(&run.top[i]) <= area.max.y) & (area.min.y <= _mm256_load_pd(&run.bottom[i]));
        mask |= static_cast<unsigned>(_mm256_movemask_pd(reinterpret_cast<__m256d>(meets))) << i;
    }
    return mask;
}

CAROM_AVX2 std::uint64_t meetingByFours(const BoxRun& run, const BoxRun& other) {
    std::uint64_t mask = 0;
    for (unsigned i = 0; i < BoxRun::size; ++i)
        mask |= std::uint64_t{meetingByFours(other, rawBox(run, i))} << (BoxRun::size * i);
    return mask;
}
#endif

} // namespace

Box BoxRun::around() const {
    Box all = emptyBox;
    for (unsigned place = 0; place < size; ++place)
        all = merged(all, rawBox(*this, place));
    return all;
}

unsigned BoxRun::meeting(const Box& area) const {
#ifdef CAROM_AVX2
    if (useAvx2)
        return meetingByFours(*this, area);
#endif
    return meetingPlainly(*this, area);
}

std::uint64_t BoxRun::meeting(const BoxRun& other) const {
#ifdef CAROM_AVX2
    if (useAvx2)
        return meetingByFours(*this, other);
#endif
    std::uint64_t mask = 0;
    for (unsigned i = 0; i < size; ++i)
        mask |= std::uint64_t{meetingPlainly(other, rawBox(*this, i))} << (size * i);
    return mask;
}

} // namespace carom
