#include "drawing/door_marks.h"

#include "explaining/finding_text.h"
#include "level/game.h"
#include "lint/door_rules.h"
#include "spatial/groups.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr double badgePixels = 8; ///< A badge's radius.

/// Where a mark's badge is. That of a landing steps aside for a door's.
Vec2 placeOf(const DoorMark& mark, std::span<const DoorMark> marks, const Camera& camera) {
    const Vec2 at = centreOf(mark.area);
    for (const DoorMark& other : mark.landing ? marks : std::span<const DoorMark>())
        if (const Vec2 off = at - centreOf(other.area);
            other.door && length(off) < camera.pixels(1.6 * badgePixels))
            return centreOf(other.area) +
                   (off == Vec2{} ? Vec2{0, 1} : unit(off)) * camera.pixels(1.6 * badgePixels);
    return at;
}

/// A filled disc with an arrow for a door, and a smaller ring with a dot for a landing.
void paintBadge(WorldPainter& out, const DoorMark& mark, Vec2 place, const QColor& color) {
    const QPointF at = out.camera.toScreen(place);
    const double radius = mark.door ? badgePixels : 0.7 * badgePixels;
    out.style(penOf(mark.door ? out.theme.world : color, 1.5), mark.door ? color : out.theme.world);
    out.painter.drawEllipse(at, radius, radius);
    out.reserve(QRectF(at, at).adjusted(-4, -4, 4, 4));
    if (mark.landing)
        return out.dot(place, color, 2.5);
    out.style(penOf(out.theme.world, 1.8));
    out.painter.drawLine(at - QPointF(4.5, 0), at + QPointF(3.5, 0));
    out.painter.drawPolyline(QPolygonF{at + QPointF(0, -4), at + QPointF(4, 0), at + QPointF(0, 4)});
}

} // namespace

std::vector<DoorMark> doorMarksOf(const Level& level) {
    const std::vector<Box> areas =
        listOf(level.doors, [&](const Door& door) { return level.objects[door.object].area; });
    std::vector<DoorMark> marks;
    for (const std::vector<Index>&group : touchingGroups(areas, [&](Index a, Index b) {
             return level.doors[a].fields.map() == level.doors[b].fields.map();
         })) {
        DoorMark& mark = marks.emplace_back(DoorMark{emptyBox, level.doors[group[0]]});
        for (const Index door : group)
            mark.area = merged(mark.area, areas[door]);
        // A broken door has the badge, where its finding is marked too.
        if (const auto broken = std::ranges::find_if(
                group, [&](Index door) { return faultOf(level.doors[door]).has_value(); });
            broken != group.end())
            mark = {areas[*broken], level.doors[*broken], std::nullopt, true};
    }
    for (const Landing& landing : level.landings) {
        // A door that is the landing of the door back needs no second mark.
        const auto leadsBack = [&](const Door& door) {
            return door.target && door.target->file == landing.from->file &&
                   level.objects[door.object].area == landing.area;
        };
        if (landing.isNumbered() || std::ranges::none_of(level.doors, leadsBack))
            marks.push_back({landing.area, std::nullopt, landing, faultOf(landing.doors[0]).has_value()});
    }
    return marks;
}

std::optional<DoorMark> doorMarkAt(std::span<const DoorMark> marks, Vec2 point, const Camera& camera) {
    const DoorMark* nearest = nullptr;
    double reach = camera.pixels(badgePixels + 1);
    for (const DoorMark& mark : marks)
        if (length(centreOf(mark.area) - point) < camera.pixels(5 * badgePixels))
            if (const double distance = length(placeOf(mark, marks, camera) - point);
                distance <= reach && (mark.landing || mark.door->target)) {
                nearest = &mark;
                reach = distance;
            }
    return nearest ? std::optional(*nearest) : std::nullopt;
}

void paintDoorMarks(WorldPainter& out, std::span<const DoorMark> marks) {
    constexpr std::size_t mostMarks = 400;
    std::vector<const DoorMark*> inView;
    for (const DoorMark& mark : marks)
        if (out.sees(centreOf(mark.area)) && inView.size() < mostMarks)
            inView.push_back(&mark);
    const WorldPainter::Rank rank =
        std::ranges::count_if(inView, [](const DoorMark* one) { return one->door.has_value(); }) > 20
            ? WorldPainter::Rank::Minor
            : WorldPainter::Rank::Usual;
    for (const DoorMark* mark : inView) {
        const QColor color = mark->isBroken ? out.theme.overlap : out.theme.marker;
        if (mark->landing && mark->landing->isNumbered()) {
            out.style(penOf(color, 1.5, Qt::DotLine));
            out.shape(rectOf(mark->area));
        }
        const Vec2 at = placeOf(*mark, marks, out.camera);
        paintBadge(out, *mark, at, color);
        const auto isNear = [&](const DoorMark* other, double pixels) {
            return length(centreOf(other->area) - at) < out.camera.pixels(pixels);
        };
        if (mark->door) {
            out.label(at - Vec2{0, out.camera.pixels(5)},
                      Ui::tr("To %1").arg(mark->door->target ? nameOf(*mark->door->target)
                                                             : toQt(printable(mark->door->fields.map()))),
                      color, {0, -1}, mark->isBroken ? WorldPainter::Rank::Major : rank);
            continue;
        }
        // The name on a neighbour's mark serves this one too.
        const std::filesystem::path& from = mark->landing->from->file;
        if (mark->isBroken || std::ranges::none_of(inView, [&](const DoorMark* other) {
                return other->door
                           ? other->door->target && other->door->target->file == from && isNear(other, 70)
                           : other < mark && other->landing->from->file == from && isNear(other, 70);
            }))
            out.label(at + Vec2{0, out.camera.pixels(5)}, Ui::tr("From %1").arg(nameOf(*mark->landing->from)),
                      color, {0, 1}, mark->isBroken ? WorldPainter::Rank::Major : rank);
    }
}

} // namespace carom
