#include "drawing/overlays.h"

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

void paintOverlays(WorldPainter& out, const RenderInput& input) {
    const Options& options = input.options;
    const std::optional<ExplainedEvent> explained =
        input.frame && options.showExplanation && input.shown.isInRun()
            ? eventToExplain(*input.frame, input.scene, input.selection, input.playing)
            : std::nullopt;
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
    if (options.showVelocities) {
        paintVelocities(out, input, explained ? &explained->event : nullptr);
        paintEmitter(out, input);
    }
    if (options.showCentre)
        paintCentreOfMass(out, input, options.showVelocities && !explained);
    (input.level.showsRoles ? paintRoleNames : paintNames)(out, input);
    if (options.showRulers)
        paintRulers(out, input.settings().unit);
    // The card that is drawn first gets its corner. That is the legend during play, and otherwise the
    // explanation.
    if (options.showCaptions && input.playing)
        paintLegend(out, input, withGhosts);
    if (explained)
        paintExplainedEvent(out, input, *explained);
    else if (const auto pair = input.selection; options.showExplanation && !input.level.showsRoles &&
                                                pair.size() == 2 && input.shown.isSeen(pair[0]) &&
                                                input.shown.isSeen(pair[1]))
        paintExplanation(out, input, pair[0], pair[1]);
    if (options.showCaptions && !input.playing)
        paintLegend(out, input, withGhosts);
}

} // namespace carom
