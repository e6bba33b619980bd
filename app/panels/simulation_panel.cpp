#include "editing/body_edits.h"
#include "editing/scaling.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "scene/sides.h"

#include <QStandardItemModel>

namespace carom {
namespace {

class SimulationForm : public SettingsForm {
    Q_DECLARE_TR_FUNCTIONS(SimulationForm)
public:
    SimulationForm(Document& edited, Preferences& preferences) : SettingsForm(edited) {
        addGravity();
        addNumber(Parameter::Restitution)
            ->setMeaning(tr("From 0, where a hit gives no bounce, to 1, where it loses no energy."));
        addNumber(Parameter::Friction)
            ->setMeaning(tr("Coulomb's coefficient. With it, shapes grip, spin and roll."));
        addRow(tr("Edges"), {edgeMode(tr("All sides"), {allSides.begin(), allSides.end()})},
               [this] { return !document.settings().yUp; });
        // How a game loop would do it is no question for a physics lesson, unless the scene has chosen one.
        const auto isOfLoops = [this] {
            return !document.shown().needsBodyEngine() &&
                   (!document.settings().yUp || document.settings().simulation.bounce != BounceMode::Exact);
        };
        addRow(tr("Bounce"), {bounceMode(), compare(preferences)}, isOfLoops);
        addInput();
        addFold("simulation");
        addRare();
        addRow({}, {check(
                       tr("Balls collide with each other"),
                       [](const Settings& s) { return s.simulation.ballCollisions; },
                       [](Settings& s, bool on) { s.simulation.ballCollisions = on; })});
        addEdges();
        addEmitter();
        addBallsOnlyNote();
        // Some rows depend on whether a shape is a body, or has its own friction or a pocket, so edits of
        // shapes refresh the form too.
        connect(&document, &Document::changed, this, [this](const Changes& changes) {
            if (!changes.shapes && !changes.list)
                return;
            const bool hasSpecial =
                !document.shown().specialShapes().empty() || document.shown().needsBodyEngine();
            if (std::exchange(hadSpecial_, hasSpecial) || hasSpecial)
                refresh();
        });
    }

private:
    void addBallsOnlyNote() {
        QLabel* note = plainLabel(tr("Other modes, table drag and periodic sides need all free shapes to be "
                                     "plain balls, without joints."));
        note->setAccessibleName(tr("Why some settings are off"));
        note->setForegroundRole(QPalette::PlaceholderText);
        addRow({}, {note}, [this] { return document.shown().needsBodyEngine(); });
    }

    /// Disables a control while the scene has bodies or joints.
    void keepForBalls(QWidget* control) {
        onRefresh([=, this] { control->setEnabled(!document.shown().needsBodyEngine()); });
    }

    /// Disables one of a combo box's choices while the scene has bodies or joints.
    template <class Enum>
    void keepForBalls(QComboBox* box, Enum choice) {
        QStandardItem* item = static_cast<QStandardItemModel*>(box->model())->item(static_cast<int>(choice));
        onRefresh([=, this] { item->setEnabled(!document.shown().needsBodyEngine()); });
    }

    QComboBox* bounceMode() {
        QComboBox* box = choice(
            tr("Bounce mode"), displayNames<BounceMode>(),
            [](const Settings& s) { return static_cast<int>(s.simulation.bounce); },
            [](Settings& s, int mode) { s.simulation.bounce = static_cast<BounceMode>(mode); });
        explain(
            box,
            {tr("Finds the very instant of each hit, even between two frames. The ball is on the true path, "
                "and on time."),
             tr("Moves a whole frame, then goes back to where the ball touched. It is on the true path, but "
                "a little late."),
             tr("Moves a whole frame, then pushes the ball straight back out. It leaves the true path.")});
        keepForBalls(box, BounceMode::Contact);
        keepForBalls(box, BounceMode::Clamp);
        return box;
    }

    QCheckBox* compare(Preferences& preferences) {
        QCheckBox* box = makeCheckBox(tr("Compare"), tr("Shows the other two bounce modes as ghosts."));
        box->setChecked(preferences.options().compare);
        keepForBalls(box);
        connect(box, &QCheckBox::clicked, this,
                [&preferences](bool on) { preferences.set(&Options::compare, on); });
        connect(&preferences, &Preferences::changed, box,
                [box, &preferences] { box->setChecked(preferences.options().compare); });
        return box;
    }

    void addGravity() {
        const auto isOn = [](const Settings& s) { return s.simulation.gravity != Vec2{}; };
        QCheckBox* box = check(tr("Gravity"), isOn, [this](Settings& s, bool on) {
            s.simulation.gravity = on ? Vec2{0, usualGravity(s)} : Vec2{};
            if (on && lastGravity_ && lastGravity_->second == s.world)
                s.simulation.gravity = lastGravity_->first;
        });
        onRefresh([=, this] {
            if (isOn(document.settings()))
                lastGravity_ = {document.settings().simulation.gravity, document.settings().world};
        });
        connect(&document, &Document::loaded, this, [this] {
            lastGravity_.reset();
            refresh();
        });
        NumberField* strength = field(Parameter::Gravity);
        strength->setPrefix("g");
        addRow({}, {box, strength});
    }

