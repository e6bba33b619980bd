#include "simulation/scenery.h"

#include <utility>

namespace carom {
namespace {

/// Shapes that are to share a mover.
struct Assembly {
    Course course;
    std::vector<Index> shapes{};
    std::vector<Solid> solids{};
};

std::vector<Vec2> imageShiftsFor(Vec2 period) {
    std::vector<Vec2> shifts{Vec2{}};
    for (const double x : {-1.0, 0.0, 1.0})
        for (const double y : {-1.0, 0.0, 1.0})
            if ((x == 0 || period.x > 0) && (y == 0 || period.y > 0) && (x != 0 || y != 0))
                shifts.push_back({x * period.x, y * period.y});
    return shifts;
}

/// Adds a solid that stands still, and those of its images that a ball can reach.
void addWithImages(const Solid& solid, const Scenery::Layout& layout, std::span<const Vec2> shifts,
                   std::vector<Solid>& solids) {
    solids.push_back(solid);
    const Box box = bounds(solid.geometry);
    for (const Vec2 shift : shifts.subspan(1))
        if (overlaps(box, layout.world) &&
            overlaps(shifted(box, shift), grown(layout.world, layout.overhang))) {
            Solid& image = solids.emplace_back(solid);
            image.geometry = translated(solid.geometry, shift);
            image.isImage = true;
        }
}

Obstacles obstaclesOf(std::vector<Solid> solids, bool areSensors, double seam) {
    return {std::move(solids), areSensors ? std::nullopt : std::optional(seam)};
}

Box reachOf(const Mover& mover, double time) {
    return mover.sweptBox(time, std::clamp(mover.course.leg().end, time, std::max(time, 1.0)));
}

} // namespace

SceneryState matched(const SceneryState& state, const ShapeMatch& shapeNow) {
    const auto carried = [&]<class Map>(const Map& byShape) {
        Map now;
        for (const auto& [shape, value] : byShape)
            if (const std::optional<Index> index = shapeNow(shape))
                now.emplace(*index, value);
        return now;
    };
    return {carried(state.travels), carried(state.hits), state.keys};
}

Separation separationFromOutline(const PlacedSolid& placed, const Circle& ball) {
    if (!placed.mover)
        return separationFromOutline(*placed.solid, ball);
    Separation found = separationFromOutline(*placed.solid, {placed.pose.toOwn(ball.centre), ball.radius});
    found.normal = rotated(found.normal, placed.pose.turn);
    return found;
}

Scenery::Scenery(const Scene& scene, const LayerRules& rules, const Layout& layout, const SceneryState& start)
    : keys_(start.keys), imageShifts_(imageShiftsFor(layout.period)), seam_(layout.seam) {
    std::vector<Solid> solids;
    std::vector<Solid> sensors;
    // The order of this map, and so of the movers, does not depend on the order in the file.
    std::map<std::tuple<bool, double, double, std::array<double, 18>>, Assembly> assemblies;
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (isBall(shape.geometry))
            continue;
        if (const auto taken = start.hits.find(index); taken != start.hits.end() && shape.hits) {
            hits_.insert(*taken);
            if (taken->second >= *shape.hits) {
                broken_.insert(index);
                continue;
            }
        }
        const bool meetsBalls = shape.sensor || !std::holds_alternative<Point>(shape.geometry);
        const auto solidFrom = [&](Vec2 pivot) {
            return Solid{index,
                         translated(shape.geometry, -pivot),
                         materialOf(shape),
                         rules.numberOf(shape.layer),
                         shape.hits,
                         shape.pocket};
        };
        const auto travel = start.travels.find(index);
        if (!shape.drive && travel == start.travels.end()) {
            if (meetsBalls)
                addWithImages(solidFrom(layout.origin), layout, imageShifts_,
                              shape.sensor ? sensors : solids);
            continue;
        }
        const Course course(shape.drive, travel == start.travels.end() ? Travel{} : travel->second, keys_);
        const Vec2 pivot = shape.drive && turns(*shape.drive) ? pivotOf(shape) : layout.origin;
        Assembly& assembly =
            assemblies.try_emplace({shape.sensor, pivot.x, pivot.y, course.signature()}, Assembly{course})
                .first->second;
        assembly.shapes.push_back(index);
        if (meetsBalls)
            assembly.solids.push_back(solidFrom(pivot));
    }
    obstacles_ = RemainingObstacles(obstaclesOf(std::move(solids), false, seam_));
    sensors_ = RemainingObstacles(obstaclesOf(std::move(sensors), true, seam_));
    for (auto& [key, assembly] : assemblies) {
        const auto& [areSensors, x, y, signature] = key;
        addMover({obstaclesOf(std::move(assembly.solids), areSensors, seam_), assembly.course,
                  Vec2{x, y} - layout.origin, areSensors},
                 assembly.shapes);
    }
    indexMovers(0);
}

