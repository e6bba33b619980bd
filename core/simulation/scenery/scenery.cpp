#include "simulation/scenery/scenery.h"

#include <utility>

namespace carom {
namespace {

/// Shapes that are to share a mover.
struct Assembly {
    Course course;
    std::vector<Index> shapes{};
    std::vector<Solid> solids{};
};

/// The offsets of a shape's periodic images, after a zero for the shape itself.
std::vector<Vec2> imageShiftsFor(Vec2 period) {
    std::vector<Vec2> shifts{Vec2{}};
    for (const double x : {-1.0, 0.0, 1.0})
        for (const double y : {-1.0, 0.0, 1.0})
            if ((x == 0 || period.x > 0) && (y == 0 || period.y > 0) && (x != 0 || y != 0))
                shifts.push_back({x * period.x, y * period.y});
    return shifts;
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
    Separation found =
        separationFromOutline(*placed.solid, {placed.transform.toOwn(ball.centre), ball.radius});
    found.normal = rotated(found.normal, placed.transform.turn);
    return found;
}

Scenery::Scenery(const Scene& scene, const LayerRules& rules, const Layout& layout, const SceneryState& start)
    : sceneShapes_(static_cast<Index>(scene.shapes.size())), keys_(start.keys),
      imageShifts_(imageShiftsFor(layout.period)), layout_(layout) {
    std::vector<Solid> solids;
    std::vector<Solid> sensors;
    // The order of this map, and so of the movers, does not depend on the order in the file.
    std::map<std::tuple<bool, double, double, std::array<double, 18>>, Assembly> assemblies;
    for (Index index = 0; index < scene.shapes.size(); ++index) {
        const Shape& shape = scene.shapes[index];
        if (isFree(shape))
            continue;
        if (const auto taken = start.hits.find(index); taken != start.hits.end() && shape.hits) {
            hits_.insert(*taken);
            if (taken->second >= *shape.hits) {
                broken_.insert(index);
                continue;
            }
        }
        const LayerRules::Number layer = rules.numberOf(shape.layer);
        const auto travel = start.travels.find(index);
        if (bodyTypeOf(shape) == BodyType::Fixed && travel == start.travels.end()) {
            std::vector<Solid>& still = shape.sensor ? sensors : solids;
            for (const Solid& solid : solidsOf(shape, index, layer, layout.origin)) {
                still.push_back(solid);
                std::ranges::move(imagesOf(solid, layout.overhang), std::back_inserter(still));
            }
            continue;
        }
        const Course course(shape.drive, travel == start.travels.end() ? Travel{} : travel->second, keys_);
        const Vec2 pivot = shape.drive && turns(*shape.drive) ? pivotOf(shape) : layout.origin;
        Assembly& assembly =
            assemblies.try_emplace({shape.sensor, pivot.x, pivot.y, course.signature()}, Assembly{course})
                .first->second;
        assembly.shapes.push_back(index);
        std::ranges::move(solidsOf(shape, index, layer, pivot), std::back_inserter(assembly.solids));
    }
    obstacles_ = obstaclesOf(std::move(solids), false);
    sensors_ = obstaclesOf(std::move(sensors), true);
    for (auto& [key, assembly] : assemblies) {
        const auto& [areSensors, x, y, signature] = key;
        addMover({obstaclesOf(std::move(assembly.solids), areSensors), assembly.course,
                  Vec2{x, y} - layout.origin, areSensors},
                 assembly.shapes, 0);
    }
    indexMovers(0);
}

std::vector<Solid> Scenery::solidsOf(const Shape& shape, Index index, LayerRules::Number layer, Vec2 pivot) {
    if (!shape.sensor && std::holds_alternative<Point>(shape.geometry))
        return {};
    return {{index, translated(shape.geometry, -pivot), materialOf(shape), layer, shape.hits, shape.pocket}};
}

std::vector<Solid> Scenery::imagesOf(const Solid& solid, double overhang) const {
    std::vector<Solid> images;
    const Box box = bounds(solid.geometry);
    for (const Vec2 shift : std::span(imageShifts_).subspan(1))
        if (overlaps(box, layout_.world) && overlaps(shifted(box, shift), grown(layout_.world, overhang))) {
            Solid& image = images.emplace_back(solid);
            image.geometry = translated(solid.geometry, shift);
            image.isImage = true;
        }
    return images;
}

Obstacles Scenery::obstaclesOf(std::vector<Solid> solids, bool areSensors) const {
    return Obstacles(std::move(solids), areSensors ? std::nullopt : std::optional(layout_.seam));
}

/// A box around all that a mover covers from `time` until its leg ends, or the clock is next set back.
Box Scenery::reachOf(const Mover& mover, double time) {
    return mover.sweptBox(time, std::clamp(mover.course.leg().end, time, std::max(time, 1.0)));
}

void Scenery::addMover(Mover mover, std::span<const Index> shapes, double time) {
    assert(!shapes.empty() && movers_.size() % imageShifts_.size() == 0);
    for (const Index shape : shapes)
        moverOfShape_[shape] = static_cast<Index>(movers_.size());
    mover.shapeCount = static_cast<Index>(shapes.size());
    addToSummary(mover);
    for (const Vec2 shift : imageShifts_) {
        mover.firstFeature =
            movers_.empty() ? 0 : movers_.back().firstFeature + movers_.back().obstacles.featureLimit();
        movers_.emplace_back(mover).pivot += shift;
        if (!carom::isEmpty(mover.obstacles.box()))
            laterMovers_.insert(static_cast<Index>(movers_.size() - 1) - moversInTree_,
                                reachOf(movers_.back(), time));
    }
}

std::span<Mover> Scenery::withImages(Index mover) {
    assert(mover % imageShifts_.size() == 0 && mover + imageShifts_.size() <= movers_.size());
    return std::span(movers_).subspan(mover, imageShifts_.size());
}

void Scenery::indexMovers(double time) {
    moverTree_ = BoxTree(listOf(movers_, [&](const Mover& mover) { return reachOf(mover, time); }));
    moversInTree_ = static_cast<Index>(movers_.size());
    laterMovers_ = {};
    updateSummary();
}

void Scenery::updateSummary() {
    nextLegEnd_ = infinity;
    topSensorSpeed_ = 0;
    hasSensors_ = !carom::isEmpty(sensors_.box());
    isEmpty_ = carom::isEmpty(obstacles_.box()) && !hasSensors_;
    for (const Mover& mover : movers_)
        addToSummary(mover);
}

void Scenery::addToSummary(const Mover& mover) {
    nextLegEnd_ = std::min(nextLegEnd_, mover.course.leg().end);
    topSensorSpeed_ = std::max(topSensorSpeed_, mover.isSensor ? mover.topSpeed() : 0);
    hasSensors_ = hasSensors_ || mover.isSensor;
    isEmpty_ = false;
}

const Mover& Scenery::moverOf(Index feature) const {
    assert(!movers_.empty());
    return *std::prev(std::ranges::upper_bound(movers_, feature, {}, &Mover::firstFeature));
}

Box Scenery::boxAt(double time) const {
    Box all = obstacles_.box();
    for (const Mover& mover : movers_)
        if (!mover.isSensor)
            all = merged(all, mover.sweptBox(time, time));
    return all;
}

Scenery::Frame Scenery::frameOf(Index shape) const {
    const Vec2 moved = movedBy_.contains(shape) ? movedBy_.at(shape) : Vec2{};
    const auto owner = moverOfShape_.find(shape);
    if (owner == moverOfShape_.end())
        return {.pivot = moved};
    const Mover& mover = movers_[owner->second];
    return {mover.course.leg(), mover.pivot, mover.pivot - moved};
}

SceneryState Scenery::stateAt(double time) const {
    SceneryState state{.hits = hits_, .keys = keys_};
    for (const auto& [shape, mover] : moverOfShape_)
        state.travels[shape] = movers_[mover].course.travelAt(time);
    return state;
}

Poses Scenery::posesAt(double time) const {
    std::map<Index, Pose> poses;
    const auto poseOf = [&](Index shape) -> Pose& {
        return poses.try_emplace(shape, Pose{shape}).first->second;
    };
    for (const auto& [shape, mover] : moverOfShape_) {
        const Leg& leg = movers_[mover].course.leg();
        poseOf(shape).motion = {leg.offsetAt(time), leg.angleAt(time), leg.velocity, leg.spin};
    }
    for (const auto& [shape, by] : movedBy_)
        poseOf(shape).motion.position += by;
    for (const auto& [shape, hits] : hits_)
        poseOf(shape).hits = hits;
    for (const Index shape : broken_)
        poseOf(shape).gone = true;
    return listOf(poses, [](const auto& entry) { return entry.second; });
}

std::size_t Scenery::bytes() const {
    constexpr std::size_t node = 48;
    std::size_t total =
        obstacles_.bytes() + sensors_.bytes() + moverTree_.bytes() +
        (moverOfShape_.size() + hits_.size() + broken_.size() + added_.size() + movedBy_.size()) * node;
    for (const Mover& mover : movers_)
        total += sizeof(Mover) + mover.obstacles.bytes();
    return total;
}

std::size_t Scenery::sharedBytes() const {
    std::size_t total = obstacles_.sharedBytes() + sensors_.sharedBytes();
    for (std::size_t mover = 0; mover < movers_.size(); mover += imageShifts_.size())
        total += movers_[mover].obstacles.sharedBytes();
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
    Disturbances caused;
    if (owner == moverOfShape_.end()) {
        for (Obstacles* still : {&obstacles_, &sensors_})
            for (const Box& box : still->remove(shape))
                caused.push_back({box, box});
        return caused;
    }
    for (Mover& mover : withImages(owner->second)) {
        mover.obstacles.remove(shape);
        caused.push_back({reachOf(mover, time), mover.sweptBox(time, time)});
    }
    return caused;
}

void Scenery::changeCourse(Index index, double time, Disturbances& caused,
                           const std::function<void(Course&)>& change) {
    assert(index < movers_.size());
    Mover& mover = movers_[index];
    const Leg before = mover.course.leg();
    const Box reachBefore = reachOf(mover, time);
    change(mover.course);
    const Leg& leg = mover.course.leg();
    const Box reach = reachOf(mover, time);
    if (index < moversInTree_)
        moverTree_.move(index, reach);
    else if (!carom::isEmpty(mover.obstacles.box()))
        laterMovers_.move(index - moversInTree_, reach, {});
    addToSummary(mover);
    const double jolt = length(leg.velocity - before.velocity) +
                        std::abs(leg.spin - before.spin) * radiansPerDegree * mover.outer;
    caused.push_back(
        {merged(reachBefore, reach), mover.isSensor ? emptyBox : mover.sweptBox(time, time), jolt});
}

Disturbances Scenery::endLegs() {
    Disturbances caused;
    const double time = nextLegEnd_;
    assert(time < infinity);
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

Index Scenery::isolate(Index shape, bool mustTurn, double time, Disturbances& caused) {
    const auto owner = moverOfShape_.find(shape);
    Mover* shared = owner == moverOfShape_.end() ? nullptr : &movers_[owner->second];
    const Course course = shared ? shared->course : Course({}, {}, keys_);
    const bool lacksPivot = mustTurn && !course.canTurn();
    if (shared && shared->shapeCount == 1 && !lacksPivot)
        return owner->second;
    const bool isSensor = shared ? shared->isSensor : sensors_.find(shape).has_value();
    Vec2 pivot = shared ? shared->pivot : Vec2{};
    std::vector<Solid> solids;
    if (std::optional<Solid> solid = (shared     ? shared->obstacles
                                      : isSensor ? sensors_
                                                 : obstacles_)
                                         .find(shape)) {
        if (lacksPivot) {
            const Vec2 middle = centreOf(bounds(solid->geometry));
            solid->geometry = translated(std::move(solid->geometry), -middle);
            pivot += middle;
        }
        solids.push_back(std::move(*solid));
    }
    caused = remove(shape, time);
    if (shared)
        --shared->shapeCount;
    addMover({obstaclesOf(std::move(solids), isSensor), course, pivot, isSensor}, {&shape, 1}, time);
    return moverOfShape_[shape];
}

Disturbances Scenery::drag(Index shape, Vec2 by, double seconds, double time) {
    Disturbances caused;
    if (broken_.contains(shape))
        return caused;
    const Index first = isolate(shape, false, time, caused);
    if (first >= moversInTree_)
        indexMovers(time);
    for (Index mover = first; mover < first + imageShifts_.size(); ++mover)
        changeCourse(mover, time, caused, [&](Course& course) { course.drag(time, by, seconds); });
    updateSummary();
    return caused;
}

Disturbances Scenery::obey(const RunInput& input, double time) {
    if (input.isPull) // Only the body engine has pulls.
        return {};
    return input.keys ? press(*input.keys, time) : drag(input.shape, input.by, input.seconds, time);
}

void Scenery::setClockBack(double time) {
    assert(time <= nextLegEnd_);
    for (Mover& mover : movers_)
        mover.course.setClockBack(time);
    dropEmptyMovers();
    indexMovers(0);
}

} // namespace carom
