#include "editing/random_balls.h"

#include "editing/snapping.h"
#include "geometry/decades.h"
#include "simulation/random.h"

#include <numeric>

namespace carom {

std::vector<Ball> randomBalls(const Box& world, std::size_t count, std::uint64_t seed,
                              const std::function<bool(const Circle&)>& isFree) {
    // At most one ball to a cell of a lattice, which keeps them apart without any search.
    const Vec2 size = sizeOf(world);
    const double shorter = std::min(size.x, size.y);
    const double roomy = std::sqrt(size.x * size.y / static_cast<double>(2 * count + 400));
    const double cell = std::min(roomy, shorter);
    const double step = powerOfTen(decadeOf(cell) - 2);
    const double radius = roundedTo(std::min(0.35 * cell, shorter / 50), step);
    const auto columns =
        static_cast<std::size_t>(std::min(size.x / cell, 2.0 * static_cast<double>(count) + 400));
    const auto rows =
        static_cast<std::size_t>(std::min(size.y / cell, 2.0 * static_cast<double>(count) + 400));
    std::vector<std::size_t> cells(columns * rows);
    std::iota(cells.begin(), cells.end(), 0);

    Random random(seed);
    std::vector<Ball> balls;
    const double play = cell / 2 - radius - 2 * step;
    for (std::size_t left = cells.size(); left > 0 && balls.size() < count; --left) {
        std::swap(cells[random.next() % left], cells[left - 1]);
        const std::size_t row = cells[left - 1] / columns;
        const Vec2 middle{static_cast<double>(cells[left - 1] % columns) + 0.5,
                          static_cast<double>(row) + 0.5};
        const Vec2 jitter{random.between(-play, play), random.between(-play, play)};
        const Vec2 centre = roundedTo(world.min + middle * cell + jitter, step);
        const Vec2 heading = direction(random.between(0, 360));
        if (isFree({centre, radius}))
            balls.push_back({centre, radius, roundedTo(heading * (radius * random.between(8, 24)), step)});
    }
    return balls;
}

} // namespace carom
