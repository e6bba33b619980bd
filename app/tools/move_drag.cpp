#include "document/joint_queries.h"
#include "document/queries.h"
#include "drawing/overlays.h"
#include "editing/drive_edits.h"
#include "editing/joint_posing.h"
#include "strings/strings.h"
#include "tools/drags.h"
#include "tools/snapper.h"

namespace carom {
namespace {

/// Adds copies of the shapes as part of the open gesture, and returns their indices. If that is refused, it
/// returns `shapes`.
std::vector<Index> copiesOf(Document& document, const std::vector<Index>& shapes) {
    return document.change(addition(document.scene(), std::vector{shownClipping(document, shapes)}))
               ? document.selection().shapes()
               : shapes;
}

class MoveDrag final : public Drag {
    Q_DECLARE_TR_FUNCTIONS(MoveDrag)
public:
    MoveDrag(const Workbench& bench, std::vector<Index> shapes, const Pointer& start)
        : bench_(bench), copies_(start.holds(Qt::AltModifier)),
          shapes_(copies_ ? copiesOf(bench.document, shapes) : std::move(shapes)),
          originals_(geometriesOf(bench.shown(), shapes_)), drives_(drivesOf(bench.document, shapes_)),
          bodies_(bodiesOf(bench.document, shapes_)), box_(boundsOf(bench.shown(), shapes_)),
          start_(start.at), snapper_(bench, shapes_) {
        // While the run plays, the shape may have moved away since the press. It is brought back under the
        // pointer.
        if (isThrow() && separation(originals_[0], Point{start_}).distance > 0)
            start_ = centreOf(box_);
        if (std::ranges::any_of(shapes_, [&](Index shape) { return bench.shown().isJointed(shape); }))
            rig_.emplace(bench.document, shapes_, true);
    }

    void move(const Pointer& pointer) override {
        offset_ = offsetFor(pointer);
        if (rig_)
            return pose(pointer.holds(Qt::ControlModifier));
        const std::optional<Rect> laid = laidFlat(pointer);
        bench_.document.change(replacing(bench_.document, shapes_, [&](Shape& shape, std::size_t rank) {
            shape.geometry = originals_[rank];
            shape.drive = drives_[rank];
            shape.body = bodies_[rank];
            moveShape(shape, offset_);
            if (laid)
                shape.geometry = *laid;
        }));
        recent_.push_back({seconds(), pointer.at});
        while (recent_.size() > 2 && recent_.back().time - recent_.front().time > throwSeconds)
            recent_.pop_front();
    }

    QString finish() override {
        if (isThrow() && !recent_.empty()) {
            const double span = seconds() - recent_.front().time;
            const bool moving = seconds() - recent_.back().time < throwSeconds && span > 0;
            const Vec2 velocity = moving ? (recent_.back().at - recent_.front().at) / span : Vec2{};
            bench_.document.change(replacing(
                bench_.document, shapes_, [&](Shape& shape, std::size_t) { setVelocity(shape, velocity); }));
        }
        return copies_ ? tr("Duplicate") : tr("Move");
    }

    void paint(WorldPainter& out) const override {
        if (!isPosed_)
            return snapper_.paint(out);
        // A pendulum's angle counts from straight down.
        const Vec2 down = downOf(bench_.document.settings());
        for (Index index = 0; index < bench_.shown().joined().size() && shapes_.size() == 1; ++index)
            if (const std::optional<Joint> joint = bench_.shown().seenJoint(bench_.document.scene(), index);
                joint && bench_.shown().joined()[index].has(shapes_[0]) &&
                (joint->type == Joint::Type::Rod || joint->type == Joint::Type::String)) {
                const auto [pivot, bob] = bench_.shown().joined()[index].a == shapes_[0]
                                              ? std::pair(*joint->to, *joint->from)
                                              : std::pair(*joint->from, *joint->to);
                out.style(penOf(out.theme.guide, 1, Qt::DashLine));
                out.line(pivot, pivot + down * length(bob - pivot));
                return out.label(pivot - Vec2{0, out.camera.pixels(10)},
                                 figureText(std::abs(degreesBetween(down, bob - pivot)), 1e3, 3) + "°",
                                 out.theme.selection, {0, -1}, WorldPainter::Rank::Major);
            }
    }

private:
    struct Place {
        double time;
        Vec2 at;
    };
    static constexpr double throwSeconds = 0.08;

