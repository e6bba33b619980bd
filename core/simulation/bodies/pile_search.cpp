// The narrow phase of a pile. It places each body once, and takes the plain case of two convex hulls itself.
// Walls, concave bodies and contacts whose hits are events go through contact.h and lasting.h.
//
// The search goes breadth first, a few dozen members at a time. Each stage asks for all the memory that the
// next one reads, so that the processor waits for it only once.

#include "simulation/bodies/pile_search.h"

#include "machine/prefetch.h"
#include "simulation/bodies/lasting.h"
#include "simulation/bodies/pile_rows.h"
#include "simulation/bodies/steps.h"

#include <utility>

namespace carom::bodies {
namespace {

class PileSearch {
public:
    PileSearch(State& state, const PilePlan& plan)
        : state_(state), pile_(state.pile), plan_(plan), visit_(++state.visit) {
        pile_.slotOf.resize(state.bodies.size());
        pile_.slots = 1;
        pile_.members.clear();
        pile_.touches.clear();
        pile_.openPairs.clear();
        pile_.summary = {};
        pile_.down = unit(state.stage->settings.gravity);
    }

    void from(std::span<const Index> bodies) {
        const Stage& stage = *state_.stage;
        pile_.solver.reset({stage.scales.radius, state_.slowSpeed(), state_.spec(bodies[0]).mass},
                           stage.isRough ? BatchSolver::Rows::RoughBodies : BatchSolver::Rows::SmoothBodies,
                           stage.settings.rollingResistance);
        for (const Index body : bodies)
            slotOf(body);
        placeFrom(1);
        for (const Index body : bodies)
            join(slotOf(body));
        for (std::size_t done = 0; done < pile_.members.size();) {
            const std::size_t count = std::min(pile_.members.size() - done, tuning::membersAtOnce);
            const Index firstNew = pile_.slots;
            listPairs(std::span(pile_.members).subspan(std::exchange(done, done + count), count));
            placeFrom(firstNew);
            for (const Near& near : fresh_)
                near.b == 0 ? lookAtWall(near) : lookAtBodies(near);
        }
        for (const Near& near : unsure_)
            if (!pile_.placed[near.a].isMember || !pile_.placed[near.b].isMember) {
                state_.pairs[near.pair].isSolved = false;
                pile_.openPairs.push_back(near.pair);
            }
        IslandSummary& summary = pile_.summary;
        summary.contacts = pile_.touches.size();
        summary.needsExactSolver |= summary.isOnMover && deepest_ > tuning::pileSqueezeDepth;
    }

private:
    /// A pair, with the slots of its bodies.
    struct Near {
        Index pair = 0;
        Index a = 0;
        Index b = 0;
    };

    /// A body's slot. A new one still needs placeFrom().
    Index slotOf(Index body) {
        Index& slot = pile_.slotOf[body];
        if (slot < pile_.slots && pile_.placed[slot].body == body)
            return slot;
        if (pile_.slots == pile_.placed.size())
            pile_.placed.emplace_back();
        pile_.placed[pile_.slots].body = body;
        state_.bodies[body].prefetchForStep();
        return slot = pile_.slots++;
    }

    /// Lists the members' pairs that the search has not seen, and gives their other bodies slots.
    void listPairs(std::span<const Index> members) {
        indices_.clear();
        for (const Index slot : members)
            indices_.insert(indices_.end(), pile_.placed[slot].pairs.begin(), pile_.placed[slot].pairs.end());
        for (const Index index : indices_)
            prefetch(state_.pairs[index]);
        state_.work += 4 * members.size() + indices_.size();
        fresh_.clear();
        for (const Index index : indices_)
            if (Pair& pair = state_.pairs[index]; std::exchange(pair.visit, visit_) != visit_) {
                fresh_.push_back({index, slotOf(pair.a), pair.wall ? 0 : slotOf(pair.b)});
                if (pair.isTouching)
                    prefetchAll(pair, 64);
            }
    }

    /// Fills in the slots from `first` on.
    void placeFrom(Index first) {
        const std::span placed = std::span(pile_.placed).subspan(first, pile_.slots - first);
        for (const PlacedBody& one : placed) {
            prefetchAll(state_.bodies[one.body].hulls[0]);
            prefetchAll(one);
        }
        for (const PlacedBody& one : placed) {
            const Body& body = state_.bodies[one.body];
            for (const Hull* hull : {body.hulls.data(), &one.hull})
                for (const Vec2* points : {hull->corners.data(), hull->normals.data()})
                    prefetchBytes(points, 64);
            prefetchBytes(body.pairs.data(), 32);
        }
        for (PlacedBody& one : placed)
            put(state_.bodies[one.body], one);
    }

