#pragma once

#include "document/shown_scene.h"
#include "scene/view_words.h"

#include <QSplitter>
#include <QTabWidget>

#include <bitset>

namespace carom {

/// In the order of the Window menu, and of their keys.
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
    Level
};
inline constexpr std::size_t panelCount = 11;

/// The canvas with the panels around it. Each panel has its place, and a workspace is the set of those that
/// are open.
class PanelLayout : public QSplitter {
    Q_OBJECT

public:
    struct Page {
        QString name; ///< Its object name.
        QString title;
        QWidget* widget;
    };

    /// Starts as it was last stored.
    PanelLayout(QWidget* centre, const std::array<Page, panelCount>& pages);

    const Page& page(PanelId panel) const { return pages_[static_cast<std::size_t>(panel)]; }
    bool isOpen(PanelId panel) const { return opened()[static_cast<std::size_t>(panel)]; }
    /// In the present workspace. Opening also brings it forward.
    void setOpen(PanelId panel, bool open);
    /// If it is open.
    void bringForward(PanelId panel);

    Workspace workspace() const { return workspace_; }
    void setWorkspace(Workspace workspace);
    /// Hides every panel for a while, without closing any.
    void setBare(bool bare);
    void reset();
    void store() const;

signals:
    void changed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using PanelSet = std::bitset<panelCount>;

    /// What the user wants, which a small window cuts down without forgetting it.
    struct Sizes {
        int left = 0; ///< Pixels, like the next two.
        int right = 0;
        int bottom = 0;
        int explain = 560; ///< Thousandths of its splitter, like the next.
        int tables = 600;
    };

    const PanelSet& opened() const { return open_[static_cast<std::size_t>(workspace_)]; }
    void addGroup(QSplitter& parent, std::initializer_list<PanelId> panels);
    void arrange();
    void applySizes();
    void noteSizes();

    std::array<Page, panelCount> pages_;
    std::array<QTabWidget*, panelCount> groups_{}; ///< Where each panel is.
    QSplitter* middle_;
    QSplitter* bottom_;
    QSplitter* right_;
    std::array<PanelSet, namesOf<Workspace>.size()> open_;
    Workspace workspace_ = Workspace::Colliders;
    Sizes sizes_;
    bool bare_ = false;
};

/// For a scene that is no map: that of its saved view; or else Colliders, unless there are balls and no two
/// other shapes meet.
Workspace workspaceFor(const Scene& scene, const ShownScene& shown);

} // namespace carom
