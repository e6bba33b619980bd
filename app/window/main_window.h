#pragma once

#include "canvas/canvas.h"
#include "tools/toolbox.h"
#include "window/editor.h"

#include <QMainWindow>

class QLabel;

namespace carom {

class PairsPanel;

/// Lays out the canvas and the panels, and connects them to the editor.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Editor& editor);
    ~MainWindow() override;

    Editor& editor() const { return editor_; }
    Canvas& canvas() const { return *canvas_; }
    Toolbox& toolbox() { return toolbox_; }
    PairsPanel& pairs() const { return *pairs_; }
    const QList<QDockWidget*>& docks() const { return docks_; }

    /// Shows a line above the canvas for a while. Nothing, if it is empty.
    void tell(const QString& text);
    void resetLayout();
    void storeLayout() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    void addPanels();
    void addStatusBar();
    void addCentre(const QList<QAction*>& transport);
    void showTitle();

    Editor& editor_;
    Canvas* canvas_;
    Toolbox toolbox_;
    PairsPanel* pairs_;
    QList<QDockWidget*> docks_;
    QLabel* notice_;
    QTimer noticeTimer_;
    std::pair<int, quint64> lastRelease_; ///< A key, and the time of its event.
};

} // namespace carom
