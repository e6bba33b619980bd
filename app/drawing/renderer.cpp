#include "drawing/renderer.h"

#include "drawing/stamper.h"
#include "machine/prefetch.h"
#include "scene/sides.h"

#include <cstring>

namespace carom {
namespace {

void paintGridLines(WorldPainter& out, const Box& area, Vec2 origin, double step, const QColor& color) {
    out.style(QPen(color, 0));
    for (const int axis : {0, 1}) {
        const double first = std::ceil(along(area.min - origin, axis) / step);
        const double count = std::min(std::floor(along(area.max - origin, axis) / step) - first + 1, 2000.0);
        for (int line = 0; line < count; ++line) {
            const double at = along(origin, axis) + (first + line) * step;
            out.painter.drawLine(
                out.camera.toScreen(axis == 0 ? Vec2{at, area.min.y} : Vec2{area.min.x, at}),
                out.camera.toScreen(axis == 0 ? Vec2{at, area.max.y} : Vec2{area.max.x, at}));
        }
    }
}

/// A side that balls bounce off is a thick solid line, an open side is faint, and the others are dashed or
/// dotted.
QPen penForSide(EdgeMode mode, const Theme& theme) {
    switch (mode) {
    case EdgeMode::Bounce:
        return {theme.faintInk, 2, Qt::SolidLine, Qt::SquareCap};
    case EdgeMode::Wrap:
    case EdgeMode::Periodic:
        return penOf(theme.faintInk, 1.5, Qt::DashLine);
    case EdgeMode::Open:
        return penOf(withAlpha(theme.faintInk, 0.5), 1);
    case EdgeMode::Remove:
    case EdgeMode::Respawn:
        break;
    }
    return penOf(theme.faintInk, 1.5, Qt::DotLine);
}

struct Paint {
    QColor fill;
    QColor line;
    double width = 1;
    Qt::PenStyle pattern = Qt::SolidLine;
};

QColor mixed(const QColor& a, const QColor& b, float share) {
    const auto part = [&](float p, float q) { return p + (q - p) * share; };
    return QColor::fromRgbF(part(a.redF(), b.redF()), part(a.greenF(), b.greenF()),
                            part(a.blueF(), b.blueF()));
}

Paint paintOfRole(const RenderInput& input, const Look& look, const Theme& theme, double zoom) {
    if (look.point)
        return {withAlpha(theme.marker, 0.6), theme.marker, 2};
    if (look.sensor)
        return {withAlpha(theme.trigger, 0.16), theme.trigger, 1.5, Qt::DashLine};
    // From afar, the outlines of cells would only flicker.
    const bool isFar = input.level.art && input.level.art->map->cell.x * zoom < 6;
    return {withAlpha(theme.solid, isFar ? 0.45 : 0.22), withAlpha(theme.solid, isFar ? 0.45 : 0.7)};
}

/// The more freely a shape moves, the stronger its fill, so that the types differ in any colour.
double opacityOf(const Look& look) {
    if (look.sensor)
        return look.effect == Look::Effect::Pocket ? 0.55 : 0.1;
    return look.isFree() ? 0.85 : look.kind == Look::Kind::Driven ? 0.56 : 0.28;
}

Paint paintOf(const RenderInput& input, Index shape, const Theme& theme, double zoom) {
    const Look& look = input.shown.look(shape);
    if (input.level.showsRoles && !look.isFree() && look.color == 0)
        return paintOfRole(input, look, theme, zoom);
    const Relation relation = input.options.showFindings && !input.level.showsRoles
                                  ? input.shown.contacts().relationOf(shape)
                                  : Relation::Apart;
    const QColor own = colorOf(look, theme);
    const double opacity = opacityOf(look);
    // Bodies lie face to face, and would merge without an outline that stands out from their fill.
    Paint paint{withAlpha(own, opacity), look.kind == Look::Kind::Body ? mixed(own, theme.ink, 0.6F) : own,
                look.effect == Look::Effect::Bumper ? 3.0 : 1.0,
                look.sensor ? Qt::DashDotLine : Qt::SolidLine};
    if (isCollision(relation, touchingShown(input.scene, input.shown)))
        // A body's solid fill would hide the region that it shares, and muddy the highlight.
        paint = {look.kind == Look::Kind::Body ? withAlpha(theme.overlap, std::min(opacity, 0.45))
                                               : withAlpha(mixed(own, theme.overlap, 0.75F), opacity),
                 theme.overlap, 2, paint.pattern};
    if (relation == Relation::Touching && input.options.showTouching &&
        !(look.moves && input.shown.isInRun()))
        paint = {paint.fill, theme.touch, 1.5, Qt::DashLine};
    return paint;
}

/// With more shapes than this, small ones are drawn by a Stamper, since QPainter takes microseconds for each.
constexpr std::size_t mostUnstamped = 600;

/// Draws shapes in the order given, each by a Stamper if it can and otherwise by QPainter.
class ShapePainter {
public:
    ShapePainter(WorldPainter& out, const RenderInput& input, bool stamps)
        : out_(out), input_(input), stamper_(out, stamps) {}

