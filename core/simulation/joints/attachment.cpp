// Makes and ends links, and keeps them in line with the scenery and the player.

#include "scene/limits.h"
#include "simulation/bodies/steps.h"
#include "simulation/joints/joints.h"

#include <utility>

namespace carom::bodies {
namespace {

/// The link of a player's pull has this number, which no joint reaches.
constexpr Index pullNumber = std::numeric_limits<Index>::max();

template <class Follows>
std::vector<Index> reachedFrom(State& state, Index body, Follows follows) {
    const std::uint64_t visit = state.bodies[body].visit = ++state.visit;
    std::vector<Index> reached{body};
    for (std::size_t next = 0; next < reached.size(); ++next)
        for (const Index joint : state.bodies[reached[next]].joints) {
            const Link& link = state.links.at(joint);
            if (const Index other = link.otherThan(reached[next]);
                other != noBody && follows(link) && std::exchange(state.bodies[other].visit, visit) != visit)
                reached.push_back(other);
        }
    state.work += reached.size();
    return reached;
}

std::vector<Index> weldedTo(State& state, Index body) {
    return reachedFrom(state, body, [](const Link& link) { return link.type == Joint::Type::Weld; });
}

Path pathOf(const Scenery::Frame& frame) {
    const Leg& leg = frame.leg;
    return {leg.start, frame.pivot + leg.offset, leg.velocity, {}, leg.angle, leg.spin};
}

bool hasStuck(const State& state, Index body) {
    return std::ranges::any_of(state.bodies[body].joints,
                               [&](Index joint) { return state.links.at(joint).isStuck; });
}

/// After a link has come or gone: renews what depends on it, and wakes its bodies.
void respondTo(State& state, const Link& link) {
    std::vector<Index> changed{link.a};
    if (link.type == Joint::Type::Weld && link.b != noBody) {
        changed = weldedTo(state, link.a);
        for (const Index body : changed)
            state.bodies[body].weldedBody = state.visit;
    }
    for (const Index body : {link.a, link.b})
        if (body != noBody)
            state.bodies[body].isSticky = state.spec(body).isSticky && !hasStuck(state, body);
    for (const Index body : changed)
        if (!hasLength(link.type) && !isEmpty(state.bodies[body].room.box)) {
            findNeighbours(state, body);
            wake(state, body);
        }
    for (const Index body : {link.a, link.b})
        if (body != noBody)
            wake(state, body);
}

void insert(State& state, Index number, Link link) {
    for (const Index body : {link.a, link.b})
        if (body != noBody)
            state.bodies[body].joints.push_back(number);
    respondTo(state, state.links.emplace(number, std::move(link)).first->second);
}

JointState jointStateOf(const State& state, Index number, const Link& link, double time) {
    const LinkPose pose(link, state.bodies[link.a].path.at(time),
                        (link.b == noBody ? link.wall : state.bodies[link.b].path).at(time));
    JointState joint{number, link.type, link.shapes.a, link.shapes.b, pose.endA + state.stage->origin};
    joint.to = joint.from - pose.span;
    if (link.isSwapped)
        std::swap(joint.from, joint.to);
    joint.length = length(pose.span);
    joint.isStuck = link.isStuck;
    if (const Constraint& first = link.constraints[0]; first.law == Constraint::Law::Spring) {
        const Gauge gauge = gaugeOf(link, pose, first);
        joint.tension = springForceOf(link, first, gauge) + 0.0;
        joint.energy = link.stiffness * square(first.most == 0 ? std::max(gauge.gap, 0.0) : gauge.gap) / 2;
    } else if (hasLength(link.type)) {
        joint.tension = std::max(jetAt(link.tension, time - link.tensionSince).value, first.least) + 0.0;
    }
    return joint;
}

} // namespace

void attach(State& state, const JointSpec& spec) {
    bool isGone = false;
    Scenery::Frame frame;
    const auto endOn = [&](std::optional<Index> shape) -> LinkEnd {
        if (const std::optional<Index> body = shape ? state.stage->bodyOf(*shape) : std::nullopt) {
            isGone = isGone || state.bodies[*body].isGone;
            return {*body, state.bodies[*body].path.at(state.now), state.bodies[*body].reach};
        }
        if (shape) {
            isGone = isGone || !state.scenery.has(*shape);
            frame = state.scenery.frameOf(*shape);
        }
        return {noBody, pathOf(frame).at(state.now)};
    };
    const LinkEnd a = endOn(spec.shapes.a);
    const LinkEnd b = endOn(spec.shapes.b);
    if (isGone || (a.body == noBody && b.body == noBody))
        return;
    Link link = linkOf(spec.joint, a, b);
    link.shapes = spec.shapes;
    link.isStuck = spec.isStuck;
    link.drawnEnd = link.armB + frame.drawnPivot;
    link.press(state.scenery.keys());
    insert(state, spec.number, std::move(link));
}

void requireRoomFor(State& state, const JoinedShapes& shapes) {
    if (state.links.size() >= limits::joints || state.nextJoint == pullNumber)
        throw Error(concat("a simulation holds at most ", limits::joints, " joints"));
    std::vector<Index> joints;
    for (const Index shape : {shapes.a, shapes.b.value_or(shapes.a)})
        if (const std::optional<Index> body = state.stage->bodyOf(shape))
            for (const Index linked : linkedTo(state, *body))
                joints.insert(joints.end(), state.bodies[linked].joints.begin(),
                              state.bodies[linked].joints.end());
    if (withoutRepeats(std::move(joints)).size() >= limits::linkageJoints)
        throw Error(concat("a linkage holds at most ", limits::linkageJoints, " joints"));
}

bool detach(State& state, Index joint) {
    const auto entry = state.links.extract(joint);
    if (!entry)
        return false;
    for (const Index body : {entry.mapped().a, entry.mapped().b})
        if (body != noBody)
            std::erase(state.bodies[body].joints, joint);
    respondTo(state, entry.mapped());
    return true;
}

void detachAll(State& state, Index body) {
    while (!state.bodies[body].joints.empty())
        detach(state, state.bodies[body].joints.back());
}

bool arePinned(const State& state, Index a, Index b) {
    if (state.bodies[a].joints.size() > state.bodies[b].joints.size())
        std::swap(a, b);
    const Body& body = state.bodies[a];
    return (body.weldedBody != 0 && body.weldedBody == state.bodies[b].weldedBody) ||
           std::ranges::any_of(body.joints, [&](Index joint) {
               const Link& link = state.links.at(joint);
               return !hasLength(link.type) && link.otherThan(a) == b;
           });
}

bool isPinnedTo(const State& state, Index body, Index obstacle) {
    return std::ranges::any_of(state.bodies[body].joints, [&](Index joint) {
        const Link& link = state.links.at(joint);
        return !hasLength(link.type) && link.obstacle() == obstacle;
    });
}

std::vector<Index> linkedTo(State& state, Index body) {
    return reachedFrom(state, body, [](const Link&) { return true; });
}

bool isAnchored(const State& state, std::span<const Index> bodies) {
    return std::ranges::any_of(bodies, [&](Index body) {
        return std::ranges::any_of(state.bodies[body].joints,
                                   [&](Index joint) { return state.links.at(joint).b == noBody; });
    });
}

void followScenery(State& state) {
    std::vector<Index> loose;
    for (auto& [number, link] : state.links) {
        const double motorRate = link.motorRate;
        link.press(state.scenery.keys());
        if (link.motorRate != motorRate)
            wake(state, link.a);
        const std::optional<Index> obstacle = link.obstacle();
        if (obstacle && !state.scenery.has(*obstacle))
            loose.push_back(number);
        if (!obstacle || !state.scenery.has(*obstacle))
            continue;
        const Scenery::Frame frame = state.scenery.frameOf(*obstacle);
        const Path before = link.wall.at(state.now);
        link.wall = pathOf(frame);
        link.armB = link.drawnEnd - frame.drawnPivot;
        const Path after = link.wall.at(state.now);
        link.turn += 360 * std::round((after.angle - before.angle) / 360); // A course drops whole turns.
        if (after.position != before.position || after.velocity != before.velocity ||
            after.spin != before.spin)
            wake(state, link.a);
    }
    state.work += state.links.size();
    for (const Index joint : loose)
        detach(state, joint);
}

/// The pull is a spring toward the pointer, which is just damped enough not to overshoot.
void pull(State& state, const RunInput& input) {
    detach(state, pullNumber);
    const std::optional<Index> body = state.stage->bodyOf(input.shape);
    if (!input.to || !body || state.bodies[*body].isGone)
        return;
    double mass = 0;
    for (const Index one : linkedTo(state, *body))
        mass += state.spec(one).mass;
    const Body& held = state.bodies[*body];
    Link link{.type = Joint::Type::Spring,
              .a = *body,
              .armA = rotated(input.grip, direction(held.baseAngle)),
              .armB = *input.to - state.stage->origin,
              .size = held.reach,
              .stiffness = mass * square(tuning::pullFrequency),
              .damping = 2 * mass * tuning::pullFrequency,
              .longestPull = tuning::longestPull * longerSide(state.stage->world)};
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}})
        link.constraints.push_back({Constraint::Measure::Offset, Constraint::Law::Spring, 1, 0, way});
    insert(state, pullNumber, std::move(link));
}

std::vector<JointState> jointStatesOf(const State& state, double time, std::optional<Index> only) {
    std::vector<JointState> joints;
    for (auto entry = state.links.lower_bound(only.value_or(0));
         entry != state.links.end() && entry->first != pullNumber &&
         entry->first == only.value_or(entry->first);
         ++entry)
        joints.push_back(jointStateOf(state, entry->first, entry->second, time));
    return joints;
}

} // namespace carom::bodies
