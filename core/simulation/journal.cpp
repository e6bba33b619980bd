#include "simulation/journal.h"

namespace carom {

SensorCounts Journal::sensorCounts() const {
    SensorCounts counts;
    for (const auto& [sensor, entered] : entered_)
        counts[sensor].entered = entered;
    for (const auto& [ball, sensor] : inSensor_)
        ++counts[sensor].inside;
    return counts;
}

void Journal::continueFrom(const Journal& earlier, const ShapeMatch& shapeNow) {
    counts_ = earlier.counts_;
    for (const auto& [sensor, entered] : earlier.entered_)
        if (const auto sensorNow = shapeNow(sensor))
            entered_[*sensorNow] = entered;
    for (const auto& [ball, sensor] : earlier.inSensor_)
        if (const auto ballNow = shapeNow(ball), sensorNow = shapeNow(sensor); ballNow && sensorNow)
            inSensor_.emplace(*ballNow, *sensorNow);
}

void Journal::add(Event event, Index ball) {
    ++counts_[static_cast<std::size_t>(event.kind)];
    if (!handler_)
        return;
    event.ball = stage_->balls[ball].shape;
    event.position += stage_->origin;
    (*handler_)(event);
}

void Journal::ballHit(double time, Index ball, Vec2 centre, Index other, Vec2 otherCentre, Vec2 normal,
                      const Impact& impact) {
    if (!handler_) {
        ++counts_[static_cast<std::size_t>(EventKind::Ball)];
        return;
    }
    if (stage_->balls[other].shape < stage_->balls[ball].shape)
        return ballHit(time, other, otherCentre, ball, centre, Vec2{} - normal,
                       {impact.otherBefore, impact.otherAfter, impact.before, impact.after, impact.impulse});
    add({time, EventKind::Ball, 0, stage_->balls[other].shape, {}, centre, normal, impact}, ball);
}

void Journal::shapeHit(double time, Index ball, Vec2 centre, const Solid& solid, Vec2 normal,
                       const Impact& impact) {
    add({time, EventKind::Shape, 0, solid.shape, {}, centre, normal, impact}, ball);
}

void Journal::sideReached(double time, Index ball, Vec2 centre, Side side, const Impact& impact) {
    const auto log = [&](EventKind kind) {
        add({time, kind, 0, 0, side, centre, inward(side), impact}, ball);
    };
    switch (stage_->settings.edges[side]) {
    case EdgeMode::Bounce:
        return log(EventKind::Edge);
    case EdgeMode::Respawn:
        return log(EventKind::Respawn);
    case EdgeMode::Remove:
        setSensors(time, ball, centre, {});
        log(EventKind::Remove);
        if (--remaining_ == 0)
            log(EventKind::AllGone);
        return;
    case EdgeMode::Wrap:
    case EdgeMode::Periodic:
        return log(EventKind::Wrap);
    case EdgeMode::Open:
        assert(!"an open side is never reached");
    }
}

void Journal::watchSensors(double time, Index ball, Vec2 centre, Vec2 probe, double hysteresis) {
    const BallSpec& spec = stage_->balls[ball];
    std::set<Index> sensors;
    stage_->sensors.forEachSolidIn(boxAround(probe, spec.radius), [&](const Solid& sensor) {
        const double limit = inSensor_.contains({spec.shape, sensor.shape}) ? 0 : -hysteresis;
        if (stage_->rules.meet(spec.layer, sensor.layer) &&
            separationFromOutline(sensor, {probe, spec.radius}).distance < limit)
            sensors.insert(sensor.shape);
    });
    setSensors(time, ball, centre, sensors);
}

void Journal::setSensors(double time, Index ball, Vec2 centre, const std::set<Index>& sensors) {
    const Index shape = stage_->balls[ball].shape;
    for (auto stay = inSensor_.lower_bound({shape, 0}); stay != inSensor_.end() && stay->first == shape;) {
        if (sensors.contains(stay->second)) {
            ++stay;
            continue;
        }
        add({time, EventKind::Leave, 0, stay->second, {}, centre}, ball);
        stay = inSensor_.erase(stay);
    }
    for (const Index sensor : sensors)
        if (inSensor_.emplace(shape, sensor).second) {
            ++entered_[sensor];
            add({time, EventKind::Enter, 0, sensor, {}, centre}, ball);
        }
}

} // namespace carom
