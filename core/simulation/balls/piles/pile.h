#pragma once

// A pile is a large island that is kept from tick to tick, with its contacts. It is the fast way to do what
// lasting_contact.cpp does for any island, for the commonest large one: smooth, damped balls that gravity
// presses on something that stands still. A pile that stops being that is ended, and the plain way takes
// over.
//
// Each member has an anchor, and looks around anew when it strays a leash's length from it. Two members have
// a contact if their leashes could bring them within the margin. So the members that keep to their leashes
// can meet each other only at contacts.
//
// Members do not watch the other balls in their neighbouring cells. Those are the pile's bystanders, and each
// of them looks at the pile anew after every solve.

#include "simulation/balls/events/cell_grid.h"
#include "simulation/balls/piles/contact_graph.h"

namespace carom::balls {

struct Pile {
    struct Member {
        Index ball = noBall; ///< noBall for a slot that is not in use.
        /// A side, an obstacle or a sensor is in reach of its leash.
        bool nearScenery = false;
        bool mustLook = false;    ///< It is in `toLook`.
        bool nearSleeper = false; ///< A sleeping bystander predicts nothing, so this one must.
        Vec2 anchor{};
        Box cell{}; ///< See BallGrid::cellOf().
    };

    std::vector<Member> members = std::vector<Member>(ContactGraph::firstBall); ///< By slot.
    std::vector<Index> freeSlots;
    std::vector<Index> toLook;     ///< Slots.
    std::vector<Index> bystanders; ///< Balls. It may list some twice, and some that are no longer.
    ContactGraph contacts;
    double lightest = infinity;
    double heaviest = 0;
    double unitMass = 1; ///< Of ContactBatch::mass.

    std::size_t size() const { return members.size() - freeSlots.size() - ContactGraph::firstBall; }
};

struct Piles {
    static constexpr Index none = std::numeric_limits<Index>::max();
    struct Place {
        Index pile = none;
        Index slot = 0;
    };

    std::vector<Pile> all;        ///< One that has ended is empty.
    std::vector<Place> places;    ///< By ball. Empty until the first pile forms.
    std::vector<Index> newcomers; ///< The balls that have new surroundings since the last solve.
    std::int64_t formAfter = 0;   ///< A count of ticks.

    void noteNewcomer(Index ball) {
        if (!all.empty())
            newcomers.push_back(ball);
    }
    std::size_t bytes() const {
        std::size_t total = places.size() * sizeof(Place);
        for (const Pile& pile : all)
            total += pile.members.size() * sizeof(Pile::Member) + pile.contacts.bytes();
        return total;
    }
};

} // namespace carom::balls
