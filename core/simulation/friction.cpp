// friction.h has the equations.

#include "simulation/friction.h"

namespace carom {

void addFriction(Impact& impact, Vec2 normal, const BodySpec& ball, const BodySpec* other, double friction,
                 double tangentialRestitution) {
    assert(friction >= 0 && tangentialRestitution >= 0 && impact.impulse >= 0);
    impact.spinAfter = impact.spinBefore;
    impact.otherSpinAfter = impact.otherSpinBefore;
    if (friction == 0)
        return;
    const Vec2 tangent = perpendicular(normal);
    const double slip = dot(impact.after - impact.otherAfter, tangent) +
                        ball.surfaceSpeedOf(impact.spinBefore) +
                        (other ? other->surfaceSpeedOf(impact.otherSpinBefore) : 0);
    const auto giveOf = [&](const BodySpec& one) {
        return dot(tangent, tangent) / one.mass + one.inverseSpinMass;
    };
    const double limit = friction * impact.impulse;
    const double impulse = std::clamp(
        -(1 + tangentialRestitution) * slip / (giveOf(ball) + (other ? giveOf(*other) : 0)), -limit, limit);
    assert(std::abs(impulse) <= limit);
    impact.frictionImpulse = impulse;
    impact.after += tangent * (impulse / ball.mass);
    impact.spinAfter += ball.spinOf(impulse * ball.inverseSpinMass);
    if (other) {
        impact.otherAfter -= tangent * (impulse / other->mass);
        impact.otherSpinAfter += other->spinOf(impulse * other->inverseSpinMass);
    }
}

void addRollingResistance(Impact& impact, const BodySpec& ball, const BodySpec* other,
                          double rollingResistance, double omega) {
    assert(rollingResistance >= 0 && impact.impulse >= 0);
    // A ball's change of spin, in degrees a second, for a unit of angular impulse.
    const auto giveOf = [](const BodySpec& one) { return one.spinOf(one.inverseSpinMass / one.radius); };
    const double give = giveOf(ball) + (other ? giveOf(*other) : 0);
    if (give == 0)
        return;
    const double limit =
        rollingResistance * impact.impulse / (1 / ball.radius + (other ? 1 / other->radius : 0));
    const double difference = impact.spinAfter - impact.otherSpinAfter - omega / radiansPerDegree;
    const double torque = std::clamp(-difference / give, -limit, limit);
    impact.spinAfter += torque * giveOf(ball);
    if (other)
        impact.otherSpinAfter -= torque * giveOf(*other);
}

Flight slowedFlight(Vec2 position, Vec2 velocity, double drag, double seconds) {
    assert(drag > 0);
    const double speed = length(velocity);
    if (speed == 0 || seconds * drag >= speed)
        return {position + velocity * (speed / drag / 2), {}, {}};
    return Flight{position, velocity, velocity * (-drag / speed)}.after(seconds);
}

} // namespace carom
