// The rows of the Properties panel for the selected shapes' type, drive and material.
#include "document/commands.h"
#include "editing/drive_edits.h"
#include "panels/selection_form.h"

namespace carom {
namespace {

using Number = std::optional<double>;

class PhysicsRows {
    Q_DECLARE_TR_FUNCTIONS(PhysicsRows)
public:
    /// A condition for a row: `test` holds for all the selected shapes. It is never met in a map, which
    /// cannot store these rows' values.
    static std::function<bool()> forAll(SelectionForm& form, const std::function<bool(const Shape&)>& test) {
        return [&form, test] { return !form.document.isMap() && form.common(test) == true; };
    }

    /// Makes a field for a number of the selected shapes, which shows `placeholder` while they have no value.
    /// A field without a placeholder cannot be cleared.
    static NumberField* number(SelectionForm& form, const QString& name, Dimension dimension,
                               const std::function<Number(const Shape&)>& get,
                               const std::function<void(Shape&, Number)>& set,
                               const QString& placeholder = {}) {
        auto* field = new NumberField(name, dimension == Dimension::Time ? 0.1 : 1);
        field->setToolTip(name);
        form.onRefresh([=, &form] {
            fitToScene(*field, dimension, form.document.settings());
            const std::optional<Number> value = form.common(get);
            field->display(value.value_or(std::nullopt), value ? placeholder : QString());
        });
        const auto commit = [=, &form](Number value) {
            form.change(name, [&](Shape& shape) { set(shape, value); });
        };
        QObject::connect(field, &NumberField::edited, field, commit);
        if (!placeholder.isEmpty())
            QObject::connect(field, &NumberField::cleared, field, [commit] { commit(std::nullopt); });
        return field;
    }

    static QComboBox* choice(SelectionForm& form, const QString& name, const QStringList& choices,
                             const std::function<int(const Shape&)>& get,
                             const std::function<void(Shape&, int)>& set) {
        QComboBox* box = makeComboBox(name, choices);
        box->setPlaceholderText(tr("Mixed"));
        box->setToolTip(name);
        form.onRefresh([=, &form] { box->setCurrentIndex(form.common(get).value_or(-1)); });
        QObject::connect(box, &QComboBox::activated, box, [=, &form](int index) {
            form.change(name, [&](Shape& shape) { set(shape, index); });
        });
        return box;
    }

    static NumberField* coefficient(SelectionForm& form, const QString& name, Number Shape::*member) {
        NumberField* field = number(
            form, name, Dimension::None, member,
            [member](Shape& shape, Number value) { shape.*member = value; }, tr("Scene's"));
        field->setStep(0.1);
        return field;
    }

    static QCheckBox* sensor(SelectionForm& form) {
        return form.check(tr("Sensor"), tr("Free shapes pass through a sensor, and the log tells when."),
                          &Shape::sensor, [](Shape& shape, bool on) {
                              shape.sensor = on;
                              shape.kick = on ? 0 : shape.kick;
                              shape.hits = on ? std::nullopt : shape.hits;
                              shape.pocket = on ? shape.pocket : Pocket::None;
                          });
    }

    static void addMaterial(SelectionForm& form) {
        const auto isHit = [](const Shape& shape) {
            return !shape.sensor && !isFree(shape) && !std::holds_alternative<Point>(shape.geometry);
        };
        form.addRow(tr("Restitution"),
                    {coefficient(form, tr("Own restitution"), &Shape::restitution), sensor(form)},
                    forAll(form, [](const Shape&) { return true; }));
        form.addRow(tr("Friction"), {coefficient(form, tr("Own friction"), &Shape::friction)},
                    forAll(form, [isHit](const Shape& shape) { return isHit(shape) || isFree(shape); }));
        form.addRow("",
                    {form.check(tr("Sticky"), tr("It sticks to the first thing that it hits."),
                                &Shape::sticky, [](Shape& shape, bool on) { shape.sticky = on; })},
                    forAll(form, [](const Shape& shape) { return isFree(shape); }));
        form.addRow(
            tr("Kick, hits"),
            {number(
                 form, tr("Speed that it adds at each hit"), Dimension::Speed,
                 [](const Shape& shape) { return shape.kick > 0 ? Number(shape.kick) : std::nullopt; },
                 [](Shape& shape, Number kick) { shape.kick = kick.value_or(0); }, tr("None")),
             number(
                 form, tr("Hits that break it"), Dimension::None,
                 [](const Shape& shape) {
                     return shape.hits ? Number(static_cast<double>(*shape.hits)) : std::nullopt;
                 },
                 [](Shape& shape, Number hits) {
                     shape.hits =
                         hits ? std::optional(std::llround(std::clamp(*hits, -1e15, 1e15))) : std::nullopt;
                 },
                 tr("Endless"))},
            forAll(form, isHit));
        form.addRow(tr("Pocket"),
                    {choice(
                        form, tr("Pocket"), displayNames<Pocket>(),
                        [](const Shape& shape) { return static_cast<int>(shape.pocket); },
                        [](Shape& shape, int pocket) { shape.pocket = static_cast<Pocket>(pocket); })},
                    forAll(form, [](const Shape& shape) { return shape.sensor && !isFree(shape); }));
    }

    static NumberField* ofDrive(SelectionForm& form, const QString& name, Dimension dimension,
                                double& (*at)(Drive&)) {
        return number(
            form, name, dimension,
            [at](const Shape& shape) {
                Drive drive = shape.drive ? *shape.drive : Drive{};
                return at(drive);
            },
            [at](Shape& shape, Number value) {
                changeDrive(shape, [&](Drive& drive) { at(drive) = *value; });
            });
    }

