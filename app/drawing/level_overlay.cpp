// What lint found, and the names of a level's objects.

#include "drawing/overlays.h"
#include "drawing/sheet.h"
#include "explaining/finding_text.h"
#include "level/areas.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr std::size_t maxFindingMarks = 1000;
constexpr std::size_t maxFindingLabels = 8;

/// Calls `draw` twice: with a wider pen in the background's colour, and then with `pen`. That keeps it
/// visible on any art.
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

QString captionOf(const Finding& finding, const Axes& axes) {
    return finding.isSeam()
               ? displayName(finding.rule) + " " + amountText(finding.size, Dimension::Length, axes, 3)
               : displayName(finding.rule);
}

void paintChosenFinding(WorldPainter& out, const RenderInput& input, const Finding& finding) {
    const Level& level = input.level.report->level;
    if (finding.site.isInMap() || finding.shape != noIndex)
        withHalo(out, penOf(out.theme.overlap, 2), [&] {
            out.shape(finding.shape != noIndex ? input.shown.geometry(finding.shape)
                                               : geometryAt(*level.map, finding.site));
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

void paintLintFindings(WorldPainter& out, const RenderInput& input) {
    if (!input.level.report)
        return;
    const LevelReport& report = *input.level.report;
    const std::optional<Finding>& chosen = input.level.chosenFinding;
    if (chosen)
        paintChosenFinding(out, input, *chosen);
    std::vector<const Finding*> inView;
    for (const Finding& finding : report.result.findings) {
        if (finding.rule == Rule::Leak)
            paintWayOut(out, report.result.reach.leaks.at(finding.shape).way, *report.level.rules.player);
        if (out.sees(finding.place) && finding.rule != Rule::NoSolids)
            inView.push_back(&finding);
    }
    // If there are very many findings, an even sample is marked. A seam that is large enough to see gets no
    // ring, which would only hide it.
    std::vector<QPointF> places;
    for (std::size_t i = 0; i < inView.size(); i += 1 + inView.size() / maxFindingMarks)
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
    const auto hidesChosen = [&](const Finding& finding) {
        return chosen && length(finding.place - chosen->place) < out.camera.pixels(30);
    };
    for (const Finding* finding : inView)
        if (const bool isChosen = chosen == *finding;
            isChosen || (inView.size() <= maxFindingLabels && !hidesChosen(*finding)))
            out.label(finding->place + Vec2{out.camera.pixels(8) + finding->size, 0},
                      captionOf(*finding, input.axes()), out.theme.overlap, {1, 0},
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
        // A small solid is recognised by its art, which its name would hide.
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
