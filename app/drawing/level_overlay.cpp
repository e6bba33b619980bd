// What lint found, and the names of a level's objects.

#include "drawing/overlays.h"
#include "drawing/sheet.h"
#include "explaining/fault_text.h"
#include "level/areas.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr std::size_t maxFaultMarks = 1000;
constexpr std::size_t maxFaultLabels = 8;

/// A light line under each keeps it visible on any art.
template <class Draw>
void withHalo(WorldPainter& out, const QPen& pen, Draw draw) {
    for (const QPen& one : {penOf(withAlpha(out.theme.world, 0.85), pen.widthF() + 2.5), pen}) {
        out.style(one);
        draw();
    }
}

void paintWayOut(WorldPainter& out, const std::vector<Vec2>& way, Vec2 player) {
    withHalo(out, penOf(out.theme.overlap, 2.5), [&] { out.path(way); });
    withHalo(out, penOf(out.theme.overlap, 1.5, Qt::DashLine), [&] {
        out.outline(outlineOf({way.back() - player / 2, way.back() + player / 2}));
    });
    if (way.size() > 1)
        out.arrow(way[way.size() - 2], way.back(), out.theme.overlap, 2.5);
}

QString captionOf(const Fault& fault, Unit unit) {
    return fault.isSeam() ? displayName(fault.rule) + " " + amountText(fault.size, Dimension::Length, unit, 3)
                          : displayName(fault.rule);
}

void paintChosenFault(WorldPainter& out, const RenderInput& input, const Fault& fault) {
    const Level& level = input.level.report->level;
    if (fault.site.isInMap() || fault.shape != noIndex)
        withHalo(out, penOf(out.theme.overlap, 2), [&] {
            out.shape(fault.shape != noIndex ? input.shown.geometry(fault.shape)
                                             : geometryAt(*level.map, fault.site));
        });
    for (const Geometry& geometry : input.level.fixPreview)
        if (overlaps(bounds(geometry), out.camera.visible()))
            withHalo(out, penOf(out.theme.touch, 2, Qt::DashLine), [&] { out.shape(geometry); });
}

} // namespace

void paintReach(WorldPainter& out, const RenderInput& input) {
    if (!input.level.report || input.level.report->result.reach.area.empty() || !input.options.showFindings)
        return;
    // The outlines overlap, so they are drawn opaque and then faded as one.
    paintThroughSheets(out, 0.24, [&](Sheet& sheet) {
        QPainter painter(&sheet.image);
        painter.setPen(Qt::NoPen);
        painter.setBrush(out.theme.touch);
        const Outline window = outlineOf(grown(sheet.view, out.camera.pixels(2)));
        for (const Outline& area : input.level.report->result.reach.area) {
            if (!overlaps(boxAround(area), sheet.view))
                continue;
            QPolygonF polygon;
            for (const Vec2 point : listOf(
                     contains(sheet.view, boxAround(area)) ? area : clipped(area, window), sheet.fromWorld))
                polygon << QPointF(point.x, point.y);
            painter.drawConvexPolygon(polygon);
        }
    });
}

void paintFaults(WorldPainter& out, const RenderInput& input) {
    if (!input.level.report)
        return;
    const LevelReport& report = *input.level.report;
    const std::optional<Fault>& chosen = input.level.chosenFault;
    if (chosen)
        paintChosenFault(out, input, *chosen);
    std::vector<const Fault*> inView;
    for (const Fault& fault : report.result.faults) {
        if (fault.rule == LintRule::Leak)
            paintWayOut(out, report.result.reach.leaks.at(fault.shape).way, *report.level.rules.player);
        if (out.sees(fault.place) && fault.rule != LintRule::NoSolids)
            inView.push_back(&fault);
    }
    // Of very many, an even sample is marked. A ring would only hide a seam that is large enough to be seen.
    std::vector<QPointF> places;
    for (std::size_t i = 0; i < inView.size(); i += 1 + inView.size() / maxFaultMarks)
        if (inView[i]->size < out.camera.pixels(4))
            places.push_back(out.camera.toScreen(inView[i]->place));
    const double radius = places.size() > 100 ? 4 : 9;
    out.markers(places, 13, [&](QPainter& painter, QPointF at) {
        painter.setBrush(Qt::NoBrush);
        for (const QPen& pen :
             {penOf(withAlpha(out.theme.world, 0.85), radius / 2), penOf(out.theme.overlap, 2.2)}) {
            painter.setPen(pen);
            painter.drawEllipse(at, radius, radius);
        }
    });
    const auto hidesChosen = [&](const Fault& fault) {
        return chosen && length(fault.place - chosen->place) < out.camera.pixels(30);
    };
    for (const Fault* fault : inView)
        if (const bool isChosen = chosen == *fault;
            isChosen || (inView.size() <= maxFaultLabels && !hidesChosen(*fault)))
            out.label(fault->place + Vec2{out.camera.pixels(8) + fault->size, 0},
                      captionOf(*fault, input.settings().unit), out.theme.overlap, {1, 0},
                      isChosen ? WorldPainter::Rank::Major : WorldPainter::Rank::Usual);
}

void paintRoleNames(WorldPainter& out, const RenderInput& input) {
    constexpr std::size_t maxNames = 120;
    if (!input.level.report || !input.options.showLabels)
        return;
    const Level& level = input.level.report->level;
    std::size_t count = 0;
    for (const Index shape : input.level.report->named) {
        const Box box = bounds(input.shown.geometry(shape));
        const Look& look = input.shown.look(shape);
        // A small solid is told by its art, and its name would hide that.
        if (!input.shown.isSeen(shape) || !overlaps(box, out.camera.visible()) ||
            (!look.sensor && !look.point && longerSide(box) < out.camera.pixels(48)) || ++count > maxNames)
            continue;
        const Shape& own = input.scene.shapes[shape];
        const std::string_view className =
            own.name.empty() ? classOf(level, level.siteOf(shape), own.id) : "";
        const Box view = out.camera.visible();
        const Vec2 at{(std::max(box.min.x, view.min.x) + std::min(box.max.x, view.max.x)) / 2,
                      box.min.y - (look.point ? out.camera.pixels(4) : 0)};
        out.label(at, className.empty() ? labelOf(own) : toQt(printable(className)),
                  look.point    ? out.theme.marker
                  : look.sensor ? out.theme.trigger
                                : out.theme.solid,
                  {0, -1}, WorldPainter::Rank::Minor);
    }
}

} // namespace carom
