// Solves a pile as contact/lasting_contact.cpp solves an island, by the batch solver. pile.h explains the
// design.
//
// Gravity is the same for both balls of a contact. So with H the seconds to the next tick, the constraint of
// contact/island_problem.h asks the opening speed to grow by at least approach - max(gap, 0) / H. A wall's
// row is stated by problemOf().

#include "machine/hints.h"
#include "simulation/balls/contact/ball_update.h"
#include "simulation/balls/contact/batched.h"
#include "simulation/balls/contact/island_problem.h"
#include "simulation/balls/piles/pile_steps.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// Flags of a slot. The first three are those of ContactFlags. Near means that it has a contact, Linked that
/// the solver has a row for it, AtWall that it has one for a wall, and MayHit that it could have an event
/// before the next tick.
enum PileFlag : std::uint32_t {
    Held = 1,
    Packed = 2,
    Pushed = 4,
    Collapsing = 8,
    Near = 16,
    Linked = 32,
    MayHit = 64,
    AtWall = 128
};

class PileSolve {
public:
    PileSolve(State& state, Index index, SolveReason reason)
        : state_(state), scales_(state.scales()), solver_(state.solver), index_(index),
          pile_(state.piles.all[index]), facts_{reason, timeToTick(state)}, walls_(state),
          bodies_(pile_.members.size()) {}

    /// Solves the pile, and adds the balls that need a prediction to `changed`. Returns false, with no ball
    /// changed, if the pile cannot go on.
    bool run(Changed& changed) {
        beginBatches(state_, pile_.heaviest, isRough_);
        for (Index slot = 1; slot < bodies_.size(); ++slot)
            solver_.addSlot(pile_.members[slot].ball == noBall ? Mobility{1} : loadForSolve(slot));
        assert(missesNoContact());
        rows_.reserve(pile_.contacts.size());
        for (Pile::Contact& contact : pile_.contacts)
            addContact(contact);
        addWalls();
        const Solved solved = solveBatches(state_, layers_, pile_.contacts.size(), !isTick());
        state_.work += pile_.contacts.size() + 10 * pile_.size() + solved.work;
        if (facts_.touchesMover && mayBeSqueezed(solved.error * scales_.slowSpeed()))
            return false;
        readContacts();
        readWalls();
        if (isTick() && deepest_ > scales_.slop())
            correctOverlaps();
        if (updateMembers())
            sleep();
        else
            findChanged(changed);
        return true;
    }

private:
    struct Body {
        Vec2 position;
        Vec2 velocity;
        double omega = 0; ///< In radians a second.
        double radius = 0;
        std::uint32_t flags = 0; ///< PileFlag bits from the ball's state.
        std::uint32_t marks = 0; ///< PileFlag bits that this solve has found.
    };
    /// A contact that the solver has.
    struct Row {
        Pile::Contact* contact;
        BatchSolver::Place place;
    };

    bool isTick() const { return facts_.reason == SolveReason::Tick; }
    Index slotOf(Index ball) const { return state_.piles.places[ball].slot; }

    template <class Visit>
    void forEachMember(Visit visit) {
        for (Index slot = 1; slot < pile_.members.size(); ++slot)
            if (const Index ball = pile_.members[slot].ball; ball != noBall)
                visit(slot, ball);
    }

    /// For an assertion: whether the pile has each contact that a plain island would have, outside a
    /// collapse.
    [[maybe_unused]] bool missesNoContact() {
        const std::uint64_t work = state_.work;
        bool isWhole = true;
        std::set<std::pair<Index, Index>> known;
        for (const Pile::Contact& contact : pile_.contacts)
            isWhole = known.insert(std::minmax(contact.a, contact.b)).second && isWhole;
        forEachMember([&](Index slot, Index ball) {
            const auto isMember = [this](Index other) { return state_.piles.places[other].pile == index_; };
            forEachContact(state_, ball, scales_.margin(), isMember, [&](const ContactPoint& contact) {
                isWhole =
                    isWhole &&
                    (contact.isFixed() ? pile_.members[slot].nearScenery
                                       : known.contains(std::minmax({slot, slotOf(contact.collider.index)})));
            });
        });
        state_.work = work;
        return isWhole;
    }

    /// Copies a member's motion and flags into the arrays by slot. Its path must be stated from now.
    void load(Index slot, Index ball) {
        const HotBall& hot = state_.balls[ball];
        assert(hot.time == state_.now && !hot.gone && !hot.asleep);
        assert(state_.piles.places[ball].pile == index_ && slotOf(ball) == slot);
        Body& body = bodies_[slot];
        body.position = hot.position;
        body.velocity = hot.velocity;
        body.radius = hot.radius;
        body.flags = (hot.held ? Held : 0U) | (hot.packed ? Packed : 0U) |
                     (!isTick() || isCollapsing(state_, ball) ? Collapsing : 0U);
    }

