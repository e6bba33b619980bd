// What lint found, and the names of a level's objects.

#include "drawing/door_marks.h"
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

/// Marks each one-way platform with a chevron that points the way through.
void paintOneWayTops(WorldPainter& out, const RenderInput& input) {
    std::vector<QPointF> places;
    for (const Index shape : input.level.report->oneWay)
        if (const Box box = bounds(input.level.report->level.colliders[shape].geometry);
            out.sees(centreOf(box)) && sizeOf(box).x >= out.camera.pixels(9) && input.shown.isSeen(shape))
            places.push_back(out.camera.toScreen(centreOf(box)));
    out.markers(places, 7, [&](QPainter& painter, QPointF at) {
        for (const QPen& pen : {penOf(withAlpha(out.theme.world, 0.85), 3.5), penOf(out.theme.solid, 1.6)}) {
            painter.setPen(pen);
            painter.drawPolyline(QPolygonF{at + QPointF(-3.5, 2), at + QPointF(0, -2), at + QPointF(3.5, 2)});
        }
    });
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
            paintWayOut(out, report.result.reach.leakOf(finding).way, *report.level.rules.player);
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

void paintRoleName(WorldPainter& out, const Level& level, const Scene& scene, const ShownScene& shown,
                   Index shape, WorldPainter::Rank rank) {
    const Shape& own = scene.shapes[shape];
    const std::string_view className = own.name.empty() ? classOf(level, level.siteOf(shape), own.id) : "";
    if (own.name.empty() && className.empty())
        return;
    const Box box = bounds(shown.geometry(shape));
    const Look& look = shown.look(shape);
    out.label({centreOf(commonPart(box, out.camera.visible())).x,
               box.min.y - (look.point ? out.camera.pixels(4) : 0)},
              className.empty() ? labelOf(own) : toQt(printable(className)),
              look.point    ? out.theme.marker
              : look.sensor ? out.theme.trigger
                            : out.theme.solid,
              {0, -1}, rank);
}

void paintRoles(WorldPainter& out, const RenderInput& input) {
    if (!input.level.report || !input.options.showShapes)
        return;
    const LevelReport& report = *input.level.report;
    paintOneWayTops(out, input);
    paintDoorMarks(out, report.doorMarks);
    if (!input.options.showLabels)
        return;
    // Names must not bury the art. So a crowd has none but those of its starts and goals, and the others come
    // up under the pointer, or as the view closes in. Many things of one name are named once.
    constexpr std::size_t mostNames = 12;
    std::map<std::string_view, std::vector<Index>> byName;
    for (const Index shape : report.named) {
        const Box box = bounds(input.shown.geometry(shape));
        const Look& look = input.shown.look(shape);
        const Shape& own = input.scene.shapes[shape];
        const bool isMain =
            report.level.colliders[shape].verdict.isStart || report.level.colliders[shape].verdict.isGoal;

        // A small solid is recognised by its art.
        if (input.shown.isSeen(shape) && overlaps(box, out.camera.visible()) &&
            (isMain || look.point ||
             (look.sensor ? longerSide(box) >= out.camera.pixels(12)
                          : !own.name.empty() && longerSide(box) >= out.camera.pixels(48))))
            byName[isMain             ? ""
                   : own.name.empty() ? classOf(report.level, report.level.siteOf(shape), own.id)
                                      : std::string_view(own.name)]
                .push_back(shape);
    }
    for (const auto& [name, shapes] : byName)
        for (const Index shape : std::span(shapes).first(name.empty() ? std::min(shapes.size(), mostNames)
                                                         : byName.size() > mostNames ? 0
                                                         : shapes.size() > 3         ? 1
                                                                                     : shapes.size()))
            paintRoleName(out, report.level, input.scene, input.shown, shape, WorldPainter::Rank::Minor);
}

} // namespace carom
