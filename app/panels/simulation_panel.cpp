#include "editing/scaling.h"
#include "panels/form.h"
#include "panels/panels.h"
#include "scene/sides.h"

#include <QStandardItemModel>

namespace carom {
namespace {

/// Returns the emitter to edit. If the scene uses the default one, that is first stored in `settings`.
Emitter& ownEmitter(Settings& settings) {
    return *(settings.simulation.emitter = emitterOf(settings));
}

class SimulationForm : public SettingsForm {
    Q_DECLARE_TR_FUNCTIONS(SimulationForm)
public:
    SimulationForm(Document& edited, Preferences& preferences, const std::function<void(int)>& addBalls)
        : SettingsForm(edited) {
        addRow(tr("Bounce"), {bounceMode(), compare(preferences)});
        addBallsOnlyNote();
        addRow(tr("Gravity"), {number(tr("Gravity x"), Dimension::Acceleration,
                                      [](Settings& s) { return &s.simulation.gravity.x; }),
                               number(tr("Gravity y"), Dimension::Acceleration,
                                      [](Settings& s) { return &s.simulation.gravity.y; })});
        NumberField* restitution =
            number(tr("Restitution"), Dimension::None, [](Settings& s) { return &s.simulation.restitution; });
        restitution->setStep(0.1);
        addRow(tr("Restitution"), {restitution});
        addFriction();
        NumberField* fps =
            number(tr("Frames a second"), Dimension::None, [](Settings& s) { return &s.simulation.fps; });
        onRefresh([fps] { fps->setUnit("fps"); });
        addRow(tr("Frame rate"), {fps});
        addRow({}, {check(
                       tr("Balls collide with each other"),
                       [](const Settings& s) { return s.simulation.ballCollisions; },
                       [](Settings& s, bool on) { s.simulation.ballCollisions = on; })});
        addEdges();
        addEmitter();
        addInput();
        addRandomBalls(addBalls);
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
        explain(box, {tr("Follows the true path, and handles each hit at its own instant."),
                      tr("Moves a whole frame, then goes back along the path to the side that was passed. "
                         "Files call it “contact”."),
                      tr("Moves a whole frame, then pushes the ball straight back onto the side. Files call "
                         "it “clamp”.")});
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

    NumberField* share(const QString& name, const QString& tip, double SimulationSettings::*member,
                       double step) {
        NumberField* field =
            number(name, Dimension::None, [member](Settings& s) { return &(s.simulation.*member); });
        field->setStep(step);
        field->setToolTip(tip);
        return field;
    }

    void addFriction() {
        addRow(tr("Friction"),
               {share(tr("Friction"), tr("Coulomb's coefficient. With it, shapes grip, spin and roll."),
                      &SimulationSettings::friction, 0.1)});
        const auto matters = [this] {
            return isRough(document.scene(), document.shown()) ||
                   document.settings().simulation.tangentialRestitution > 0;
        };
        addRow(tr("Tangential\nrestitution"),
               {share(tr("Tangential restitution"),
                      tr("Tangential restitution: at 0 a hit ends the slip, and at 1 it reverses it, as a "
                         "superball does."),
                      &SimulationSettings::tangentialRestitution, 0.1)},
               matters);
        addRow(tr("Rolling\nresistance"),
               {share(tr("Rolling resistance"),
                      tr("Rolling resistance: with it, balls roll to rest and heaps stand."),
                      &SimulationSettings::rollingResistance, 0.01)},
               matters);
        NumberField* drag =
            number(tr("Table drag"), Dimension::Acceleration, [](Settings& s) { return &s.simulation.drag; });
        drag->setToolTip(
            tr("Slows each ball at a constant rate until it stops, as on a table seen from above."));
        keepForBalls(drag);
        addRow(tr("Table drag"), {drag}, [this] { return document.settings().simulation.gravity == Vec2{}; });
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
        addRow(tr("All sides"), {edgeMode(tr("All sides"), {allSides.begin(), allSides.end()})});
        const auto one = [this](Side side) { return edgeMode(displayName(side), {side}); };
        addRow(tr("Left, right"), {one(Side::Left), one(Side::Right)});
        addRow(tr("Top, bottom"), {one(Side::Top), one(Side::Bottom)});
        addRow(tr("Restitution"),
               {optionalNumber(tr("Restitution of the sides"), tr("Scene's"),
                               [](Settings& s) { return &s.simulation.sideRestitution; })},
               [this] {
                   return std::ranges::count(document.settings().simulation.edges.modes, EdgeMode::Bounce) >
                          0;
               });
    }

    void addEmitter() {
        const auto isUsed = [this] { return usesEmitter(document.scene(), document.shown()); };
        addHeading(tr("Emitter"), isUsed)
            ->setToolTip(
                tr("Where free shapes restart, after a side set to Respawn or a pocket has taken them."));
        addRow(tr("Position"),
               {number(tr("Emitter x"), Dimension::Length,
                       [](Settings& s) { return &ownEmitter(s).position.x; }),
                number(tr("Emitter y"), Dimension::Length,
                       [](Settings& s) { return &ownEmitter(s).position.y; })},
               isUsed);
        addRow(tr("vx range"),
               {number(tr("Lowest vx"), Dimension::Speed, [](Settings& s) { return &ownEmitter(s).vx[0]; }),
                number(tr("Highest vx"), Dimension::Speed, [](Settings& s) { return &ownEmitter(s).vx[1]; })},
               isUsed);
        addRow(tr("vy range"),
               {number(tr("Lowest vy"), Dimension::Speed, [](Settings& s) { return &ownEmitter(s).vy[0]; }),
                number(tr("Highest vy"), Dimension::Speed, [](Settings& s) { return &ownEmitter(s).vy[1]; })},
               isUsed);
        addRow(tr("Seed"), {seed()}, isUsed);
    }

    void addRandomBalls(const std::function<void(int)>& addBalls) {
        auto* field = new NumberField(tr("Number of random balls"));
        field->display(ballCount_);
        connect(field, &NumberField::edited, this, [this, field](double value) {
            ballCount_ = static_cast<int>(std::clamp(value, 1.0, 1e6));
            field->display(ballCount_);
        });
        QPushButton* button = makeButton(tr("Add"), tr("Add random balls"));
        connect(button, &QPushButton::clicked, this, [this, addBalls] { addBalls(ballCount_); });
        addHeading(tr("Random balls"));
        addRow(tr("Number"), {field, button});
    }

    int ballCount_ = 20;
    bool hadSpecial_ = false;
};

} // namespace

QWidget* makeSimulationPanel(Document& document, Preferences& preferences,
                             const std::function<void(int)>& addBalls) {
    return scrolling(new SimulationForm(document, preferences, addBalls));
}

} // namespace carom
