#include "tools/handles.h"

#include "document/joint_queries.h"
#include "document/queries.h"
#include "drawing/overlays.h"
#include "editing/transform.h"
#include "tools/joint_ends.h"

namespace carom {
namespace {

constexpr std::size_t maxOutlines = 400;
/// With more shapes selected, they show neither their velocity handles nor their centres of mass.
constexpr std::size_t maxWithHandles = 20;
constexpr std::array<Vec2, 4> frameCorners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr std::array<Vec2, 4> frameSides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// The shapes that the handles act on.
struct HandleTarget {
    std::vector<Index> shapes;
    std::optional<Geometry> lone;
    std::optional<TurnedBox> frame;
    bool hasVertices = false;

    HandleTarget(const Workbench& bench, bool editingVertices) : shapes(movableSelection(bench.document)) {
        if (shapes.size() == 1)
            lone = bench.shown().geometry(shapes[0]);
        hasVertices =
            lone && !bench.shown().isFlying() &&
            (std::holds_alternative<Capsule>(*lone) || (editingVertices && !verticesOf(*lone).empty()));
        // While the run plays, a drag throws a free shape or bats with an obstacle.
        const bool isFlying = bench.shown().isFlying();
        if (!shapes.empty() && !bench.document.selection().isPair() && !hasVertices && !isFlying &&
            !(lone && std::holds_alternative<Point>(*lone)))
            frame = lone ? frameAround({&*lone, 1}) : TurnedBox{boundsOf(bench.shown(), shapes)};
    }

    bool isRound() const {
        return lone && (std::holds_alternative<Ball>(*lone) || std::holds_alternative<Circle>(*lone));
    }
};

VelocityArrow arrowOf(const Workbench& bench, const Body& body) {
    return VelocityArrow::of(axesShown(bench.document.scene(), bench.shown(), bench.options()).relative(body),
                             bench.camera, bench.options().arrowSeconds);
}

void addVertices(const Workbench& bench, const HandleTarget& target, std::vector<Handle>& handles) {
    const std::vector<Vec2> vertices = verticesOf(*target.lone);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        handles.push_back({Handle::Kind::Vertex, vertices[i], {}, target.shapes[0], i});
        const Vec2 next = vertices[(i + 1) % vertices.size()];
        const bool hasEdge = std::holds_alternative<Polygon>(*target.lone) ||
                             (std::holds_alternative<Polyline>(*target.lone) && i + 1 < vertices.size());
        if (hasEdge && length(next - vertices[i]) > 5 * bench.reach())
            handles.push_back(
                {Handle::Kind::NewVertex, (vertices[i] + next) / 2, {}, target.shapes[0], i + 1});
    }
}

SpinArc arcOf(const Workbench& bench, const Body& body) {
    return SpinArc::of(body, bench.camera, bench.options().arrowSeconds);
}

/// Only a round shape has a frame whose corners are far beyond its reach. Any other has the handle just
/// outside the arc, or that of a long plank would be far away.
Vec2 spinHandleOf(const Workbench& bench, const Body& body, bool isRound) {
    const Vec2 away = arcOf(bench, body).handle - body.position;
    const double near = body.reach + bench.camera.pixels(24);
    return body.position + (isRound || length(away) <= near ? away : unit(away) * near);
}

void addMotionHandles(const Workbench& bench, const HandleTarget& target, std::vector<Handle>& handles) {
    const Index shape = target.shapes[0];
    const Rare<RigidBody>& rigid = bench.document.scene().shapes[shape].body;
    if (const std::optional<Body> body = bench.shown().body(shape); body && (!rigid || rigid->turns))
        handles.push_back({Handle::Kind::Spin, spinHandleOf(bench, *body, target.isRound()), {}, shape});
    const Rare<Drive>& drive = bench.document.scene().shapes[shape].drive;
    if (!drive)
        return;
    const DrivePath path = shownPathOf(bench.document.scene(), bench.shown(), shape, bench.camera);
    handles.push_back({Handle::Kind::Path, path.at(1), {}, shape});
    if (turns(*drive))
        handles.push_back({Handle::Kind::Pivot, path.pivot, {}, shape});
}

/// The handle that rotates stands off the frame's top, or off another side if one of `others` is in the way.
Vec2 turnHandleOf(const Workbench& bench, const TurnedBox& frame, std::span<const Handle> others) {
    const auto placeAt = [&](Vec2 side) {
        return frame.at(side) + rotated(side, direction(frame.rotation)) * bench.camera.pixels(20);
    };
    // A body's handles are tied to its centre of mass by lines, which are in the way too.
    const auto isInTheWay = [&](const Handle& other, Vec2 place) {
        const bool isTied = other.kind == Handle::Kind::Velocity || other.kind == Handle::Kind::Spin;
        const Vec2 from = isTied ? bench.shown().body(other.shape)->position : other.at;
        return length(closestOnSegment(place, from, other.at) - place) < 2.5 * bench.reach();
    };
    const auto clear = std::ranges::find_if(frameSides, [&](Vec2 side) {
        return std::ranges::none_of(others,
                                    [&](const Handle& other) { return isInTheWay(other, placeAt(side)); });
    });
    return placeAt(clear == frameSides.end() ? frameSides[0] : *clear);
}

std::vector<Handle> handlesOf(const Workbench& bench, const HandleTarget& target) {
    std::vector<Handle> handles;
    if (usesEmitter(bench.document.scene(), bench.shown()) && bench.options().showVelocities)
        handles.push_back({Handle::Kind::Emitter, emitterOf(bench.document.settings()).position});
    if (bench.document.selection().empty() && bench.document.selection().joints().size() <= maxWithHandles)
        for (const Index joint : selectedJoints(bench.document))
            std::ranges::copy(endsOf(bench, joint), std::back_inserter(handles));
    if (target.shapes.size() <= maxWithHandles)
        for (const Index shape : target.shapes)
            if (const std::optional<Body> body = bench.shown().body(shape))
                handles.push_back({Handle::Kind::Velocity, arrowOf(bench, *body).handle, {}, shape});
    if (target.lone && !bench.shown().isFlying())
        addMotionHandles(bench, target, handles);
    if (target.hasVertices)
        addVertices(bench, target, handles);
    if (!target.frame)
        return handles;
    // On a small shape the handles move outward, so that the shape itself can still be grabbed.
    const Vec2 size = sizeOf(target.frame->box);
    const Vec2 standOff =
        Vec2{std::max(4 * bench.reach() - size.x, 0.0), std::max(4 * bench.reach() - size.y, 0.0)} / 2;
    const TurnedBox frame{{target.frame->box.min - standOff, target.frame->box.max + standOff},
                          target.frame->rotation};
    for (const Vec2 corner : frameCorners)
        handles.push_back({Handle::Kind::Resize, frame.at(corner), corner});
    if (!target.isRound())
        handles.push_back({Handle::Kind::Turn, turnHandleOf(bench, frame, handles)});
    return handles;
}

std::optional<Handle> sideAt(const Workbench& bench, const HandleTarget& target, Vec2 point) {
    if (!target.frame || target.isRound())
        return std::nullopt;
    for (const Vec2 side : frameSides) {
        const Vec2 nearest = closestOnSegment(point, target.frame->at(side + perpendicular(side)),
                                              target.frame->at(side - perpendicular(side)));
        const double thickness = std::abs(dot(sizeOf(target.frame->box), side));
        const double outward = dot(point - nearest, rotated(side, direction(target.frame->rotation)));
        // A thin shape is resized from just outside it only.
        if (length(point - nearest) <= 0.8 * bench.reach() &&
            (thickness > 4 * bench.reach() || outward > 0.3 * bench.reach()))
            return Handle{Handle::Kind::Resize, nearest, side};
    }
    return std::nullopt;
}

} // namespace

