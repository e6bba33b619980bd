// Draws the test that decides whether two selected shapes collide.
#include "drawing/overlays.h"
#include "explaining/explanation.h"
#include "geometry/explanation.h"
#include "strings/strings.h"

namespace carom {
namespace {

/// The projections of two shapes onto an axis.
struct Shadows {
    Vec2 origin; ///< A point of the line that the shapes are projected onto.
    Vec2 axis;
    Vec2 away; ///< From the shapes toward that line.
    Interval a;
    Interval b;
    std::array<QString, 4> ends; ///< The names of the low and high end of A, then of B.
};

/// Draws the two projections as bars side by side, and highlights the stretch in which they overlap.
void paintShadows(WorldPainter& out, const Shadows& shadows, double tolerance) {
    const auto at = [&](double position, double lanePixels) {
        return shadows.origin + shadows.axis * position + shadows.away * out.camera.pixels(lanePixels);
    };
    const double from = std::max(shadows.a.low, shadows.b.low);
    const double to = std::min(shadows.a.high, shadows.b.high);
    if (to - from > tolerance) {
        out.style(penOf(withAlpha(out.theme.overlap, 0.35), 16));
        out.line(at(from, 3), at(to, 3));
    }
    for (const bool first : {true, false}) {
        const Interval& shadow = first ? shadows.a : shadows.b;
        const double least = std::max(out.camera.pixels(3) - (shadow.high - shadow.low), 0.0) / 2;
        out.style(penOf(first ? out.theme.first : out.theme.second, 4));
        out.line(at(shadow.low - least, first ? 0 : 6), at(shadow.high + least, first ? 0 : 6));

        const Vec2 side{std::round(shadows.away.x), std::round(shadows.away.y)};
        for (const bool low : {true, false})
            if (low || shadows.ends[first ? 0 : 2] != shadows.ends[first ? 1 : 3])
                out.label(at(low ? shadow.low : shadow.high, 6),
                          shadows.ends[(first ? 0 : 2) + (low ? 0 : 1)],
                          first ? out.theme.first : out.theme.second, side);
    }
}

void paintAxisProjections(WorldPainter& out, const Box& a, const Box& b, double tolerance) {
    // The bars go above and left of the pair, but never out of view.
    const Vec2 corner = merged(a, b).min - Vec2{1, 1} * out.camera.pixels(20);
    const Vec2 limit = out.camera.toWorld({out.inset + 16, out.inset + 34});
    const Vec2 rails{std::max(corner.x, limit.x), std::max(corner.y, limit.y)};
    for (const bool first : {true, false}) {
        const Box& box = first ? a : b;
        out.style(penOf(withAlpha(first ? out.theme.first : out.theme.second, 0.55), 1, Qt::DotLine));
        for (const Vec2 end : {box.min, box.max}) {
            out.line({end.x, rails.y}, {end.x, centreOf(box).y});
            out.line({rails.x, end.y}, {centreOf(box).x, end.y});
        }
    }
    const auto names = [&](const QString& low, const QString& high, const QString& ofPoint) {
        const bool pointA = a.min == a.max;
        const bool pointB = b.min == b.max;
        return std::array{(pointA ? ofPoint : low).arg('A'), (pointA ? ofPoint : high).arg('A'),
                          (pointB ? ofPoint : low).arg('B'), (pointB ? ofPoint : high).arg('B')};
    };
    paintShadows(out,
                 {{0, rails.y},
                  {1, 0},
                  {0, -1},
                  {a.min.x, a.max.x},
                  {b.min.x, b.max.x},
                  names(Ui::tr("%1.left"), Ui::tr("%1.right"), "%1.x")},
                 tolerance);
    paintShadows(out,
                 {{rails.x, 0},
                  {0, 1},
                  {-1, 0},
                  {a.min.y, a.max.y},
                  {b.min.y, b.max.y},
                  names(Ui::tr("%1.top"), Ui::tr("%1.bottom"), "%1.y")},
                 tolerance);
}

/// Draws the distance d between two points, as the hypotenuse of a right triangle.
void paintLink(WorldPainter& out, Vec2 fromA, Vec2 toB) {
    const Vec2 offset = toB - fromA;
    const Vec2 corner{toB.x, fromA.y};
    const Vec2 sign{offset.x < 0 ? -1.0 : 1.0, offset.y < 0 ? -1.0 : 1.0};
    if (std::min(std::abs(offset.x), std::abs(offset.y)) > out.camera.pixels(12)) {
        out.style(penOf(out.theme.faintInk, 1, Qt::DotLine));
        out.path(std::array{fromA, corner, toB});
        out.label((fromA + corner) / 2, "dx", out.theme.faintInk, {0, -sign.y});
        out.label((corner + toB) / 2, "dy", out.theme.faintInk, {sign.x, 0});
    }
    out.style(penOf(out.theme.ink, 1.5));
    out.line(fromA, toB);
    if (offset != Vec2{})
        out.label(fromA + offset * 0.3, "d", out.theme.ink, {0, sign.y});
    out.dot(fromA, out.theme.first, 4);
    out.dot(toB, out.theme.second, 4);
}

/// Draws and names a circle's radius on the side away from `other`, where there is room.
void paintRadius(WorldPainter& out, const Circle& circle, Vec2 other, const QString& name,
                 const QColor& color) {
    if (circle.radius < out.camera.pixels(16))
        return;
    const Vec2 radius = unit(circle.centre - other) * circle.radius;
    out.arrow(circle.centre, circle.centre + radius, color, 1);
    out.label(circle.centre + radius / 2, name, color,
              std::abs(radius.x) > std::abs(radius.y) ? Vec2{0, -1} : Vec2{1, 0});
}

void paintCircles(WorldPainter& out, const CirclesTest& test) {
    const bool hasPoint = test.a.radius == 0 || test.b.radius == 0;
    paintRadius(out, test.a, test.b.centre, hasPoint ? "r" : "rA", out.theme.first);
    paintRadius(out, test.b, test.a.centre, hasPoint ? "r" : "rB", out.theme.second);
    paintLink(out, test.a.centre, test.b.centre);
}

void paintClosestPoint(WorldPainter& out, const ClosestPointTest& test) {
    const Vec2 centre = test.circle.centre;
    paintRadius(out, test.circle, test.closest, "r", test.circleIsA ? out.theme.first : out.theme.second);
    paintLink(out, test.circleIsA ? centre : test.closest, test.circleIsA ? test.closest : centre);
    out.label(test.closest, Ui::tr("closest point"), test.circleIsA ? out.theme.second : out.theme.first,
              {test.closest.x < centre.x ? -1.0 : 1.0, -1});
}

void paintSeparatingAxis(WorldPainter& out, const AxisTest& test, const Separation& found, const Box& both,
                         double tolerance) {
    Vec2 away = perpendicular(test.axis);
    away = away.y > 0 ? -away : away;
    const double clearance =
        std::min(project(corners(rectOf(both)), away, found.point).high + out.camera.pixels(20),
                 out.camera.pixels(180));
    const Vec2 origin = found.point + away * clearance;
    out.style(penOf(out.theme.faintInk, 1, Qt::DashLine));
    out.line(origin, found.point - away * clearance);
    paintShadows(out,
                 {origin,
                  test.axis,
                  away,
                  test.a,
                  test.b,
                  {Ui::tr("A.start"), Ui::tr("A.end"), Ui::tr("B.start"), Ui::tr("B.end")}},
                 tolerance);
}

void paintDistance(WorldPainter& out, const Separation& found, double tolerance, const Axes& axes) {
    const Relation state = relation(found.distance, tolerance);
    if (state == Relation::Touching)
        return;
    const Vec2 half = found.normal * (std::abs(found.distance) / 2);
    out.arrow(found.point - half, found.point + half, out.theme.ink, 2);
    const QString text = state == Relation::Apart ? Ui::tr("gap %1") : Ui::tr("depth %1");
    out.label(found.point, text.arg(amountText(std::abs(found.distance), Dimension::Length, axes)),
              out.theme.ink,
              std::abs(found.normal.x) > std::abs(found.normal.y) ? Vec2{0, 1.4} : Vec2{1.1, 0},
              WorldPainter::Rank::Major);
}

/// Draws a card with the verdict and the tests that decide it, for a picture that has no Explain panel beside
/// it.
void paintVerdict(WorldPainter& out, const RenderInput& input) {
    using Kind = ExplanationLine::Kind;
    std::vector<CardRow> rows;
    for (const ExplanationLine& line : explainSelection(input.scene, input.shown, input.selection)) {
        const QString text = line.text + ":  " + line.numbers;
        if (line.kind == Kind::Verdict)
            rows.push_back({line.text, out.theme.ink});
        else if (line.kind == Kind::Holds)
            rows.push_back({"✓ " + (line.numbers.isEmpty() ? line.text : text), out.theme.touch});
        else if (line.kind == Kind::Fails || line.kind == Kind::Equal)
            rows.push_back({"✗ " + text, line.kind == Kind::Fails ? out.theme.overlap : out.theme.selection});
    }
    paintCard(out, rows, {-1, 1});
}

} // namespace

void paintExplanation(WorldPainter& out, const RenderInput& input, Index first, Index second) {
    const Geometry a = input.shown.geometry(first);
    const Geometry b = input.shown.geometry(second);
    const Separation found = input.shown.separationOf(first, second);
    const double tolerance = input.shown.contacts().finder().toleranceOf(first, second, found);
    const Explanation why = explain(a, b, found, tolerance);
    if (why.needsWayOut) {
        out.style(penOf(out.theme.second, 1.5, Qt::DashLine));
        out.shape(translated(b, found.normal * -found.distance));
    }
    std::visit(Match{[&](const BoxesTest& test) { paintAxisProjections(out, test.a, test.b, tolerance); },
                     [&](const CirclesTest& test) { paintCircles(out, test); },
                     [&](const ClosestPointTest& test) { paintClosestPoint(out, test); },
                     [](const PiecesTest&) {},
                     [&](const AxisTest& test) {
                         paintSeparatingAxis(out, test, found, merged(bounds(a), bounds(b)), tolerance);
                     }},
               why.test);
    paintDistance(out, found, tolerance, input.axes());
    out.figure = out.camera.toScreen(merged(bounds(a), bounds(b)));
    if (input.selection.size() == 2)
        paintVerdict(out, input);
    out.label(bounds(a).min, "A", out.theme.first, {1, 1}, WorldPainter::Rank::Major);
    out.label(bounds(b).max, "B", out.theme.second, {-1, -1}, WorldPainter::Rank::Major);
}

} // namespace carom
