// The joints' part in one step of an island.

#include "simulation/bodies/correction.h"
#include "simulation/joints/expansion.h"
#include "simulation/joints/joints.h"

#include <utility>

namespace carom::bodies {
namespace {

bool isStop(const Constraint& constraint) {
    return constraint.law == Constraint::Law::Stop;
}

bool hasAny(const State& state, const Island& island, bool (*test)(const Constraint&)) {
    return std::ranges::any_of(island.joints, [&](Index joint) {
        return std::ranges::any_of(state.links.at(joint).constraints, test);
    });
}

/// Takes off the joint on a mover that is under the most force, if that is too much or the joints are not
/// met.
bool tear(State& state, const Island& island, const Linkage& linkage, bool isMet) {
    std::optional<Index> tightest;
    double force = 0;
    double speed = 0;
    for (const Index joint : island.joints) {
        const Link& link = state.links.at(joint);
        for (const Constraint& constraint : link.constraints)
            if (!link.wall.isStill() && constraint.isHard() && std::abs(constraint.force) >= force) {
                tightest = joint;
                force = std::abs(constraint.force);
                speed = link.wallSpeed();
            }
    }
    if (!tightest)
        return false;
    double momentum = 0;
    for (const Index member : island.members)
        momentum += state.spec(member).mass *
                    (length(linkage.paths[state.bodies[member].slot].velocity) + speed + state.slowSpeed());
    if (isMet && force * state.tick() <= tuning::tearingForce * momentum)
        return false;
    const Link& link = state.links.at(*tightest);
    state.journal.tore(state.epoch + state.now, link.a, state.motionOf(link.a, state.now).position,
                       *link.obstacle(), *tightest);
    return detach(state, *tightest);
}

} // namespace

Linkage linkageOf(State& state, const Island& island) {
    Linkage linkage{state.now};
    if (island.joints.empty())
        return linkage;
    linkage.paths.resize(island.members.size() + 1);
    linkage.mobilities.resize(island.members.size() + 1);
    for (const Index member : island.members) {
        const Body& body = state.bodies[member];
        linkage.paths[body.slot] = body.path.at(state.now);
        linkage.paths[body.slot].curve = nullptr;
        linkage.mobilities[body.slot] = body.mobility;
    }
    linkage.ties = listOf(island.joints, [&](Index joint) {
        Link& link = state.links.at(joint);
        return Tie{&link, state.bodies[link.a].slot, link.b == noBody ? 0 : state.bodies[link.b].slot};
    });
    state.work += island.members.size() + 8 * island.joints.size();
    return linkage;
}

StopAllowance allowanceOf(const State& state, const Link& link, const Constraint& stop,
                          const LinkPose& pose) {
    const auto either = [&](const auto& test) {
        return test(state.bodies[link.a]) || (link.b != noBody && test(state.bodies[link.b]));
    };
    const Scales scales = state.scalesOf(link.a);
    const bool isLoaded = stop.force > 0;
    const bool isSettling = either([&](const Body& body) {
        return body.isPacked || body.heat.isRattling(state.now) || body.heat.busyUntil > state.now;
    });
    const double share = isSettling ? 1 : isLoaded ? tuning::pressedSpeed : tuning::restingSpeed;
    return {(isLoaded ? scales.slop() : tuning::simultaneousGap * scales.radius) + 16 * pose.noise,
            share * state.slowSpeed() +
                1e-14 * (taxicabLength(pose.twistA.linear) + taxicabLength(pose.twistB.linear))};
}

bool hitsStop(State& state, const Island& island) {
    bool hits = false;
    if (hasAny(state, island, isStop))
        linkageOf(state, island)
            .forEachConstraint(
                [&](const Tie& tie, const Constraint& constraint, const Gauge& gauge, const LinkPose& pose) {
                    if (!isStop(constraint) || state.bodies[tie.link->a].heat.busyUntil > state.now)
                        return;
                    const StopAllowance allowance = allowanceOf(state, *tie.link, constraint, pose);
                    hits = hits || (gauge.gap <= allowance.touch && gauge.rate < -allowance.slow);
                });
    return hits;
}

bool meetJoints(State& state, Island& island, Linkage& linkage, double step) {
    linkage.forEachConstraint(
        [&](const Tie& tie, Constraint& constraint, const Gauge& gauge, const LinkPose& pose) {
            constraint.isHeld = constraint.law == Constraint::Law::Rigid;
            if (isStop(constraint)) {
                const StopAllowance allowance = allowanceOf(state, *tie.link, constraint, pose);
                constraint.isHeld = gauge.gap <= allowance.touch && gauge.rate <= allowance.slow;
            } else if (constraint.law == Constraint::Law::Motor) {
                constraint.isHeld = std::abs(gauge.rate - tie.link->motorRate) <=
                                    1e-9 * (state.slowSpeed() + std::abs(gauge.rate));
            }
        });
    const std::vector<Path> before = linkage.paths;
    if (tear(state, island, linkage, meetPositions(linkage, tuning::movesPerStep).isMet()))
        return false;
    meetVelocities(linkage, step);
    state.work += std::exchange(linkage.work, 0);
    for (const Index member : island.members) {
        const Path& met = linkage.paths[state.bodies[member].slot];
        Path& path = state.restart(member);
        path.velocity = met.velocity;
        path.spin = met.spin;
    }
    displace(state, island, linkage.movesSince(before));
    for (const Index member : island.members)
        linkage.paths[state.bodies[member].slot] = state.bodies[member].path;
    return true;
}

std::optional<CurveStep> followCurves(State& state, const Island& island, Linkage linkage, double until) {
    if (std::ranges::any_of(linkage.ties, [](const Tie& tie) { return tie.link->longestPull > 0; }))
        return std::nullopt;
    std::vector<std::pair<Constraint*, bool>> wereHeld;
    for (const Tie& tie : linkage.ties)
        for (Constraint& constraint : tie.link->constraints)
            wereHeld.emplace_back(&constraint, constraint.isHeld);
    const Expansion expansion(linkage, state.stage->settings.gravity);
    state.work += linkage.work;
    const double accurate = expansion.accurateSpan(until - state.now, tuning::shortestSeries * state.tick());
    if (accurate == 0) {
        for (const auto& [constraint, wasHeld] : wereHeld)
            constraint->isHeld = wasHeld;
        return std::nullopt;
    }
    const double span = std::min(accurate, expansion.timeToChange(accurate));
    expansion.noteForces(span);
    for (const Index member : island.members) {
        Body& body = state.bodies[member];
        const Curve curve = expansion.curveOf(body.slot, span);
        body.path = {state.now,      curve.position[0], curve.position[1], curve.position[2] * 2,
                     curve.angle[0], curve.angle[1],    curve.angle[2] * 2};
        body.curve = curve.jerk > 0 || curve.spinJerk > 0 ? std::make_shared<const Curve>(curve) : nullptr;
        body.path.curve = body.curve.get();
    }
    return CurveStep{span == until - state.now ? until : std::min(state.now + span, until), span < accurate};
}

double nextStopOf(State& state, const Island& island, double until) {
    const auto isOpen = [](const Constraint& constraint) { return isStop(constraint) && !constraint.isHeld; };
    if (!hasAny(state, island, isOpen))
        return until;
    Linkage linkage = linkageOf(state, island);
    std::erase_if(linkage.ties,
                  [&](const Tie& tie) { return std::ranges::none_of(tie.link->constraints, isOpen); });
    const double span = Expansion(linkage).timeToStop(until - state.now, isOpen);
    state.work += linkage.work;
    return std::min(state.now + span, until);
}

} // namespace carom::bodies