    static NumberField* pivot(SelectionForm& form, const QString& name, int axis) {
        // An edit applies to the shape as it is shown, so the field gives the pivot where it is shown.
        const auto shownPivot = [&form](const Shape& shape) {
            const std::vector<Index>& selection = form.document.selection().shapes();
            return pivotOf(selection.size() == 1 ? form.document.shownShape(selection[0]) : shape);
        };
        return number(
            form, name, Dimension::Length,
            [=](const Shape& shape) {
                return shape.drive && shape.drive->pivot ? Number(along(shownPivot(shape), axis))
                                                         : std::nullopt;
            },
            [axis](Shape& shape, Number value) {
                Vec2 point = pivotOf(shape);
                (axis == 0 ? point.x : point.y) = value.value_or(0);
                changeDrive(shape,
                            [&](Drive& drive) { drive.pivot = value ? std::optional(point) : std::nullopt; });
            },
            tr("Middle"));
    }

    static QComboBox* key(SelectionForm& form, const QString& name, std::string Drive::*member) {
        return choice(
            form, name, keyChoices(),
            [member](const Shape& shape) { return choiceOfKey(shape.drive ? (*shape.drive).*member : ""); },
            [member](Shape& shape, int index) {
                changeDrive(shape, [&](Drive& drive) { drive.*member = keyOfChoice(index); });
            });
    }

    /// Three buttons in a row, of which the one for the selected shapes' type is down.
    static QWidget* bodyTypes(SelectionForm& form) {
        auto* buttons = new QWidget;
        auto* row = new QHBoxLayout(buttons);
        row->setContentsMargins(0, 0, 0, 0);
        row->setSpacing(2);
        const auto add = [&](BodyType type, const QString& toolTip) {
            QPushButton* button = makeButton(displayName(type), displayName(type));
            button->setCheckable(true);
            button->setToolTip(toolTip);
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            row->addWidget(button);
            form.onRefresh([=, &form] { button->setChecked(selectedBodyType(form.document) == type); });
            QObject::connect(button, &QPushButton::clicked, button, [=, &form] {
                Commands(form.document).setBodyType(type);
                form.refresh();
            });
        };
        add(BodyType::Fixed, tr("It stays where it is drawn."));
        add(BodyType::Driven, tr("It follows a path or a key, and no hit can stop it."));
        add(BodyType::Free, tr("Gravity and hits move it."));
        return buttons;
    }

    static void addMotion(SelectionForm& form) {
        using enum Dimension;
        const auto whenDrive = [&form](const std::function<bool(const Drive&)>& test) {
            return forAll(form, [test](const Shape& shape) { return shape.drive && test(*shape.drive); });
        };
        const auto when = [&](Drive::Kind kind) {
            return whenDrive([kind](const Drive& drive) { return drive.kind == kind; });
        };
        form.addRow({}, {bodyTypes(form)}, [&form] { return !form.document.isMap(); });
        form.addRow(
            tr("Motion"),
            {choice(
                form, tr("Motion"), displayNames<Drive::Kind>(),
                [](const Shape& shape) { return shape.drive ? static_cast<int>(shape.drive->kind) : -1; },
                [&form](Shape& shape, int index) {
                    if (const auto kind = static_cast<Drive::Kind>(index);
                        shape.drive && shape.drive->kind != kind)
                        shape.drive = usualDrive(kind, shape, form.document.settings().world);
                })},
            whenDrive([](const Drive&) { return true; }));
        form.addRow(
            tr("Velocity"),
            {ofDrive(form, tr("Gliding velocity x"), Speed, [](Drive& d) -> double& { return d.velocity.x; }),
             ofDrive(form, tr("Gliding velocity y"), Speed,
                     [](Drive& d) -> double& { return d.velocity.y; })},
            when(Drive::Kind::Glide));
        form.addRow(tr("Offset"),
                    {ofDrive(form, tr("Offset x"), Length, [](Drive& d) -> double& { return d.offset.x; }),
                     ofDrive(form, tr("Offset y"), Length, [](Drive& d) -> double& { return d.offset.y; })},
                    when(Drive::Kind::Shuttle));
        form.addRow(
            tr("Spin"),
            {ofDrive(form, tr("Spin about the pivot"), Spin, [](Drive& d) -> double& { return d.spin; })},
            when(Drive::Kind::Spin));
        form.addRow(
            tr("Sweep"),
            {ofDrive(form, tr("Angle of the swing"), Angle, [](Drive& d) -> double& { return d.swing; })},
            when(Drive::Kind::Swing));
        form.addRow(
            tr("Period"),
            {ofDrive(form, tr("Time there and back"), Time, [](Drive& d) -> double& { return d.period; })},
            whenDrive(returns));
        form.addRow(tr("Pivot"), {pivot(form, tr("Pivot x"), 0), pivot(form, tr("Pivot y"), 1)},
                    whenDrive(turns));
        form.addRow(tr("Key, reverse"),
                    {key(form, tr("Key that moves it"), &Drive::key),
                     key(form, tr("Key that moves it the other way"), &Drive::reverseKey)},
                    whenDrive([](const Drive&) { return true; }));
    }
};

} // namespace

void addMotionRows(SelectionForm& form) {
    PhysicsRows::addMotion(form);
}

void addMaterialRows(SelectionForm& form) {
    PhysicsRows::addMaterial(form);
}

} // namespace carom
