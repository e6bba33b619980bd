// The drags of the selection's handles (resize, rotate, vertex, velocity and emitter), and rubber-band
// selection.
#include "document/joint_queries.h"
#include "drawing/overlays.h"
#include "strings/strings.h"
#include "tools/drags.h"
#include "tools/joint_ends.h"
#include "tools/reshape.h"

namespace carom {
namespace {

class ResizeDrag final : public Reshape {
public:
    ResizeDrag(const Workbench& workbench, std::vector<Index> shapes, Vec2 handle, Vec2 start)
        : Reshape(workbench, std::move(shapes), Ui::tr("Resize")), handle_(handle),
          grip_(frame.at(handle) - start) {}

    void move(const Pointer& pointer) override {
        const bool round = originals.size() == 1 && radiusOf(originals[0]);
        const Vec2 at = snapper.snapPoint({pointer.at + grip_, pointer.pixel, pointer.modifiers});
        for (const int axis : {0, 1})
            if (along(handle_, axis) == 0 || frame.rotation != 0)
                snapper.dropGuide(axis);
        const Resize drag{handle_, at, round || pointer.holds(Qt::ShiftModifier),
                          pointer.holds(Qt::AltModifier)};
        changeEach([&](Shape& shape) {
            const auto resize = [&](const Geometry& original) { return resized(original, frame, drag); };
            if (frame.rotation == 0)
                transformShape(shape, resize);
            else // Only a rect has a turned frame, and only a rect can be resized in one.
                shape.geometry = resize(shape.geometry);
        });
        const Vec2 size = sizeOf(frameNow().box);
        showFigure(pointer,
                   round ? Ui::tr("radius %1").arg(bench.lengthText(size.x / 2)) : lengthsText(size, " × "));
    }

private:
    Vec2 handle_;
    Vec2 grip_; ///< From where the handle was grabbed to its middle.
};

class TurnDrag final : public Reshape {
public:
    TurnDrag(const Workbench& workbench, std::vector<Index> shapes, Vec2 start)
        : Reshape(workbench, std::move(shapes), Ui::tr("Rotate")), start_(start) {}

    void move(const Pointer& pointer) override {
        const Vec2 pivot = centreOf(frame.box);
        const double swept = degreesOf(pointer.at - pivot) - degreesOf(start_ - pivot);
        const double angle = roundedTo(std::remainder(frame.rotation + swept, 360.0),
                                       pointer.holds(Qt::ShiftModifier) ? angleStep : 0.5);
        changeEach([&](Shape& shape) { turnShape(shape, pivot, angle - frame.rotation); });
        showFigure(pointer, amountText(angle, Dimension::Turn, bench.document.axes()));
    }

private:
    Vec2 start_;
};

class VertexDrag final : public Reshape {
public:
    VertexDrag(const Workbench& workbench, Index shape, std::size_t vertex, bool insert)
        : Reshape(workbench, {shape}, insert ? Ui::tr("Add Vertex") : Ui::tr("Move Vertex")),
          vertices_(verticesOf(originals[0])), vertex_(vertex) {
        if (insert)
            vertices_.insert(vertices_.begin() + static_cast<std::ptrdiff_t>(vertex), Vec2{});
    }

    void move(const Pointer& pointer) override {
        const Vec2 neighbour = vertices_[vertex_ > 0 ? vertex_ - 1 : vertices_.size() > 1 ? 1 : 0];
        const Vec2 at = snapper.snapPoint(pointer);
        vertices_[vertex_] = pointer.holds(Qt::ShiftModifier) ? withAngleStep(neighbour, at, angleStep) : at;
        changeEach([&](Shape& shape) { shape.geometry = withVertices(shape.geometry, vertices_); });
        showFigure(pointer, pointText(vertices_[vertex_]));
    }

private:
    std::vector<Vec2> vertices_;
    std::size_t vertex_;
};

class VelocityDrag final : public Reshape {
public:
    VelocityDrag(const Workbench& workbench, Index shape)
        : Reshape(workbench, {shape}, Ui::tr("Set Velocity")), start_(*workbench.shown().body(shape)),
          frameVelocity_(axesShown(bench.document.scene(), bench.shown(), bench.options()).velocity) {}

