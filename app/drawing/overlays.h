// What the canvas, pictures and films draw over the scene.
#pragma once

#include "drawing/renderer.h"
#include "editing/drive_edits.h"
#include "editing/scaling.h"

namespace carom {

/// Draws every overlay that the options turn on. Labels are only queued, for WorldPainter::paintLabels().
void paintOverlays(WorldPainter& out, const RenderInput& input);

/// A free shape's velocity arrow, in world coordinates. It starts at the rim, and is as long as the travel in
/// Options::arrowSeconds.
struct VelocityArrow {
    Vec2 from;
    Vec2 tip;
    Vec2 handle; ///< Just past the tip, so that even a shape at rest has something to drag.

    static VelocityArrow of(const Body& body, const Camera& camera, double seconds);
    /// The velocity whose handle is at `handle`.
    static Vec2 velocityFor(const Body& body, Vec2 handle, const Camera& camera, double seconds);
};

/// An arc round a free shape. It starts at the top, and spans the angle that the shape turns in
/// Options::arrowSeconds.
struct SpinArc {
    DrivePath path;
    Vec2 handle;

    static SpinArc of(const Body& body, const Camera& camera, double seconds);
};

/// The path of a gliding or spinning obstacle is drawn as its travel in this time.
inline constexpr double driveSeconds = 1;

/// The path that is drawn for a shape's drive. The shape must have one.
DrivePath shownPathOf(const Scene& scene, const ShownScene& shown, Index shape, const Camera& camera);
/// Draws an arc with an arrowhead. An arc of more than 330 degrees is cut to that, and ends at the same
/// place.
void paintSpinArc(WorldPainter& out, const DrivePath& arc, const QColor& color, double width = 1.3);

/// A rail is drawn this many pixels to each side of its slider.
inline constexpr double railPixels = 36;

// These three take a joint that is filledIn().

/// The line along which a joint is drawn. For a hinge or a weld it has no length.
std::vector<Vec2> lineOf(const Joint& joint, const Settings& settings, const Camera& camera);
/// The distance from a joint, as it is drawn, to a point.
double distanceTo(const Joint& joint, Vec2 point, const Settings& settings, const Camera& camera);
/// Draws one joint in the selection's colour.
void paintJoint(WorldPainter& out, const RenderInput& input, const Joint& joint, const JoinedShapes& joined);

bool showsArrows(const RenderInput& input);
/// The box that a note's text covers, in world coordinates.
Box boundsOf(const Note& note, const World& world);
Box boundsOfNotes(const Settings& settings);
/// A note's font size, in the scene's unit of length.
double typeSizeOf(const Note& note, const World& world);

QColor colorOf(BounceMode mode, const Theme& theme);
/// The pen that outlines a bounce mode's ball: as a ghost, in a bounce's figure and in the legend.
QPen ringOf(BounceMode mode, const Theme& theme);

/// The cells of a quadtree of the shown shapes, and how many pairs it tests compared with brute force.
struct QuadtreeFigures {
    explicit QuadtreeFigures(const ShownScene& shown);

    std::vector<Box> cells;
    std::uint64_t pairsTested = 0;
    std::uint64_t pairsInAll = 0;
};

/// Draws the quadtree. It is not part of paintOverlays(), since the canvas caches the figures from frame to
/// frame.
void paintQuadtree(WorldPainter& out, const QuadtreeFigures& figures);

// The parts of paintOverlays().

void paintJoints(WorldPainter& out, const RenderInput& input);
void paintRulers(WorldPainter& out, const Axes& axes);
void paintNotes(WorldPainter& out, const Settings& settings);
/// Labels shapes with their names, and sensors with the number of times they were entered.
void paintNames(WorldPainter& out, const RenderInput& input);
/// Labels a level's objects with their names or classes, in the colours of their roles.
void paintRoles(WorldPainter& out, const RenderInput& input);
/// Labels one shape of a level with its name, or else with its class.
void paintRoleName(WorldPainter& out, const Level& level, const Scene& scene, const ShownScene& shown,
                   Index shape, WorldPainter::Rank rank);
/// Draws lint's findings, the paths by which the player can leave the world, and the preview of a fix.
void paintLintFindings(WorldPainter& out, const RenderInput& input);
/// Draws trails, a dot at each frame, impact marks and the ghosts, which are the balls of the other bounce
/// modes.
void paintRun(WorldPainter& out, const RenderInput& input, bool withGhosts);
/// Draws a card with the frame of reference, the score, the state of a gas, the count of hits and the bounce
/// modes' errors.
void paintLegend(WorldPainter& out, const RenderInput& input, bool withGhosts);
/// Draws the free shapes' velocity arrows and spin arcs, except for the shapes of the `explained` hit, which
/// may be null.
void paintVelocities(WorldPainter& out, const RenderInput& input, const Event* explained);
/// Draws the pivots, paths and keys of the obstacles that have a drive.
void paintDrives(WorldPainter& out, const RenderInput& input);
/// Writes on each breakable obstacle how many hits it has left, where that is more than one.
void paintHitsLeft(WorldPainter& out, const RenderInput& input);
void paintCentreOfMass(WorldPainter& out, const RenderInput& input, bool withArrow);
void paintEmitter(WorldPainter& out, const RenderInput& input);
/// Labels the speeds of the free shapes, the places of those that are out of view, and the angles of slopes
/// and pendulums.
void paintValues(WorldPainter& out, const RenderInput& input);
/// Draws an arc between two directions, and labels it with its angle.
void paintAngle(WorldPainter& out, Vec2 apex, Vec2 from, Vec2 to, double radius, WorldPainter::Rank rank);
/// Draws the forces and the aiming line, as far as the options ask for them.
void paintForesight(WorldPainter& out, const RenderInput& input);
/// Whether a shape is among those whose values and forces are shown: the selected free shapes or, in a scene
/// with few, all.
bool isFeatured(const RenderInput& input, Index shape);
/// The rank of the labels without which an event's figure cannot be read.
inline constexpr auto mustShow = WorldPainter::Rank::Major;
/// Draws a stepped bounce, and where each mode puts the ball. While the run plays, only the overshoot is
/// drawn, since the ghosts show the modes.
void paintSteppedBounce(WorldPainter& out, const SteppedBounce& bounce, const Axes& axes, bool playing);
void paintPassage(WorldPainter& out, const RenderInput& input, const ExplainedEvent& explained);
void paintExplainedEvent(WorldPainter& out, const RenderInput& input, const ExplainedEvent& explained);
/// Draws the test that decides whether two shapes collide.
void paintExplanation(WorldPainter& out, const RenderInput& input, Index first, Index second);

/// One line of a card, which is a box of text in a corner of the picture. With a pen, a small circle precedes
/// the text.
struct CardRow {
    QString text;
    QColor color;
    QPen pen = Qt::NoPen;
    QBrush brush{};
};
void paintCard(WorldPainter& out, const std::vector<CardRow>& rows, Vec2 corner);

} // namespace carom