void Scenery::addMover(Mover mover, std::span<const Index> shapes) {
    for (const Index shape : shapes)
        moverOfShape_[shape] = static_cast<Index>(movers_.size());
    for (const Vec2 shift : imageShifts_) {
        mover.firstFeature =
            movers_.empty() ? 0 : movers_.back().firstFeature + movers_.back().body.featureLimit();
        movers_.emplace_back(mover).pivot += shift;
    }
}

std::span<Mover> Scenery::withImages(Index mover) {
    return std::span(movers_).subspan(mover, imageShifts_.size());
}

void Scenery::indexMovers(double time) {
    moverTree_ = BoxTree(listOf(movers_, [&](const Mover& mover) { return reachOf(mover, time); }));
    updateSummary();
}

void Scenery::updateSummary() {
    nextLegEnd_ = infinity;
    topSensorSpeed_ = 0;
    hasSensors_ = !sensors_.all().empty();
    isEmpty_ = obstacles_.all().empty() && !hasSensors_ && movers_.empty();
    for (const Mover& mover : movers_) {
        nextLegEnd_ = std::min(nextLegEnd_, mover.course.leg().end);
        topSensorSpeed_ = std::max(topSensorSpeed_, mover.isSensor ? mover.topSpeed() : 0);
        hasSensors_ = hasSensors_ || mover.isSensor;
    }
}

const Mover& Scenery::moverOf(Index feature) const {
    return *std::prev(std::ranges::upper_bound(movers_, feature, {}, &Mover::firstFeature));
}

Box Scenery::boxAt(double time) const {
    Box all = obstacles_.all().box();
    for (const Mover& mover : movers_)
        if (!mover.isSensor)
            all = merged(all, mover.sweptBox(time, time));
    return all;
}

SceneryState Scenery::stateAt(double time) const {
    SceneryState state{.hits = hits_, .keys = keys_};
    for (const auto& [shape, mover] : moverOfShape_)
        state.travels[shape] = movers_[mover].course.travelAt(time);
    return state;
}

std::vector<ObstacleState> Scenery::obstacleStatesAt(double time) const {
    std::map<Index, ObstacleState> states;
    for (const auto& [shape, mover] : moverOfShape_) {
        const Leg& leg = movers_[mover].course.leg();
        states[shape] = {shape, leg.angleAt(time), leg.offsetAt(time), leg.spin, leg.velocity};
    }
    for (const auto& [shape, hits] : hits_) {
        ObstacleState& state = states[shape];
        state.shape = shape;
        state.hits = hits;
        state.gone = broken_.contains(shape);
    }
    return listOf(states, [](const auto& entry) { return entry.second; });
}

std::size_t Scenery::bytes() const {
    constexpr std::size_t node = 48;
    std::size_t total = obstacles_.bytes() + sensors_.bytes() + moverTree_.bytes() +
                        (moverOfShape_.size() + hits_.size() + broken_.size()) * node;
    for (const Mover& mover : movers_)
        total += sizeof(Mover) + mover.body.bytes();
    return total;
}

std::size_t Scenery::sharedBytes() const {
    std::size_t total = obstacles_.all().bytes() + sensors_.all().bytes();
    for (std::size_t mover = 0; mover < movers_.size(); mover += imageShifts_.size())
        total += movers_[mover].body.all().bytes();
    return total;
}

