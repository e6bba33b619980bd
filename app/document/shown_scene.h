#pragma once

#include "contacts/live_contacts.h"
#include "document/look.h"
#include "scene/drive.h"
#include "scene/edit.h"
#include "scene/ids.h"

namespace carom {

struct MovingBall {
    Index shape = 0;
    Geometry saved;
    Motion motion;
    bool present = true; ///< False once the run has removed it.

    Geometry geometry() const { return withMotion(saved, motion); }
};

/// An obstacle that the run has moved or hit.
struct MovingObstacle {
    ObstacleState state;
    Geometry saved;
    Vec2 pivot;

    Geometry geometry() const { return posed(saved, pivot, state); }
};

/// A scene as it is on the canvas: the saved shapes, plus the motions of a run, with their contacts.
class ShownScene {
public:
    /// Pairs that are apart by at most `gap` are listed as near misses.
    ShownScene(const Scene& scene, double gap);

    const LiveContacts& contacts() const { return contacts_; }
    std::size_t size() const { return looks_.size(); }
    double gap() const { return gap_; }
    const Look& look(Index shape) const { return looks_[shape]; }
    /// In the scene's order.
    std::span<const MovingBall> moving() const { return moving_; }
    /// Null for a shape that is no ball.
    const MovingBall* moving(Index shape) const {
        return looks_[shape].ball ? &moving_[rankOf(shape)] : nullptr;
    }
    const std::map<Index, MovingObstacle>& movingObstacles() const { return obstacles_; }
    /// Null for a shape that is as it was drawn, and for a ball.
    const ObstacleState* stateOf(Index shape) const;
    /// The shapes with a drive, hits, a pocket or a friction of their own, which few scenes have.
    const std::set<Index>& specialShapes() const { return specialShapes_; }
    /// False once the run has removed or broken it.
    bool isPresent(Index shape) const;
    Geometry geometry(Index shape) const;
    std::optional<Ball> ball(Index shape) const;
    /// Those that are in the run, in the scene's order.
    std::vector<Ball> balls() const;
    /// For `a` less than `b`. A pair that is listed already is not measured again.
    Separation separationOf(Index a, Index b) const;
    bool hidesAny() const;
    /// Whether any shape is part of a map's tile.
    bool hasTiles() const { return tileCount_ > 0; }
    /// Neither hidden nor gone from the run.
    bool isSeen(Index shape) const;
    /// The shapes that are seen and whose bounds meet `area`, from back to front. Those that move are in
    /// front.
    std::vector<Index> seenIn(const Box& area) const;
    /// The same without those that move; if there are more than `most`, some `most` of them.
    std::vector<Index> stillShapesIn(const Box& area,
                                     std::size_t most = std::numeric_limits<std::size_t>::max()) const;
    /// Around everything that is seen.
    Box extent() const;

    /// After the edit whose inverse is `undo`. In a run, shapes keep their motion. Returns a box outside
    /// which the shapes that stand still look as they did, or nothing if any may have changed.
    std::optional<Box> follow(const Scene& scene, const Edit& undo);
    /// Starts over with `scene`, but stays at this moment of the run.
    void rebuild(const Scene& scene, double gap, const ShapeMatch& match = {});
    /// See LiveContacts::refine().
    bool refine() { return contacts_.refine(); }

    bool isInRun() const { return inRun_; }
    bool isFlying() const { return flying_; }
    /// Shows a moment of a run. While shapes are `flying`, as in play, their contacts are left out. Returns a
    /// box around the obstacles that have begun or ceased to stand still.
    Box showRun(const Scene& scene, const Motions& motions, std::span<const ObstacleState> obstacles,
                bool flying);
    /// Changes some shapes' motions, and leaves the others.
    void place(const Motions& motions);
    void showStart(const Scene& scene);

private:
    static std::size_t maxContactsFor(const Scene& scene);
    std::size_t rankOf(Index shape) const;
    Box refresh(const Scene& scene, std::span<const Index> shapes);
    void startOver(const Scene& scene, const Edit& undo);
    Box restructure(const Scene& scene, const Renumbering& renumbering,
                    std::span<const IndexedShape> removed);
    void noteLook(Index index, const Shape& shape, const Look& look);
    Box showObstacles(const Scene& scene, std::span<const ObstacleState> states);
    LiveContacts::Move moveOf(const MovingBall& moving) const;
    LiveContacts::Move moveOf(const MovingObstacle& moving) const;
    void moveContacts();

    double gap_;
    bool ballsCollide_;
    LiveContacts contacts_;
    std::vector<Look> looks_;
    std::vector<MovingBall> moving_;
    std::map<Index, MovingObstacle> obstacles_;
    std::set<Index> specialShapes_;
    std::ptrdiff_t tileCount_ = 0;
    bool inRun_ = false;
    bool flying_ = false;
};

/// A near-miss size that suits the scene's unit: 1 for pixels, 0.01 for a room in metres.
double usualGap(const Settings& settings);

/// The same as isRough(scene), without a look at every shape.
bool isRough(const Scene& scene, const ShownScene& shown);
/// Whether a side or a pocket sends balls to the emitter.
bool usesEmitter(const Scene& scene, const ShownScene& shown);

} // namespace carom
