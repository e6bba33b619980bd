#include "document/queries.h"
#include "editing/drive_edits.h"
#include "tools/drags.h"
#include "tools/snapper.h"

namespace carom {
namespace {

/// Adds copies of the shapes as part of the open gesture, and returns their indices. If that is refused, it
/// returns `shapes`.
std::vector<Index> copiesOf(Document& document, const std::vector<Index>& shapes) {
    return document.change(addition(document.scene(), shownShapes(document, shapes)))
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
    }

    void move(const Pointer& pointer) override {
        offset_ = offsetFor(pointer);
        bench_.document.change(replacing(bench_.document, shapes_, [&](Shape& shape, std::size_t rank) {
            shape.geometry = originals_[rank];
            shape.drive = drives_[rank];
            shape.body = bodies_[rank];
            moveShape(shape, offset_);
        }));
        recent_.push_back({seconds(), pointer.at});
        while (recent_.size() > 2 && recent_.back().time - recent_.front().time > throwSeconds)
            recent_.pop_front();
    }

    QString finish() override {
        if (isThrow()) {
            const double span = seconds() - recent_.front().time;
            const bool moving = seconds() - recent_.back().time < throwSeconds && span > 0;
            const Vec2 velocity = moving ? (recent_.back().at - recent_.front().at) / span : Vec2{};
            bench_.document.change(replacing(
                bench_.document, shapes_, [&](Shape& shape, std::size_t) { setVelocity(shape, velocity); }));
        }
        return copies_ ? tr("Duplicate") : tr("Move");
    }

    void paint(WorldPainter& out) const override { snapper_.paint(out); }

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

    Vec2 offsetFor(const Pointer& pointer) {
        const Vec2 pulled = pointer.at - start_;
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
};

} // namespace

std::unique_ptr<Drag> makeMoveDrag(const Workbench& bench, std::vector<Index> shapes, const Pointer& start) {
    return std::make_unique<MoveDrag>(bench, std::move(shapes), start);
}

} // namespace carom
