#include "support/floors.h"

#include "geometry/basics.h"

#include <random>

namespace carom::test {

std::vector<Geometry> handDrawnFloor(int seed, Vec2 start) {
    std::mt19937 dice(static_cast<unsigned>(seed));
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(dice() % 100'000) / 100'000;
    };
    const auto slip = [&](double most) { return dice() % 2 == 0 ? between(-most, most) : 0; };
    std::vector<Geometry> solids;
    for (int slab = 0; slab < 8; ++slab) {
        const unsigned kind = dice() % 6;
        const double width = std::floor(between(24, 60));
        const double slope = kind > 3 ? between(-0.1, 0.1) : 0;
        const Vec2 end = start + Vec2{width, std::rint(slope * width)};
        const Vec2 left = start + Vec2{slip(1.2), slip(0.45)};
        const Vec2 right = end + Vec2{slip(1.2), slip(0.45)};
        const double depth = std::floor(between(12, 40));
        if (kind < 2)
            solids.emplace_back(Rect{left.x, left.y, right.x - left.x, depth});
        else if (kind == 2)
            solids.emplace_back(Polyline{{left, right}});
        else
            solids.emplace_back(
                Polygon{{left, right, end + Vec2{slip(4), depth}, start + Vec2{slip(4), depth}}});
        start = end + Vec2{dice() % 4 == 0 ? std::floor(between(1, 5.6)) : 0, 0};
    }
    return solids;
}

} // namespace carom::test
