#include "explaining/finding_text.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "playback/live_game.h"
#include "playback/live_lint.h"
#include "strings/strings.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTreeWidget>

namespace carom {
namespace {

class MapsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(MapsPanel)
public:
    MapsPanel(const Document& document, const LiveGame& game, const LiveLint& lint,
              const MapsRequests& requests)
        : document_(document), game_(game), lint_(lint), summary_(plainLabel()), filter_(new QLineEdit),
          tree_(new QTreeWidget),
          chart_(makeButton(tr("Picture of the Doors…"), tr("Picture of the doors"))) {
        summary_->setAccessibleName(tr("Summary of the game"));
        filter_->setAccessibleName(tr("Search the maps"));
        filter_->setPlaceholderText(tr("Search the maps"));
        filter_->setClearButtonEnabled(true);
        tree_->setAccessibleName(tr("Maps"));
        tree_->setColumnCount(2);
        tree_->setHeaderHidden(true);
        tree_->setRootIsDecorated(false);
        tree_->setItemsExpandable(false);
        tree_->setIndentation(12);
        tree_->setUniformRowHeights(true);
        tree_->setFrameShape(QFrame::NoFrame);
        tree_->setFocusPolicy(Qt::TabFocus);
        tree_->header()->setStretchLastSection(false);
        tree_->header()->setMinimumSectionSize(0);
        tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        tree_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        auto* top = new QVBoxLayout;
        for (QWidget* row : QList<QWidget*>{summary_, chart_, filter_})
            top->addWidget(row);
        stack(*this, top, {tree_});

        const auto open = [open = requests.open](const QTreeWidgetItem* item) {
            const QVariant place = item->data(0, placeRole);
            open(toPath((item->parent() ? item->parent() : item)->data(0, fileRole).toString()),
                 place.isValid() ? std::optional(Vec2{place.toPointF().x(), place.toPointF().y()})
                                 : std::nullopt);
        };
        connect(tree_, &QTreeWidget::itemClicked, this, open);
        connect(tree_, &QTreeWidget::itemActivated, this, open);
        connect(chart_, &QPushButton::clicked, this, requests.showChart);
        connect(filter_, &QLineEdit::textChanged, this, &MapsPanel::fill);
        connect(&game, &LiveGame::changed, this, &MapsPanel::fill);
        connect(&lint, &LiveLint::reportChanged, this, &MapsPanel::fill);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { fill(); }

private:
    static constexpr int fileRole = Qt::UserRole;
    static constexpr int placeRole = Qt::UserRole + 1;

    /// The report on a map. For the open one, that has the unsaved edits.
    std::optional<MapReport> reportOn(Index map, bool isOpen) const {
        const MapReport* saved = game_.reportOn(map);
        if (const LevelReport* live = isOpen ? lint_.wantedReport() : nullptr;
            live && !(saved && saved->isBackdrop))
            return mapReportOf(live->level, live->result, &document_.scene());
        return saved ? std::optional(*saved) : std::nullopt;
    }

    QTreeWidgetItem* itemFor(const GameMap& map, const std::optional<MapReport>& report,
                             const std::filesystem::path& shown) const {
        const std::filesystem::path folder = document_.level().rulesFile.path.parent_path();
        const QString path = toQt(printable(pathText(map.file.lexically_proximate(folder))));
        const bool fails = report && !report->failure.isEmpty();
        auto* item = new QTreeWidgetItem({toQt(printable(pathText(shown))),
                                          !report             ? "…"
                                          : fails             ? "!"
                                          : report->count > 0 ? locale().toString(qulonglong{report->count})
                                                              : ""});
        item->setData(0, fileRole, fromPath(map.file));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setToolTip(
            0, plainToolTip(report && report->isBackdrop
                                ? tr("%1: nothing is solid, so it is not taken for a level.").arg(path)
                                : path));
        if (report && report->isBackdrop)
            item->setForeground(0, palette().placeholderText());
        const auto addRow = [&](const QString& text, const QString& sentence) {
            auto* row = new QTreeWidgetItem(item, {text});
            row->setToolTip(0, plainToolTip(sentence));
            row->setForeground(0, palette().placeholderText());
            return row;
        };
        if (fails)
            addRow(tr("It cannot be checked"), report->failure);
        for (const MapReport::Row& row : report ? std::span(report->rows) : std::span<const MapReport::Row>())
            addRow(displayName(row.rule), row.sentence)
                ->setData(0, placeRole, QPointF(row.place.x, row.place.y));
        return item;
    }

    void fill() {
        if (!isVisible())
            return;
        const Game* game = document_.level().game.get();
        const int scrolled = tree_->verticalScrollBar()->value();
        tree_->clear();
        chart_->setEnabled(game != nullptr);
        if (!game)
            return summary_->setText(tr("Open a Tiled map or a game's folder, to list its maps."));
        const std::filesystem::path top = folderOf(*game);
        const std::optional<Index> open = game->find(document_.level().map->map().files[0]);
        // Extensions tell a map from its export.
        const bool hasOneFormat = std::ranges::all_of(game->maps(), [&](const auto& map) {
            return map->file.extension() == game->maps()[0]->file.extension();
        });
        std::size_t findings = 0;
        bool isComplete = true;
        // The maps that have findings come first.
        std::array<QList<QTreeWidgetItem*>, 2> items;
        QTreeWidgetItem* current = nullptr;
        for (Index map = 0; map < game->maps().size(); ++map) {
            const std::optional<MapReport> report = reportOn(map, map == open);
            isComplete = isComplete && report;
            findings += report ? report->count : 0;
            if (!nameOf(*game->maps()[map]).contains(filter_->text().trimmed(), Qt::CaseInsensitive))
                continue;
            std::filesystem::path shown = game->maps()[map]->file.lexically_proximate(top);
            QTreeWidgetItem* item =
                itemFor(*game->maps()[map], report, hasOneFormat ? shown.replace_extension() : shown);
            items[item->childCount() > 0 ? 0 : 1] << item;
            current = map == open ? item : current;
        }
        tree_->addTopLevelItems(items[0] + items[1]);
        tree_->expandAll();
        tree_->setCurrentItem(current);
        tree_->doItemsLayout();
        tree_->verticalScrollBar()->setValue(scrolled);
        summary_->setText(tr("Maps: %1. Doors: %2").arg(game->maps().size()).arg(game->doorCount()) + "\n" +
                          (isComplete ? tr("Findings: %1").arg(findings) : tr("Checking…")));
    }

    const Document& document_;
    const LiveGame& game_;
    const LiveLint& lint_;
    QLabel* summary_;
    QLineEdit* filter_;
    QTreeWidget* tree_;
    QPushButton* chart_;
};

} // namespace

QWidget* makeMapsPanel(const Document& document, const LiveGame& game, const LiveLint& lint,
                       const MapsRequests& requests) {
    return new MapsPanel(document, game, lint, requests);
}

} // namespace carom
