#include "panels/findings_panel.h"

#include "explaining/finding_text.h"
#include "panels/form.h"
#include "panels/wrapping_delegate.h"
#include "strings/strings.h"

#include <QListWidget>
#include <QPushButton>
#include <QScrollBar>

namespace carom {
namespace {

constexpr std::size_t maxListedFindings = 300;
constexpr std::size_t maxListedOfTile = 12;
constexpr int tilePictureSide = 32; ///< In pixels.

QString namesOfSome(const Selectors& selectors) {
    QStringList names;
    for (const Selector& selector : selectors)
        names << displayName(selector);
    return (names.size() > 4 ? names.first(4) << "…" : names).join("; ");
}

} // namespace

FindingsPanel::FindingsPanel(Document& document, LiveLint& lint)
    : document_(document), lint_(lint), summary_(plainLabel()), guess_(plainLabel()),
      change_(makeButton(tr("Change…"), tr("Change what is solid"))), list_(new QListWidget),
      advice_(plainLabel()), fix_(makeButton(tr("Fix"), tr("Fix"))),
      accept_(makeButton(tr("Accept"), tr("Accept"))) {
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    summary_->setFont(bold);
    summary_->setAccessibleName(tr("Summary of the findings"));
    guess_->setAccessibleName(tr("What is solid"));
    guess_->setForegroundRole(QPalette::PlaceholderText);
    advice_->setAccessibleName(tr("What to do"));
    list_->setAccessibleName(tr("Findings"));
    list_->setWordWrap(true);
    list_->setItemDelegate(new WrappingDelegate(*list_));
    list_->setSpacing(3);
    list_->setResizeMode(QListView::Adjust);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setIconSize({tilePictureSide, tilePictureSide});
    list_->setFocusPolicy(Qt::TabFocus); // A click leaves the keys with the canvas.
    fix_->setToolTip(tr("Make the change that the dashed green outline shows (Ctrl+Return)"));
    accept_->setToolTip(
        tr("Put it in the baseline, so that neither the editor nor carom lint reports it again."));

    auto* top = new QGridLayout;
    top->addWidget(summary_, 0, 0, 1, 2);
    top->addWidget(guess_, 1, 0);
    top->addWidget(change_, 1, 1, Qt::AlignTop);
    top->setColumnStretch(0, 1);
    auto* bottom = new QWidget;
    auto* grid = new QGridLayout(bottom);
    grid->setContentsMargins(10, 6, 10, 8);
    grid->addWidget(advice_, 0, 0, 1, 2);
    grid->addWidget(fix_, 1, 0);
    grid->addWidget(accept_, 1, 1);
    stack(*this, top, {list_, bottom});

    const auto choose = [this](int row) {
        if (const std::optional<Finding> finding = row >= 0 ? rows_[row] : std::nullopt) {
            lint_.choose(finding);
            zoomTo(*finding);
        }
    };
    connect(list_, &QListWidget::currentRowChanged, this, choose);
    connect(list_, &QListWidget::clicked, this, [choose](const QModelIndex& index) { choose(index.row()); });
    connect(fix_, &QPushButton::clicked, &lint, &LiveLint::applyFix);
    connect(accept_, &QPushButton::clicked, this, &FindingsPanel::acceptRequested);
    connect(change_, &QPushButton::clicked, this, &FindingsPanel::rulesRequested);
    connect(&lint, &LiveLint::reportChanged, this, &FindingsPanel::fillList);
    connect(&lint, &LiveLint::choiceChanged, this, &FindingsPanel::showChoice);
    fillList();
}

QString FindingsPanel::summary() const {
    const LevelReport* report = lint_.report().get();
    if (!report)
        return tr("Checking…");
    if (!report->failure.empty())
        return tr("The check could not finish: %1").arg(toQt(report->failure));
    const auto count = [this](std::size_t number) { return locale().toString(qulonglong{number}); };
    QStringList lines{report->result.findings.empty()
                          ? tr("No findings. Solids: %1").arg(count(report->result.solids))
                          : tr("Findings: %1. Solids: %2")
                                .arg(count(report->result.findings.size()), count(report->result.solids))};
    if (report->accepted > 0)
        lines << tr("Accepted: %1").arg(count(report->accepted));
    if (const std::string& failure = document_.level().rulesFile.failure; !failure.empty())
        lines << tr("The rules are not used: %1").arg(toQt(failure));
    if (!report->unmatched.empty())
        lines << tr("Nothing matches %1.").arg(toQt(textOf(report->unmatched)));
    const LintResult& result = report->result;
    if (const LevelRules& rules = report->level.rules; (rules.closed || rules.player || result.goals > 0) &&
                                                       result.reach.usableStarts == 0 && result.solids > 0)
        lines << (!rules.player           ? tr("Give the player's size, to see where it can go.")
                  : result.starts.empty() ? tr("There is no start. Name one under Level.")
                                          : tr("There is no start with room for the player."));
    if (report->level.rules.player && !result.unsureStarts.empty() && report->level.landings.empty()) {
        const Index first = result.unsureStarts[0];
        lines << tr("Is %1 a start? It is not taken for one until you name it under Level.")
                     .arg(displayName(report->level, report->level.siteOf(first),
                                      document_.scene().shapes[first].id));
    }
    if (!result.reach.crampedStarts.empty() && result.reach.usableStarts > 0)
        lines << tr("The player has no room at one of the starts.");
    return lines.join('\n');
}

void FindingsPanel::addHeading(const FindingGroup& group) {
    const LevelReport& report = *lint_.report();
    const Site& site = report.result.findings[group.findings[0]].site;
    auto* item =
        new QListWidgetItem(tr("Tile %1").arg(toQt(printable(group.tile))) + "\n" +
                                tr("Findings: %1").arg(locale().toString(qulonglong{group.findings.size()})),
                            list_);
    item->setFont(summary_->font());
    item->setFlags(Qt::ItemIsEnabled);
    if (const MapArt* art = document_.level().art.get();
        art && !art->sprites[art->map->parts[site.part].entity].image.isNull()) {
        const QImage& image = art->sprites[art->map->parts[site.part].entity].image;
        const int side = 2 * tilePictureSide; // Twice the size, for high-DPI screens.
        item->setIcon(QPixmap::fromImage(
            image.scaled(side, side, Qt::KeepAspectRatio,
                         image.width() > side ? Qt::SmoothTransformation : Qt::FastTransformation)));
    }
    rows_.emplace_back();
}

void FindingsPanel::fillList() {
    const QSignalBlocker quiet(list_);
    const int scrolled = list_->verticalScrollBar()->value();
    list_->clear();
    rows_.clear();
    summary_->setText(summary());
    const LevelReport* report = lint_.wantedReport();
    if (report) {
        const std::optional<Selectors>& solid = report->level.rules.solid;
        QString names = namesOfSome(solid.value_or(Selectors{}));
        if (!report->level.rules.notSolid.empty())
            names = tr("%1; but not: %2").arg(names, namesOfSome(report->level.rules.notSolid));
        guess_->setText(
            !solid ? tr("Whatever stops a ball is solid.")
            : solid->empty()
                ? tr("Nothing is marked as solid.")
                : (document_.level().state.rules.solid ? tr("Solid: %1") : tr("Guessed to be solid: %1"))
                      .arg(names));
        if (const Selectors oneWay = report->level.rules.oneWay.value_or(Selectors()); !oneWay.empty())
            guess_->setText(guess_->text() + "\n" + tr("One-way: %1").arg(namesOfSome(oneWay)));
    }
    change_->setVisible(document_.isMap());
    const auto addNote = [this](const QString& text) {
        (new QListWidgetItem(text, list_))->setFlags(Qt::NoItemFlags);
        rows_.emplace_back();
    };
    std::vector<FindingGroup> groups =
        report ? groupByTile(report->level, report->result.findings) : std::vector<FindingGroup>();
    // Findings without a tile come first. Under a tile's heading, they would seem to belong to that tile.
    std::stable_partition(groups.begin(), groups.end(),
                          [](const FindingGroup& group) { return group.tile.empty(); });
    for (const FindingGroup& group : groups) {
        if (rows_.size() >= maxListedFindings) {
            addNote(tr("The rest are listed once these are fixed or accepted."));
            break;
        }
        if (!group.tile.empty())
            addHeading(group);
        for (const std::size_t number :
             std::span(group.findings).first(std::min(group.findings.size(), maxListedOfTile))) {
            const Finding& finding = report->result.findings[number];
            const QString sentence =
                sentenceOf(finding, report->level, idsOf(finding, report->level, &document_.scene()),
                           unitText(Dimension::Length, document_.axes()));
            list_->addItem(finding.rule == Rule::NoSolids
                               ? sentence
                               : tr("At (%1, %2): %3")
                                     .arg(roundedText(document_.axes().point(finding.place).x, 5),
                                          roundedText(document_.axes().point(finding.place).y, 5), sentence));
            rows_.emplace_back(finding);
        }
        if (group.findings.size() > maxListedOfTile)
            addNote(tr("…and %1 more of this tile.")
                        .arg(locale().toString(qulonglong{group.findings.size() - maxListedOfTile})));
    }
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    showChoice();
}

QString FindingsPanel::fixText() const {
    const Fix& fix = *lint_.fix();
    const Level& level = lint_.report()->level;
    const Site site = level.siteOf(fix.own[0].collider);
    if (!fix.linked.tileShapes.empty() && site.isInMap())
        return tr("Fix gives tile %1 the dashed green outline, wherever it is placed.")
            .arg(toQt(printable(level.map->parts[site.part].traits.tile)));
    return tr("Fix gives the shape the dashed green outline.");
}

void FindingsPanel::showChoice() {
    const QSignalBlocker quiet(list_);
    const std::optional<Finding>& chosen = lint_.chosen();
    const auto row = chosen ? std::ranges::find(rows_, chosen) : rows_.end();
    list_->setCurrentRow(row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin()));
    fix_->setEnabled(lint_.fix().has_value());
    accept_->setEnabled(chosen.has_value());
    if (!chosen)
        return advice_->setText(rows_.empty() ? QString() : tr("Press N, or click a finding, to go to it."));
    const QString advice = adviceOn(*chosen, lint_.report()->level);
    advice_->setText(lint_.fix() ? fixText()
                     : chosen->isSeam() && !lint_.isBusy()
                         ? advice + " " + tr("No small change does that without a new fault.")
                         : advice);
}

void FindingsPanel::visit(int step) {
    const auto count = static_cast<int>(rows_.size());
    int row = list_->currentRow() >= 0 ? list_->currentRow() : step > 0 ? -1 : 0;
    for (int tried = 0; tried < count; ++tried)
        if (const std::optional<Finding> finding = rows_[row = (row + step + count) % count]) {
            lint_.choose(finding);
            return zoomTo(*finding);
        }
}

void FindingsPanel::zoomTo(const Finding& finding) {
    const Level& level = lint_.report()->level;
    const double around = level.map ? 3 * level.map->cell.x : 40 * level.pixel;
    // A seam is shown near enough to see its size, and anything else with its surroundings.
    emit zoomRequested(finding.isSeam() ? boxAround(finding.place, std::clamp(40 * finding.size, level.slip(),
                                                                              12 * level.slip()))
                       : finding.rule == Rule::Leak
                           ? grown(boxAround(lint_.report()->result.reach.leakOf(finding).way), around)
                       : finding.rule == Rule::NoSolids
                           ? level.world
                           : grown(finding.shape == noIndex ? Box{finding.place, finding.place}
                                                            : bounds(level.colliders[finding.shape].geometry),
                                   around));
}

} // namespace carom
