#include "editing/transform.h"
#include "geometry/shapes.h"
#include "panels/panels.h"
#include "panels/selection_form.h"
#include "panels/throttle.h"

#include <QColorDialog>
#include <QScrollArea>
#include <QStackedWidget>

namespace carom {
namespace {

class ShapeForm : public SelectionForm {
    Q_DECLARE_TR_FUNCTIONS(ShapeForm)
public:
    ShapeForm(Document& edited, const Preferences& preferences) : SelectionForm(edited) {
        connect(&preferences, &Preferences::changed, this, &Form::refresh);
        using enum Parameter;
        const auto whenYUp = [this](bool up) { return [=, this] { return document.settings().yUp == up; }; };
        addTitle(preferences);
        addMotionRows(*this);
        addRow(tr("Name"), {text(tr("Name"), &Shape::name)});
        addNumber(Mass, has(Mass));
        addPair(tr("Velocity"), Vx, has(Vx));
        addNumber(Speed, has(Speed));
        addNumber(Heading, has(Heading))
            ->setMeaning(tr("The angle of the velocity, from the x axis toward the y axis."));
        addPair(tr("Position"), X, whenYUp(false));
        addPair(tr("Centre"), CentreX, whenYUp(true));
        addPair(tr("Size"), Width, has(Width), {}, {tr("w"), tr("h")});
        for (const Parameter parameter : {Length, Radius, Rotation})
            addNumber(parameter, has(parameter));
        addVertex();
        addMaterialRows(*this);
        addRollsAs();
        addTraitsRows(*this, document);
        addFold("shape");
        addNumber(Spin, has(Spin));
        addNumber(Angle, has(Angle))->setMeaning(tr("How far it has turned."));
        addTurns();
        addNumber(Inertia, has(Inertia))
            ->setMeaning(tr("I / (m·r²): 0.4 for a sphere, 0.5 for a disc and 1 for a ring."));
        addRow(tr("Colour"), {text(tr("Colour"), &Shape::color), colorButton()},
               [this] { return !document.isMap(); });
        addRow(tr("Layer"), {layer()},
               [this] { return !document.settings().layers.empty() || common(&Shape::layer) != ""; });
        addRareMaterialRows(*this);
        addRow(tr("Id"), {text(tr("Id"), &Shape::id)});
    }

private:
    void addTitle(const Preferences& preferences) {
        QLabel* title = addHeading({});
        onRefresh([this, title, &preferences] {
            const std::vector<Index>& selection = document.selection().shapes();
            if (selection.size() != 1)
                return title->setText(tr("%1 shapes").arg(selection.size()));
            QStringList words{displayName(typeOf(document.scene().shapes[selection[0]].geometry))};
            // In a run, a shape that rests on a side of the world is not crossing it.
            const bool runs = document.shown().isInRun() && document.shown().look(selection[0]).moves;
            for (auto [found, end] = document.shown().contacts().findings().equal_range(selection[0]);
                 found != end && !runs; ++found)
                words << displayName(found->second.rule);
            if (runs && document.run().isAtHit())
                words << tr("values at the start");
            if (preferences.options().centreFrame)
                words << tr("measured from the ground");
            title->setText(words.join(" · "));
        });
    }

    void addRollsAs() {
        static constexpr std::array inertias{0.4, 0.5, 1.0};
        QComboBox* box = makeComboBox(tr("Rolls as"), {tr("A sphere"), tr("A disc"), tr("A ring")});
        box->setPlaceholderText(tr("Other"));
        const auto inertiaOf = [](const Shape& shape) {
            return valueOf(shape, Parameter::Inertia).value_or(0);
        };
        onRefresh([=, this] {
            const auto* found = std::ranges::find(inertias, common(inertiaOf).value_or(0));
            box->setCurrentIndex(found == inertias.end() ? -1 : static_cast<int>(found - inertias.begin()));
        });
        connect(box, &QComboBox::activated, this, [this](int index) {
            assign(document, {document.selection().shapes()}, {{Parameter::Inertia, inertias.at(index)}});
        });
        addRow(tr("Rolls as"), {box}, has(Parameter::Inertia));
    }

    void addTurns() {
        QCheckBox* box = check(
            tr("Can turn"), tr("Without this, the shape keeps its angle whatever hits it."),
            [](const Shape& shape) { return shape.body && shape.body->turns; },
            [](Shape& shape, bool on) {
                RigidBody body = *shape.body;
                body.turns = on;
                shape.body = std::move(body);
            });
        addRow("", {box},
               [this] { return common([](const Shape& shape) { return bool(shape.body); }) == true; });
    }

    /// A condition for a row: any of the selected shapes has this number.
    std::function<bool()> has(Parameter parameter) const {
        return [=, this] {
            return std::ranges::any_of(sample(), [&](Index shape) {
                return valueOf(document.scene().shapes[shape], parameter).has_value();
            });
        };
    }

    /// With two shapes selected, returns both values as "a | b" for a field in which they differ, so that
    /// they can be compared. Otherwise it is empty.
    QString bothOf(const std::function<QString(Index)>& textOf) const {
        const std::vector<Index>& pair = document.selection().shapes();
        return pair.size() == 2 ? textOf(pair[0]) + " | " + textOf(pair[1]) : QString();
    }

    /// The selected shape's vertices. Empty unless exactly one shape is selected.
    std::vector<Vec2> vertices() const {
        return document.selection().size() == 1
                   ? verticesOf(document.shown().geometry(document.selection()[0]))
                   : std::vector<Vec2>{};
    }

