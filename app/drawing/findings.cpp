// Each kind of finding has its own figure as well as its own colour: hatching for an overlap, a bar or a
// diamond for a touch, a ring for a near miss, and a warning triangle for a shape that breaks a rule.

#include "drawing/renderer.h"
#include "geometry/region.h"
#include "strings/strings.h"

namespace carom {
namespace {

/// Past this many of a kind in view, figures would hide the shapes, whose own colours still tell.
constexpr std::size_t mostFigures = 400;
constexpr std::size_t mostLabels = 12;

void paintOverlap(Sketch& sketch, const Geometry& a, const Geometry& b, const Separation& found) {
    const std::vector<Outline> region = sharedRegion(bodyOf(a), bodyOf(b), sketch.camera.pixels(0.2));
    for (const QBrush& brush : {QBrush(withAlpha(sketch.theme.overlap, 0.75)),
                                QBrush(withAlpha(sketch.theme.world, 0.8), Qt::BDiagPattern)}) {
        sketch.style(Qt::NoPen, brush);
        for (const Outline& part : region)
            sketch.outline(part);
    }
    if (!region.empty() && -found.distance > sketch.camera.pixels(2))
        return;
    // Too thin to see, or without area: a cross marks the place.
    const double arm = sketch.camera.pixels(4.5);
    for (const QPen& pen : {penOf(sketch.theme.world, 4.5), penOf(sketch.theme.overlap, 2.2)}) {
        sketch.style(pen);
        sketch.line(found.point - Vec2{arm, arm}, found.point + Vec2{arm, arm});
        sketch.line(found.point - Vec2{arm, -arm}, found.point + Vec2{arm, -arm});
    }
}

void paintTouch(Sketch& sketch, const Geometry& a, const Geometry& b, const Separation& found,
                double tolerance, bool many) {
    const std::array<Vec2, 2> stretch = touchingStretch(bodyOf(a), bodyOf(b), found, tolerance);
    sketch.style(penOf(sketch.theme.touch, many ? 1.5 : 3));
    sketch.line(stretch[0], stretch[1]);
    if (many && stretch[0] != stretch[1])
        return;
    const double arm = sketch.camera.pixels(many ? 2.5 : 5.5);
    const Vec2 at = found.point;
    sketch.style(many ? QPen(Qt::NoPen) : penOf(sketch.theme.world), sketch.theme.touch);
    sketch.outline(std::array{at + Vec2{arm, 0}, at + Vec2{0, arm}, at - Vec2{arm, 0}, at - Vec2{0, arm}});
}

bool hasRoomForLabel(const Sketch& sketch, const Contact& contact, const std::vector<const Contact*>& all) {
    return std::none_of(all.begin(), all.end(), [&](const Contact* other) {
        const Vec2 pixels = (other->separation.point - contact.separation.point) * sketch.camera.zoom;
        return other != &contact && std::abs(pixels.x) < 64 && std::abs(pixels.y) < 20;
    });
}

void paintNearMisses(Sketch& sketch, const std::vector<const Contact*>& contacts) {
    const QPen pen = penOf(sketch.theme.nearMiss, 2);
    std::vector<QPointF> places;
    sketch.style(pen);
    for (const Contact* contact : contacts) {
        const Separation& found = contact->separation;
        places.push_back(sketch.camera.toScreen(found.point));
        sketch.line(found.point - found.normal * (found.distance / 2),
                    found.point + found.normal * (found.distance / 2));
    }
    sketch.markers(places, 10, [&](QPainter& painter, QPointF at) {
        painter.setPen(pen);
        painter.drawEllipse(at, 8, 8);
    });
    for (const Contact* contact : contacts)
        if (contacts.size() <= mostLabels && hasRoomForLabel(sketch, *contact, contacts))
            sketch.label(contact->separation.point + Vec2{sketch.camera.pixels(6), 0},
                         roundedText(contact->separation.distance, 3), sketch.theme.nearMiss, {1, 0});
}

void paintWarning(QPainter& painter, QPointF at, const Theme& theme, bool filled) {
    painter.setPen(penOf(theme.stray, 1.5));
    painter.setBrush(filled ? theme.stray : theme.world);
    painter.drawPolygon(QPolygonF({at + QPointF(0, -8), at + QPointF(8, 6), at + QPointF(-8, 6)}));
    painter.setPen(penOf(filled ? theme.world : theme.stray, 1.8));
    painter.drawLine(at + QPointF(0, -3.5), at + QPointF(0, 1.2));
    painter.drawLine(at + QPointF(0, 2.6), at + QPointF(0, 4.4));
}

/// A rule about the border marks the whole shape, and any other the place of the fault.
void paintBrokenRules(Sketch& sketch, const ShownScene& shown) {
    std::array<std::vector<QPointF>, 2> hollowAndFilled;
    std::vector<const Finding*> labelled;
    std::size_t boxes = 0;
    sketch.style(penOf(sketch.theme.stray, 1.5, Qt::DotLine));
    for (const auto& [shape, finding] : shown.contacts().findings()) {
        const Box box = bounds(shown.contacts().geometry(shape));
        const bool isStray = finding.rule->isAboutBorder;
        if (!shown.isSeen(shape) || (shown.isInRun() && shown.look(shape).moves) ||
            !overlaps(box, sketch.camera.visible()) || (isStray ? boxes++ : labelled.size()) >= mostFigures)
            continue;
        if (isStray && longerSide(box) > sketch.camera.pixels(3))
            sketch.outline(corners(rectOf(grown(box, sketch.camera.pixels(3)))));
        if (!sketch.sees(finding.place))
            continue;
        hollowAndFilled[finding.kind == nameOf(Placement::Crossing) ? 0 : 1].push_back(
            sketch.camera.toScreen(finding.place) + (isStray ? QPointF(4, -4) : QPointF()));
        if (!isStray)
            labelled.push_back(&finding);
    }
    for (const bool filled : {false, true})
        sketch.markers(hollowAndFilled[filled ? 1 : 0], 11, [&](QPainter& painter, QPointF at) {
            paintWarning(painter, at, sketch.theme, filled);
        });
    if (labelled.size() <= mostLabels)
        for (const Finding* finding : labelled)
            sketch.label(finding->place + Vec2{sketch.camera.pixels(8), 0}, displayName(*finding->rule),
                         sketch.theme.stray, {1, 0});
}

} // namespace

void paintFindings(Sketch& sketch, const Subject& subject) {
    const ShownScene& shown = subject.shown;
    const LiveContacts& live = shown.contacts();
    const Box view = sketch.camera.visible();
    const std::array wanted{subject.options.showNearMisses, subject.options.showTouching, true};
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
    for (const Contact& contact : live.contacts().pairs) {
        const auto kind = static_cast<std::size_t>(contact.relation);
        // In a run, balls pass close to things all the time.
        const bool fleeting = shown.isInRun() && contact.relation == Relation::Apart &&
                              (shown.look(contact.a).moves || shown.look(contact.b).moves);
        if (wanted[kind] && !fleeting && inView[kind].size() <= mostFigures &&
            (sketch.sees(contact.separation.point) ||
             (few && meetsView[contact.a] && meetsView[contact.b] && contact.relation != Relation::Apart)) &&
            shown.isSeen(contact.a) && shown.isSeen(contact.b))
            inView[kind].push_back(&contact);
    }
    for (std::vector<const Contact*>& contacts : inView)
        if (contacts.size() > mostFigures)
            contacts.clear();
    const auto& [nearMisses, touches, overlapping] = inView;
    for (const Contact* contact : touches)
        paintTouch(sketch, live.geometry(contact->a), live.geometry(contact->b), contact->separation,
                   live.finder().toleranceOf(contact->a, contact->b, contact->separation),
                   touches.size() > 2 * mostLabels);
    for (const Contact* contact : overlapping)
        paintOverlap(sketch, live.geometry(contact->a), live.geometry(contact->b), contact->separation);
    paintNearMisses(sketch, nearMisses);
    paintBrokenRules(sketch, shown);
}

} // namespace carom
