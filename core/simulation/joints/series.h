#pragma once

// Power series in time, cut off after the term of `seriesOrder`. Element k is the coefficient of t^k.

#include "geometry/basics.h"

#include <array>

namespace carom::bodies {

/// A lower order needs more steps for the same accuracy, and each step of a higher one costs too much more.
inline constexpr std::size_t seriesOrder = 20;

template <class Value>
using Series = std::array<Value, seriesOrder + 1>;

/// A value with its first two derivatives.
template <class Value>
struct Jet {
    Value value{};
    Value rate{};
    Value acceleration{};
};

/// Evaluates the first `terms` terms of a series by Horner's rule.
template <class Value>
Jet<Value> jetAt(const Series<Value>& series, double time, std::size_t terms = seriesOrder + 1) {
    Jet<Value> jet;
    for (std::size_t k = terms; k-- > 0;) {
        jet.acceleration = jet.acceleration * time + jet.rate;
        jet.rate = jet.rate * time + jet.value;
        jet.value = jet.value * time + series[k];
    }
    jet.acceleration = jet.acceleration * 2;
    return jet;
}

/// A bound on the size of one of a series' derivatives, from time 0 to `time`. Derivative 0 is its value.
double boundOn(const Series<double>& series, std::size_t derivative, double time);

/// The first time up to `until` at which a series is below `level`, or infinity if there is none.
double timeBelow(const Series<double>& series, double level, double until);

/// How a jointed body moves through one step, from `time` on.
struct Curve {
    double time = 0;
    Series<Vec2> position{};
    Series<double> angle{}; ///< In degrees.
    double jerk = 0;        ///< A bound on the position's third derivative within the step, in px/s³.
    double spinJerk = 0;    ///< The same for the angle, in degrees a second cubed.
};

} // namespace carom::bodies
