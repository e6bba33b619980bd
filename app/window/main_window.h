#pragma once

#include "canvas/canvas.h"
#include "tools/toolbox.h"
#include "window/editor.h"
#include "window/panel_layout.h"

#include <QMainWindow>

class QLabel;

namespace carom {

class FindingsPanel;
class OfferBar;
class PairsPanel;

/// Lays out the canvas and the panels, and connects them to the editor.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// Gives a window its menus, and returns the actions for the timeline bar. The menus act on the window,
    /// and the window knows nothing else of them.
    using AddMenus = QList<QAction*> (*)(MainWindow&);

    MainWindow(Editor& editor, AddMenus addMenus);
    ~MainWindow() override;

    Editor& editor() const { return editor_; }
    Canvas& canvas() const { return *canvas_; }
    Toolbox& toolbox() { return toolbox_; }

    PanelLayout& panels() const { return *panels_; }

    /// Goes to the next (1) or previous (-1) of lint's findings. If lint is off or the Pairs panel is in
    /// front, it goes through the pairs instead.
    void visit(int step);

    /// Shows a message at the top of the canvas for a few seconds. An empty text does nothing.
    void tell(const QString& text);
    /// Makes the fixed shapes free and plays, or says why it cannot.
    void letFall();
    /// Fills the screen with the canvas, the sliders, the timeline and any table or plot, in large type.
    void setPresenting(bool presenting);
    bool isPresenting() const { return presenting_; }
    void storeLayout() const;

signals:
    void presentingChanged();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    PanelLayout* makePanels();
    void followOpenedScene();
    void keepView();
    void connectLevel();
    void connectBodies();
    void offer(const Offer& offer);
    void offerToLetFall();
    void offerGravity();
    /// Shows a bar only while this tool is active, and returns it.
    QWidget* showWithTool(const QString& tool, QWidget* bar);
    void addCentre(const QList<QAction*>& transport);
    /// The buttons that show and hide panels in a presentation.
    QWidget* makePresentBar();
    void showTitle();

    Editor& editor_;
    Canvas* canvas_;
    Toolbox toolbox_;
    PairsPanel* pairs_;
    FindingsPanel* findings_;
    QLabel* notice_;
    OfferBar* offer_;
    PanelLayout* panels_;
    QWidget* timeline_ = nullptr;
    bool presenting_ = false;
    std::filesystem::path shownGame_; ///< As OpenLevel::gamePath, for the file that was opened last.
    QTimer noticeTimer_;
    /// The key that was last released, and its event's timestamp in milliseconds.
    std::pair<int, quint64> lastRelease_;
};

} // namespace carom
