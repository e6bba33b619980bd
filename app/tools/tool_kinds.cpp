#include "strings/strings.h"
#include "tools/tool.h"

namespace carom {

std::vector<ToolKind> toolKinds() {
    const auto drawing = [](ShapeType type, const char* keys, auto make, const QString& hint) {
        return ToolKind{toQt(nameOf(type)), displayName(type), keys,
                        [=](const Workbench& bench) { return make(bench, type, hint); }};
    };
    const QString round = Ui::tr("Drag out from the centre, or click for the usual size.");
    const QString path = Ui::tr("Click each vertex. Shift keeps to steps of 15°. Enter or a double-click "
                                "ends; Backspace takes one back.");
    return {
        {"select", Ui::tr("Select"), "V; S", makeSelectTool},
        drawing(ShapeType::Rect, "R", makeCreateTool,
                Ui::tr("Drag from corner to corner. Shift makes a square, Alt draws from the centre.")),
        drawing(ShapeType::Circle, "C; O", makeCreateTool, round),
        drawing(ShapeType::Ball, "B", makeCreateTool, round),
        drawing(ShapeType::Point, "D", makeCreateTool, Ui::tr("Click to place a point.")),
        drawing(ShapeType::Polygon, "P", makePathTool, path),
        drawing(ShapeType::Polyline, "L", makePathTool, path),
        drawing(ShapeType::Capsule, "U", makeCreateTool,
                Ui::tr("Drag from end to end. Shift keeps to steps of 15°.")),
        {"arc", Ui::tr("Arc"), "Shift+L", makeArcTool},
        {"join", Ui::tr("Join"), "Shift+J", makeJoinTool},
        {"note", Ui::tr("Note"), "W", makeNoteTool},
        {"measure", Ui::tr("Measure"), "H", makeMeasureTool},
        {"walk", Ui::tr("Walk"), "Z", makeWalkTool},
    };
}

} // namespace carom
