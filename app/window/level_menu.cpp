#include "window/level_menu.h"

#include "document/queries.h"
#include "editing/scaling.h"
#include "editing/snapping.h"
#include "io/files.h"
#include "level/trace.h"
#include "panels/form.h"
#include "strings/strings.h"
#include "window/action_kit.h"
#include "window/dialogs.h"

#include <QFileDialog>
#include <QImageReader>
#include <QMenuBar>

namespace carom {
namespace {

constexpr const char* usualBaselineName = "carom-baseline.json";

/// The largest of an image's islands, in the world. Specks are left out.
std::vector<Outline> islandsIn(const QImage& picture, const ReferenceImage& image) {
    constexpr std::size_t mostIslands = 200;
    constexpr double smallestIsland = 4; // Square pixels of the image.
    std::vector<Outline> islands = islandsOf(picture.width(), picture.height(), [&](int x, int y) {
        return qAlpha(reinterpret_cast<const QRgb*>(picture.constScanLine(y))[x]) >= 128;
    });
    std::erase_if(islands, [](const Outline& island) { return signedArea(island) < smallestIsland; });
    if (islands.size() > mostIslands)
        throw Error(concat("the image has more than ", mostIslands, " opaque islands, which is the limit"));
    const Affine toWorld = Affine::scale({image.width / picture.width(), image.height / picture.height()})
                               .then(Affine::shift({image.x, image.y}));
    return listOf(islands, [&](const Outline& island) { return listOf(island, toWorld); });
}

} // namespace

void saveRules(MainWindow& window) {
    const OpenLevel& level = window.editor().document.level();
    window.editor().file.saveRules(level.map ? level.map->resolved(level.state.rules) : level.state.rules);
}

void acceptChosenFault(MainWindow& window) {
    Editor& editor = window.editor();
    if (editor.file.path().isEmpty())
        return window.tell(Ui::tr("A baseline goes by files' names, so save the scene first."));
    LevelRules rules = editor.document.level().state.rules;
    rules.baseline = rules.baseline.empty() ? usualBaselineName : rules.baseline;
    const std::filesystem::path path = editor.document.level().rulesFile.path.parent_path() / rules.baseline;
    try {
        const std::optional<std::string> before =
            std::filesystem::exists(path) ? std::optional(readFile(path)) : std::nullopt;
        if (!editor.file.saveRules(rules, {{path, before, editor.lint.baselineAccepting(path).text()}}))
            return;
    } catch (const std::exception& error) {
        return showFailure(Ui::tr("The finding was not accepted."), error.what());
    }
    editor.lint.setLevelFile(editor.file.path().toStdString());
    window.tell(
        Ui::tr("Accepted into %1. To take that back, delete its line there.").arg(toQt(path.string())));
}

void addReferenceImage(MainWindow& window, QString path) {
    Document& document = window.editor().document;
    if (path.isEmpty()) {
        QStringList patterns;
        for (const QByteArray& format : QImageReader::supportedImageFormats())
            patterns << "*." + QString::fromLatin1(format);
        path = QFileDialog::getOpenFileName(&window, Ui::tr("Add an Image"),
                                            QFileInfo(window.editor().file.path()).path(),
                                            Ui::tr("Images (%1)").arg(patterns.join(' ')));
    }
    if (path.isEmpty())
        return;
    const QSize pixels = QImageReader(path).size();
    if (pixels.isEmpty())
        return showFailure(Ui::tr("This is no image that Carom can read."), path);
    const double pixel = 1 / centimetresIn(document.settings().unit);
    const Vec2 size = Vec2{static_cast<double>(pixels.width()), static_cast<double>(pixels.height())} * pixel;
    const Vec2 corner = roundedTo(window.canvas().camera().centre - size / 2, pixel);
    document.edit(Ui::tr("Add Image"), changingSettings(document, [&](Settings& settings) {
                      settings.images.push_back({QFileInfo(path).absoluteFilePath().toStdString(), corner.x,
                                                 corner.y, size.x, size.y});
                  }));
    window.editor().preferences.set(&Options::showArt, true);
    window.panels().setWorkspace(Workspace::Level);
    window.panels().setOpen(PanelId::Level, true);
}

void traceImage(MainWindow& window, std::size_t image) {
    Document& document = window.editor().document;
    const ReferenceImage reference = document.settings().images.at(image);
    const QImage picture = document.level().images.find(reference.file);
    std::vector<Outline> islands;
    try {
        runToEnd(Ui::tr("Tracing…"), [&] { islands = islandsIn(picture, reference); });
    } catch (const Error& error) {
        return showFailure(Ui::tr("Nothing was traced."), error.what());
    }
    if (islands.empty())
        return showFailure(Ui::tr("Nothing was traced."),
                           Ui::tr("The image is missing, or has no opaque part."));

    AskedNumber error{Ui::tr("Largest error"),
                      roundedText(1.5 * reference.width / picture.width(), 2).toDouble(),
                      unitText(Dimension::Length, document.settings().unit), 0};
    AskedNumber vertices{Ui::tr("Most vertices"), 32, {}, 3, 1000};
    QLabel* outcome = plainLabel();
    std::vector<Geometry> polygons;
    QString outcomeText;
    const auto trace = [&] {
        polygons.clear();
        double worst = 0;
        std::size_t most = 0;
        for (const Outline& island : islands) {
            const Tracing tracing = traced(island, error.value, static_cast<std::size_t>(vertices.value));
            worst = std::max(worst, tracing.error);
            most = std::max(most, tracing.outline.size());
            polygons.emplace_back(Polygon{tracing.outline});
        }
        const QString reached = amountText(worst, Dimension::Length, document.settings().unit, 3);
        outcomeText = (worst > error.value
                           ? Ui::tr("With %1 vertices the error is %2, which is more than you asked for.")
                           : Ui::tr("%1 vertices, and an error of %2."))
                          .arg(QString::number(most), reached);
    };
    const bool accepted = askNumbers(
        Ui::tr("Trace"), {&error, &vertices},
        [&] {
            trace();
            outcome->setText(outcomeText);
            window.canvas().setPreview(polygons);
        },
        outcome);
    window.canvas().setPreview({});
    if (!accepted)
        return;
    trace();
    document.edit(Ui::tr("Trace"), addition(document.scene(), listOf(polygons, [](const Geometry& polygon) {
                                                return Shape{"", polygon};
                                            })));
    window.tell(outcomeText);
}

void addLevelMenu(const ActionKit& kit) {
    MainWindow* window = &kit.window;
    LiveLint* lint = &kit.editor.lint;
    QMenu* menu = window->menuBar()->addMenu(Ui::tr("&Level"));
    QAction* fix = kit.add(menu, "fix", Ui::tr("&Fix the Finding"), "Ctrl+Return; Ctrl+Enter",
                           [=] { lint->applyFix(); });
    QAction* accept =
        kit.add(menu, "accept", Ui::tr("&Accept the Finding"), {}, [=] { acceptChosenFault(*window); });
    const auto update = [=] {
        fix->setEnabled(lint->isWanted() && lint->fix());
        accept->setEnabled(lint->isWanted() && lint->chosen());
    };
    ActionKit::follow(lint, &LiveLint::choiceChanged, menu, update);
    QObject::connect(lint, &LiveLint::reportChanged, menu, update);
    menu->addSeparator();
    kit.add(menu, "add-image", Ui::tr("Add an &Image to Trace…"), {}, [=] { addReferenceImage(*window); });
}

} // namespace carom
