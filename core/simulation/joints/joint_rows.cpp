// As for contacts, the rows are those of the step's middle, and a row's speed drifts by d in half a step. A
// rigid row starts at the speed d, and is asked to end at -d. So its force does no work, and its gap changes
// only in the third order of the step H. The next step begins by closing that.
//
// A spring's impulse follows the mean ū of its first and its last speed, which keeps its energy from step to
// step at any stiffness k. With the damping c and the gap g:
//
//   λ = -H (k (g + H ū / 2) + c ū)
//
// A joint under the force F is also stiff sideways: F × arm against turning its body, and F / length against
// swinging. Those forces lag, and would shake a body whose frequency ω is too high for the step. Where ω H >
// 1, soft rows damp that shaking.

#include "simulation/joints/joint_rows.h"

#include "tuning.h"

namespace carom::bodies {
namespace {

/// Calls `visit(row, stiffness)` for each way in which a link's last force makes it stiff sideways. The
/// stiffness is a force for each px of the row.
template <class Visit>
void forEachSideways(const Tie& tie, const LinkPose& pose, Visit visit) {
    double force = 0;
    for (const Constraint& constraint : tie.link->constraints)
        force += constraint.measure == Constraint::Measure::Turn ? 0 : square(constraint.force);
    force = std::sqrt(force);
    if (force == 0)
        return;
    for (const auto& [slot, arm] : {std::pair(tie.a, length(pose.armA)), {tie.b, length(pose.armB)}})
        if (slot != 0 && arm > 0)
            visit(Row{.a = slot, .axis = {}, .armA = arm}, force / arm);
    if (const double span = length(pose.span);
        hasLength(tie.link->type) && span > 0 && tie.link->longestPull == 0) {
        const Vec2 axis = perpendicular(pose.span) / span;
        visit(Row{tie.a, tie.b, axis, cross(pose.armA, axis), cross(pose.armB, axis)}, force / span);
    }
}

/// By slot: about the square of the highest angular frequency at which the joints shake it.
std::vector<double> shakingOf(const Linkage& linkage, std::span<const LinkPose> poses) {
    std::vector<double> shaking(linkage.paths.size());
    for (std::size_t tie = 0; tie < poses.size(); ++tie)
        forEachSideways(linkage.ties[tie], poses[tie], [&](const Row& row, double stiffness) {
            for (const Index slot : {row.a, row.b})
                shaking[slot] += slot == 0 ? 0 : stiffness * linkage.giveOf(row);
        });
    return shaking;
}

std::vector<LinkPose> posesOf(const Linkage& linkage) {
    return listOf(linkage.ties, [&](const Tie& tie) { return linkage.poseOf(tie); });
}

/// How fast a link's rows turn, in radians a second.
double turningOf(const Link& link, const LinkPose& pose) {
    const bool isRail = link.type == Joint::Type::Rail;
    double rate = std::max(pose.armA == Vec2{} ? 0 : std::abs(pose.twistA.angular),
                           pose.armB == Vec2{} && !isRail ? 0 : std::abs(pose.twistB.angular));
    if (const Constraint& first = link.constraints[0];
        first.measure == Constraint::Measure::Length &&
        (first.isHeld || first.law == Constraint::Law::Spring)) {
        const Vec2 velocity = pose.twistA.linear - perpendicular(pose.armA) * pose.twistA.angular -
                              (pose.twistB.linear - perpendicular(pose.armB) * pose.twistB.angular);
        rate = std::max(rate, std::abs(cross(unit(pose.span), velocity)) / (length(pose.span) + pose.noise));
    }
    return rate;
}

/// Makes `row` that of a spring. `speed` is its speed at the step's start, and `scale` multiplies its
/// strength. Returns false if it has no force in this step.
bool makeSpring(Row& row, const Link& link, const Constraint& spring, double gap, double speed,
                double seconds, double scale) {
    // One that only pushes, and does not touch yet, counts its force from zero. It then adds no energy.
    const bool isApart = spring.most == 0 && gap < 0;
    const double steady = seconds * link.stiffness * (isApart ? gap / 2 : gap);
    const double drag = seconds * (link.stiffness * seconds / 2 + (isApart ? 0 : link.damping));
    // A pull goes by its last speed alone. That takes energy, but stills the shape at once.
    const double lastShare = link.longestPull > 0 ? 1 : 0.5;
    row.softness = 1 / (drag * lastShare * scale);
    row.target -= (steady / drag + (1 - lastShare) * speed) / lastShare;
    return std::isfinite(row.softness + row.target);
}

} // namespace

void addHeldRows(const Linkage& linkage, Problem& problem) {
    linkage.forEachConstraint([&](const Tie&, const Constraint& constraint, Gauge gauge, const LinkPose&) {
        if (!constraint.isHard() || !constraint.isHeld)
            return;
        gauge.row.target = gauge.wallSpeed;
        gauge.row.least = constraint.least;
        problem.rows.push_back(gauge.row);
    });
}

double smoothStepOf(const Linkage& linkage) {
    const std::vector<LinkPose> poses = posesOf(linkage);
    double step = tuning::shakePerStep / std::sqrt(std::ranges::max(shakingOf(linkage, poses)));
    for (std::size_t index = 0; index < poses.size(); ++index) {
        const Tie& tie = linkage.ties[index];
        const Link& link = *tie.link;
        step = std::min(step, tuning::turnPerStep / turningOf(link, poses[index]));
        if (link.type != Joint::Type::Spring || link.longestPull > 0)
            continue;
        const Gauge gauge = Linkage::gaugeOf(tie, poses[index], link.constraints[0]);
        const bool onlyPushes = link.constraints[0].most == 0;
        if (onlyPushes && gauge.gap * gauge.rate < 0)
            step = std::min(step, -gauge.gap / gauge.rate);
        if (!onlyPushes || gauge.gap >= 0)
            step =
                std::min(step, tuning::turnPerStep / std::sqrt(link.stiffness * linkage.giveOf(gauge.row)));
    }
    return step;
}

JointRows::JointRows(Linkage linkage, const JointPlan& plan, Problem& problem) {
    linkage.setTwists(problem.twists);
    const std::vector<LinkPose> poses = posesOf(linkage);
    const std::vector<double> shaking = shakingOf(linkage, poses);
    const double seconds = plan.seconds;
    // Where narrowMassGaps() has made a link's bodies lighter, its forces are weaker by as much.
    const auto lighteningOf = [&](Index slot) {
        return slot == 0 ? 0 : linkage.mobilities[slot].inverseMass / problem.mobilities[slot].inverseMass;
    };
    for (std::size_t index = 0; index < poses.size(); ++index) {
        const Tie& tie = linkage.ties[index];
        Link& link = *tie.link;
        const LinkPose& pose = poses[index];
        const LinkPose middle =
            linkage.poseOf(tie, std::min(seconds, tuning::followedTurn / turningOf(link, pose)) / 2);
        const double scale = std::max(lighteningOf(tie.a), lighteningOf(tie.b));
        const double limit = link.wall.isStill() ? infinity : plan.moverLimit;
        for (Constraint& constraint : link.constraints) {
            const Gauge now = Linkage::gaugeOf(tie, pose, constraint);
            const Gauge then = Linkage::gaugeOf(tie, middle, constraint);
            Row row = then.row;
            row.target = then.wallSpeed;
            row.impulse = constraint.force * seconds * scale;
            row.least = constraint.least * seconds * scale;
            row.most = constraint.most * seconds * scale;
            bool isTaken = true;
            if (constraint.isHard()) {
                row.target -= then.rate - now.rate;
                row.least = std::max(row.least, -limit);
                row.most = limit;
                isTaken = constraint.isHeld || plan.takesAllStops;
                if (!constraint.isHeld)
                    row.target -= std::max(now.gap + now.rate * seconds / 2, 0.0) / plan.toNextMiddle;
            } else if (constraint.law == Constraint::Law::Motor) {
                row.target += link.motorRate;
            } else {
                const double share =
                    link.longestPull > 0 ? std::min(link.longestPull / length(pose.span), 1.0) : 1;
                isTaken = makeSpring(row, link, constraint, now.gap * share, then.rate, seconds, scale);
            }
            // The two rows of a pin are solved as one.
            row.hasTwin = constraint.law == Constraint::Law::Rigid && constraint.way.x == 1 &&
                          link.type != Joint::Type::Rail && limit == infinity;
            owners_.push_back({&link, &constraint, problem.rows.size(), isTaken ? seconds * scale : 0});
            if (isTaken)
                problem.rows.push_back(row);
        }
        forEachSideways(tie, middle, [&](Row row, double stiffness) {
            const double excess = 1 - 1 / (std::max(shaking[row.a], shaking[row.b]) * square(seconds));
            row.softness = 1 / (stiffness * square(seconds) * excess * scale);
            row.least = -infinity;
            if (excess > 0 && std::isfinite(row.softness))
                problem.rows.push_back(row);
        });
    }
}

void JointRows::noteForces(const Problem& solved, double time) const {
    for (const Owner& owner : owners_) {
        owner.constraint->force =
            owner.impulsePerForce > 0 ? solved.rows[owner.row].impulse / owner.impulsePerForce : 0;
        if (hasLength(owner.link->type)) {
            owner.link->tension = {owner.constraint->force};
            owner.link->tensionSince = time;
        }
    }
}

} // namespace carom::bodies
