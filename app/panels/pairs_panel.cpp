#include "panels/pairs_panel.h"

#include "drawing/theme.h"
#include "panels/form.h"
#include "panels/pair_ranking.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace carom {
namespace {

enum PairColumn { First, Second, Amount };

constexpr std::size_t maxRows = 100'000;

} // namespace

PairsPanel::PairsPanel(Document& document, Preferences& preferences, const Clock& clock)
    : document_(document), preferences_(preferences),
      model_(new TableModel({"", "", ""}, std::bind_front(&PairsPanel::cell, this), this)),
      table_(makeTable(tr("Pairs"), model_, {0, 0, 11})), search_(new QLineEdit),
      gap_(new NumberField(tr("Largest gap that is a near miss"), 0.1)), note_(plainLabel()),
      throttle_(clock, [this] { refresh(); }) {
    auto* filters = new QWidget;
    filters->setLayout(makeFilters());
    filters->layout()->setContentsMargins(0, 0, 0, 0);
    auto* folded = new Form;
    folded->addFold("pairs", tr("Filters"));
    folded->addRow({}, {filters});
    folded->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    stack(*this, nullptr, {table_, note_, folded});
    note_->setMargin(6);

    QHeaderView* header = table_->horizontalHeader();
    header->setSortIndicatorShown(true);
    header->setSortIndicator(Amount, Qt::AscendingOrder);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &PairsPanel::refresh);
    const auto select = [this](const QModelIndex& index) {
        if (!updating_ && index.isValid())
            document_.selection().setPair(rows_[index.row()].a, rows_[index.row()].b);
    };
    connect(table_, &QTableView::clicked, this, select);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [select](const QItemSelection& chosen) { select(chosen.indexes().value(0)); });
    connect(table_, &QTableView::activated, this,
            [this](const QModelIndex& index) { zoomTo(rows_[index.row()]); });
    connect(&preferences, &Preferences::changed, this, &PairsPanel::refresh);
    connect(&document, &Document::changed, this, [this](const Changes& changes) {
        const bool few = document_.shown().contacts().contacts().pairs.size() < 2000;
        if (changes.settings || changes.list)
            listLayers();
        if (changes.contacts())
            throttle_.request(changes.list || (few && !document_.shown().isFlying()),
                              document_.isInGesture());
        else
            markSelectedPair();
    });
    listLayers();
    refresh();
}

