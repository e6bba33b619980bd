#pragma once

#include "simulation/balls/contact_point.h"
#include "simulation/balls/solver.h"

namespace carom::balls {

/// Balls that are solved together, and the contacts between them. Only one exists at a time.
/// Members have slots from 1; slot 0 stands for everything that no ball can push.
class Group {
public:
    struct Link {
        Touch touch;
        Index a = 0;
        Index b = 0;
    };

    explicit Group(State& state) : state_(state) {}
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    ~Group() {
        for (const Index ball : members)
            state_.extras[ball].slot = 0;
    }

    Index join(Index ball) {
        Index& slot = state_.extras[ball].slot;
        assert(slot == 0 || members.at(slot - 1) == ball);
        if (slot == 0) {
            members.push_back(ball);
            slot = static_cast<Index>(members.size());
        }
        return slot;
    }

    void link(const Touch& touch) {
        const Index a = join(touch.ball);
        links.push_back({touch, a, touch.isFixed() ? 0 : join(touch.partner.index)});
    }

    /// 0 for a ball that is not a member.
    Index slotOf(Index ball) const { return state_.extras[ball].slot; }

    /// By slot, with the members' velocities now.
    std::vector<SolverBody> bodies() const {
        std::vector<SolverBody> all(1);
        all.reserve(members.size() + 1);
        for (const Index ball : members)
            all.push_back(
                {state_.flightAt(state_.balls[ball], state_.now).velocity, state_.balls[ball].inverseMass});
        return all;
    }

    /// By slot, likewise.
    std::vector<Rim> rims() const {
        std::vector<Rim> all(1);
        all.reserve(members.size() + 1);
        for (const Index ball : members) {
            const BallSpec& spec = state_.stage->balls[ball];
            all.push_back(
                {spec.rimOf(state_.rotationAt(ball, state_.now).spin), spec.inverseRimMass, 1 / spec.radius});
        }
        return all;
    }

    bool touchesMover() const {
        return state_.scenery.hasMovers() &&
               std::ranges::any_of(links, [](const Link& link) { return link.touch.isWithMover(); });
    }

    std::vector<Index> members;
    std::vector<Link> links;

private:
    State& state_;
};

} // namespace carom::balls
