#pragma once

#include "canvas/overview.h"
#include "drawing/renderer.h"

#include <QImage>

namespace carom {

/// A picture of the world and of the shapes that stand still. Only what changed, or what a pan uncovered,
/// is drawn again.
class StillLayer {
public:
    /// Marks an area of the world whose shapes have changed or, for nullopt, everything.
    void invalidate(std::optional<Box> area = std::nullopt);
    /// Marks the whole picture to be drawn again, though no shape has changed. Unlike invalidate(), it keeps
    /// the Overview.
    void redraw() { stale_.reset(); }
    const QImage& picture(const RenderInput& input, const Camera& camera, const Theme& theme,
                          double pixelRatio);

private:
    QRegion scrollTo(const Camera& camera);

    QImage image_;
    Camera camera_;
    std::optional<Box> stale_; ///< The area to draw again, or nullopt for everything.
    StillManner manner_;
    Overview overview_;
    bool showsOverview_ = false;
};

} // namespace carom