    /// As load(), with the spin. Returns the member's mobility.
    Mobility loadForSolve(Index slot) {
        const Index ball = pile_.members[slot].ball;
        load(slot, ball);
        layers_.add(bodies_[slot].position, bodies_[slot].radius);
        if (!isRough_)
            return {state_.balls[ball].inverseMass};
        bodies_[slot].omega = state_.rotationAt(ball, state_.now).spin * radiansPerDegree;
        return {state_.balls[ball].inverseMass, state_.stage->bodies[ball].inverseInertia()};
    }

    /// slowLimit() for two members. `flags` has those that either has.
    double slowLimitOf(Vec2 normal, std::uint32_t flags) const {
        if ((flags & Packed) != 0)
            return slowSpeed_;
        const double floor = std::abs(dot(state_.gravity(), normal)) * scales_.tick();
        return std::max(floor, std::min(slowSpeed_, 1.5 * floor));
    }

    /// Notes a contact that the solver gets. Returns its PileContact::overlaps.
    double link(Body& a, Body& b, double gap, double radius) {
        const std::uint32_t marks = Linked | (gap < scales_.slop() ? Held : 0U);
        a.marks |= marks;
        b.marks |= marks;
        deepest_ = std::max(deepest_, -gap);
        return overlapToCorrect(gap, std::min(radius, scales_.radius), std::max(radius, scales_.radius));
    }

    /// Gives the solver a contact if belongs() would take it, as problemOf() would state it.
    CAROM_ALWAYS_INLINE void addContact(Pile::Contact& contact) {
        Body& a = bodies_[contact.a];
        Body& b = bodies_[contact.b];
        a.marks |= Near;
        b.marks |= Near;
        const Vec2 offset = a.position - b.position;
        const Vec2 velocity = a.velocity - b.velocity;
        const std::uint32_t flags = a.flags | b.flags;
        if ((flags & Collapsing) == 0 &&
            dot(offset, offset) >= square(a.radius + b.radius + scales_.margin())) {
            contact.force = 0;
            return;
        }
        const double distance = length(offset);
        const Vec2 normal = distance > 0 ? offset * (1 / distance) : Vec2{1, 0};
        const double gap = distance - (a.radius + b.radius);
        const double approach = -dot(velocity, normal);
        const double reach =
            (flags & Collapsing) != 0
                ? scales_.margin() +
                      std::clamp(tuning::collapseLead * approach * facts_.span, 0.0, scales_.radius)
            : approach <= 2 * slowLimitOf(normal, flags) ? scales_.margin()
                                                         : -scales_.slop();
        if (gap >= reach) {
            contact.force = isTick() ? 0 : contact.force;
            return;
        }
        const double warm = isTick() && contact.force > 0 ? facts_.span : 0;
        PileContact row{contact.a, contact.b, normal};
        row.points[0] = {0, 0, approach - std::max(gap, 0.0) * perSpan_, contact.force * warm};
        row.overlaps[0] = link(a, b, gap, a.radius);
        if (isRough_) {
            const double slip =
                dot(velocity, perpendicular(normal)) + a.omega * a.radius + b.omega * b.radius;
            row.friction = contact.friction;
            row.sliding = {a.radius, -b.radius, -slip, contact.frictionForce * warm};
        }
        if (isRough_ && resistance_ > 0) {
            const double arm = rollingArmOf(contact);
            row.rolling = {arm, arm, arm * (b.omega - a.omega), contact.torque / arm * warm};
        }
        rows_.push_back({&contact, solver_.add(row)});
    }

    double rollingArmOf(const Pile::Contact& contact) const {
        return 1 / (1 / bodies_[contact.a].radius + 1 / bodies_[contact.b].radius);
    }

    /// Gives the solver the members' contacts with sides and obstacles. They are found anew for each solve.
    void addWalls() {
        forEachMember([this](Index slot, Index ball) {
            if (pile_.members[slot].nearScenery)
                forEachWallContact(state_, ball, linkReach(state_, (bodies_[slot].flags & Collapsing) != 0),
                                   [this](const ContactPoint& contact) {
                                       if (belongs(state_, contact, !isTick()))
                                           walls_.link(contact);
                                   });
        });
        facts_.touchesMover = walls_.touchesMover();
        wallProblem_ = problemOf(state_, walls_, facts_.reason);
        for (const Group::Link& wall : walls_.links) {
            PileContact row = pileContactOf(wallProblem_, wallPlaces_.size(), resistance_);
            row.a = slotOf(wall.contact.ball);
            bodies_[row.a].marks |= AtWall;
            row.overlaps[0] = link(bodies_[row.a], bodies_[0], wall.contact.gap, bodies_[row.a].radius);
            wallPlaces_.push_back(solver_.add(row));
        }
    }

