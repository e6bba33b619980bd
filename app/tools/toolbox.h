#pragma once

#include "tools/tool.h"

namespace carom {

/// Holds the active tool, and turns the canvas's raw input into clicks and drags for it.
class Toolbox : public QObject, public CanvasInput {
    Q_OBJECT
public:
    explicit Toolbox(const Workbench& bench);

    /// The name of the active tool's kind.
    const QString& active() const { return active_; }
    void choose(const ToolKind& kind = toolKinds().front());
    QString hint() const { return tool_->hint(); }

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    void leave() override;
    bool key(int key) override;
    bool isBusy() const override { return drag_ || tool_->isBusy(); }
    void paint(WorldPainter& out) const override;
    QCursor cursor() const override { return tool_->cursor(); }

    bool steersBy(int key) const { return tool_->steersBy(key); }
    void steer(int key, bool down) { tool_->steer(key, down); }

    /// Whether the tool has taken some clicks of an unfinished shape. Backspace then takes the last one back.
    bool hasOwnSteps() const { return !drag_ && tool_->isBusy(); }

signals:
    void toolChanged();
    /// The tool's overlay or cursor may have changed.
    void changed();
    void cameraRequested(const carom::Camera& camera);

private:
    void afterInput();

    Workbench bench_;
    QString active_;
    std::unique_ptr<Tool> tool_;
    std::optional<Pointer> pressedAt_; ///< Set while the button is down and no drag has begun.
    std::unique_ptr<Drag> drag_;
};

} // namespace carom
