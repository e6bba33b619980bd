#include "canvas/overlays.h"
#include "geometry/explanation.h"
#include "strings/strings.h"

namespace carom {
namespace {

struct Shadows {
    Vec2 origin; ///< A point of the line that they fall on.
    Vec2 axis;
    Vec2 away; ///< From the shapes toward that line.
    Interval a;
    Interval b;
};

/// Two bars side by side, with the stretch that they share or leave between them.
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
    }
}

void paintAxisProjections(WorldPainter& out, const Box& a, const Box& b, double tolerance) {
    // Above and left of the pair, but never out of sight.
    const Vec2 corner = merged(a, b).min - Vec2{1, 1} * out.camera.pixels(26);
    const Vec2 limit = out.camera.toWorld({14, 14});
    const Vec2 rails{std::max(corner.x, limit.x), std::max(corner.y, limit.y)};
    for (const bool first : {true, false}) {
        const Box& box = first ? a : b;
        out.style(penOf(withAlpha(first ? out.theme.first : out.theme.second, 0.55), 1, Qt::DotLine));
        for (const Vec2 end : {box.min, box.max}) {
            out.line({end.x, rails.y}, {end.x, centreOf(box).y});
            out.line({rails.x, end.y}, {centreOf(box).x, end.y});
        }
    }
    paintShadows(out, {{0, rails.y}, {1, 0}, {0, -1}, {a.min.x, a.max.x}, {b.min.x, b.max.x}}, tolerance);
    paintShadows(out, {{rails.x, 0}, {0, 1}, {-1, 0}, {a.min.y, a.max.y}, {b.min.y, b.max.y}}, tolerance);
}

void paintLink(WorldPainter& out, Vec2 fromA, Vec2 toB) {
    out.style(penOf(out.theme.ink, 1, Qt::DashLine));
    out.line(fromA, toB);
    out.dot(fromA, out.theme.first, 4);
    out.dot(toB, out.theme.second, 4);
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
    paintShadows(out, {origin, test.axis, away, test.a, test.b}, tolerance);
}

void paintDistance(WorldPainter& out, const Separation& found, double tolerance) {
    const Relation state = relation(found.distance, tolerance);
    if (state == Relation::Touching)
        return;
    const Vec2 half = found.normal * (std::abs(found.distance) / 2);
    out.arrow(found.point - half, found.point + half, out.theme.ink, 2);
    const QString text = state == Relation::Apart ? Ui::tr("gap %1") : Ui::tr("depth %1");
    out.label(found.point, text.arg(roundedText(std::abs(found.distance), 4)), out.theme.ink,
              std::abs(found.normal.x) > std::abs(found.normal.y) ? Vec2{0, 1.4} : Vec2{1.1, 0});
}

} // namespace

void paintExplanation(WorldPainter& out, const Geometry& a, const Geometry& b, const Separation& found,
                      double tolerance) {
    const Explanation why = explain(a, b, found, tolerance);
    if (why.needsWayOut) {
        out.style(penOf(out.theme.second, 1.5, Qt::DashLine));
        out.shape(translated(b, found.normal * -found.distance));
    }
    std::visit(Match{[&](const BoxesTest& test) { paintAxisProjections(out, test.a, test.b, tolerance); },
                     [&](const CirclesTest& test) { paintLink(out, test.a.centre, test.b.centre); },
                     [&](const ClosestPointTest& test) {
                         paintLink(out, test.circleIsA ? test.circle.centre : test.closest,
                                   test.circleIsA ? test.closest : test.circle.centre);
                     },
                     [](const PiecesTest&) {},
                     [&](const AxisTest& test) {
                         paintSeparatingAxis(out, test, found, merged(bounds(a), bounds(b)), tolerance);
                     }},
               why.test);
    paintDistance(out, found, tolerance);
    out.label(bounds(a).min, "A", out.theme.first, {1, 1});
    out.label(bounds(b).max, "B", out.theme.second, {-1, -1});
}

} // namespace carom
