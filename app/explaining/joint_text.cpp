// The Explain panel's text for a joint, a string that goes taut, and a hit that sticks.
#include "explaining/event_lines.h"

namespace carom {
namespace {

class JointEventText : EventLines {
    Q_DECLARE_TR_FUNCTIONS(JointEventText)

public:
    using EventLines::EventLines;

    std::vector<ExplanationLine> lines() && {
        const Hit hit = seenHit();
        hit.sticks ? explainSticking(hit) : explainTaut(hit);
        return std::move(written);
    }

private:
    void addMasses(const Hit& hit) {
        const QString mass = amount(hit.a.mass, Dimension::Mass);
        add(Kind::Formula, hit.b.isFree() ? tr("masses m₁ and m₂") : tr("mass m"),
            hit.b.isFree() ? mass + ", " + amount(hit.b.mass, Dimension::Mass) : mass);
    }

    void explainTaut(const Hit& hit) {
        add(Kind::Verdict, hit.b.isFree()
                               ? tr("The string between %1 and %2 goes taut at %3.")
                                     .arg(nameOf(event.ball), partner(), when())
                               : tr("The string of %1 goes taut at %2.").arg(nameOf(event.ball), when()));
        addWhen();
        if (!hit.isAlone())
            addOthersNote();
        add(Kind::Heading, tr("The jerk acts along the string only"));
        addMasses(hit);
        add(Kind::Formula, tr("speed u at which its ends part"),
            amount(hit.closingSpeed(), Dimension::Speed));
        add(Kind::Formula, tr("the string's restitution e"), figureText(hit.restitution, 1));
        if (hit.followsFormula() && (hit.b.isFree() || hit.hasRigidBody()))
            add(Kind::Formula,
                hit.hasRigidBody() ? tr("m = 1 / Σ (1/m + (r×n)²/I)") : tr("reduced m = m₁m₂ / (m₁ + m₂)"),
                amount(hit.effectiveMass(), Dimension::Mass));
        add(Kind::Formula, hit.followsFormula() ? tr("impulse = (1 + e)·m·u") : tr("impulse"),
            amount(hit.impulse, Dimension::Momentum));
        add(Kind::Formula,
            hit.followsFormula() && hit.workDone() == 0 ? tr("energy lost = ½·m·u²·(1 − e²)")
                                                        : tr("energy lost"),
            amount(hit.energyLost(), Dimension::Energy));
        const double speeds = length(hit.a.before) + length(hit.b.before);
        addTable(tr("Velocity (%1)").arg(unitOf(Dimension::Speed)));
        for (const Party& party : partiesOf(hit)) {
            const Vec2 before = hit.split(party.body.before);
            const Vec2 after = hit.split(party.body.after);
            addRow(tr("%1 along the string").arg(party.name), before.x, after.x, speeds);
            addRow(tr("%1 across it").arg(party.name), before.y, after.y, speeds, Dimension::VelocityY);
        }
        const double energy = hit.kineticEnergy(When::Before).total();
        addRow(withUnit(tr("kinetic energy"), Dimension::Energy), energy,
               hit.kineticEnergy(When::After).total(), energy);
    }

    void explainSticking(const Hit& hit) {
        using enum When;
        add(Kind::Verdict, tr("%1 hits %2 at %3, and sticks.").arg(nameOf(event.ball), partner(), when()));
        addWhen();
        addMasses(hit);
        const TravelAndSpin energy = hit.kineticEnergy(Before);
        if (hit.b.isFree())
            addMomenta(hit);
        else
            add(Kind::Note, tr("No hit can move what it sticks to, so that takes up all of its momentum."));
        addParts(tr("Kinetic energy"), Dimension::Energy, energy, hit.kineticEnergy(After), energy.total());
        const double lost = energy.total() - hit.kineticEnergy(After).total();
        if (lost > 0)
            add(Kind::Formula, tr("share of it lost"), figureText(100 * lost / energy.total(), 100) + " %");
    }

    /// The fixed point about which the two swing, if their only joint is a hinge, a rod or a string on it.
    std::optional<Vec2> pivot() const {
        std::vector<JointState> own = frame.joints;
        const JoinedShapes pair{event.ball, event.other};
        std::erase_if(own, [&](const JointState& joint) {
            return joint.joint == event.joint || !(pair.has(joint.a) || pair.has(joint.b.value_or(joint.a)));
        });
        if (own.size() != 1 || own[0].type == Joint::Type::Spring || own[0].type == Joint::Type::Weld ||
            own[0].type == Joint::Type::Rail)
            return std::nullopt;
        const bool isMountA = !pair.has(own[0].a);
        const std::optional<Index> mount = isMountA ? own[0].a : own[0].b;
        if (mount && bodyTypeOf(frame.scene->shapes[*mount]) != BodyType::Fixed)
            return std::nullopt;
        return isMountA ? own[0].from : own[0].to;
    }

