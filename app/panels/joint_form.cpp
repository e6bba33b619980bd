// The form that the Properties panel shows while only joints are selected.
#include "document/commands.h"
#include "document/joint_queries.h"
#include "editing/usual_joints.h"
#include "panels/form.h"

namespace carom {
namespace {

class JointForm : public ParameterForm {
    Q_DECLARE_TR_FUNCTIONS(JointForm)

    using Type = Joint::Type;

public:
    explicit JointForm(Document& edited) : ParameterForm(edited, Of::Joints) {
        onRefresh([this] { selected_ = selectedJoints(document); });
        addTitle();
        addRow(tr("Type"), {type()});
        const auto isLone = [this] { return selected_.size() == 1; };
        const std::function<bool()> spans = forAll([](const Joint& joint) { return hasLength(joint.type); });
        const std::function<bool()> isSpring = forAll(Type::Spring);
        for (const bool ofSpring : {false, true}) {
            NumberField* length = field(Parameter::Length);
            length->setAccessibleName(tr("Length of the joint"));
            length->setMeaning(ofSpring ? tr("Its length without a load. To compress the spring, make this "
                                             "longer than it is drawn.")
                                        : QString());
            addRow(ofSpring ? tr("Rest length") : tr("Length"), {length},
                   [=] { return spans() && isSpring() == ofSpring; });
        }
        addNumber(Parameter::Restitution, forAll(Type::String))
            ->setAccessibleName(tr("Restitution of the string"));
        addNumber(Parameter::Stiffness, forAll(Type::Spring));
        addNumber(Parameter::Damping, forAll(Type::Spring));
        addRow("", {pushOnly()}, forAll(Type::Spring));
        addRow(tr("Direction"), {field(Parameter::Direction)}, forAll(Type::Rail));
        addHinge();
        addFold("joint");
        addRow(tr("From"), {end(tr("From x"), &Joint::from, 0), end(tr("From y"), &Joint::from, 1)}, isLone);
        addRow(tr("To"), {end(tr("To x"), &Joint::to, 0), end(tr("To y"), &Joint::to, 1)},
               [=] { return isLone() && spans(); });
        addRow(tr("Id"), {id()}, isLone);
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            if (!document.selection().joints().empty() &&
                (changes.selection || changes.settings || changes.shapes || changes.moment))
                refresh();
        });
    }

private:
    Joint jointAt(Index index) const { return filledJoint(document, index); }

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
        Commands(document).changeJoints(tr("Change %1").arg(name), selected_, how);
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
            const auto [a, b] = document.shown().joined()[selected_[0]];
            const std::vector<Shape>& all = document.scene().shapes;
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
                joint = withType(joint, document.shown().joined()[index], document.scene().shapes,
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

    /// The first selected joint, with its ends where they are shown.
    Joint firstShown() const {
        return document.shown().seenJoint(document.scene(), selected_[0]).value_or(jointAt(selected_[0]));
    }

    NumberField* end(const QString& name, std::optional<Vec2> Joint::*at, int axis) {
        auto* field = new NumberField(name);
        field->setPrefix(axis == 0 ? "x" : "y");
        onRefresh([=, this] {
            fitToScene(*field, axis == 0 ? Dimension::X : Dimension::Y, document.settings());
            if (selected_.size() == 1)
                field->display(along(*(firstShown().*at), axis));
        });
        connect(field, &NumberField::edited, this, [=, this](double value) {
            change(name, [&](Joint& joint, Index index) {
                Vec2 point = *(firstShown().*at);
                (axis == 0 ? point.x : point.y) = value;
                moveEnd(document, joint, firstShown(), document.shown().joined()[index], at == &Joint::from,
                        point);
            });
        });
        return field;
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
                         const std::vector<Motor> usual = usualMotors(document.scene());
                         change(tr("Motor"), [&](Joint& joint, Index index) {
                             joint.motor = !on ? Rare<Motor>() : joint.motor ? joint.motor : usual[index];
                         });
                     });
    }

    static void changeMotor(Joint& joint, const std::function<void(Motor&)>& how) {
        Motor motor = *joint.motor;
        how(motor);
        joint.motor = std::move(motor);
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
        // With y up, angles count the other way, so the file's lower limit is the user's upper one.
        for (const bool yUp : {false, true}) {
            const auto when = [=, this] { return document.settings().yUp == yUp && forAll(Type::Hinge)(); };
            for (const Parameter shown : {Parameter::LowLimit, Parameter::HighLimit}) {
                NumberField* limit =
                    field((shown == Parameter::LowLimit) != yUp ? Parameter::LowLimit : Parameter::HighLimit,
                          tr("None"));
                limit->setAccessibleName(displayName(shown));
                limit->setMeaning(tr("It counts from the drawn pose."));
                addRow(displayName(shown), {limit}, when);
            }
        }
        const std::function<bool(const Joint&)> hasMotor = [](const Joint& joint) {
            return bool(joint.motor);
        };
        addRow("", {motor(hasMotor)}, forAll(Type::Hinge));
        addNumber(Parameter::MotorSpin, forAll(hasMotor));
        addNumber(Parameter::Torque, forAll(hasMotor));
        addRow(tr("Key"), {key(tr("Key that runs the motor"), &Motor::key)}, forAll(hasMotor));
        addRow(tr("Reverse key"), {key(tr("Key that runs the motor backward"), &Motor::reverseKey)},
               forAll(hasMotor));
    }

    std::vector<Index> selected_; ///< As of the last refresh.
};

} // namespace

QWidget* makeJointForm(Document& document) {
    return new JointForm(document);
}

} // namespace carom
