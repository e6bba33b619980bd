#include "document/queries.h"
#include "editing/scaling.h"
#include "editing/snapping.h"
#include "menus/action_kit.h"
#include "panels/pairs_panel.h"
#include "strings/strings.h"

#include <QMenuBar>

namespace carom {
namespace {

class ViewMenu {
    Q_DECLARE_TR_FUNCTIONS(ViewMenu)

public:
    static void addView(const ActionKit& kit) {
        MainWindow* window = &kit.window;
        Canvas* canvas = &window->canvas();
        const Document* document = &kit.editor.document;
        QMenu* menu = window->menuBar()->addMenu(tr("&View"));
        kit.add(menu, "zoom-in", tr("Zoom &In"), {QKeySequence::ZoomIn, "Ctrl++; Ctrl+=; +; ="},
                [=] { canvas->zoomBy(1.5); });
        kit.add(menu, "zoom-out", tr("Zoom &Out"), {QKeySequence::ZoomOut, "Ctrl+-; -"},
                [=] { canvas->zoomBy(1 / 1.5); });
        kit.add(menu, "zoom-actual", tr("&Actual Size"), "Ctrl+0",
                [=] { canvas->zoomBy(centimetresIn(document->settings().unit) / canvas->camera().zoom); });
        kit.add(menu, "fit", tr("&Fit All"), "F", [=] { canvas->fitAll(); });
        kit.addForSelection(menu, "fit-selection", tr("Fit &Selection"), "Shift+F", [=] {
            const Box box = boundsOf(document->shown(), document->selection().shapes());
            canvas->fit(grown(box, longerSide(box) / 4));
        });
        kit.add(menu, "next-pair", tr("&Next Finding or Pair"), "N", [=] { window->visit(1); });
        kit.add(menu, "previous-pair", tr("&Previous Finding or Pair"), "Shift+N",
                [=] { window->visit(-1); });
        menu->addSeparator();
        addOverlays(kit, menu->addMenu(tr("Sho&w")));

        QAction* present = kit.add(menu, "present", tr("P&resent"), "F11",
                                   [=] { window->setPresenting(!window->isPresenting()); });
        present->setCheckable(true);
        ActionKit::follow(window, &MainWindow::presentingChanged, present,
                          [=] { present->setChecked(window->isPresenting()); });
        menu->addSeparator();
        kit.addChoices<QString>(menu->addMenu(tr("T&heme")), &Options::theme,
                                {{"choose-", tr("Follow the System"), ""},
                                 {"choose-light", tr("Light"), "light"},
                                 {"choose-dark", tr("Dark"), "dark"}});
        kit.addChoices<QString>(menu->addMenu(tr("&Language")), &Options::language,
                                {{"choose-", tr("Follow the System"), ""},
                                 {"choose-en", "English", "en"},
                                 {"choose-zh_CN", "简体中文", "zh_CN"}});
    }

private:
    static void addOverlays(const ActionKit& kit, QMenu* menu) {
        Preferences* preferences = &kit.editor.preferences;
        menu->setObjectName("overlays");

        kit.addToggle(menu, "show-labels", tr("&Names"), "Shift+A", &Options::showLabels);
        kit.addToggle(menu, "show-values", tr("Masses, &Speeds and Angles"), "Shift+V", &Options::showValues);
        kit.addToggle(menu, "show-forces", tr("&Forces"), "Shift+B", &Options::showForces);
        kit.addToggle(menu, "velocities", tr("&Velocity Arrows"), "A", &Options::showVelocities);
        const auto scaleArrows = [=](double factor) {
            preferences->set(&Options::arrowSeconds, std::clamp(preferences->options().arrowSeconds * factor,
                                                                limits::shortestSpan, limits::longestSpan));
        };
        kit.addToggle(menu, "trails", tr("&Trails"), "T", &Options::showTrails);
        addTrailStyles(kit, menu->addMenu(tr("Style of Trails")));
        kit.addToggle(menu, "show-aim", tr("&Aiming Line"), {}, &Options::showAim);
        menu->addSeparator();
        kit.addToggle(menu, "show-centre", tr("&Centre of Mass"), {}, &Options::showCentre);
        kit.addToggle(menu, "centre-frame", tr("Centre-of-&Mass Frame"), "Shift+K", &Options::centreFrame);
        menu->addSeparator();
        kit.addToggle(menu, "show-grid", tr("&Grid"), "G", &Options::showGrid);
        kit.addToggle(menu, "show-rulers", tr("&Rulers"), "Shift+R", &Options::showRulers);
        kit.addToggle(menu, "show-explanation", tr("&Explanation"), "Shift+E", &Options::showExplanation);
        QMenu* more = menu->addMenu(tr("More"));
        kit.add(more, "longer-arrows", tr("Longer Arrows"), "Ctrl+Shift+Up", [=] { scaleArrows(2); });
        kit.add(more, "shorter-arrows", tr("Shorter Arrows"), "Ctrl+Shift+Down", [=] { scaleArrows(0.5); });
        kit.addToggle(more, "show-dots", tr("A &Dot at Each Frame"), "Shift+P", &Options::showDots);
        kit.addToggle(more, "show-impacts", tr("Impact Marks"), "I", &Options::showImpacts);
        more->addSeparator();
        kit.addToggle(more, "show-counter", tr("Count of &Hits"), {}, &Options::showCounter);
        kit.addToggle(more, "show-score", tr("Score"), {}, &Options::showScore);
        kit.addToggle(more, "show-gas", tr("Pressure and Temperature"), {}, &Options::showGas);
        more->addSeparator();
        kit.addToggle(more, "show-notes", tr("Notes"), "Shift+W", &Options::showNotes);
        kit.addToggle(more, "show-art", tr("Art"), "Shift+I", &Options::showArt);
        kit.addToggle(more, "show-findings", tr("Overlaps and Warnings"), "Shift+O", &Options::showFindings);
        kit.addToggle(more, "show-touching", tr("Touching"), "Shift+T", &Options::showTouching);
        kit.addToggle(more, "show-near-misses", tr("Near &Misses"), "Shift+M", &Options::showNearMisses);
        kit.addToggle(more, "quadtree", tr("&Quadtree"), "Shift+Q", &Options::showQuadtree);
    }

    static void addTrailStyles(const ActionKit& kit, QMenu* menu) {
        QList<std::tuple<QString, QString, TrailStyle>> styles;
        for (const TrailStyle style : {TrailStyle::Line, TrailStyle::Bold, TrailStyle::Strobe})
            styles.emplaceBack("trail-" + toQt(nameOf(style)), displayName(style), style);
        kit.addChoices(menu, &Options::trail, styles);
        menu->addSeparator();
        QList<std::tuple<QString, QString, double>> spans;
        for (const double seconds : {0.5, 1.5, 5.0, 15.0, 60.0})
            spans.emplaceBack("trail-" + exactText(seconds), tr("The Last %1 Seconds").arg(seconds), seconds);
        kit.addChoices(menu, &Options::trailSeconds, spans);
        // A style would seem to do nothing while trails are off.
        for (const QAction* action : menu->actions())
            QObject::connect(action, &QAction::triggered, menu, [preferences = &kit.editor.preferences] {
                preferences->set(&Options::showTrails, true);
            });
    }
};

} // namespace

void addViewMenu(const ActionKit& kit) {
    ViewMenu::addView(kit);
}

} // namespace carom