    void addRare() {
        addPair(tr("Gravity"), Parameter::GravityX);
        addNumber(Parameter::TangentialRestitution)
            ->setMeaning(tr("At 0 a hit ends the slip, and at 1 it reverses it, as a superball does."));
        NumberField* rolling = addNumber(Parameter::RollingResistance);
        rolling->setMeaning(tr("With it, balls roll to rest and heaps stand."));
        rolling->setStep(0.01);
        NumberField* drag =
            addNumber(Parameter::Drag, [this] { return document.settings().simulation.gravity == Vec2{}; });
        drag->setMeaning(
            tr("Slows each ball at a constant rate until it stops, as on a table seen from above."));
        keepForBalls(drag);
        addNumber(Parameter::Fps);
    }

    void addInput() {
        QPushButton* clear = makeButton(tr("Clear"), tr("Clear the recorded input"));
        connect(clear, &QPushButton::clicked, this,
                [this] { change(tr("Recorded input"), [](Settings& settings) { settings.input.clear(); }); });
        const auto hasInput = [this] { return !document.settings().input.empty(); };
        addHeading(tr("Recorded input"), hasInput);
        QLabel* steps = plainLabel({}, false);
        onRefresh([=, this] { steps->setText(QString::number(document.settings().input.size())); });
        addRow(tr("Steps"), {steps, clear}, hasInput);
    }

    TextField* seed() {
        auto* field = new TextField(tr("Seed"));
        field->setToolTip(tr("Seed"));
        onRefresh([=, this] { field->display(QString::number(document.settings().simulation.seed)); });
        connect(field, &TextField::committed, this, [this](const QString& text) {
            bool whole = false;
            const std::int64_t value = text.toLongLong(&whole);
            if (whole)
                change(tr("Seed"), [&](Settings& settings) { settings.simulation.seed = value; });
            else
                emit document.refused(tr("The seed must be a whole number."));
        });
        return field;
    }

    static void explain(QComboBox* box, const QStringList& tips) {
        for (int i = 0; i < tips.size(); ++i)
            box->setItemData(i, tips[i], Qt::ToolTipRole);
    }

    QComboBox* edgeMode(const QString& name, const QList<Side>& sides) {
        const auto get = [sides](const Settings& s) {
            const Edges& edges = s.simulation.edges;
            const bool same = std::all_of(sides.begin(), sides.end(),
                                          [&](Side side) { return edges[side] == edges[sides[0]]; });
            return same ? static_cast<int>(edges[sides[0]]) : -1;
        };
        QComboBox* box = choice(name, displayNames<EdgeMode>(), get, [sides](Settings& s, int mode) {
            for (const Side side : sides)
                setEdgeMode(s.simulation.edges, side, static_cast<EdgeMode>(mode));
            fitEmitterToWorld(s);
        });
        box->setToolTip(name);
        explain(box, {tr("The shape bounces off."),
                      tr("Once wholly out, the shape comes in at the opposite side."),
                      tr("Opposite sides are joined, and balls collide across the seam."),
                      tr("Once wholly out, the shape is deleted."),
                      tr("Once wholly out, the shape restarts at the emitter."), tr("The shape flies on.")});
        keepForBalls(box, EdgeMode::Periodic);
        return box;
    }

    void addEdges() {
        addHeading(tr("Edges"));
        for (const Side side : allSides)
            addRow(displayName(side), {edgeMode(displayName(side), {side})});
        addRow(tr("Restitution"), {field(Parameter::SideRestitution, tr("Default"))}, [this] {
            return std::ranges::count(document.settings().simulation.edges.modes, EdgeMode::Bounce) > 0;
        });
    }

    void addEmitter() {
        const auto isUsed = [this] { return usesEmitter(document.scene(), document.shown()); };
        addHeading(tr("Emitter"), isUsed)
            ->setToolTip(
                tr("Where free shapes restart, after a side set to Respawn or a pocket has taken them."));
        addPair(tr("Position"), Parameter::EmitterX, isUsed);
        addPair(tr("Velocity x"), Parameter::FromVx, isUsed, {}, {QString(), tr("to")});
        addPair(tr("Velocity y"), Parameter::FromVy, isUsed, {}, {QString(), tr("to")});
        addRow(tr("Seed"), {seed()}, isUsed);
    }

    /// What the switch turns on again, as long as the world is the same.
    std::optional<std::pair<Vec2, World>> lastGravity_;
    bool hadSpecial_ = false;
};

} // namespace

QWidget* makeSimulationPanel(Document& document, Preferences& preferences) {
    return scrolling(new SimulationForm(document, preferences));
}

} // namespace carom
