// Keeps track of which balls are in a pile, and which members are near each other. pile.h explains the
// design.

#include "simulation/balls/contact/batched.h"
#include "simulation/balls/contact/island_problem.h"
#include "simulation/balls/piles/pile_steps.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// Queues a member for a search for neighbours before the next solve.
void mustLook(Pile& pile, Index slot) {
    assert(pile.members[slot].ball != noBall);
    if (!std::exchange(pile.members[slot].mustLook, true))
        pile.toLook.push_back(slot);
}

/// Makes a ball a member. Returns false, and leaves the ball out, if a pile cannot hold it.
bool join(State& state, Index index, Index ball) {
    assert(state.piles.places[ball].pile == Piles::none && !state.balls[ball].gone);
    Pile& pile = state.piles.all[index];
    const double mass = state.stage->bodies[ball].mass;
    if (!state.balls[ball].speck) // A light speck bears no load, and has a finer solve of its own.
        pile.lightest = std::min(pile.lightest, mass);
    pile.heaviest = std::max(pile.heaviest, mass);
    if (state.balls[ball].crowded || !state.stage->bodies[ball].hasSize() ||
        state.stage->restitutionOf(ball, {}) == 1 ||
        !suitsBatches(state.scales(), pile.lightest, pile.heaviest, length(state.balls[ball].velocity)))
        return false;
    if (pile.freeSlots.empty()) {
        pile.freeSlots.push_back(static_cast<Index>(pile.members.size()));
        pile.members.emplace_back();
    }
    const Index slot = pile.freeSlots.back();
    pile.freeSlots.pop_back();
    assert(slot > 0 && pile.members[slot].ball == noBall);
    pile.members[slot] = {.ball = ball, .anchor = state.flightAt(state.balls[ball], state.now).position};
    state.piles.places[ball] = {index, slot};
    mustLook(pile, slot);
    return true;
}

class PileUpdate {
public:
    PileUpdate(State& state, Index index, SolveReason reason)
        : state_(state), index_(index), pile_(state.piles.all[index]), reason_(reason),
          span_(timeToTick(state)), skin_(tuning::pileSkin * state.scales().radius) {}

    /// Updates the members, contacts and bystanders. Returns false if the pile cannot go on.
    bool run() {
        for (Index slot = 1; slot < pile_.members.size(); ++slot)
            if (pile_.members[slot].ball != noBall)
                checkSkin(slot);
        dropContacts();
        for (const Index ball : withoutRepeats(std::exchange(pile_.bystanders, {})))
            if (!isMember(ball) && !state_.balls[ball].gone)
                lookFromOutside(ball);
        // The list grows as balls join.
        for (std::size_t i = 0; i < pile_.toLook.size() && fits_; ++i) // NOLINT(modernize-loop-convert)
            if (const Index slot = pile_.toLook[i]; std::exchange(pile_.members[slot].mustLook, false))
                lookAround(slot);
        pile_.toLook.clear();
        std::erase_if(pile_.bystanders, [this](Index ball) { return isMember(ball); });
        pile_.bystanders = withoutRepeats(std::move(pile_.bystanders));
        return fits_;
    }

private:
    bool isMember(Index ball) const { return state_.piles.places[ball].pile == index_; }

    /// Gives a member a new anchor and queues its search, if it is outside its skin now or will be at the
    /// next tick. Also restates the ball's path from now, which does not change it.
    void checkSkin(Index slot) {
        Pile::Member& member = pile_.members[slot];
        if (const HotBall& hot = state_.balls[member.ball]; hot.gone || hot.asleep)
            return evict(state_, pile_, slot);
        const HotBall& hot = state_.restart(member.ball);
        const Vec2 strayed = hot.position - member.anchor;
        const Vec2 ahead = strayed + hot.velocity * span_;
        member.nearSleeper = false;
        fits_ = fits_ && !hot.crowded;
        if (std::max(dot(strayed, strayed), dot(ahead, ahead)) > square(skin_)) {
            fits_ = fits_ && length(hot.velocity) <= tuning::pileTopSpeed * state_.scales().slowSpeed();
            member.anchor = hot.position;
            mustLook(pile_, slot);
        }
    }

    /// Keeps a ball as a bystander if it is still beside a member, or takes it in if they are in lasting
    /// contact.
    void lookFromOutside(Index ball) {
        bool isBeside = false;
        state_.forEachNeighbour(ball, [&](Index other, Step) {
            if (isMember(other) && !isMember(ball)) {
                isBeside = true;
                meetBystander(other, ball);
            }
        });
        if (isBeside)
            pile_.bystanders.push_back(ball);
    }

