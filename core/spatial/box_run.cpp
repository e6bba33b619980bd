#include "spatial/box_run.h"

#include "machine/avx2.h"
#include "machine/hints.h"

#include <bit>
#include <utility>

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

template <auto meeting>
CAROM_ALWAYS_INLINE inline std::optional<std::size_t> descendWith(std::span<const std::vector<BoxRun>> levels,
                                                                  const Index* items, const Box& area,
                                                                  FewPlaces& found) {
    FewPlaces other;
    // The two lists swap roles at each level, so that level 0 writes to `found`.
    Index* parents = levels.size() % 2 == 0 ? found.data() : other.data();
    Index* children = levels.size() % 2 == 0 ? other.data() : found.data();
    parents[0] = 0;
    std::size_t count = 1;
    for (std::size_t level = levels.size(); level-- > 0; std::swap(parents, children))
        for (const Index parent : std::span(parents, std::exchange(count, 0))) {
            if (count + BoxRun::size > found.size())
                return std::nullopt;
            for (unsigned mask = meeting(levels[level][parent], area); mask != 0; mask &= mask - 1) {
                const Index place = parent * BoxRun::size + static_cast<Index>(std::countr_zero(mask));
                children[count++] = level == 0 ? items[place] : place;
                if (level == 1) { // The higher levels are small, and stay in the cache.
                    prefetch(items[std::size_t{place} * BoxRun::size]);
                    levels[0][place].prefetchSides();
                }
            }
        }
    return count;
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

CAROM_AVX2 std::optional<std::size_t> descendByFours(std::span<const std::vector<BoxRun>> levels,
                                                     const Index* items, const Box& area, FewPlaces& found) {
    return descendWith<static_cast<unsigned (*)(const BoxRun&, const Box&)>(meetingByFours)>(levels, items,
                                                                                             area, found);
}
#endif

} // namespace

std::optional<std::size_t> descend(std::span<const std::vector<BoxRun>> levels, const Index* items,
                                   const Box& area, FewPlaces& found) {
#ifdef CAROM_AVX2
    if (useAvx2)
        return descendByFours(levels, items, area, found);
#endif
    return descendWith<meetingPlainly>(levels, items, area, found);
}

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