QLayout* PairsPanel::makeFilters() {
    search_->setPlaceholderText(tr("Filter by name or layer"));
    search_->setAccessibleName(tr("Filter pairs"));
    search_->setClearButtonEnabled(true);
    connect(search_, &QLineEdit::textChanged, this, &PairsPanel::refresh);
    for (QCheckBox*& box : kinds_) {
        box = makeCheckBox({});
        box->setChecked(true);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    connect(kinds_[0], &QCheckBox::clicked, this,
            [this](bool on) { preferences_.set(&Options::showNearMisses, on); });
    connect(kinds_[1], &QCheckBox::clicked, this,
            [this](bool on) { preferences_.set(&Options::showTouching, on); });
    connect(kinds_[2], &QCheckBox::clicked, this, &PairsPanel::refresh);
    connect(gap_, &NumberField::edited, this,
            [this](double gap) { document_.setNearMissGap(std::clamp(gap, 0.0, 1e12)); });

    layers_ = makeComboBox(tr("Layers to check"), {});
    byTile_ = makeCheckBox(tr("By tile"), tr("One row for all the findings that one tile causes."));
    connect(layers_, &QComboBox::activated, this, &PairsPanel::refresh);
    connect(byTile_, &QCheckBox::clicked, this, &PairsPanel::refresh);

    auto* grid = new QGridLayout;
    grid->setSpacing(3);
    grid->addWidget(search_, 0, 0, 1, 3);
    grid->addWidget(layers_, 1, 0);
    grid->addWidget(byTile_, 1, 1, 1, 2);
    for (int kind = 0; kind < 3; ++kind)
        grid->addWidget(kinds_[kind], kind == 2 ? 2 : 5 - kind, 0, 1, 3);
    for (const int end : {0, 1}) {
        auto* field = new NumberField(end == 0 ? tr("Least depth") : tr("Greatest depth"), 0.1);
        const auto set = [=, this](std::optional<double> depth) {
            field->display(depths_[end] = depth, end == 0 ? tr("min") : tr("max"));
        };
        set(std::nullopt);
        connect(field, &NumberField::edited, this, set);
        connect(field, &NumberField::cleared, this, [set] { set(std::nullopt); });
        connect(field, &NumberField::edited, this, &PairsPanel::refresh);
        connect(field, &NumberField::cleared, this, &PairsPanel::refresh);
        field->setFixedWidth(fontMetrics().horizontalAdvance("0000000"));
        grid->addWidget(field, 3, 1 + end);
    }
    gap_->setFixedWidth(fontMetrics().horizontalAdvance("0000000"));
    grid->addWidget(plainLabel(tr("Depth"), false), 3, 0);
    grid->addWidget(plainLabel(tr("Largest gap"), false), 6, 0, 1, 2);
    grid->addWidget(gap_, 6, 2);
    grid->setColumnStretch(0, 1);
    return grid;
}

QVariant PairsPanel::cell(std::size_t row, int column, int role) const {
    const std::vector<Shape>& shapes = document_.scene().shapes;
    if (row >= rows_.size() || rows_[row].b >= shapes.size())
        return {};
    const Contact& contact = rows_[row];
    const auto kind = static_cast<std::size_t>(contact.relation);
    if (role == Qt::ForegroundRole && column == Amount) {
        const Theme& theme = Theme::matching(palette());
        return std::array{theme.nearMiss, theme.touch, theme.overlap}[kind];
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    if (const auto group = repeats_.find({contact.a, contact.b});
        group != repeats_.end() && column != Amount && role == Qt::DisplayRole)
        return column == First ? group->second.first : QString("× %1").arg(group->second.second);
    if (column == Amount && role == Qt::DisplayRole &&
        document_.shown().geometry(contact.a) == document_.shown().geometry(contact.b))
        return tr("duplicate");
    const double amount = std::abs(contact.separation.distance);
    const QString figure = (contact.separation.approximate ? "≤ " : "") +
                           (role == Qt::DisplayRole ? roundedText(amount, 3) : exactText(amount));
    const QString text = column == Amount ? std::array{tr("gap %1").arg(figure), tr("touching"),
                                                       tr("depth %1").arg(figure)}[kind]
                                          : labelOf(shapes[column == First ? contact.a : contact.b]);
    return role == Qt::DisplayRole ? text : plainToolTip(text);
}

bool PairsPanel::passes(const Contact& contact, const QString& search) const {
    const std::vector<Shape>& shapes = document_.scene().shapes;
    return document_.shown().isSeen(contact.a) && document_.shown().isSeen(contact.b) &&
           (search.isEmpty() || mentions(shapes[contact.a], search) || mentions(shapes[contact.b], search));
}

FindingFilter PairsPanel::filter() const {
    FindingFilter filter{
        {}, {}, layers_->currentIndex() == 1, depths_[0].value_or(0), depths_[1].value_or(infinity)};
    if (const QStringList choice = layers_->currentData().toStringList(); !choice.isEmpty())
        (choice[0] == "only" ? filter.layers : filter.excludedLayers).push_back(choice[1].toStdString());
    return filter;
}

void PairsPanel::listLayers() {
    const std::vector<Layer>& layers = document_.settings().layers;
    const QString chosen = layers_->currentText();
    layers_->clear();
    layers_->addItems({tr("All layers"), tr("Within each layer")});
    for (const Layer& layer : layers)
        layers_->addItem(tr("Only %1").arg(toQt(layer.name)), QStringList{"only", toQt(layer.name)});
    for (const Layer& layer : layers)
        layers_->addItem(tr("Without %1").arg(toQt(layer.name)), QStringList{"without", toQt(layer.name)});
    layers_->setCurrentIndex(layers.empty() ? 0 : std::max(layers_->findText(chosen), 0));
    layers_->setVisible(!layers.empty());
    byTile_->setVisible(document_.shown().hasTiles());
}

void PairsPanel::collapseTiles() {
    repeats_.clear();
    if (!byTile_->isChecked())
        return;
    std::vector<bool> folded(rows_.size());
    for (const TileGroup& group : groupByTile(document_.scene(), rows_)) {
        const Contact& first = rows_[group.contacts[0]];
        repeats_[{first.a, first.b}] = {toQt(printable(group.tile)), group.contacts.size()};
        for (const std::size_t row : std::span(group.contacts).subspan(1))
            folded[row] = true;
    }
    std::erase_if(rows_, [&](const Contact& contact) { return folded[&contact - rows_.data()]; });
}

void PairsPanel::refresh() {
    kinds_[0]->setChecked(preferences_.options().showNearMisses);
    kinds_[1]->setChecked(preferences_.options().showTouching);
    const std::array wanted{kinds_[0]->isChecked(), kinds_[1]->isChecked(), kinds_[2]->isChecked()};
    const QString search = search_->text().trimmed();
    std::array<qulonglong, 3> counts{};
    const FindingFilter chosen = filter();
    const auto isChosen = [&](const Contact& contact) {
        return chosen.passes(document_.scene(), contact) && passes(contact, search);
    };
    // A list that hit its size limit may lack the very pairs that the filters ask for, so they then get a
    // search of their own.
    const LiveContacts& live = document_.shown().contacts();
    const bool isFiltered = !search.isEmpty() || chosen != FindingFilter{} || document_.shown().hidesAny();
    std::optional<Contacts> found;
    if (live.contacts().missesFindings && isFiltered)
        found = live.finder().find({.lists = isChosen});
    const Contacts& contacts = found ? *found : live.contacts();
    const bool allPass = !isFiltered && !document_.shown().isInRun();
    const QHeaderView* header = table_->horizontalHeader();
    const int column = header->sortIndicatorSection();
    PairRanking listed(contacts.pairs);
    for (const Contact& contact : contacts.pairs) {
        if (!allPass && !isChosen(contact))
            continue;
        ++counts[static_cast<std::size_t>(contact.relation)];
        if (wanted[static_cast<std::size_t>(contact.relation)])
            listed.add(contact);
    }
    const std::size_t shown = byTile_->isChecked() ? listed.size() : std::min(listed.size(), maxRows);
    if (column == Amount)
        listed.sortByDistance();
    else
        listed.sortByLabel(document_.scene(), column == First ? &Contact::a : &Contact::b);
    listed.copyTo(rows_, shown, header->sortIndicatorOrder());
    collapseTiles();

    const std::array names{tr("Near misses"), tr("Touching"), tr("Overlapping")};
    for (std::size_t kind = 0; kind < names.size(); ++kind) {
        kinds_[kind]->setAccessibleName(names[kind]);
        const bool hasMore = kind == 1 ? contacts.truncated : contacts.missesFindings;
        kinds_[kind]->setText(
            QString("%1 (%2%3)").arg(names[kind], locale().toString(counts[kind]), hasMore ? "+" : ""));
    }
    const Axes axes = document_.axes();
    for (NumberField* field : findChildren<NumberField*>())
        field->setUnit(unitText(Dimension::Length, axes));
    model_->setHeadings({"A", "B", unitText(Dimension::Length, axes)});
    gap_->display(document_.shown().gap());
    note_->setText(noteOn(contacts, shown, listed.size()));
    note_->setVisible(!note_->text().isEmpty());
    {
        const QScopedValueRollback guard(updating_, true);
        model_->setRowCount(rows_.size());
    }
    markSelectedPair();
}

QString PairsPanel::noteOn(const Contacts& contacts, std::size_t rows, std::size_t wanted) const {
    if (contacts.missesFindings)
        return tr(
            "There are too many pairs to list; a filter finds the others. The highlights are complete.");
    if (rows < wanted)
        return tr("Only the first %1 pairs are listed. The highlights are complete.")
            .arg(locale().toString(qulonglong{rows}));
    if (contacts.truncated)
        return tr("Every overlap and near miss is listed, but not every touch.");
    return document_.shown().isFlying() && !document_.shown().freeShapes().empty()
               ? tr("Pause to list the free shapes' pairs too.")
               : QString();
}

void PairsPanel::markSelectedPair() {
    const QScopedValueRollback guard(updating_, true);
    const std::vector<Index>& selection = document_.selection().shapes();
    const auto row = selection.size() != 2
                         ? rows_.end()
                         : std::find_if(rows_.begin(), rows_.end(), [&](const Contact& contact) {
                               return contact.a == selection[0] && contact.b == selection[1];
                           });
    if (row == rows_.end())
        table_->clearSelection();
    else
        table_->selectRow(static_cast<int>(row - rows_.begin()));
}

void PairsPanel::visit(int step) {
    throttle_.flush();
    const auto count = static_cast<int>(rows_.size());
    if (count == 0)
        return;
    const QModelIndexList selected = table_->selectionModel()->selectedIndexes();
    const Contact contact =
        rows_[((selected.isEmpty() ? (step > 0 ? -1 : 0) : selected[0].row()) + step + count) % count];
    document_.selection().setPair(contact.a, contact.b);
    zoomTo(contact);
}

void PairsPanel::zoomTo(const Contact& contact) {
    // Zooms close enough to see the gap or the depth, but not so close that the smaller shape is lost.
    const double a = longerSide(bounds(document_.shown().geometry(contact.a)));
    const double b = longerSide(bounds(document_.shown().geometry(contact.b)));
    const double size = std::min(a, b) > 0 ? std::min(a, b) : std::max({a, b, document_.shown().gap()});
    const double amount =
        contact.relation == Relation::Touching ? size : std::abs(contact.separation.distance);
    emit zoomRequested(boxAround(contact.separation.point,
                                 std::max(std::clamp(60 * amount, size / 20, 1.2 * size), amount)));
}

} // namespace carom