    /// Makes the bystander `ball` a member, if it is in lasting contact with the ball `member`.
    void meetBystander(Index member, Index ball) {
        assert(isMember(member) && !isMember(ball));
        const HotBall& own = state_.balls[member];
        const HotBall& other = state_.balls[ball];
        const bool collapsing = reason_ == SolveReason::Collapse;
        const double reach = linkReach(state_, collapsing || isCollapsing(state_, member));
        const Vec2 offset = own.position - state_.flightAt(other, state_.now).position;
        pile_.members[state_.piles.places[member].slot].nearSleeper |= other.asleep;
        if (dot(offset, offset) > square(own.radius + other.radius + reach) ||
            (reason_ == SolveReason::Tick && state_.caches[ball].solvedAt == state_.ticksDone) ||
            !belongs(state_, contactAt(state_, member, {ball}, state_.now), collapsing))
            return;
        if (const Index theirs = state_.piles.places[ball].pile; theirs != Piles::none)
            endPile(state_, theirs);
        if (other.asleep)
            wakeIsland(state_, ball);
        state_.restart(ball);
        fits_ = fits_ && join(state_, index_, ball);
    }

    /// Whether the members in two slots need a contact. `extra` px widen the range, so that a contact at its
    /// limit is not dropped and added by turns.
    bool areNear(Index a, Index b, double extra) const {
        const HotBall& first = state_.balls[pile_.members[a].ball];
        const HotBall& second = state_.balls[pile_.members[b].ball];
        const Vec2 offset = pile_.members[a].anchor - pile_.members[b].anchor;
        const double touching = first.radius + second.radius;
        const double closing = std::max(dot(second.velocity - first.velocity, offset), 0.0) / touching;
        return dot(offset, offset) <= square(touching + state_.scales().margin() + 2 * skin_ + extra +
                                             tuning::collapseLead * closing * span_);
    }

    /// Drops the contacts of evicted members, and those that have gone out of range. Lists the others of each
    /// member that is about to search.
    void dropContacts() {
        lastKnown_.resize(pile_.members.size());
        const std::vector<std::uint8_t> isSettled =
            listOf(pile_.members, [](const Pile::Member& member) -> std::uint8_t {
                return member.ball != noBall && !member.mustLook;
            });
        std::erase_if(pile_.contacts, [&](const Pile::Contact& contact) {
            return (isSettled[contact.a] & isSettled[contact.b]) == 0 && !keeps(contact);
        });
    }

    bool keeps(const Pile::Contact& contact) {
        if (pile_.isStale(contact) || !areNear(contact.a, contact.b, skin_ / 2))
            return false;
        for (const auto& [slot, other] : {std::pair(contact.a, contact.b), {contact.b, contact.a}})
            if (pile_.members[slot].mustLook)
                known_.push_back({other, std::exchange(lastKnown_[slot], static_cast<Index>(known_.size()))});
        return true;
    }

    bool hadContact(Index slot, Index other) const {
        Index entry = slot < lastKnown_.size() ? lastKnown_[slot] : 0;
        while (entry != 0 && known_[entry].other != other)
            entry = known_[entry].earlier;
        return entry != 0;
    }

    /// A member's search for neighbours: adds its new contacts, and notes the bystanders.
    void lookAround(Index slot) {
        const Index ball = pile_.members[slot].ball;
        pile_.members[slot].cell = state_.grid.cellOf(ball);
        pile_.members[slot].nearScenery = isNearScenery(ball, pile_.members[slot].anchor);
        state_.forEachNeighbour(ball, [&](Index other, Step) {
            if (!isMember(other)) {
                pile_.bystanders.push_back(other);
                return meetBystander(ball, other);
            }
            // A member whose own search is still to come will add the contact then.
            if (const Index theirs = state_.piles.places[other].slot;
                !pile_.members[theirs].mustLook && areNear(slot, theirs, 0) && !hadContact(slot, theirs))
                addContact(ball, other);
        });
    }

