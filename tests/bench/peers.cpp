#include "bench/peers.h"

#include "geometry/convex_parts.h"
#include "scene/body.h"
#include "scene/drive.h"
#include "scene/joint.h"

#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

namespace carom::bench {
namespace {

/// A shape as any engine takes it.
struct PeerBody {
    BodyType type = BodyType::Fixed;
    std::vector<Piece> pieces{}; ///< Measured from `start.position`.
    Motion start{};
    MassData mass{};             ///< With an infinite inertia if it does not turn.
    std::vector<Motion> steps{}; ///< For a mover: the velocity and spin that take it through each step.
};

/// The scene's shapes in their order, and then four walls around the world. Those are thick, so that nothing
/// is pressed through one.
std::vector<PeerBody> peerBodiesOf(const Scene& scene, std::int64_t steps, double seconds) {
    std::vector<PeerBody> bodies = listOf(scene.shapes, [&](const Shape& shape) {
        PeerBody body{bodyTypeOf(shape), {}, shape.drive ? Motion{pivotOf(shape)} : motionOf(shape)};
        body.pieces = convexPartsOf(translated(shape.geometry, -body.start.position)).pieces;
        if (isFree(shape))
            body.mass = massOf(shape);
        if (!shape.body && scene.settings.simulation.friction == 0)
            body.mass.inertia = infinity;
        if (!shape.drive)
            return body;
        Simulation alone({scene.settings, {shape}});
        for (std::int64_t step = 1; step <= steps; ++step) {
            const ObstacleState from = alone.obstacles().at(0);
            alone.advanceTo(static_cast<double>(step) * seconds);
            const ObstacleState to = alone.obstacles().at(0);
            body.steps.push_back(
                {{}, 0, (to.offset - from.offset) / seconds, (to.angle - from.angle) / seconds});
        }
        return body;
    });
    constexpr double halfWall = 20;
    const std::array<Vec2, 4> frame = corners(rectOf(grown(scene.settings.world.box(), halfWall)));
    for (std::size_t i = 0; i < 4; ++i)
        bodies.push_back(
            {.pieces =
                 convexPartsOf(rectOf(grown(boxAround(frame[i], frame[(i + 1) % 4]), halfWall))).pieces});
    return bodies;
}

/// Calls `hinge(a, b, point)` for each joint, with the indices of its PeerBody. A wall stands for the world.
template <class Hinge>
void forEachHinge(const Scene& scene, Hinge hinge) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    for (std::size_t joint = 0; joint < joined.size(); ++joint)
        hinge(joined[joint].a, joined[joint].b.value_or(scene.shapes.size()),
              *scene.settings.joints[joint].from);
}

/// The states of the free shapes. `motionAt(index)` gives a peer's, in px and radians.
template <class MotionAt>
std::vector<BodyState> peerStatesOf(const Scene& scene, MotionAt motionAt) {
    std::vector<BodyState> states;
    for (Index shape = 0; shape < scene.shapes.size(); ++shape)
        if (isFree(scene.shapes[shape])) {
            const Motion motion = motionAt(shape);
            states.push_back({shape, motion.position, motion.velocity, motion.spin / radiansPerDegree,
                              motion.angle / radiansPerDegree});
        }
    return states;
}

cpVect cpOf(Vec2 v) {
    return {v.x, v.y};
}

cpShape* chipmunkShapeOf(cpBody* body, const Piece& piece) {
    const std::vector<cpVect> core = listOf(piece.core, cpOf);
    return core.size() == 1   ? cpCircleShapeNew(body, piece.radius, core[0])
           : core.size() == 2 ? cpSegmentShapeNew(body, core[0], core[1], piece.radius)
                              : cpPolyShapeNew(body, static_cast<int>(core.size()), core.data(),
                                               cpTransformIdentity, piece.radius);
}

} // namespace

std::vector<BodyState> playInChipmunk(benchmark::State& state, const Scene& scene, ChipmunkSettings chosen) {
    const SimulationSettings& settings = scene.settings.simulation;
    const double seconds = 1.0 / 60 / chosen.substeps;
    cpSpace* space = cpSpaceNew();
    cpSpaceSetGravity(space, cpOf(settings.gravity));
    if (chosen.hashCell > 0)
        cpSpaceUseSpatialHash(space, chosen.hashCell, static_cast<int>(10 * scene.shapes.size()));
    if (settings.restitution < 1)
        cpSpaceSetSleepTimeThreshold(space, 0.5);
    const auto setTwist = [](cpBody* body, const Motion& motion) {
        cpBodySetVelocity(body, cpOf(motion.velocity));
        cpBodySetAngularVelocity(body, motion.spin * radiansPerDegree);
    };
    const std::vector<PeerBody> peers = peerBodiesOf(scene, state.max_iterations * chosen.substeps, seconds);
    std::vector<cpShape*> shapes;
    std::vector<cpBody*> bodies;
    std::vector<std::size_t> movers;
    for (const PeerBody& peer : peers) {
        cpBody* body = cpSpaceGetStaticBody(space);
        if (peer.type == BodyType::Driven)
            movers.push_back(bodies.size());
        if (peer.type != BodyType::Fixed) {
            body = cpSpaceAddBody(space, peer.type == BodyType::Free
                                             ? cpBodyNew(peer.mass.mass, peer.mass.inertia)
                                             : cpBodyNewKinematic());
            cpBodySetPosition(body, cpOf(peer.start.position));
            setTwist(body, peer.start);
        }
        bodies.push_back(body);
        for (const Piece& piece : peer.pieces) {
            cpShape* shape = chipmunkShapeOf(body, piece);
            cpShapeSetElasticity(shape, std::sqrt(settings.restitution)); // It multiplies the two sides'.
            cpShapeSetFriction(shape, std::sqrt(settings.friction));
            shapes.push_back(cpSpaceAddShape(space, shape));
        }
    }
    std::vector<cpConstraint*> hinges;
    forEachHinge(scene, [&](Index a, Index b, Vec2 point) {
        hinges.push_back(cpSpaceAddConstraint(space, cpPivotJointNew(bodies[a], bodies[b], cpOf(point))));
        cpConstraintSetCollideBodies(hinges.back(), cpFalse);
    });
    for (std::size_t done = 0; state.KeepRunning();)
        for (int step = 0; step < chosen.substeps; ++step, ++done) {
            for (const std::size_t mover : movers)
                setTwist(bodies[mover], peers[mover].steps[done]);
            cpSpaceStep(space, seconds);
        }

    std::vector<BodyState> states = peerStatesOf(scene, [&](Index shape) {
        const cpVect position = cpBodyGetPosition(bodies[shape]);
        const cpVect velocity = cpBodyGetVelocity(bodies[shape]);
        return Motion{{position.x, position.y},
                      cpBodyGetAngle(bodies[shape]),
                      {velocity.x, velocity.y},
                      cpBodyGetAngularVelocity(bodies[shape])};
    });
    std::erase(bodies, cpSpaceGetStaticBody(space));
    cpSpaceFree(space);
    std::ranges::for_each(hinges, cpConstraintFree);
    std::ranges::for_each(shapes, cpShapeFree);
    std::ranges::for_each(bodies, cpBodyFree);
    return states;
}

