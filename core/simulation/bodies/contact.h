#pragma once

// The narrow phase: where a pair touches now, and how fast it closes there.

#include "simulation/bodies/state.h"

#include <optional>

namespace carom::bodies {

struct ContactPoint : ManifoldPoint {
    double rate = 0;     ///< The speed at which the gap opens, in px/s.
    double turnRate = 0; ///< How fast the normal turns, in radians a second.
    double force = 0;    ///< What the pair's Load had at this point.
};

struct Contact {
    Index pair = 0;
    Vec2 normal; ///< From the pair's `b` or wall to its `a`.
    Path a;      ///< Both paths are described from now.
    Path b;
    Allowance allowance;
    std::array<ContactPoint, 2> all{};
    std::size_t count = 0;
    std::optional<Tread> tread{}; ///< Set if it is on a face of a wall, or nearly so.
    /// The wall only bends gently from one that the body rides on. `allowance` then allows for the approach.
    bool isOnBend = false;

    std::span<ContactPoint> points() { return std::span(all).first(count); }
    std::span<const ContactPoint> points() const { return std::span(all).first(count); }
    Vec2 placeOf(const ContactPoint& point) const { return point.corner + normal * point.offset; }
    template <class Test>
    void keepPoints(Test test) {
        count =
            static_cast<std::size_t>(std::remove_if(points().begin(), points().end(),
                                                    [&](const ContactPoint& point) { return !test(point); }) -
                                     points().begin());
    }
};

// The two halves of contactOf(): a quick test of bounds, and the rest.
bool mayBeWithin(State& state, const Pair& pair, double reach);
std::optional<Contact> measuredContactOf(State& state, Index index, double reach);

/// A pair's contact, with its points at any gap. Empty if its hulls are more than `reach` px apart.
inline std::optional<Contact> contactOf(State& state, Index index, double reach) {
    if (!mayBeWithin(state, state.pairs[index], reach))
        return std::nullopt;
    return measuredContactOf(state, index, reach);
}

/// How fast a contact's normal or either of its outlines turns, in radians a second.
double turningOf(const State& state, const Contact& contact);

/// The reduced radius, in px, on which a pair's rolling resistance acts. Zero if neither hull is round.
double rollingRadiusOf(const State& state, const Pair& pair);

} // namespace carom::bodies