    void addMomenta(const Hit& hit) {
        using enum When;
        const double scale = length(hit.a.momentum(Before)) + length(hit.b.momentum(Before));
        const std::optional<Vec2> mount = hit.isAlone() ? std::nullopt : pivot();
        add(Kind::Heading, tr("They go on as one body"));
        if (mount) {
            add(Kind::Note, tr("The joint changes their momentum, but has no moment about its mount."));
        } else {
            if (!hit.isAlone())
                addOthersNote();
            add(Kind::Formula,
                withUnit(hit.isAlone() ? tr("v = (m₁v₁ + m₂v₂) / (m₁ + m₂)")
                                       : tr("velocity of their centre of mass"),
                         Dimension::Speed),
                vectorText(hit.momentum(After) / (hit.a.mass + hit.b.mass)));
            addTable(tr("Momentum (%1)").arg(unitOf(Dimension::Momentum)));
            addRow("x", hit.momentum(Before).x, hit.momentum(After).x, scale);
            addRow("y", hit.momentum(Before).y, hit.momentum(After).y, scale, Dimension::MomentumY);
        }
        const Vec2 about = mount.value_or(hit.centreOfMass());
        const double turning = scale * (hit.a.reach + hit.b.reach);
        if (!mount && std::abs(hit.angularMomentumAbout(about, Before).total()) <= 1e-9 * turning)
            return;
        add(Kind::Heading, mount ? tr("Angular momentum about the mount")
                                 : tr("Angular momentum about their centre of mass"));
        addParts({}, Dimension::AngularMomentum, hit.angularMomentumAbout(about, Before),
                 hit.angularMomentumAbout(about, After), turning);
        add(Kind::Formula, tr("their common spin"),
            amount(std::abs(hit.a.spinAfter) <= 1e-10 * turning / (hit.a.inertia + hit.b.inertia)
                       ? 0
                       : hit.a.spinAfter,
                   Dimension::Spin));
    }

    void addOthersNote() {
        add(Kind::Note,
            tr("Other joints or contacts act at the same instant, and the velocities include them."));
    }
};

} // namespace

std::vector<ExplanationLine> explainJointEvent(const ExplainedEvent& explained, const Frame& frame,
                                               const Scene& names, const Axes& axes) {
    return JointEventText(explained, frame, names, axes).lines();
}

std::vector<ExplanationLine> explainJoint(const Scene& scene, const ShownScene& shown, Index index,
                                          const Frame* frame) {
    using Kind = ExplanationLine::Kind;
    const std::optional<Joint> joint = shown.seenJoint(scene, index);
    const Joint& drawn = scene.settings.joints[index];
    std::vector<ExplanationLine> lines{{Kind::Verdict, meaningOf(drawn.type)}};
    if (!joint || !hasLength(joint->type))
        return lines;
    const auto add = [&](const QString& words, double value, Dimension dimension, double scale = 0) {
        lines.push_back({Kind::Formula, words,
                         figureText(value, scale) + " " + unitText(dimension, axesOf(scene.settings))});
    };
    const double span = length(*joint->to - *joint->from);
    add(Ui::tr("its length L"), *joint->length, Dimension::Length);
    if (joint->type != Joint::Type::Rod)
        add(Ui::tr("distance d between its ends"), span, Dimension::Length);
    if (joint->type == Joint::Type::Spring) {
        const double stretch = stretchOf(*joint);
        const double k = joint->stiffness;
        add(Ui::tr("stiffness k"), k, Dimension::Stiffness);
        add(Ui::tr("stretch x = d − L"), stretch, Dimension::Length, span);
        add(Ui::tr("force = k·x"), k * stretch, Dimension::Force, k * span);
        add(Ui::tr("energy = ½·k·x²"), elasticEnergyOf(*joint), Dimension::Energy, 1e-10 * k * square(span));
    }
    for (const JointState& state : frame ? std::span(frame->joints) : std::span<const JointState>())
        if (!state.isStuck && frame->scene->settings.joints[state.joint].id == drawn.id &&
            (joint->type != Joint::Type::Spring || joint->damping > 0))
            add(Ui::tr("tension, positive if it pulls"), state.tension, Dimension::Force);
    return lines;
}

} // namespace carom
