#include "explaining/finding_text.h"
#include "level/solid_choices.h"
#include "panels/level_rows.h"

#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>
#include <QTabBar>

namespace carom {
namespace {

constexpr int listedChoices = 8;

class SolidRows : public QObject {
    Q_DECLARE_TR_FUNCTIONS(SolidRows)
public:
    SolidRows(Form& form, Document& document, const LevelRequests& requests)
        : QObject(&form), form_(form), document_(document), tabs_(new QTabBar), filter_(new QLineEdit),
          list_(new QListWidget) {
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            isStale_ = isStale_ || changes.rules || changes.list ||
                       (changes.selection && selectedTile() != listedTile_);
            if (changes.selection && document_.isMap())
                form_.refresh();
        });
        form.onRefresh([this] {
            if (std::exchange(isStale_, false))
                fillList();
        });
        connect(&document, &Document::loaded, this, [this] { isStale_ = isNewMap_ = true; });
        addView();
        addList();
        QCheckBox* drop = makeCheckBox(tr("The player can drop through"));
        form.addRow({}, {drop}, [this] { return document_.isMap() && tick() == Tick::OneWay; });
        connect(drop, &QCheckBox::clicked, this, [this](bool on) {
            changeRules(document_, [&](LevelRules& rules) { rules.dropThrough = on; });
        });
        QPushButton* shape = makeButton(tr("Draw the Tile's Shape…"), tr("Draw the tile's shape"));
        shape->setToolTip(tr("Select a solid tile that has no shape of its own, such as a slope."));
        form.addRow({}, {shape}, [this] { return document_.isMap() && tick() != Tick::Ladder; });
        connect(shape, &QPushButton::clicked, this,
                [this, draw = requests.drawTileShape] { draw(document_.selection().shapes()[0]); });
        form.onRefresh([=, this] {
            const std::vector<Index>& selected = document_.selection().shapes();
            drop->setChecked(level().state.rules.dropThrough);
            shape->setEnabled(selected.size() == 1 && level().isSolidFill(document_.scene(), selected[0]));
        });
    }

private:
    const OpenLevel& level() const { return document_.level(); }
    Census census() const { return level().map->censusOf(document_.scene(), level().sites, level().state); }
    Tick tick() const { return static_cast<Tick>(tabs_->currentIndex()); }

    /// A selected tile is listed by its id, for games that tell their tiles apart by that alone.
    std::string selectedTile() const {
        const std::vector<Index>& selected = document_.selection().shapes();
        return selected.size() == 1 ? document_.scene().shapes[selected[0]].tile : "";
    }

    void addView() {
        QComboBox* view = makeComboBox(tr("View"), {"", tr("From the side"), tr("From above")});
        form_.addRow(tr("View"), {view}, [this] { return document_.isMap(); });
        form_.onRefresh([=, this] {
            const std::optional<Viewpoint> guess =
                level().map ? level().map->resolved({}).view : std::nullopt;
            view->setItemText(0, !guess                     ? tr("Not known")
                                 : guess == Viewpoint::Side ? tr("Side (guessed)")
                                                            : tr("Above (guessed)"));
            view->setCurrentIndex(level().state.rules.view ? 1 + static_cast<int>(*level().state.rules.view)
                                                           : 0);
        });
        connect(view, &QComboBox::activated, this, [this](int index) {
            changeRules(document_, [&](LevelRules& rules) {
                rules.view = index == 0 ? std::nullopt : std::optional(static_cast<Viewpoint>(index - 1));
            });
        });
    }

