#include "panels/form.h"
#include "panels/panels.h"
#include "scene/keys.h"

#include <QColorDialog>
#include <QStackedWidget>

namespace carom {
namespace {

class WorldForm : public SettingsForm {
    Q_DECLARE_TR_FUNCTIONS(WorldForm)
public:
    explicit WorldForm(Document& edited) : SettingsForm(edited) {
        addHeading(tr("World"));
        addRow(tr("Corner"), {number(tr("World x"), 1, [](Settings& s) { return &s.world.x; }),
                              number(tr("World y"), 1, [](Settings& s) { return &s.world.y; })});
        addRow(tr("Size"), {number(tr("World width"), 1, [](Settings& s) { return &s.world.width; }),
                            number(tr("World height"), 1, [](Settings& s) { return &s.world.height; })});
        addHeading(tr("Collisions"));
        addRow(tr("Tolerance"),
               {number(tr("Tolerance"), 1e-6, [](Settings& s) { return &s.collision.tolerance; })});
        addRow({}, {check(
                       tr("Touching is a collision"),
                       [](const Settings& s) { return s.collision.touching == Touching::Collide; },
                       [](Settings& s, bool on) {
                           s.collision.touching = on ? Touching::Collide : Touching::Ignore;
                       })});
    }
};

/// The number that the scene file has under `key`, if the shape has one. Every shape has x and y: its anchor.
std::optional<double> numberOf(const Geometry& geometry, std::string_view key) {
    if (key == "x" || key == "y")
        return key == "x" ? anchorOf(geometry).x : anchorOf(geometry).y;
    std::optional<double> number;
    forEachKey(geometry,
               Match{[&](const Key& own, const double& value) { number = own.name == key ? value : number; },
                     [](const Key&, const auto&) {}});
    return number;
}

void setNumber(Geometry& geometry, std::string_view key, double number) {
    if (const Vec2 anchor = anchorOf(geometry); key == "x" || key == "y")
        geometry = withAnchor(geometry, key == "x" ? Vec2{number, anchor.y} : Vec2{anchor.x, number});
    else
        forEachKey(geometry,
                   Match{[&](const Key& own, double& value) { value = own.name == key ? number : value; },
                         [](const Key&, auto&) {}});
}

class ShapeForm : public Form {
    Q_DECLARE_TR_FUNCTIONS(ShapeForm)
public:
    explicit ShapeForm(Document& document) : document_(document) {
        addTitle();
        addRow(tr("Id, name"), {text(tr("Id"), &Shape::id), text(tr("Name"), &Shape::name)});
        addNumbers(tr("Position"), {{tr("x"), "x"}, {tr("y"), "y"}});
        addNumbers(tr("Size"), {{tr("Width"), "width"}, {tr("Height"), "height"}});
        addNumbers(tr("Rotation"), {{tr("Rotation"), "rotation"}});
        addNumbers(tr("Radius"), {{tr("Radius"), "radius"}});
        addNumbers(tr("Velocity"), {{tr("Velocity x"), "vx"}, {tr("Velocity y"), "vy"}});
        addNumbers(tr("Mass"), {{tr("Mass"), "mass"}});
        addRow(tr("Restitution"), {restitution(), sensor()});
        addRow(tr("Colour"), {text(tr("Colour"), &Shape::color), colorButton()});
        addRow(tr("Layer"), {layer()},
               [this] { return !document_.settings().layers.empty() || common(&Shape::layer) != ""; });
    }

private:
    /// Looking at every one of a huge selection on each mouse move would slow the drag.
    std::span<const Index> sample() const {
        return std::span(document_.selection())
            .first(std::min<std::size_t>(document_.selection().size(), 2000));
    }

    template <class Value>
    std::optional<Value> common(Value Shape::*member) const {
        const std::vector<Shape>& shapes = document_.scene().shapes;
        const std::vector<Index>& selection = document_.selection();
        const bool same = std::all_of(selection.begin(), selection.end(), [&](Index shape) {
            return shapes[shape].*member == shapes[selection[0]].*member;
        });
        return same && !selection.empty() ? std::optional<Value>(std::in_place, shapes[selection[0]].*member)
                                          : std::nullopt;
    }

    void change(const QString& name, const std::function<void(Shape&)>& how) {
        document_.edit(tr("Change %1").arg(name), replacing(document_, document_.selection(),
                                                            [&](Shape& shape, std::size_t) { how(shape); }));
    }

