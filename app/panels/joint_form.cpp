// The form that the Properties panel shows while only joints are selected.
#include "document/commands.h"
#include "document/joint_queries.h"
#include "editing/snapping.h"
#include "editing/usual_joints.h"
#include "panels/form.h"

namespace carom {
namespace {

class JointForm : public Form {
    Q_DECLARE_TR_FUNCTIONS(JointForm)
    using Number = std::optional<double>;
    using Type = Joint::Type;

public:
    explicit JointForm(Document& document) : document_(document) {
        using enum Dimension;
        onRefresh([this] { selected_ = selectedJoints(document_); });
        addTitle();
        addRow(tr("Type"), {type()});
        addRow(tr("Id"), {id()}, [this] { return selected_.size() == 1; });
        const auto isLone = [this] { return selected_.size() == 1; };
        addRow(tr("From"), {end(tr("From x"), &Joint::from, 0), end(tr("From y"), &Joint::from, 1)}, isLone);
        const std::function<bool()> spans = forAll([](const Joint& joint) { return hasLength(joint.type); });
        addRow(tr("To"), {end(tr("To x"), &Joint::to, 0), end(tr("To y"), &Joint::to, 1)},
               [=] { return isLone() && spans(); });
        addRow(tr("Length"),
               {number(tr("Length of the joint"), Length, &Joint::length,
                       [](Joint& joint, Number value) { joint.length = value; })},
               spans);
        NumberField* restitution = member(tr("Restitution of the string"), None, &Joint::restitution);
        restitution->setStep(0.1);
        addRow(tr("Restitution"), {restitution}, forAll(Type::String));
        addRow(tr("Stiffness"), {member(tr("Stiffness"), Stiffness, &Joint::stiffness)},
               forAll(Type::Spring));
        addRow(tr("Damping"), {member(tr("Damping"), Damping, &Joint::damping)}, forAll(Type::Spring));
        addRow("", {pushOnly()}, forAll(Type::Spring));
        addRow(tr("Direction"),
               {number(
                   tr("Direction of the rail"), Angle,
                   [](const Joint& joint) { return roundedTo(degreesOf(joint.axis), 1e-9) + 0.0; },
                   [](Joint& joint, Number degrees) { joint.axis = direction(*degrees); })},
               forAll(Type::Rail));
        addHinge();
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            if (!document_.selection().joints().empty() &&
                (changes.selection || changes.settings || changes.shapes || changes.moment))
                refresh();
        });
    }

private:
    /// A selected joint as it is drawn, with its points and its length.
    Joint jointAt(Index index) const {
        return filledIn(document_.settings().joints[index], document_.shown().joined()[index],
                        document_.scene().shapes);
    }

    /// The value of `get(joint)` if it is the same for all the selected joints, and otherwise nothing.
    template <class Get>
    auto common(const Get& get) const {
        using Value = std::remove_cvref_t<std::invoke_result_t<Get, const Joint&>>;
        const auto valueOf = [&](Index index) -> Value { return std::invoke(get, jointAt(index)); };
        const bool isSame = !selected_.empty() && std::ranges::all_of(selected_, [&](Index index) {
            return valueOf(index) == valueOf(selected_[0]);
        });
        return isSame ? std::optional<Value>(std::in_place, valueOf(selected_[0])) : std::nullopt;
    }

    std::function<bool()> forAll(const std::function<bool(const Joint&)>& test) const {
        return [this, test] { return common(test) == true; };
    }
    std::function<bool()> forAll(Type type) const {
        return forAll([type](const Joint& joint) { return joint.type == type; });
    }

    void change(const QString& name, const std::function<void(Joint&, Index)>& how) {
        Commands(document_).changeJoints(tr("Change %1").arg(name), how);
        refresh();
    }

    void addTitle() {
        QLabel* title = addHeading({});
        QLabel* shapes = plainLabel();
        shapes->setAccessibleName(tr("What the joint joins"));
        addRow(tr("Joins"), {shapes}, [this] { return selected_.size() == 1; });
        onRefresh([=, this] {
            if (selected_.size() != 1)
                return title->setText(tr("%1 joints").arg(selected_.size()));
            const auto [a, b] = document_.shown().joined()[selected_[0]];
            const std::vector<Shape>& all = document_.scene().shapes;
            title->setText(displayName(jointAt(selected_[0]).type));
            shapes->setText(b ? tr("%1 and %2").arg(labelOf(all[a]), labelOf(all[*b]))
                              : tr("%1 and the world").arg(labelOf(all[a])));
        });
    }

    QComboBox* choice(const QString& name, const QStringList& choices,
                      const std::function<int(const Joint&)>& get,
                      const std::function<void(Joint&, Index, int)>& set) {
        QComboBox* box = makeComboBox(name, choices);
        box->setPlaceholderText(tr("Mixed"));
        box->setToolTip(name);
        onRefresh([=, this] { box->setCurrentIndex(common(get).value_or(-1)); });
        connect(box, &QComboBox::activated, this, [=, this](int chosen) {
            change(name, [&](Joint& joint, Index index) { set(joint, index, chosen); });
        });
        return box;
    }

    QComboBox* type() {
        return choice(
            tr("Type of joint"), displayNames<Type>(),
            [](const Joint& joint) { return static_cast<int>(joint.type); },
            [this](Joint& joint, Index index, int chosen) {
                joint = withType(joint, document_.shown().joined()[index], document_.scene().shapes,
                                 static_cast<Type>(chosen));
            });
    }

    TextField* id() {
        auto* field = new TextField(tr("Id of the joint"));
        onRefresh([=, this] { field->display(toQt(common(&Joint::id).value_or(""))); });
        connect(field, &TextField::committed, this, [this](const QString& text) {
            change(tr("Id"), [&](Joint& joint, Index) { joint.id = text.toStdString(); });
        });
        return field;
    }

