#pragma once

// All of a run but its balls: the obstacles and sensors, where they are and what has happened to them.
// Positions are measured from the stage's origin. Times are on a clock that the run sets back at least once a
// second, so the present is always between 0 and 1.

#include "scene/ids.h"
#include "simulation/scenery/input.h"
#include "simulation/scenery/mover.h"

#include <functional>
#include <set>

namespace carom {

/// What a run has done to its scenery, so that the run of an edited scene can go on from there.
struct SceneryState {
    std::map<Index, Travel> travels{};    ///< By shape: how far it has come along its course.
    std::map<Index, std::int64_t> hits{}; ///< By shape: the hits that it has taken so far.
    KeySet keys = 0;                      ///< The keys that are down.
};

/// Renumbers a state's shapes for an edited scene, and drops those that it no longer has.
SceneryState matched(const SceneryState& state, const ShapeMatch& shapeNow);

/// A change of the scenery that no ball could foresee.
struct Disturbance {
    Box area;             ///< A ball whose path stays outside this is not affected.
    Box place;            ///< A box around where the obstacles are now, or were until now.
    double jolt = 0;      ///< The most by which a surface's velocity has changed, in px/s.
    bool mayBury = false; ///< An obstacle was put there, perhaps on a ball.
};
using Disturbances = std::vector<Disturbance>;

/// One solid at one instant. A solid that stands still has no mover, and its transform is the identity.
struct PlacedSolid {
    const Solid* solid = nullptr;
    const Mover* mover = nullptr;
    Transform transform{};
};

/// The separation of a ball (as Separation's `b`) from the nearest point of the solid's outline. Only the
/// distance and the normal are valid.
Separation separationFromOutline(const PlacedSolid& placed, const Circle& ball);

class Scenery {
public:
    struct Layout {
        Vec2 origin;
        Box world;
        Vec2 period;         ///< Zero along an axis that is not periodic.
        double overhang = 0; ///< How many px past a periodic side a ball can reach.
        double seam = 0;     ///< In px; see the constructor of Obstacles.
    };

    /// How an obstacle moves. A point that is drawn at p is at pivot + the leg's offset + R (p - drawnPivot),
    /// where R turns by the leg's angle.
    struct Frame {
        Leg leg{};
        Vec2 pivot{};
        Vec2 drawnPivot{};
    };

    Scenery() = default;
    Scenery(const Scene& scene, const LayerRules& rules, const Layout& layout, const SceneryState& start);

    /// The obstacles that stand still.
    const Obstacles& obstacles() const { return obstacles_; }
    /// The sensors that stand still.
    const Obstacles& sensors() const { return sensors_; }
    bool hasMovers() const { return !movers_.empty(); }
    bool hasSensors() const { return hasSensors_; }
    bool isEmpty() const { return isEmpty_; }
    /// The owner of a feature, by the number that Mover::firstFeature makes unique.
    const Mover& moverOf(Index feature) const;
    double nextLegEnd() const { return nextLegEnd_; }
    double topSensorSpeed() const { return topSensorSpeed_; }
    /// A box around all the obstacles, moving or not.
    Box boxAt(double time) const;

    Frame frameOf(Index shape) const;
    KeySet keys() const { return keys_; }

    SceneryState stateAt(double time) const;
    /// Lists the shapes that are not as they were drawn.
    Poses posesAt(double time) const;
    /// The memory that each copy takes.
    std::size_t bytes() const;
    /// The memory that all copies share.
    std::size_t sharedBytes() const;

    /// Visits the movers that can be in `area` before their legs end, or the clock is set back.
    template <class Visit>
    void forEachMoverIn(const Box& area, Visit visit) const {
        const auto visitMover = [&](Index mover) {
            visit(movers_[mover]);
            return true;
        };
        moverTree_.search(area, visitMover);
        if (moversInTree_ < movers_.size())
            laterMovers_.forEachIn(area, [&](Index later) { return visitMover(moversInTree_ + later); });
    }

    /// Visits each PlacedSolid near a ball: the sensors if `areSensors`, and otherwise the obstacles.
    template <class Visit>
    void forEachSolidNear(const Circle& ball, double time, bool areSensors, Visit visit) const {
        const Box area = boxAround(ball.centre, ball.radius);
        (areSensors ? sensors_ : obstacles_).forEachSolidIn(area, [&](const Solid& solid) {
            visit(PlacedSolid{&solid});
        });
        forEachMoverIn(area, [&](const Mover& mover) {
            if (mover.isSensor != areSensors)
                return;
            const Transform transform = mover.transformAt(time);
            mover.obstacles.forEachSolidIn(boxAround(transform.toOwn(ball.centre), ball.radius),
                                           [&](const Solid& solid) {
                                               visit(PlacedSolid{&solid, &mover, transform});
                                           });
        });
    }

