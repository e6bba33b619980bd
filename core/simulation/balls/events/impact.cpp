// Carries out a hit. For one pair, with n the normal from b to a, u = (vb - va)·n the approach, e the
// restitution and m a mass (infinite for a wall):
//
//   impulse  P = (1 + e) u / (1/ma + 1/mb)
//   update   va += P n / ma,  vb -= P n / mb
//
// So the pair parts at e u. A bumper adds bumperGain() to that, and friction follows as in
// simulation/friction.h. Hits that share a ball and an instant are solved together; see waves.h.

#include "simulation/balls/events/waves.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// What an impact leads to, beyond the bounce itself. Of two outcomes, the later in this list wins.
enum class ImpactOutcome { None, Rest, Collapse };

/// The gap in px within which a ball's other contacts count as hit at the same instant. It allows for
/// rounding.
double touchingGap(const State& state, Index ball) {
    const Flight flight = state.flightAt(state.balls[ball], state.now);
    return tuning::simultaneousGap * state.stage->smallestRadius +
           1e-15 * (taxicabLength(flight.position) + taxicabLength(flight.velocity)) +
           4e-16 * taxicabLength(state.stage->origin);
}

/// Logs a hit and counts it against a breakable obstacle.
void log(State& state, const ContactPoint& contact, const Impact& impact) {
    const double time = state.epoch + state.now;
    const Vec2 centre = state.balls[contact.ball].position;
    const Index other = contact.collider.index;
    if (contact.collider.kind == ColliderId::Kind::Ball)
        return state.journal.ballHit(time, contact.ball, centre, other, state.balls[other].position,
                                     contact.normal, impact);
    if (contact.collider.kind == ColliderId::Kind::Side)
        return state.journal.sideReached(time, contact.ball, centre, static_cast<Side>(other), impact);
    const Solid& solid = solidOf(state, contact.collider);
    state.journal.shapeHit(time, contact.ball, centre, solid, contact.normal, impact);
    if (state.scenery.countHit(solid)) {
        state.journal.broke(time, contact.ball, centre, solid);
        state.broken.push_back(solid.shape);
    }
}

/// Counts a hit toward lasting contact: a few quick ones make a ball held, and very many are a collapse.
ImpactOutcome countHit(State& state, Index ball, const ContactPoint& contact, bool dampedOrSlow) {
    const Scales scales = scalesOf(state, contact);
    HitHistory& history = state.histories[ball];
    const double travel = contact.approach * (state.now - history.lastHit);
    // Along a finely cut curve the hits are as quick as between two walls, but all from one side.
    const bool betweenWalls =
        contact.isFixed() && history.lastWasFixed &&
        dot(contact.normal, {history.lastNormal[0], history.lastNormal[1]}) < tuning::sameWall;
    const double noTravel = betweenWalls ? scales.slop() : tuning::noRoom * scales.radius;
    history.hitsWithoutTravel =
        travel < noTravel ? static_cast<std::uint16_t>(history.hitsWithoutTravel + 1) : 0;
    history.lastHit = state.now;
    history.lastWasFixed = contact.isFixed();
    history.lastNormal = {static_cast<float>(contact.normal.x), static_cast<float>(contact.normal.y)};
    if (dampedOrSlow) {
        if (state.now - history.windowStart > scales.tick() || travel > scales.radius) {
            history.windowStart = state.now;
            history.hitsInWindow = 0;
        }
        if (++history.hitsInWindow >= tuning::hitsToHold)
            hold(state, ball);
    }
    return history.hitsInWindow >= tuning::hitsToCollapse || history.hitsWithoutTravel >= tuning::hitsToJam
               ? ImpactOutcome::Collapse
               : ImpactOutcome::None;
}

/// Counts a ball's hits on movers within one tick's time; see tuning::maxMoverBounces.
void countMoverBounce(State& state, Index ball) {
    ColdBall& cold = state.cold[ball];
    if (state.now >= cold.moverBouncesUntil) {
        cold.moverBouncesUntil = state.now + state.scales().tick();
        cold.moverBounces = 0;
    }
    ++cold.moverBounces;
}

/// Logs and counts a hit that has been carried out.
ImpactOutcome noteHit(State& state, const ContactPoint& contact, double restitution, const Impact& impact) {
    log(state, contact, impact);
    if (contact.isFixed())
        noteWallHit(state, contact);
    if (contact.isWithMover())
        countMoverBounce(state, contact.ball);
    const bool dampedOrSlow = restitution < 1 || contact.approach <= slowLimit(state, contact);
    // After a level hit, a ball is still on its floor.
    const bool level = dot(state.gravity(), contact.normal) == 0;
    const auto note = [&](Index ball) {
        state.balls[ball].supported = state.balls[ball].supported && level;
        return countHit(state, ball, contact, dampedOrSlow);
    };
    const ImpactOutcome outcome = note(contact.ball);
    return contact.isFixed() ? outcome : std::max(outcome, note(contact.collider.index));
}