    /// A field without a placeholder cannot be cleared.
    NumberField* number(const QString& name, Dimension dimension,
                        const std::function<Number(const Joint&)>& get,
                        const std::function<void(Joint&, Number)>& set, const QString& placeholder = {}) {
        auto* field = new NumberField(name);
        field->setToolTip(name);
        onRefresh([=, this] {
            fitToScene(*field, dimension, document_.settings());
            const std::optional<Number> value = common(get);
            field->display(value.value_or(std::nullopt), value ? placeholder : QString());
        });
        const auto commit = [=, this](Number value) {
            change(name, [&](Joint& joint, Index) { set(joint, value); });
        };
        connect(field, &NumberField::edited, this, commit);
        if (!placeholder.isEmpty())
            connect(field, &NumberField::cleared, this, [commit] { commit(std::nullopt); });
        return field;
    }

    NumberField* member(const QString& name, Dimension dimension, double Joint::*at) {
        return number(name, dimension, at, [at](Joint& joint, Number value) { joint.*at = *value; });
    }

    /// The first selected joint, with its ends where they are shown.
    Joint firstShown() const {
        return document_.shown().seenJoint(document_.scene(), selected_[0]).value_or(jointAt(selected_[0]));
    }

    NumberField* end(const QString& name, std::optional<Vec2> Joint::*at, int axis) {
        return number(
            name, Dimension::Length, [=, this](const Joint&) { return along(*(firstShown().*at), axis); },
            [=, this](Joint& joint, Number value) {
                Joint shown = firstShown();
                (axis == 0 ? (shown.*at)->x : (shown.*at)->y) = *value;
                moveEnd(document_, joint, firstShown(), document_.shown().joined()[selected_[0]],
                        at == &Joint::from, *(shown.*at));
            });
    }

    QCheckBox* check(const QString& name, const QString& toolTip,
                     const std::function<bool(const Joint&)>& get, const std::function<void(bool)>& set) {
        QCheckBox* box = makeCheckBox(name, toolTip);
        onRefresh([=, this] { showCheck(*box, common(get)); });
        connect(box, &QCheckBox::clicked, this, set);
        return box;
    }

    QCheckBox* pushOnly() {
        return check(tr("Only pushes"), tr("It lets go once it has its length, as a plunger does."),
                     &Joint::pushOnly, [this](bool on) {
                         change(tr("Only pushes"), [&](Joint& joint, Index) { joint.pushOnly = on; });
                     });
    }

    QCheckBox* motor(const std::function<bool(const Joint&)>& hasMotor) {
        return check(tr("Motor"), tr("It turns the hinge, as far as its torque allows."), hasMotor,
                     [this](bool on) {
                         const std::vector<Motor> usual = usualMotors(document_.scene());
                         change(tr("Motor"), [&](Joint& joint, Index index) {
                             joint.motor = !on ? Rare<Motor>() : joint.motor ? joint.motor : usual[index];
                         });
                     });
    }

    NumberField* limit(const QString& name, std::size_t which) {
        return number(
            name, Dimension::Angle,
            [=](const Joint& joint) { return joint.limits ? Number((*joint.limits)[which]) : std::nullopt; },
            [=](Joint& joint, Number value) {
                // The first limit that is typed has its mirror image for the other.
                std::array limits = joint.limits.value_or(
                    std::array{-std::abs(value.value_or(0)), std::abs(value.value_or(0))});
                limits[which] = value.value_or(0);
                joint.limits = value ? std::optional(limits) : std::nullopt;
            },
            tr("None"));
    }

    static void changeMotor(Joint& joint, const std::function<void(Motor&)>& how) {
        Motor motor = *joint.motor;
        how(motor);
        joint.motor = std::move(motor);
    }

    NumberField* ofMotor(const QString& name, Dimension dimension, double Motor::*at) {
        return number(
            name, dimension,
            [at](const Joint& joint) { return joint.motor ? Number((*joint.motor).*at) : std::nullopt; },
            [at](Joint& joint, Number value) {
                changeMotor(joint, [&](Motor& motor) { motor.*at = *value; });
            });
    }

    QComboBox* key(const QString& name, std::string Motor::*at) {
        return choice(
            name, keyChoices(),
            [at](const Joint& joint) { return choiceOfKey(joint.motor ? (*joint.motor).*at : ""); },
            [at](Joint& joint, Index, int chosen) {
                changeMotor(joint, [&](Motor& motor) { motor.*at = keyOfChoice(chosen); });
            });
    }

    void addHinge() {
        addRow(tr("Limits"),
               {limit(tr("Lower limit, from the drawn pose"), 0),
                limit(tr("Upper limit, from the drawn pose"), 1)},
               forAll(Type::Hinge));
        const std::function<bool(const Joint&)> hasMotor = [](const Joint& joint) {
            return bool(joint.motor);
        };
        addRow("", {motor(hasMotor)}, forAll(Type::Hinge));
        addRow(tr("Spin"), {ofMotor(tr("Spin of the motor"), Dimension::Spin, &Motor::spin)},
               forAll(hasMotor));
        addRow(tr("Torque"), {ofMotor(tr("Torque of the motor"), Dimension::Torque, &Motor::torque)},
               forAll(hasMotor));
        addRow(tr("Key"), {key(tr("Key that runs the motor"), &Motor::key)}, forAll(hasMotor));
        addRow(tr("Reverse key"), {key(tr("Key that runs the motor backward"), &Motor::reverseKey)},
               forAll(hasMotor));
    }

    Document& document_;
    std::vector<Index> selected_; ///< As of the last refresh.
};

} // namespace

QWidget* makeJointForm(Document& document) {
    return new JointForm(document);
}

} // namespace carom
