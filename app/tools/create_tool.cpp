// The tools that draw new shapes: by one drag, vertex by vertex, or as an arc.
#include "document/commands.h"
#include "document/queries.h"
#include "editing/transform.h"
#include "strings/strings.h"
#include "tools/drags.h"
#include "tools/snapper.h"

namespace carom {
namespace {

QString labelFor(ShapeType type) {
    return Ui::tr("Add %1").arg(displayName(type));
}

Edit adding(const Workbench& bench, Geometry geometry) {
    const Scene& scene = bench.document.scene();
    Shape shape{"", std::move(geometry)};
    // The first free shape keeps the theme's colour.
    if (isFree(shape) && !bench.shown().freeShapes().empty())
        shape.color = nextBallColor(scene);
    return addition(scene, {std::move(shape)});
}

/// A round length in the world that covers about ten pixels.
double handySize(const Camera& camera) {
    return roundBelow(camera.pixels(13));
}

/// The shape that a click without a drag makes. It has a default size, and is never empty.
Geometry usualShape(ShapeType type, Vec2 at, double size) {
    switch (type) {
    case ShapeType::Rect:
        return Rect{at.x - 4 * size, at.y - 3 * size, 8 * size, 6 * size};
    case ShapeType::Circle:
        return Circle{at, 3 * size};
    case ShapeType::Ball:
        return Ball{at, size};
    case ShapeType::Capsule:
        return Capsule{at - Vec2{3 * size, 0}, at + Vec2{3 * size, 0}, size};
    case ShapeType::Polygon:
        return Polygon{{at + Vec2{-4, 3} * size, at + Vec2{0, -3} * size, at + Vec2{4, 3} * size}};
    case ShapeType::Polyline:
        return Polyline{{at + Vec2{-4, -2} * size, at + Vec2{0, 2} * size, at + Vec2{4, -2} * size}};
    case ShapeType::Point:
        break;
    }
    return Point{at};
}

class CreateDrag final : public Drag {
public:
    CreateDrag(const Workbench& bench, ShapeType type, const Pointer& start)
        : bench_(bench), type_(type), index_(static_cast<Index>(bench.shown().size())),
          snapper_(bench, {index_}), start_(snapper_.snapPoint(start)) {}

    void move(const Pointer& pointer) override {
        const Geometry geometry = shapeTo(pointer);
        if (bench_.shown().size() == index_)
            bench_.document.change(adding(bench_, geometry));
        else
            bench_.document.change(replacing(bench_.document, {&index_, 1},
                                             [&](Shape& shape, std::size_t) { shape.geometry = geometry; }));
    }

    QString finish() override { return labelFor(type_); }
    void paint(WorldPainter& out) const override { snapper_.paint(out); }

private:
    Geometry shapeTo(const Pointer& pointer) {
        const double least = bench_.camera.precision();
        const Vec2 at = snapper_.snapPoint(pointer);
        const double radius = std::max(roundedTo(length(at - start_), least), least);
        switch (type_) {
        case ShapeType::Rect:
            return rectTo(at, pointer);
        case ShapeType::Circle:
            return Circle{start_, radius};
        case ShapeType::Ball:
            return Ball{start_, radius};
        case ShapeType::Capsule:
            return Capsule{start_,
                           pointer.holds(Qt::ShiftModifier) ? withAngleStep(start_, at, angleStep) : at,
                           handySize(bench_.camera)};
        case ShapeType::Point:
        case ShapeType::Polygon: // Polygons and polylines are made by PathTool.
        case ShapeType::Polyline:
            break;
        }
        return Point{at};
    }

    Rect rectTo(Vec2 corner, const Pointer& pointer) const {
        // If snapping makes a side zero, the pointer's own position is used, and at least a pixel.
        const double least = bench_.camera.precision();
        const auto side = [&](int axis) {
            const double snapped = along(corner - start_, axis);
            const double free = roundedTo(along(pointer.at - start_, axis), least);
            return snapped != 0 ? snapped : free != 0 ? free : least;
        };
        Vec2 size{side(0), side(1)};
        if (pointer.holds(Qt::ShiftModifier)) {
            const double longer = std::max(std::abs(size.x), std::abs(size.y));
            size = {std::copysign(longer, size.x), std::copysign(longer, size.y)};
        }
        return rectOf(boxAround(pointer.holds(Qt::AltModifier) ? start_ - size : start_, start_ + size));
    }

    const Workbench& bench_;
    ShapeType type_;
    Index index_;
    Snapper snapper_;
    Vec2 start_;
};

/// What the drawing tools share: guides under the pointer, and Enter to place a shape without a mouse.
class DrawingTool : public Tool {
public:
    DrawingTool(const Workbench& workbench, ShapeType shapeType, QString hint)
        : bench(workbench), type(shapeType), snapper(workbench), hint_(std::move(hint)) {}

    void hover(const Pointer* pointer) override {
        pointerAt = pointer ? std::optional(pointFor(*pointer)) : std::nullopt;
    }

    bool key(int key) override {
        if (key != Qt::Key_Return && key != Qt::Key_Enter)
            return false;
        place(usualShape(type, roundedTo(bench.camera.centre, handySize(bench.camera)),
                         handySize(bench.camera)));
        return true;
    }

    void paint(WorldPainter& out, bool dragging) const override {
        if (pointerAt && !dragging)
            snapper.paint(out);
    }

    QString hint() const override { return hint_; }
    bool isDone() const override { return done; }

protected:
    virtual Vec2 pointFor(const Pointer& pointer) { return snapper.snapPoint(pointer); }

    void place(Geometry geometry) {
        bench.document.edit(labelFor(type), adding(bench, std::move(geometry)));
        done = true;
    }

