#include "simulation/scenery/course.h"

namespace carom {
namespace {

/// Seconds for which a step of a drag runs on. The next step is then sure to come first, despite rounding,
/// and no ball meets an obstacle that has stopped for an instant between the two.
constexpr double dragOverrun = 1e-8;

} // namespace

Course::Course(const Rare<Drive>& drive, const Travel& travel, KeySet keys, double time)
    : drive_(drive ? trimmed(*drive) : Drive{}), key_(keyNamed(drive_.key)),
      reverseKey_(keyNamed(drive_.reverseKey)), keys_(keys), travel_(travel) {
    if (drive_.kind != Drive::Kind::Spin)
        travel_.angle = 0;
    if (isPulledAlongPath()) // An edit may have turned the shuttle's path.
        travel_.dragVelocity = unit(drive_.offset) * dot(travel_.dragVelocity, unit(drive_.offset));
    plan(time);
}

std::array<double, 18> Course::signature() const {
    // The bindings name every member, so a new one fails to compile until it is listed.
    [[maybe_unused]] const auto& [kind, velocity, offset, spin, swing, period, pivot, key, reverseKey,
                                  unknownKeys] = drive_;
    const auto& [moved, angle, stroke, isReturning, dragVelocity, dragSeconds] = travel_;
    const auto number = [](auto whole) { return static_cast<double>(whole); };
    return {velocity.x,     velocity.y,     offset.x,     offset.y,     spin,
            swing,          period,         number(kind), number(key_), number(reverseKey_),
            moved.x,        moved.y,        angle,        stroke,       number(isReturning),
            dragVelocity.x, dragVelocity.y, dragSeconds};
}

int Course::direction() const {
    if (!hasKeys(drive_))
        return 1;
    return ((keys_ & key_) != 0 ? 1 : 0) - ((keys_ & reverseKey_) != 0 ? 1 : 0);
}

double Course::goal() const {
    if (!returns(drive_))
        return travel_.stroke;
    if (!hasKeys(drive_))
        return travel_.isReturning ? 0 : 1;
    // With one key it falls back, like a flipper. With two it stays, like a paddle.
    return direction() == 0 && key_ != 0 && reverseKey_ != 0 ? travel_.stroke : direction();
}

bool Course::isPulledAlongPath() const {
    return travel_.dragVelocity != Vec2{} && isDraggedAlongPath(drive_);
}

Travel Course::travelAt(double time) const {
    const double elapsed = time - leg_.start;
    Travel travel = travel_;
    const bool isDragOver = time >= dragEnd_ || dragEnd_ == infinity;
    // At the end of a drag, this takes back the distance covered in dragOverrun.
    const Vec2 dragged = travel.dragVelocity * (isDragOver ? travel.dragSeconds : elapsed);
    if (isPulledAlongPath()) {
        travel.stroke += dot(dragged, drive_.offset) / dot(drive_.offset, drive_.offset);
    } else {
        travel.offset += drive_.velocity * (direction() * elapsed) + dragged;
        travel.angle = std::remainder(travel.angle + drive_.spin * direction() * elapsed, 360.0);
        const double way = goal() - travel.stroke;
        const double covered = 2 * elapsed / drive_.period;
        const bool arrives = time >= strokeEnd_ || covered >= std::abs(way);
        travel.stroke = arrives ? goal() : travel.stroke + std::copysign(covered, way);
    }
    travel.dragSeconds -= elapsed;
    if (isDragOver) {
        travel.dragVelocity = {};
        travel.dragSeconds = 0;
    }
    return travel;
}

void Course::plan(double time) {
    if (returns(drive_) && travel_.stroke == goal())
        travel_.isReturning = travel_.stroke > 0;
    const double way = isPulledAlongPath() ? 0 : goal() - travel_.stroke;
    const double strokeRate = way == 0 ? 0 : std::copysign(2 / drive_.period, way);
    strokeEnd_ = way == 0 ? infinity : time + std::abs(way) * drive_.period / 2;
    dragEnd_ =
        travel_.dragVelocity == Vec2{} ? infinity : std::max(time, time + travel_.dragSeconds + dragOverrun);
    leg_ = {.start = time,
            .end = std::min(strokeEnd_, dragEnd_),
            .offset = travel_.offset + drive_.offset * travel_.stroke,
            .angle = travel_.angle + drive_.swing * travel_.stroke,
            .velocity = drive_.velocity * direction() + drive_.offset * strokeRate + travel_.dragVelocity,
            .spin = drive_.spin * direction() + drive_.swing * strokeRate};
    assert(leg_.end >= leg_.start);
}

void Course::goOn(double time) {
    travel_ = travelAt(time);
    plan(time);
}

void Course::press(double time, KeySet keys) {
    travel_ = travelAt(time);
    keys_ = keys;
    plan(time);
}

void Course::drag(double time, Vec2 by, double seconds) {
    assert(seconds > 0);
    travel_ = travelAt(time);
    by += travel_.dragVelocity * travel_.dragSeconds;
    travel_.dragVelocity = followedPart(drive_, drive_.offset * travel_.stroke, by) / seconds;
    travel_.dragSeconds = seconds;
    plan(time);
}

void Course::jump(double time, Vec2 by) {
    travel_ = travelAt(time);
    travel_.offset += by;
    plan(time);
}

void Course::steer(double time, Vec2 velocity, double spin) {
    travel_ = {};
    travel_.offset = leg_.offsetAt(time);
    travel_.angle = leg_.angleAt(time);
    drive_ = {.kind = Drive::Kind::Spin, .velocity = velocity, .spin = spin};
    key_ = reverseKey_ = 0;
    fastestSteered_ = std::max(fastestSteered_, std::abs(spin));
    plan(time);
}

void Course::setClockBack(double time) {
    travel_ = travelAt(time);
    plan(0);
}

} // namespace carom