    /// Whether contact/squeeze.cpp must look at a solve that has left this error, in px/s.
    bool mayBeSqueezed(double error) const {
        return deepest_ + error * facts_.span > tuning::squeezeDepth * scales_.radius ||
               (!isTick() && error > slowSpeed_ / 2);
    }

    /// Marks the balls that push each other, and at a tick keeps the forces as warm starts.
    void readContacts() {
        for (const auto& [contact, place] : rows_) {
            const PileImpulses impulses = solver_.impulsesOf(place);
            const std::uint32_t marks = impulses.points[0] > 0 ? Held | Pushed | Packed : 0U;
            bodies_[contact->a].marks |= marks;
            bodies_[contact->b].marks |= marks;
            if (!isTick())
                continue;
            contact->force = impulses.points[0] * perSpan_;
            contact->frictionForce = impulses.sliding * perSpan_;
            if (resistance_ > 0)
                contact->torque = impulses.rolling * rollingArmOf(*contact) * perSpan_;
        }
    }

    void readWalls() {
        for (std::size_t wall = 0; wall < wallPlaces_.size(); ++wall) {
            takeImpulses(wallProblem_, wall, solver_.impulsesOf(wallPlaces_[wall]), resistance_);
            if (wallProblem_.rows[wall].impulse > 0) {
                bodies_[slotOf(walls_.links[wall].contact.ball)].marks |= Held | Pushed;
                isCarried_ = true;
            }
        }
        if (!isTick())
            return;
        keepWarmStarts(state_, walls_, wallProblem_);
    }

    /// Position correction, as correctPositions() does it for a large island.
    void correctOverlaps() {
        const std::uint64_t work = solver_.separate(facts_.span, layers_).work;
        state_.work += work;
        shifts_.resize(bodies_.size());
        forEachMember([&](Index slot, Index ball) {
            shifts_[slot] = cappedShift(state_, ball, solver_.moveOf(slot).linear);
        });
        for (const Group::Link& link : walls_.links) {
            Vec2& shift = shifts_[slotOf(link.contact.ball)];
            shift = shiftWithinRoom(state_, link.contact, shift);
        }
    }

    /// Applies the solve's result to each member. Returns whether the pile is ready to sleep.
    bool updateMembers() {
        const double stillSpeed = sleepSpeed(scales_, pile_.size());
        const Vec2 halfFall = state_.gravity() * (facts_.span / 2);
        const bool rides = ridesMover(state_, walls_);
        bool ready = isCarried_ && isTick();
        forEachMember([&](Index slot, Index ball) {
            const std::uint32_t mark = bodies_[slot].marks;
            if ((mark & Linked) == 0 && !isTick())
                return load(slot, ball);
            const Twist change = (mark & Pushed) != 0 ? solver_.changeOf(slot) : Twist{};
            const BallUpdate update{.mark = {(mark & Held) != 0, (mark & Packed) != 0, (mark & Pushed) != 0},
                                    .velocity = change.linear,
                                    .spin = change.angular * (1 / radiansPerDegree),
                                    .shift = shifts_.empty() ? Vec2{} : shifts_[slot]};
            applyUpdate(state_, ball, update, facts_);
            if (isTick() && (mark & AtWall) == 0) // A member's cache keeps only its walls.
                state_.caches[ball].warmStartCount = 0;
            if (isTick())
                ready &=
                    noteStillness(state_, ball, state_.balls[ball].velocity + halfFall, stillSpeed, rides);
            load(slot, ball);
        });
        return ready;
    }

    void sleep() {
        std::vector<Index> balls;
        forEachMember([&](Index, Index ball) { balls.push_back(ball); });
        endPile(state_, index_);
        putToSleep(state_, balls);
    }

    /// Marks a contact's balls if it could be an event before the next tick. A gap shrinks no faster than it
    /// does now, and an approach only gets slower.
    void screen(const Pile::Contact& contact) {
        constexpr double safety = 0.99;
        Body& a = bodies_[contact.a];
        Body& b = bodies_[contact.b];
        const Vec2 offset = a.position - b.position;
        const Vec2 velocity = a.velocity - b.velocity;
        const std::uint32_t flags = a.flags | b.flags;
        const bool isHeld = (a.flags & b.flags & Held) != 0;
        if (isHeld && (flags & Packed) != 0 &&
            -dot(velocity, offset) < safety * slowSpeed_ * (a.radius + b.radius))
            return;
        const double distance = length(offset);
        const Vec2 normal = unit(offset);
        const double lasting = isHeld ? slowLimitOf(normal, flags) : 0;
        if (-dot(velocity, normal) >=
            safety * std::max(lasting, (distance - (a.radius + b.radius)) * perSpan_)) {
            a.marks |= MayHit;
            b.marks |= MayHit;
        }
    }