    double seconds() const { return bench_.playback.clock().seconds(); }
    /// Whether this drags a single free shape while the run plays. On release, the shape then gets the
    /// pointer's velocity.
    bool isThrow() const {
        return bench_.playback.isPlaying() && shapes_.size() == 1 && bench_.shown().body(shapes_[0]);
    }

    /// Whether the drag changes the run, and leaves the joints as they are saved.
    bool posesRun() const { return bench_.shown().isInRun() && !copies_; }

    void pose(bool letsSlacken) {
        Document& document = bench_.document;
        try {
            const std::vector<Index> inRig =
                listOf(shapes_, [&](Index shape) { return rig_->indexOf(shape); });
            const JointIds carried = posesRun() ? JointIds() : document.selection().joints();
            Edit edit = draggingEdit(rig_->scene, {inRig, offset_, start_, carried, letsSlacken});
            isPosed_ =
                isPosed_ || std::ranges::any_of(edit.replaced, [&](const IndexedShape& one) {
                    return one.shape.geometry != translated(rig_->scene.shapes[one.index].geometry, offset_);
                });
            edit = rig_->editOf(document, std::move(edit));
            document.change(posesRun() ? Edit{std::move(edit.replaced)} : std::move(edit));
        } catch (const Error& error) { // The shapes stay where the last move left them.
            emit document.refused(toQt(error.what()));
        }
    }

    /// Snapping to contact lays a single free box flat on a slope.
    std::optional<Rect> laidFlat(const Pointer& pointer) const {
        if (shapes_.size() != 1 || !bodies_[0] || !std::holds_alternative<Rect>(originals_[0]) ||
            !snapper_.snapsToContact(pointer) || bench_.playback.isPlaying())
            return std::nullopt;
        return laidOnSlope(std::get<Rect>(translated(originals_[0], offset_)),
                           surroundingsOf(bench_.shown(), shapes_), bench_.camera.pixels(10));
    }

    Vec2 offsetFor(const Pointer& pointer) {
        const Vec2 pulled = pointer.at - start_;
        if (isPosed_)
            return pulled;
        Vec2 offset = snapper_.snapOffset(box_, pulled, pointer);
        if (pointer.holds(Qt::ShiftModifier)) {
            const int axis = std::abs(pulled.x) >= std::abs(pulled.y) ? 0 : 1;
            offset = onAxis(axis, along(offset, axis));
            snapper_.dropGuide(1 - axis);
        }
        const Vec2 lined = offset;
        const Surroundings around = surroundingsOf(bench_.shown(), shapes_);
        if (snapper_.snapsToContact(pointer) && !pointer.holds(Qt::ShiftModifier)) {
            const auto moved =
                listOf(originals_, [&](const Geometry& one) { return translated(one, offset); });
            offset += moveToContact(moved, around, bench_.camera.pixels(10)).value_or(Vec2{});
        }
        if (bench_.options().solidDrag)
            offset = slide(originals_, around, offset_, offset, toleranceAround(bench_.document, shapes_));
        for (const int axis : {0, 1})
            if (along(offset, axis) != along(lined, axis))
                snapper_.dropGuide(axis);
        return offset;
    }

    const Workbench& bench_;
    bool copies_;
    std::vector<Index> shapes_;
    std::vector<Geometry> originals_;
    std::vector<Rare<Drive>> drives_;
    std::vector<Rare<RigidBody>> bodies_;
    Box box_;
    Vec2 start_;
    Vec2 offset_;
    Snapper snapper_;
    std::deque<Place> recent_;
    std::optional<Rig> rig_; ///< Set if any of the shapes has a joint.
    bool isPosed_ = false;   ///< Joints keep the shapes from simply following the pointer.
};

} // namespace

std::unique_ptr<Drag> makeMoveDrag(const Workbench& bench, std::vector<Index> shapes, const Pointer& start) {
    return std::make_unique<MoveDrag>(bench, std::move(shapes), start);
}

} // namespace carom
