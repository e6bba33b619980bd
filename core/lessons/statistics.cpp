#include "lessons/statistics.h"

#include "editing/snapping.h"

#include <map>

namespace carom {

std::optional<Body> centreOfMass(std::span<const Body> bodies) {
    if (bodies.empty())
        return std::nullopt;
    Body all{};
    for (const Body& body : bodies) {
        all.position += body.position * body.mass;
        all.velocity += body.velocity * body.mass;
        all.mass += body.mass;
    }
    return Body{{all.position / all.mass, 0, all.velocity / all.mass}, {all.mass}};
}

GasState gasStateOf(std::span<const Body> bodies, double force) {
    GasState gas;
    Box box = emptyBox;
    for (const Body& body : bodies) {
        gas.temperature +=
            body.mass * dot(body.velocity, body.velocity) / 2 / static_cast<double>(bodies.size());
        box = merged(box, boxAround(body.position, body.reach));
    }
    if (const Vec2 size = sizeOf(box); !bodies.empty() && size.x + size.y > 0) {
        gas.area = size.x * size.y;
        gas.pressure = force / (2 * (size.x + size.y));
    }
    return gas;
}

SpeedHistogram speedHistogram(std::span<const Body> bodies) {
    constexpr std::size_t bins = 20;
    const double temperature = gasStateOf(bodies, 0).temperature;
    double meanSquare = 0;
    double fastest = 0;
    for (const Body& body : bodies) {
        meanSquare += dot(body.velocity, body.velocity) / static_cast<double>(bodies.size());
        fastest = std::max(fastest, length(body.velocity));
    }
    // At equilibrium, one ball in 8,000 is faster than three times the root mean square.
    const double range = fastest > 0 ? roundAbove(std::max(fastest, 3 * std::sqrt(meanSquare))) : 1;
    SpeedHistogram histogram{range / bins, std::vector<int>(bins), std::vector<double>(2 * bins + 1)};
    std::map<double, int> masses;
    for (const Body& body : bodies) {
        ++histogram.counts[std::min(static_cast<std::size_t>(length(body.velocity) / histogram.binWidth),
                                    bins - 1)];
        ++masses[body.mass];
    }
    // The Maxwell-Boltzmann density of the speed v in two dimensions, for a body of mass m:
    //   f(v) = (m v / kT) exp(-m v² / (2 kT))
    // Each body adds f(v) times the width of a bin to the expected count.
    for (std::size_t half = 0; half <= 2 * bins && temperature > 0; ++half) {
        const double speed = static_cast<double>(half) * histogram.binWidth / 2;
        for (const auto& [mass, count] : masses)
            histogram.theory[half] += count * histogram.binWidth * mass * speed / temperature *
                                      std::exp(-mass * square(speed) / (2 * temperature));
    }
    return histogram;
}

} // namespace carom
