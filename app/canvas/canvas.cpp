#include "canvas/canvas.h"

#include "editing/snapping.h"

#include <QGraphicsItem>
#include <QMouseEvent>

namespace carom {

/// The graphics scene's coordinates are the viewport's pixels; the camera does the rest.
class Canvas::SceneItem : public QGraphicsItem {
public:
    explicit SceneItem(Canvas& canvas) : canvas_(canvas) {}

    QRectF boundingRect() const override { return {0, 0, QWIDGETSIZE_MAX, QWIDGETSIZE_MAX}; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) override {
        canvas_.paintScene(*painter);
    }

private:
    Canvas& canvas_;
};

Canvas::Canvas(const Document& document, const Playback& playback, const Preferences& preferences,
               const LiveLint& lint)
    : document_(document), playback_(playback), preferences_(preferences), lint_(lint) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    scene()->addItem(new SceneItem(*this));
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(FullViewportUpdate);
    setFrameShape(NoFrame);
    setAcceptDrops(false);
    setAttribute(Qt::WA_InputMethodEnabled, false);
    setMinimumSize(240, 180);
    setAccessibleName(tr("Canvas"));
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);

    connect(&scrollBars_, &ScrollBars::scrolled, this, [this](Vec2 centre) {
        setCamera({centre, camera_.zoom, {}});
    });
    connect(&document, &Document::changed, this, &Canvas::followDocument);
    connect(&playback, &Playback::changed, this, [this] { viewport()->update(); });
    connect(&lint, &LiveLint::choiceChanged, this, [this] { viewport()->update(); });
    connect(&lint, &LiveLint::reportChanged, this, [this] {
        const bool shadesReach = lint_.report() && !lint_.report()->result.reach.area.empty();
        if (const std::pair now(lint_.isWanted(), shadesReach ? lint_.report() : nullptr);
            std::exchange(levelInStill_, now) != now)
            still_.invalidate();
        viewport()->update();
    });
    connect(&preferences, &Preferences::changed, this, [this](Options before) {
        // Dimming the art leaves the shapes as they are.
        before.artOpacity = preferences_.options().artOpacity;
        if (before == preferences_.options())
            still_.redraw();
        followDocument({.within = before == preferences_.options() ? std::optional(emptyBox) : std::nullopt});
    });
}

RenderInput Canvas::renderInput() const {
    return {document_.scene(),      document_.shown(),
            preferences_.options(), document_.selection().shapes(),
            playback_.frame(),      &playback_.match(),
            playback_.isPlaying(),  true,
            lint_.view(),           &document_.selection().joints()};
}

void Canvas::followDocument(const Changes& changes) {
    if (const Box world = document_.settings().world.box(); world != world_) {
        // After a change of unit, the old view would show a dot or nothing.
        const double growth = longerSide(world) / longerSide(std::exchange(world_, world));
        if (fitted_ || growth > 10 || growth < 0.1)
            fitAll();
        scrollBars_.follow(camera_, world_);
    }
    // A drag in a run moves the centre of mass, and the camera must not move under the pointer.
    if (!pressed_ || !changes.shapes)
        followFrame();
    still_.invalidate(changes.within);
    if (changes.contacts())
        quadtree_.reset();
    viewport()->update();
}

void Canvas::followFrame() {
    const Vec2 travel = frameTravelOf(renderInput());
    if (travel == frameTravel_)
        return;
    const Vec2 step = travel - std::exchange(frameTravel_, travel);
    camera_.centre += step;
    if (fitted_)
        fitted_->first = shifted(fitted_->first, step);
    scrollBars_.follow(camera_, world_);
}

std::optional<Box> Canvas::areaToSave() const {
    if (fitted_ && fitsAll_)
        return std::nullopt;
    if (fitted_ && fitted_->second == 0)
        return shifted(fitted_->first, -frameTravel_);
    const Box seen = restingCamera().visible();
    return Box{roundedTo(seen.min, camera_.precision()), roundedTo(seen.max, camera_.precision())};
}

void Canvas::refresh() {
    viewport()->setCursor(panning_                  ? Qt::ClosedHandCursor
                          : spaceDown_ && !pressed_ ? Qt::OpenHandCursor
                                                    : input_->cursor());
    viewport()->update();
}

