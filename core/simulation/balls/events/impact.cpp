#include "simulation/balls/events/waves.h"
#include "simulation/balls/steps.h"

namespace carom::balls {
namespace {

/// What an impact leads to, beyond the bounce itself; in rising order.
enum class ImpactOutcome { None, Rest, Collapse };

/// Surfaces this close meet "at the same instant".
double touchingGap(const State& state, Index ball) {
    const Flight flight = state.flightAt(state.balls[ball], state.now);
    const auto size = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
    return tuning::simultaneousGap * state.stage->smallestRadius +
           1e-15 * (size(flight.position) + size(flight.velocity)) + 4e-16 * size(state.stage->origin);
}

void log(State& state, const Touch& touch, const Impact& impact) {
    const double time = state.epoch + state.now;
    const Vec2 centre = state.balls[touch.ball].position;
    const Index other = touch.partner.index;
    if (touch.partner.kind == Partner::Kind::Ball)
        return state.journal.ballHit(time, touch.ball, centre, other, state.balls[other].position,
                                     touch.normal, impact);
    if (touch.partner.kind == Partner::Kind::Side)
        return state.journal.sideReached(time, touch.ball, centre, static_cast<Side>(other), impact);
    const Solid& solid = solidOf(state, touch.partner);
    state.journal.shapeHit(time, touch.ball, centre, solid, touch.normal, impact);
    if (state.scenery.countHit(solid)) {
        state.journal.broke(time, touch.ball, centre, solid);
        state.broken.push_back(solid.shape);
    }
}

/// Counts a hit toward lasting contact: a few quick ones make a ball held, and very many are a collapse.
ImpactOutcome countHit(State& state, Index ball, const Touch& touch, bool dampedOrSlow) {
    const Scales scales = scalesOf(state, touch);
    HitHistory& history = state.histories[ball];
    const double travel = touch.approach * (state.now - history.lastHit);
    // Along a finely cut curve the hits are as quick as between two walls, but all from one side.
    const bool betweenWalls =
        touch.isFixed() && history.lastWasFixed &&
        dot(touch.normal, {history.lastNormal[0], history.lastNormal[1]}) < tuning::sameWall;
    const double noTravel = betweenWalls ? scales.slop() : tuning::noRoom * scales.radius;
    history.hitsWithoutTravel =
        travel < noTravel ? static_cast<std::uint16_t>(history.hitsWithoutTravel + 1) : 0;
    history.lastHit = state.now;
    history.lastWasFixed = touch.isFixed();
    history.lastNormal = {static_cast<float>(touch.normal.x), static_cast<float>(touch.normal.y)};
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

void countMoverBounce(State& state, Index ball) {
    Extra& extra = state.extras[ball];
    if (state.now >= extra.moverBouncesUntil) {
        extra.moverBouncesUntil = state.now + state.scales().tick();
        extra.moverBounces = 0;
    }
    ++extra.moverBounces;
}

/// Logs and counts a hit that has been carried out.
ImpactOutcome noteHit(State& state, const Touch& touch, double restitution, const Impact& impact) {
    log(state, touch, impact);
    if (touch.isWithMover())
        countMoverBounce(state, touch.ball);
    const bool dampedOrSlow = restitution < 1 || touch.approach <= slowLimit(state, touch);
    // After a level hit, a ball is still on its floor.
    const bool level = dot(state.gravity(), touch.normal) == 0;
    const auto note = [&](Index ball) {
        state.balls[ball].supported = state.balls[ball].supported && level;
        return countHit(state, ball, touch, dampedOrSlow);
    };
    const ImpactOutcome outcome = note(touch.ball);
    return touch.isFixed() ? outcome : std::max(outcome, note(touch.partner.index));
}

Impact pushApart(State& state, const Touch& touch, double restitution) {
    LiveBall& ball = state.restart(touch.ball);
    // Rounding leaves the normal's length slightly off 1. Dividing by its square keeps the energy exact.
    double speedChange = normalImpulse(touch.approach, restitution, dot(touch.normal, touch.normal));
    if (touch.isWithObstacle())
        speedChange += kickedSpeed(touch.approach * restitution, kickOf(state, touch));
    const Vec2 change = touch.normal * speedChange;
    const Vec2 before = ball.velocity;
    if (touch.isFixed()) {
        ball.velocity += change;
        const Vec2 surface = surfaceVelocity(state, touch);
        return {before, ball.velocity, surface, surface, speedChange / ball.inverseMass};
    }
    LiveBall& other = state.restart(touch.partner.index);
    const Vec2 otherBefore = other.velocity;
    const double total = ball.inverseMass + other.inverseMass;
    ball.velocity += change * (ball.inverseMass / total);
    other.velocity -= change * (other.inverseMass / total);
    return {before, ball.velocity, otherBefore, other.velocity, speedChange / total};
}

void rub(State& state, const Touch& touch, Impact& impact) {
    const Stage& stage = *state.stage;
    const Index other = touch.partner.index;
    impact.spinBefore = state.rotationAt(touch.ball, state.now).spin;
    impact.otherSpinBefore = touch.isFixed() ? 0 : state.rotationAt(other, state.now).spin;
    addFriction(impact, touch.normal, stage.balls[touch.ball],
                touch.isFixed() ? nullptr : &stage.balls[other], frictionOf(state, touch),
                stage.settings.tangentialRestitution);
    state.balls[touch.ball].velocity = impact.after;
    state.setSpin(touch.ball, impact.spinAfter);
    if (!touch.isFixed()) {
        state.balls[other].velocity = impact.otherAfter;
        state.setSpin(other, impact.otherSpinAfter);
    }
}

Impact exchangeMomentum(State& state, const Touch& touch, double restitution) {
    Impact impact = pushApart(state, touch, restitution);
    if (!state.spins.empty())
        rub(state, touch, impact);
    return impact;
}

ImpactOutcome bounceAlone(State& state, const Touch& touch) {
    const double restitution = restitutionOf(state, touch);
    return noteHit(state, touch, restitution, exchangeMomentum(state, touch, restitution));
}

/// The fast path for a gas. It bounces the pair and predicts their next events, and that search also shows
/// whether they touch anything else. If they do, it undoes the bounce and returns false.
bool tryLoneBounce(State& state, const Touch& touch) {
    const Index other = touch.partner.index;
    if (touch.isFixed() || !state.scenery.isEmpty() || state.drag > 0 || state.balls[touch.ball].held ||
        state.balls[other].held || touch.approach <= std::max(touch.noise, slowLimit(state, touch)) ||
        restitutionOf(state, touch) < 1)
        return false;
    const std::array before{state.balls[touch.ball], state.balls[other]};
    const double reach = touchingGap(state, touch.ball) + touchingGap(state, other);
    const Step back{static_cast<std::int8_t>(-touch.partner.image.x),
                    static_cast<std::int8_t>(-touch.partner.image.y)};
    const Impact impact = exchangeMomentum(state, touch, 1);
    if (predictAndFindTouching(state, touch.ball, touch.partner, reach) ||
        predictAndFindTouching(state, other, {touch.ball, Partner::Kind::Ball, back}, reach)) {
        state.balls[touch.ball] = before[0];
        state.balls[other] = before[1];
        state.setSpin(touch.ball, impact.spinBefore);
        state.setSpin(other, impact.otherSpinBefore);
        return false;
    }
    if (noteHit(state, touch, 1, impact) == ImpactOutcome::Collapse)
        collapse(state, touch);
    return true;
}

bool mayJoin(const State& state, const Touch& touch) {
    return !isPassingThrough(state, touch) && (touch.isFixed() || !state.balls[touch.partner.index].asleep);
}

bool isSamePair(const Touch& a, const Touch& b) {
    if (a.ball == b.ball)
        return a.partner == b.partner;
    return !a.isFixed() && !b.isFixed() && a.ball == b.partner.index && b.ball == a.partner.index &&
           a.partner.image.x == -b.partner.image.x && a.partner.image.y == -b.partner.image.y;
}

bool touchesAnythingElse(State& state, const Touch& first) {
    // Inside a pile everything touches everything; there, hits go pair by pair.
    const bool inPile =
        state.balls[first.ball].packed && (first.isFixed() || state.balls[first.partner.index].packed);
    bool found = false;
    const auto look = [&](Index ball) {
        forEachTouch(
            state, ball, touchingGap(state, ball), [](Index) { return true; },
            [&](const Touch& touch) {
                found = found || (!isSamePair(touch, first) && mayJoin(state, touch));
            });
    };
    if (!inPile)
        look(first.ball);
    if (!inPile && !found && !first.isFixed())
        look(first.partner.index);
    return found;
}

void gatherTouching(State& state, const Touch& first, Group& group) {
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
        forEachTouch(state, ball, touchingGap(state, ball), isNew, [&](const Touch& touch) {
            if (!isSamePair(touch, first) && mayJoin(state, touch))
                group.link(touch);
        });
    }
}

ImpactOutcome bounceTogether(State& state, const Touch& first, std::vector<Index>& changed) {
    Group group(state);
    gatherTouching(state, first, group);
    const std::vector<SolverBody> before = group.bodies();
    const Waves waves = runWaves(state, group);
    const std::vector<SolverBody>& bodies = waves.bodies;
    for (std::size_t slot = 1; slot < bodies.size(); ++slot)
        if (slot <= (first.isFixed() ? 1U : 2U) || bodies[slot].velocity != before[slot].velocity)
            changed.push_back(group.members[slot - 1]);
    for (const Touch& hit : waves.hits) {
        state.restart(hit.ball);
        if (!hit.isFixed())
            state.restart(hit.partner.index);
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

void resolveImpact(State& state, Index ball, Partner partner) {
    const bool isFixed = partner.kind != Partner::Kind::Ball;
    const Touch touch = touchAt(state, ball, partner, state.now);

    if (tryLoneBounce(state, touch))
        return;

    ImpactOutcome outcome = ImpactOutcome::None;
    std::vector<Index> changed;
    if (touch.approach <= std::max(touch.noise, tuning::restingApproach * slowLimit(state, touch))) {
        hold(state, ball);
        if (!isFixed)
            hold(state, partner.index);
        outcome = ImpactOutcome::Rest;
    } else if (!isLasting(state, touch)) {
        outcome = touchesAnythingElse(state, touch) ? bounceTogether(state, touch, changed)
                                                    : bounceAlone(state, touch);
    }

    for (const Index shape : std::exchange(state.broken, {}))
        disturb(state, state.scenery.sweepAway(shape, state.now));
    if (outcome == ImpactOutcome::Rest)
        settleSmallIsland(state, ball);
    else if (outcome == ImpactOutcome::Collapse)
        collapse(state, touch);
    if (changed.empty()) {
        resume(state, ball);
        if (!isFixed)
            resume(state, partner.index);
    }
    for (const Index member : changed)
        resume(state, member);
}

} // namespace carom::balls
