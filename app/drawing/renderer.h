#pragma once

// Draws a scene with its highlights: for the canvas, and for exported pictures.

#include "document/level_view.h"
#include "document/shown_scene.h"
#include "drawing/world_painter.h"
#include "preferences/preferences.h"
#include "recording/frame.h"

namespace carom {

struct RenderInput {
    const Scene& scene;
    const ShownScene& shown;
    const Options& options;
    std::span<const Index> selection{};
    const Frame* frame = nullptr;      ///< Null outside a run.
    const ShapeMatch* match = nullptr; ///< From the frame's scene to `scene`.
    bool playing = false;
    bool isLive = false; ///< On the canvas, and not in an export.
    LevelView level{};

    const Settings& settings() const { return scene.settings; }
    /// The shown shape that one of the frame's stands for, if there still is one.
    std::optional<Index> shownIndex(Index inFrame) const {
        const std::optional<Index> index = (*match)(inFrame);
        return index && *index < shown.size() ? index : std::nullopt;
    }
};

/// The shortcuts that are taken in drawing the still shapes. They depend on the whole scene and not on the
/// part that is drawn, so that a shape looks the same in a partial repaint.
struct StillManner {
    bool stamps = false;      ///< Small shapes are left to a Stamper.
    bool dropsBuried = false; ///< A shape under many that are nearly the same is left out.

    bool operator==(const StillManner&) const = default;
};

StillManner stillMannerOf(const ShownScene& shown);

/// The world with its art, its grid and its sides.
void paintWorld(WorldPainter& out, const RenderInput& input);
/// Those of the shapes that meet `area`.
void paintStillShapes(WorldPainter& out, const RenderInput& input, const Box& area);
void paintMovingShapes(WorldPainter& out, const RenderInput& input);
/// Shared regions, touches, near misses, and marks on shapes that break a rule.
void paintFindings(WorldPainter& out, const RenderInput& input);

/// A map's art, and the scene's reference images.
void paintArt(WorldPainter& out, const RenderInput& input);
/// Shades where the player can go.
void paintReach(WorldPainter& out, const RenderInput& input);
/// Art alone has no background, as when Tiled draws it.
inline bool isArtAlone(const Options& options) {
    return options.showArt && !options.showShapes && !options.showGrid;
}

QColor colorOf(const Look& look, const Theme& theme);

} // namespace carom
