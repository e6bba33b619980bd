#include "simulation/journal.h"

#include "simulation/events.h"

#include <utility>

namespace carom {

SensorCounts Journal::sensorCounts() const {
    SensorCounts counts;
    for (const auto& [sensor, entered] : entered_)
        counts[sensor].entered = entered;
    for (const auto& [body, sensor] : inSensor_)
        ++counts[sensor].inside;
    return counts;
}

void Journal::continueFrom(const Journal& earlier, const ShapeMatch& shapeNow) {
    counts_ = earlier.counts_;
    for (const auto& [sensor, entered] : earlier.entered_)
        if (const auto sensorNow = shapeNow(sensor))
            entered_[*sensorNow] = entered;
    for (const auto& [body, sensor] : earlier.inSensor_)
        if (const auto ballNow = shapeNow(body), sensorNow = shapeNow(sensor); ballNow && sensorNow)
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

void Journal::add(Event event, Index body) {
    assert(body < stage_->bodies.size());
    ++counts_[static_cast<std::size_t>(event.kind)];
    if (!handler_ && !keepsEvents_)
        return;
    const bool hasTwoBodies = isBetweenFree(event);
    event.ball = stage_->bodies[body].shape;
    if (event.kind == EventKind::Taut && !hasTwoBodies)
        event.other = event.ball;
    event.position += stage_->origin;
    if (isStop(event.kind))
        event.point += stage_->origin;
    if (hasTwoBodies) {
        event.other = stage_->bodies[event.other].shape;
        event.otherPosition += stage_->origin;
        if (event.other < event.ball)
            event = seenFromOther(event);
    }
    report(event);
}

void Journal::addLast(const Event& event, Index body) {
    dismissed(event.time, body, event.position);
    add(event, body);
    if (gone_.size() == stage_->bodies.size())
        add({event.time, EventKind::AllGone, 0, 0, event.side, event.position, event.normal}, body);
}

void Journal::addLoss(const Event& event, Index body, bool respawns) {
    if (!respawns)
        return addLast(event, body);
    setSensors(event.time, body, event.position, {});
    add(event, body);
}

void Journal::dismissed(double time, Index body, Vec2 centre) {
    setSensors(time, body, centre, {});
    gone_.push_back(body);
    assert(gone_.size() <= stage_->bodies.size());
}

Index Journal::takePlace() {
    if (gone_.empty())
        return static_cast<Index>(stage_->bodies.size());
    const Index place = gone_.back();
    gone_.pop_back();
    return place;
}

void Journal::log(Event event) {
    assert(isHit(event.kind));
    if (event.kind == EventKind::Edge) {
        const EdgeMode mode = stage_->settings.edges[event.side];
        assert(mode != EdgeMode::Open);
        event.kind = mode == EdgeMode::Bounce    ? EventKind::Edge
                     : mode == EdgeMode::Remove  ? EventKind::Remove
                     : mode == EdgeMode::Respawn ? EventKind::Respawn
                                                 : EventKind::Wrap;
    }
    event.kind == EventKind::Remove ? addLast(event, event.ball) : add(event, event.ball);
}

void Journal::ballHit(double time, Index ball, Vec2 centre, Index other, Vec2 otherCentre, Vec2 normal,
                      const Impact& impact) {
    assert(ball != other);
    if (!handler_ && !keepsEvents_) {
        ++counts_[static_cast<std::size_t>(EventKind::Ball)];
        return;
    }
    // Across a periodic seam, the point is beside the ball that the event names first.
    if (stage_->bodies[other].shape < stage_->bodies[ball].shape)
        return ballHit(time, other, otherCentre, ball, centre, Vec2{} - normal, seenFromOther(impact));
    const Vec2 point = centre - normal * stage_->bodies[ball].radius;
    log({time,
         EventKind::Ball,
         ball,
         other,
         {},
         centre,
         normal,
         impact,
         point,
         point - normal * stage_->bodies[other].radius});
}

void Journal::shapeHit(double time, Index ball, Vec2 centre, const Solid& solid, Vec2 normal,
                       const Impact& impact) {
    log({time,
         EventKind::Shape,
         ball,
         solid.shape,
         {},
         centre,
         normal,
         impact,
         centre - normal * stage_->bodies[ball].radius});
}

void Journal::sideReached(double time, Index ball, Vec2 centre, Side side, const Impact& impact) {
    const EdgeMode mode = stage_->settings.edges[side];
    const double ahead = mode == EdgeMode::Bounce ? -1 : mode == EdgeMode::Periodic ? 0 : 1;
    log({time, EventKind::Edge, ball, 0, side, centre, inward(side), impact,
         centre + inward(side) * (ahead * stage_->bodies[ball].radius)});
}

void Journal::crushed(double time, Index body, Vec2 centre, const Solid& mover, bool respawns) {
    addLoss({time, EventKind::Crush, 0, mover.shape, {}, centre}, body, respawns);
}

void Journal::pocketed(double time, Index body, Vec2 centre, const Solid& pocket) {
    addLoss({time, EventKind::Pocket, 0, pocket.shape, {}, centre}, body, pocket.pocket == Pocket::Respawn);
}

void Journal::broke(double time, Index body, Vec2 centre, const Solid& brick) {
    add({time, EventKind::Break, 0, brick.shape, {}, centre}, body);
}

void Journal::tore(double time, Index body, Vec2 centre, Index obstacle, Index joint) {
    add({.time = time, .kind = EventKind::Tear, .other = obstacle, .position = centre, .joint = joint}, body);
}

const Solid* Journal::watchSensors(double time, Index body, Vec2 centre, const Probe& probe) {
    const BodySpec& spec = stage_->bodies[body];
    const Circle circle{probe.centre, spec.radius};
    std::set<Index> sensors;
    const Solid* pocket = nullptr;
    probe.scenery.forEachSolidNear(circle, probe.time, true, [&](const PlacedSolid& placed) {
        const Solid& sensor = *placed.solid;
        const double limit = isInSensor(body, sensor.shape) ? 0 : -probe.hysteresis;
        if (!stage_->rules.meet(spec.layer, sensor.layer) ||
            separationFromOutline(placed, circle).distance >= limit)
            return;
        sensors.insert(sensor.shape);
        if (!pocket && sensor.pocket != Pocket::None)
            pocket = &sensor;
    });
    setSensors(time, body, centre, sensors);
    return pocket;
}

void Journal::setSensors(double time, Index body, Vec2 centre, const std::set<Index>& sensors) {
    const Index shape = stage_->bodies[body].shape;
    for (auto stay = inSensor_.lower_bound({shape, 0}); stay != inSensor_.end() && stay->first == shape;) {
        if (sensors.contains(stay->second)) {
            ++stay;
            continue;
        }
        add({time, EventKind::Leave, 0, stay->second, {}, centre}, body);
        stay = inSensor_.erase(stay);
    }
    for (const Index sensor : sensors)
        if (inSensor_.emplace(shape, sensor).second) {
            ++entered_[sensor];
            add({time, EventKind::Enter, 0, sensor, {}, centre}, body);
        }
}

} // namespace carom
