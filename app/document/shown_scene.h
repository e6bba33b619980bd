#pragma once

#include "contacts/live_contacts.h"
#include "document/look.h"
#include "scene/drive.h"
#include "scene/edit.h"
#include "scene/ids.h"
#include "scene/joint.h"

namespace carom {

/// A shape that is free, or that the run has moved or hit.
struct MovingShape {
    /// Copies what is needed of `shape`, which has this `index` in the scene. Its pose is `now`, or else its
    /// starting pose.
    MovingShape(Index index, const Shape& shape, const Pose* now = nullptr);

    Pose pose;
    Geometry drawn;
    Vec2 pivot;
    Motion start;
    MassData mass; ///< Zero unless the shape is free.

    Geometry geometry() const { return posed(drawn, pivot, start, pose.motion); }
    Body body() const { return {pose.motion, mass}; }
};

/// A scene as it is on the canvas: the saved shapes, plus the poses of a run, with their contacts.
///
/// Shapes are *flying* while the run plays. Those that move are then left out of the contacts.
class ShownScene {
public:
    /// Pairs that are apart by at most `gap`, in the scene's unit of length, are listed as near misses.
    ShownScene(const Scene& scene, double gap);

    const LiveContacts& contacts() const { return contacts_; }
    std::size_t size() const { return looks_.size(); }
    double gap() const { return gap_; }
    const Look& look(Index shape) const { return looks_[shape]; }
    /// The shapes that have a pose, from back to front: the moved obstacles and then the free shapes, each in
    /// the scene's order.
    std::span<const MovingShape> moving() const { return moving_; }
    std::span<const MovingShape> freeShapes() const { return moving().subspan(rankOf(true, 0)); }
    std::span<const MovingShape> movedObstacles() const { return moving().first(rankOf(true, 0)); }
    /// A shape's pose at the moment that is shown. Null for an obstacle that the run has neither moved nor
    /// hit.
    const Pose* poseOf(Index shape) const {
        return looks_[shape].moves ? &moving_[rankOf(shape)].pose : nullptr;
    }
    /// The shapes with a drive, a number of hits to break, a pocket or a friction of their own. Few scenes
    /// have any.
    const std::set<Index>& specialShapes() const { return specialShapes_; }
    /// Whether the shape still exists, which is until the run removes or breaks it.
    bool isPresent(Index shape) const;
    Geometry geometry(Index shape) const;
    /// A free shape's motion and mass at the moment that is shown. Nothing for any other shape.
    std::optional<Body> body(Index shape) const;
    /// The free shapes that are not gone, in the scene's order.
    std::vector<Body> bodies() const;
    /// The separation of two shapes, where `a` is less than `b`. A pair that the contacts list is not
    /// measured again.
    Separation separationOf(Index a, Index b) const;
    bool hidesAny() const;
    /// As carom::hasBodies(), but it looks only at the free shapes.
    bool hasBodies() const;
    /// As carom::needsBodyEngine(), in the same way.
    bool needsBodyEngine() const;
    /// The shapes of each of the scene's joints.
    std::span<const JoinedShapes> joined() const { return joined_; }
    /// Whether the shape has a joint, or has stuck to a free shape.
    bool isJointed(Index shape) const;
    bool isBetweenFree(const JointState& joint) const {
        return joint.b && looks_[joint.a].isFree() && looks_[*joint.b].isFree();
    }
    /// False for an edit, or its undo, that only replaces shapes without joints.
    bool mayTouchJoints(const Edit& edit) const;
    /// Whether a joint is protected from changes, because all of its shapes are.
    bool isLocked(const JoinedShapes& joint) const {
        return looks_[joint.a].locked && looks_[joint.b.value_or(joint.a)].locked;
    }
    const JointChanges& jointChanges() const { return jointChanges_; }
    /// One of the scene's joints, described as if its shapes were drawn where they are shown. Nothing if it
    /// is gone.
    std::optional<Joint> joint(const Scene& scene, Index index) const;
    /// The same, filledIn(), if it is to be drawn: none of its shapes is hidden.
    std::optional<Joint> seenJoint(const Scene& scene, Index index) const;
    /// The energy in all springs, or nothing if there is none.
    std::optional<double> elasticEnergy(const Scene& scene) const;
    /// The overlap of a shape that counts as touching. In a run, a free shape at rest sinks in by less than
    /// 1% of its reach.
    double slackOf(const MassData& mass) const { return inRun_ ? 0.01 * mass.reach : 0; }
    /// Whether any shape is part of a map's tile.
    bool hasTiles() const { return tileCount_ > 0; }
    /// Whether the shape is neither hidden nor gone from the run.
    bool isSeen(Index shape) const;
    bool isSeen(const MovingShape& one) const { return !one.pose.gone && looks_[one.pose.shape].visible; }
    /// The shapes that are seen and whose bounds meet `area`, from back to front. Those that move are in
    /// front.
    std::vector<Index> seenIn(const Box& area) const;
    /// The visible shapes without a pose whose bounds meet `area`, from back to front. If there are more than
    /// `most`, it returns an arbitrary `most` of them.
    std::vector<Index> stillShapesIn(const Box& area,
                                     std::size_t most = std::numeric_limits<std::size_t>::max()) const;
    /// The bounding box of all the shapes that are seen.
    Box extent() const;

