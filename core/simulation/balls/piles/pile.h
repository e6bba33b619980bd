#pragma once

// A pile is a large island that is kept from tick to tick, with its contacts. It is the fast way to do what
// contact/lasting_contact.cpp does for any island, for the commonest large one: inelastic balls that gravity
// presses on something. A pile that stops being that is ended, and its balls are solved as a plain island
// again.
//
// The contacts are a Verlet neighbour list. Each member has an anchor, where it last searched for neighbours,
// and searches again when it is farther from there than the skin (tuning::pileSkin). Two members have a
// contact if moving within their skins could bring them within the margin. So members that stay within their
// skins can meet each other only at listed contacts.
//
// A bystander is a ball in a member's neighbouring cells that is no member itself. Members do not predict
// hits on bystanders. Instead, each bystander is predicted anew after every solve.

#include "simulation/balls/events/cell_grid.h"

namespace carom::balls {

struct Pile {
    struct Member {
        Index ball = noBall; ///< noBall for a slot that is not in use.
        /// A side, an obstacle or a sensor is within reach while the ball stays in its skin.
        bool nearScenery = false;
        bool mustLook = false; ///< The slot is in `toLook`.
        /// A bystander beside it is asleep and predicts nothing, so this member must predict.
        bool nearSleeper = false;
        Vec2 anchor{}; ///< Where the ball was when it joined, or last left its skin.
        Box cell{};    ///< See BallGrid::cellOf().
    };

    /// Two members that are near each other. `a` is the slot of the one that warmStartKey() names first.
    struct Contact {
        Index a = 0;
        Index b = 0;
        double friction = 0; ///< The coefficient.
        // What it carried at the last tick: along the normal, along the tangent, and against rolling.
        double force = 0;
        double frictionForce = 0;
        double torque = 0;
    };

    std::vector<Member> members = std::vector<Member>(1); ///< By slot. Slot 0 stands for the walls.
    std::vector<Index> freeSlots;
    std::vector<Index> toLook; ///< The slots that must search for neighbours before the next solve.
    /// Indices of balls. Some may be listed twice, or be bystanders no longer.
    std::vector<Index> bystanders;
    /// Those of a member that has been evicted stay until the next update, which comes before its slot is
    /// reused.
    std::vector<Contact> contacts;
    double lightest = infinity; ///< The least mass of any ball that has joined, apart from specks.
    double heaviest = 0;        ///< The greatest mass of any ball that has joined.

    std::size_t size() const { return members.size() - freeSlots.size() - 1; }
    bool isStale(const Contact& contact) const {
        return members[contact.a].ball == noBall || members[contact.b].ball == noBall;
    }
};

struct Piles {
    static constexpr Index none = std::numeric_limits<Index>::max();
    struct Place {
        Index pile = none;
        Index slot = 0;
    };

    std::vector<Pile> all;     ///< A pile that has ended stays listed for a while, without members.
    std::vector<Place> places; ///< By ball. Empty until the first pile forms.
    /// The balls that have changed cells, or seen the scenery change, since the last solve.
    std::vector<Index> newcomers;
    std::int64_t formAfter = 0; ///< No pile forms until State::ticksDone reaches this.

    void noteNewcomer(Index ball) {
        if (!all.empty())
            newcomers.push_back(ball);
    }
    std::size_t bytes() const {
        std::size_t total = places.size() * sizeof(Place);
        for (const Pile& pile : all)
            total +=
                pile.members.size() * sizeof(Pile::Member) + pile.contacts.size() * sizeof(Pile::Contact);
        return total;
    }
};

} // namespace carom::balls
