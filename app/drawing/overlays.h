// What the canvas, pictures and films draw over the scene.
#pragma once

#include "drawing/renderer.h"
#include "editing/drive_edits.h"
#include "lessons/hit.h"

namespace carom {

/// All that the options turn on, over the shapes. Its labels wait for WorldPainter::paintLabels().
void paintOverlays(WorldPainter& out, const RenderInput& input);

/// A ball's velocity arrow. It starts at the rim, and is as long as the travel in Options::arrowSeconds.
struct VelocityArrow {
    Vec2 from;
    Vec2 tip;
    Vec2 handle; ///< Just past the tip, so that even a ball at rest has something to drag.

    static VelocityArrow of(const Body& body, const Camera& camera, double seconds);
    /// The velocity whose handle is at `handle`.
    static Vec2 velocityFor(const Body& body, Vec2 handle, const Camera& camera, double seconds);
};

/// An arc round a ball, from its top, as long as the ball turns in Options::arrowSeconds.
struct SpinArc {
    DrivePath path;
    Vec2 handle;

    static SpinArc of(const Body& body, const Camera& camera, double seconds);
};

/// The path of a glide or a spin is drawn for this long.
inline constexpr double driveSeconds = 1;

/// For a shape with a drive.
DrivePath shownPathOf(const Scene& scene, const ShownScene& shown, Index shape, const Camera& camera);
/// An arc with an arrow's head. One of more than a full turn is drawn as less, and ends at the same place.
void paintSpinArc(WorldPainter& out, const DrivePath& arc, const QColor& color, double width = 1.3);

bool showsArrows(const RenderInput& input);
/// In the world.
Box boundsOf(const Note& note, const World& world);
Box boundsOfNotes(const Settings& settings);
/// The height of its type, as a length.
double typeSizeOf(const Note& note, const World& world);

QColor colorOf(BounceMode mode, const Theme& theme);
/// For the mode's ball: as a ghost, in a bounce's figure and in the legend.
QPen ringOf(BounceMode mode, const Theme& theme);

/// A quadtree of the shown shapes, and what it saves.
struct QuadtreeFigures {
    explicit QuadtreeFigures(const ShownScene& shown);

    std::vector<Box> cells;
    std::uint64_t pairsTested = 0;
    std::uint64_t pairsInAll = 0;
};

/// Apart from the others, since the canvas keeps the figures from frame to frame.
void paintQuadtree(WorldPainter& out, const QuadtreeFigures& figures);

// The parts of paintOverlays().

void paintRulers(WorldPainter& out, Unit unit);
void paintNotes(WorldPainter& out, const Settings& settings);
/// The shapes' names, and the sensors' counts.
void paintNames(WorldPainter& out, const RenderInput& input);
/// Those of a level's objects, in the colours of their roles.
void paintRoleNames(WorldPainter& out, const RenderInput& input);
/// Lint's faults, the ways out, and the preview of a fix.
void paintLintFindings(WorldPainter& out, const RenderInput& input);
/// Trails, frame dots, impact marks and the other bounce modes' ghosts.
void paintRun(WorldPainter& out, const RenderInput& input, bool withGhosts);
/// The count of hits, and the bounce modes' errors.
void paintLegend(WorldPainter& out, const RenderInput& input, bool withGhosts);
/// The balls of the `explained` event are left out.
void paintVelocities(WorldPainter& out, const RenderInput& input, const Event* explained);
/// The pivots, paths and keys of the obstacles that move.
void paintDrives(WorldPainter& out, const RenderInput& input);
/// How many hits each brick has left, where that is more than one.
void paintHitsLeft(WorldPainter& out, const RenderInput& input);
void paintCentreOfMass(WorldPainter& out, const RenderInput& input, bool withArrow);
void paintEmitter(WorldPainter& out, const RenderInput& input);
void paintExplainedEvent(WorldPainter& out, const RenderInput& input, const ExplainedEvent& explained);
/// For two shapes, the test that decides them.
void paintExplanation(WorldPainter& out, const RenderInput& input, Index first, Index second);

/// A line of a card, with a sample of a ball in front if it has a pen.
struct CardRow {
    QString text;
    QColor color;
    QPen pen = Qt::NoPen;
    QBrush brush{};
};
void paintCard(WorldPainter& out, const std::vector<CardRow>& rows, Vec2 corner);

} // namespace carom