    /// Counts a hit on a solid, if it is breakable. Returns true for the hit that breaks it; the caller then
    /// calls sweepAway().
    bool countHit(const Solid& solid);
    Disturbances sweepAway(Index shape, double time) {
        return shape < sceneShapes_ ? remove(shape, time) : dismiss(shape, time);
    }
    /// Begins the next leg of each mover whose leg ends at nextLegEnd().
    Disturbances endLegs();
    Disturbances obey(const RunInput& input, double time);
    /// Shifts the clock, so that `time` is called 0 from then on. No leg may end before it.
    void setClockBack(double time);

    // A game's changes, in scenery_changes.cpp. dismiss(), moveBy() and steer() need a shape for which has()
    // is true.

    Disturbances add(const Shape& shape, Index index, LayerRules::Number layer, double time);
    /// Whether the shape is still here. The caller must know that it is no ball.
    bool has(Index shape) const;
    /// Removes a shape for good. A shape of the scene is then listed as gone, and an added one is forgotten.
    Disturbances dismiss(Index shape, double time);
    Disturbances moveBy(Index shape, Vec2 by, double time);
    /// Gives an obstacle a constant velocity and spin. Whichever is not given stays as it is now.
    Disturbances steer(Index shape, std::optional<Vec2> velocity, std::optional<double> spin, double time);
    /// Adds the periodic images that balls reach with a greater Layout::overhang.
    void widenOverhang(double overhang);
    /// The highest Course::turningSpeed() of any obstacle, in degrees a second.
    double fastestTurning() const;

private:
    /// A shape's solid, with its position measured from `pivot`. Empty for a shape that meets no ball.
    static std::vector<Solid> solidsOf(const Shape& shape, Index index, LayerRules::Number layer, Vec2 pivot);
    /// The images of a solid that stands still, as far as a ball can reach them with this overhang.
    std::vector<Solid> imagesOf(const Solid& solid, double overhang) const;
    /// Takes a shape out of the way of balls, but keeps its course.
    Disturbances remove(Index shape, double time);
    void addStill(const Solid& solid, bool isSensor, Disturbances& caused);
    Obstacles obstaclesOf(std::vector<Solid> solids, bool areSensors) const;
    static Box reachOf(const Mover& mover, double time);
    Disturbances press(KeySet keys, double time);
    /// Moves an obstacle `by` so much within `seconds`, as far as it follows a drag.
    Disturbances drag(Index shape, Vec2 by, double seconds, double time);
    /// Adds a mover and its periodic images, which follow it in `movers_`.
    void addMover(Mover mover, std::span<const Index> shapes, double time);
    std::span<Mover> withImages(Index mover);
    /// Gives a shape a mover that it shares with no other, and returns that mover's index. If it `mustTurn`
    /// and has no pivot yet, it gets one at its middle.
    Index isolate(Index shape, bool mustTurn, double time, Disturbances& caused);
    void changeCourse(Index index, double time, Disturbances& caused,
                      const std::function<void(Course&)>& change);
    void dropEmptyMovers();
    /// Rebuilds the tree of the movers' reachOf() boxes from `time` on.
    void indexMovers(double time);
    /// Works out anew what nextLegEnd(), topSensorSpeed(), hasSensors() and isEmpty() return.
    void updateSummary();
    /// Updates what updateSummary() sets, for one more mover, or one new leg. The values may then err on the
    /// safe side.
    void addToSummary(const Mover& mover);

    Obstacles obstacles_;
    Obstacles sensors_;
    std::vector<Mover> movers_;
    BoxTree moverTree_;
    Index moversInTree_ = 0;
    DynamicTree laterMovers_; ///< The movers added since `moverTree_` was built, numbered from 0.
    std::map<Index, Index> moverOfShape_;
    std::map<Index, std::int64_t> hits_;
    std::set<Index> broken_;
    Index sceneShapes_ = 0;         ///< Shapes from this number on were added by a game.
    std::set<Index> added_;         ///< The added shapes that have not been dismissed.
    std::map<Index, Vec2> movedBy_; ///< How far a game has moved a shape while it stood still.
    KeySet keys_ = 0;
    std::vector<Vec2> imageShifts_{Vec2{}}; ///< The offsets of the periodic images. The first is zero.
    Layout layout_;
    double nextLegEnd_ = infinity;
    double topSensorSpeed_ = 0;
    bool hasSensors_ = false;
    bool isEmpty_ = true;
};

} // namespace carom