    const Workbench& bench;
    ShapeType type;
    Snapper snapper;
    std::optional<Vec2> pointerAt;
    bool done = false;

private:
    QString hint_;
};

class CreateTool final : public DrawingTool {
public:
    using DrawingTool::DrawingTool;

    std::unique_ptr<Drag> beginDrag(const Pointer& start) override {
        done = true;
        return std::make_unique<CreateDrag>(bench, type, start);
    }

    void click(const Pointer& pointer) override {
        place(usualShape(type, pointFor(pointer), handySize(bench.camera)));
    }
};

class PathTool final : public DrawingTool {
public:
    using DrawingTool::DrawingTool;

    std::unique_ptr<Drag> beginDrag(const Pointer& /*start*/) override { return nullptr; }

    void click(const Pointer& pointer) override {
        const auto isOn = [&](Vec2 vertex) { return length(vertex - pointer.at) <= bench.reach(); };
        if (vertices_.size() > 2 && isOn(vertices_.front())) {
            if (type == ShapeType::Polyline)
                vertices_.push_back(vertices_.front());
            finish();
        } else if (!vertices_.empty() && isOn(vertices_.back())) {
            finish();
        } else {
            vertices_.push_back(pointFor(pointer));
        }
    }

    bool key(int key) override {
        if (vertices_.empty())
            return DrawingTool::key(key);
        if (key == Qt::Key_Return || key == Qt::Key_Enter)
            finish();
        else if (key == Qt::Key_Backspace || key == Qt::Key_Delete)
            vertices_.pop_back();
        else
            return false;
        return true;
    }

    void paint(WorldPainter& out, bool dragging) const override {
        DrawingTool::paint(out, dragging);
        if (vertices_.empty())
            return;
        std::vector<Vec2> path = vertices_;
        path.push_back(pointerAt.value_or(path.back()));
        out.style(Qt::NoPen, withAlpha(out.theme.selection, type == ShapeType::Polygon ? 0.12 : 0));
        out.outline(path);
        out.style(penOf(out.theme.selection, 1.5));
        out.path(path);
        for (const Vec2 vertex : vertices_)
            out.dot(vertex, out.theme.selection, 4);
        if (const Vec2 edge = path.back() - vertices_.back(); edge != Vec2{})
            out.label(path.back() + Vec2{1, 1} * out.camera.pixels(10),
                      Ui::tr("%1 at %2")
                          .arg(amountText(length(edge), Dimension::Length, bench.document.axes()),
                               amountText(degreesOf(edge), Dimension::Heading, bench.document.axes(), 3)),
                      out.theme.selection, {1, 1}, WorldPainter::Rank::Major);
    }

    bool isBusy() const override { return !vertices_.empty(); }

private:
    Vec2 pointFor(const Pointer& pointer) override {
        const Vec2 at = snapper.snapPoint(pointer);
        return pointer.holds(Qt::ShiftModifier) && !vertices_.empty()
                   ? withAngleStep(vertices_.back(), at, angleStep)
                   : at;
    }

    void finish() {
        if (type == ShapeType::Polygon && vertices_.size() > 2)
            place(Polygon{std::exchange(vertices_, {})});
        else if (type == ShapeType::Polyline && vertices_.size() > 1)
            place(Polyline{std::exchange(vertices_, {})});
    }

    std::vector<Vec2> vertices_;
};

class ArcTool final : public DrawingTool {
public:
    using DrawingTool::DrawingTool;

    std::unique_ptr<Drag> beginDrag(const Pointer& /*start*/) override { return nullptr; }

    void click(const Pointer& pointer) override {
        const Vec2 at = pointFor(pointer);
        if (ends_.size() == 2)
            place(arcThrough(ends_[0], at, ends_[1]));
        else if (ends_.empty() || at != ends_[0])
            ends_.push_back(at);
    }

    bool key(int key) override {
        if (!ends_.empty() && (key == Qt::Key_Backspace || key == Qt::Key_Delete)) {
            ends_.pop_back();
        } else if (key != Qt::Key_Return && key != Qt::Key_Enter) {
            return false;
        } else if (ends_.size() == 2) {
            place(arcThrough(ends_[0], pointerAt.value_or(ends_[0]), ends_[1]));
        } else {
            const double radius = 6 * handySize(bench.camera);
            const Vec2 centre = roundedTo(bench.camera.centre, handySize(bench.camera));
            place(arcThrough(centre - Vec2{radius, 0}, centre + Vec2{0, radius}, centre + Vec2{radius, 0}));
        }
        return true;
    }

    void paint(WorldPainter& out, bool dragging) const override {
        DrawingTool::paint(out, dragging);
        out.style(penOf(out.theme.selection, 1.5));
        if (!ends_.empty() && pointerAt)
            out.path(ends_.size() == 2 ? arcThrough(ends_[0], *pointerAt, ends_[1]).points
                                       : std::vector{ends_[0], *pointerAt});
        for (const Vec2 end : ends_)
            out.dot(end, out.theme.selection, 4);
    }

    bool isBusy() const override { return !ends_.empty(); }

private:
    std::vector<Vec2> ends_;
};

} // namespace

std::unique_ptr<Tool> makeArcTool(const Workbench& bench) {
    return std::make_unique<ArcTool>(bench, ShapeType::Polyline,
                                     Ui::tr("Click both ends, then a point that the arc passes through."));
}

std::unique_ptr<Tool> makeCreateTool(const Workbench& bench, ShapeType type, const QString& hint) {
    return std::make_unique<CreateTool>(bench, type, hint);
}

std::unique_ptr<Tool> makePathTool(const Workbench& bench, ShapeType type, const QString& hint) {
    return std::make_unique<PathTool>(bench, type, hint);
}

} // namespace carom
