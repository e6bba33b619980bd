// Casts and moves among 100,000 shapes. Each contender gets the same shapes one by one, and the same queries.

#include "bench/bench.h"
#include "geometry/shapes.h"
#include "simulation/random.h"
#include "support/workloads.h"

#include <carom/shape_set.h>

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>

namespace carom::bench {
namespace {

constexpr int queriedShapes = 100'000;
constexpr std::size_t castsInARow = 20'000;
constexpr double bodyRadius = 4;

enum class Caster { Ray, Disc, Square };

Geometry casterAt(Caster caster, Vec2 at) {
    return caster == Caster::Square ? Geometry(rectOf(boxAround(at, bodyRadius))) : Circle{at, bodyRadius};
}

/// The scatter with every rect turned, and every circle made a triangle.
Scene turnedScatter(int count) {
    Scene scene = test::scatter(count);
    Random random(2);
    for (Shape& shape : scene.shapes) {
        const double angle = random.between(0, 360);
        if (const auto* circle = std::get_if<Circle>(&shape.geometry))
            shape.geometry = Polygon{listOf(std::array{0, 120, 240}, [&](int corner) {
                return circle->centre + direction(angle + corner) * circle->radius;
            })};
        else
            std::get<Rect>(shape.geometry).rotation = angle;
    }
    return scene;
}

struct Bump {
    double time = 1;
    Vec2 normal{};
};

/// The peers have no move-and-slide. This is the least that a game would write: no seams, slopes or sensors.
template <class Peer>
Vec2 slideByCasts(const Peer& peer, Vec2 from, Vec2 move) {
    constexpr double skin = 0.02;
    Vec2 offset;
    for (int round = 0; round < 4; ++round) {
        const Bump bump = peer.cast(Caster::Disc, from + offset, move);
        offset += move * bump.time + bump.normal * skin;
        if (bump.time == 1)
            break;
        move = (move - bump.normal * dot(move, bump.normal)) * (1 - bump.time);
    }
    return offset;
}

class CaromCasts {
public:
    explicit CaromCasts(const Scene& scene) : set(scene) {}

    Bump cast(Caster caster, Vec2 from, Vec2 move) const {
        const auto hit =
            caster == Caster::Ray ? set.castRay(from, move) : set.castShape(casterAt(caster, from), move);
        return hit ? Bump{hit->time, hit->normal} : Bump{};
    }
    Vec2 slide(Vec2 from, Vec2 move) const { return set.moveAndSlide(Circle{from, bodyRadius}, move).offset; }

