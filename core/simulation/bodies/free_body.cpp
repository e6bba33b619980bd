// Free-body diagrams, from the forces that the solver has found.

#include "simulation/bodies/free_body.h"

#include "simulation/joints/joints.h"

namespace carom::bodies {
namespace {

class FreeBody {
public:
    FreeBody(const State& state, Index body, double time)
        : state_(state), body_(body), time_(time), path_(state.bodies[body].path.at(time)) {}

    std::vector<Force> forces(std::span<const JointState> joints) && {
        const double mass = state_.spec(body_).mass;
        add(Force::Kind::Weight, path_.position, state_.stage->settings.gravity * mass);
        for (const Index pair : state_.bodies[body_].pairs)
            addContact(state_.pairs[pair]);
        const Index shape = state_.spec(body_).shape;
        std::vector<Vec2> pins;
        for (const JointState& joint : joints) {
            if (joint.a != shape && joint.b != shape)
                continue;
            const auto [own, other] =
                joint.a == shape ? std::pair(joint.from, joint.to) : std::pair(joint.to, joint.from);
            if (hasLength(joint.type))
                add(joint.type == Joint::Type::Spring ? Force::Kind::Spring : Force::Kind::Tension,
                    own - state_.stage->origin, unit(other - own) * joint.tension);
            else
                pins.push_back(joint.from - state_.stage->origin);
        }
        // By Newton's second law, the pins give what all the other forces leave of m a.
        Vec2 rest = path_.acceleration * mass;
        for (const Force& known : forces_)
            rest -= known.force;
        if (!pins.empty())
            add(Force::Kind::Joint, pins.size() == 1 ? pins[0] : path_.position, rest);
        return std::move(forces_);
    }

private:
    void add(Force::Kind kind, Vec2 point, Vec2 force) {
        if (force != Vec2{})
            forces_.push_back({kind, state_.spec(body_).shape, point + state_.stage->origin, force});
    }

    void addContact(const Pair& pair) {
        const Load& load = pair.load;
        if (!load.isPressed())
            return;
        const double pressed = load.forces[0] + load.forces[1];
        const Vec2 point = state_.bodies[pair.a].path.at(time_).position +
                           (load.arms[0] * load.forces[0] + load.arms[1] * load.forces[1]) / pressed;
        const Vec2 normal = pair.a == body_ ? load.normal : -load.normal;
        add(Force::Kind::Normal, point, normal * pressed);
        add(Force::Kind::Friction, point, perpendicular(normal) * load.friction);
    }

    const State& state_;
    Index body_;
    double time_;
    Path path_;
    std::vector<Force> forces_;
};

} // namespace

std::vector<Force> forcesOf(const State& state, double time) {
    const std::vector<JointState> joints = jointStatesOf(state, time, std::nullopt);
    std::vector<Force> all;
    for (Index body = 0; body < state.bodies.size(); ++body)
        if (!state.bodies[body].isGone)
            std::ranges::copy(FreeBody(state, body, time).forces(joints), std::back_inserter(all));
    return all;
}

} // namespace carom::bodies
