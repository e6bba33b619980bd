#include "window/main_window.h"

#include "editing/snapping.h"
#include "panels/form.h"
#include "panels/pairs_panel.h"
#include "panels/panels.h"
#include "window/appearance.h"
#include "window/menus.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QStatusBar>

namespace carom {
namespace {

enum Dock { Pairs, Shapes, Layers, Explain, Properties, Simulating, Events, Plots };

QString droppedFile(const QMimeData& data) {
    return data.urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(Editor& editor)
    : editor_(editor), canvas_(new Canvas(editor.document, editor.playback, editor.preferences)),
      toolbox_({editor.document, editor.playback, editor.preferences, canvas_->camera()}),
      pairs_(new PairsPanel(editor.document, editor.preferences, *editor.clock)), notice_(plainLabel()) {
    canvas_->setInput(&toolbox_);
    addPanels();
    addCentre(addMenus(*this));
    addStatusBar();
    setAcceptDrops(true);
    QApplication::instance()->installEventFilter(this);

    connect(&toolbox_, &Toolbox::changed, canvas_, &Canvas::refresh);
    connect(pairs_, &PairsPanel::zoomRequested, canvas_, &Canvas::fit);
    connect(canvas_, &Canvas::spaceTapped, this,
            [this] { editor_.playback.setPlaying(!editor_.playback.isPlaying()); });
    connect(&editor.file, &DocumentFile::opened, canvas_, &Canvas::fitAll);
    connect(&editor.file, &DocumentFile::opened, this, [this] { toolbox_.choose(); });
    connect(&editor.file, &DocumentFile::pathChanged, this, &MainWindow::showTitle);
    connect(&editor.document, &Document::modifiedChanged, this, &MainWindow::showTitle);
    connect(&editor.file, &DocumentFile::notice, this, &MainWindow::tell);
    connect(&editor.file, &DocumentFile::noticeOutdated, notice_, &QWidget::hide);
    connect(&editor.file, &DocumentFile::aboutToSaveOrDiscard, this, [this] {
        canvas_->setFocus(); // Commits a field that is being typed in.
        if (toolbox_.hasOwnSteps())
            toolbox_.key(Qt::Key_Return);
    });
    connect(&editor.autosave, &Autosave::notice, this, &MainWindow::tell);
    connect(&editor.playback, &Playback::notice, this, &MainWindow::tell);
    const auto tellRefusal = [this](const QString& reason) { tell(tr("Not changed: %1").arg(reason)); };
    connect(&editor.document, &Document::refused, this, tellRefusal);
    for (const NumberField* field : findChildren<NumberField*>())
        connect(field, &NumberField::refused, this, tellRefusal);
    connect(&editor.preferences, &Preferences::changed, this, [this](const Options& before) {
        if (before.theme != editor_.preferences.options().theme)
            applyTheme(editor_.preferences.options());
    });

    resize(1280, 800);
    resetLayout();
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/layout").toByteArray());
    showTitle();
    canvas_->fitAll();
    canvas_->setFocus();
}

MainWindow::~MainWindow() {
    // The toolbox goes before the child widgets do, so nothing may reach for it on their way out.
    hide();
    for (QDockWidget* dock : docks_)
        delete dock;
    delete statusBar();
    delete takeCentralWidget();
}

void MainWindow::addPanels() {
    Document& document = editor_.document;
    const auto add = [this](const char* name, const QString& title, QWidget* panel) {
        docks_ << new QDockWidget(title, this);
        docks_.back()->setObjectName(name);
        docks_.back()->setWidget(panel);
    };
    add("pairs", tr("Pairs"), pairs_);
    add("shapes", tr("Shapes"), makeShapesPanel(document, *editor_.clock));
    add("layers", tr("Layers"), makeLayersPanel(document));
    add("explain", tr("Explain"), makeExplainPanel(document));
    add("properties", tr("Properties"), makePropertiesPanel(document));
    add("simulation", tr("Simulation"), makeSimulationPanel(document, editor_.preferences, [this](int count) {
            tell(editor_.commands.addRandomBalls(count));
        }));
    add("events", tr("Events"), makeEventsPanel(editor_.playback));
    add("plots", tr("Plots"), makePlotsPanel(editor_.playback));
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void MainWindow::resetLayout() {
    for (QDockWidget* dock : docks_) {
        dock->setFloating(false);
        removeDockWidget(dock);
    }
    addDockWidget(Qt::LeftDockWidgetArea, docks_[Pairs]);
    addDockWidget(Qt::LeftDockWidgetArea, docks_[Explain]);
    addDockWidget(Qt::RightDockWidgetArea, docks_[Properties]);
    addDockWidget(Qt::RightDockWidgetArea, docks_[Simulating]);
    addDockWidget(Qt::BottomDockWidgetArea, docks_[Plots]);
    for (QDockWidget* dock : docks_)
        dock->setVisible(dock != docks_[Plots]);
    const int width = std::max(290, 40 * fontMetrics().averageCharWidth());
    resizeDocks({docks_[Pairs], docks_[Properties]}, {width, width}, Qt::Horizontal);
    resizeDocks({docks_[Pairs], docks_[Explain], docks_[Properties], docks_[Simulating], docks_[Plots]},
                {370, 310, 260, 430, 220}, Qt::Vertical);
    tabifyDockWidget(docks_[Pairs], docks_[Shapes]);
    tabifyDockWidget(docks_[Shapes], docks_[Layers]);
    tabifyDockWidget(docks_[Simulating], docks_[Events]);
    docks_[Pairs]->raise();
    docks_[Simulating]->raise();
}

void MainWindow::addCentre(const QList<QAction*>& transport) {
    auto* centre = new QWidget;
    auto* layout = new QGridLayout(centre);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(canvas_, 0, 0);
    layout->addWidget(notice_, 0, 0, Qt::AlignTop);
    layout->addWidget(makeTimelineBar(editor_.document, editor_.playback, transport), 1, 0);
    layout->setRowStretch(0, 1);
    setCentralWidget(centre);

    notice_->setAccessibleName(tr("Notice"));
    notice_->setMargin(8);
    notice_->setBackgroundRole(QPalette::Highlight);
    notice_->setAutoFillBackground(true);
    notice_->setAttribute(Qt::WA_TransparentForMouseEvents);
    notice_->hide();
    noticeTimer_.setSingleShot(true);
    connect(&noticeTimer_, &QTimer::timeout, notice_, &QWidget::hide);
}

void MainWindow::tell(const QString& text) {
    if (text.isEmpty())
        return;
    notice_->setText(text);
    notice_->show();
    notice_->raise();
    noticeTimer_.start(3000 + 50 * static_cast<int>(text.size()));
}

void MainWindow::addStatusBar() {
    const auto add = [this](const QString& name, const QString& widest) {
        QLabel* label = plainLabel({}, false);
        label->setAccessibleName(name);
        label->setMinimumWidth(fontMetrics().horizontalAdvance(widest));
        label->setContentsMargins(6, 0, 6, 0);
        statusBar()->addPermanentWidget(label, widest.isEmpty() ? 1 : 0);
        return label;
    };
    QLabel* hint = add(tr("Hint"), {});
    QLabel* position = add(tr("Pointer position"), "-0000.0, -0000.0 ");
    QLabel* zoom = add(tr("Zoom"), "00000%");
    QLabel* counts = add(tr("Counts"), "0");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    const auto showHint = [this, hint] {
        hint->setText(
            fontMetrics().elidedText(toolbox_.hint(), Qt::ElideRight, std::max(hint->width() - 12, 500)));
    };
    const auto showCounts = [this, counts] {
        const Document& document = editor_.document;
        const Contacts& contacts = document.shown().contacts().contacts();
        const auto collisions =
            std::count_if(contacts.pairs.begin(), contacts.pairs.end(), [&](const Contact& contact) {
                return isCollision(contact.relation, document.settings().collision.touching);
            });
        const bool hasMore = document.settings().collision.touching == Touching::Collide
                                 ? contacts.truncated
                                 : contacts.missesFindings;
        const auto text = [this](auto count) { return locale().toString(static_cast<qlonglong>(count)); };
        counts->setText(tr("Shapes: %1 · Selected: %2 · Collisions: %3")
                            .arg(text(document.shown().size()), text(document.selection().size()),
                                 text(collisions) + (hasMore ? "+" : "")));
    };
    connect(&toolbox_, &Toolbox::changed, hint, showHint);
    connect(&editor_.document, &Document::changed, hint, showHint);
    connect(&editor_.document, &Document::changed, counts, showCounts);
    connect(canvas_, &Canvas::cameraChanged, zoom,
            [this, zoom] { zoom->setText(roundedText(100 * canvas_->camera().zoom, 2) + "%"); });
    connect(canvas_, &Canvas::pointerMoved, position, [this, position](Vec2 at) {
        at = roundedTo(at, canvas_->camera().precision());
        position->setText(exactText(at.x) + ", " + exactText(at.y));
    });
    showHint();
    showCounts();
}

void MainWindow::showTitle() {
    setWindowTitle(editor_.file.name().replace("[*]", "[*][*]") + "[*]");
    setWindowModified(editor_.document.isModified());
}

void MainWindow::storeLayout() const {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState());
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
    // Later, so that a question does not hold up the program that the file came from.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event->mimeData())] { editor_.file.open(path); });
}

/// Space plays and pans wherever the focus is, except in a control that needs the key itself. Enter in a
/// field goes back to the canvas. While the keys walk a menu, they are no shortcuts.
bool MainWindow::eventFilter(QObject* receiver, QEvent* event) {
    const bool pressed = event->type() == QEvent::KeyPress;
    const bool mayBeShortcut = event->type() == QEvent::ShortcutOverride;
    if (!pressed && !mayBeShortcut && event->type() != QEvent::KeyRelease)
        return false;
    const auto& keyEvent = *static_cast<QKeyEvent*>(event);
    const int key = keyEvent.key();
    // X11 repeats a key as a release and a press with the same time. When busy, Qt misses that they are a
    // pair.
    const std::pair stroke(key, keyEvent.timestamp());
    const bool repeats = keyEvent.isAutoRepeat() || (stroke == lastRelease_ && stroke.second != 0);
    const bool released = event->type() == QEvent::KeyRelease;
    lastRelease_ = released ? stroke : lastRelease_;
    editor_.document.setKeyRepeating(repeats && !released && key >= Qt::Key_Left && key <= Qt::Key_Down);
    if (mayBeShortcut && (QApplication::activePopupWidget() || menuBar()->hasFocus()) &&
        !keyEvent.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        event->accept();
        return true;
    }
    const auto* widget = qobject_cast<QWidget*>(receiver);
    if (mayBeShortcut || !widget || widget->window() != this)
        return false;
    const QWidget* focus = focusWidget();
    if (pressed && (key == Qt::Key_Return || key == Qt::Key_Enter) &&
        qobject_cast<const TextField*>(widget)) {
        canvas_->setFocus(); // Leaving the field commits it.
        // The focus stays in a field that refused its text, so that the user can correct it.
        if (auto* field = qobject_cast<NumberField*>(receiver); field && field->wasRefused()) {
            field->setFocus();
            field->selectAll();
        }
        return true;
    }
    if (key != Qt::Key_Space || qobject_cast<const QLineEdit*>(focus) ||
        qobject_cast<const QAbstractButton*>(focus) || qobject_cast<const QComboBox*>(focus))
        return false;
    if (!keyEvent.isAutoRepeat())
        canvas_->setSpaceDown(pressed);
    return true;
}

} // namespace carom