    void addList() {
        const auto isMap = [this] { return document_.isMap(); };
        for (const QString& name : {tr("Solid"), tr("One-way"), tr("Ladder")})
            tabs_->addTab(name);
        tabs_->setAccessibleName(tr("What to tick"));
        tabs_->setFocusPolicy(Qt::TabFocus);
        tabs_->setDrawBase(false);
        filter_->setAccessibleName(tr("Search the choices"));
        filter_->setPlaceholderText(tr("Search layers, classes, properties"));
        filter_->setClearButtonEnabled(true);
        list_->setAccessibleName(tr("Choices of what is solid"));
        list_->setFocusPolicy(Qt::TabFocus);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list_->setSelectionMode(QAbstractItemView::NoSelection);
        form_.addRow({}, {tabs_}, isMap);
        form_.addRow({}, {list_}, isMap);
        form_.addRow({}, {filter_}, [this] { return std::ssize(choices_) > listedChoices; });
        connect(tabs_, &QTabBar::currentChanged, this, [this] {
            isStale_ = true;
            form_.refresh();
        });
        connect(filter_, &QLineEdit::textChanged, this, &SolidRows::applyFilter);
        connect(list_, &QListWidget::clicked, this, &SolidRows::turnOver);
        new QShortcut(
            Qt::Key_Return, list_,
            [this] {
                if (list_->currentIndex().isValid())
                    turnOver(list_->currentIndex());
            },
            Qt::WidgetShortcut);
    }

    void fillList() {
        listedTile_ = selectedTile();
        choices_ = level().map ? solidChoices(census(), level().map->resolved(level().state), tick(),
                                              {{Selector::Kind::Tile, listedTile_}})
                               : std::vector<SolidChoice>();
        // The list's items are reused, since this may be called from a click on one of them.
        while (list_->count() > std::ssize(choices_))
            delete list_->takeItem(list_->count() - 1);
        for (int row = 0; row < std::ssize(choices_); ++row) {
            const SolidChoice& choice = choices_[row];
            QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
            item->setFlags(Qt::ItemIsEnabled);
            item->setText(QString("%1 (%2)").arg(displayName(choice.selector),
                                                 list_->locale().toString(qulonglong{choice.colliders})));
            item->setToolTip(plainToolTip(toQt(choice.selector.text())));
            item->setCheckState(choice.ticked == 0                 ? Qt::Unchecked
                                : choice.ticked < choice.colliders ? Qt::PartiallyChecked
                                                                   : Qt::Checked);
        }
        list_->setFixedHeight(std::clamp(list_->count(), 1, listedChoices) *
                                  std::max(list_->sizeHintForRow(0), list_->fontMetrics().height()) +
                              2 * list_->frameWidth() + 2);
        applyFilter();
        const auto ticked = std::ranges::find_if(
            choices_, [](const SolidChoice& choice) { return choice.ticked == choice.colliders; });
        if (std::exchange(isNewMap_, false) && ticked != choices_.end())
            list_->scrollToItem(list_->item(static_cast<int>(ticked - choices_.begin())),
                                QAbstractItemView::PositionAtCenter);
    }

    void applyFilter() {
        for (int row = 0; row < list_->count(); ++row)
            list_->setRowHidden(
                row, list_->count() > listedChoices &&
                         !list_->item(row)->text().contains(filter_->text().trimmed(), Qt::CaseInsensitive));
    }

    void turnOver(const QModelIndex& index) {
        const SolidChoice choice = choices_.at(index.row());
        changeRules(document_, [&](LevelRules& rules) {
            rules = withTick(level().rulesWithSolids(), census(), tick(), choice.selector,
                             choice.ticked < choice.colliders);
        });
    }

    Form& form_;
    Document& document_;
    QTabBar* tabs_;
    QLineEdit* filter_;
    QListWidget* list_;
    std::vector<SolidChoice> choices_;
    std::string listedTile_;
    bool isStale_ = true;
    bool isNewMap_ = true;
};

} // namespace

void changeRules(Document& document, const std::function<void(LevelRules&)>& how) {
    LevelRules changed = document.level().state.rules;
    try {
        how(changed);
        document.setRules(SolidRows::tr("Change Rules"), changed);
    } catch (const Error& error) {
        emit document.refused(toQt(error.what()));
    }
}

void addSolidRows(Form& form, Document& document, const LevelRequests& requests) {
    new SolidRows(form, document, requests);
}

} // namespace carom
