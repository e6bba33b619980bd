// Two balls with the same acceleration move in a straight line relative to each other. With p and v their
// relative position and velocity, and R the sum of their radii, a neighbour is kept if
//
//   p·v < 0 and |v|² R² > (p × v)²   they close in, and pass each other at less than R, or
//   |p|² <= (R + nearness)²          they are near already,
//
// or if it is asleep, since it then has another acceleration.

#include "simulation/balls/events/sieve.h"

#include "machine/avx2.h"

namespace carom::balls {
namespace {

std::uint64_t keptPlainly(const Sieve& sieve, const HotBall* balls, std::span<const Index> others) {
    std::uint64_t kept = 0;
    for (std::size_t i = 0; i < others.size(); ++i) {
        const HotBall& other = balls[others[i]];
        const Flight theirs =
            Flight{other.position, other.velocity, sieve.flight.acceleration}.after(sieve.now - other.time);
        const Vec2 offset = sieve.flight.position - theirs.position - sieve.shift;
        const double reach = sieve.radius + other.radius;
        const bool matters = meetTime(offset, sieve.flight.velocity - theirs.velocity, reach) < infinity ||
                             dot(offset, offset) <= square(reach + sieve.nearness) || other.asleep;
        const bool ignored = others[i] == sieve.ignored[0] || others[i] == sieve.ignored[1];
        kept |= std::uint64_t{matters && !ignored} << i;
    }
    return kept;
}

#ifdef CAROM_AVX2
/// Two adjoining doubles of each of four balls: the first of each in `x`, and the second in `y`.
struct Lanes {
    __m256d x;
    __m256d y;
};

CAROM_AVX2 Lanes load(const double& a, const double& b, const double& c, const double& d) {
    const __m256d even = _mm256_loadu2_m128d(&c, &a);
    const __m256d odd = _mm256_loadu2_m128d(&d, &b);
    return {_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

/// keptPlainly() for four balls at a time. If `Falls` is false it leaves out gravity, and takes no ball to be
/// asleep.
template <bool Falls>
CAROM_AVX2 std::uint64_t keptByFours(const Sieve& sieve, const HotBall* balls,
                                     std::span<const Index> others) {
    static_assert(offsetof(HotBall, radius) == offsetof(HotBall, time) + sizeof(double));
    const Flight& own = sieve.flight;
    const Vec2 pull = own.acceleration;
    const std::size_t last = others.size() - 1;
    std::uint64_t kept = 0;
    for (std::size_t i = 0; i < others.size(); i += 4) {
        const Index* four = others.data() + i;
        const HotBall& a = balls[four[0]];
        const HotBall& b = balls[four[1]];
        const HotBall& c = balls[four[2]];
        const HotBall& d = balls[four[3]];
        const Lanes position = load(a.position.x, b.position.x, c.position.x, d.position.x);
        const Lanes velocity = load(a.velocity.x, b.velocity.x, c.velocity.x, d.velocity.x);
        const auto [time, radius] = load(a.time, b.time, c.time, d.time);

        const __m256d age = sieve.now - time;
        const Lanes mean =
            Falls ? Lanes{velocity.x + pull.x * (age / 2), velocity.y + pull.y * (age / 2)} : velocity;
        const __m256d x = own.position.x - (position.x + mean.x * age) - sieve.shift.x;
        const __m256d y = own.position.y - (position.y + mean.y * age) - sieve.shift.y;
        const __m256d vx = own.velocity.x - (Falls ? velocity.x + pull.x * age : velocity.x);
        const __m256d vy = own.velocity.y - (Falls ? velocity.y + pull.y * age : velocity.y);
        const __m256d reach = sieve.radius + radius;
        const __m256d miss = x * vy - y * vx;
        const __m256d near = reach + sieve.nearness;
        const auto matters = ((x * vx + y * vy < 0) & ((vx * vx + vy * vy) * (reach * reach) > miss * miss)) |
                             (x * x + y * y <= near * near);

        const __m128i indices = _mm_loadu_si128(reinterpret_cast<const __m128i*>(four));
        const __m128i ignored = _mm_cmpeq_epi32(indices, _mm_set1_epi32(static_cast<int>(sieve.ignored[0]))) |
                                _mm_cmpeq_epi32(indices, _mm_set1_epi32(static_cast<int>(sieve.ignored[1])));
        const int asleep = Falls ? a.asleep | b.asleep << 1 | c.asleep << 2 | d.asleep << 3 : 0;
        const int bits = (_mm256_movemask_pd(reinterpret_cast<__m256d>(matters)) | asleep) &
                         ~_mm_movemask_ps(_mm_castsi128_ps(ignored));
        kept |= static_cast<std::uint64_t>(bits) << i;
    }
    return kept & ~std::uint64_t{0} >> ((63 - last) & 63U);
}
#endif

} // namespace

std::uint64_t Sieve::kept(const HotBall* balls, std::span<const Index> others) const {
    assert(others.size() <= 64);
#ifdef CAROM_AVX2
    if (useAvx2)
        return flight.acceleration != Vec2{} || anyHasRested ? keptByFours<true>(*this, balls, others)
                                                             : keptByFours<false>(*this, balls, others);
#endif
    return keptPlainly(*this, balls, others);
}

} // namespace carom::balls
