#include "window/main_window.h"

#include "panels/findings_panel.h"
#include "panels/form.h"
#include "panels/join_bar.h"
#include "panels/pairs_panel.h"
#include "panels/panels.h"
#include "panels/walk_bar.h"
#include "window/appearance.h"
#include "window/exports.h"
#include "window/game_actions.h"
#include "window/game_keys.h"
#include "window/level_actions.h"
#include "window/offer_bar.h"
#include "window/slider_range.h"
#include "window/status_bar.h"
#include "window/steering_keys.h"
#include "window/tracing.h"

#include <QApplication>
#include <QCloseEvent>
#include <QImageReader>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

namespace carom {
namespace {

QString droppedFile(const QMimeData& data) {
    return data.urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(Editor& editor, AddMenus addMenus)
    : editor_(editor), canvas_(new Canvas(editor.document, editor.playback, editor.preferences, editor.lint)),
      toolbox_({editor.document, editor.playback, editor.preferences, canvas_->camera(), editor.lint,
                toolRequestsTo(*this)}),
      pairs_(new PairsPanel(editor.document, editor.preferences, *editor.clock)),
      findings_(new FindingsPanel(editor.document, editor.lint)), notice_(plainLabel()),
      offer_(new OfferBar(editor.document)), panels_(makePanels()) {
    canvas_->setInput(&toolbox_);
    addCentre(addMenus(*this));
    addStatusBar(*this);
    connectLevel();
    connectBodies();
    setAcceptDrops(true);
    QApplication::instance()->installEventFilter(this);
    routeGameKeys(*this, editor.playback); // The filter that is installed last comes first.
    routeSteeringKeys(*canvas_, toolbox_);

    connect(&toolbox_, &Toolbox::changed, canvas_, &Canvas::refresh);
    connect(&toolbox_, &Toolbox::cameraRequested, canvas_, &Canvas::setCamera);
    connect(pairs_, &PairsPanel::zoomRequested, canvas_, [this](const Box& area) { canvas_->fit(area); });
    connect(canvas_, &Canvas::spaceTapped, this,
            [this] { editor_.playback.setPlaying(!editor_.playback.isPlaying()); });
    connect(&editor.document, &Document::loaded, this, [this] {
        const std::optional<MapScene>& map = editor_.document.level().map;
        editor_.preferences.adoptViewOf(editor_.document.scene(),
                                        map ? std::optional(map->map().cell) : std::nullopt);
    });
    connect(&editor.file, &DocumentFile::opened, this, &MainWindow::followOpenedScene);
    connect(&editor.file, &DocumentFile::viewWanted, this, &MainWindow::keepView);
    connect(&editor.document, &Document::changed, this, [this](const Changes& changes) {
        if (changes.selection && !changes.moment && editor_.document.selection().hasAny())
            panels_->bringForward(PanelId::Properties);
        if (changes.settings && !changes.list && !editor_.document.run().isInPast())
            editor_.preferences.refitArrowsTo(editor_.document.scene());
    });
    connect(&editor.document, &Document::laterEditsReplaced, this, [this] {
        tell(tr("The scene goes on from here, without the edits that came later. You can undo this."));
    });
    connect(&editor.file, &DocumentFile::pathChanged, this, &MainWindow::showTitle);
    connect(&editor.document, &Document::modifiedChanged, this, &MainWindow::showTitle);
    connect(&editor.file, &DocumentFile::notice, this, &MainWindow::tell);
    connect(&editor.document, &Document::loaded, notice_, &QWidget::hide);
    connect(&editor.document.run(), &RunEditor::rewinding, notice_, &QWidget::hide);
    connect(&editor.file, &DocumentFile::noticeOutdated, notice_, &QWidget::hide);
    connect(&editor.file, &DocumentFile::aboutToSaveOrDiscard, this, [this] {
        canvas_->setFocus(); // Commits a field that is being typed in.
        if (toolbox_.hasOwnSteps())
            toolbox_.key(Qt::Key_Return);
    });
    connect(&editor.autosave, &Autosave::notice, this, &MainWindow::tell);
    connect(&editor.playback, &Playback::notice, this, &MainWindow::tell);
    const auto tellRefusal = [this](const QString& reason) {
        tell(tr("Not changed: %1").arg(inWindowWords(reason)));
    };
    connect(&editor.document, &Document::refused, this, tellRefusal);
    connect(&editor.document.history(), &QUndoStack::indexChanged, this,
            [this, refusal = tr("Not changed: %1").arg("")] {
                if (notice_->text().startsWith(refusal))
                    notice_->hide();
            });
    for (const NumberField* field : findChildren<NumberField*>())
        connect(field, &NumberField::refused, this, tellRefusal);
    connect(&editor.preferences, &Preferences::changed, this, [this](const Options& before) {
        if (before.theme != editor_.preferences.options().theme)
            applyTheme(editor_.preferences.options());
    });

    resize(1280, 800);
    restoreGeometry(QSettings().value("window/geometry").toByteArray());
    showTitle();
    canvas_->fitAll();
    canvas_->setFocus();
}

MainWindow::~MainWindow() {
    // `toolbox_` is destroyed before the child widgets, so those that use it are hidden or deleted first.
    hide();

    delete statusBar();
    delete takeCentralWidget();
}

PanelLayout* MainWindow::makePanels() {
    auto* centre = new QWidget;
    auto* layout = new QGridLayout(centre);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(canvas_, 0, 0);
    layout->addWidget(notice_, 0, 0, Qt::AlignTop);
    layout->addWidget(offer_, 0, 0, Qt::AlignTop);
    layout->setSpacing(0);
    layout->setRowStretch(0, 1);
    layout->addWidget(
        makeSliderBar(editor_.document, std::bind_front(askForSliderRange, std::ref(editor_.document))), 1,
        0);
    Document& document = editor_.document;
    Playback& playback = editor_.playback;
    return new PanelLayout(
        centre,
        {{{"pairs", tr("Pairs"), pairs_},
          {"shapes", tr("Shapes"), makeShapesPanel(document, *editor_.clock)},
          {"layers", tr("Layers"), makeLayersPanel(document)},
          {"explain", tr("Explain"), makeExplainPanel(document, playback, editor_.preferences)},
          {"properties", tr("Properties"),
           makePropertiesPanel(document, editor_.preferences, *editor_.clock)},
          {"simulation", tr("Simulation"), makeSimulationPanel(document, editor_.preferences)},
          {"events", tr("Events"), makeEventsPanel(document, playback)},
          {"plots", tr("Plots"),
           makePlotsPanel(document, playback, editor_.preferences,
                          std::bind_front(exportPlot, std::ref(editor_)))},
          {"balls", tr("Table"), makeBallsPanel(document, playback, editor_.preferences)},
          {"findings", tr("Findings"), findings_},
          {"level", tr("Level"), makeLevelPanel(document, editor_.preferences, levelRequestsTo(*this))},
          {"maps", tr("Maps"), makeMapsPanel(document, editor_.game, editor_.lint, mapsRequestsTo(*this))}}});
}

void MainWindow::followOpenedScene() {
    const Document& document = editor_.document;
    const Workspace workspace =
        document.isMap() ? Workspace::Level : workspaceFor(document.scene(), document.shown());
    panels_->setWorkspace(workspace);
    panels_->bringForward(workspace == Workspace::Level       ? PanelId::Level
                          : workspace == Workspace::Colliders ? PanelId::Properties
                                                              : PanelId::Simulation);
    // A game opens with the list of its maps in front, which stays there while the user picks from it.
    const OpenLevel& level = document.level();
    const bool isNewGame =
        std::exchange(shownGame_, level.gamePath) != level.gamePath && !level.gamePath.empty();
    const bool hasMaps = level.game && (level.game->maps().size() > 1 || isNewGame);
    const bool showsMaps = hasMaps && (isNewGame || panels_->page(PanelId::Maps).widget->isVisible());
    if (document.isMap())
        panels_->setOpen(PanelId::Maps, hasMaps);
    panels_->bringForward(showsMaps ? PanelId::Maps : PanelId::Findings);

    canvas_->fitSavedView();
    toolbox_.choose();
}

void MainWindow::keepView() {
    Document& document = editor_.document;
    View view = withOptions(document.saved().settings.view.value_or(View{}), editor_.preferences.options());
    const std::optional<Box> area = canvas_->areaToSave();
    view.camera = area ? std::optional(std::array{area->min, area->max}) : std::nullopt;
    view.workspace = nameOf(panels_->workspace());
    // What the user has not chosen goes on fitting itself to the scene.
    if (editor_.preferences.fitsArrows())
        view.arrowSeconds.reset();
    document.keepView(std::move(view));
}

void MainWindow::connectLevel() {
    connect(findings_, &FindingsPanel::zoomRequested, canvas_,
            [this](const Box& area) { canvas_->fit(area); });
    connect(findings_, &FindingsPanel::acceptRequested, this, [this] { acceptChosenFinding(*this); });
    connect(findings_, &FindingsPanel::rulesRequested, this,
            [this] { panels_->setOpen(PanelId::Level, true); });
    connect(&editor_.file, &DocumentFile::pathChanged, this,
            [this] { editor_.lint.setLevelFile(toPath(editor_.file.path())); });
    connect(&editor_.document, &Document::notice, this, &MainWindow::tell);
    walkInTheLevelsView(*this);
    // The Level workspace hides the timeline if there are no free shapes and no run, since there is nothing
    // to play.
    const auto follow = [this] {
        if (!presenting_)
            editor_.lint.setWanted(panels_->isOpen(PanelId::Findings));
        timeline_->setVisible(panels_->workspace() != Workspace::Level ||
                              !editor_.document.shown().freeShapes().empty() ||
                              editor_.document.shown().isInRun());
    };
    connect(panels_, &PanelLayout::changed, this, follow);
    connect(&editor_.document, &Document::changed, this, follow);
    follow();
}

void MainWindow::connectBodies() {
    connect(&editor_.document, &Document::offered, this, &MainWindow::offer);
    connect(&editor_.playback, &Playback::started, this, [this] {
        if (editor_.document.shown().freeShapes().empty())
            offerToLetFall();
        else if (bodiesOnlyFloat(editor_.document))
            offerGravity();
    });
    const auto stopComparing = [this] {
        if (!editor_.preferences.options().compare || !editor_.document.shown().needsBodyEngine())
            return;
        editor_.preferences.set(&Options::compare, false);
        tell(tr("Compare is off, since only plain balls have the other bounce modes."));
    };
    // These are queued, since a notice does not outlast the loading of a scene.
    connect(&editor_.document, &Document::gestureEnded, this, stopComparing, Qt::QueuedConnection);
    connect(&editor_.document, &Document::loaded, this, stopComparing, Qt::QueuedConnection);
}

void MainWindow::offer(const Offer& offer) {
    notice_->hide();
    offer_->present(offer);
}

void MainWindow::offerToLetFall() {
    if (shapesThatCanFall(editor_.document).empty())
        return tell(tr("Nothing is free to move. Draw a ball (B), or make a shape Free in Properties."));
    QString text = tr("Nothing is free to move yet.");
    if (const QString inTheWay = ballsOnlyText(editor_.document.settings().simulation); !inTheWay.isEmpty())
        text += " " + tr("Falling shapes need these settings off: %1.").arg(inTheWay);
    offer({text, tr("Let the Shapes Fall"), [this] { letFall(); }});
}

void MainWindow::offerGravity() {
    offer({tr("This scene has no gravity, so nothing moves until it is pushed."), tr("Turn On Gravity"),
           [this] {
               editor_.commands.turnOnGravity();
               editor_.playback.setPlaying(true);
           }});
}

void MainWindow::letFall() {
    if (!editor_.commands.letFall())
        return tell(tr("No shape can fall. It must be fixed, unlocked and in the world, and have an area."));
    canvas_->setFocus();
    editor_.playback.setPlaying(true);
}

void MainWindow::visit(int step) {
    if (!editor_.lint.isWanted() || pairs_->isVisible())
        return pairs_->visit(step);
    panels_->bringForward(PanelId::Findings);
    findings_->visit(step);
}

void MainWindow::setPresenting(bool presenting) {
    constexpr double magnification = 1.5;
    if (std::exchange(presenting_, presenting) == presenting)
        return;
    canvas_->setFocus();
    for (QWidget* bar : QList<QWidget*>{menuBar(), findChild<QToolBar*>(), statusBar()})
        bar->setVisible(!presenting);
    panels_->setPresenting(presenting);
    canvas_->setMagnification(presenting ? magnification : 1);
    QFont large = font();
    large.setPointSizeF(fontInfo().pointSizeF() * magnification);
    timeline_->setFont(presenting ? large : font());
    QFont medium = font();
    medium.setPointSizeF(fontInfo().pointSizeF() * (1 + magnification) / 2);
    for (QWidget* panel : {panels_->page(PanelId::Explain).widget, panels_->page(PanelId::Balls).widget,
                           panels_->page(PanelId::Plots).widget, findChild<QWidget*>("sliders")})
        panel->setFont(presenting ? medium : QFont());
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
    presenting ? tell(tr("F11 or Esc ends the presentation.")) : notice_->hide();
    emit presentingChanged();
}

void MainWindow::addCentre(const QList<QAction*>& transport) {
    auto* rule = new QFrame;
    rule->setFrameStyle(QFrame::HLine | QFrame::Plain);
    rule->setForegroundRole(QPalette::Mid);
    rule->setFixedHeight(1);
    timeline_ = makeTimelineBar(editor_.document, editor_.playback, transport,
                                {showWithTool("join", makeJoinBar(editor_.preferences)), makePresentBar()});
    timeline_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    panels_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QWidget* walkBar = makeWalkBar(
        editor_.preferences, [this] { toolbox_.key(Qt::Key_Return); }, [this] { canvas_->setFocus(); });
    setCentralWidget(new QWidget);
    stack(*centralWidget(), nullptr, {panels_, rule, showWithTool("walk", walkBar), timeline_});

    notice_->setAccessibleName(tr("Notice"));
    notice_->setMargin(8);
    notice_->setBackgroundRole(QPalette::Highlight);
    notice_->setAutoFillBackground(true);
    notice_->setAttribute(Qt::WA_TransparentForMouseEvents);
    notice_->hide();
    noticeTimer_.setSingleShot(true);
    connect(&noticeTimer_, &QTimer::timeout, notice_, &QWidget::hide);
}

QWidget* MainWindow::makePresentBar() {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 0, 12, 0);
    for (const PanelId panel : {PanelId::Balls, PanelId::Plots, PanelId::Explain}) {
        const QString& title = panels_->page(panel).title;
        QPushButton* button = makeButton(title, tr("Present with %1").arg(title));
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this, [=, this](bool on) { panels_->setOpen(panel, on); });
        connect(panels_, &PanelLayout::changed, button,
                [=, this] { button->setChecked(panels_->isOpen(panel)); });
        row->addWidget(button);
    }
    bar->hide();
    connect(this, &MainWindow::presentingChanged, bar, [=, this] { bar->setVisible(presenting_); });
    return bar;
}

QWidget* MainWindow::showWithTool(const QString& tool, QWidget* bar) {
    bar->hide();
    connect(&toolbox_, &Toolbox::toolChanged, bar,
            [this, tool, bar] { bar->setVisible(toolbox_.active() == tool); });
    return bar;
}

void MainWindow::tell(const QString& text) {
    if (text.isEmpty())
        return;
    offer_->hide();
    notice_->setText(text);
    notice_->show();
    notice_->raise();
    noticeTimer_.start(3000 + 50 * static_cast<int>(text.size()));
}

void MainWindow::showTitle() {
    setWindowTitle(editor_.file.name().replace("[*]", "[*][*]") + "[*]");
    setWindowModified(editor_.document.isModified());
}

void MainWindow::storeLayout() const {
    if (!presenting_)
        QSettings().setValue("window/geometry", saveGeometry());
    panels_->store();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(editor_.file.mayDiscard());
    if (event->isAccepted())
        storeLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Deferred, so that a dialog does not block the program that the file was dragged from.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event->mimeData())] {
        if (QImageReader::imageFormat(path).isEmpty())
            editor_.file.open(path);
        else
            addReferenceImage(*this, path);
    });
}