std::vector<Handle> handlesOf(const Workbench& bench, bool editingVertices) {
    return handlesOf(bench, HandleTarget(bench, editingVertices));
}

std::optional<Handle> handleAt(const Workbench& bench, bool editingVertices, Vec2 point) {
    const HandleTarget target(bench, editingVertices);
    std::vector<Handle> handles = handlesOf(bench, target);
    if (showsArrows({bench.document.scene(), bench.shown(), bench.options()}) && !bench.shown().isFlying())
        for (const MovingShape& one : bench.shown().freeShapes())
            // In a resting pile, velocities are too small for an arrow, but seldom zero.
            if (length(one.pose.motion.velocity) * bench.options().arrowSeconds > bench.camera.pixels(1) &&
                bench.shown().isSeen(one) && !bench.shown().look(one.pose.shape).locked)
                handles.push_back(
                    {Handle::Kind::Velocity, arrowOf(bench, one.body()).handle, {}, one.pose.shape});
    const auto away = [&](const Handle& handle) { return length(handle.at - point); };
    const auto nearest = std::min_element(
        handles.begin(), handles.end(), [&](const Handle& a, const Handle& b) { return away(a) < away(b); });
    if (nearest != handles.end() &&
        away(*nearest) <= bench.reach() * (nearest->kind == Handle::Kind::Emitter ? 1.6 : 1.15))
        return *nearest;
    return sideAt(bench, target, point);
}

