#include "simulation/stage.h"

#include "simulation/bodies/figure.h"
#include "spatial/curve_order.h"

#include <tuple>

namespace carom {
namespace {

/// The stage's origin: a round number near the balls, so that subtracting it is exact.
Vec2 originFor(const Scene& scene) {
    Box all = emptyBox;
    for (const Shape& shape : scene.shapes)
        if (isFree(shape))
            all = merged(all, bounds(shape.geometry));
    if (isEmpty(all))
        return {};
    const double size = longerSide(all) > 0 ? longerSide(all) : longerSide(scene.settings.world.box());
    const double step = std::ldexp(4096.0, std::ilogb(size));
    return Vec2{std::round(centreOf(all).x / step), std::round(centreOf(all).y / step)} * step;
}

std::vector<Index> bodiesByPlace(const Scene& scene, Vec2 origin) {
    struct Placed {
        Vec2 centre;
        Index shape;
    };
    std::vector<Placed> all;
    for (Index i = 0; i < scene.shapes.size(); ++i)
        if (isFree(scene.shapes[i]))
            all.push_back({motionOf(scene.shapes[i]).position, i});
    const auto key = [&](const Placed& one) {
        return std::tie(one.centre.x, one.centre.y, scene.shapes[one.shape].id);
    };
    std::sort(all.begin(), all.end(), [&](const Placed& a, const Placed& b) { return key(a) < key(b); });
    const auto boxOf = [&](const Placed& one) { return boxAround(one.centre - origin, 0); };
    return listOf(curveOrder(listOf(all, boxOf)), [&](Index rank) { return all[rank].shape; });
}

Random randomFor(const Shape& body, std::int64_t seed, double startTime) {
    Random random(static_cast<std::uint64_t>(seed));
    random.mixIn(std::bit_cast<std::uint64_t>(startTime));
    for (const char letter : body.id)
        random.mixIn(static_cast<unsigned char>(letter));
    return random;
}

/// The smallest radius that is not a speck's.
double smallestWithoutSpecks(std::vector<double> radii) {
    assert(!radii.empty());
    const auto usual = radii.begin() + static_cast<std::ptrdiff_t>(radii.size() / tuning::ballsForSpeck);
    std::nth_element(radii.begin(), usual, radii.end());
    double smallest = *usual;
    for (const double radius : radii)
        smallest = radius * tuning::speckRatio < *usual ? smallest : std::min(smallest, radius);
    return smallest;
}

BodySpec bodySpecOf(const Stage& stage, const Shape& shape, Index index, const Random& random) {
    const MassData mass = massOf(shape);
    BodySpec spec{index,
                  motionOf(shape),
                  mass.reach,
                  mass.mass,
                  materialOf(shape),
                  stage.rules.numberOf(shape.layer),
                  shape.sensor,
                  random};
    spec.start.position -= stage.origin;
    spec.isSticky = shape.sticky;
    if (shape.body) {
        spec.figure = std::make_shared<const Figure>(figureOf(shape.geometry));
        spec.radius = spec.figure->depth;
        spec.inverseSpinMass = shape.body->turns ? square(spec.radius) / mass.inertia : 0;
    } else if (spec.radius > 1e-24 * longerSide(stage.world)) {
        spec.inverseSpinMass = 1 / (std::get<Ball>(shape.geometry).inertia * spec.mass);
    } else { // With no radius at all, a ball could not tell which side of a line it is on.
        spec.radius = 1e-12 * longerSide(stage.world);
    }
    return spec;
}

} // namespace

Stage::Stage(const Scene& scene, double start, const SceneryState& before, Mutability mutability,
             std::span<const JointState> stuck)
    : startTime(start), settings(scene.settings.simulation), origin(originFor(scene)),
      world(shifted(scene.settings.world.box(), -origin)), emitter(emitterOf(scene.settings)),
      hasRespawns(respawns(settings.edges)), rules(scene.settings.layers), startsFree(scene.shapes.size()),
      shapeCount(static_cast<Index>(scene.shapes.size())), isRough(carom::isRough(settings)),
      isRoughWithoutBodies(isRough) {
    for (const Shape& shape : scene.shapes)
        noteShape(shape);
    emitter.position -= origin;

    std::vector<double> radii;
    for (const Index index : bodiesByPlace(scene, origin)) {
        const Shape& shape = scene.shapes[index];
        sceneOrder.push_back({index, static_cast<Index>(bodies.size())});
        startsFree[index] = true;
        const BodySpec& body =
            bodies.emplace_back(bodySpecOf(*this, shape, index, randomFor(shape, settings.seed, start)));
        if (body.hasSize())
            radii.push_back(body.radius);
        largestRadius = std::max(largestRadius, body.radius);
        hasBallMaterials = hasBallMaterials || body.material != Material{};
    }
    std::ranges::sort(sceneOrder, {}, &Listed::shape);

    const std::vector<JoinedShapes> joined = joinedShapesOf(scene);
    for (Index joint = 0; joint < joined.size(); ++joint)
        joints.push_back(specOf(joint, filledIn(scene.settings.joints[joint], joined[joint], scene.shapes),
                                joined[joint]));
    std::ranges::sort(joints, {}, [](const JointSpec& spec) -> const std::string& { return spec.joint.id; });
    for (const JointState& weld : stuck) {
        joints.push_back(specOf(static_cast<Index>(joints.size()),
                                {.type = weld.type, .from = weld.from, .to = weld.from}, {weld.a, weld.b}));
        joints.back().isStuck = true;
    }
    hasOnlyBalls = hasOnlyBalls && joints.empty();

    double rounding = 0;
    double fastestTurning = 0;
    bool hasMovers = !before.travels.empty() || !before.hits.empty() || !scene.settings.input.empty();
    for (const Shape& shape : scene.shapes) {
        if (!isFree(shape) && (shape.sensor || !std::holds_alternative<Point>(shape.geometry)))
            rounding = std::max(rounding, length(shape.rounding));
        if (shape.drive && !shape.sensor)
            fastestTurning = std::max(fastestTurning, turningSpeed(*shape.drive));
        hasMovers = hasMovers || bodyTypeOf(shape) == BodyType::Driven;
    }
    fitScales(std::move(radii), fastestTurning);
    if (bodies.empty() && !hasMovers && mutability == Mutability::Fixed)
        return;
    // Far from zero, the file's own numbers are rounded more coarsely than any tolerance.
    const double seam =
        std::min(scene.settings.collision.tolerance + 2 * rounding, tuning::slop * smallestRadius) +
        4e-16 * length(origin);
    const Vec2 period{isPeriodic(0) ? sizeOf(world).x : 0, isPeriodic(1) ? sizeOf(world).y : 0};
    scenery = Scenery(scene, rules, {origin, world, period, 2 * largestRadius, seam}, before);
}

void Stage::fitScales(std::vector<double> radii, double fastestTurning) {
    if (radii.empty())
        radii.push_back(longerSide(world) / 1000);
    smallestRadius = std::ranges::min(radii);
    scales = {smallestWithoutSpecks(std::move(radii))};
    assert(smallestRadius > 0 && smallestRadius <= scales.radius);
    // A ball must not fall more than the slop between two ticks. Table drag shortens the tick just as gravity
    // does.
    const double pull = length(settings.gravity) + settings.drag;
    while (pull * square(scales.tick()) / 2 > scales.slop() &&
           scales.ticksPerSecond < tuning::maxTicksPerSecond)
        scales.ticksPerSecond *= 2;
    while (fastestTurning * scales.tick() > tuning::turnPerTick &&
           scales.ticksPerSecond < tuning::maxTicksForTurning)
        scales.ticksPerSecond *= 2;
}

void Stage::noteShape(const Shape& shape) {
    hasOnlyBalls = hasOnlyBalls && !shape.body && !shape.sticky;
    hasRespawns = hasRespawns || shape.pocket == Pocket::Respawn;
    isRough = isRough || carom::isRough(shape);
    isRoughWithoutBodies = isRoughWithoutBodies || (carom::isRough(shape) && !isFree(shape));
}

void Stage::addBody(Index body, const Shape& shape) {
    assert(body <= bodies.size() && isFree(shape));
    Random random = randomFor(shape, settings.seed, startTime);
    random.mixIn(shapeCount); // An added ball need not have an id to seed it.
    bodies.resize(std::max<std::size_t>(bodies.size(), body + 1));
    const BodySpec& spec = bodies[body] = bodySpecOf(*this, shape, shapeCount, random);
    if (sceneOrder.size() > 2 * bodies.size())
        std::erase_if(sceneOrder,
                      [this](Listed listed) { return bodies[listed.body].shape != listed.shape; });
    sceneOrder.push_back({shapeCount++, body});
    if (spec.hasSize())
        smallestRadius = std::min(smallestRadius, spec.radius);
    // The grid is laid out anew whenever `largestRadius` grows. With room to spare, that is rare even if each
    // new ball is a little larger than the last.
    if (spec.radius > largestRadius)
        largestRadius = std::max(spec.radius, tuning::radiusGrowth * largestRadius);
    hasBallMaterials = hasBallMaterials || spec.material != Material{};
}

JointSpec Stage::specOf(Index number, Joint filled, const JoinedShapes& shapes) const {
    *filled.from -= origin;
    *filled.to -= origin;
    return {number, std::move(filled), shapes};
}

std::optional<Index> Stage::bodyOf(Index shape) const {
    const auto found = std::ranges::lower_bound(sceneOrder, shape, {}, &Listed::shape);
    return found != sceneOrder.end() && found->shape == shape && bodies[found->body].shape == shape
               ? std::optional(found->body)
               : std::nullopt;
}

double Stage::roomAt(Side side, Vec2 centre, double radius) const {
    const double inside = distanceInside(world, side, centre);
    switch (settings.edges[side]) {
    case EdgeMode::Bounce:
        // A ball that is too wide for two bouncing sides is held midway between them.
        if (settings.edges[opposite(side)] == EdgeMode::Bounce)
            radius = std::min(radius, along(sizeOf(world), axisOf(side)) / 2);
        return inside - radius;
    case EdgeMode::Periodic:
        return inside;
    case EdgeMode::Open:
        return infinity;
    case EdgeMode::Wrap:
    case EdgeMode::Remove:
    case EdgeMode::Respawn:
        break;
    }
    return inside + radius;
}

Vec2 Stage::jumpFrom(Side side, double radius) const {
    assert(settings.edges[side] == EdgeMode::Wrap || settings.edges[side] == EdgeMode::Periodic);
    const double span = along(sizeOf(world), axisOf(side));
    return inward(side) * (settings.edges[side] == EdgeMode::Periodic ? span : span + 2 * radius);
}

Vec2 Stage::respawnVelocity(Random& random) const {
    return {random.between(emitter.vx[0], emitter.vx[1]), random.between(emitter.vy[0], emitter.vy[1])};
}

std::size_t Stage::bytes() const {
    return sizeof(Stage) + bodies.size() * (sizeof(BodySpec) + sizeof(Listed)) +
           joints.size() * sizeof(JointSpec) + startsFree.size() / 8 + scenery.bytes() +
           scenery.sharedBytes();
}

Overlap deepestOverlap(const Stage& stage, const Scenery& scenery, double time, Index body, Vec2 centre) {
    const BodySpec& spec = stage.bodies[body];
    Overlap deepest;
    scenery.forEachSolidNear({centre, spec.radius}, time, false, [&](const PlacedSolid& placed) {
        if (!stage.rules.meet(spec.layer, placed.solid->layer))
            return;
        const Separation found = separationFromOutline(placed, {centre, spec.radius});
        if (-found.distance > deepest.depth)
            deepest = {-found.distance, found.normal, placed};
    });
    return deepest;
}

} // namespace carom
