#include "simulation/joints/link.h"

namespace carom::bodies {
namespace {

using Law = Constraint::Law;
using Measure = Constraint::Measure;

/// `sign` is -1 if the joint's ends are exchanged, which reverses its angles.
void addHingeExtras(const Joint& joint, double sign, Link& link) {
    const double pxPerDegree = radiansPerDegree * link.size;
    if (joint.limits) {
        const auto [low, high] = *joint.limits;
        if (low == high)
            return link.constraints.push_back({Measure::Turn, Law::Rigid, sign, sign * low * pxPerDegree});
        link.constraints.push_back({Measure::Turn, Law::Stop, sign, sign * low * pxPerDegree, {}, 0});
        link.constraints.push_back({Measure::Turn, Law::Stop, -sign, sign * high * pxPerDegree, {}, 0});
    }
    if (joint.motor && joint.motor->torque > 0) {
        const double most = joint.motor->torque / link.size;
        link.constraints.push_back({Measure::Turn, Law::Motor, sign, 0, {}, -most, most});
        link.motorSpeed = joint.motor->spin * pxPerDegree;
        link.key = keyNamed(joint.motor->key);
        link.reverseKey = keyNamed(joint.motor->reverseKey);
    }
}

} // namespace

void Link::press(KeySet keys) {
    const int way = ((keys & key) != 0 ? 1 : 0) - ((keys & reverseKey) != 0 ? 1 : 0);
    motorRate = (key | reverseKey) == 0 ? motorSpeed : motorSpeed * way;
}

Link linkOf(const Joint& joint, LinkEnd a, LinkEnd b) {
    assert(a.body != noBody || b.body != noBody);
    Link link{.type = joint.type, .isSwapped = a.body == noBody};
    Vec2 from = *joint.from;
    Vec2 to = *joint.to;
    if (link.isSwapped) {
        std::swap(a, b);
        std::swap(from, to);
    }
    link.a = a.body;
    link.b = b.body;
    link.wall = b.body == noBody ? b.path : Path{};
    link.armA = unrotated(from - a.path.position, a.path.turn());
    link.armB = unrotated(to - b.path.position, b.path.turn());
    link.turn = b.path.angle - a.path.angle;
    link.size = std::max(a.reach, b.reach);
    const Constraint noTurn{Measure::Turn};
    const Constraint alongX{Measure::Offset, Law::Rigid, 1, 0, {1, 0}};
    const Constraint alongY{Measure::Offset, Law::Rigid, 1, 0, {0, 1}};
    switch (joint.type) {
    case Joint::Type::Rod:
        link.constraints = {{Measure::Length, Law::Rigid, -1, *joint.length}};
        break;
    case Joint::Type::String:
        link.constraints = {{Measure::Length, Law::Stop, -1, *joint.length, {}, 0}};
        link.restitution = joint.restitution;
        break;
    case Joint::Type::Spring:
        link.constraints = {
            {Measure::Length, Law::Spring, -1, *joint.length, {}, -infinity, joint.pushOnly ? 0 : infinity}};
        link.stiffness = joint.stiffness;
        link.damping = joint.damping;
        break;
    case Joint::Type::Hinge:
        link.constraints = {alongX, alongY};
        addHingeExtras(joint, link.isSwapped ? -1 : 1, link);
        break;
    case Joint::Type::Weld:
        link.constraints = {alongX, alongY, noTurn};
        break;
    case Joint::Type::Rail:
        link.constraints = {
            {Measure::Offset, Law::Rigid, 1, 0, unrotated(perpendicular(unit(joint.axis)), b.path.turn())},
            noTurn};
        break;
    }
    return link;
}

LinkPose::LinkPose(const Link& link, const Path& pathA, const Path& pathB)
    : twistA{pathA.velocity, pathA.omega()}, twistB{pathB.velocity, pathB.omega()},
      armA(link.armA == Vec2{} ? Vec2{} : rotated(link.armA, pathA.turn())),
      armB(link.armB == Vec2{} ? Vec2{} : rotated(link.armB, pathB.turn())), endA(pathA.position + armA),
      span((pathA.position - pathB.position) + (armA - armB)),
      facing(link.type == Joint::Type::Rail ? pathB.turn() : Vec2{1, 0}),
      turn((pathA.angle - pathB.angle + link.turn) * radiansPerDegree) {
    const double lever = link.size + taxicabLength(armA) + taxicabLength(armB);
    const double turns = 1 + (std::abs(pathA.angle) + std::abs(pathB.angle)) * radiansPerDegree;
    noise = 5e-16 * (taxicabLength(pathA.position) + taxicabLength(pathB.position) + lever * turns);
}

Gauge gaugeOf(const Link& link, const LinkPose& pose, const Constraint& constraint) {
    double value = link.size * pose.turn;
    Row row{.axis = {}, .armA = constraint.sign * link.size, .armB = constraint.sign * link.size};
    if (constraint.measure != Measure::Turn) {
        const bool isLength = constraint.measure == Measure::Length;
        const Vec2 way = isLength ? unit(pose.span) : rotated(constraint.way, pose.facing);
        value = isLength ? length(pose.span) : dot(way, pose.span);
        row.axis = way * constraint.sign;
        row.armA = cross(pose.armA, row.axis);
        row.armB = cross(link.type == Joint::Type::Rail ? pose.armB + pose.span : pose.armB, row.axis);
    }
    return {constraint.sign * (value - constraint.rest), row.speed(pose.twistA, pose.twistB), row,
            link.b == noBody ? -row.speed({}, pose.twistB) : 0};
}

double springForceOf(const Link& link, const Constraint& spring, const Gauge& gauge) {
    if (spring.most == 0 && gauge.gap < 0)
        return 0;
    return std::min(-(link.stiffness * gauge.gap + link.damping * gauge.rate), spring.most);
}

} // namespace carom::bodies
