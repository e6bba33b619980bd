#include "window/status_bar.h"

#include "editing/scaling.h"
#include "editing/snapping.h"
#include "panels/form.h"

#include <QStatusBar>

namespace carom {

void addStatusBar(MainWindow& window) {
    const Editor* editor = &window.editor();
    const Canvas* canvas = &window.canvas();
    const Toolbox* toolbox = &window.toolbox();
    const auto add = [&window](const QString& name, const QString& widest) {
        QLabel* label = widest.isEmpty() ? elidingLabel() : plainLabel({}, false);
        label->setForegroundRole(QPalette::PlaceholderText);
        label->setAccessibleName(name);
        label->setMinimumWidth(window.fontMetrics().horizontalAdvance(widest));
        label->setContentsMargins(6, 0, 6, 0);
        window.statusBar()->addPermanentWidget(label, widest.isEmpty() ? 1 : 0);
        return label;
    };
    QLabel* hint = add(Ui::tr("Hint"), {});
    QLabel* position = add(Ui::tr("Pointer position"), "-0000.0, -0000.0 px");
    QLabel* zoom = add(Ui::tr("Zoom"), "00000%");
    QLabel* counts = add(Ui::tr("Counts"), "0");
    window.statusBar()->setSizeGripEnabled(false);

    const auto showHint = [=] { hint->setText(toolbox->hint()); };
    const auto showCounts = [=] {
        const Document& document = editor->document;
        const auto text = [=](auto count) {
            return counts->locale().toString(static_cast<qlonglong>(count));
        };
        QStringList parts{Ui::tr("Shapes: %1 · Selected: %2")
                              .arg(text(document.shown().size()), text(document.selection().size()))};
        // The count is left out while lint is on, since a level's solids may overlap. It is also left out
        // during play, when the overlaps of moving shapes are not known.
        if (!editor->lint.isWanted() && !document.shown().isFlying()) {
            const LiveContacts& live = document.shown().contacts();
            const bool touchesCollide =
                touchingShown(document.scene(), document.shown()) == Touching::Collide;
            const std::size_t pairs =
                live.count(Relation::Overlapping) + (touchesCollide ? live.count(Relation::Touching) : 0);
            const bool hasMore = touchesCollide ? live.contacts().truncated : live.contacts().missesFindings;
            parts << (touchesCollide ? Ui::tr("Overlaps and touches: %1") : Ui::tr("Overlaps: %1"))
                         .arg(text(pairs) + (hasMore ? "+" : ""));
        }
        if (const Frame* frame = editor->playback.frame(); frame && document.shown().isInRun())
            parts << Ui::tr("Hits: %1").arg(text(frame->hits));
        counts->setText(parts.join(" · "));
    };
    QObject::connect(&editor->document, &Document::loaded, position, &QLabel::clear);
    QObject::connect(toolbox, &Toolbox::changed, hint, showHint);
    QObject::connect(&editor->document, &Document::changed, hint, showHint);
    QObject::connect(&editor->document, &Document::changed, counts, showCounts);
    QObject::connect(&editor->lint, &LiveLint::reportChanged, counts, showCounts);
    QObject::connect(canvas, &Canvas::cameraChanged, zoom, [=] {
        zoom->setText(
            roundedText(100 * canvas->camera().zoom / centimetresIn(editor->document.settings().unit), 2) +
            "%");
    });
    QObject::connect(canvas, &Canvas::pointerMoved, position, [=](Vec2 at) {
        at = Vec2{} + roundedTo(canvas->axes().point(at), canvas->camera().precision());
        position->setText(exactText(at.x) + ", " + exactText(at.y) + " " +
                          unitText(Dimension::Length, editor->document.axes()));
    });
    showHint();
    showCounts();
}

} // namespace carom
