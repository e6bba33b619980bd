#include "drawing/overlays.h"

#include "explaining/explanation.h"
#include "strings/strings.h"

namespace carom {

void paintCard(WorldPainter& out, const std::vector<CardRow>& rows, Vec2 corner) {
    const QFontMetricsF metrics(out.painter.font());
    const double height = metrics.height() + 4;
    const auto indentOf = [](const CardRow& row) { return row.pen.style() == Qt::NoPen ? 10.0 : 30.0; };
    double width = 0;
    for (const CardRow& row : rows)
        width = std::max(width, indentOf(row) + metrics.horizontalAdvance(row.text) + 10);
    // The width grows in steps, so that the card does not tremble as its numbers change.
    QPointF at =
        out.card({std::ceil(width / 24) * 24, height * static_cast<double>(rows.size()) + 10}, corner)
            .topLeft() +
        QPointF(0, 5);
    for (const CardRow& row : rows) {
        out.style(row.pen, row.brush);
        out.painter.drawEllipse(at + QPointF(16, height / 2), 6, 6);
        out.painter.setPen(row.color);
        out.painter.drawText(at + QPointF(indentOf(row), 2 + metrics.ascent()), row.text);
        at.ry() += height;
    }
}

namespace {

/// Keeps labels off the shapes in view and the springs, as long as those are few.
void avoidShapes(WorldPainter& out, const RenderInput& input) {
    constexpr std::size_t few = 120;
    if (const std::vector<Index> still = input.shown.stillShapesIn(out.camera.visible(), few);
        still.size() < few)
        for (const Index shape : still)
            out.avoid(input.shown.geometry(shape), false);
    if (input.shown.moving().size() < few)
        for (const MovingShape& one : input.shown.moving())
            if (input.shown.isSeen(one))
                out.avoid(one.geometry(), one.pose.isFree);
    for (Index index = 0; index < input.shown.joined().size() && input.shown.joined().size() < few; ++index)
        if (const std::optional<Joint> joint = input.shown.seenJoint(input.scene, index);
            joint && joint->type == Joint::Type::Spring)
            out.avoid(Capsule{*joint->from, *joint->to, out.camera.pixels(11)}, true);
}

} // namespace

void paintOverlays(WorldPainter& out, const RenderInput& input) {
    const Options& options = input.options;
    const std::optional<ExplainedEvent> explained =
        input.frame && options.showExplanation && input.shown.isInRun()
            ? eventToExplain(*input.frame, input.scene, input.selection, input.playing)
            : std::nullopt;
    const std::optional<std::pair<Index, Index>> pair =
        options.showExplanation && !explained && !input.level.showsRoles
            ? pairToExplain(input.shown, input.selection)
            : std::nullopt;
    // The labels of a pair's test belong inside its shapes.
    if (!pair && !input.level.showsRoles && options.showShapes && options.showCaptions)
        avoidShapes(out, input);
    if (options.showNotes)
        paintNotes(out, input.settings());
    if (options.showShapes) {
        paintJoints(out, input);
        paintHitsLeft(out, input);
        paintDrives(out, input);
    }
    if (options.showFindings)
        (input.level.showsRoles ? paintLintFindings : paintFindings)(out, input);
    // While an event is explained and the run is paused, the run's overlays are dimmed. A stepped bounce also
    // hides the ghosts, which would be mistaken for its own balls, and their errors for its numbers.
    const bool isStudied = explained && !input.playing;
    const bool withGhosts = !(isStudied && explained->bounce);
    if (input.frame) {
        out.painter.setOpacity(isStudied ? 0.45 : 1);
        paintRun(out, input, withGhosts);
        out.painter.setOpacity(1);
    }
    // In the centre-of-mass frame, a hit on a wall is drawn from the ground, and other arrows would not
    // match.
    if (options.showVelocities && !(options.centreFrame && isStudied && !isBetweenFree(explained->event))) {
        paintVelocities(out, input, explained ? &explained->event : nullptr);
        paintEmitter(out, input);
    }
    // A hit's figure has values of its own, and needs the room.
    if (!isStudied)
        paintForesight(out, input);
    if (options.showValues && !isStudied)
        paintValues(out, input);
    if (options.showCentre || options.centreFrame)
        paintCentreOfMass(out, input, options.showVelocities && !explained && !options.centreFrame);
    (input.level.showsRoles ? paintRoles : paintNames)(out, input);
    if (options.showRulers)
        paintRulers(out, input.axes());
    // The card that is drawn first gets its corner. That is the legend during play, and otherwise the
    // explanation.
    if (options.showCaptions && input.playing)
        paintLegend(out, input, withGhosts);
    if (explained)
        paintExplainedEvent(out, input, *explained);
    else if (pair && input.shown.isSeen(pair->first) && input.shown.isSeen(pair->second))
        paintExplanation(out, input, pair->first, pair->second);
    if (options.showCaptions && !input.playing)
        paintLegend(out, input, withGhosts);
}

} // namespace carom
