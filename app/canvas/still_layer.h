#pragma once

#include "canvas/overview.h"
#include "drawing/renderer.h"

#include <QImage>

namespace carom {

/// A picture of the world and of the shapes that stand still. Only what changed, or what a pan uncovered,
/// is drawn again.
class StillLayer {
public:
    /// `area` is in the world; without one, everything.
    void invalidate(std::optional<Box> area = std::nullopt);
    /// All of it, though no shape has changed.
    void redraw() { stale_.reset(); }
    const QImage& picture(const RenderInput& input, const Camera& camera, const Theme& theme,
                          double pixelRatio);

private:
    QRegion scrollTo(const Camera& camera);

    QImage image_;
    Camera camera_;
    std::optional<Box> stale_;
    StillManner manner_;
    Overview overview_;
    bool showsOverview_ = false;
};

} // namespace carom
