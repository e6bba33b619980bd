// The drags that set a free shape's spin and an obstacle's drive, and the one that moves obstacles like a bat
// while a run plays.
#include "drawing/overlays.h"
#include "tools/drags.h"
#include "tools/reshape.h"

namespace carom {
namespace {

/// Tracks the degrees through which the pointer has gone round a centre, over any number of turns.
class Winding {
public:
    Winding(Vec2 centre, Vec2 start, double degrees) : centre_(centre), last_(start), degrees_(degrees) {}

    double follow(Vec2 pointer) {
        return degrees_ += degreesBetween(std::exchange(last_, pointer) - centre_, pointer - centre_);
    }

private:
    Vec2 centre_;
    Vec2 last_;
    double degrees_;
};

/// The spin, in degrees a second, that turns through `degrees` in `seconds`. It is rounded to about the
/// precision of a hand on a mouse.
double spinFor(double degrees, double seconds, const Pointer& pointer) {
    return roundedTo(degrees / seconds,
                     pointer.holds(Qt::ShiftModifier) ? angleStep / seconds : roundBelow(2 / seconds)) +
           0.0;
}

class SpinDrag final : public Reshape {
public:
    SpinDrag(const Workbench& workbench, Index shape, Vec2 start)
        : Reshape(workbench, {shape}, Ui::tr("Set Spin")), motion_(*workbench.shown().body(shape)),
          winding_(motion_.position, start, motion_.spin * seconds()) {}

    void move(const Pointer& pointer) override {
        motion_.spin = spinFor(winding_.follow(pointer.at), seconds(), pointer);
        changeEach([&](Shape& shape) { setMotionInPlace(shape, motion_); });
        showFigure(pointer, amountText(motion_.spin, Dimension::Spin, bench.document.axes()));
    }

private:
    double seconds() const { return bench.options().arrowSeconds; }

    Motion motion_;
    Winding winding_;
};

class PivotDrag final : public Reshape {
public:
    PivotDrag(const Workbench& workbench, Index shape) : Reshape(workbench, {shape}, Ui::tr("Move Pivot")) {}

    void move(const Pointer& pointer) override {
        // A pivot usually belongs on a point of its own shape, but the snapper leaves that shape out.
        std::vector<Vec2> points = skeletonOf(originals[0]).points;
        for (const Vec2 side : {Vec2{}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, -1}, Vec2{0, 1}})
            points.push_back(frame.at(side));
        const Vec2 own = std::ranges::min(points, {}, [&](Vec2 point) { return length(point - pointer.at); });
        const bool snaps = length(own - pointer.at) <= bench.reach() && !pointer.holds(Qt::ControlModifier);
        const Vec2 pivot = snaps ? own : snapper.snapPoint(pointer);
        changeDrives([&](Drive& drive) { drive.pivot = pivot; });
        showFigure(pointer, pointText(pivot));
    }
};

class PathDrag final : public Reshape {
public:
    PathDrag(const Workbench& workbench, Index shape, Vec2 start)
        : Reshape(workbench, {shape}, Ui::tr("Set Motion")),
          path_(shownPathOf(bench.document.scene(), bench.shown(), shape, bench.camera)),
          winding_(path_.pivot, start, path_.degrees) {}

    void move(const Pointer& pointer) override {
        const bool steps = pointer.holds(Qt::ShiftModifier);
        const Vec2 end = steps ? withAngleStep(path_.from, pointer.at, angleStep) : pointer.at;
        const Vec2 way = Vec2{} + roundedTo(end - path_.from, bench.camera.precision());
        const double degrees = winding_.follow(pointer.at);
        QString figure;
        changeDrives([&](Drive& drive) {
            drive.velocity = way / driveSeconds;
            drive.offset = way;
            drive.spin = spinFor(degrees, driveSeconds, pointer);
            drive.swing = roundedTo(degrees, steps ? angleStep : 1) + 0.0;
            figure = figureOf(drive);
        });
        showFigure(pointer, figure);
    }

private:
    QString figureOf(const Drive& drive) const {
        if (turns(drive))
            return returns(drive) ? amountText(drive.swing, Dimension::Turn, bench.document.axes())
                                  : amountText(drive.spin, Dimension::Spin, bench.document.axes());
        return returns(drive) ? lengthsText(bench.document.axes().vector(drive.offset), ", ")
                              : amountText(length(drive.velocity), Dimension::Speed, bench.document.axes());
    }

    DrivePath path_;
    Winding winding_;
};

class BatDrag final : public Drag {
public:
    BatDrag(const Workbench& bench, std::span<const Index> shapes, Vec2 start)
        : bench_(bench), start_(start) {
        for (const Index shape : shapes) {
            const Pose* pose = bench.shown().poseOf(shape);
            bats_.push_back(
                {shape, bench.document.scene().shapes[shape].drive, pose ? pose->motion.position : Vec2{}});
            if (!bats_.back().drive)
                undriven_ = merged(undriven_, bounds(bench.shown().geometry(shape)));
        }
    }

    void move(const Pointer& pointer) override {
        if (!bench_.playback.isPlaying())
            return;
        Vec2 offset = pointer.at - start_;
        if (const int axis = std::abs(offset.x) >= std::abs(offset.y) ? 0 : 1;
            pointer.holds(Qt::ShiftModifier))
            offset = onAxis(axis, along(offset, axis));
        // An obstacle that has stopped at a side, or at the end of its path, waits there until the pointer
        // comes back.
        offset = stoppedAtSides(undriven_, offset, bench_.document.settings());
        for (Bat& bat : bats_) {
            const Vec2 followed = bat.drive ? followedPart(*bat.drive, bat.moved, offset) : offset;
            bench_.playback.bat(bat.shape, followed - std::exchange(bat.sent, followed));
        }
    }

    QString finish() override { return {}; }

private:
    struct Bat {
        Index shape;
        Rare<Drive> drive;
        Vec2 moved;  ///< The obstacle's offset from where it is drawn, when the drag began.
        Vec2 sent{}; ///< The sum of the offsets given to Playback::bat() so far.
    };

    const Workbench& bench_;
    std::vector<Bat> bats_;
    Box undriven_ = emptyBox; ///< The bounds of the obstacles without a drive, when the drag began.
    Vec2 start_;
};

} // namespace

std::unique_ptr<Drag> makeSpinDrag(const Workbench& bench, Index shape, const Pointer& start) {
    return std::make_unique<SpinDrag>(bench, shape, start.at);
}

std::unique_ptr<Drag> makePivotDrag(const Workbench& bench, Index shape) {
    return std::make_unique<PivotDrag>(bench, shape);
}

std::unique_ptr<Drag> makePathDrag(const Workbench& bench, Index shape, const Pointer& start) {
    return std::make_unique<PathDrag>(bench, shape, start.at);
}

std::unique_ptr<Drag> makeBatDrag(const Workbench& bench, std::span<const Index> shapes,
                                  const Pointer& start) {
    return std::make_unique<BatDrag>(bench, shapes, start.at);
}

} // namespace carom
