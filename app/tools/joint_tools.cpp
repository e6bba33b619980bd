// The Join tool, and the drags of a joint's end and of a jointed shape in a run.
#include "tools/joint_tools.h"

#include "document/commands.h"
#include "document/joint_queries.h"
#include "document/queries.h"
#include "drawing/overlays.h"
#include "tools/drags.h"
#include "tools/snapper.h"

namespace carom {
namespace {

/// A place for a joint's end: on a shape, or else in the world.
struct Anchor {
    Vec2 point;
    std::optional<Index> shape{};
    bool isSnapped = false; ///< It is the shape's centre or one of its corners.
};

/// The point of a shape that the pointer means: its centre, a corner or the middle of a side, if one is near.
Anchor anchorOn(const Workbench& bench, Index shape, const Pointer& pointer) {
    const Shape shown = bench.document.shownShape(shape);
    const Vec2 plain = roundedTo(pointer.at, bench.camera.precision());
    if (pointer.holds(Qt::ControlModifier))
        return {plain, shape};
    const Vec2 centre = centreOfMass(shown);
    const Skeleton skeleton = skeletonOf(shown.geometry);
    std::vector<Vec2> points = skeleton.points;
    if (std::holds_alternative<Rect>(shown.geometry))
        forEachEdge(skeleton.points, true, [&](Vec2 from, Vec2 to) { points.push_back((from + to) / 2); });
    points.push_back(centre);
    const Vec2 nearest = std::ranges::min(points, {}, [&](Vec2 point) { return length(point - pointer.at); });
    // A small round shape is taken by its centre wherever it is touched.
    const double reach = skeleton.points.size() == 1
                             ? std::min(skeleton.radius + bench.reach(), 4 * bench.reach())
                             : 1.8 * bench.reach();
    return length(nearest - pointer.at) <= reach ? Anchor{nearest, shape, true} : Anchor{plain, shape};
}

/// The anchor under the pointer, on any shape but `besides`.
Anchor anchorAt(const Workbench& bench, const Pointer& pointer, std::optional<Index> besides = {}) {
    std::vector<Index> shapes = shapesAt(bench.shown(), pointer.at, bench.reach());
    std::erase(shapes, besides);
    return shapes.empty() ? Anchor{Snapper(bench).snapPoint(pointer)} : anchorOn(bench, shapes[0], pointer);
}

/// Where the joints other than `besides` are mounted: in the world, or on an obstacle.
std::vector<Vec2> mountsOf(const Workbench& bench, std::optional<Index> besides = {}) {
    std::vector<Vec2> mounts;
    for (Index index = 0; index < bench.shown().joined().size(); ++index) {
        const std::optional<Index> b = bench.shown().joined()[index].b;
        if (index != besides && !(b && bench.shown().look(*b).isFree()))
            if (const std::optional<Joint> joint = bench.shown().seenJoint(bench.document.scene(), index))
                mounts.push_back(*joint->to);
    }
    return mounts;
}

/// Lines up an anchor that has snapped to no shape's point: with the joint's `other` end, and with the
/// `mounts` of other joints, so that two strings get the same length.
Anchor linedUp(Anchor anchor, const Workbench& bench, const Pointer& pointer, Vec2 other,
               std::span<const Vec2> mounts) {
    if (anchor.isSnapped || pointer.holds(Qt::ControlModifier))
        return anchor;
    if (pointer.holds(Qt::ShiftModifier))
        return {withAngleStep(other, pointer.at, angleStep), anchor.shape};
    const auto lineUpWith = [&](Vec2 guide) {
        anchor.point.x = std::abs(pointer.at.x - guide.x) <= 1.5 * bench.reach() ? guide.x : anchor.point.x;
        anchor.point.y = std::abs(pointer.at.y - guide.y) <= 1.5 * bench.reach() ? guide.y : anchor.point.y;
    };
    std::ranges::for_each(mounts, lineUpWith);
    lineUpWith(other);
    return anchor;
}

void paintAnchor(WorldPainter& out, const Workbench& bench, const Anchor& anchor) {
    out.style(penOf(withAlpha(out.theme.selection, 0.8), 2));
    if (anchor.shape && *anchor.shape < bench.shown().size())
        out.shape(bench.shown().geometry(*anchor.shape));
    out.style(penOf(anchor.isSnapped ? out.theme.guide : out.theme.selection, 1.5));
    out.circle(anchor.point, out.camera.pixels(anchor.isSnapped ? 6 : 3));
}

void paintLength(WorldPainter& out, const Workbench& bench, Vec2 from, Vec2 to) {
    out.label((from + to) / 2 + Vec2{out.camera.pixels(14), 0},
              amountText(length(to - from), Dimension::Length, bench.document.settings().unit),
              out.theme.selection, {1, 0}, WorldPainter::Rank::Major);
}

class JoinDrag final : public Drag {
public:
    JoinDrag(const Workbench& bench, const Pointer& start)
        : bench_(bench), start_(start), mounts_(mountsOf(bench)), from_(anchorAt(bench, start)), to_(from_) {}

