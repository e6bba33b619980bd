#include "editing/body_edits.h"
#include "editing/drive_edits.h"
#include "editing/measures.h"
#include "editing/snapping.h"
#include "geometry/shapes.h"
#include "panels/panels.h"
#include "panels/selection_form.h"
#include "panels/throttle.h"

#include <QColorDialog>
#include <QStackedWidget>

namespace carom {
namespace {

class ShapeForm : public SelectionForm {
    Q_DECLARE_TR_FUNCTIONS(ShapeForm)
public:
    explicit ShapeForm(Document& edited) : SelectionForm(edited) {
        connect(&document, &Document::changed, this,
                [this](const Changes& changes) { heading_ = changes.selection ? std::nullopt : heading_; });
        addTitle();
        addMotionRows(*this);
        addRow(tr("Id, name"), {text(tr("Id"), &Shape::id), text(tr("Name"), &Shape::name)});
        using enum Dimension;
        addNumbers(tr("Position"), {{tr("x"), "x", Length}, {tr("y"), "y", Length}});
        addNumbers(tr("Size"), {{tr("Width"), "width", Length}, {tr("Height"), "height", Length}});
        addNumbers(tr("Length"), {{tr("Length"), "length", Length}});
        addNumbers(tr("Radius"), {{tr("Radius"), "radius", Length}});
        addNumbers(tr("Rotation"), {{tr("Rotation"), "rotation", Angle}});
        addNumbers(tr("Mass"), {{tr("Mass"), "mass", Mass}});
        addNumbers(tr("Velocity"), {{tr("Velocity x"), "vx", Speed}, {tr("Velocity y"), "vy", Speed}});
        addNumbers(tr("Speed, angle"), {{tr("Speed of the shape"), "speed", Speed},
                                        {tr("Angle, clockwise from the right"), "heading", Angle}});
        addNumbers(tr("Spin, turned"), {{tr("Spin"), "spin", Spin}, {tr("Angle turned"), "angle", Angle}});
        addTurns();
        addNumbers(tr("Inertia"), {{tr("Inertia"), "inertia", None}});
        addVertex();
        addRow(tr("Colour"), {text(tr("Colour"), &Shape::color), colorButton()},
               [this] { return !document.isMap(); });
        addRow(tr("Layer"), {layer()},
               [this] { return !document.settings().layers.empty() || common(&Shape::layer) != ""; });
        addMaterialRows(*this);
        addTraitsRows(*this, document);
    }

private:
    void addTitle() {
        QLabel* title = addHeading({});
        onRefresh([this, title] {
            const std::vector<Index>& selection = document.selection().shapes();
            if (selection.size() != 1)
                return title->setText(tr("%1 shapes").arg(selection.size()));
            QStringList words{displayName(typeOf(document.scene().shapes[selection[0]].geometry))};
            // In a run, a shape that rests on a side of the world is not crossing it.
            const bool runs = document.shown().isInRun() && document.shown().look(selection[0]).moves;
            for (auto [found, end] = document.shown().contacts().findings().equal_range(selection[0]);
                 found != end && !runs; ++found)
                words << displayName(found->second.rule);
            title->setText(words.join(" · "));
        });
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

    /// A measure of a shape as it is shown.
    std::optional<double> shownMeasure(Index shape, std::string_view key) const {
        // Copying a whole shape is slower, and only a body has measures beyond its geometry's.
        if (!document.scene().shapes[shape].body)
            return measureOf(document.shown().geometry(shape), key);
        const std::optional<double> value = measureOf(document.shownShape(shape), key);
        // A box that has come to lie flat is turned by a rounding error, which should read as 0.
        const bool isTurnInRun = document.shown().isInRun() && (key == "rotation" || key == "angle");
        return value && isTurnInRun ? roundedTo(*value, 1e-6) + 0.0 : value;
    }

    struct Measure {
        QString name;
        std::string_view key; ///< See measureOf().
        Dimension dimension;
    };

    void addNumbers(const QString& label, const std::vector<Measure>& measures) {
        QList<QWidget*> fields;
        for (const Measure& measure : measures)
            fields << number(measure);
        addRow(label, fields, [this, key = measures[0].key] {
            return std::any_of(sample().begin(), sample().end(),
                               [&](Index shape) { return measureOf(document.scene().shapes[shape], key); });
        });
    }

    /// With two shapes selected, returns both values as "a | b" for a field in which they differ, so that
    /// they can be compared. Otherwise it is empty.
    QString bothOf(const std::function<QString(Index)>& textOf) const {
        const std::vector<Index>& pair = document.selection().shapes();
        return pair.size() == 2 ? textOf(pair[0]) + " | " + textOf(pair[1]) : QString();
    }

    bool isAtRest() const {
        return std::ranges::all_of(
            sample(), [&](Index shape) { return shownMeasure(shape, "speed").value_or(0) == 0; });
    }

    /// Moves or turns the shape's drive as this measure is about to move or turn its geometry.
    static void followWithDrive(Shape& shape, std::string_view key, double value) {
        const std::optional<double> old = shape.drive ? measureOf(shape.geometry, key) : std::nullopt;
        Shape moved = old ? shape : Shape{};
        if (old && key == "rotation")
            turnShape(moved, centreOf(bounds(shape.geometry)), value - *old);
        else if (old && (key == "x" || key == "y"))
            moveShape(moved, onAxis(key == "x" ? 0 : 1, value - *old));
        else
            return;
        shape.drive = moved.drive;
    }

    /// A value that is typed during a run also goes into the saved scene. Returns the selected free shapes'
    /// starting poses, with the one part of their motion that `set` changes.
    Poses startsAfter(std::string_view key, const std::function<void(Shape&)>& set) const {
        Poses starts;
        for (const Index index : document.selection().shapes()) {
            Shape start = document.scene().shapes[index];
            if (!document.shown().isInRun() || !isFree(start))
                continue;
            // Speed and heading are saved together, since neither means much alone.
            if (key == "speed" || key == "heading") {
                Shape now = document.shownShape(index);
                set(now);
                setVelocity(start, motionOf(now).velocity);
            } else {
                set(start);
            }
            starts.push_back({index, motionAfterEdit(document.scene().shapes[index], start), true});
        }
        return starts;
    }

    NumberField* number(const Measure& measure) {
        auto* field = new NumberField(measure.name);
        if (measure.key == "inertia") {
            field->setStep(0.1);
            field->setToolTip(tr("I / (m·r²): 0.4 for a sphere, 0.5 for a disc and 1 for a ring."));
        }
        const auto valueOf = [this, key = measure.key](Index shape) { return shownMeasure(shape, key); };
        onRefresh([=, this] {
            fitToScene(*field, measure.dimension, document.settings());
            std::optional<double> value;
            for (const Index shape : document.selection().shapes()) {
                const std::optional<double> own = valueOf(shape);
                if (own && value && own != value)
                    return field->display(std::nullopt, bothOf([&](Index one) {
                                              return figureText(*valueOf(one), *own + *value, 3);
                                          }));
                value = own ? own : value;
            }
            field->display(measure.key == "heading" && heading_ && isAtRest() ? heading_ : value);
        });
        connect(field, &NumberField::edited, this, [=, this](double value) {
            const bool wasAtRest = isAtRest();
            if (measure.key == "heading" && wasAtRest) {
                heading_ = value;
                return refresh();
            }
            try {
                const auto set = [&](Shape& shape) {
                    followWithDrive(shape, measure.key, value);
                    shape = withMeasure(std::move(shape), measure.key, value);
                    if (measure.key == "speed" && value > 0 && wasAtRest && heading_)
                        shape = withMeasure(std::move(shape), "heading", *heading_);
                };
                change(measure.name, set, startsAfter(measure.key, set));
            } catch (const Error& error) {
                emit document.refused(error.what());
            }
        });
        return field;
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
                fitToScene(*fields[axis], Dimension::Length, document.settings());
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
            if (member == &Shape::color && !value.isEmpty() && !QColor(value).isValid())
                emit document.refused(tr("“%1” is not a colour. Try #3d85c6 or teal.").arg(value));
            else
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

    /// A heading in degrees, typed for shapes at rest. They take it once they get a speed.
    std::optional<double> heading_;
};

} // namespace

QWidget* makePropertiesPanel(Document& document, const Clock& clock) {
    auto* pages = new QStackedWidget;
    auto* shapes = new ShapeForm(document);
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
