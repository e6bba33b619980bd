#pragma once

#include "contacts/live_contacts.h"
#include "document/look.h"
#include "scene/drive.h"
#include "scene/edit.h"
#include "scene/ids.h"

namespace carom {

/// A shape that is free, or that the run has moved or hit.
struct MovingShape {
    /// Takes what it needs of the shape, which is number `index`. It is at its start unless `now` is given.
    MovingShape(Index index, const Shape& shape, const Pose* now = nullptr);

    Pose pose;
    Geometry drawn;
    Vec2 pivot;
    MassData mass; ///< Zero unless it is free.

    Geometry geometry() const { return posed(drawn, pivot, pose.motion); }
    Body body() const { return {pose.motion, mass}; }
};

/// A scene as it is on the canvas: the saved shapes, plus the poses of a run, with their contacts.
class ShownScene {
public:
    /// Pairs that are apart by at most `gap` are listed as near misses.
    ShownScene(const Scene& scene, double gap);

    const LiveContacts& contacts() const { return contacts_; }
    std::size_t size() const { return looks_.size(); }
    double gap() const { return gap_; }
    const Look& look(Index shape) const { return looks_[shape]; }
    /// From back to front: the moved obstacles and then the free shapes, each in the scene's order.
    std::span<const MovingShape> moving() const { return moving_; }
    std::span<const MovingShape> freeShapes() const { return moving().subspan(rankOf(true, 0)); }
    std::span<const MovingShape> movedObstacles() const { return moving().first(rankOf(true, 0)); }
    /// Null for a shape that is not free, and is as it was drawn.
    const Pose* poseOf(Index shape) const {
        return looks_[shape].moves ? &moving_[rankOf(shape)].pose : nullptr;
    }
    /// The shapes with a drive, hits, a pocket or a friction of their own, which few scenes have.
    const std::set<Index>& specialShapes() const { return specialShapes_; }
    /// False once the run has removed or broken it.
    bool isPresent(Index shape) const;
    Geometry geometry(Index shape) const;
    /// Nothing for a shape that is not free.
    std::optional<Body> body(Index shape) const;
    /// The free shapes that are not gone, in the scene's order.
    std::vector<Body> bodies() const;
    /// For `a` less than `b`. A pair that is listed already is not measured again.
    Separation separationOf(Index a, Index b) const;
    bool hidesAny() const;
    /// Whether any shape is part of a map's tile.
    bool hasTiles() const { return tileCount_ > 0; }
    /// Neither hidden nor gone from the run.
    bool isSeen(Index shape) const;
    bool isSeen(const MovingShape& one) const { return !one.pose.gone && looks_[one.pose.shape].visible; }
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
    Box showRun(const Scene& scene, const Poses& poses, bool flying);
    /// Changes some free shapes' poses, and leaves the others.
    void place(const Poses& poses);
    void showStart(const Scene& scene);

private:
    static std::size_t maxContactsFor(const Scene& scene);
    /// The place in `moving_` at which a shape is, or would be.
    std::size_t rankOf(bool isFree, Index shape) const;
    std::size_t rankOf(Index shape) const { return rankOf(looks_[shape].isFree, shape); }
    void mergeMoving(std::size_t sortedCount);
    Box refresh(const Scene& scene, std::span<const Index> shapes);
    void startOver(const Scene& scene, const Edit& undo);
    Box restructure(const Scene& scene, const Renumbering& renumbering,
                    std::span<const IndexedShape> removed);
    void noteLook(Index index, const Shape& shape, const LayersByName& layers, bool moves);
    Box takePoses(const Scene& scene, const Poses& poses);
    LiveContacts::Move moveOf(const MovingShape& moving) const;
    void moveContacts();

    double gap_;
    bool ballsCollide_;
    LiveContacts contacts_;
    std::vector<Look> looks_;
    std::vector<MovingShape> moving_;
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