/// Space plays and pans wherever the focus is, except in a control that needs the key itself. Enter in a
/// field returns the focus to the canvas. While a menu has the keyboard, plain keys do not act as shortcuts.
bool MainWindow::eventFilter(QObject* receiver, QEvent* event) {
    const bool pressed = event->type() == QEvent::KeyPress;
    const bool mayBeShortcut = event->type() == QEvent::ShortcutOverride;
    if (!pressed && !mayBeShortcut && event->type() != QEvent::KeyRelease)
        return false;
    const auto& keyEvent = *static_cast<QKeyEvent*>(event);
    const int key = keyEvent.key();
    // X11 repeats a key as a release and a press with the same timestamp. When it is busy, Qt fails to mark
    // them as an auto-repeat.
    const std::pair stroke(key, keyEvent.timestamp());
    const bool repeats = keyEvent.isAutoRepeat() || (stroke == lastRelease_ && stroke.second != 0);
    const bool released = event->type() == QEvent::KeyRelease;
    lastRelease_ = released ? stroke : lastRelease_;
    editor_.document.setKeyRepeating(repeats && !released && key >= Qt::Key_Left && key <= Qt::Key_Down);
    // Enter is let through, since an open drop-down list acts on its ShortcutOverride event.
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (mayBeShortcut && !isEnter && (QApplication::activePopupWidget() || menuBar()->hasFocus()) &&
        !keyEvent.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        event->accept();
        return true;
    }
    const auto* widget = qobject_cast<QWidget*>(receiver);
    if (mayBeShortcut || !widget || widget->window() != this)
        return false;
    if (pressed && key == Qt::Key_Escape && presenting_ && !toolbox_.isBusy() &&
        editor_.document.selection().empty()) {
        setPresenting(false);
        return true;
    }
    const QWidget* focus = focusWidget();
    if (pressed && isEnter && qobject_cast<const TextField*>(widget)) {
        canvas_->setFocus(); // Leaving the field commits it.
        // The focus stays in a field that refused its text, so that the user can correct it.
        if (auto* field = qobject_cast<NumberField*>(receiver); field && field->wasRefused()) {
            field->setFocus();
            field->selectAll();
        }
        return true;
    }
    if (key != Qt::Key_Space || qobject_cast<const QLineEdit*>(focus) ||
        qobject_cast<const TextArea*>(focus) || qobject_cast<const QAbstractButton*>(focus) ||
        qobject_cast<const QComboBox*>(focus))
        return false;
    if (!keyEvent.isAutoRepeat())
        canvas_->setSpaceDown(pressed);
    return true;
}

} // namespace carom
