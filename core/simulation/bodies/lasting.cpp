// Which points are lasting contact. With V the slow speed, the first row that fits decides:
//
//   The pair or the point       It is taken if its gap is within   and it
//   crowded or jammed           what can close in a tick or two
//   dull, and within a pile     the margin
//   packed or rattling          the margin                         is pressed, or closes no faster than V
//   pressed                     the margin                         opens no faster than V
//   overlapping past the slop                                      is at rest, or opens no faster than V
//   any other                   the slop                           is at rest
//
// Once a pair is pressed, or one of its points is taken, "at rest" means slower than V / 8, within the
// margin.

#include "simulation/bodies/lasting.h"

#include <utility>

namespace carom::bodies {
namespace {

/// The widest gap at which the solver can take one of a pair's points.
double reachOf(const State& state, const Pair& pair) {
    const double margin = state.scalesOf(pair).margin();
    if (!state.either(pair, [&](const Body& body) { return body.heat.isCrowded(state.now); }))
        return margin;
    // A neighbour's impulse can give a body any speed that there is in the island.
    const double lead = tuning::crowdedLead * state.tick();
    const double speed =
        std::max(state.bodies[pair.a].islandSpeed, pair.wall ? 0 : state.bodies[pair.b].islandSpeed);
    if (state.staysApart(pair, state.now + lead, margin + lead * speed))
        return margin;
    return margin +
           lead * std::max(speed, speedBound(state.sweepOfA(pair), state.sweepOfB(pair), state.now, 0));
}

} // namespace

std::optional<Contact> lastingContact(State& state, Index index) {
    Pair& pair = state.pairs[index];
    pair.isSolved = false;
    const double reach = reachOf(state, pair);
    if (std::optional<Contact> contact = contactOf(state, index, reach)) {
        const Scales scales = state.scalesOf(pair);
        const Allowance& allowance = contact->allowance;
        const double slow = state.slowSpeed();
        const auto isTaken = [&](const ContactPoint& point, double restingSpeed, double restingGap) {
            if (point.gap > (allowance.slow == infinity ? reach : scales.margin()) + allowance.touching())
                return false;
            if (allowance.slow >= slow)
                return point.force > 0 || point.rate >= -restingSpeed;
            if (point.force > 0 || point.gap < -scales.slop())
                return point.rate <= slow && (point.force > 0 || point.rate >= -restingSpeed);
            return point.gap <= restingGap + allowance.touching() && std::abs(point.rate) <= restingSpeed;
        };
        if (std::ranges::any_of(contact->points(), [&](const ContactPoint& point) {
                return isTaken(point, allowance.slow,
                               pair.load.isPressed() ? scales.margin() : scales.slop());
            })) {
            const double restingSpeed = std::max(allowance.slow, tuning::pressedSpeed * slow);
            contact->keepPoints(
                [&](const ContactPoint& point) { return isTaken(point, restingSpeed, scales.margin()); });
            pair.isTouching = true;
            return contact;
        }
    }
    if (!std::exchange(pair.isTouching, false))
        return std::nullopt;
    pair.allowedSpeed = 0;
    return std::exchange(pair.load, {}).isPressed() ? std::optional(Contact{}) : std::nullopt;
}

} // namespace carom::bodies