    void put(const Body& body, PlacedBody& placed) {
        const Path path = body.path.at(state_.now);
        placed.isMember = placed.isNear = placed.isPressed = false;
        placed.wasInPile = body.isInPile;
        placed.isCrowded = body.heat.isCrowded(state_.now);
        placed.isSticky = body.isSticky;
        placed.isConvex = body.hulls.size() == 1;
        placed.isDisc = body.isDisc;
        placed.travel = body.travelAt(state_.now);
        placed.speed = length(path.velocity) + (body.isDisc ? 0 : std::abs(path.omega()) * body.reach);
        placed.sunk = 0;
        placed.depth = body.depth;
        placed.reach = body.reach;
        placed.position = path.position;
        placed.twist = {path.velocity, path.omega()};
        placed.pairs = body.pairs;
        place(body.hulls[0], path.position, body.isDisc ? Vec2{1, 0} : path.turn(), placed.hull);
        pile_.solver.addSlot(body.mobility);
    }

    void join(Index slot) {
        PlacedBody& placed = pile_.placed[slot];
        if (slot == 0 || std::exchange(placed.isMember, true))
            return;
        pile_.members.push_back(slot);
        pile_.summary.add(state_.bodies[placed.body], placed.speed, state_.now);
    }

    void joinBoth(const Near& near) {
        join(near.a);
        join(near.b);
    }

    void lookAtBodies(const Near& near) {
        Pair& pair = state_.pairs[near.pair];
        const PlacedBody& a = pile_.placed[near.a];
        const PlacedBody& b = pile_.placed[near.b];
        const bool isInside = a.wasInPile && b.wasInPile;
        if (a.isSticky || b.isSticky ||
            !(a.isCrowded || b.isCrowded || ((isInside || plan_.isCrowded) && pair.isDull())))
            return lookAsLasting(near);
        const double margin = tuning::margin * std::min(a.depth, b.depth);
        const double reach = margin + plan_.seconds * std::max(a.speed + b.speed,
                                                               a.wasInPile || b.wasInPile ? plan_.speed : 0);
        pair.next = {};
        const bool isConvex = a.isConvex && b.isConvex;
        const auto isInReach = [&] { return pair.clearance - a.travel - b.travel <= reach; };
        const Vec2 offset = a.position - b.position;
        const bool mayTouch = isInReach() && dot(offset, offset) <= square(a.reach + b.reach + reach);
        const bool touches = mayTouch && (isConvex ? lookAtConvex(near, reach)
                                                   : take(near, contactOf(state_, near.pair, reach), reach));
        noteTouching(near, touches);
        // Hulls that are near without a row, as at a seam, are left to a prediction. So are the thin limbs of
        // a concave body, which its turning can carry past a row.
        pair.isSolved = touches ? isConvex : !mayTouch || !isInReach();
        if (!pair.isSolved)
            pile_.openPairs.push_back(near.pair);
        else if (!a.isMember || !b.isMember)
            unsure_.push_back(near);
    }

    void lookAtWall(const Near& near) {
        Pair& pair = state_.pairs[near.pair];
        const PlacedBody& a = pile_.placed[near.a];
        if (pair.isWithSensor() || countsHits(state_, pair) || !(a.isCrowded || pair.isDull()))
            return lookAsLasting(near);
        const Path wall = pair.wall->path.at(state_.now);
        const double speed = a.speed + length(wall.velocityAt(a.position)) + std::abs(wall.omega()) * a.reach;
        const double reach = tuning::margin * a.depth + plan_.seconds * std::max(speed, plan_.speed);
        pile_.openPairs.push_back(near.pair);
        noteTouching(near, take(near, contactOf(state_, near.pair, reach), reach));
    }

    /// For a pair whose hits are events.
    void lookAsLasting(const Near& near) {
        pile_.openPairs.push_back(near.pair);
        const std::optional<Contact> contact = lastingContact(state_, near.pair);
        if (contact && !take(near, contact, infinity))
            joinBoth(near);
    }

    /// A pair that lets go keeps its bodies together for this step, since both their paths counted on its
    /// force.
    void noteTouching(const Near& near, bool touches) {
        Pair& pair = state_.pairs[near.pair];
        if (!std::exchange(pair.isTouching, touches) || touches)
            return;
        pair.allowedSpeed = 0;
        if (std::exchange(pair.load, {}).isPressed())
            joinBoth(near);
    }

