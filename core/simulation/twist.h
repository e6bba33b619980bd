#pragma once

#include "geometry/basics.h"

namespace carom {

/// A velocity and an angular velocity in radians a second, or a change of them.
struct Twist {
    Vec2 linear;
    double angular = 0;

    Twist& operator+=(const Twist& other) {
        linear += other.linear;
        angular += other.angular;
        return *this;
    }
    friend Twist operator-(const Twist& a, const Twist& b) {
        return {a.linear - b.linear, a.angular - b.angular};
    }
    friend Twist operator*(const Twist& a, double k) { return {a.linear * k, a.angular * k}; }
};

struct Mobility {
    double inverseMass = 0;
    double inverseInertia = 0;

    /// What an impulse along `axis` does, if its lever is `arm` px.
    Twist twistOf(Vec2 axis, double arm, double impulse) const {
        return {axis * inverseMass * impulse, arm * inverseInertia * impulse};
    }
};

} // namespace carom