    /// Catches up with `scene` after the edit whose inverse is `undo`. In a run, shapes keep their motion.
    /// Returns a box outside which the shapes that stand still look as they did, or nothing if any may have
    /// changed.
    std::optional<Box> follow(const Scene& scene, const Edit& undo);
    /// Starts over with `scene`, but stays at this moment of the run. `match` maps the old indices to those
    /// of `scene`.
    void rebuild(const Scene& scene, double gap, const ShapeMatch& match = {});
    /// Measures in full the pairs that edits left approximate. Returns false if there were none.
    bool refine() { return contacts_.refine(); }

    bool isInRun() const { return inRun_; }
    bool isFlying() const { return flying_; }
    /// Shows a moment of a run. `poses` must be in the scene's order, and `flying` says that the run is
    /// playing. Returns a box around the obstacles that have gained or lost a pose.
    Box showRun(const Scene& scene, const Poses& poses, bool flying);
    void showJoints(JointChanges changes) { jointChanges_ = std::move(changes); }
    /// Changes some free shapes' poses, and leaves the others.
    void place(const Poses& poses);
    void showStart(const Scene& scene);

private:
    static std::size_t maxContactsFor(const Scene& scene);
    /// The index in `moving_` at which a shape is, or would be inserted.
    std::size_t rankOf(bool isFree, Index shape) const;
    std::size_t rankOf(Index shape) const { return rankOf(looks_[shape].isFree(), shape); }
    void mergeMoving(std::size_t sortedCount);
    Box refresh(const Scene& scene, std::span<const Index> shapes);
    void startOver(const Scene& scene, const Edit& undo);
    Box restructure(const Scene& scene, const Renumbering& renumbering,
                    std::span<const IndexedShape> removed);
    void noteLook(Index index, const Shape& shape, const LayersByName& layers, bool moves);
    void noteJoints(const Scene& scene);
    bool hasJoint(const Scene& scene, Index index) const;
    Joint filledAsShown(const Scene& scene, Index index) const;
    Joint asShown(const Scene& scene, const Joint& joint, Index index) const;
    Box takePoses(const Scene& scene, const Poses& poses);
    LiveContacts::Move moveOf(const MovingShape& moving) const;
    void moveContacts();

    double gap_; ///< The largest gap of a near miss, in the scene's unit of length.
    bool ballsCollide_;
    LiveContacts contacts_;
    std::vector<Look> looks_;
    std::vector<MovingShape> moving_;
    std::vector<JoinedShapes> joined_;
    std::vector<Index> jointed_; ///< The shapes in `joined_`, in rising order.
    JointChanges jointChanges_;
    std::set<Index> specialShapes_;
    std::ptrdiff_t tileCount_ = 0;
    bool inRun_ = false;
    bool flying_ = false;
};

/// The default largest gap of a near miss, to suit the world's size: 1 for a world in pixels, 0.01 for a room
/// in metres.
double usualGap(const Settings& settings);

/// Whether the scene has friction. It equals isRough(scene), but looks only at ShownScene::specialShapes().
bool isRough(const Scene& scene, const ShownScene& shown);
/// Whether shapes that only touch are shown as colliding. In a run they never are, since shapes rest on each
/// other.
Touching touchingShown(const Scene& scene, const ShownScene& shown);
/// Whether a side or a pocket sends balls to the emitter.
bool usesEmitter(const Scene& scene, const ShownScene& shown);

} // namespace carom
