// Each kind of finding has its own figure as well as its own colour: hatching for an overlap, a bar or a
// diamond for a touch, a ring for a near miss, and a warning triangle for a shape that breaks a rule.

#include "drawing/renderer.h"
#include "geometry/region.h"
#include "strings/strings.h"

namespace carom {
namespace {

/// With more findings of one kind in view, their figures would hide the shapes. The shapes' own colours still
/// show them.
constexpr std::size_t maxFigures = 400;
constexpr std::size_t maxLabels = 12;

void paintOverlap(WorldPainter& out, const Geometry& a, const Geometry& b, const Separation& found) {
    const std::vector<Outline> region =
        sharedRegion(convexPartsOf(a), convexPartsOf(b), out.camera.pixels(0.2));
    QBrush hatch(withAlpha(out.theme.world, 0.8), Qt::BDiagPattern);
    // Qt draws a pattern in the device's pixels, which in a large picture would look solid.
    const double grain = std::max(std::round(out.pixelRatio()), 1.0);
    hatch.setTransform(QTransform::fromScale(grain, grain));
    for (const QBrush& brush : {QBrush(withAlpha(out.theme.overlap, 0.75)), hatch}) {
        out.style(Qt::NoPen, brush);
        for (const Outline& part : region)
            out.outline(part);
    }
    if (!region.empty() && -found.distance > out.camera.pixels(2))
        return;
    // The overlap is too thin to see, or has no area, so a cross marks the place.
    const double arm = out.camera.pixels(4.5);
    for (const QPen& pen : {penOf(out.theme.world, 4.5), penOf(out.theme.overlap, 2.2)}) {
        out.style(pen);
        out.line(found.point - Vec2{arm, arm}, found.point + Vec2{arm, arm});
        out.line(found.point - Vec2{arm, -arm}, found.point + Vec2{arm, -arm});
    }
}

void paintTouch(WorldPainter& out, const Geometry& a, const Geometry& b, const Separation& found,
                double tolerance, bool many) {
    const std::array<Vec2, 2> stretch = touchingStretch(convexPartsOf(a), convexPartsOf(b), found, tolerance);
    out.style(penOf(out.theme.touch, many ? 1.5 : 3));
    out.line(stretch[0], stretch[1]);
    if (many && stretch[0] != stretch[1])
        return;
    const double arm = out.camera.pixels(many ? 2.5 : 5.5);
    const Vec2 at = found.point;
    out.style(many ? QPen(Qt::NoPen) : penOf(out.theme.world), out.theme.touch);
    out.outline(std::array{at + Vec2{arm, 0}, at + Vec2{0, arm}, at - Vec2{arm, 0}, at - Vec2{0, arm}});
}

void paintNearMisses(WorldPainter& out, const std::vector<const Contact*>& contacts, const Axes& axes) {
    const QPen pen = penOf(out.theme.nearMiss, 2);
    std::vector<QPointF> places;
    out.style(pen);
    for (const Contact* contact : contacts) {
        const Separation& found = contact->separation;
        places.push_back(out.camera.toScreen(found.point));
        out.line(found.point - found.normal * (found.distance / 2),
                 found.point + found.normal * (found.distance / 2));
    }
    out.markers(places, 10, [&](QPainter& painter, QPointF at) {
        painter.setPen(pen);
        painter.drawEllipse(at, 8, 8);
    });
    for (const Contact* contact : contacts)
        if (contacts.size() <= maxLabels)
            out.label(contact->separation.point + Vec2{out.camera.pixels(6), 0},
                      amountText(contact->separation.distance, Dimension::Length, axes, 3),
                      out.theme.nearMiss, {1, 0}, WorldPainter::Rank::Minor);
}

void paintWarning(QPainter& painter, QPointF at, const Theme& theme, bool filled) {
    painter.setPen(penOf(theme.stray, 1.5));
    painter.setBrush(filled ? theme.stray : theme.world);
    painter.drawPolygon(QPolygonF({at + QPointF(0, -8), at + QPointF(8, 6), at + QPointF(-8, 6)}));
    painter.setPen(penOf(filled ? theme.world : theme.stray, 1.8));
    painter.drawLine(at + QPointF(0, -3.5), at + QPointF(0, 1.2));
    painter.drawLine(at + QPointF(0, 2.6), at + QPointF(0, 4.4));
}

/// Marks the shapes that break a rule. A rule about the world's border marks the whole shape, and any other
/// rule marks the finding's place.
void paintBrokenRules(WorldPainter& out, const ShownScene& shown) {
    std::array<std::vector<QPointF>, 2> hollowAndFilled;
    std::vector<const Finding*> labelled;
    std::size_t boxes = 0;
    out.style(penOf(out.theme.stray, 1.5, Qt::DotLine));
    for (const auto& [shape, finding] : shown.contacts().findings()) {
        const Box box = bounds(shown.contacts().geometry(shape));
        const bool isStray = finding.isAboutBorder();
        if (!shown.isSeen(shape) || (shown.isInRun() && shown.look(shape).moves) ||
            !overlaps(box, out.camera.visible()) || (isStray ? boxes++ : labelled.size()) >= maxFigures)
            continue;
        if (isStray && longerSide(box) > out.camera.pixels(3))
            out.outline(corners(rectOf(grown(box, out.camera.pixels(3)))));
        if (!out.sees(finding.place))
            continue;
        hollowAndFilled[finding.rule == Rule::Crossing ? 0 : 1].push_back(
            out.camera.toScreen(finding.place) + (isStray ? QPointF(4, -4) : QPointF()));
        if (isStray)
            continue;
        labelled.push_back(&finding);
        out.reserve(QRectF(out.camera.toScreen(finding.place) - QPointF(8, 8), QSizeF(16, 16)));
    }
    for (const bool filled : {false, true})
        out.markers(hollowAndFilled[filled ? 1 : 0], 11,
                    [&](QPainter& painter, QPointF at) { paintWarning(painter, at, out.theme, filled); });
    if (labelled.size() <= maxLabels)
        for (const Finding* finding : labelled)
            out.label(finding->place + Vec2{out.camera.pixels(8), 0}, displayName(finding->rule),
                      out.theme.stray, {1, 0});
}

} // namespace

void paintFindings(WorldPainter& out, const RenderInput& input) {
    const ShownScene& shown = input.shown;
    const LiveContacts& live = shown.contacts();
    const Box view = out.camera.visible();
    const std::array wanted{input.options.showNearMisses, input.options.showTouching, true};
    std::array<std::vector<const Contact*>, 3> inView;
    // Zoomed in, a pair can fill the view while its contact point is far outside.
    std::vector<bool> meetsView(shown.size());
    std::size_t shapesInView = 0;
    const std::size_t most = live.contacts().pairs.size() < 5000 ? shown.size() : 2000;
    live.finder().forEachIn(view, [&](Index shape) {
        meetsView[shape] = true;
        return ++shapesInView <= most;
    });
    const bool few = shapesInView <= most;
    // For each Relation, the number of pairs that the loop has yet to reach and that could get a figure.
    std::array<std::size_t, 3> left{};
    for (std::size_t kind = 0; kind < left.size(); ++kind)
        left[kind] = wanted[kind] ? live.count(static_cast<Relation>(kind)) : 0;
    for (const Contact& contact : live.contacts().pairs) {
        const auto kind = static_cast<std::size_t>(contact.relation);
        if (left[kind] == 0)
            continue;
        // In a run, moving shapes just miss others all the time, and bodies rest on them. Neither is marked.
        const auto isUsualFor = [&](const Look& look) {
            return contact.relation == Relation::Apart
                       ? look.moves
                       : contact.relation == Relation::Touching && look.kind == Look::Kind::Body;
        };
        const bool fleeting =
            shown.isInRun() && (isUsualFor(shown.look(contact.a)) || isUsualFor(shown.look(contact.b)));
        if (!fleeting &&
            (out.sees(contact.separation.point) ||
             (few && meetsView[contact.a] && meetsView[contact.b] && contact.relation != Relation::Apart)) &&
            shown.isSeen(contact.a) && shown.isSeen(contact.b))
            inView[kind].push_back(&contact);
        left[kind] = inView[kind].size() > maxFigures ? 0 : left[kind] - 1;
        if (left[0] + left[1] + left[2] == 0)
            break;
    }
    for (std::vector<const Contact*>& contacts : inView)
        if (contacts.size() > maxFigures)
            contacts.clear();
    const auto& [nearMisses, touches, overlapping] = inView;
    for (const Contact* contact : touches)
        paintTouch(out, live.geometry(contact->a), live.geometry(contact->b), contact->separation,
                   live.finder().toleranceOf(contact->a, contact->b, contact->separation),
                   touches.size() > 2 * maxLabels);
    for (const Contact* contact : overlapping)
        paintOverlap(out, live.geometry(contact->a), live.geometry(contact->b), contact->separation);
    paintNearMisses(out, nearMisses, input.axes());
    paintBrokenRules(out, shown);
}

} // namespace carom
