#pragma once

// What the canvas draws over the scene.

#include "drawing/renderer.h"
#include "playback/playback.h"

namespace carom {

/// A ball's velocity arrow. It starts at the rim, and is 12 pixels plus a fifth of a second's travel long, so
/// that even a ball at rest has a tip to drag.
struct VelocityArrow {
    Vec2 from;
    Vec2 tip;

    static VelocityArrow of(const Ball& ball, const Camera& camera);
    /// The velocity whose arrow ends at `tip`.
    static Vec2 velocityFor(const Ball& ball, Vec2 tip, const Camera& camera);
};

bool showsArrows(const RenderInput& input);
bool showsEmitter(const Settings& settings);

void paintVelocities(WorldPainter& out, const RenderInput& input);
void paintEmitter(WorldPainter& out, const Settings& settings);
/// Trails, impact marks, the other bounce modes' ghosts, and obstacles as they were before an edit.
void paintRun(WorldPainter& out, const RenderInput& input, const Playback& playback);
void paintExplanation(WorldPainter& out, const Geometry& a, const Geometry& b, const Separation& found,
                      double tolerance);

/// A quadtree of the shown shapes, and what it saves.
struct QuadtreeFigures {
    explicit QuadtreeFigures(const ShownScene& shown);

    std::vector<Box> cells;
    std::uint64_t pairsTested = 0;
    std::uint64_t pairsInAll = 0;
};

void paintQuadtree(WorldPainter& out, const QuadtreeFigures& figures);

} // namespace carom