void paintSelection(WorldPainter& out, const Workbench& bench, bool editingVertices) {
    const std::vector<Index>& selection = bench.document.selection().shapes();
    out.style(penOf(out.theme.selection));
    // The outline is drawn just outside the shape, so that the shape's own outline still shows its findings.
    for (const Index shape :
         std::span(selection).first(selection.size() <= maxOutlines ? selection.size() : 0)) {
        if (!bench.shown().isSeen(shape))
            continue;
        const Geometry geometry = bench.shown().geometry(shape);
        const TurnedBox own = frameAround({&geometry, 1});
        Rect around = rectOf(grown(own.box, out.camera.pixels(2.5)));
        around.rotation = own.rotation;
        if (std::holds_alternative<Rect>(geometry))
            out.shape(around);
        else if (verticesOf(geometry).empty())
            out.circle(centreOf(own.box),
                       std::max(around.width / 2, out.camera.pixels(own.box.min == own.box.max ? 9 : 0)));
        else
            out.shape(geometry);
    }
    for (const Index shape :
         std::span(selection).first(selection.size() <= maxWithHandles ? selection.size() : 0))
        if (bench.shown().look(shape).kind == Look::Kind::Body && bench.shown().isSeen(shape))
            out.centreOfMass(bench.shown().body(shape)->position, 4.5);
    const HandleTarget target(bench, editingVertices);
    if (target.frame && !(target.lone && std::holds_alternative<Rect>(*target.lone))) {
        out.style(penOf(withAlpha(out.theme.selection, 0.6)));
        out.outline(corners(rectOf(target.frame->box)));
    }
}

void paintHandle(WorldPainter& out, const Workbench& bench, const Handle& handle) {
    if (handle.kind == Handle::Kind::Velocity) {
        const VelocityArrow arrow = arrowOf(bench, *bench.shown().body(handle.shape));
        out.style(penOf(out.theme.selection, 1, Qt::DotLine));
        out.line(arrow.from, arrow.handle);
    }
    // A body's outline can be far inside its handles, so a line shows whose they are.
    if ((handle.kind == Handle::Kind::Velocity || handle.kind == Handle::Kind::Spin) &&
        bench.shown().look(handle.shape).kind == Look::Kind::Body) {
        const Body body = *bench.shown().body(handle.shape);
        const Vec2 way = unit(handle.at - body.position);
        out.style(penOf(out.theme.selection, 1, Qt::DotLine));
        out.line(body.position + way * out.camera.pixels(6),
                 handle.kind == Handle::Kind::Spin ? handle.at : body.position + way * body.reach);
    }
    if (handle.kind == Handle::Kind::Spin && !bench.options().showVelocities)
        paintSpinArc(out, arcOf(bench, *bench.shown().body(handle.shape)).path, out.theme.selection);
    const QPointF at = out.camera.toScreen(handle.at);
    if (handle.kind == Handle::Kind::Spin || handle.kind == Handle::Kind::Pivot ||
        handle.kind == Handle::Kind::Path)
        out.reserve(QRectF(at - QPointF(6, 6), QSizeF(12, 12)));
    if (handle.kind == Handle::Kind::Emitter || handle.kind == Handle::Kind::Pivot || !out.sees(handle.at))
        return;
    out.style(penOf(out.theme.selection, 1.3),
              handle.kind == Handle::Kind::Velocity ? QBrush() : out.theme.world);
    if (handle.kind == Handle::Kind::Turn ||
        (handle.kind == Handle::Kind::Vertex && handle.vertex == bench.document.selection().vertex()))
        out.painter.setBrush(out.theme.selection);
    if (handle.kind == Handle::Kind::Resize)
        out.painter.drawRect(QRectF(at - QPointF(3.5, 3.5), QSizeF(7, 7)));
    else if (handle.kind == Handle::Kind::Spin)
        out.painter.drawPolygon(
            QPolygonF({at + QPointF(5, 0), at + QPointF(0, 5), at - QPointF(5, 0), at - QPointF(0, 5)}));
    else if (handle.kind == Handle::Kind::NewVertex)
        out.dot(handle.at, out.theme.selection, 3);
    else
        out.painter.drawEllipse(at, 4.5, 4.5);
}

QCursor cursorFor(const Workbench& bench, const Handle& handle) {
    if (handle.kind != Handle::Kind::Resize)
        return handle.kind == Handle::Kind::Turn ? Qt::OpenHandCursor : Qt::PointingHandCursor;
    const std::array cursors{Qt::SizeHorCursor, Qt::SizeFDiagCursor, Qt::SizeVerCursor, Qt::SizeBDiagCursor};
    const double degrees =
        degreesOf(handle.side) +
        std::remainder(HandleTarget(bench, false).frame.value_or(TurnedBox{}).rotation, 360.0);
    return cursors[static_cast<std::size_t>(std::lround(degrees / 45) + 16) % 4];
}

} // namespace carom
