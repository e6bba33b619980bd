#include "tools/toolbox.h"

namespace carom {

Toolbox::Toolbox(const Workbench& bench) : bench_(bench) {
    bench_.redraw = [this] { emit changed(); };
    bench_.setCamera = [this](const Camera& camera) { emit cameraRequested(camera); };
    choose();
    connect(&bench.document, &Document::gestureEnded, this, [this](bool interrupted) {
        if (!interrupted)
            return;
        drag_.reset();
        pressedAt_.reset();
        emit changed();
    });
}

void Toolbox::choose(const ToolKind& kind) {
    if (drag_)
        bench_.document.cancelGesture();
    pressedAt_.reset();
    active_ = kind.name;
    tool_ = kind.make(bench_);
    emit toolChanged();
    emit changed();
}

void Toolbox::afterInput() {
    if (!drag_ && tool_->isDone())
        choose();
    emit changed();
}

void Toolbox::press(const Pointer& pointer) {
    pressedAt_ = pointer;
    tool_->press(pointer);
    afterInput();
}

void Toolbox::move(const Pointer& pointer) {
    constexpr double dragPixels = 4;
    if (pressedAt_ && QLineF(pressedAt_->pixel, pointer.pixel).length() >= dragPixels) {
        drag_ = tool_->beginDrag(*pressedAt_);
        if (drag_)
            pressedAt_.reset();
    }
    if (drag_)
        drag_->move(pointer);
    else
        tool_->hover(&pointer);
    emit changed();
}

void Toolbox::release(const Pointer& pointer) {
    if (const std::unique_ptr<Drag> drag = std::move(drag_))
        bench_.document.commitGesture(drag->finish());
    else if (std::exchange(pressedAt_, std::nullopt))
        tool_->click(pointer);
    tool_->hover(&pointer);
    afterInput();
}

void Toolbox::doubleClick(const Pointer& pointer) {
    tool_->doubleClick(pointer);
    afterInput();
}

void Toolbox::leave() {
    tool_->hover(nullptr);
    emit changed();
}

bool Toolbox::key(int key) {
    bool used = true;
    if (drag_ && key == Qt::Key_Escape)
        bench_.document.cancelGesture();
    else if (!drag_)
        used = tool_->key(key);
    if (!used && key == Qt::Key_Escape)
        choose();
    afterInput();
    return used || key == Qt::Key_Escape;
}

void Toolbox::paint(WorldPainter& out) const {
    tool_->paint(out, drag_ != nullptr);
    if (drag_)
        drag_->paint(out);
}

} // namespace carom
