#pragma once

#include "drawing/world_painter.h"

#include <QCursor>

namespace carom {

struct Pointer {
    Vec2 at; ///< In the world.
    QPointF pixel;
    Qt::KeyboardModifiers modifiers;

    bool holds(Qt::KeyboardModifier modifier) const { return modifiers.testFlag(modifier); }
};

/// Who gets the left button and the keys that the canvas does not use to pan and zoom.
class CanvasInput {
public:
    virtual ~CanvasInput() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void move(const Pointer& pointer) = 0;
    virtual void release(const Pointer& pointer) = 0;
    virtual void doubleClick(const Pointer& pointer) = 0;
    virtual void leave() = 0;
    /// Returns false for a key that it has no use for.
    virtual bool key(int key) = 0;
    /// Whether something is half done, so that Esc, Enter and Backspace are its own.
    virtual bool isBusy() const = 0;
    virtual void paint(WorldPainter& out) const = 0;
    virtual QCursor cursor() const = 0;
};

} // namespace carom