    /// Lists the balls that need a prediction, and evicts the members that have come loose. A held member
    /// that can meet nothing and stays in its cell until the next tick needs no event at all.
    void findChanged(Changed& changed) {
        for (const Pile::Contact& contact : pile_.contacts)
            screen(contact);
        const double skin = tuning::pileSkin * scales_.radius;
        const double hop = length(state_.gravity()) * square(facts_.span) / 8;
        std::size_t held = 0;
        forEachMember([&](Index slot, Index ball) {
            const Pile::Member& member = pile_.members[slot];
            const HotBall& hot = state_.balls[ball];
            held += hot.held ? 1 : 0;
            const std::uint32_t marks = bodies_[slot].marks;
            if ((marks & Near) == 0 || (!hot.held && (marks & Linked) == 0))
                return evict(state_, pile_, slot);
            const Vec2 end = Flight{hot.position, hot.velocity, state_.gravity()}.positionAfter(facts_.span);
            const Vec2 strayed = hot.position - member.anchor;
            const Vec2 ahead = end - member.anchor;
            if (!hot.held || member.nearSleeper || (marks & MayHit) != 0 ||
                std::max(dot(strayed, strayed), dot(ahead, ahead)) > square(skin)) {
                changed.others.push_back(ball);
            } else if (member.nearScenery ||
                       !contains(member.cell, grown(boxAround(hot.position, end), hop))) {
                changed.clearOfBalls.push_back(ball);
            } else if (state_.queue.timeOf(ball) != infinity) {
                state_.queue.set(ball, infinity);
            }
        });
        changed.others.insert(changed.others.end(), pile_.bystanders.begin(), pile_.bystanders.end());
        // Position correction has moved these balls to other cells, whose balls are not yet bystanders.
        changed.others.insert(changed.others.end(), state_.piles.newcomers.begin() + knownNewcomers_,
                              state_.piles.newcomers.end());
        if (held < tuning::ballsForPile / 2)
            endPile(state_, index_);
    }

    State& state_;
    Scales scales_;
    BatchSolver& solver_;
    Index index_;
    Pile& pile_;
    SolveFacts facts_;
    double perSpan_ = 1 / facts_.span;
    double slowSpeed_ = scales_.slowSpeed();
    bool isRough_ = state_.stage->isRough && isTick(); ///< A collapse has no friction.
    double resistance_ = state_.stage->settings.rollingResistance;
    std::ptrdiff_t knownNewcomers_ = std::ssize(state_.piles.newcomers);
    Layers layers_{state_.gravity()};
    Group walls_;
    ContactProblem wallProblem_;
    std::vector<BatchSolver::Place> wallPlaces_; ///< By link of `walls_`.
    std::vector<Body> bodies_;                   ///< By slot.
    std::vector<Row> rows_;
    std::vector<Vec2> shifts_; ///< By slot, in px. Empty without position correction.
    double deepest_ = 0;       ///< The deepest overlap, in px.
    bool isCarried_ = false;   ///< A wall pushes one of the members.
};

bool solvePile(State& state, Index pile, SolveReason reason, Changed& changed) {
    if (PileSolve(state, pile, reason).run(changed))
        return true;
    giveUpPile(state, pile);
    return false;
}

} // namespace

void tickPiles(State& state, Changed& changed) {
    std::vector<Pile>& piles = state.piles.all;
    greetNewcomers(state);
    for (Index pile = 0; pile < piles.size(); ++pile)
        if (piles[pile].size() > 0 && updatePile(state, pile, SolveReason::Tick))
            solvePile(state, pile, SolveReason::Tick, changed);
    while (!piles.empty() && piles.back().size() == 0)
        piles.pop_back();
    if (piles.empty())
        state.piles.newcomers.clear();
}

bool collapsePile(State& state, Index ball, Changed& changed) {
    if (state.piles.all.empty())
        return false;
    greetNewcomers(state);
    Index pile = state.piles.places[ball].pile;
    if (pile == Piles::none)
        state.forEachNeighbour(
            ball, [&](Index other, Step) { pile = std::min(pile, state.piles.places[other].pile); });
    return pile != Piles::none && updatePile(state, pile, SolveReason::Collapse) &&
           state.piles.places[ball].pile == pile && solvePile(state, pile, SolveReason::Collapse, changed);
}

} // namespace carom::balls