    bool lookAtConvex(const Near& near, double reach) {
        const PlacedBody& a = pile_.placed[near.a];
        const PlacedBody& b = pile_.placed[near.b];
        Pair& pair = state_.pairs[near.pair];
        const double slop = tuning::slop * std::min(a.depth, b.depth);
        const auto isOutOfReach = [&](const Axis& axis) {
            pair.clearance = axis.gap - slop + a.travel + b.travel;
            return axis.gap > reach;
        };
        // The last step's face is still the widest axis if the hulls are no deeper than that in each other,
        // and the nearest corner is over it.
        if (pair.face > 0) {
            const Axis last = faceAxis(a.hull, b.hull, pair.face - 1U);
            if (isOutOfReach(last))
                return false;
            const Manifold manifold = last.gap >= -slop ? manifoldAlong(last, a.hull, b.hull, 0) : Manifold{};
            if (manifold.count > 0 &&
                std::min(manifold.points[0].gap, manifold.points[manifold.count - 1].gap) <= last.gap + slop)
                return take(near, last.normal, manifold, reach);
        }
        state_.work += 1 + a.hull.corners.size() * b.hull.corners.size() / 8;
        Axis axis = findAxes(a.hull, b.hull, axes_);
        const bool isApart = isOutOfReach(axis);
        const bool isRound = a.hull.radius + b.hull.radius > 0;
        const Vec2 velocity = a.twist.linear - b.twist.linear;
        if (!isRound && !isApart)
            axis = longestApart(axis, velocity, slop);
        const Index face = axis.kind == Axis::Kind::Corners ? 0 : numberOf(axis, b.hull) + 1;
        pair.face = face <= std::numeric_limits<std::uint8_t>::max() ? static_cast<std::uint8_t>(face) : 0;
        if (isApart)
            return false;
        // A corner that is beside a face may slide over it within the step.
        const double leeway = isRound ? infinity : 2 * slop + plan_.seconds * taxicabLength(velocity);
        return take(near, axis.normal, manifoldAlong(axis, a.hull, b.hull, leeway), reach);
    }

    /// Where two corners meet, several axes are about as wide as the widest. This picks the one that is
    /// widest a few ticks on, so that a body does not catch on the seam between two others.
    Axis longestApart(const Axis& widest, Vec2 velocity, double slop) const {
        const double floor = std::min(widest.gap, 0.0) - slop;
        const Vec2 travel = velocity * lookAhead_;
        if (dot(travel, widest.normal) >= -slop)
            return widest;
        const Axis* best = &widest;
        for (const Axis& axis : axes_)
            if ((axis.gap >= floor) & (dot(axis.normal, widest.normal) < tuning::sameWall) &&
                axis.gap + dot(travel, axis.normal) > best->gap + dot(travel, best->normal) + slop)
                best = &axis;
        return *best;
    }

    bool take(const Near& near, const std::optional<Contact>& contact, double reach) {
        return contact &&
               take(near, contact->normal, {{contact->all[0], contact->all[1]}, contact->count}, reach);
    }

    /// Gives the solver the points within reach, if there are any, and makes both bodies members.
    bool take(const Near& near, Vec2 normal, const Manifold& manifold, double reach) {
        const std::size_t first = manifold.points[0].gap <= reach ? 0 : 1;
        const std::size_t end =
            std::min<std::size_t>(manifold.count, manifold.points[1].gap <= reach ? 2 : 1);
        if (first >= end)
            return false;
        const std::span points = std::span(manifold.points).subspan(first, end - first);
        addPileRows(state_, {near.pair, near.a, near.b, normal, points}, plan_.seconds);
        if (state_.scenery.hasMovers())
            deepest_ = std::max(deepest_, -std::min(points.front().gap, points.back().gap) /
                                              state_.scalesOf(state_.pairs[near.pair]).radius);
        joinBoth(near);
        return true;
    }

    State& state_;
    Pile& pile_;
    PilePlan plan_;
    std::uint64_t visit_;
    double lookAhead_ = tuning::longestPileStep * state_.tick(); ///< In seconds.
    double deepest_ = 0; ///< The deepest overlap, as a fraction of r. It is measured only among movers.
    std::vector<Index> indices_;
    std::vector<Near> fresh_;
    std::vector<Near> unsure_; ///< Pairs that are solved only if both their bodies end up as members.
    std::vector<Axis> axes_;
};

} // namespace

void findPile(State& state, std::span<const Index> bodies, const PilePlan& plan) {
    PileSearch(state, plan).from(bodies);
}

} // namespace carom::bodies