    void move(const Pointer& pointer) override {
        to_ = linedUp(anchorAt(bench_, pointer, from_.shape), bench_, pointer, from_.point, mounts_);
        // A drag can also begin at the mount.
        if (!from_.shape && to_.shape)
            from_ = linedUp(anchorAt(bench_, start_), bench_, start_, to_.point, mounts_);
    }

    QString finish() override {
        if (!from_.shape)
            std::swap(from_, to_);
        // A rail's drag gives its direction, and may end anywhere.
        const bool isRail = type() == Joint::Type::Rail;
        if (from_.shape)
            Commands(bench_.document)
                .join(type(), *from_.shape,
                      isRail && !(to_.shape && bench_.shown().look(*to_.shape).moves) ? std::nullopt
                                                                                      : to_.shape,
                      from_.point, to_.point);
        else
            emit bench_.document.notice(Ui::tr("A joint needs a shape. Begin or end the drag on one."));
        return {};
    }

    void paint(WorldPainter& out) const override {
        const auto& [a, b] = from_.shape ? std::pair(from_, to_) : std::pair(to_, from_);
        if (!hasLength(type()) || !a.shape) {
            out.style(penOf(out.theme.selection, 1, Qt::DashLine));
            out.line(a.point, b.point);
        }
        if (a.shape && a.point != b.point && std::max(*a.shape, b.shape.value_or(0)) < bench_.shown().size())
            paintJoint(out, {bench_.document.scene(), bench_.shown(), bench_.options()},
                       filledIn({.type = type(), .from = a.point, .to = b.point, .axis = b.point - a.point},
                                a.point, b.point),
                       {*a.shape, b.shape});
        paintAnchor(out, bench_, a);
        paintAnchor(out, bench_, b);
        if (hasLength(type()))
            paintLength(out, bench_, a.point, b.point);
    }

private:
    Joint::Type type() const { return bench_.options().jointType; }

    const Workbench& bench_;
    Pointer start_;
    std::vector<Vec2> mounts_;
    Anchor from_;
    Anchor to_;
};

class JoinTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(JoinTool)
public:
    explicit JoinTool(const Workbench& bench) : bench_(bench) {}

    /// The shapes must stand still to be aimed at.
    void press(const Pointer& /*pointer*/) override { bench_.playback.setPlaying(false); }
    std::unique_ptr<Drag> beginDrag(const Pointer& start) override {
        return std::make_unique<JoinDrag>(bench_, start);
    }

    /// Pins the front shape to the one behind it, or else to the world.
    void click(const Pointer& pointer) override {
        const Joint::Type type = bench_.options().jointType;
        const Anchor front = anchorAt(bench_, pointer);
        if (hasLength(type) || !front.shape)
            return emit bench_.document.notice(hint());
        const Anchor back = anchorAt(bench_, pointer, front.shape);
        const Vec2 point = back.isSnapped && !front.isSnapped ? back.point : front.point;
        Commands(bench_.document).join(type, *front.shape, back.shape, point, point);
    }

    void hover(const Pointer* pointer) override {
        hovered_ = pointer ? std::optional(anchorAt(bench_, *pointer)) : std::nullopt;
    }
    bool key(int /*key*/) override { return false; }
    void paint(WorldPainter& out, bool dragging) const override {
        if (hovered_ && hovered_->shape && !dragging)
            paintAnchor(out, bench_, *hovered_);
    }

    QString hint() const override {
        const Joint::Type type = bench_.options().jointType;
        return hasLength(type) ? tr("Drag from a shape to another, or to the background. Esc when done.")
               : type == Joint::Type::Rail
                   ? tr("Drag from a shape, along the way that it is to slide. Esc when done.")
                   : tr("Click a shape to pin it to what lies behind it, or drag from the pin's place to "
                        "another shape.");
    }

private:
    const Workbench& bench_;
    std::optional<Anchor> hovered_;
};

class JointEndDrag final : public Drag {
public:
    JointEndDrag(const Workbench& bench, const Handle& handle)
        : bench_(bench), index_(handle.shape), isFrom_(handle.vertex == 0),
          joined_(bench.shown().joined()[index_]),
          shown_(*bench.shown().seenJoint(bench.document.scene(), index_)), anchor_{handle.at} {
        bench.document.startAsShown(std::array{joined_.a, joined_.b.value_or(joined_.a)});
        drawn_ = bench.document.settings().joints[index_];
    }

    void move(const Pointer& pointer) override {
        Joint joint = drawn_;
        if (hasLength(joint.type)) {
            if (!moveEnd(joint, pointer))
                return;
        } else if (isFrom_) {
            const Anchor onB = joined_.b ? anchorOn(bench_, *joined_.b, pointer) : Anchor{};
            anchor_ = onB.isSnapped ? onB : anchorOn(bench_, joined_.a, pointer);
            joint.from = anchor_.point;
        } else {
            anchor_ = {
                withAngleStep(*shown_.from, pointer.at, pointer.holds(Qt::ShiftModifier) ? angleStep : 1)};
            joint.axis = unit(anchor_.point - *shown_.from);
        }
        bench_.document.change(
            changingSettings(bench_.document, [&](Settings& settings) { settings.joints[index_] = joint; }));
    }

