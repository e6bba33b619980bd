#include "tools/joint_ends.h"

#include "document/joint_queries.h"
#include "document/queries.h"
#include "drawing/overlays.h"
#include "strings/strings.h"
#include "tools/anchors.h"
#include "tools/drags.h"

namespace carom {
namespace {

class JointEndDrag final : public Drag {
public:
    JointEndDrag(const Workbench& bench, const Handle& handle)
        : bench_(bench), index_(handle.joint), isFrom_(handle.vertex == 0),
          joined_(bench.shown().joined()[index_]),
          shown_(*bench.shown().seenJoint(bench.document.scene(), index_)),
          drawn_(bench.document.settings().joints[index_]), anchor_{handle.at} {}

    void move(const Pointer& pointer) override {
        Joint joint = drawn_;
        if (hasLength(joint.type)) {
            if (!reattach(joint, pointer))
                return;
        } else if (isFrom_) {
            const Anchor onB = joined_.b ? anchorOn(bench_, *joined_.b, pointer) : Anchor{};
            anchor_ = onB.isSnapped ? onB : anchorOn(bench_, joined_.a, pointer);
            joint.from = drawnPoint(bench_.document, joined_.a, anchor_.point);
        } else {
            anchor_ = {
                withAngleStep(*shown_.from, pointer.at, pointer.holds(Qt::ShiftModifier) ? angleStep : 1)};
            joint.axis = drawnDirection(bench_.document, joined_.b, *shown_.from, anchor_.point);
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
    /// the world.
    bool reattach(Joint& joint, const Pointer& pointer) {
        anchor_ = linedUp(anchorAt(bench_, pointer, isFrom_ ? joined_.b : joined_.a), bench_, pointer,
                          otherEnd(), mountsOf(bench_, index_));
        if (isFrom_ && !anchor_.shape)
            anchor_.shape = joined_.a;
        if (length(anchor_.point - otherEnd()) < bench_.camera.pixels(1))
            return false;
        (isFrom_ ? joint.a : joint.b) =
            anchor_.shape ? bench_.document.scene().shapes[*anchor_.shape].id : "";
        moveEnd(bench_.document, joint, shown_,
                isFrom_ ? JoinedShapes{*anchor_.shape, joined_.b} : JoinedShapes{joined_.a, anchor_.shape},
                isFrom_, anchor_.point);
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
    std::vector<Handle> ends{{Handle::Kind::JointEnd, *joint->from, {}, 0, 0, index}};
    if (hasLength(joint->type) || joint->type == Joint::Type::Rail)
        ends.push_back({Handle::Kind::JointEnd,
                        lineOf(*joint, bench.document.settings(), bench.camera).back(),
                        {},
                        0,
                        1,
                        index});
    return ends;
}

std::optional<Handle> mountNear(const Workbench& bench, Index joint, Vec2 point) {
    const std::vector<Handle> ends = endsOf(bench, joint);
    if (ends.empty())
        return std::nullopt;
    const Handle& mount = hasLength(bench.document.settings().joints[joint].type) ? ends.back() : ends[0];
    return length(mount.at - point) <= 2 * bench.reach() ? std::optional(mount) : std::nullopt;
}

std::unique_ptr<Drag> makeJointEndDrag(const Workbench& bench, const Handle& handle) {
    return std::make_unique<JointEndDrag>(bench, handle);
}

} // namespace carom
