#include "simulation/bodies/island.h"

#include <utility>

namespace carom::bodies {
namespace {

/// A contact point and its normal, `lead` seconds on. The point keeps its place beside the corner that makes
/// it.
struct Anchor {
    Vec2 normal;
    Vec2 armA; ///< From each centre of mass to the point.
    Vec2 armB;
};

Anchor anchorOf(const Contact& contact, const ContactPoint& point, double lead) {
    Anchor anchor{contact.normal, point.corner - contact.a.position, point.corner - contact.b.position};
    if (lead > 0) {
        if (point.turnRate != 0)
            anchor.normal = unit(contact.normal - perpendicular(contact.normal) * (point.turnRate * lead));
        const Vec2 velocity = (point.isCornerOfA ? contact.a : contact.b).velocityAt(point.corner);
        anchor.armA += (velocity - contact.a.velocity) * lead;
        anchor.armB += (velocity - contact.b.velocity) * lead;
    }
    anchor.armA += anchor.normal * point.offset;
    anchor.armB += anchor.normal * point.offset;
    return anchor;
}

ContactRow rowAt(const State& state, const Contact& contact, const ContactPoint& point, double lead,
                 bool isNormal) {
    const Pair& pair = state.pairs[contact.pair];
    const auto rowAfter = [&](double seconds) {
        const Anchor anchor = anchorOf(contact, point, seconds);
        const Vec2 axis = isNormal ? anchor.normal : perpendicular(anchor.normal);
        // A disc's normal passes through its centre, whatever rounding says.
        const auto armOf = [&](Index body, Vec2 arm) {
            return isNormal && body != noBody && state.bodies[body].isDisc ? 0 : cross(arm, axis);
        };
        return Row{state.bodies[pair.a].slot, pair.wall ? 0 : state.bodies[pair.b].slot, axis,
                   armOf(pair.a, anchor.armA), armOf(pair.b, anchor.armB)};
    };
    const auto speedOf = [&](const Row& row) {
        return dot(row.axis, contact.a.velocity - contact.b.velocity) + row.armA * contact.a.omega() -
               row.armB * contact.b.omega();
    };
    ContactRow result{rowAfter(lead)};
    if (pair.wall)
        result.wallSpeed = dot(result.row.axis, contact.b.velocity) + result.row.armB * contact.b.omega();
    if (lead > 0)
        result.drift = speedOf(result.row) - speedOf(rowAfter(0));
    return result;
}

} // namespace

Island gather(State& state, Index body, const std::function<std::optional<Contact>(Index pair)>& link) {
    const std::uint64_t visit = ++state.visit;
    Island island;
    const auto join = [&](Index index) {
        if (index != noBody && std::exchange(state.bodies[index].visit, visit) != visit) {
            island.members.push_back(index);
            state.bodies[index].slot = static_cast<Index>(island.members.size());
        }
    };
    join(body);
    for (std::size_t member = 0; member < island.members.size(); ++member) {
        for (const Index number : state.bodies[island.members[member]].joints)
            if (Link& joint = state.links.at(number); std::exchange(joint.visit, visit) != visit) {
                island.joints.push_back(number);
                join(joint.otherThan(island.members[member]));
            }
        for (const Index index : state.bodies[island.members[member]].pairs) {
            Pair& pair = state.pairs[index];
            if (std::exchange(pair.visit, visit) == visit)
                continue;
            if (const std::optional<Contact> contact = link(index)) {
                join(pair.otherThan(island.members[member]));
                if (contact->count > 0)
                    island.contacts.push_back(*contact);
            }
        }
    }
    return island;
}

Problem problemOf(const State& state, const Island& island) {
    Problem problem;
    problem.joints = island.joints.size();
    problem.mobilities.resize(island.members.size() + 1);
    problem.twists.resize(island.members.size() + 1);
    for (const Index body : island.members) {
        const Path path = state.bodies[body].path.at(state.now);
        problem.mobilities[state.bodies[body].slot] = state.bodies[body].mobility;
        problem.twists[state.bodies[body].slot] = {path.velocity, path.omega()};
    }
    return problem;
}

double topSpeedOf(const State& state, const Island& island) {
    double speed = 0;
    for (const Index index : island.members) {
        const Body& body = state.bodies[index];
        const Path path = body.path.at(state.now);
        speed = std::max(speed, length(path.velocity) + std::abs(path.omega()) * body.reach);
    }
    for (const Contact& contact : island.contacts)
        if (state.pairs[contact.pair].isWithMover())
            speed = std::max(speed, length(contact.b.velocityAt(contact.all[0].corner)));
    for (const Index joint : island.joints)
        speed = std::max(speed, state.links.at(joint).wallSpeed());
    return speed;
}

double moverLimitOf(const State& state, const Island& island, double speed) {
    double mass = 0;
    for (const Index body : island.members)
        mass += state.spec(body).mass;
    return tuning::moverStrength * mass * speed;
}

ContactRow normalRow(const State& state, const Contact& contact, const ContactPoint& point, double lead) {
    return rowAt(state, contact, point, lead, true);
}

ContactRow frictionRow(const State& state, const Contact& contact, double lead) {
    // The point that carries most, or else the nearer one.
    const auto weightOf = [](const ContactPoint& point) { return std::pair(point.force, -point.gap); };
    const bool isSecond = contact.count > 1 && weightOf(contact.all[1]) > weightOf(contact.all[0]);
    return rowAt(state, contact, contact.all[isSecond ? 1 : 0], lead, false);
}

} // namespace carom::bodies
