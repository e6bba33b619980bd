#include "simulation/journal.h"

#include "simulation/events.h"

#include <utility>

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

void Journal::reportTo(const Simulation::EventHandler* handler) {
    handler_ = handler && *handler ? handler : nullptr;
    keepsEvents_ = false;
    for (const Event& event : std::exchange(kept_, {}))
        report(event);
}

void Journal::keepEvents() {
    handler_ = nullptr;
    keepsEvents_ = true;
}

void Journal::report(const Event& event) {
    if (keepsEvents_) {
        kept_.push_back(event);
    } else if (handler_) {
        isInHandler_ = true;
        (*handler_)(event);
        isInHandler_ = false;
    }
}

void Journal::add(Event event, Index ball) {
    assert(ball < stage_->balls.size());
    ++counts_[static_cast<std::size_t>(event.kind)];
    if (!handler_ && !keepsEvents_)
        return;
    event.ball = stage_->balls[ball].shape;
    event.position += stage_->origin;
    report(event);
}

void Journal::addLast(const Event& event, Index ball) {
    dismissed(event.time, ball, event.position);
    add(event, ball);
    if (gone_.size() == stage_->balls.size())
        add({event.time, EventKind::AllGone, 0, 0, event.side, event.position, event.normal}, ball);
}

void Journal::addLoss(const Event& event, Index ball, bool respawns) {
    if (!respawns)
        return addLast(event, ball);
    setSensors(event.time, ball, event.position, {});
    add(event, ball);
}

void Journal::dismissed(double time, Index ball, Vec2 centre) {
    setSensors(time, ball, centre, {});
    gone_.push_back(ball);
    assert(gone_.size() <= stage_->balls.size());
}

Index Journal::takePlace() {
    if (gone_.empty())
        return static_cast<Index>(stage_->balls.size());
    const Index place = gone_.back();
    gone_.pop_back();
    return place;
}

void Journal::ballHit(double time, Index ball, Vec2 centre, Index other, Vec2 otherCentre, Vec2 normal,
                      const Impact& impact) {
    assert(ball != other);
    if (!handler_ && !keepsEvents_) {
        ++counts_[static_cast<std::size_t>(EventKind::Ball)];
        return;
    }
    if (stage_->balls[other].shape < stage_->balls[ball].shape)
        return ballHit(time, other, otherCentre, ball, centre, Vec2{} - normal, seenFromOther(impact));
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
        return addLast({time, EventKind::Remove, 0, 0, side, centre, inward(side), impact}, ball);
    case EdgeMode::Wrap:
    case EdgeMode::Periodic:
        return log(EventKind::Wrap);
    case EdgeMode::Open:
        assert(false && "an open side is never reached");
    }
}

void Journal::crushed(double time, Index ball, Vec2 centre, const Solid& mover, bool respawns) {
    addLoss({time, EventKind::Crush, 0, mover.shape, {}, centre}, ball, respawns);
}

void Journal::pocketed(double time, Index ball, Vec2 centre, const Solid& pocket) {
    addLoss({time, EventKind::Pocket, 0, pocket.shape, {}, centre}, ball, pocket.pocket == Pocket::Respawn);
}

void Journal::broke(double time, Index ball, Vec2 centre, const Solid& brick) {
    add({time, EventKind::Break, 0, brick.shape, {}, centre}, ball);
}

const Solid* Journal::watchSensors(double time, Index ball, Vec2 centre, const Probe& probe) {
    const BallSpec& spec = stage_->balls[ball];
    const Circle circle{probe.centre, spec.radius};
    std::set<Index> sensors;
    const Solid* pocket = nullptr;
    probe.scenery.forEachSolidNear(circle, probe.time, true, [&](const PlacedSolid& placed) {
        const Solid& sensor = *placed.solid;
        const double limit = inSensor_.contains({spec.shape, sensor.shape}) ? 0 : -probe.hysteresis;
        if (!stage_->rules.meet(spec.layer, sensor.layer) ||
            separationFromOutline(placed, circle).distance >= limit)
            return;
        sensors.insert(sensor.shape);
        if (!pocket && sensor.pocket != Pocket::None)
            pocket = &sensor;
    });
    setSensors(time, ball, centre, sensors);
    return pocket;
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
