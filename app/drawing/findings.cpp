// Each kind of finding has its own figure as well as its own colour: hatching for an overlap, a bar or a
// diamond for a touch, a ring for a near miss, and a warning triangle for a shape that leaves the world.

#include "drawing/renderer.h"
#include "drawing/strings.h"
#include "geometry/region.h"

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

void paintNearMiss(Sketch& sketch, const Separation& found, bool labelled) {
    sketch.style(penOf(sketch.theme.nearMiss, 2));
    sketch.circle(found.point, sketch.camera.pixels(8));
    sketch.line(found.point - found.normal * (found.distance / 2),
                found.point + found.normal * (found.distance / 2));
    if (labelled)
        sketch.label(found.point + Vec2{sketch.camera.pixels(6), 0}, roundedText(found.distance, 3),
                     sketch.theme.nearMiss, {1, 0});
}

bool hasRoomForLabel(const Sketch& sketch, const Contact& contact, const std::vector<const Contact*>& all) {
    return std::none_of(all.begin(), all.end(), [&](const Contact* other) {
        const Vec2 pixels = (other->separation.point - contact.separation.point) * sketch.camera.zoom;
        return other != &contact && std::abs(pixels.x) < 64 && std::abs(pixels.y) < 20;
    });
}

void paintStray(Sketch& sketch, const Geometry& geometry, Placement place) {
    const Box box = bounds(geometry);
    sketch.style(penOf(sketch.theme.stray, 1.5, Qt::DotLine));
    sketch.outline(corners(rectOf(grown(box, sketch.camera.pixels(3)))));
    const Vec2 corner{box.max.x, box.min.y};
    if (!sketch.sees(corner))
        return;
    // Hollow while the shape only crosses the border, and filled once it is wholly outside.
    const QPointF at = sketch.camera.toScreen(corner) + QPointF(4, -4);
    const bool outside = place == Placement::Outside;
    sketch.style(penOf(sketch.theme.stray, 1.5), outside ? sketch.theme.stray : sketch.theme.world);
    sketch.painter.drawPolygon(QPolygonF({at + QPointF(0, -8), at + QPointF(8, 6), at + QPointF(-8, 6)}));
    sketch.style(penOf(outside ? sketch.theme.world : sketch.theme.stray, 1.8));
    sketch.painter.drawLine(at + QPointF(0, -3.5), at + QPointF(0, 1.2));
    sketch.painter.drawLine(at + QPointF(0, 2.6), at + QPointF(0, 4.4));
}

void paintStrays(Sketch& sketch, const ShownScene& shown) {
    std::size_t painted = 0;
    for (const Index shape : shown.contacts().strays())
        if (const Geometry& geometry = shown.contacts().geometry(shape);
            shown.isSeen(shape) && !(shown.isInRun() && shown.look(shape).ball) &&
            overlaps(bounds(geometry), sketch.camera.visible()) && ++painted <= mostFigures / 4)
            paintStray(sketch, geometry, shown.contacts().status(shape).placement);
}

} // namespace

void paintFindings(Sketch& sketch, const Subject& subject) {
    const ShownScene& shown = subject.shown;
    const LiveContacts& live = shown.contacts();
    const Box view = sketch.camera.visible();
    const std::array wanted{subject.options.showNearMisses, subject.options.showTouching, true};
    std::array<std::vector<const Contact*>, 3> inView;
    // Zoomed in, a pair can fill the view while its contact point is far outside.
    const bool few = live.contacts().pairs.size() < 5000 || shown.stillShapesIn(view, 2000).size() < 2000;
    for (const Contact& contact : live.contacts().pairs) {
        const auto kind = static_cast<std::size_t>(contact.relation);
        // In a run, balls pass close to things all the time.
        const bool fleeting = contact.relation == Relation::Apart && shown.isInRun() &&
                              (shown.look(contact.a).ball || shown.look(contact.b).ball);
        if (wanted[kind] && !fleeting && inView[kind].size() <= mostFigures &&
            (sketch.sees(contact.separation.point) ||
             (few && contact.relation != Relation::Apart && live.meetsArea(contact.a, view) &&
              live.meetsArea(contact.b, view))) &&
            shown.isSeen(contact.a) && shown.isSeen(contact.b))
            inView[kind].push_back(&contact);
    }
    for (const Relation relation : {Relation::Touching, Relation::Overlapping, Relation::Apart}) {
        const std::vector<const Contact*>& contacts = inView[static_cast<std::size_t>(relation)];
        if (contacts.size() > mostFigures)
            continue;
        for (const Contact* contact : contacts) {
            const Geometry& a = live.geometry(contact->a);
            const Geometry& b = live.geometry(contact->b);
            if (relation == Relation::Overlapping)
                paintOverlap(sketch, a, b, contact->separation);
            else if (relation == Relation::Touching)
                paintTouch(sketch, a, b, contact->separation, subject.settings.collision.tolerance,
                           contacts.size() > 2 * mostLabels);
            else
                paintNearMiss(sketch, contact->separation,
                              contacts.size() <= mostLabels && hasRoomForLabel(sketch, *contact, contacts));
        }
    }
    paintStrays(sketch, shown);
}

} // namespace carom
