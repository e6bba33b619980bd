#include "level/trace.h"

#include "geometry/self_crossing.h"
#include "level/areas.h"
#include "scene/limits.h"
#include "text/text.h"

#include <carom/error.h>

#include <queue>

#include <set>

namespace carom {

std::vector<Outline> islandsOf(int width, int height, const std::function<bool(int x, int y)>& isOpaque) {
    constexpr double steps = 100;        // Clipper's integer steps in one pixel.
    constexpr double smallestIsland = 4; // An area, in pixels.
    std::vector<Box> runs;
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            const int first = x;
            while (x < width && isOpaque(x, y))
                ++x;
            if (x > first)
                runs.push_back({{first * steps, y * steps}, {x * steps, (y + 1) * steps}});
            if (runs.size() > limits::tracedRuns)
                throw Error(concat("the image has more than ", limits::tracedRuns,
                                   " unbroken rows of opaque pixels, which is the limit"));
        }
    // Growing the union by one step joins pixels that share only a corner into one island.
    Rings islands = unionOf(listOf(joinedBoxes(std::move(runs)), outlineOf), 1);
    // Holes have a negative area.
    std::erase_if(islands,
                  [](const Outline& ring) { return signedArea(ring) < smallestIsland * steps * steps; });
    if (islands.size() > limits::tracedIslands)
        throw Error(
            concat("the image has more than ", limits::tracedIslands, " opaque islands, which is the limit"));
    for (Outline& island : islands)
        island = simplified(
            listOf(island,
                   [](Vec2 point) {
                       return Vec2{std::rint(point.x / steps), std::rint(point.y / steps)} + Vec2{};
                   }),
            true);
    return islands;
}

Tracing traced(const Outline& outline, double maxError, std::size_t maxVertices) {
    // Douglas and Peucker's method, taking the worst stretch first.
    struct Stretch {
        double error = -1;
        std::size_t first = 0;
        std::size_t worst = 0;
        std::size_t last = 0;

        bool operator<(const Stretch& other) const { return error < other.error; }
    };
    const auto start = static_cast<std::size_t>(
        std::ranges::min_element(outline, {}, [](Vec2 point) { return point.x + point.y; }) -
        outline.begin());
    const auto at = [&](std::size_t vertex) { return outline[(start + vertex) % outline.size()]; };
    std::priority_queue<Stretch> stretches;
    const auto add = [&](std::size_t first, std::size_t last) {
        Stretch stretch{-1, first, first, last};
        for (std::size_t vertex = first + 1; vertex < last; ++vertex)
            if (const double error = length(at(vertex) - closestOnSegment(at(vertex), at(first), at(last)));
                error > stretch.error)
                stretch = {error, first, vertex, last};
        if (last > first + 1)
            stretches.push(stretch);
    };
    std::set<std::size_t> kept{0};
    const auto keptOutline = [&] { return listOf(kept, at); };
    add(0, outline.size());
    while (!stretches.empty() && kept.size() < maxVertices &&
           (kept.size() < 3 || stretches.top().error > maxError || selfCrossing(keptOutline()))) {
        const Stretch worst = stretches.top();
        stretches.pop();
        kept.insert(worst.worst);
        add(worst.first, worst.worst);
        add(worst.worst, worst.last);
    }
    return {keptOutline(), stretches.empty() ? 0 : stretches.top().error};
}

} // namespace carom
