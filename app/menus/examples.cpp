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
    QList<Example> all;
    const auto add = [&](const QString& subject, const QList<std::pair<const char*, double>>& members) {
        for (const auto& [name, seconds] : members)
            all.push_back({subject, name, seconds});
    };
    add(Ui::tr("Start Here"),
        {{"welcome", 0}, {"head-on", 0.6}, {"momentum-lab", 2.6}, {"stacked-balls", 0.9}});
    add(Ui::tr("Momentum"), {{"newtons-cradle", 0.2},
                             {"sticky-pucks", 2.5},
                             {"ballistic-pendulum", 0.5},
                             {"recoil", 0.1},
                             {"spring-carts", 2},
                             {"pi-billiard", 5.5}});
    add(Ui::tr("Forces and Energy"), {{"incline", 0.6},
                                      {"loop-the-loop", 1.25},
                                      {"double-pendulum", 8},
                                      {"dominoes", 1.6},
                                      {"pyramid", 0.9},
                                      {"bridge", 1}});
    add(Ui::tr("Spin and Rolling"), {{"rolling-race", 2}, {"superball", 2.8}, {"centre-of-percussion", 1.3}});
    add(Ui::tr("Many Particles"), {{"gas", 3}, {"piston", 8}, {"galton-board", 12}, {"sand-heap", 2.5}});
    add(Ui::tr("Programming a Game"), {{"overlapping-shapes", 0},
                                       {"bouncing-balls", 1.5},
                                       {"wrap-around", 2},
                                       {"removed-at-the-edge", 1.2},
                                       {"fountain", 2},
                                       {"rough-and-precise", 1.5},
                                       {"bullet-and-wall", 0.2},
                                       {"spinning-hexagon", 1.6}});
    add(Ui::tr("Games"), {{"billiards", 0}, {"breakout", 4}, {"pinball", 0}});
    return all;
}

} // namespace carom
