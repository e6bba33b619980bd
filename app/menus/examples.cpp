#include "menus/examples.h"

#include "io/json.h"
#include "strings/strings.h"

#include <carom/scene_file.h>

#include <QFile>

namespace carom {
namespace {

std::string fileOf(const Example& example) {
    QFile file(":/examples/" + example.name + ".carom");
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

/// Translates a text of an example in place. resources/translations/update lists those texts under the
/// context "Examples".
void translate(std::string& text) {
    if (!text.empty())
        text = QCoreApplication::translate("Examples", text.c_str()).toStdString();
}

} // namespace

QString Example::title() const {
    std::string title = json::peek(fileOf(*this), "title").value_or("");
    translate(title);
    return toQt(title);
}

Scene Example::scene() const {
    Scene scene = parseScene(fileOf(*this), name.toStdString()).scene;
    translate(scene.settings.title);
    translate(scene.settings.description);
    for (Note& note : scene.settings.notes)
        translate(note.text);
    for (Shape& shape : scene.shapes)
        translate(shape.name);
    return scene;
}

QList<Example> examples() {
    return {{"welcome", 0},
            {"overlapping-shapes", 0},
            {"removed-at-the-edge", 1.2},
            {"fountain", 2},
            {"wrap-around", 2},
            {"bouncing-balls", 1.5},
            {"rough-and-precise", 1.5},
            {"bullet-and-wall", 0.2},
            {"momentum-lab", 2.6},
            {"newtons-cradle", 0.2},
            {"sticky-pucks", 2.5},
            {"ballistic-pendulum", 0.5},
            {"recoil", 0.1},
            {"spring-carts", 2},
            {"billiards", 0.8},
            {"pi-billiard", 5.5},
            {"peg-board", 3},
            {"galton-board", 12},
            {"gas", 3},
            {"pile", 0.9},
            {"pool", 0.8},
            {"rolling-race", 4},
            {"superball", 2.8},
            {"sand-heap", 2.5},
            {"dominoes", 1.6},
            {"incline", 1.5},
            {"centre-of-percussion", 1.3},
            {"pyramid", 0.9},
            {"double-pendulum", 8},
            {"loop-the-loop", 1.25},
            {"piston", 8},
            {"spinning-hexagon", 1.6},
            {"breakout", 4},
            {"pinball", 0},
            {"bridge", 1}};
}

} // namespace carom