/// Applies the normal impulse of a hit.
Impact pushApart(State& state, const ContactPoint& contact, double restitution) {
    assert(contact.approach > 0 && restitution >= 0 && restitution <= 1);
    assert(std::abs(length(contact.normal) - 1) < 1e-6);
    HotBall& ball = state.restart(contact.ball);
    // Rounding leaves the normal's length slightly off 1. Dividing by its square keeps the energy exact.
    double speedChange = normalImpulse(contact.approach, restitution, dot(contact.normal, contact.normal));
    if (contact.isWithObstacle())
        speedChange += bumperGain(contact.approach * restitution, bumperSpeedOf(state, contact));
    const Vec2 change = contact.normal * speedChange;
    const Vec2 before = ball.velocity;
    if (contact.isFixed()) {
        ball.velocity += change;
        const Vec2 surface = surfaceVelocity(state, contact);
        return {before, ball.velocity, surface, surface, speedChange / ball.inverseMass};
    }
    HotBall& other = state.restart(contact.collider.index);
    const Vec2 otherBefore = other.velocity;
    const double total = ball.inverseMass + other.inverseMass;
    ball.velocity += change * (ball.inverseMass / total);
    other.velocity -= change * (other.inverseMass / total);
    return {before, ball.velocity, otherBefore, other.velocity, speedChange / total};
}

/// Applies the friction of a hit whose normal impulse is in `impact`, and adds it there.
void rub(State& state, const ContactPoint& contact, Impact& impact) {
    assert(!state.spins.empty());
    const Stage& stage = *state.stage;
    const Index other = contact.collider.index;
    impact.spinBefore = state.rotationAt(contact.ball, state.now).spin;
    impact.otherSpinBefore = contact.isFixed() ? 0 : state.rotationAt(other, state.now).spin;
    addFriction(impact, contact.normal, stage.bodies[contact.ball],
                contact.isFixed() ? nullptr : &stage.bodies[other], frictionOf(state, contact),
                stage.settings.tangentialRestitution);
    state.balls[contact.ball].velocity = impact.after;
    state.setSpin(contact.ball, impact.spinAfter);
    if (!contact.isFixed()) {
        state.balls[other].velocity = impact.otherAfter;
        state.setSpin(other, impact.otherSpinAfter);
    }
}

Impact exchangeMomentum(State& state, const ContactPoint& contact, double restitution) {
    Impact impact = pushApart(state, contact, restitution);
    if (!state.spins.empty())
        rub(state, contact, impact);
    return impact;
}

ImpactOutcome bounceAlone(State& state, const ContactPoint& contact) {
    const double restitution = restitutionOf(state, contact);
    return noteHit(state, contact, restitution, exchangeMomentum(state, contact, restitution));
}

/// The fast path for a gas. It bounces the pair and predicts their next events, and that search also shows
/// whether they touch anything else. If they do, it undoes the bounce and returns false.
bool tryLoneBounce(State& state, const ContactPoint& contact) {
    const Index other = contact.collider.index;
    if (contact.isFixed() || !state.scenery.isEmpty() || state.drag > 0 || state.balls[contact.ball].held ||
        state.balls[other].held || contact.approach <= std::max(contact.noise, slowLimit(state, contact)) ||
        restitutionOf(state, contact) < 1)
        return false;
    const std::array before{state.balls[contact.ball], state.balls[other]};
    const double reach = touchingGap(state, contact.ball) + touchingGap(state, other);
    const Step back{static_cast<std::int8_t>(-contact.collider.image.x),
                    static_cast<std::int8_t>(-contact.collider.image.y)};
    const Impact impact = exchangeMomentum(state, contact, 1);
    if (predictAndFindTouching(state, contact.ball, contact.collider, reach) ||
        predictAndFindTouching(state, other, {contact.ball, ColliderId::Kind::Ball, back}, reach)) {
        state.balls[contact.ball] = before[0];
        state.balls[other] = before[1];
        state.setSpin(contact.ball, impact.spinBefore);
        state.setSpin(other, impact.otherSpinBefore);
        return false;
    }
    if (noteHit(state, contact, 1, impact) == ImpactOutcome::Collapse)
        collapse(state, contact);
    return true;
}

/// Whether a contact may take part in a simultaneous impact.
bool mayJoin(const State& state, const ContactPoint& contact) {
    return !isPassingThrough(state, contact) &&
           (contact.isFixed() || !state.balls[contact.collider.index].asleep);
}

bool isSamePair(const ContactPoint& a, const ContactPoint& b) {
    if (a.ball == b.ball)
        return a.collider == b.collider;
    return !a.isFixed() && !b.isFixed() && a.ball == b.collider.index && b.ball == a.collider.index &&
           a.collider.image.x == -b.collider.image.x && a.collider.image.y == -b.collider.image.y;
}

