// The rows of the Properties panel for the selected shapes' type, drive and material.
#include "document/commands.h"
#include "editing/drive_edits.h"
#include "panels/selection_form.h"

namespace carom {
namespace {

class PhysicsRows {
    Q_DECLARE_TR_FUNCTIONS(PhysicsRows)
public:
    /// A condition for a row: `test` holds for all the selected shapes. It is never met in a map, which
    /// cannot store these rows' values.
    static std::function<bool()> forAll(SelectionForm& form, const std::function<bool(const Shape&)>& test) {
        return [&form, test] { return !form.document.isMap() && form.common(test) == true; };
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

    static QCheckBox* sensor(SelectionForm& form) {
        return form.check(tr("Sensor"), tr("Free shapes pass through a sensor, and the log tells when."),
                          &Shape::sensor, [](Shape& shape, bool on) {
                              shape.sensor = on;
                              shape.kick = on ? 0 : shape.kick;
                              shape.hits = on ? std::nullopt : shape.hits;
                              shape.pocket = on ? shape.pocket : Pocket::None;
                          });
    }

    static bool isHit(const Shape& shape) {
        return !shape.sensor && !isFree(shape) && !std::holds_alternative<Point>(shape.geometry);
    }

    static void addMaterial(SelectionForm& form) {
        const std::function<bool()> hasSurface =
            forAll(form, [](const Shape& shape) { return isHit(shape) || isFree(shape); });
        form.addNumber(Parameter::Restitution, hasSurface, tr("Default"))
            ->setAccessibleName(tr("Own restitution"));
        form.addNumber(Parameter::Friction, hasSurface, tr("Default"))->setAccessibleName(tr("Own friction"));
        form.addRow("",
                    {form.check(tr("Sticky"), tr("It sticks to the first thing that it hits."),
                                &Shape::sticky, [](Shape& shape, bool on) { shape.sticky = on; })},
                    forAll(form, [](const Shape& shape) { return isFree(shape); }));
    }

    static void addRareMaterial(SelectionForm& form) {
        form.addNumber(Parameter::Kick, forAll(form, isHit), tr("None"))
            ->setMeaning(tr("The speed that it adds at each hit."));
        form.addNumber(Parameter::Hits, forAll(form, isHit), tr("Endless"));
        form.addRow("", {sensor(form)}, forAll(form, [](const Shape&) { return true; }));
        form.addRow(tr("Pocket"),
                    {choice(
                        form, tr("Pocket"), displayNames<Pocket>(),
                        [](const Shape& shape) { return static_cast<int>(shape.pocket); },
                        [](Shape& shape, int pocket) { shape.pocket = static_cast<Pocket>(pocket); })},
                    forAll(form, [](const Shape& shape) { return shape.sensor && !isFree(shape); }));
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
        form.addPair(tr("Velocity"), Parameter::GlideX, when(Drive::Kind::Glide));
        form.addPair(tr("Offset"), Parameter::OffsetX, when(Drive::Kind::Shuttle));
        form.addNumber(Parameter::PivotSpin, when(Drive::Kind::Spin));
        form.addNumber(Parameter::Swing, when(Drive::Kind::Swing));
        form.addNumber(Parameter::Period, whenDrive(returns))->setMeaning(tr("The time there and back."));
        form.addPair(tr("Pivot"), Parameter::PivotX, whenDrive(turns), tr("Middle"));
        const std::function<bool()> isDriven = whenDrive([](const Drive&) { return true; });
        form.addRow(tr("Key"), {key(form, tr("Key that moves it"), &Drive::key)}, isDriven);
        form.addRow(tr("Reverse key"), {key(form, tr("Key that moves it the other way"), &Drive::reverseKey)},
                    isDriven);
    }
};

} // namespace

void addMotionRows(SelectionForm& form) {
    PhysicsRows::addMotion(form);
}

void addMaterialRows(SelectionForm& form) {
    PhysicsRows::addMaterial(form);
}

void addRareMaterialRows(SelectionForm& form) {
    PhysicsRows::addRareMaterial(form);
}

} // namespace carom
