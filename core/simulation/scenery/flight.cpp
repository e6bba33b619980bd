// A parabola against a circle is a quartic, whose closed form loses near-tangent hits. Instead the roots
// of f'' cut time into stretches where f' is monotone, the roots of f' into stretches where f is, and
// each root is found inside a bracket. Here f is the squared distance minus the squared reach.

#include "simulation/scenery/flight.h"

#include <array>

namespace carom {
namespace {

struct Sample {
    double value;
    double slope;
};

/// Newton's method, with bisection whenever a step leaves the bracket. `sample` changes sign in it.
template <class Function>
double rootBetween(double low, double high, bool risingThroughZero, Function sample) {
    double time = (low + high) / 2;
    for (int step = 0; step < 200; ++step) {
        const Sample here = sample(time);
        if (here.value == 0)
            break;
        ((here.value < 0) == risingThroughZero ? low : high) = time;
        double next = time - here.value / here.slope;
        if (std::abs(next - time) <= 2e-16 * time)
            break;
        if (!(next > low && next < high))
            next = (low + high) / 2;
        if (next == low || next == high)
            break;
        time = next;
    }
    return time;
}

Sample excess(const Flight& flight, double reach, double time) {
    const Vec2 position = flight.positionAfter(time);
    return {dot(position, position) - square(reach), 2 * dot(position, flight.velocityAfter(time))};
}

/// Half of f' and of f''.
Sample recession(const Flight& flight, double time) {
    const Flight then = flight.after(time);
    return {dot(then.position, then.velocity),
            dot(then.velocity, then.velocity) + dot(then.position, then.acceleration)};
}

/// Calls `visit(from, to, falling)` for each stretch on which f is monotone, until it returns a time.
template <class Visit>
double firstOfStretches(const Flight& flight, double horizon, Visit visit) {
    const double a = 1.5 * dot(flight.acceleration, flight.acceleration);
    const double b = 3 * dot(flight.velocity, flight.acceleration);
    const double c = recession(flight, 0).slope;
    std::array<double, 3> ends{0, 0, horizon};
    if (const double discriminant = b * b - 4 * a * c; discriminant > 0) {
        const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
        ends[0] = std::clamp(std::min(q / a, c / q), 0.0, horizon);
        ends[1] = std::clamp(std::max(q / a, c / q), 0.0, horizon);
    }

    double stretchStart = 0;
    double from = 0;
    const Sample start = recession(flight, 0);
    bool falling = start.value < 0 || (start.value == 0 && start.slope < 0);
    for (const double to : ends) {
        if (to > from && (recession(flight, to).value < 0) != falling) {
            const double turn =
                rootBetween(from, to, falling, [&](double time) { return recession(flight, time); });
            if (const double found = visit(stretchStart, turn, falling); found != infinity)
                return found;
            stretchStart = turn;
            falling = !falling;
        }
        from = to;
    }
    return visit(stretchStart, horizon, falling);
}

bool staysOutside(const Flight& flight, double reach, double horizon) {
    const double travel = (length(flight.velocity) + length(flight.acceleration) * horizon / 2) * horizon;
    return dot(flight.position, flight.position) > square(reach + travel);
}

} // namespace

Box sweptBox(const Flight& flight, double from, double to) {
    Box box = boxAround(flight.positionAfter(from), flight.positionAfter(to));
    for (const int axis : {0, 1})
        if (const double pull = along(flight.acceleration, axis); pull != 0)
            if (const double turn = -along(flight.velocity, axis) / pull; turn > from && turn < to)
                box = merged(box, boxAround(flight.positionAfter(turn), 0));
    return box;
}

double meetTime(const Flight& flight, double reach, double horizon) {
    if (flight.acceleration == Vec2{})
        return meetTime(flight.position, flight.velocity, reach);
    if (staysOutside(flight, reach, horizon))
        return infinity;
    const auto sample = [&](double time) { return excess(flight, reach, time); };
    return firstOfStretches(flight, horizon, [&](double from, double to, bool falling) {
        if (!falling || sample(to).value >= 0)
            return infinity;
        return sample(from).value <= 0 ? from : rootBetween(from, to, false, sample);
    });
}

double crossTime(const Flight& flight, double reach, double horizon) {
    if (staysOutside(flight, reach, horizon))
        return infinity;
    const auto sample = [&](double time) { return excess(flight, reach, time); };
    return firstOfStretches(flight, horizon, [&](double from, double to, bool /*falling*/) {
        const bool startsInside = sample(from).value < 0;
        return startsInside == (sample(to).value < 0) ? infinity
                                                      : rootBetween(from, to, startsInside, sample);
    });
}

} // namespace carom
