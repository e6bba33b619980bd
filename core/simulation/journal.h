#pragma once

#include "scene/ids.h"
#include "scene/names.h"
#include "simulation/stage.h"

#include <map>
#include <set>

namespace carom {

struct SensorCount {
    std::uint64_t entered = 0; ///< Since the start. A ball counts each time that it comes in.
    std::size_t inside = 0;
};

/// By the sensor's index in the scene. One that no ball has entered is not listed.
using SensorCounts = std::map<Index, SensorCount>;

/// Counts a run's events and passes them on. Balls are indices into Stage::balls.
class Journal {
public:
    explicit Journal(const Stage& stage) : stage_(&stage), remaining_(stage.balls.size()) {}

    std::uint64_t count(EventKind kind) const { return counts_[static_cast<std::size_t>(kind)]; }
    SensorCounts sensorCounts() const;
    /// Takes over the counts, and who is in which sensor, of the run that this one continues.
    void continueFrom(const Journal& earlier, const ShapeMatch& shapeNow);

    /// `handler` must stay alive while the run advances.
    void reportTo(const Simulation::EventHandler* handler) {
        handler_ = handler && *handler ? handler : nullptr;
    }

    /// `normal` is the direction in which `ball` is pushed.
    void ballHit(double time, Index ball, Vec2 centre, Index other, Vec2 otherCentre, Vec2 normal,
                 const Impact& impact);
    void shapeHit(double time, Index ball, Vec2 centre, const Solid& solid, Vec2 normal,
                  const Impact& impact);
    /// Logs what the side's mode does.
    void sideReached(double time, Index ball, Vec2 centre, Side side, const Impact& impact = {});
    void crushed(double time, Index ball, Vec2 centre, const Solid& mover);
    void pocketed(double time, Index ball, Vec2 centre, const Solid& pocket);
    void broke(double time, Index ball, Vec2 centre, const Solid& brick);

    /// Where and when, by the scenery's clock, a ball is judged.
    struct Probe {
        const Scenery& scenery;
        double time;
        Vec2 centre;
        double hysteresis = 0; ///< To enter a sensor, it must be deeper than this.
    };
    /// Logs the sensors that a ball has entered or left. Returns a pocket that it is in, or null.
    const Solid* watchSensors(double time, Index ball, Vec2 centre, const Probe& probe);

private:
    void add(Event event, Index ball);
    /// Logs an event that deletes its ball.
    void addLast(const Event& event, Index ball);
    void setSensors(double time, Index ball, Vec2 centre, const std::set<Index>& sensors);

    const Stage* stage_;
    const Simulation::EventHandler* handler_ = nullptr;
    std::array<std::uint64_t, namesOf<EventKind>.size()> counts_{};
    std::size_t remaining_;
    std::map<Index, std::uint64_t> entered_;     ///< By sensor.
    std::set<std::pair<Index, Index>> inSensor_; ///< A ball and a sensor, both in the scene's shapes.
};

} // namespace carom
