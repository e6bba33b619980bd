#include "lessons/statistics.h"

#include "editing/snapping.h"
#include "geometry/outline.h"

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

namespace {

double temperatureOf(std::span<const Body> bodies) {
    double sum = 0;
    for (const Body& body : bodies)
        sum += body.mass * dot(body.velocity, body.velocity) / 2;
    return bodies.empty() ? 0 : sum / static_cast<double>(bodies.size());
}

} // namespace

GasState gasStateOf(std::span<const Body> bodies, const WallLoad& load) {
    GasState gas{temperatureOf(bodies)};
    const std::vector<Vec2> hull = convexHull(listOf(bodies, [](const Body& body) { return body.position; }));
    if (hull.size() < 3)
        return gas;
    // The hull of n random points, of which v are its corners, fills on average (n - v) / n of their region.
    // The bounding box is a closer measure of an upright box. The balls' rims add a strip all round.
    const Box box = boxAround(hull);
    double perimeter = 0;
    forEachEdge(hull, true, [&](Vec2 from, Vec2 to) { perimeter += length(to - from); });
    const auto count = static_cast<double>(bodies.size());
    gas.area = std::min(std::abs(signedArea(hull)) * count / (count - static_cast<double>(hull.size())),
                        sizeOf(box).x * sizeOf(box).y) +
               perimeter * bodies[0].reach;
    // By the divergence theorem, a pressure P on any closed wall has the virial -2 P A.
    gas.pressure = (dot(load.force, centreOf(box)) - load.virial) / (2 * gas.area);
    return gas;
}

SpeedHistogram speedHistogram(std::span<const Body> bodies) {
    constexpr std::size_t bins = 20;
    const double temperature = temperatureOf(bodies);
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
