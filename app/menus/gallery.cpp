// The gallery: the dialog in which the user picks an example by its picture.
#include "drawing/theme.h"
#include "formats/pictures.h"
#include "menus/examples.h"
#include "strings/strings.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFutureWatcher>
#include <QGridLayout>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QtConcurrentRun>

#include <numeric>

namespace carom {
namespace {

constexpr QSize posterSize(232, 140); ///< Of an example's picture, in pixels.
constexpr int cardMargin = 10;        ///< In pixels.
constexpr int lineRole = Qt::UserRole;
constexpr int exampleRole = Qt::UserRole + 1; ///< An item's place in examples(). A heading has none.

class CardDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        // A heading is too wide for any card to fit beside it.
        if (!index.data(exampleRole).isValid())
            return {static_cast<const QListView*>(parent())->viewport()->width() - cardMargin,
                    2 * option.fontMetrics.lineSpacing() + cardMargin};
        return posterSize + QSize(2 * cardMargin, 2 * cardMargin + 8 + 4 * option.fontMetrics.lineSpacing());
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        if (!index.data(exampleRole).isValid()) {
            QFont large = option.font;
            large.setWeight(QFont::DemiBold);
            large.setPointSizeF(QFontInfo(large).pointSizeF() * 1.35);
            painter->setFont(large);
            painter->drawText(option.rect.adjusted(cardMargin, 0, 0, 0), Qt::AlignBottom,
                              index.data().toString());
            return painter->restore();
        }
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(Qt::NoPen);
        painter->setBrush(option.state.testFlag(QStyle::State_Selected)    ? option.palette.highlight()
                          : option.state.testFlag(QStyle::State_MouseOver) ? option.palette.button()
                                                                           : option.palette.base());
        painter->drawRoundedRect(option.rect.adjusted(2, 2, -2, -2), 8, 8);
        QRect area = option.rect.adjusted(cardMargin, cardMargin, -cardMargin, -4);
        painter->fillRect(QRect(area.topLeft(), posterSize), Theme::matching(option.palette).outside);
        painter->drawImage(QRect(area.topLeft(), posterSize), index.data(Qt::DecorationRole).value<QImage>());
        area.setTop(area.top() + posterSize.height() + 6);
        QFont bold = option.font;
        bold.setWeight(QFont::DemiBold);
        painter->setFont(bold);
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(
            area, Qt::TextSingleLine,
            QFontMetrics(bold).elidedText(index.data().toString(), Qt::ElideRight, area.width()));
        area.setTop(area.top() + option.fontMetrics.lineSpacing() + 2);
        painter->setFont(option.font);
        painter->setPen(option.palette.color(QPalette::PlaceholderText));
        painter->drawText(area, Qt::TextWordWrap, index.data(lineRole).toString());
        painter->restore();
    }
};

QImage posterOf(const Scene& scene, double seconds, bool dark, const Progress& progress) {
    // Text would be too small to read.
    Options options = withViewOf({}, scene);
    options.showValues = options.showNotes = options.showCaptions = options.showGrid = options.showRulers =
        options.showExplanation = false;
    Camera camera{{}, 1, Vec2{posterSize.width(), posterSize.height()} * 1.5};
    camera.fit(scene.settings.world.box(), 6);
    return pictureOf({.scene = scene,
                      .progress = progress,
                      .history = Timeline::historyOf(std::make_shared<const Scene>(scene)),
                      .seconds = seconds,
                      .options = options,
                      .dark = dark,
                      .framing = {2 * posterSize.width(), camera}});
}

} // namespace

std::optional<Example> chooseExample() {
    const QList<Example> all = examples();
    QDialog dialog(QApplication::activeWindow());
    dialog.setWindowTitle(Ui::tr("Examples"));
    auto* list = new QListWidget;
    list->setAccessibleName(Ui::tr("Examples"));
    list->setObjectName("cards");
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setFrameShape(QFrame::NoFrame);
    list->setItemDelegate(new CardDelegate(list));
    list->viewport()->setAttribute(Qt::WA_Hover);
    std::vector<Scene> scenes;
    QList<QListWidgetItem*> cards;
    auto* subjects = new QListWidget;
    subjects->setAccessibleName(Ui::tr("Subjects"));
    subjects->setFrameShape(QFrame::NoFrame);
    subjects->setSpacing(4);
    for (const Example& example : all) {
        if (cards.isEmpty() || example.subject != all[cards.size() - 1].subject) {
            (new QListWidgetItem(example.subject, subjects))->setData(exampleRole, list->count());
            (new QListWidgetItem(example.subject, list))->setFlags(Qt::NoItemFlags);
        }
        const Settings& settings = scenes.emplace_back(example.scene()).settings;
        auto* card = new QListWidgetItem(toQt(settings.title), list);
        card->setData(lineRole, toQt(settings.description).section('\n', 0, 0));
        card->setData(exampleRole, cards.size());
        cards << card;
    }
    list->setCurrentItem(cards[0]);
    subjects->setFixedWidth(subjects->sizeHintForColumn(0) + 24);
    QObject::connect(subjects, &QListWidget::itemSelectionChanged, list, [=] {
        const int heading = subjects->currentItem()->data(exampleRole).toInt();
        list->setCurrentRow(heading + 1);
        list->scrollToItem(list->item(heading), QAbstractItemView::PositionAtTop);
    });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(list, &QListWidget::activated, &dialog, &QDialog::accept);
    auto* layout = new QGridLayout(&dialog);
    layout->addWidget(subjects, 0, 0);
    layout->addWidget(list, 0, 1);
    layout->addWidget(buttons, 1, 0, 1, 2);
    list->setFocus();
    const QSize room =
        dialog.parentWidget() ? dialog.parentWidget()->size() - QSize(40, 40) : QSize(1100, 760);
    const int cardWidth = posterSize.width() + 2 * cardMargin;
    const int rest = subjects->width() + 52;
    dialog.resize(std::clamp((room.width() - rest) / cardWidth, 1, 4) * cardWidth + rest,
                  std::min(room.height(), 760));

    // The pictures are of real runs, and come one by one, the quick ones first.
    std::vector<int> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int row) {
        return all[row].posterSeconds * static_cast<double>(scenes[row].shapes.size());
    });
    const bool dark = Theme::isDark(dialog.palette());
    QFutureWatcher<QImage> watcher;
    QObject::connect(&watcher, &QFutureWatcherBase::resultReadyAt, list, [&](int done) {
        cards[order[done]]->setData(Qt::DecorationRole, watcher.resultAt(done));
    });
    watcher.setFuture(QtConcurrent::run([&](QPromise<QImage>& promise) {
        for (const int row : order)
            promise.addResult(posterOf(scenes[row], all[row].posterSeconds, dark, [&](double) {
                if (promise.isCanceled())
                    throw QException(); // Stops the run. A cancelled future discards the exception.
            }));
    }));
    const bool accepted = dialog.exec() == QDialog::Accepted;
    watcher.cancel();
    watcher.waitForFinished();
    return accepted ? std::optional(all[list->currentItem()->data(exampleRole).toInt()]) : std::nullopt;
}

} // namespace carom