/// Whether either ball of a hit has another contact at this instant, so that they must be solved together.
bool touchesAnythingElse(State& state, const ContactPoint& first) {
    // Inside a pile every ball touches several others, so hits there are handled pair by pair.
    const bool inPile =
        state.balls[first.ball].packed && (first.isFixed() || state.balls[first.collider.index].packed);
    bool found = false;
    const auto look = [&](Index ball) {
        forEachContact(
            state, ball, touchingGap(state, ball), [](Index) { return true; },
            [&](const ContactPoint& contact) {
                found = found || (!isSamePair(contact, first) && mayJoin(state, contact));
            });
    };
    if (!inPile)
        look(first.ball);
    if (!inPile && !found && !first.isFixed())
        look(first.collider.index);
    return found;
}

/// Fills `group` with the hit `first` and all the contacts that are connected to it at this instant. The
/// search does not go on through packed balls, or it would take in a whole pile.
void gatherTouching(State& state, const ContactPoint& first, Group& group) {
    assert(group.members.empty());
    group.link(first);
    const std::size_t seeds = group.members.size();
    const auto isSearched = [&](Index slot) {
        return slot <= seeds || !state.balls[group.members[slot - 1]].packed;
    };
    for (Index slot = 1; slot <= group.members.size(); ++slot) {
        if (!isSearched(slot))
            continue;
        const Index ball = group.members[slot - 1];
        const auto isNew = [&](Index other) {
            const Index theirs = group.slotOf(other);
            return theirs == 0 || theirs > slot || !isSearched(theirs);
        };
        forEachContact(state, ball, touchingGap(state, ball), isNew, [&](const ContactPoint& contact) {
            if (!isSamePair(contact, first) && mayJoin(state, contact))
                group.link(contact);
        });
    }
}

/// Solves a hit with all the contacts connected to it, and logs the hits. Adds the balls that need a
/// prediction to `changed`.
ImpactOutcome bounceTogether(State& state, const ContactPoint& first, std::vector<Index>& changed) {
    Group group(state);
    gatherTouching(state, first, group);
    const std::vector<SolverBody> before = group.bodies();
    const Waves waves = runWaves(state, group);
    const std::vector<SolverBody>& bodies = waves.bodies;
    assert(bodies.size() == before.size());
    assert(waves.links.size() == waves.hits.size() && waves.impacts.size() == waves.hits.size());
    for (std::size_t slot = 1; slot < bodies.size(); ++slot)
        if (slot <= (first.isFixed() ? 1U : 2U) || bodies[slot].velocity != before[slot].velocity)
            changed.push_back(group.members[slot - 1]);
    for (const ContactPoint& hit : waves.hits) {
        state.restart(hit.ball);
        if (!hit.isFixed())
            state.restart(hit.collider.index);
    }
    for (const Index ball : changed)
        state.restart(ball).velocity = bodies[group.slotOf(ball)].velocity;
    for (std::size_t slot = 1; slot < waves.spins.size(); ++slot)
        state.setSpin(group.members[slot - 1], waves.spins[slot]);

    // If the waves did not end, the balls are jammed, and each contact is logged only once.
    ImpactOutcome outcome = waves.ended ? ImpactOutcome::None : ImpactOutcome::Collapse;
    std::vector<bool> noted(group.links.size());
    for (std::size_t i = 0; i < waves.hits.size(); ++i) {
        if (!noted[waves.links[i]])
            outcome = std::max(outcome, noteHit(state, waves.hits[i], restitutionOf(state, waves.hits[i]),
                                                waves.impacts[i]));
        else if (waves.ended)
            log(state, waves.hits[i], waves.impacts[i]);
        noted[waves.links[i]] = true;
    }
    return outcome;
}

} // namespace

void resolveImpact(State& state, Index ball, ColliderId collider) {
    const bool isFixed = collider.kind != ColliderId::Kind::Ball;
    assert(!state.balls[ball].gone && !state.balls[ball].asleep);
    assert(isFixed || (!state.balls[collider.index].gone && !state.balls[collider.index].asleep));
    ContactPoint contact = contactAt(state, ball, collider, state.now);

    if (tryLoneBounce(state, contact))
        return;

    ImpactOutcome outcome = ImpactOutcome::None;
    std::vector<Index> changed;
    if (contact.approach <= std::max(contact.noise, tuning::restingApproach * slowLimit(state, contact))) {
        hold(state, ball);
        if (!isFixed)
            hold(state, collider.index);
        outcome = ImpactOutcome::Rest;
    } else if (!isLasting(state, contact) && !ridesOverBend(state, contact, touchingGap(state, ball))) {
        outcome = touchesAnythingElse(state, contact) ? bounceTogether(state, contact, changed)
                                                      : bounceAlone(state, contact);
    }

    for (const Index shape : std::exchange(state.broken, {}))
        disturb(state, state.scenery.sweepAway(shape, state.now));
    if (outcome == ImpactOutcome::Rest)
        settleSmallIsland(state, ball);
    else if (outcome == ImpactOutcome::Collapse)
        collapse(state, contact);
    if (changed.empty()) {
        resume(state, ball);
        if (!isFixed)
            resume(state, collider.index);
    }
    for (const Index member : changed)
        resume(state, member);
}

} // namespace carom::balls
