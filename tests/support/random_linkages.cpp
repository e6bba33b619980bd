#include "support/random_linkages.h"

#include "scene/joint.h"
#include "support/random_scenes.h"
#include "text/text.h"

namespace carom::test {
namespace {

bool chance(Random& random, double share) {
    return random.between(0, 1) < share;
}

Vec2 pointAround(Random& random, Vec2 centre, double distance) {
    return centre + direction(random.between(0, 360)) * random.between(0, distance);
}

Joint randomJoint(Random& random, const Shape& a, const Shape* b) {
    using Type = Joint::Type;
    constexpr std::array types{Type::Rod,   Type::Rod,   Type::String, Type::String, Type::Spring,
                               Type::Hinge, Type::Hinge, Type::Hinge,  Type::Weld,   Type::Rail};
    Joint joint{.type = types[random.next() % types.size()], .a = a.id, .b = b ? b->id : ""};
    const Vec2 own = centreOfMass(a);
    const Vec2 other =
        b ? centreOfMass(*b) : own + direction(random.between(180, 360)) * random.between(40, 150);
    if (!hasLength(joint.type)) {
        joint.from = pointAround(random, (own + other) / 2, 10);
        joint.axis = direction(random.between(0, 360));
        if (joint.type == Type::Hinge && chance(random, 0.3))
            joint.limits = {-random.between(0, 90), random.between(0, 90)};
        return joint;
    }
    joint.from = chance(random, 0.5) ? own : pointAround(random, own, 12);
    joint.to = chance(random, 0.5) ? other : pointAround(random, other, 12);
    const double drawn = length(*joint.from - *joint.to);
    if (joint.type == Type::String) {
        joint.length = drawn * (chance(random, 0.5) ? 1 : random.between(1, 1.5));
        joint.restitution = std::array{0.0, 0.0, 0.5, 1.0}[random.next() % 4];
    } else if (joint.type == Type::Spring) {
        joint.length = drawn * random.between(0.8, 1.2);
        joint.stiffness = massOf(a).mass * std::pow(10.0, random.between(0, 3));
        joint.damping = chance(random, 0.5) ? 0 : massOf(a).mass * random.between(0, 5);
        joint.pushOnly = chance(random, 0.25);
    }
    return joint;
}

} // namespace

Scene linkageScene(std::uint64_t seed) {
    Random random(seed);
    Scene scene;
    SimulationSettings& simulation = scene.settings.simulation;
    simulation.gravity = {0, chance(random, 0.8) ? 980.0 : 0};
    simulation.restitution = std::array{0.0, 0.3, 0.8, 1.0}[random.next() % 4];
    simulation.friction = std::array{0.0, 0.3, 0.6, 1.2}[random.next() % 4];
    const double massRange = chance(random, 0.25) ? 3 : 1;
    const double speed = chance(random, 0.5) ? 0 : 400;
    const std::size_t columns = 1 + random.next() % 6;
    const std::size_t count = columns * (1 + random.next() % 5);
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t row = index / columns;
        const Vec2 centre{200 + 70 * static_cast<double>(index % columns),
                          170 + 70 * static_cast<double>(row)};
        const double mass = std::pow(10.0, random.between(0, massRange));
        const Vec2 velocity = pointAround(random, {}, speed);
        Shape shape{concat("s", index), Ball{centre, random.between(6, 22), velocity, mass}};
        if (chance(random, 0.6)) {
            shape.geometry = outlineWithin(random, centre, random.between(14, 28));
            shape.body = RigidBody{mass, velocity, random.between(-speed, speed), chance(random, 0.95)};
        }
        shape.sticky = chance(random, 0.08);
        scene.shapes.push_back(std::move(shape));
    }
    for (int peg = 0; peg < 3; ++peg)
        scene.shapes.push_back({concat("peg", peg), outlineWithin(random, {150.0 + 250 * peg, 540}, 45)});
    const double density = random.between(0.3, 0.9);
    std::vector<Joint>& joints = scene.settings.joints;
    for (std::size_t index = 0; index < count; ++index) {
        const Shape& shape = scene.shapes[index];
        if (index % columns > 0 && chance(random, density))
            joints.push_back(randomJoint(random, shape, &scene.shapes[index - 1]));
        if (index >= columns && chance(random, density / 2))
            joints.push_back(randomJoint(random, shape, &scene.shapes[index - columns]));
        if (joints.empty() || chance(random, 0.1))
            joints.push_back(randomJoint(
                random, shape, chance(random, 0.7) ? nullptr : &scene.shapes[count + random.next() % 3]));
    }
    assignIds(joints);
    return scene;
}