bool Scenery::countHit(const Solid& solid) {
    if (!solid.hits || broken_.contains(solid.shape) || ++hits_[solid.shape] < *solid.hits)
        return false;
    broken_.insert(solid.shape);
    return true;
}

Disturbances Scenery::remove(Index shape, double time) {
    const auto owner = moverOfShape_.find(shape);
    if (owner == moverOfShape_.end()) {
        const Box box = merged(obstacles_.remove(shape), sensors_.remove(shape));
        return {{box, box}};
    }
    Disturbances caused;
    for (Mover& mover : withImages(owner->second)) {
        mover.body.remove(shape);
        caused.push_back({reachOf(mover, time), mover.sweptBox(time, time)});
    }
    return caused;
}

template <class Change>
void Scenery::changeCourse(Index index, double time, Disturbances& caused, Change change) {
    Mover& mover = movers_[index];
    const Leg before = mover.course.leg();
    const Box reachBefore = reachOf(mover, time);
    change(mover.course);
    const Leg& leg = mover.course.leg();
    const Box reach = reachOf(mover, time);
    moverTree_.move(index, reach);
    const double jolt = length(leg.velocity - before.velocity) +
                        std::abs(leg.spin - before.spin) * radiansPerDegree * mover.outer;
    caused.push_back(
        {merged(reachBefore, reach), mover.isSensor ? emptyBox : mover.sweptBox(time, time), jolt});
}

Disturbances Scenery::endLegs() {
    Disturbances caused;
    const double time = nextLegEnd_;
    for (Index mover = 0; mover < movers_.size(); ++mover)
        if (movers_[mover].course.leg().end == time)
            changeCourse(mover, time, caused, [&](Course& course) { course.goOn(time); });
    updateSummary();
    return caused;
}

Disturbances Scenery::press(KeySet keys, double time) {
    keys_ = keys;
    Disturbances caused;
    for (Index mover = 0; mover < movers_.size(); ++mover)
        if (movers_[mover].course.respondsTo(keys))
            changeCourse(mover, time, caused, [&](Course& course) { course.press(time, keys); });
    updateSummary();
    return caused;
}

Index Scenery::isolate(Index shape, double time, Disturbances& caused) {
    const auto owner = moverOfShape_.find(shape);
    const Mover* shared = owner == moverOfShape_.end() ? nullptr : &movers_[owner->second];
    if (shared &&
        std::ranges::count(moverOfShape_, owner->second, &std::pair<const Index, Index>::second) == 1)
        return owner->second;
    const bool isSensor = shared ? shared->isSensor : !sensors_.all().solidsOf(shape).empty();
    const Obstacles& source = (shared ? shared->body : isSensor ? sensors_ : obstacles_).all();
    std::vector<Solid> solids;
    for (const Index solid : source.solidsOf(shape))
        if (!source.solid(solid).isImage)
            solids.push_back(source.solid(solid));
    const Course course = shared ? shared->course : Course({}, {}, keys_);
    Mover own(obstaclesOf(std::move(solids), isSensor, seam_), course, shared ? shared->pivot : Vec2{},
              isSensor);
    caused = remove(shape, time);
    addMover(std::move(own), {&shape, 1});
    indexMovers(time);
    return moverOfShape_[shape];
}

Disturbances Scenery::drag(Index shape, Vec2 by, double seconds, double time) {
    Disturbances caused;
    if (broken_.contains(shape))
        return caused;
    const Index first = isolate(shape, time, caused);
    for (Index mover = first; mover < first + imageShifts_.size(); ++mover)
        changeCourse(mover, time, caused, [&](Course& course) { course.drag(time, by, seconds); });
    updateSummary();
    return caused;
}

Disturbances Scenery::obey(const RunInput& input, double time) {
    return input.keys ? press(*input.keys, time) : drag(input.shape, input.by, input.seconds, time);
}

void Scenery::setClockBack(double time) {
    assert(time <= nextLegEnd_);
    for (Mover& mover : movers_)
        mover.course.setClockBack(time);
    indexMovers(0);
}

} // namespace carom