    ShapeSet set;
};

b2Vec2 inBox2d(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

b2AABB inBox2d(const Box& box) {
    return {inBox2d(box.min), inBox2d(box.max)};
}

/// Its tree alone, without a world. A pixel is a metre, which keeps the tree's margins small.
class Box2dCasts {
public:
    explicit Box2dCasts(const Scene& scene) {
        for (const Shape& shape : scene.shapes) {
            if (const auto* circle = std::get_if<Circle>(&shape.geometry)) {
                auto round = std::make_unique<b2CircleShape>();
                round->m_p = inBox2d(circle->centre);
                round->m_radius = static_cast<float>(circle->radius);
                shapes_.push_back(std::move(round));
            } else {
                auto polygon = std::make_unique<b2PolygonShape>();
                const auto points =
                    listOf(skeletonOf(shape.geometry).points, [](Vec2 v) { return inBox2d(v); });
                polygon->Set(points.data(), static_cast<int>(points.size()));
                shapes_.push_back(std::move(polygon));
            }
            tree_.CreateProxy(inBox2d(bounds(shape.geometry)), shapes_.back().get());
        }
    }

    Bump cast(Caster caster, Vec2 from, Vec2 move) const {
        Search search{tree_, {}, from, move};
        if (caster == Caster::Ray) {
            tree_.RayCast(&search, {inBox2d(from), inBox2d(from + move), 1});
            return search.first;
        }
        const b2AABB box = inBox2d(boxAround(from, bodyRadius));
        const std::array corners{box.lowerBound, b2Vec2{box.upperBound.x, box.lowerBound.y}, box.upperBound,
                                 b2Vec2{box.lowerBound.x, box.upperBound.y}};
        const b2Vec2 centre = inBox2d(from);
        if (caster == Caster::Disc)
            search.input.proxyB.Set(&centre, 1, bodyRadius);
        else
            search.input.proxyB.Set(corners.data(), 4, 0);
        tree_.Query(&search, search.reach());
        return search.first;
    }
    Vec2 slide(Vec2 from, Vec2 move) const { return slideByCasts(*this, from, move); }

private:
    struct Search {
        const b2DynamicTree& tree;
        Bump first;
        Vec2 from;
        Vec2 move;
        b2ShapeCastInput input{{}, {}, {{0, 0}, b2Rot(0)}, {{0, 0}, b2Rot(0)}, inBox2d(move)};

        b2AABB reach() const { return inBox2d(grown(boxAround(from, from + move * first.time), bodyRadius)); }
        const b2Shape* shapeOf(int32 proxy) const { return static_cast<b2Shape*>(tree.GetUserData(proxy)); }

        // NOLINTNEXTLINE(readability-identifier-naming): Box2D's name, like the next.
        float RayCastCallback(const b2RayCastInput& ray, int32 proxy) {
            b2RayCastOutput hit;
            if (!shapeOf(proxy)->RayCast(&hit, ray, input.transformA, 0))
                return ray.maxFraction;
            first = {hit.fraction, {hit.normal.x, hit.normal.y}};
            return hit.fraction;
        }
        bool QueryCallback(int32 proxy) { // NOLINT(readability-identifier-naming)
            if (!b2TestOverlap(tree.GetFatAABB(proxy), reach()))
                return true;
            input.proxyA.Set(shapeOf(proxy), 0);
            if (b2ShapeCastOutput hit; b2ShapeCast(&hit, &input) && hit.lambda < first.time)
                first = {hit.lambda, {hit.normal.x, hit.normal.y}};
            return true;
        }
    };

    std::vector<std::unique_ptr<b2Shape>> shapes_;
    b2DynamicTree tree_;
};

/// Static shapes in a hash with cells of `Cell` pixels or, for 0, in an optimised tree.
template <int Cell>
class ChipmunkCasts {
public:
    explicit ChipmunkCasts(const Scene& scene) {
        if (Cell > 0)
            cpSpaceUseSpatialHash(space_.get(), Cell, 10 * queriedShapes);
        cpBody* ground = cpSpaceGetStaticBody(space_.get());
        for (const Shape& shape : scene.shapes) {
            const Skeleton skeleton = skeletonOf(shape.geometry);
            const auto points = listOf(skeleton.points, [](Vec2 v) { return cpv(v.x, v.y); });
            cpShape* made = points.size() == 1 ? cpCircleShapeNew(ground, skeleton.radius, points[0])
                                               : cpPolyShapeNewRaw(ground, static_cast<int>(points.size()),
                                                                   points.data(), 0);
            shapes_.emplace_back(cpSpaceAddShape(space_.get(), made), cpShapeFree);
        }
        if (Cell == 0)
            cpBBTreeOptimize(space_->staticShapes);
    }

    /// Its own query with a radius looks only at the shapes along the thin line, and so misses hits. A thick
    /// one therefore asks for a box. It cannot cast a square.
    Bump cast(Caster caster, Vec2 from, Vec2 move) const {
        struct Search {
            cpVect from;
            cpVect to;
            cpSegmentQueryInfo first;
        } search{cpv(from.x, from.y), cpv(from.x + move.x, from.y + move.y), {nullptr, {}, {}, 1}};
        const Box reach = grown(boxAround(from, from + move), bodyRadius);
        const auto test = [](cpShape* shape, void* data) {
            Search& own = *static_cast<Search*>(data);
            if (cpSegmentQueryInfo hit;
                cpShapeSegmentQuery(shape, own.from, own.to, bodyRadius, &hit) && hit.alpha < own.first.alpha)
                own.first = hit;
        };
        if (caster == Caster::Ray)
            cpSpaceSegmentQueryFirst(space_.get(), search.from, search.to, 0, CP_SHAPE_FILTER_ALL,
                                     &search.first);
        else
            cpSpaceBBQuery(space_.get(), {reach.min.x, reach.min.y, reach.max.x, reach.max.y},
                           CP_SHAPE_FILTER_ALL, test, &search);
        return {search.first.alpha, {search.first.normal.x, search.first.normal.y}};
    }
    Vec2 slide(Vec2 from, Vec2 move) const { return slideByCasts(*this, from, move); }

private:
    std::vector<std::unique_ptr<cpShape, void (*)(cpShape*)>> shapes_; // They outlive the space.
    std::unique_ptr<cpSpace, void (*)(cpSpace*)> space_{cpSpaceNew(), cpSpaceFree};
};

using MakeScene = Scene (*)(int);

/// Keeps the contender that was made last, so that a row's repetitions share it.
template <class Contender>
const Contender& contenderIn(MakeScene make) {
    static std::pair<MakeScene, std::shared_ptr<Contender>> last;
    if (last.first != make)
        last = {make, std::make_shared<Contender>(make(queriedShapes))};
    return *last.second;
}

/// Each begins in the open, near a shape that is drawn at random, and goes in any direction.
std::vector<std::pair<Vec2, Vec2>> randomMoves(const ShapeSet& set, double distance) {
    Random random(3);
    const std::vector<ShapeHandle> shapes = set.handles();
    std::vector<std::pair<Vec2, Vec2>> moves;
    while (moves.size() < castsInARow) {
        const Vec2 near = centreOf(bounds(set.geometry(shapes[random.next() % shapes.size()])));
        const Vec2 from = near + direction(random.between(0, 360)) * random.between(0, 40);
        if (set.findIn(boxAround(from, bodyRadius + 0.1)).empty())
            moves.emplace_back(from, direction(random.between(0, 360)) * distance);
    }
    return moves;
}

/// Without a caster, it slides.
template <class Contender>
void timeCasts(benchmark::State& state, MakeScene make, std::optional<Caster> caster, double distance) {
    const auto& exact = contenderIn<CaromCasts>(make);
    const auto& contender = contenderIn<Contender>(make);
    const auto moves = randomMoves(exact.set, distance);
    std::vector<Vec2> offsets(moves.size());
    while (state.KeepRunning())
        for (std::size_t i = 0; i < moves.size(); ++i) {
            const auto [from, move] = moves[i];
            offsets[i] =
                caster ? move * contender.cast(*caster, from, move).time : contender.slide(from, move);
        }
    double wrong = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const auto [from, move] = moves[i];
        wrong += caster ? length(move * exact.cast(*caster, from, move).time - offsets[i]) > 0.1
                        : !exact.set.findOverlapping(Circle{from + offsets[i], bodyRadius - 0.1}).empty();
    }
    if (!caster || !std::is_same_v<Contender, CaromCasts>)
        state.counters[caster ? "over 0.1 px from Carom" : "over 0.1 px deep"] = wrong;
}

/// One frame in which every shape moves, at a velocity of its own of up to 120 px/s along each axis.
template <class Move, class Finish>
void timeMoves(benchmark::State& state, const Move& move, const Finish& finish) {
    Random random(4);
    std::vector<Vec2> steps(queriedShapes);
    for (Vec2& step : steps)
        step = {random.between(-2, 2), random.between(-2, 2)};
    while (state.KeepRunning()) {
        for (std::size_t i = 0; i < steps.size(); ++i)
            move(i, steps[i]);
        finish();
    }
}

std::vector<Box> scatteredBoxes() {
    return listOf(test::scatter(queriedShapes).shapes,
                  [](const Shape& shape) { return bounds(shape.geometry); });
}

void moveInCarom(benchmark::State& state) {
    ShapeSet set(test::scatter(queriedShapes));
    const std::vector<ShapeHandle> shapes = set.handles();
    timeMoves(
        state, [&](std::size_t i, Vec2 step) { set.moveBy(shapes[i], step); }, [] {});
}

/// At 100 pixels a metre, its margin is about a shape's size, as Carom's is.
void moveInBox2d(benchmark::State& state) {
    std::vector<Box> boxes = scatteredBoxes();
    const auto inMetres = [](const Box& box) { return inBox2d(Box{box.min * 0.01, box.max * 0.01}); };
    b2DynamicTree tree;
    const auto proxies =
        listOf(boxes, [&](const Box& box) { return tree.CreateProxy(inMetres(box), nullptr); });
    const auto move = [&](std::size_t i, Vec2 step) {
        tree.MoveProxy(proxies[i], inMetres(boxes[i] = shifted(boxes[i], step)), inBox2d(step * 0.01));
    };
    timeMoves(state, move, [] {});
}

/// Its hash alone, filled anew once a frame, which is quicker than telling it of each move.
void moveInChipmunk(benchmark::State& state) {
    std::vector<Box> boxes = scatteredBoxes();
    const auto boxOf = [](void* item) { return *static_cast<const cpBB*>(item); };
    auto items =
        listOf(boxes, [](const Box& box) { return cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y); });
    cpSpatialIndex* hash = cpSpaceHashNew(30, 2 * queriedShapes, boxOf, nullptr);
    for (std::size_t i = 0; i < items.size(); ++i)
        cpSpatialIndexInsert(hash, &items[i], i);
    timeMoves(
        state,
        [&](std::size_t i, Vec2 step) {
            items[i] = cpBBOffset(items[i], {step.x, step.y});
        },
        [&] { cpSpatialIndexReindex(hash); });
    cpSpatialIndexFree(hash);
}

void addCastRows(const std::string& work, MakeScene make, std::optional<Caster> caster, double distance) {
    const auto add = [&](const char* contender, auto time) {
        addRow("20,000 " + work, contender, 2, 5,
               [=](benchmark::State& state) { time(state, make, caster, distance); });
    };
    add("Carom", timeCasts<CaromCasts>);
    add("Box2D", timeCasts<Box2dCasts>);
    if (caster == Caster::Square)
        return;
    add("Chipmunk tree", timeCasts<ChipmunkCasts<0>>);
    // Of cells of 12, 20 and 32 px, these were the fastest for most rows.
    add("Chipmunk hash", caster == Caster::Ray ? timeCasts<ChipmunkCasts<12>> : timeCasts<ChipmunkCasts<32>>);
}

} // namespace

void addQueryRows() {
    for (const auto& [name, make] : {std::pair<std::string, MakeScene>{"scatter", test::scatter},
                                     {"uneven", test::uneven},
                                     {"polygons", turnedScatter}}) {
        addCastRows("rays, " + name, make, Caster::Ray, 400);
        addCastRows("circle casts, " + name, make, Caster::Disc, 60);
        addCastRows("box casts, " + name, make, Caster::Square, 60);
        addCastRows("slides, " + name, make, std::nullopt, 10);
    }
    addRow("move all of 100,000", "Carom", 60, 2, moveInCarom);
    addRow("move all of 100,000", "Box2D tree", 60, 2, moveInBox2d);
    addRow("move all of 100,000", "Chipmunk hash", 60, 2, moveInChipmunk);
}

} // namespace carom::bench