void Canvas::setCamera(const Camera& camera) {
    constexpr double farthest = 4e12;
    camera_.centre = {std::clamp(camera.centre.x, -farthest, farthest),
                      std::clamp(camera.centre.y, -farthest, farthest)};
    // At a higher zoom, neighbouring pixels would have the same coordinates.
    camera_.zoom = std::min(camera.zoom, 1e14 / (length(camera_.centre) + 1));
    fitted_.reset();
    scrollBars_.follow(camera_, world_);
    viewport()->update();
    emit cameraChanged();
}

void Canvas::fit(const Box& box, double marginPixels) {
    Camera camera = camera_;
    camera.fit(box, marginPixels);
    setCamera(camera);
    fitted_ = {box, marginPixels};
    fitsAll_ = false;
}

void Canvas::fitAll() {
    const Box world = document_.settings().world.box();
    // Balls that have flown off should not shrink everything else to a dot.
    const Box all = merged(merged(world, document_.shown().extent()),
                           preferences_.options().showNotes ? boundsOfNotes(document_.settings()) : emptyBox);
    const bool keepsToWorld = document_.shown().isInRun() &&
                              (longerSide(all) > 4 * longerSide(world) || preferences_.options().centreFrame);
    fit(keepsToWorld ? shifted(world, frameTravel_) : all, preferences_.options().showRulers ? 28 : 16);
    fitsAll_ = true;
}

void Canvas::fitSavedView() {
    if (const std::optional<Box> area = savedAreaOf(document_.settings()))
        fit(*area, 0);
    else
        fitAll();
}

void Canvas::setMagnification(double factor) {
    magnification_ = factor;
    measureViewport();
}

void Canvas::setPreview(std::vector<Geometry> shapes) {
    preview_ = std::move(shapes);
    viewport()->update();
}

void Canvas::zoomBy(double factor) {
    Camera camera = camera_;
    camera.zoomAt(camera.toScreen(camera.centre), factor);
    setCamera(camera);
}

void Canvas::pan(QPointF pixels) {
    setCamera(
        {camera_.centre - Vec2{pixels.x(), pixels.y()} / (camera_.zoom * magnification_), camera_.zoom, {}});
}

void Canvas::setSpaceDown(bool down) {
    if (std::exchange(spaceDown_, down) == down)
        return;
    if (!down && !spaceUsed_ && isActiveWindow())
        emit spaceTapped();
    spaceUsed_ = false;
    refresh();
}

void Canvas::paintScene(QPainter& painter) {
    const Theme theme = Theme::matching(palette()).on(document_.settings().world.color);
    const QImage& still = still_.picture(renderInput(), camera_, theme, devicePixelRatioF() * magnification_);
    painter.scale(magnification_, magnification_);
    if (document_.shown().moving().empty())
        return painter.drawImage(0, 0, still);
    // Moving shapes are drawn into an image too, since a Stamper, which speeds up many small ones, needs one.
    if (composed_.size() != still.size())
        composed_ = still.copy();
    composed_.setDevicePixelRatio(still.devicePixelRatio());
    std::copy_n(still.constBits(), still.sizeInBytes(), composed_.bits());
    {
        QPainter composer(&composed_);
        WorldPainter out(composer, camera_, theme);
        paintMovingShapes(out, renderInput());
    }
    painter.drawImage(0, 0, composed_);
}

void Canvas::drawForeground(QPainter* painter, const QRectF& /*area*/) {
    painter->save();
    painter->scale(magnification_, magnification_);
    const Theme theme = Theme::matching(palette()).on(document_.settings().world.color);
    WorldPainter out(*painter, camera_, theme);
    paintOverlays(out, renderInput());
    if (preferences_.options().showQuadtree)
        paintQuadtree(out, quadtree_ ? *quadtree_ : quadtree_.emplace(document_.shown()));
    out.style(penOf(out.theme.selection, 1, Qt::DashLine), withAlpha(out.theme.selection, 0.1));
    for (const Geometry& geometry : preview_)
        out.shape(geometry);
    input_->paint(out);
    out.paintLabels();
    painter->restore();
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        still_.invalidate();
    if (event->type() == QEvent::WindowDeactivate) {
        spaceUsed_ = true;
        setSpaceDown(false);
    }
    // While a tool is busy, no shortcut may change the scene under it; Undo, Save and Quit still work.
    if (event->type() == QEvent::ShortcutOverride && input_->isBusy()) {
        const auto* key = static_cast<QKeyEvent*>(event);
        event->setAccepted(!key->matches(QKeySequence::Undo) && !key->matches(QKeySequence::Save) &&
                           key->keyCombination() != (Qt::CTRL | Qt::Key_Q));
        return true;
    }
    return QGraphicsView::event(event);
}