Scene losslessLinkageScene(std::uint64_t seed) {
    Scene scene = linkageScene(seed);
    scene.settings.simulation.gravity = {0, 980};
    scene.settings.simulation.edges.modes.fill(EdgeMode::Open);
    scene.settings.layers = {{.name = "apart", .ignores = {"apart"}}};
    for (Shape& shape : scene.shapes) {
        shape.layer = "apart";
        if (isFree(shape))
            setMotionInPlace(shape, {});
    }
    for (Joint& joint : scene.settings.joints) {
        joint.limits.reset();
        joint.damping = 0;
        joint.type = joint.type == Joint::Type::String ? Joint::Type::Spring : joint.type;
        joint.stiffness = std::max(joint.stiffness, 10.0);
    }
    return scene;
}

Scene powered(Scene scene, std::uint64_t seed) {
    Random random(seed + 77);
    for (Joint& joint : scene.settings.joints)
        if (joint.type == Joint::Type::Hinge && chance(random, 0.5))
            joint.motor = Motor{random.between(-720, 720), std::pow(10.0, random.between(3, 8)),
                                chance(random, 0.5) ? "right" : ""};
    for (Shape& shape : scene.shapes)
        if (!isFree(shape) && chance(random, 0.6))
            shape.drive = chance(random, 0.5)
                              ? Drive{.kind = Drive::Kind::Spin, .spin = random.between(-400, 400)}
                              : Drive{.kind = Drive::Kind::Shuttle,
                                      .offset = pointAround(random, {}, 100),
                                      .period = 1.3};
    for (int step = 1; step <= 12; ++step) {
        Input& input = scene.settings.input.emplace_back(Input{step * 0.23});
        if (step % 3 == 0) {
            input.keys = step % 2 == 0 ? std::vector<std::string>{} : std::vector<std::string>{"right"};
            continue;
        }
        input.pull = "s0";
        input.grip = pointAround(random, {}, 10);
        if (chance(random, 0.7))
            input.to = pointAround(random, {400, 300}, 400);
    }
    return scene;
}

Scene bridgeScene(int planks, int boxes) {
    constexpr double plank = 20;
    constexpr double endSlope = 20; // Degrees.
    Scene scene{{.world = {-100, -300, plank * planks + 200, plank * planks / 4 + 400},
                 .simulation = {.gravity = {0, 980}, .restitution = 0.1, .friction = 0.6}}};
    Vec2 end;
    std::vector<Shape> load;
    for (int index = 0; index < planks; ++index) {
        const double slope = endSlope * (1 - (2.0 * index + 1) / planks);
        const Vec2 centre = end + direction(slope) * (plank / 2);
        scene.shapes.push_back({.id = concat("plank", index),
                                .geometry = Rect{centre.x - plank / 2, centre.y - 3, plank, 6, slope},
                                .body = RigidBody{}});
        scene.settings.joints.push_back({.type = Joint::Type::Hinge,
                                         .a = concat("plank", index),
                                         .b = index > 0 ? concat("plank", index - 1) : "",
                                         .from = end});
        end += direction(slope) * plank;
        if (index * boxes / planks != (index + 1) * boxes / planks)
            load.push_back({.id = concat("box", index),
                            .geometry = Rect{centre.x - 10, centre.y - 30 - index % 7 * 4, 20, 20},
                            .body = RigidBody{}});
    }
    scene.settings.joints.push_back({.type = Joint::Type::Hinge, .a = scene.shapes.back().id, .from = end});
    assignIds(scene.settings.joints);
    scene.shapes.insert(scene.shapes.end(), load.begin(), load.end());
    return scene;
}

double widestOpening(const Scene& scene, const Simulation& simulation) {
    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    double widest = 0;
    for (const JointState& joint : simulation.joints()) {
        if (joint.type == Joint::Type::Spring || joint.type == Joint::Type::Rail)
            continue;
        const double drawn =
            hasLength(joint.type)
                ? *filledIn(scene.settings.joints[joint.joint], joined[joint.joint], scene.shapes).length
                : 0;
        widest = std::max(widest, joint.type == Joint::Type::String ? joint.length - drawn
                                                                    : std::abs(joint.length - drawn));
    }
    return widest;
}

} // namespace carom::test
