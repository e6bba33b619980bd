#pragma once

// Draws a scene with its highlights: for the canvas, and for exported pictures.

#include "document/level_view.h"
#include "document/shown_scene.h"
#include "drawing/world_painter.h"
#include "editing/axes.h"
#include "lessons/statistics.h"
#include "preferences/preferences.h"
#include "recording/frame.h"

namespace carom {

/// The scene's axes or, in the centre-of-mass frame, those that go along with that centre.
inline Axes axesShown(const Scene& scene, const ShownScene& shown, const Options& options) {
    return axesOf(scene.settings)
        .following(options.centreFrame ? centreOfMass(shown.bodies()) : std::nullopt);
}

struct RenderInput {
    const Scene& scene;
    const ShownScene& shown;
    const Options& options;
    std::span<const Index> selection{};
    const Frame* frame = nullptr;      ///< Null outside a run.
    const ShapeMatch* match = nullptr; ///< Maps indices of the frame's scene to those of `scene`.
    bool playing = false;
    bool isLive = false; ///< True on the canvas, and false in an export.
    LevelView level{};
    const std::set<std::string>* joints = nullptr; ///< The ids of the selected joints.

    const Settings& settings() const { return scene.settings; }
    /// The axes in which numbers are shown.
    Axes axes() const { return axesShown(scene, shown, options); }
    /// The index in the shown scene of one of the frame's shapes, if that shape still exists.
    std::optional<Index> shownIndex(Index inFrame) const {
        const std::optional<Index> index = (*match)(inFrame);
        return index && *index < shown.size() ? index : std::nullopt;
    }
};

/// How far the camera has gone along with the centre of mass since the start. Zero in the usual frame.
Vec2 frameTravelOf(const RenderInput& input);

/// The shortcuts that are taken in drawing the still shapes. They depend on the whole scene and not on the
/// part that is drawn, so that a shape looks the same in a partial repaint.
struct StillManner {
    bool stamps = false; ///< Whether small shapes are drawn by a Stamper.
    /// Whether a shape is left out if it lies under many that are nearly the same.
    bool dropsBuried = false;

    bool operator==(const StillManner&) const = default;
};

StillManner stillMannerOf(const ShownScene& shown);

/// Draws the background: the world with its art, its grid and its sides.
void paintWorld(WorldPainter& out, const RenderInput& input);
/// Draws the shapes that meet `area` and stand still, which means that they have no pose.
void paintStillShapes(WorldPainter& out, const RenderInput& input, const Box& area);
void paintMovingShapes(WorldPainter& out, const RenderInput& input);
/// Draws overlaps, touches, near misses, and marks on shapes that break a rule.
void paintFindings(WorldPainter& out, const RenderInput& input);

/// Draws a map's art, and the scene's reference images.
void paintArt(WorldPainter& out, const RenderInput& input);
/// Shades where the player can go.
void paintReach(WorldPainter& out, const RenderInput& input);
/// Whether only the art is shown. It is then drawn without a background, as Tiled draws it.
inline bool isArtAlone(const Options& options) {
    return options.showArt && !options.showShapes && !options.showGrid;
}

QColor colorOf(const Look& look, const Theme& theme);

} // namespace carom