    bool isNearScenery(Index ball, Vec2 anchor) const {
        const Scenery& scenery = state_.scenery;
        const HotBall& hot = state_.balls[ball];
        const double reach =
            state_.scales().margin() + skin_ + tuning::collapseLead * length(hot.velocity) * span_;
        bool isNear = state_.cold[ball].pocket != nullptr;
        scenery.forEachMoverIn(boxAround(anchor, hot.radius + reach), [&](const Mover&) { isNear = true; });
        for (const Side side : allSides)
            isNear = isNear || state_.stage->roomAt(side, anchor, hot.radius) <= reach;
        for (const Obstacles* still : {&scenery.obstacles(), &scenery.sensors()})
            if (!isNear && !scenery.isEmpty())
                still->forEachFeatureIn(boxAround(anchor, hot.radius + reach), [&](Index) { isNear = true; });
        return isNear;
    }

    void addContact(Index ball, Index other) {
        const auto [owner, collider] = warmStartKey(state_, {ball, {other}, {}});
        const WarmStart warm = warmStartOf(state_, owner, collider);
        pile_.contacts.push_back({state_.piles.places[owner].slot, state_.piles.places[collider.index].slot,
                                  frictionOf(state_, {owner, collider, {}}), warm.force, warm.friction.force,
                                  warm.friction.torque});
    }

    struct Known {
        Index other = 0;
        Index earlier = 0; ///< The entry before it in the same member's list, or 0.
    };

    State& state_;
    Index index_;
    Pile& pile_;
    SolveReason reason_;
    double span_;
    double skin_;
    std::vector<Known> known_ = std::vector<Known>(1); ///< The lists that dropContacts() makes.
    std::vector<Index> lastKnown_;                     ///< By slot: the last entry of its list, or 0.
    bool fits_ = true; ///< False once the pile has met something that it cannot hold.
};

} // namespace

void formPile(State& state, std::span<const Index> island) {
    const Stage& stage = *state.stage;
    if (island.size() < tuning::ballsForPile || state.ticksDone < state.piles.formAfter ||
        state.gravity() == Vec2{} || stage.isPeriodic(0) || stage.isPeriodic(1) || !useShortcuts)
        return;
    state.piles.places.resize(state.balls.size());
    const auto index = static_cast<Index>(state.piles.all.size());
    state.piles.all.emplace_back();
    for (const Index ball : island)
        if (!join(state, index, ball))
            return giveUpPile(state, index);
}

void endPile(State& state, Index index) {
    const Pile pile = std::exchange(state.piles.all[index], {});
    for (const Pile::Member& member : pile.members)
        if (member.ball != noBall)
            state.piles.places[member.ball] = {};
    for (const Pile::Contact& contact : pile.contacts)
        if (contact.force > 0 && !pile.isStale(contact))
            keepWarmStart(state, pile.members[contact.a].ball, {pile.members[contact.b].ball},
                          {contact.force, {contact.frictionForce, contact.torque}});
}

void giveUpPile(State& state, Index pile) {
    endPile(state, pile);
    state.piles.formAfter = state.ticksDone + tuning::pileRetryTicks;
}

void endPiles(State& state) {
    for (Index pile = 0; pile < state.piles.all.size(); ++pile)
        endPile(state, pile);
    state.piles.all.clear();
    state.piles.newcomers.clear();
}

void greetNewcomers(State& state) {
    Piles& piles = state.piles;
    for (const Index ball : piles.newcomers) {
        if (state.balls[ball].gone)
            continue;
        const Piles::Place place = piles.places[ball];
        if (place.pile != Piles::none)
            mustLook(piles.all[place.pile], place.slot);
        if (place.pile != Piles::none && piles.all.size() == 1)
            continue;
        Index last = Piles::none;
        state.forEachNeighbour(ball, [&](Index other, Step) {
            if (const Index theirs = piles.places[other].pile;
                theirs != Piles::none && theirs != place.pile && std::exchange(last, theirs) != theirs)
                piles.all[theirs].bystanders.push_back(ball);
        });
    }
    piles.newcomers.clear();
}

bool updatePile(State& state, Index pile, SolveReason reason) {
    if (PileUpdate(state, pile, reason).run())
        return true;
    giveUpPile(state, pile);
    return false;
}

void evict(State& state, Pile& pile, Index slot) {
    assert(slot > 0 && pile.members[slot].ball != noBall);
    const Index ball = std::exchange(pile.members[slot], {}).ball;
    pile.freeSlots.push_back(slot);
    pile.bystanders.push_back(ball);
    state.piles.places[ball] = {};
}

} // namespace carom::balls