    void paint(Index shape, const Geometry& geometry) {
        const Look& look = input_.shown.look(shape);
        const auto relation = static_cast<unsigned>(input_.shown.contacts().relationOf(shape));
        Cached& cached = cache_[(look.color * 2654435761U >> 26U) * 4 + relation];
        static_assert(std::has_unique_object_representations_v<Look>);
        if (!cached.look || std::memcmp(&*cached.look, &look, sizeof look) != 0) {
            const Paint paint = paintOf(input_, shape, out_.theme, out_.camera.zoom);
            cached = {look, paint, {qPremultiply(paint.fill.rgba()), qPremultiply(paint.line.rgba())}};
        }
        if (stamper_.stamp(geometry, cached.ink))
            return;
        const bool isLine =
            std::holds_alternative<Polyline>(geometry) || std::holds_alternative<Point>(geometry);
        out_.style(
            penOf(cached.paint.line, std::max(cached.paint.width, isLine ? 2.0 : 1.0), cached.paint.pattern),
            cached.paint.fill);
        out_.shape(geometry);
    }

    /// See Stamper::flush().
    void flush() { stamper_.flush(); }

private:
    struct Cached {
        std::optional<Look> look;
        Paint paint;
        Stamper::Ink ink;
    };

    WorldPainter& out_;
    const RenderInput& input_;
    Stamper stamper_;
    std::array<Cached, 256> cache_{}; ///< Hashed by colour. Each Relation has slots of its own.
};

/// Drops the shapes that lie under many others of nearly the same box and the same highlight.
void dropBuried(std::vector<Index>& shapes, const LiveContacts& contacts, const Camera& camera) {
    constexpr int maxStacked = 10;
    const auto coarse = [step = camera.pixels(4)](double at) { return std::floor(at / step); };
    std::map<std::tuple<double, double, double, double, std::size_t, Relation>, int> depths;
    const auto kept = std::remove_if(shapes.rbegin(), shapes.rend(), [&](Index shape) {
        const Box box = bounds(contacts.geometry(shape));
        return longerSide(box) > camera.pixels(8) &&
               ++depths[{coarse(box.min.x), coarse(box.min.y), coarse(box.max.x), coarse(box.max.y),
                         contacts.geometry(shape).index(), contacts.relationOf(shape)}] > maxStacked;
    });
    shapes.erase(shapes.begin(), kept.base());
}

/// Shows where a ball's mass sits. One with more inertia than a disc is a ring, whose hole has sqrt(2 k - 1)
/// of its radius for the inertia k. One with less is a sphere, and gets a highlight.
void paintMassSpread(WorldPainter& out, const RenderInput& input, const MovingShape& one) {
    const auto* ball = std::get_if<Ball>(&one.drawn);
    if (!ball || ball->inertia == Ball{}.inertia || ball->radius < out.camera.pixels(5) ||
        !input.shown.isSeen(one) || !out.sees(one.pose.motion.position))
        return;
    const Vec2 centre = one.pose.motion.position;
    if (ball->inertia > Ball{}.inertia) {
        out.style(penOf(colorOf(input.shown.look(one.pose.shape), out.theme)), out.theme.world);
        return out.circle(centre, ball->radius * std::min(std::sqrt(2 * ball->inertia - 1), 0.72));
    }
    QRadialGradient shine(out.camera.toScreen(centre - Vec2{0.35, 0.35} * ball->radius),
                          1.35 * ball->radius * out.camera.zoom);
    shine.setStops(
        {{0, withAlpha(Qt::white, 0.8)}, {0.5, withAlpha(Qt::white, 0)}, {1, withAlpha(Qt::black, 0.35)}});
    out.style(Qt::NoPen, shine);
    out.circle(centre, ball->radius);
}

/// Draws a radius on each round free shape that has turned or can turn, so that its spin is seen.
void paintSpinMarks(WorldPainter& out, const RenderInput& input) {
    constexpr qsizetype maxMarks = 2000;
    const bool marksAll = isRough(input.scene, input.shown);
    QList<QLineF> marks;
    for (const MovingShape& one : input.shown.freeShapes()) {
        const Motion& motion = one.pose.motion;
        const double radius = one.mass.reach;
        const bool shows = std::holds_alternative<Ball>(one.drawn)
                               ? marksAll || motion.spin != 0 || motion.angle != 0
                               : std::holds_alternative<Circle>(one.drawn);
        if (shows && radius >= out.camera.pixels(4) && input.shown.isSeen(one) && out.sees(motion.position))
            marks << QLineF(
                out.camera.toScreen(motion.position),
                out.camera.toScreen(motion.position + direction(motion.angle) *
                                                          std::min(0.85 * radius, out.camera.pixels(1e4))));
        if (marks.size() > maxMarks)
            return;
    }
    out.style(penOf(withAlpha(out.theme.world, 0.9), marks.size() <= 200 ? 2 : 1));
    out.painter.drawLines(marks);
}

} // namespace

QColor colorOf(const Look& look, const Theme& theme) {
    if (look.color != 0)
        return look.color;
    return look.isFree() ? theme.ball : look.kind == Look::Kind::Driven ? theme.mover : theme.shape;
}

Vec2 frameTravelOf(const RenderInput& input) {
    if (!input.options.centreFrame || !input.shown.isInRun())
        return {};
    const std::optional<Body> now = centreOfMass(input.shown.bodies());
    const std::optional<Body> start =
        centreOfMass(listOf(input.shown.freeShapes(), [](const MovingShape& one) {
            return Body{one.start, one.mass};
        }));
    return now ? now->position - start->position : Vec2{};
}

void paintWorld(WorldPainter& out, const RenderInput& input) {
    if (isArtAlone(input.options))
        return paintArt(out, input);
    const Camera& camera = out.camera;
    const Box world = input.settings().world.box();
    const Box view = grown(camera.visible(), camera.pixels(2));
    const Box seen{{std::max(world.min.x, view.min.x), std::max(world.min.y, view.min.y)},
                   {std::min(world.max.x, view.max.x), std::min(world.max.y, view.max.y)}};
    out.painter.setRenderHint(QPainter::Antialiasing, false);
    out.painter.fillRect(QRectF(0, 0, camera.size.x, camera.size.y), out.theme.outside);

    if (!isEmpty(seen))
        out.painter.fillRect(camera.toScreen(seen), out.theme.world);
    const bool hasArt = input.options.showArt && (input.level.art || !input.level.references.empty());
    if (hasArt && input.level.art && input.level.art->background.isValid() && !isEmpty(seen)) {
        const QColor& color = input.level.art->background;
        out.painter.fillRect(camera.toScreen(seen),
                             withAlpha(color, color.alphaF() * input.options.artOpacity));
    }
    if (hasArt)
        paintArt(out, input);
    if (!isEmpty(seen) && input.options.showGrid) {
        const double step = camera.gridStep(input.options.gridSize);
        const Camera farther{{}, camera.zoom / 6, {}};
        const Vec2 origin = axesOf(input.settings()).origin;
        paintGridLines(out, seen, origin, step, hasArt ? withAlpha(out.theme.faintInk, 0.1) : out.theme.grid);
        paintGridLines(out, seen, origin, std::max(step, farther.gridStep(input.options.gridSize)),
                       hasArt ? withAlpha(out.theme.faintInk, 0.16) : out.theme.majorGrid);
    }
    out.painter.setRenderHint(QPainter::Antialiasing);
    for (const Side side : allSides) {
        const QPen pen = penForSide(input.settings().simulation.edges[side], out.theme);
        const Box frame = grown(world, camera.pixels(pen.widthF() / 2));
        const Vec2 corner = side == Side::Left || side == Side::Top ? frame.min : frame.max;
        const int run = 1 - axisOf(side);
        out.style(pen);
        out.line(corner, corner + onAxis(run, along(centreOf(frame) - corner, run) * 2));
    }
}

StillManner stillMannerOf(const ShownScene& shown) {
    return {.stamps = shown.size() - shown.freeShapes().size() > mostUnstamped,
            .dropsBuried = shown.contacts().contacts().missesFindings};
}

void paintStillShapes(WorldPainter& out, const RenderInput& input, const Box& area) {
    if (!input.options.showShapes)
        return;
    std::vector<Index> shapes = input.shown.stillShapesIn(grown(area, out.camera.pixels(8)));
    const LiveContacts& contacts = input.shown.contacts();
    const StillManner manner = stillMannerOf(input.shown);
    if (manner.dropsBuried)
        dropBuried(shapes, contacts, out.camera);
    ShapePainter painter(out, input, manner.stamps);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Index ahead = shapes[std::min(i + 16, shapes.size() - 1)];
        contacts.prefetchShape(ahead);
        prefetch(input.shown.look(ahead));
        painter.paint(shapes[i], contacts.geometry(shapes[i]));
    }
}

