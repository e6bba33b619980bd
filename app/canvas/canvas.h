#pragma once

#include "canvas/canvas_input.h"
#include "canvas/scroll_bars.h"
#include "canvas/still_layer.h"
#include "drawing/overlays.h"
#include "playback/live_lint.h"
#include "playback/playback.h"

#include <QGraphicsView>

namespace carom {

/// The view of the scene. It pans and zooms by itself, and hands all other input on.
/// One graphics item paints every shape: an item for each would be far too slow.
class Canvas : public QGraphicsView {
    Q_OBJECT
public:
    Canvas(const Document& document, const Playback& playback, const Preferences& preferences,
           const LiveLint& lint);

    using Box = carom::Box; // QFrame has an enumerator of this name.

    void setInput(CanvasInput* input) { input_ = input; }
    /// Repaints and updates the cursor, after the CanvasInput's overlay or cursor has changed.
    void refresh();

    const Camera& camera() const { return camera_; }
    void setCamera(const Camera& camera);
    /// The camera as it is at the scene's start. In the centre-of-mass frame, a run moves it.
    Camera restingCamera() const { return {camera_.centre - frameTravel_, camera_.zoom, camera_.size}; }
    /// What a saved view needs to show the same again. Nothing while the canvas shows all of the scene.
    std::optional<Box> areaToSave() const;
    Axes axes() const { return renderInput().axes(); }
    /// Shows the world and all the shapes, and keeps doing so through resizes until the view is moved.
    void fitAll();
    void fit(const Box& box, double marginPixels = 24);
    /// Shows the area of the scene's saved view, or else everything.
    void fitSavedView();
    void zoomBy(double factor);
    /// Makes lines, text and handles `factor` times as large. One of the camera's pixels then covers `factor`
    /// of the widget's.
    void setMagnification(double factor);
    /// Sets the outlines to draw of shapes that are not in the scene yet.
    void setPreview(std::vector<Geometry> shapes);

    /// Reports the Space key. While it is down, a drag pans. Releasing it without having panned emits
    /// spaceTapped().
    void setSpaceDown(bool down);

signals:
    void cameraChanged();
    void pointerMoved(carom::Vec2 at);
    void spaceTapped();
    void menuRequested(carom::Vec2 at, QPoint onScreen);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;

private:
    class SceneItem;

    RenderInput renderInput() const;
    void measureViewport();
    void paintScene(QPainter& painter);
    void followDocument(const Changes& changes);
    void followFrame();
    Pointer pointerAt(QPointF pixel, Qt::KeyboardModifiers modifiers);
    bool passModifiers(const QKeyEvent& event);
    void pan(QPointF pixels);

    const Document& document_;
    const Playback& playback_;
    const Preferences& preferences_;
    const LiveLint& lint_;
    CanvasInput* input_ = nullptr;
    Camera camera_;
    /// The box that is kept in view through resizes, and its margin in pixels.
    std::optional<std::pair<Box, double>> fitted_;
    bool fitsAll_ = false; ///< `fitted_` is from fitAll().
    Vec2 frameTravel_;     ///< See frameTravelOf().
    Box world_;
    double magnification_ = 1;
    ScrollBars scrollBars_{*this};
    std::vector<Geometry> preview_;
    StillLayer still_;
    /// What `still_` was drawn with: whether roles are shown, and the report whose reachable area is shaded.
    std::pair<bool, std::shared_ptr<const LevelReport>> levelInStill_;
    QImage composed_;
    std::optional<QuadtreeFigures> quadtree_;

    QPointF lastPixel_;
    bool pressed_ = false;
    bool panning_ = false;
    bool spaceDown_ = false;
    bool spaceUsed_ = false;
};

} // namespace carom
