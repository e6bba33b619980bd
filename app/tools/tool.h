#pragma once

#include "canvas/canvas_input.h"
#include "level/game.h"
#include "playback/live_lint.h"
#include "playback/playback.h"
#include "strings/strings.h"

#include <QCoreApplication>

namespace carom {

/// A place in one of the game's maps, at which the editor is to go on.
struct Destination {
    std::filesystem::path map;
    std::optional<Box> area{}; ///< Without it, the whole map is shown.
    bool walks = false;        ///< The Walk tool's player arrives there.
};

/// Where a door leads. It must have a target.
inline Destination destinationThrough(const Door& door, bool walks) {
    const std::vector<Box> landings = door.landings();
    return {door.target->file, landings.empty() ? std::nullopt : std::optional(landings[0]), walks};
}

/// What tools ask of the window, since it needs another file or a dialog.
struct ToolRequests {
    std::function<void(const Destination&)> goTo;
    std::function<void(const Landing&, Vec2 numbers)> moveLanding;
    std::function<void(Index shape)> drawTileShape;
};

/// What every tool works with.
struct Workbench {
    Document& document;
    Playback& playback;
    const Preferences& preferences;
    const Camera& camera;
    const LiveLint& lint;
    ToolRequests requests;
    /// `redraw` and `setCamera` are for a tool that acts between input events. The Toolbox sets them.
    std::function<void()> redraw{};
    std::function<void(const Camera&)> setCamera{};

    const Options& options() const { return preferences.options(); }
    const ShownScene& shown() const { return document.shown(); }
    QString lengthText(double length) const {
        return amountText(length, Dimension::Length, document.axes(), 6);
    }
    /// How near the pointer has to be to something to grab it: six pixels, as a length in the world.
    double reach() const { return camera.pixels(6); }
};

/// One press, move and release of the mouse button. Its changes to the document are one gesture (see
/// Document), which becomes an undo step on release, or is cancelled by Esc.
class Drag {
public:
    virtual ~Drag() = default;

    virtual void move(const Pointer& pointer) = 0;
    /// Called on release. Returns the name of the undo step.
    virtual QString finish() = 0;
    virtual void paint(WorldPainter& /*out*/) const {}
};

/// Interprets the mouse and the keys on the canvas. One tool is active at a time.
class Tool {
public:
    virtual ~Tool() = default;

    /// The button went down at `start`, and has now moved far enough to be a drag. May return null.
    virtual std::unique_ptr<Drag> beginDrag(const Pointer& start) = 0;
    virtual void press(const Pointer& /*pointer*/) {}
    /// The button came up without a drag.
    virtual void click(const Pointer& pointer) = 0;
    virtual void doubleClick(const Pointer& /*pointer*/) {}
    /// The pointer moved without a drag. `pointer` is null once it has left the canvas.
    virtual void hover(const Pointer* pointer) = 0;
    virtual bool key(int key) = 0;
    /// Whether the tool wants to hear, through steer(), when this key goes down and up. The key then has no
    /// other use.
    virtual bool steersBy(int /*key*/) const { return false; }
    virtual void steer(int /*key*/, bool /*down*/) {}
    virtual void paint(WorldPainter& out, bool dragging) const = 0;
    virtual QCursor cursor() const { return Qt::CrossCursor; }
    /// One line for the status bar on how to use the tool.
    virtual QString hint() const = 0;

    /// Whether the tool is in the middle of something that takes several clicks.
    virtual bool isBusy() const { return false; }
    /// Whether the tool has made its shape, so that the select tool should take over.
    virtual bool isDone() const { return false; }
};

struct ToolKind {
    QString name; ///< The name of the tool's QAction and of its icon.
    QString title;
    const char* keys;
    std::function<std::unique_ptr<Tool>(const Workbench&)> make;
};

/// Every kind of tool, for the Tools menu and the toolbar. The select tool is the first.
std::vector<ToolKind> toolKinds();

std::unique_ptr<Tool> makeSelectTool(const Workbench& bench);
/// For shapes that one drag makes: rects, circles, points, balls and capsules.
std::unique_ptr<Tool> makeCreateTool(const Workbench& bench, ShapeType type, const QString& hint);
/// For polygons and polylines, made click by click.
std::unique_ptr<Tool> makePathTool(const Workbench& bench, ShapeType type, const QString& hint);

std::unique_ptr<Tool> makeArcTool(const Workbench& bench);
std::unique_ptr<Tool> makeJoinTool(const Workbench& bench);
std::unique_ptr<Tool> makeNoteTool(const Workbench& bench);
std::unique_ptr<Tool> makeMeasureTool(const Workbench& bench);
std::unique_ptr<Tool> makeWalkTool(const Workbench& bench);

} // namespace carom