std::vector<BodyState> playInBox2d(benchmark::State& state, const Scene& scene, Box2dSettings chosen) {
    const SimulationSettings& settings = scene.settings.simulation;
    const auto metres = [&](double length) { return static_cast<float>(length / chosen.pixelsInMetre); };
    const auto inMetres = [&](Vec2 v) { return b2Vec2(metres(v.x), metres(v.y)); };
    const auto inPixels = [&](b2Vec2 v) { return Vec2{v.x, v.y} * chosen.pixelsInMetre; };
    b2World world(inMetres(settings.gravity));
    world.SetContinuousPhysics(chosen.bullets);
    world.SetAllowSleeping(settings.restitution < 1);
    const auto attach = [&](b2Body* body, const Piece& piece) {
        const std::vector<b2Vec2> core = listOf(piece.core, inMetres);
        b2CircleShape circle;
        b2EdgeShape edge;
        b2PolygonShape polygon;
        b2Shape* shape = &circle;
        circle.m_p = core[0];
        if (core.size() == 2) {
            edge.SetTwoSided(core[0], core[1]);
            shape = &edge;
        } else if (core.size() > 2) {
            polygon.Set(core.data(), static_cast<int>(core.size()));
            shape = &polygon;
        }
        shape->m_radius += metres(piece.radius);
        b2FixtureDef fixture;
        fixture.shape = shape;
        fixture.friction = static_cast<float>(settings.friction);
        fixture.restitution = static_cast<float>(settings.restitution);
        if (settings.restitution == 1) // Its usual threshold calms a pile, but would drain a gas.
            fixture.restitutionThreshold = 0;
        body->CreateFixture(&fixture);
    };
    const auto setTwist = [&](b2Body* body, const Motion& motion) {
        body->SetLinearVelocity(inMetres(motion.velocity));
        body->SetAngularVelocity(static_cast<float>(motion.spin * radiansPerDegree));
    };
    const b2BodyDef still;
    b2Body* ground = world.CreateBody(&still);
    const std::vector<PeerBody> peers = peerBodiesOf(scene, state.max_iterations, 1.0 / 60);
    std::vector<b2Body*> bodies;
    std::vector<std::size_t> movers;
    for (const PeerBody& peer : peers) {
        b2BodyDef moving;
        moving.type = peer.type == BodyType::Free ? b2_dynamicBody : b2_kinematicBody;
        moving.position = inMetres(peer.start.position);
        moving.fixedRotation = peer.mass.inertia == infinity;
        moving.bullet = chosen.bullets;
        if (peer.type == BodyType::Driven)
            movers.push_back(bodies.size());
        b2Body* body = bodies.emplace_back(peer.type == BodyType::Fixed ? ground : world.CreateBody(&moving));
        for (const Piece& piece : peer.pieces)
            attach(body, piece);
        const b2MassData mass{static_cast<float>(peer.mass.mass),
                              {0, 0},
                              moving.fixedRotation ? 0 : metres(metres(peer.mass.inertia))};
        body->SetMassData(&mass);
        setTwist(body, peer.start);
    }
    forEachHinge(scene, [&](Index a, Index b, Vec2 point) {
        b2RevoluteJointDef hinge;
        hinge.Initialize(bodies[a], bodies[b], inMetres(point));
        world.CreateJoint(&hinge);
    });
    world.Step(0, 8, 3); // It finds its first pairs.
    for (std::size_t done = 0; state.KeepRunning(); ++done) {
        for (const std::size_t mover : movers)
            setTwist(bodies[mover], peers[mover].steps[done]);
        world.Step(1.0F / 60, 8, 3);
    }
    return peerStatesOf(scene, [&](Index shape) {
        const b2Body& body = *bodies[shape];
        return Motion{inPixels(body.GetPosition()), body.GetAngle(), inPixels(body.GetLinearVelocity()),
                      body.GetAngularVelocity()};
    });
}

} // namespace carom::bench
