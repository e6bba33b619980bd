#include "lessons/statistics.h"

#include "editing/snapping.h"

#include <map>

namespace carom {

std::optional<Ball> centreOfMass(std::span<const Ball> balls) {
    if (balls.empty())
        return std::nullopt;
    Ball all{.centre = {}, .mass = 0};
    for (const Ball& ball : balls) {
        all.centre += ball.centre * ball.mass;
        all.velocity += ball.velocity * ball.mass;
        all.mass += ball.mass;
    }
    return Ball{all.centre / all.mass, 0, all.velocity / all.mass, all.mass};
}

SpeedHistogram speedHistogram(std::span<const Ball> balls) {
    constexpr std::size_t bins = 20;
    double temperature = 0; // kT, which in two dimensions is the mean kinetic energy of travel.
    double meanSquare = 0;
    double fastest = 0;
    for (const Ball& ball : balls) {
        temperature += ball.mass * dot(ball.velocity, ball.velocity) / 2 / static_cast<double>(balls.size());
        meanSquare += dot(ball.velocity, ball.velocity) / static_cast<double>(balls.size());
        fastest = std::max(fastest, length(ball.velocity));
    }
    // At equilibrium, one ball in 8,000 is faster than three times the root mean square.
    const double range = fastest > 0 ? roundAbove(std::max(fastest, 3 * std::sqrt(meanSquare))) : 1;
    SpeedHistogram histogram{range / bins, std::vector<int>(bins), std::vector<double>(2 * bins + 1)};
    std::map<double, int> masses;
    for (const Ball& ball : balls) {
        ++histogram.counts[std::min(static_cast<std::size_t>(length(ball.velocity) / histogram.binWidth),
                                    bins - 1)];
        ++masses[ball.mass];
    }
    for (std::size_t half = 0; half <= 2 * bins && temperature > 0; ++half) {
        const double speed = static_cast<double>(half) * histogram.binWidth / 2;
        for (const auto& [mass, count] : masses)
            histogram.theory[half] += count * histogram.binWidth * mass * speed / temperature *
                                      std::exp(-mass * square(speed) / (2 * temperature));
    }
    return histogram;
}

} // namespace carom
