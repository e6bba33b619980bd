#pragma once

#include "document/shown_scene.h"
#include "scene/view_words.h"

#include <QSplitter>
#include <QTabWidget>

#include <bitset>

namespace carom {

/// The panels, in the order of the Window menu and of their shortcuts.
enum class PanelId {
    Pairs,
    Shapes,
    Layers,
    Explain,
    Properties,
    Simulation,
    Events,
    Plots,
    Balls,
    Findings,
    Level,
    Maps
};
inline constexpr std::size_t panelCount = 12;

/// The canvas with the panels around it. Each panel has its place, and a workspace is the set of those that
/// are open.
class PanelLayout : public QSplitter {
    Q_OBJECT

public:
    struct Page {
        QString name; ///< The widget's object name.
        QString title;
        QWidget* widget;
    };

    /// Restores the layout that store() last saved.
    PanelLayout(QWidget* centre, const std::array<Page, panelCount>& pages);

    const Page& page(PanelId panel) const { return pages_[static_cast<std::size_t>(panel)]; }
    bool isOpen(PanelId panel) const { return opened()[static_cast<std::size_t>(panel)]; }
    /// Opens or closes a panel in the present workspace. Opening also brings its tab to the front.
    void setOpen(PanelId panel, bool open);
    /// Brings a panel's tab to the front, if the panel is open.
    void bringForward(PanelId panel);

    Workspace workspace() const { return workspace_; }
    void setWorkspace(Workspace workspace);
    /// A presentation has a set of open panels of its own. It starts with the table and the plots, if the
    /// workspace has them.
    void setPresenting(bool presenting);
    void reset();
    void store() const;

signals:
    void changed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using PanelSet = std::bitset<panelCount>;

    /// The sizes that the user chose. A small window shrinks the panels, but leaves these as they are.
    struct Sizes {
        int left = 0;      ///< The width of the left panels, in pixels.
        int right = 0;     ///< The width of the right panels, in pixels.
        int bottom = 0;    ///< The height of the bottom panels, in pixels.
        int explain = 570; ///< The Explain panel's height, in thousandths of the right splitter.
        int tables = 620;  ///< The width of Balls and Events, in thousandths of the bottom splitter.
        /// The user has dragged a splitter. Until then the canvas keeps over half of a window of any size.
        bool isChosen = false;
    };

    const PanelSet& opened() const {
        return presented_ ? *presented_ : open_[static_cast<std::size_t>(workspace_)];
    }
    void addGroup(QSplitter& parent, std::initializer_list<PanelId> panels);
    void arrange();
    void applySizes();
    void noteSizes();

    std::array<Page, panelCount> pages_;
    std::array<QTabWidget*, panelCount> groups_{}; ///< The tab widget that holds each panel.
    QSplitter* middle_;
    QSplitter* bottom_;
    QSplitter* right_;
    std::array<PanelSet, namesOf<Workspace>.size()> open_;
    Workspace workspace_ = Workspace::Colliders;
    Sizes sizes_;
    std::optional<PanelSet> presented_;
};

/// The workspace in which to open a scene that is not a map. That is the saved view's, if it has one.
/// Otherwise it is Motion if there are free shapes and no listed pair of other shapes, and else Colliders.
Workspace workspaceFor(const Scene& scene, const ShownScene& shown);

} // namespace carom