    void move(const Pointer& pointer) override {
        Body body = start_;
        const Vec2 tip = pointer.holds(Qt::ShiftModifier)
                             ? withAngleStep(body.position, pointer.at, angleStep)
                             : pointer.at;
        body.velocity =
            roundedTo(VelocityArrow::velocityFor(body, tip, bench.camera, bench.options().arrowSeconds),
                      std::min(bench.camera.precision(),
                               roundBelow(bench.camera.precision() / bench.options().arrowSeconds)));
        changeEach([&](Shape& shape) { setVelocity(shape, body.velocity + frameVelocity_); });
        showFigure(pointer,
                   amountText(length(body.velocity), Dimension::Speed, bench.document.axes()) + ", " +
                       amountText(degreesOf(body.velocity), Dimension::Heading, bench.document.axes(), 3));
    }

private:
    Body start_;
    Vec2 frameVelocity_; ///< Of the frame in which the arrow is drawn, when the drag began.
};

class EmitterDrag final : public Reshape {
public:
    explicit EmitterDrag(const Workbench& workbench) : Reshape(workbench, {}, Ui::tr("Move Emitter")) {}

    void move(const Pointer& pointer) override {
        Emitter emitter = emitterOf(bench.document.settings());
        emitter.position = snapper.snapPoint(pointer);
        bench.document.change(changingSettings(
            bench.document, [&](Settings& settings) { settings.simulation.emitter = emitter; }));
        showFigure(pointer, pointText(emitter.position));
    }
};

class BandDrag final : public Drag {
public:
    BandDrag(const Workbench& bench, const Pointer& start)
        : bench_(bench), start_(start.at),
          kept_(start.holds(Qt::ShiftModifier) ? bench.document.selection().shapes() : std::vector<Index>{}),
          keptJoints_(start.holds(Qt::ShiftModifier) ? bench.document.selection().joints() : JointIds{}) {}

    void move(const Pointer& pointer) override {
        band_ = boxAround(start_, pointer.at);
        std::vector<Index> shapes = shapesIn(bench_.shown(), band_);
        shapes.insert(shapes.end(), kept_.begin(), kept_.end());
        JointIds joints = jointsIn(bench_.document, band_);
        joints.insert(keptJoints_.begin(), keptJoints_.end());
        bench_.document.selection().set(std::move(shapes), std::move(joints));
    }

    QString finish() override { return {}; }

    void paint(WorldPainter& out) const override {
        out.style(penOf(out.theme.selection), withAlpha(out.theme.selection, 0.1));
        out.outline(corners(rectOf(band_)));
    }

private:
    const Workbench& bench_;
    Vec2 start_;
    Box band_;
    std::vector<Index> kept_;
    JointIds keptJoints_;
};

} // namespace

std::unique_ptr<Drag> makeHandleDrag(const Workbench& bench, const Handle& handle, const Pointer& start) {
    switch (handle.kind) {
    case Handle::Kind::Resize:
        return std::make_unique<ResizeDrag>(bench, movableSelection(bench.document), handle.side, start.at);
    case Handle::Kind::Turn:
        return std::make_unique<TurnDrag>(bench, movableSelection(bench.document), start.at);
    case Handle::Kind::Vertex:
    case Handle::Kind::NewVertex:
        return std::make_unique<VertexDrag>(bench, handle.shape, handle.vertex,
                                            handle.kind == Handle::Kind::NewVertex);
    case Handle::Kind::Velocity:
        bench.document.selection().set({handle.shape});
        return std::make_unique<VelocityDrag>(bench, handle.shape);
    case Handle::Kind::Spin:
        return makeSpinDrag(bench, handle.shape, start);
    case Handle::Kind::Pivot:
        return makePivotDrag(bench, handle.shape);
    case Handle::Kind::Path:
        return makePathDrag(bench, handle.shape, start);
    case Handle::Kind::JointEnd:
        return makeJointEndDrag(bench, handle);
    case Handle::Kind::Emitter:
        break;
    }
    return std::make_unique<EmitterDrag>(bench);
}

std::unique_ptr<Drag> makeBandDrag(const Workbench& bench, const Pointer& start) {
    return std::make_unique<BandDrag>(bench, start);
}

} // namespace carom
