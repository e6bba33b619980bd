#pragma once

#include "scene/ids.h"
#include "scene/names.h"
#include "simulation/stage.h"

#include <map>
#include <set>

namespace carom {

struct SensorCount {
    std::uint64_t entered = 0; ///< Since the start. A body counts each time that it comes in.
    std::size_t inside = 0;    ///< The bodies that are in the sensor now.
};

/// By the sensor's index in the scene. One that no body has entered is not listed.
using SensorCounts = std::map<Index, SensorCount>;

/// Counts a run's events and passes them to the handler. Since it sees every removal, it also knows which
/// bodies are gone, and hands out their indices for reuse. Bodies are indices into Stage::bodies.
class Journal {
public:
    explicit Journal(const Stage& stage) : stage_(&stage) {}
    void setStage(const Stage& stage) { stage_ = &stage; }

    std::uint64_t count(EventKind kind) const { return counts_[static_cast<std::size_t>(kind)]; }
    SensorCounts sensorCounts() const;
    bool isAnyInSensor() const { return !inSensor_.empty(); }
    bool isInSensor(Index body, Index sensor) const {
        return inSensor_.contains({stage_->bodies[body].shape, sensor});
    }
    /// Drops the count of a sensor that a game has removed.
    void forget(Index sensor) { entered_.erase(sensor); }
    /// Takes over the counts, and who is in which sensor, of the run that this one continues.
    void continueFrom(const Journal& earlier, const ShapeMatch& shapeNow);

    /// Takes one event of this kind off the count.
    void takeBack(EventKind kind) { --counts_[static_cast<std::size_t>(kind)]; }

    /// Sends events to `handler` from now on, beginning with those that were kept. It may be null, and must
    /// otherwise stay alive while the run advances.
    void reportTo(const Simulation::EventHandler* handler);
    /// Keeps events until the next reportTo(). A game's changes cause them while there is no handler.
    void keepEvents();
    bool isInHandler() const { return isInHandler_; }

    /// Notes that a body is gone. It logs only that the body leaves its sensors.
    void dismissed(double time, Index body, Vec2 centre);
    /// Returns an index for a new body: that of a body that is gone, or else the one past the last. It counts
    /// as taken from now on.
    Index takePlace();

    /// Logs a hit of the kind Ball, Shape or Taut, or an arrival at a side, which has the kind Edge and is
    /// logged as the side's mode calls for. `ball`, and for the kinds Ball and Taut `other`, are bodies.
    void log(Event event);
    // The same for balls, whose contact points follow from their radii. `normal` is the direction in which
    // `ball` is pushed.
    void ballHit(double time, Index ball, Vec2 centre, Index other, Vec2 otherCentre, Vec2 normal,
                 const Impact& impact);
    void shapeHit(double time, Index ball, Vec2 centre, const Solid& solid, Vec2 normal,
                  const Impact& impact);
    void sideReached(double time, Index ball, Vec2 centre, Side side, const Impact& impact = {});

    void crushed(double time, Index body, Vec2 centre, const Solid& mover, bool respawns);
    void pocketed(double time, Index body, Vec2 centre, const Solid& pocket);
    void broke(double time, Index body, Vec2 centre, const Solid& brick);
    void tore(double time, Index body, Vec2 centre, Index obstacle, Index joint);

    /// Where and when, by the scenery's clock, a body is judged.
    struct Probe {
        const Scenery& scenery;
        double time;
        Vec2 centre;
        double hysteresis = 0; ///< To enter a sensor, the body must be more than this many px deep in it.
    };
    /// Logs the sensors that a body has entered or left. Returns a pocket that it is in, or null.
    const Solid* watchSensors(double time, Index body, Vec2 centre, const Probe& probe);
    /// Logs the sensors that a body has entered or left, given the shapes of all those that it is in now.
    void setSensors(double time, Index body, Vec2 centre, const std::set<Index>& sensors);

private:
    void add(Event event, Index body);
    void report(const Event& event);
    /// Logs an event that deletes its body.
    void addLast(const Event& event, Index body);
    /// Logs an event that deletes its body, or else sends it to the emitter.
    void addLoss(const Event& event, Index body, bool respawns);

    const Stage* stage_;
    const Simulation::EventHandler* handler_ = nullptr;
    std::array<std::uint64_t, namesOf<EventKind>.size()> counts_{};
    bool keepsEvents_ = false;
    bool isInHandler_ = false;
    std::vector<Event> kept_;
    std::vector<Index> gone_;                    ///< The bodies that are gone, whose indices are free.
    std::map<Index, std::uint64_t> entered_;     ///< By sensor: how often a body has entered it.
    std::set<std::pair<Index, Index>> inSensor_; ///< A body and a sensor, both in the scene's shapes.
};

} // namespace carom