bool Canvas::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave)
        input_->leave();
    if (event->type() == QEvent::NativeGesture)
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture) {
            Camera camera = camera_;
            camera.zoomAt(pinch->position() / magnification_, 1 + pinch->value());
            setCamera(camera);
            return true;
        }
    return QGraphicsView::viewportEvent(event);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    setSceneRect(viewport()->rect());
    measureViewport();
}

void Canvas::measureViewport() {
    const QSizeF size = QSizeF(viewport()->size()) / magnification_;
    camera_.size = {std::ceil(size.width()), std::ceil(size.height())};
    still_.redraw();
    if (const auto fitted = fitted_) {
        const bool fittedAll = fitsAll_;
        fit(fitted->first, fitted->second);
        fitsAll_ = fittedAll;
    }
    scrollBars_.follow(camera_, world_);
    viewport()->update();
}

Pointer Canvas::pointerAt(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    lastPixel_ = pixel;
    return {camera_.toWorld(pixel / magnification_), pixel, modifiers};
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    const Pointer pointer = pointerAt(event->position(), event->modifiers());
    if (event->button() == Qt::MiddleButton || (event->button() == Qt::LeftButton && spaceDown_)) {
        panning_ = spaceUsed_ = true;
    } else if (event->button() == Qt::LeftButton) {
        pressed_ = true;
        input_->press(pointer);
    }
    refresh();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (panning_)
        pan(event->position() - lastPixel_);
    const Pointer pointer = pointerAt(event->position(), event->modifiers());
    if (!panning_)
        input_->move(pointer);
    emit pointerMoved(pointer.at);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(pressed_, false))
        input_->release(pointerAt(event->position(), event->modifiers()));
    else if (event->button() != Qt::RightButton)
        panning_ = false;
    refresh();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    // The second click of a quick pair is a press too, and may begin a drag.
    mousePressEvent(event);
    if (pressed_ && event->button() == Qt::LeftButton)
        input_->doubleClick(pointerAt(event->position(), event->modifiers()));
}

void Canvas::wheelEvent(QWheelEvent* event) {
    // Only a touchpad's scroll has phases. On Wayland a slow one moves by no whole pixel in most events.
    const bool fromTouchpad = event->phase() != Qt::NoScrollPhase;
    if (fromTouchpad && !event->modifiers().testFlag(Qt::ControlModifier)) {
        pan(event->pixelDelta());
    } else if (event->angleDelta().y() == 0 || event->modifiers().testFlag(Qt::ShiftModifier)) {
        pan(QPointF(event->angleDelta().x() + event->angleDelta().y(), 0) / 2);
    } else {
        Camera camera = camera_;
        camera.zoomAt(event->position() / magnification_, std::pow(1.25, event->angleDelta().y() / 120.0));
        setCamera(camera);
    }
    input_->move(pointerAt(event->position(), event->modifiers()));
}

/// Shift, Alt and Ctrl change a drag at once, without waiting for the mouse to move.
bool Canvas::passModifiers(const QKeyEvent& event) {
    const Qt::KeyboardModifier modifier = event.key() == Qt::Key_Shift     ? Qt::ShiftModifier
                                          : event.key() == Qt::Key_Alt     ? Qt::AltModifier
                                          : event.key() == Qt::Key_Control ? Qt::ControlModifier
                                                                           : Qt::NoModifier;
    if (modifier == Qt::NoModifier || !input_->isBusy())
        return false;
    input_->move(
        pointerAt(lastPixel_, event.modifiers().setFlag(modifier, event.type() == QEvent::KeyPress)));
    return true;
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(passModifiers(*event) || input_->key(event->key()));
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    event->setAccepted(passModifiers(*event));
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (!input_->isBusy() && !pressed_)
        emit menuRequested(camera_.toWorld(QPointF(event->pos()) / magnification_), event->globalPos());
}

} // namespace carom