void paintMovingShapes(WorldPainter& out, const RenderInput& input) {
    if (!input.options.showShapes)
        return;
    const Box world = input.settings().world.box();
    const Box view = grown(out.camera.visible(), out.camera.pixels(8));
    const Edges& edges = input.settings().simulation.edges;
    const int across = edges[Side::Left] == EdgeMode::Periodic ? 1 : 0;
    const int down = edges[Side::Top] == EdgeMode::Periodic ? 1 : 0;
    ShapePainter painter(out, input, input.shown.moving().size() > mostUnstamped);
    const auto paintWithImages = [&](Index shape, const Geometry& geometry) {
        const Box own = bounds(geometry);
        for (int x = -across; x <= across; ++x)
            for (int y = -down; y <= down; ++y) {
                const Vec2 shift{x * sizeOf(world).x, y * sizeOf(world).y};
                const Box box = shifted(own, shift);
                if (x == 0 && y == 0 && overlaps(box, view))
                    painter.paint(shape, geometry);
                else if (overlaps(box, view) && overlaps(box, world))
                    painter.paint(shape, translated(geometry, shift));
            }
    };
    for (const MovingShape& one : input.shown.moving())
        if (input.shown.isSeen(one))
            paintWithImages(one.pose.shape, one.geometry());
    painter.flush();
    if (input.shown.freeShapes().size() <= mostUnstamped)
        for (const MovingShape& one : input.shown.freeShapes())
            paintMassSpread(out, input, one);
    paintSpinMarks(out, input);
}

} // namespace carom