    QString finish() override { return Ui::tr("Move Joint"); }

    void paint(WorldPainter& out) const override {
        paintAnchor(out, bench_, anchor_);
        if (hasLength(drawn_.type))
            paintLength(out, bench_, anchor_.point, otherEnd());
    }

private:
    Vec2 otherEnd() const { return isFrom_ ? *shown_.to : *shown_.from; }

    /// The end `to` goes to whatever is under the pointer. So does `from`, but it never leaves a shape for
    /// the world. The joint keeps its slack or its stretch.
    bool moveEnd(Joint& joint, const Pointer& pointer) {
        anchor_ = linedUp(anchorAt(bench_, pointer, isFrom_ ? joined_.b : joined_.a), bench_, pointer,
                          otherEnd(), mountsOf(bench_, index_));
        if (isFrom_ && !anchor_.shape)
            anchor_.shape = joined_.a;
        const double span = length(anchor_.point - otherEnd());
        if (span < bench_.camera.pixels(1))
            return false;
        (isFrom_ ? joint.a : joint.b) =
            anchor_.shape ? bench_.document.scene().shapes[*anchor_.shape].id : "";
        (isFrom_ ? joint.from : joint.to) = drawnPoint(bench_.document, anchor_.shape, anchor_.point);
        const double before = length(*shown_.to - *shown_.from);
        const bool hasPlay =
            joint.type != Joint::Type::Rod && std::abs(*shown_.length - before) > 1e-5 * before && before > 0;
        joint.length = hasPlay ? span * *shown_.length / before : span;
        return true;
    }

    const Workbench& bench_;
    Index index_;
    bool isFrom_;
    JoinedShapes joined_;
    Joint shown_;
    Joint drawn_;
    Anchor anchor_;
};

class PullDrag final : public Drag {
public:
    PullDrag(const Workbench& bench, Index shape, Vec2 start) : bench_(bench), shape_(shape) {
        pull_.pull = bench.document.scene().shapes[shape].id;
        // A ball is held by its centre, or the pull would only spin it.
        const Body body = *bench.shown().body(shape);
        if (bench.shown().look(shape).kind == Look::Kind::Body && length(start - body.position) <= body.reach)
            pull_.grip = unrotated(start - body.position, direction(body.angle));
    }
    PullDrag(const PullDrag&) = delete;
    PullDrag& operator=(const PullDrag&) = delete;
    ~PullDrag() override { bench_.playback.pull(std::nullopt); }

    void move(const Pointer& pointer) override {
        pull_.to = pointer.at;
        bench_.playback.pull(pull_);
    }

    QString finish() override { return {}; }

    void paint(WorldPainter& out) const override {
        const std::optional<Body> body =
            shape_ < bench_.shown().size() ? bench_.shown().body(shape_) : std::nullopt;
        if (!body || !pull_.to)
            return;
        const Vec2 grip = body->position + rotated(pull_.grip, direction(body->angle));
        out.style(penOf(out.theme.selection, 1.5, Qt::DashLine));
        out.line(grip, *pull_.to);
        out.dot(grip, out.theme.selection);
    }

private:
    const Workbench& bench_;
    Index shape_;
    Input pull_;
};

} // namespace

std::optional<Index> jointAt(const Workbench& bench, Vec2 point, bool onlyPins) {
    std::optional<Index> nearest;
    double least = 0.7 * bench.reach();
    for (Index index = 0; index < bench.shown().joined().size() && bench.options().showShapes; ++index) {
        const std::optional<Joint> joint = bench.shown().seenJoint(bench.document.scene(), index);
        if (!joint || bench.shown().isLocked(bench.shown().joined()[index]) ||
            (onlyPins && hasLength(joint->type)))
            continue;
        const double distance = onlyPins ? length(point - *joint->from) - bench.camera.pixels(2)
                                         : distanceTo(*joint, point, bench.document.settings(), bench.camera);
        if (distance <= least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

std::vector<Handle> endsOf(const Workbench& bench, Index index) {
    const std::optional<Joint> joint = bench.shown().seenJoint(bench.document.scene(), index);
    if (!joint || bench.shown().isFlying())
        return {};
    std::vector<Handle> ends{{Handle::Kind::JointEnd, *joint->from, {}, index, 0}};
    if (hasLength(joint->type) || joint->type == Joint::Type::Rail)
        ends.push_back({Handle::Kind::JointEnd,
                        lineOf(*joint, bench.document.settings(), bench.camera).back(),
                        {},
                        index,
                        1});
    return ends;
}

std::unique_ptr<Tool> makeJoinTool(const Workbench& bench) {
    return std::make_unique<JoinTool>(bench);
}

std::unique_ptr<Drag> makeJointEndDrag(const Workbench& bench, const Handle& handle) {
    return std::make_unique<JointEndDrag>(bench, handle);
}

std::unique_ptr<Drag> makePullDrag(const Workbench& bench, Index shape, const Pointer& start) {
    return std::make_unique<PullDrag>(bench, shape, start.at);
}

} // namespace carom
