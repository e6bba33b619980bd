#pragma once

#include "simulation/balls/contact_point.h"
#include "simulation/balls/solver.h"

namespace carom::balls {

/// Balls that are solved together, and the contacts between them. Members have slots from 1; slot 0 stands
/// for everything that no ball can push. Slots are kept in ColdBall::slot, so only one Group can have members
/// at a time.
class Group {
public:
    /// A contact, with the slots of its ball (`a`) and of its collider (`b`).
    struct Link {
        ContactPoint contact;
        Index a = 0;
        Index b = 0;
    };

    explicit Group(State& state) : state_(state) {}
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    ~Group() {
        for (const Index ball : members)
            state_.cold[ball].slot = 0;
    }

    /// Makes the ball a member if it is not one yet, and returns its slot.
    Index join(Index ball) {
        assert(!state_.balls[ball].gone);
        Index& slot = state_.cold[ball].slot;
        assert(slot == 0 || members.at(slot - 1) == ball);
        if (slot == 0) {
            members.push_back(ball);
            slot = static_cast<Index>(members.size());
        }
        return slot;
    }

    /// Adds a contact, and makes its balls members.
    void link(const ContactPoint& contact) {
        assert(contact.isFixed() || contact.collider.index != contact.ball);
        const Index a = join(contact.ball);
        links.push_back({contact, a, contact.isFixed() ? 0 : join(contact.collider.index)});
    }

    /// The ball's slot, or 0 if it is not a member.
    Index slotOf(Index ball) const { return state_.cold[ball].slot; }

    /// The members' present velocities and inverse masses, by slot.
    std::vector<SolverBody> bodies() const {
        std::vector<SolverBody> all(1);
        all.reserve(members.size() + 1);
        for (const Index ball : members)
            all.push_back(
                {state_.flightAt(state_.balls[ball], state_.now).velocity, state_.balls[ball].inverseMass});
        return all;
    }

    /// The members' present surface speeds, and their inverse inertias and radii, by slot.
    std::vector<SolverSpin> spins() const {
        std::vector<SolverSpin> all(1);
        all.reserve(members.size() + 1);
        for (const Index ball : members) {
            const BodySpec& spec = state_.stage->bodies[ball];
            all.push_back({spec.surfaceSpeedOf(state_.rotationAt(ball, state_.now).spin),
                           spec.inverseSpinMass, 1 / spec.radius});
        }
        return all;
    }

    bool touchesMover() const {
        return state_.scenery.hasMovers() &&
               std::ranges::any_of(links, [](const Link& link) { return link.contact.isWithMover(); });
    }

    std::vector<Index> members;
    std::vector<Link> links;

private:
    State& state_;
};

} // namespace carom::balls