    void addTitle() {
        QLabel* title = addHeading({});
        onRefresh([this, title] {
            const std::vector<Index>& selection = document_.selection();
            if (selection.size() != 1)
                return title->setText(tr("%1 shapes").arg(selection.size()));
            QStringList words{displayName(typeOf(document_.scene().shapes[selection[0]].geometry))};
            for (auto [found, end] = document_.shown().contacts().findings().equal_range(selection[0]);
                 found != end; ++found)
                words << displayName(*found->second.rule);
            title->setText(words.join(" · "));
        });
    }

    /// Each with its name and its key.
    void addNumbers(const QString& label, const std::vector<std::pair<QString, std::string_view>>& numbers) {
        QList<QWidget*> fields;
        for (const auto& [name, key] : numbers)
            fields << number(name, key);
        addRow(label, fields, [this, key = numbers[0].second] {
            return std::any_of(sample().begin(), sample().end(), [&](Index shape) {
                return numberOf(document_.scene().shapes[shape].geometry, key);
            });
        });
    }

    NumberField* number(const QString& name, std::string_view key) {
        auto* field = new NumberField(name);
        onRefresh([=, this] {
            std::optional<double> value;
            for (const Index shape : document_.selection()) {
                const std::optional<double> own = numberOf(document_.shown().geometry(shape), key);
                if (own && value && own != value)
                    return field->display(std::nullopt);
                value = own ? own : value;
            }
            field->display(value);
        });
        connect(field, &NumberField::edited, this, [=, this](double value) {
            change(name, [&](Shape& shape) { setNumber(shape.geometry, key, value); });
        });
        return field;
    }

    TextField* text(const QString& name, std::string Shape::*member) {
        auto* field = new TextField(name);
        onRefresh([=, this] {
            const std::optional<std::string> value = common(member);
            field->display(value ? std::optional(toQt(*value)) : std::nullopt,
                           value ? member == &Shape::color ? tr("Default") : name : QString());
            field->setEnabled(member != &Shape::id || document_.selection().size() == 1);
        });
        connect(field, &TextField::committed, this, [=, this](const QString& value) {
            if (member == &Shape::color && !value.isEmpty() && !QColor(value).isValid())
                emit document_.refused(tr("“%1” is not a colour. Try #3d85c6 or teal.").arg(value));
            else
                change(name, [&](Shape& shape) { shape.*member = value.toStdString(); });
        });
        return field;
    }

    NumberField* restitution() {
        auto* field = new NumberField(tr("Own restitution"), 0.1);
        onRefresh([=, this] {
            const std::optional<std::optional<double>> value = common(&Shape::restitution);
            field->display(value.value_or(std::nullopt), value ? tr("Scene's") : QString());
        });
        const auto set = [this](std::optional<double> value) {
            change(tr("Restitution"), [&](Shape& shape) { shape.restitution = value; });
        };
        connect(field, &NumberField::edited, this, set);
        connect(field, &NumberField::cleared, this, [set] { set(std::nullopt); });
        return field;
    }

    QCheckBox* sensor() {
        QCheckBox* box =
            makeCheckBox(tr("Sensor"), tr("Balls pass through a sensor, and the log tells when."));
        onRefresh([=, this] {
            const std::optional<bool> value = common(&Shape::sensor);
            box->setCheckState(!value ? Qt::PartiallyChecked : *value ? Qt::Checked : Qt::Unchecked);
            box->setTristate(!value);
        });
        connect(box, &QCheckBox::clicked, this,
                [this](bool on) { change(tr("Sensor"), [&](Shape& shape) { shape.sensor = on; }); });
        return box;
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
            for (const Layer& known : document_.settings().layers)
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

    Document& document_;
};

} // namespace

QWidget* makePropertiesPanel(Document& document) {
    auto* pages = new QStackedWidget;
    auto* shapes = new ShapeForm(document);
    pages->addWidget(scrolling(new WorldForm(document)));
    pages->addWidget(scrolling(shapes));
    const auto follow = [pages, shapes, &document](const Changes& changes) {
        pages->setCurrentIndex(document.selection().empty() ? 0 : 1);
        if (changes.selection || changes.shapes || changes.settings || document.selection().size() <= 100)
            shapes->refresh();
    };
    QObject::connect(&document, &Document::changed, pages, follow);
    follow({});
    return pages;
}

} // namespace carom
