#include "strings/strings.h"
#include "tools/tool.h"

#include <QCoreApplication>

namespace carom {

std::vector<ToolKind> toolKinds() {
    const auto drawing = [](ShapeType type, const char* keys, auto make) {
        return ToolKind{toQt(nameOf(type)), displayName(type), keys,
                        [=](const Workbench& bench) { return make(bench, type); }};
    };
    return {
        {"select", QCoreApplication::translate("Tools", "Select"), "V; S", makeSelectTool},
        drawing(ShapeType::Rect, "R", makeCreateTool),
        drawing(ShapeType::Circle, "C; O", makeCreateTool),
        drawing(ShapeType::Ball, "B", makeCreateTool),
        drawing(ShapeType::Point, "D", makeCreateTool),
        drawing(ShapeType::Polygon, "P", makePathTool),
        drawing(ShapeType::Polyline, "L", makePathTool),
        drawing(ShapeType::Capsule, "U", makeCreateTool),
    };
}

} // namespace carom
