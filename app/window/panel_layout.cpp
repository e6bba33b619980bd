#include "window/panel_layout.h"

#include "panels/icons.h"

#include <QHBoxLayout>
#include <QSettings>
#include <QTabBar>
#include <QToolButton>

namespace carom {

namespace {

std::bitset<panelCount> setOf(std::initializer_list<PanelId> panels) {
    std::bitset<panelCount> set;
    for (const PanelId panel : panels)
        set.set(static_cast<std::size_t>(panel));
    return set;
}

} // namespace

PanelLayout::PanelLayout(QWidget* centre, const std::array<Page, panelCount>& pages)
    : pages_(pages), middle_(new QSplitter(Qt::Vertical)), bottom_(new QSplitter),
      right_(new QSplitter(Qt::Vertical)) {
    using enum PanelId;
    addGroup(*this, {Findings, Maps, Pairs, Shapes, Layers});
    addWidget(middle_);
    addWidget(right_);
    middle_->addWidget(centre);
    middle_->addWidget(bottom_);
    addGroup(*bottom_, {Balls, Events});
    addGroup(*bottom_, {Plots});
    addGroup(*right_, {Explain});
    addGroup(*right_, {Properties, PanelId::Level, PanelId::Simulation});
    for (QSplitter* splitter : {static_cast<QSplitter*>(this), middle_, bottom_, right_}) {
        splitter->setChildrenCollapsible(false);
        connect(splitter, &QSplitter::splitterMoved, this, &PanelLayout::noteSizes);
    }
    reset();
    const QSettings settings;
    if (const QVariantList kept = settings.value("window/panels").toList(); kept.size() >= 9) {
        open_ = {kept[0].toULongLong(), kept[1].toULongLong(), kept[2].toULongLong(),
                 kept.value(9, open_[3].to_ullong()).toULongLong()};
        const auto size = [&](int place) { return std::clamp(kept[place].toInt(), 0, 100'000); };
        if (kept.value(10).toBool())
            sizes_ = {size(3), size(4), size(5), size(6), size(7), true};
        workspace_ = named<Workspace>(kept[8].toString().toStdString()).value_or(workspace_);
        arrange();
    }
}

void PanelLayout::store() const {
    QSettings().setValue("window/panels",
                         QVariantList{open_[0].to_ullong(), open_[1].to_ullong(), open_[2].to_ullong(),
                                      sizes_.left, sizes_.right, sizes_.bottom, sizes_.explain, sizes_.tables,
                                      nameOf(workspace_).data(), open_[3].to_ullong(), sizes_.isChosen});
}

void PanelLayout::addGroup(QSplitter& parent, std::initializer_list<PanelId> panels) {
    auto* group = new QTabWidget;
    group->setDocumentMode(true);
    group->tabBar()->setFocusPolicy(Qt::TabFocus);
    group->tabBar()->setExpanding(false);
    group->tabBar()->setUsesScrollButtons(false);
    for (const PanelId panel : panels) {
        page(panel).widget->setObjectName(page(panel).name);
        group->addTab(page(panel).widget, page(panel).title);
        groups_[static_cast<std::size_t>(panel)] = group;
    }
    auto* close = new QToolButton;
    close->setIcon(themedIcon("close"));
    close->setFocusPolicy(Qt::NoFocus);
    close->setAccessibleName(tr("Close these panels"));
    close->setToolTip(tr("Close these panels. The Window menu brings them back."));
    connect(close, &QToolButton::clicked, this, [this, all = std::vector(panels)] {
        for (const PanelId panel : all)
            setOpen(panel, false);
    });
    // A panel with a row of controls at its top needs no tab above that.
    if (auto* header = page(*panels.begin()).widget->findChild<QHBoxLayout*>("header")) {
        header->addWidget(close);
        group->tabBar()->hide();
    } else {
        group->setCornerWidget(close);
    }
    parent.addWidget(group);
}

void PanelLayout::reset() {
    using enum PanelId;
    const PanelSet always = setOf({Explain, Properties, PanelId::Simulation});
    open_ = {always | setOf({Pairs, Shapes, Layers}), always, always | setOf({Balls, Events, Plots}),
             setOf({Findings, Shapes, Layers, Properties, PanelId::Level})};
    const int digit = fontMetrics().horizontalAdvance('0');
    sizes_ = {29 * digit, 38 * digit, 11 * fontMetrics().height()};
    arrange();
}

void PanelLayout::setOpen(PanelId panel, bool open) {
    (presented_ ? *presented_ : open_[static_cast<std::size_t>(workspace_)])
        .set(static_cast<std::size_t>(panel), open);
    arrange();
    bringForward(panel);
}

void PanelLayout::bringForward(PanelId panel) {
    if (isOpen(panel))
        groups_[static_cast<std::size_t>(panel)]->setCurrentWidget(page(panel).widget);
}

void PanelLayout::setWorkspace(Workspace workspace) {
    const bool concernsLevel =
        (std::exchange(workspace_, workspace) == Workspace::Level) != (workspace == Workspace::Level);
    arrange();
    if (concernsLevel)
        bringForward(workspace == Workspace::Level ? PanelId::Findings : PanelId::Pairs);
}

void PanelLayout::setPresenting(bool presenting) {
    presented_.reset();
    if (presenting)
        presented_ = opened() & setOf({PanelId::Balls, PanelId::Plots});
    arrange();
}

void PanelLayout::arrange() {
    QSet<QWidget*> used;
    for (std::size_t panel = 0; panel < panelCount; ++panel)
        if (opened()[panel])
            used << groups_[panel] << groups_[panel]->parentWidget();
    for (std::size_t panel = 0; panel < panelCount; ++panel) {
        QTabWidget* group = groups_[panel];
        // A hidden group keeps its tabs, and with them the one that is in front.
        if (used.contains(group))
            group->setTabVisible(group->indexOf(pages_[panel].widget), opened()[panel]);
        group->setVisible(used.contains(group));
    }
    bottom_->setVisible(used.contains(bottom_));
    right_->setVisible(used.contains(right_));
    applySizes();
    emit changed();
}

void PanelLayout::applySizes() {
    const int left =
        widget(0)->isHidden() ? 0 : std::min(sizes_.left, sizes_.isChosen ? width() * 3 / 10 : width() / 6);
    const int right = right_->isHidden()
                          ? 0
                          : std::min(presented_ ? sizes_.right * 5 / 4 : sizes_.right,
                                     sizes_.isChosen || presented_ ? width() * 2 / 5 : width() * 2 / 9);
    const int bottom = std::min(presented_ ? sizes_.bottom * 5 / 4 : sizes_.bottom,
                                sizes_.isChosen || presented_ ? height() * 3 / 5 : height() / 4);
    setSizes({left, width() - left - right, right});
    middle_->setSizes({height() - bottom, bottom});
    right_->setSizes({sizes_.explain, std::max(1000 - sizes_.explain, 1)});
    bottom_->setSizes({sizes_.tables, std::max(1000 - sizes_.tables, 1)});
}

void PanelLayout::noteSizes() {
    if (presented_)
        return;
    sizes_.isChosen = true;
    // A hidden panel has size 0, and keeps its old size.
    const auto note = [](int& kept, int size) { kept = size > 0 ? size : kept; };
    const auto shareOf = [](const QList<int>& two) {
        return two[1] > 0 ? 1000 * two[0] / (two[0] + two[1]) : 0;
    };
    if (sender() == this) {
        note(sizes_.left, sizes()[0]);
        note(sizes_.right, sizes()[2]);
    } else if (sender() == middle_) {
        note(sizes_.bottom, middle_->sizes()[1]);
    } else {
        note(sender() == right_ ? sizes_.explain : sizes_.tables,
             shareOf((sender() == right_ ? right_ : bottom_)->sizes()));
    }
}

void PanelLayout::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    applySizes();
}

Workspace workspaceFor(const Scene& scene, const ShownScene& shown) {
    if (const std::optional<Workspace> saved =
            named<Workspace>(scene.settings.view.value_or(View{}).workspace))
        return *saved;
    const bool hasPairs = std::ranges::any_of(shown.contacts().contacts().pairs, [&](const Contact& contact) {
        return !shown.look(contact.a).moves && !shown.look(contact.b).moves;
    });
    return shown.freeShapes().empty() || hasPairs ? Workspace::Colliders : Workspace::Motion;
}

} // namespace carom
