// What a game does to the scenery. Each change costs in proportion to the shape and its neighbours.

#include "simulation/scenery/scenery.h"

#include <utility>

namespace carom {

Disturbances Scenery::add(const Shape& shape, Index index, LayerRules::Number layer, double time) {
    assert(index >= sceneShapes_ && !added_.contains(index));
    added_.insert(index);
    Disturbances caused;
    if (bodyTypeOf(shape) == BodyType::Fixed) {
        for (const Solid& solid : solidsOf(shape, index, layer, layout_.origin))
            addStill(solid, shape.sensor, caused);
        return caused;
    }
    const Course course(shape.drive, {}, keys_, time);
    const Vec2 pivot = course.canTurn() ? pivotOf(shape) : layout_.origin;
    addMover({obstaclesOf(solidsOf(shape, index, layer, pivot), shape.sensor), course, pivot - layout_.origin,
              shape.sensor},
             {&index, 1}, time);
    for (const Mover& mover : withImages(moverOfShape_[index]))
        caused.push_back({reachOf(mover, time), mover.sweptBox(time, time), 0, !shape.sensor});
    return caused;
}

void Scenery::addStill(const Solid& solid, bool isSensor, Disturbances& caused) {
    std::vector<Solid> solids = imagesOf(solid, layout_.overhang);
    solids.push_back(solid);
    for (const Solid& one : solids) {
        (isSensor ? sensors_ : obstacles_).add(one);
        caused.push_back({bounds(one.geometry), bounds(one.geometry), 0, !isSensor});
    }
    hasSensors_ = hasSensors_ || isSensor;
    isEmpty_ = false;
}

bool Scenery::has(Index shape) const {
    return (shape < sceneShapes_ || added_.contains(shape)) && !broken_.contains(shape);
}

Disturbances Scenery::dismiss(Index shape, double time) {
    Disturbances caused = remove(shape, time);
    if (const auto owner = moverOfShape_.extract(shape))
        --movers_[owner.mapped()].shapeCount;
    movedBy_.erase(shape);
    // Nothing is kept of an added shape, so that a game can add and remove without end.
    if (shape < sceneShapes_) {
        broken_.insert(shape);
    } else {
        added_.erase(shape);
        broken_.erase(shape);
        hits_.erase(shape);
    }
    return caused;
}

Disturbances Scenery::moveBy(Index shape, Vec2 by, double time) {
    assert(has(shape));
    Disturbances caused;
    if (moverOfShape_.contains(shape)) {
        const Index first = isolate(shape, false, time, caused);
        for (Index index = first; index < first + imageShifts_.size(); ++index) {
            const Mover& mover = movers_[index];
            caused.push_back({reachOf(mover, time), mover.sweptBox(time, time)});
            changeCourse(index, time, caused, [&](Course& course) { course.jump(time, by); });
            caused.back() = {reachOf(mover, time), mover.sweptBox(time, time), 0, !mover.isSensor};
        }
        return caused;
    }
    movedBy_[shape] += by;
    for (const bool isSensor : {false, true})
        if (std::optional<Solid> solid = (isSensor ? sensors_ : obstacles_).find(shape)) {
            caused = remove(shape, time);
            solid->geometry = translated(std::move(solid->geometry), by);
            addStill(*solid, isSensor, caused);
        }
    return caused;
}

Disturbances Scenery::steer(Index shape, std::optional<Vec2> velocity, std::optional<double> spin,
                            double time) {
    assert(has(shape));
    Disturbances caused;
    // An obstacle that stays at rest is not made a mover: it would lose its smooth seams with the obstacles
    // beside it.
    if (!moverOfShape_.contains(shape) && velocity.value_or(Vec2{}) == Vec2{} && spin.value_or(0) == 0)
        return caused;
    const Index first = isolate(shape, true, time, caused);
    const Leg leg = movers_[first].course.leg();
    for (Index mover = first; mover < first + imageShifts_.size(); ++mover)
        changeCourse(mover, time, caused, [&](Course& course) {
            course.steer(time, velocity.value_or(leg.velocity), spin.value_or(leg.spin));
        });
    return caused;
}

void Scenery::widenOverhang(double overhang) {
    const double before = std::exchange(layout_.overhang, std::max(overhang, layout_.overhang));
    if (imageShifts_.size() == 1 || overhang <= before)
        return;
    for (Obstacles* still : {&obstacles_, &sensors_}) {
        std::vector<Solid> images;
        still->forEachSolidIn(layout_.world, [&](const Solid& solid) {
            if (!solid.isImage)
                std::ranges::move(imagesOf(solid, overhang), std::back_inserter(images));
        });
        for (const Solid& image : images)
            if (!overlaps(bounds(image.geometry), grown(layout_.world, before)))
                still->add(image);
    }
}

void Scenery::dropEmptyMovers() {
    const std::size_t images = imageShifts_.size();
    assert(movers_.size() % images == 0);
    std::vector<Index> places(movers_.size());
    Index kept = 0;
    for (Index first = 0; first < movers_.size(); first += static_cast<Index>(images)) {
        places[first] = kept;
        if (movers_[first].shapeCount == 0)
            continue;
        for (std::size_t image = 0; image < images; ++image, ++kept)
            if (kept != first + image) {
                movers_[kept] = std::move(movers_[first + image]);
                movers_[kept].firstFeature =
                    kept == 0 ? 0
                              : movers_[kept - 1].firstFeature + movers_[kept - 1].obstacles.featureLimit();
            }
    }
    movers_.erase(movers_.begin() + kept, movers_.end());
    for (auto& [shape, mover] : moverOfShape_)
        mover = places[mover];
}

double Scenery::fastestTurning() const {
    double fastest = 0;
    for (const Mover& mover : movers_)
        fastest = std::max(fastest, mover.isSensor ? 0 : mover.course.turningSpeed());
    return fastest;
}

} // namespace carom
