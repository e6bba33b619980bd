// A parabola against a circle is a quartic, whose closed form loses near-tangent hits. So its roots are
// bracketed instead. With p(t) = p + v t + a t² / 2 the path from the circle's centre, and R the reach:
//
//   f(t)       = |p(t)|² - R²
//   f'(t) / 2  = p(t)·v(t)
//   f''(t) / 2 = |v(t)|² + p(t)·a = 1.5 |a|² t² + 3 (v·a) t + |v|² + p·a
//
// The roots of the quadratic f'' cut time into stretches on which f' is monotone, and so has at most one
// root. The roots of f' cut it into stretches on which f is monotone. A hit is in the first stretch on which
// f falls and ends below zero. Newton's method finds each root inside its bracket.

#include "simulation/scenery/flight.h"

#include <array>

namespace carom {
namespace {

struct Sample {
    double value;
    double slope;
};

/// Finds the root of `sample`, which changes sign between `low` and `high`. It uses Newton's method, with
/// bisection whenever a step leaves the bracket.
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

/// f and f' at `time`.
Sample excess(const Flight& flight, double reach, double time) {
    const Vec2 position = flight.positionAfter(time);
    return {dot(position, position) - square(reach), 2 * dot(position, flight.velocityAfter(time))};
}

/// f' / 2 and f'' / 2 at `time`.
Sample recession(const Flight& flight, double time) {
    const Flight then = flight.after(time);
    return {dot(then.position, then.velocity),
            dot(then.velocity, then.velocity) + dot(then.position, then.acceleration)};
}

/// Calls `visit(from, to, falling)` for each stretch on which f is monotone, until that returns a finite
/// time. Returns that time, or infinity.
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

/// A cheap test that the path cannot come within `reach` of the origin before `horizon`.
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
    assert(reach >= 0);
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
    assert(reach >= 0);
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
