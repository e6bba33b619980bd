#pragma once

#include "drawing/world_painter.h"

#include <QCursor>

namespace carom {

struct Pointer {
    Vec2 at; ///< In world coordinates.
    QPointF pixel;
    Qt::KeyboardModifiers modifiers;

    bool holds(Qt::KeyboardModifier modifier) const { return modifiers.testFlag(modifier); }
};

/// Receives the canvas's left mouse button, and the keys that the canvas does not use to pan and zoom.
class CanvasInput {
public:
    virtual ~CanvasInput() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void move(const Pointer& pointer) = 0;
    virtual void release(const Pointer& pointer) = 0;
    virtual void doubleClick(const Pointer& pointer) = 0;
    virtual void leave() = 0;
    /// Handles the press of a Qt::Key. Returns false if it has no use for that key.
    virtual bool key(int key) = 0;
    /// Whether a drag or a shape is half done. Esc, Enter and Backspace then go to key(), and not to
    /// shortcuts.
    virtual bool isBusy() const = 0;
    virtual void paint(WorldPainter& out) const = 0;
    virtual QCursor cursor() const = 0;
};

} // namespace carom
