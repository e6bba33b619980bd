#include "bench/peers.h"

#include "geometry/shapes.h"

#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

namespace carom::bench {

/// Half the thickness of the walls around the world, so that no ball is pressed through one.
constexpr double halfWall = 20;

std::vector<BallState> playInChipmunk(benchmark::State& state, const Scene& scene, ChipmunkSettings chosen) {
    const SimulationSettings& settings = scene.settings.simulation;
    cpSpace* space = cpSpaceNew();
    cpSpaceSetGravity(space, {settings.gravity.x, settings.gravity.y});
    if (chosen.hashCell > 0)
        cpSpaceUseSpatialHash(space, chosen.hashCell, static_cast<int>(10 * scene.shapes.size()));
    if (settings.restitution < 1)
        cpSpaceSetSleepTimeThreshold(space, 0.5);
    std::vector<cpShape*> shapes;
    std::vector<std::pair<Index, cpBody*>> bodies;
    const auto add = [&](cpShape* shape) {
        cpShapeSetElasticity(shape, std::sqrt(settings.restitution)); // It multiplies the two sides'.
        shapes.push_back(cpSpaceAddShape(space, shape));
    };
    cpBody* ground = cpSpaceGetStaticBody(space);
    const std::array<Vec2, 4> frame = corners(rectOf(grown(scene.settings.world.box(), halfWall)));
    for (std::size_t i = 0; i < 4; ++i)
        add(cpSegmentShapeNew(ground, {frame[i].x, frame[i].y}, {frame[(i + 1) % 4].x, frame[(i + 1) % 4].y},
                              halfWall));
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Geometry& geometry = scene.shapes[index].geometry;
        const Box box = bounds(geometry);
        if (const auto* ball = std::get_if<Ball>(&geometry)) {
            cpBody* body =
                bodies.emplace_back(index, cpSpaceAddBody(space, cpBodyNew(ball->mass, INFINITY))).second;
            cpBodySetPosition(body, {ball->centre.x, ball->centre.y});
            cpBodySetVelocity(body, {ball->velocity.x, ball->velocity.y});
            add(cpCircleShapeNew(body, ball->radius, cpvzero));
        } else if (const auto* circle = std::get_if<Circle>(&geometry)) {
            add(cpCircleShapeNew(ground, circle->radius, {circle->centre.x, circle->centre.y}));
        } else {
            add(cpBoxShapeNew2(ground, cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y), 0));
        }
    }
    while (state.KeepRunning())
        for (int step = 0; step < chosen.substeps; ++step)
            cpSpaceStep(space, 1.0 / 60 / chosen.substeps);

    std::vector<BallState> balls;
    balls.reserve(bodies.size());
    for (const auto& [index, body] : bodies)
        balls.push_back({index,
                         {cpBodyGetPosition(body).x, cpBodyGetPosition(body).y},
                         {cpBodyGetVelocity(body).x, cpBodyGetVelocity(body).y}});
    cpSpaceFree(space);
    for (cpShape* shape : shapes)
        cpShapeFree(shape);
    for (const auto& entry : bodies)
        cpBodyFree(entry.second);
    return balls;
}

std::vector<BallState> playInBox2d(benchmark::State& state, const Scene& scene, Box2dSettings chosen) {
    const SimulationSettings& settings = scene.settings.simulation;
    const auto metres = [&](double length) { return static_cast<float>(length / chosen.pixelsInMetre); };
    const auto inMetres = [&](Vec2 v) { return b2Vec2(metres(v.x), metres(v.y)); };
    const auto inPixels = [&](b2Vec2 v) { return Vec2{v.x, v.y} * chosen.pixelsInMetre; };
    b2World world(inMetres(settings.gravity));
    world.SetContinuousPhysics(chosen.bullets);
    world.SetAllowSleeping(settings.restitution < 1);
    const auto attach = [&](b2Body* body, const b2Shape& shape) {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = 0;
        fixture.restitution = static_cast<float>(settings.restitution);
        if (settings.restitution == 1) // Its usual threshold calms a pile, but would drain a gas.
            fixture.restitutionThreshold = 0;
        body->CreateFixture(&fixture);
    };
    const b2BodyDef still;
    b2Body* ground = world.CreateBody(&still);
    const auto attachBox = [&](const Box& box) {
        b2PolygonShape rect;
        rect.SetAsBox(metres(sizeOf(box).x / 2), metres(sizeOf(box).y / 2), inMetres(centreOf(box)), 0);
        attach(ground, rect);
    };
    const std::array<Vec2, 4> frame = corners(rectOf(grown(scene.settings.world.box(), halfWall)));
    for (std::size_t i = 0; i < 4; ++i)
        attachBox(grown(boxAround(frame[i], frame[(i + 1) % 4]), halfWall));
    std::vector<std::pair<Index, b2Body*>> bodies;
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Geometry& geometry = scene.shapes[index].geometry;
        const Box box = bounds(geometry);
        b2CircleShape circle;
        circle.m_radius = metres(sizeOf(box).x / 2);
        if (const auto* ball = std::get_if<Ball>(&geometry)) {
            b2BodyDef moving;
            moving.type = b2_dynamicBody;
            moving.position = inMetres(ball->centre);
            moving.linearVelocity = inMetres(ball->velocity);
            moving.fixedRotation = true;
            moving.bullet = chosen.bullets;
            b2Body* body = bodies.emplace_back(index, world.CreateBody(&moving)).second;
            attach(body, circle);
            const b2MassData mass{static_cast<float>(ball->mass), {0, 0}, 0};
            body->SetMassData(&mass);
        } else if (std::holds_alternative<Circle>(geometry)) {
            circle.m_p = inMetres(centreOf(box));
            attach(ground, circle);
        } else {
            attachBox(box);
        }
    }
    world.Step(0, 8, 3); // It finds its first pairs.
    while (state.KeepRunning())
        world.Step(1.0F / 60, 8, 3);
    return listOf(bodies, [&](const std::pair<Index, b2Body*>& entry) {
        return BallState{entry.first, inPixels(entry.second->GetPosition()),
                         inPixels(entry.second->GetLinearVelocity())};
    });
}

} // namespace carom::bench