    void addVertex() {
        auto* which = new NumberField(tr("Number of the vertex"));
        const std::array fields{new NumberField(tr("Vertex x")), new NumberField(tr("Vertex y"))};
        fields[0]->setPrefix("x");
        fields[1]->setPrefix("y");
        const auto hasVertices = [this] { return !vertices().empty(); };
        addRow(tr("Vertex"), {which}, hasVertices);
        addRow(tr("Its position"), {fields[0], fields[1]}, hasVertices);
        onRefresh([=, this] {
            const std::vector<Vec2> points = vertices();
            if (points.empty())
                return;
            const std::size_t vertex = std::min(document.selection().vertex(), points.size() - 1);
            which->setUnit(tr("of %1").arg(points.size()));
            which->display(static_cast<double>(vertex + 1));
            for (const int axis : {0, 1}) {
                fitToScene(*fields[axis], axis == 0 ? Dimension::X : Dimension::Y, document.settings());
                fields[axis]->display(along(points[vertex], axis));
            }
        });
        connect(which, &NumberField::edited, this, [this](double number) {
            document.selection().setVertex(
                static_cast<std::size_t>(
                    std::max(std::min(number, static_cast<double>(vertices().size())), 1.0)) -
                1);
        });
        for (const int axis : {0, 1})
            connect(fields[axis], &NumberField::edited, this, [=, this](double value) {
                std::vector<Vec2> points = vertices();
                if (points.empty())
                    return;
                Vec2& point = points[std::min(document.selection().vertex(), points.size() - 1)];
                (axis == 0 ? point.x : point.y) = value;
                change(tr("Vertex"),
                       [&](Shape& shape) { shape.geometry = withVertices(shape.geometry, points); });
            });
    }

    TextField* text(const QString& name, std::string Shape::*member) {
        auto* field = new TextField(name);
        onRefresh([=, this] {
            const std::optional<std::string> value = common(member);
            field->display(value ? std::optional(toQt(*value)) : std::nullopt,
                           value ? member == &Shape::color ? tr("Default") : name : bothOf([&](Index shape) {
                               return toQt(document.scene().shapes[shape].*member);
                           }));
            field->setEnabled(member != &Shape::id ||
                              (document.selection().size() == 1 && !document.isMap()));
        });
        connect(field, &TextField::committed, this, [=, this](const QString& value) {
            if (member != &Shape::color || acceptsColor(document, value))
                change(name, [&](Shape& shape) { shape.*member = value.toStdString(); });
        });
        return field;
    }

    QPushButton* colorButton() {
        QPushButton* button = makeButton(tr("Choose…"), tr("Choose a colour"));
        connect(button, &QPushButton::clicked, this, [this] {
            const QColor chosen =
                QColorDialog::getColor(QColor(toQt(common(&Shape::color).value_or(""))), this, tr("Colour"));
            if (chosen.isValid())
                change(tr("Colour"), [&](Shape& shape) { shape.color = chosen.name().toStdString(); });
        });
        return button;
    }

    QComboBox* layer() {
        QComboBox* box = makeComboBox(tr("Layer"), {});
        box->setPlaceholderText(tr("Mixed"));
        onRefresh([=, this] {
            QStringList names{QString()};
            for (const Layer& known : document.settings().layers)
                names << toQt(known.name);
            const std::optional<std::string> own = common(&Shape::layer);
            if (own && !names.contains(toQt(*own)))
                names << toQt(*own);
            box->clear();
            for (const QString& name : names)
                box->addItem(name.isEmpty() ? tr("None") : name, name);
            box->setCurrentIndex(own ? static_cast<int>(names.indexOf(toQt(*own))) : -1);
        });
        connect(box, &QComboBox::activated, this, [=, this] {
            const std::string name = box->currentData().toString().toStdString();
            change(tr("Layer"), [&](Shape& shape) { shape.layer = name; });
        });
        return box;
    }
};

} // namespace

QWidget* makePropertiesPanel(Document& document, const Preferences& preferences, const Clock& clock) {
    auto* pages = new QStackedWidget;
    auto* shapes = new ShapeForm(document, preferences);
    pages->addWidget(scrolling(makeSceneForm(document)));
    pages->addWidget(scrolling(shapes));
    pages->addWidget(scrolling(makeJointForm(document)));
    // Each row reads all the selected shapes, which would slow a drag of thousands.
    auto* throttle = new Throttle(clock, [shapes] { shapes->refresh(); });
    throttle->setParent(pages);
    QObject::connect(&document, &Document::gestureEnded, throttle, &Throttle::flush);
    const auto follow = [pages, shapes, throttle, &document](const Changes& changes) {
        pages->setCurrentIndex(!document.selection().empty()           ? 1
                               : document.selection().joints().empty() ? 0
                                                                       : 2);
        // Another kind of shape has other rows, and its first are the ones that matter most.
        if (changes.list)
            static_cast<QScrollArea*>(pages->currentWidget())->ensureVisible(0, 0);
        const std::size_t selected = document.selection().size();
        if (selected > 1000 && document.isInGesture() && !changes.selection)
            throttle->request(false, true);
        else if (changes.selection || changes.shapes || changes.settings || changes.rules || selected <= 100)
            shapes->refresh();
    };
    QObject::connect(&document, &Document::changed, pages, follow);
    follow({});
    return pages;
}

} // namespace carom
