#include "window/tracing.h"

#include "dialogs/dialogs.h"
#include "document/queries.h"
#include "editing/scaling.h"
#include "editing/snapping.h"
#include "io/files.h"
#include "level/trace.h"
#include "panels/form.h"
#include "strings/strings.h"
#include "window/main_window.h"

#include <QFileDialog>
#include <QImageReader>

namespace carom {
namespace {

/// The outlines of a picture's opaque regions, in world coordinates.
std::vector<Outline> islandsIn(const QImage& picture, const ReferenceImage& image) {
    const std::vector<Outline> islands = islandsOf(picture.width(), picture.height(), [&](int x, int y) {
        return qAlpha(reinterpret_cast<const QRgb*>(picture.constScanLine(y))[x]) >= 128;
    });
    const Affine toWorld = Affine::scale({image.width / picture.width(), image.height / picture.height()})
                               .then(Affine::shift({image.x, image.y}));
    return listOf(islands, [&](const Outline& island) { return listOf(island, toWorld); });
}

} // namespace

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
    const QImage picture = document.level().images.find(pathOf(reference.file));
    std::vector<Outline> islands;
    try {
        runToEnd(Ui::tr("Tracing…"), [&] { islands = islandsIn(picture, reference); });
    } catch (const Error& error) {
        return showFailure(Ui::tr("Nothing was traced."), toQt(messageOf(error)));
    }
    if (islands.empty())
        return showFailure(Ui::tr("Nothing was traced."),
                           Ui::tr("The image is missing, or has no opaque part."));

    AskedNumber error{Ui::tr("Largest error"),
                      roundedText(1.5 * reference.width / picture.width(), 2).toDouble(),
                      unitText(Dimension::Length, document.axes()), 0};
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
        const QString reached = amountText(worst, Dimension::Length, document.axes(), 3);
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

} // namespace carom
