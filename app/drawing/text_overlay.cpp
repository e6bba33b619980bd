// Notes, names and rulers.
#include "drawing/overlays.h"
#include "editing/snapping.h"
#include "strings/strings.h"

namespace carom {
namespace {

constexpr int noteFontPixels = 48; ///< Notes are laid out at this size and then scaled, so they never reflow.
constexpr int noteFlags =
    Qt::AlignLeft | Qt::AlignTop | Qt::TextDontClip | Qt::TextExpandTabs | Qt::TextWordWrap;

QFont noteFont() {
    QFont font("DejaVu Sans");
    font.setPixelSize(noteFontPixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

/// The rectangle in which a note is laid out, in pixels of noteFont(). Lines wrap at the world's right side,
/// but the width stays between 20 and 60 ems.
QRectF columnOf(const Note& note, const World& world) {
    const double ems = (world.box().max.x - note.position.x) / typeSizeOf(note, world);
    return {0, 0, std::clamp(ems, 20.0, 60.0) * noteFontPixels, 1};
}

/// A note's text as it is drawn. Line breaks and tabs stay, but any other control character would make an SVG
/// file ill-formed.
QString shownTextOf(const Note& note) {
    QString text;
    std::string_view rest = note.text;
    for (std::size_t end = 0; (end = rest.find_first_of("\r\n\t")) != std::string_view::npos;) {
        text += toQt(printable(rest.substr(0, end))) + (rest[end] == '\t' ? '\t' : '\n');
        rest.remove_prefix(end + (rest.substr(end, 2) == "\r\n" ? 2 : 1));
    }
    return text + toQt(printable(rest));
}

QString sensorText(const RenderInput& input, Index sensor) {
    std::uint64_t entered = 0;
    for (const auto& [shape, count] : input.frame->sensors)
        entered = input.shownIndex(shape) == sensor ? count.entered : entered;
    return QString::number(entered);
}

} // namespace

double typeSizeOf(const Note& note, const World& world) {
    return note.size.value_or(longerSide(world.box()) / 50);
}

Box boundsOf(const Note& note, const World& world) {
    const QSizeF size =
        QFontMetricsF(noteFont()).boundingRect(columnOf(note, world), noteFlags, shownTextOf(note)).size() *
        (typeSizeOf(note, world) / noteFontPixels);
    return {note.position, note.position + Vec2{size.width(), size.height()}};
}

Box boundsOfNotes(const Settings& settings) {
    Box all = emptyBox;
    for (const Note& note : settings.notes)
        all = merged(all, boundsOf(note, settings.world));
    return all;
}

void paintNotes(WorldPainter& out, const Settings& settings) {
    for (const Note& note : settings.notes) {
        const double pixels = typeSizeOf(note, settings.world) * out.camera.zoom;
        const Box box = boundsOf(note, settings.world);
        if (pixels < 1 || pixels > 2000 || !overlaps(box, out.camera.visible()))
            continue;
        out.reserve(out.camera.toScreen(box));
        out.painter.save();
        out.painter.translate(out.camera.toScreen(note.position));
        out.painter.scale(pixels / noteFontPixels, pixels / noteFontPixels);
        out.painter.setFont(noteFont());
        out.painter.setPen(out.theme.ink);
        out.painter.drawText(columnOf(note, settings.world), noteFlags, shownTextOf(note));
        out.painter.restore();
    }
}

void paintNames(WorldPainter& out, const RenderInput& input) {
    constexpr std::size_t maxNames = 200;
    const bool showsCounts = input.frame && input.options.showShapes && !input.frame->sensors.empty();
    if (!input.options.showLabels && !input.options.showValues && !showsCounts)
        return;
    const std::vector<Shape>& shapes = input.scene.shapes;
    const bool usesIds =
        shapes.size() <= maxNames && std::ranges::all_of(shapes, &std::string::empty, &Shape::name);
    std::vector<Index> inView = input.shown.stillShapesIn(out.camera.visible(), 10 * maxNames);
    if (inView.size() == 10 * maxNames)
        inView.clear();
    const auto showsMass = [&](Index shape) { return input.options.showValues && isFeatured(input, shape); };
    for (const MovingShape& one : input.shown.moving())
        if ((usesIds || showsMass(one.pose.shape) || !one.pose.isFree ||
             !shapes[one.pose.shape].name.empty()) &&
            input.shown.isSeen(one) && overlaps(bounds(one.geometry()), out.camera.visible()))
            inView.push_back(one.pose.shape);
    std::size_t count = 0;
    for (auto shape = inView.rbegin(); shape != inView.rend() && count < maxNames; ++shape) {
        const Look& look = input.shown.look(*shape);
        QStringList words;
        if ((input.options.showLabels && (usesIds || !shapes[*shape].name.empty())) ||
            (showsMass(*shape) && input.shown.freeShapes().size() > 1))
            words << labelOf(shapes[*shape]);
        if (showsMass(*shape))
            words << amountText(input.shown.body(*shape)->mass, Dimension::Mass, {});
        if (showsCounts && look.sensor && !look.isFree())
            words << sensorText(input, *shape);
        if (words.isEmpty())
            continue;
        ++count;
        const Box box = bounds(input.shown.geometry(*shape));
        const bool fitsInside =
            (!look.isFree() || shapes[*shape].body) && sizeOf(box).y > out.camera.pixels(24) &&
            sizeOf(box).x > out.camera.pixels(8.0 * static_cast<double>(words.join(": ").size()));
        const Vec2 middle = look.isFree() ? input.shown.poseOf(*shape)->motion.position : centreOf(box);
        out.label(fitsInside ? middle : Vec2{centreOf(box).x, box.min.y}, words.join(": "), out.theme.ink,
                  {0, fitsInside ? 0.0 : -1.0},
                  showsMass(*shape) ? WorldPainter::Rank::Usual : WorldPainter::Rank::Minor);
    }
}

void paintRulers(WorldPainter& out, const Axes& axes) {
    constexpr double breadth = 20;
    const Camera& camera = out.camera;
    const double step = roundAbove(camera.pixels(64));
    out.inset = breadth;
    out.painter.save();
    QFont font = out.painter.font();
    font.setPixelSize(10);
    out.painter.setFont(font);
    for (const int axis : {0, 1}) {
        const QRectF bar(0, 0, axis == 0 ? camera.size.x : breadth, axis == 0 ? breadth : camera.size.y);
        out.reserve(bar);
        out.painter.fillRect(bar, withAlpha(out.theme.world, 0.94));
        out.style(penOf(out.theme.majorGrid));
        out.painter.drawLine(axis == 0 ? bar.bottomLeft() : bar.topRight(), bar.bottomRight());
        out.style(penOf(out.theme.faintInk));
        const double first = std::floor(along(camera.visible().min - axes.origin, axis) / step) * 5;
        // The first pixel that is free for a number. Far from zero, numbers are longer than a step.
        double clearFrom = breadth;
        for (int tick = 0; tick <= 5 * (along(camera.size, axis) / 64 + 1); ++tick) {
            const double value = along(axes.origin, axis) + (first + tick) * step / 5;
            const double at =
                (value - along(camera.centre, axis)) * camera.zoom + along(camera.size, axis) / 2;
            const double from = tick % 5 == 0 ? 4 : breadth - 4;
            out.painter.drawLine(axis == 0 ? QLineF(at, from, at, breadth) : QLineF(from, at, breadth, at));
            if (tick % 5 != 0 || at < clearFrom)
                continue;
            const QString text =
                exactText(roundedTo(axes.shown(value, axis == 0 ? Dimension::X : Dimension::Y), step) + 0.0);
            const double width = QFontMetricsF(font).horizontalAdvance(text);
            clearFrom = at + width + 8;
            const QTransform upright = out.painter.transform();
            out.painter.translate(axis == 0 ? QPointF(at + 3, 12) : QPointF(12, at + 3 + width));
            out.painter.rotate(-90 * axis);
            out.painter.drawText(QPointF(), text);
            out.painter.setTransform(upright);
        }
    }
    out.painter.fillRect(QRectF(0, 0, breadth, breadth), out.theme.world);
    out.painter.drawText(QRectF(0, 0, breadth, breadth), Qt::AlignCenter, unitText(Dimension::Length, axes));
    out.painter.restore();
}

} // namespace carom
