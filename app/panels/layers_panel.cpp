#include "panels/form.h"
#include "panels/panels.h"
#include "panels/table.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QShortcut>

namespace carom {
namespace {

enum LayerColumn { LayerVisible, LayerLocked, LayerName, FirstOfMatrix };

bool ignores(const Layer& layer, const Layer& other) {
    return std::find(layer.ignores.begin(), layer.ignores.end(), other.name) != layer.ignores.end();
}

/// A row for each layer: whether it is shown and locked, and a tick for each layer that it collides with.
class LayersModel : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(LayersModel)
public:
    LayersModel(Document& document, QObject* parent)
        : QAbstractTableModel(parent), document_(document), layers_(document.settings().layers) {
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            if (changes.settings)
                follow(document_.settings().layers);
        });
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(layers_.size());
    }
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return FirstOfMatrix + rowCount(); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < LayerName)
            return {};
        return section == LayerName ? tr("Collides with") : QString::number(section - LayerName);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Layer& layer = layers_[index.row()];
        if (index.column() < LayerName)
            return index.column() == LayerVisible ? visibleSwitch(layer.visible, role)
                                                  : lockedSwitch(layer.locked, role);
        if (index.column() == LayerName)
            return role == Qt::DisplayRole
                       ? QString::number(index.row() + 1) + "  " + toQt(printable(layer.name))
                       : QVariant();
        const Layer& other = layers_[index.column() - FirstOfMatrix];
        const QString words = tr("%1 collides with %2").arg(toQt(layer.name), toQt(other.name));
        if (role == Qt::ToolTipRole || role == Qt::AccessibleTextRole)
            return role == Qt::ToolTipRole ? plainToolTip(words) : words;
        const bool collides = !ignores(layer, other) && !ignores(other, layer);
        if (role == Qt::CheckStateRole)
            return collides ? Qt::Checked : Qt::Unchecked;
        return role == Qt::EditRole ? collides : QVariant();
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const auto change = [&](Settings& settings) {
            Layer& layer = settings.layers[index.row()];
            if (index.column() < LayerName) {
                (index.column() == LayerVisible ? layer.visible : layer.locked) = value.toBool();
            } else if (Layer& other = settings.layers[index.column() - FirstOfMatrix]; value.toBool()) {
                std::erase(layer.ignores, other.name);
                std::erase(other.ignores, layer.name);
            } else {
                layer.ignores.push_back(other.name);
            }
        };
        return index.column() != LayerName &&
               document_.edit(tr("Change Layer"), changingSettings(document_, change));
    }

private:
    void follow(const std::vector<Layer>& layers) {
        if (layers.size() == layers_.size()) {
            layers_ = layers;
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
            return;
        }
        beginResetModel();
        layers_ = layers;
        endResetModel();
    }

    Document& document_;
    std::vector<Layer> layers_;
};

class LayersPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LayersPanel)
public:
    explicit LayersPanel(Document& document)
        : document_(document), model_(new LayersModel(document, this)),
          table_(makeTable(tr("Layers"), model_, {})) {
        table_->setSelectionBehavior(QAbstractItemView::SelectItems);
        table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
        table_->horizontalHeader()->setDefaultSectionSize(24);
        const auto sizeColumns = [this] {
            table_->setColumnWidth(LayerName, 15 * fontMetrics().horizontalAdvance('0'));
        };
        sizeColumns();
        connect(model_, &QAbstractItemModel::modelReset, this, sizeColumns);
        // Enter does what a click does.
        new QShortcut(
            Qt::Key_Return, table_, [this] { emit table_->clicked(table_->currentIndex()); },
            Qt::WidgetShortcut);

        auto* buttons = new QHBoxLayout;
        addButton(*buttons, tr("Add…"), false, [this] { add(); });
        addButton(*buttons, tr("Rename…"), true, [this] { rename(); });
        addButton(*buttons, tr("Remove"), true, [this] { replaceName(tr("Remove Layer"), {}); });
        stack(*this, buttons, {table_});
    }

private:
    void addButton(QLayout& row, const QString& text, bool needsLayer, const std::function<void()>& action) {
        QPushButton* button = makeButton(text, text);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row.addWidget(button);
        connect(button, &QPushButton::clicked, this, action);
        const auto follow = [=, this] {
            button->setEnabled(!needsLayer || table_->currentIndex().isValid());
        };
        connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, button, follow);
        connect(model_, &QAbstractItemModel::modelReset, button, follow);
        follow();
    }

    std::string currentName() const { return document_.settings().layers[table_->currentIndex().row()].name; }

    QString askName(const std::string& suggestion) {
        return QInputDialog::getText(this, tr("Layer"), tr("Name:"), QLineEdit::Normal, toQt(suggestion))
            .trimmed();
    }

    /// Asks for a name, adds a layer, and moves the selected shapes onto it.
    void add() {
        const std::string name =
            askName(concat("layer", document_.settings().layers.size() + 1)).toStdString();
        if (name.empty())
            return;
        Edit edit = replacing(document_, document_.selection().shapes(),
                              [&](Shape& shape, std::size_t) { shape.layer = name; });
        edit.settings = document_.settings();
        edit.settings->layers.push_back({name});
        document_.edit(tr("Add Layer"), std::move(edit));
    }

    void rename() {
        if (const std::string name = askName(currentName()).toStdString(); !name.empty())
            replaceName(tr("Rename Layer"), name);
    }

    /// Renames the current layer. An empty name removes the layer and keeps its shapes.
    void replaceName(const QString& label, const std::string& name) {
        const std::string old = currentName();
        std::vector<Index> members;
        for (Index shape = 0; shape < document_.scene().shapes.size(); ++shape)
            if (document_.scene().shapes[shape].layer == old)
                members.push_back(shape);
        Edit edit = replacing(document_, members, [&](Shape& shape, std::size_t) { shape.layer = name; });
        std::vector<Layer>& layers = edit.settings.emplace(document_.settings()).layers;
        for (Layer& layer : layers) {
            std::replace(layer.ignores.begin(), layer.ignores.end(), old, name);
            std::erase(layer.ignores, "");
        }
        layers[table_->currentIndex().row()].name = name;
        if (name.empty())
            layers.erase(layers.begin() + table_->currentIndex().row());
        document_.edit(label, std::move(edit));
    }

    Document& document_;
    LayersModel* model_;
    QTableView* table_;
};

} // namespace

QWidget* makeLayersPanel(Document& document) {
    return new LayersPanel(document);
}

} // namespace carom
