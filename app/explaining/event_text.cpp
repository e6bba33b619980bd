// Chooses the Explain panel's text for an event, and writes that of a hit in two dimensions.
#include "explaining/event_lines.h"

namespace carom {
namespace {

class EventText : EventLines {
    Q_DECLARE_TR_FUNCTIONS(EventText)

public:
    using EventLines::EventLines;

    std::vector<ExplanationLine> lines() && {
        explainHit(seenHit());
        return std::move(written);
    }

private:
    void explainHit(const Hit& hit) {
        const QString ball = nameOf(event.ball);
        const bool isBatted = isStruck(event);
        add(Kind::Verdict,
            tr("%1 hits %2 at %3.").arg(isBatted ? partner() : ball, isBatted ? ball : partner(), when()));
        addWhen();
        // A ball's contact point and lever arm follow from the normal, so its hit goes straight to the
        // velocities.
        if (hit.hasRigidBody()) {
            addLevers(hit);
        } else {
            const QString mass = amount(hit.a.mass, Dimension::Mass);
            add(Kind::Formula, hit.b.isFree() ? tr("masses m₁ and m₂") : tr("mass m"),
                hit.b.isFree() ? mass + ", " + amount(hit.b.mass, Dimension::Mass) : mass);
            add(Kind::Formula, hit.b.isFree() ? tr("normal") : tr("normal, into the surface"),
                vectorText(hit.normal));
            addBeforeAndAfter(hit);
        }
        addNormalImpulse(hit);
        if (hit.frictionImpulse != 0)
            addFriction(hit);
        addEnergy(hit);
        if (hit.hasRigidBody())
            addBeforeAndAfter(hit);
        if (!hit.isAlone())
            add(Kind::Note, tr("Other impulses act at the same instant, and the velocities include them."));
    }

    void addLevers(const Hit& hit) {
        add(Kind::Formula, tr("contact point"), pointText(hit.point));
        add(Kind::Formula, tr("normal n"), vectorText(hit.normal));
        if (isFlatHit(event, *frame.scene))
            add(Kind::Note, tr("They meet at more than one point. This is where the whole impulse acts."));
        const auto row = [&](const QString& words, Dimension dimension, const auto& textOf) {
            if (hit.b.isFree())
                add(Kind::Columns, withUnit(words, dimension), textOf(hit.a), textOf(hit.b));
            else
                add(Kind::Formula, words, textOf(hit.a) + " " + unitOf(dimension));
        };
        if (hit.b.isFree()) {
            const auto cut = [](const QString& name) { return name.size() > 8 ? name.left(7) + "…" : name; };
            add(Kind::ColumnNames, {}, "1: " + cut(nameOf(event.ball)), "2: " + cut(partner()));
        }
        row(tr("mass m"), Dimension::Mass, [](const HitBody& body) { return figureText(body.mass, 0); });
        row(tr("inertia I"), Dimension::Inertia,
            [](const HitBody& body) { return body.turns ? figureText(body.inertia, 0) : QString("∞"); });
        row(tr("arm r"), Dimension::Length,
            [&](const HitBody& body) { return vectorText(hit.point - body.centre); });
        row(tr("lever r×n"), Dimension::Length, [this](const HitBody& body) {
            return figureText(axes.shown(body.lever, Dimension::OffsetY), 0);
        });
        for (const Party& party : partiesOf(hit))
            if (party.body.isRigidBody && !party.body.turns)
                add(Kind::Note,
                    tr("%1 cannot turn. What holds it takes up any angular momentum.").arg(party.name));
    }

    void addNormalImpulse(const Hit& hit) {
        add(Kind::Heading, hit.frictionImpulse != 0 ? tr("The impulse along the normal")
                                                    : tr("The impulse acts along the normal only"));
        if (!hit.b.isFree() && hit.b.before != Vec2{})
            add(Kind::Formula, tr("the surface's velocity"), vectorText(hit.b.before));
        const double closing = hit.closingSpeed();
        add(Kind::Formula, hit.hasRigidBody() ? tr("closing speed u at the point") : tr("closing speed u"),
            amount(closing, Dimension::Speed));
        const QString impulse = amount(hit.impulse, Dimension::Momentum);
        if (!hasFormula(hit))
            return hit.hasRigidBody() ? addImpulseWithoutFormula(hit)
                                      : add(Kind::Formula, tr("impulse"), impulse);
        const double kick = hit.kick();
        if (kick > 0)
            add(Kind::Formula, tr("the bumper's kick w"), amount(kick, Dimension::Speed));
        add(Kind::Formula,
            kick > 0 ? tr("restitution e = (parting speed − w) / u")
                     : tr("restitution e = parting speed / u"),
            figureText((hit.partingSpeed() - kick) / closing, 1));
        if (hit.hasRigidBody()) {
            addLeverFormula(hit);
            return add(Kind::Formula, tr("impulse J"), impulse);
        }
        if (hit.b.isFree())
            add(Kind::Formula, tr("reduced m = m₁m₂ / (m₁ + m₂)"),
                amount(hit.effectiveMass(), Dimension::Mass));
        add(Kind::Formula, kick > 0 ? tr("impulse = (1 + e)·m·u + m·w") : tr("impulse = (1 + e)·m·u"),
            impulse);
    }

    /// Whether the textbook's formula gives the impulse. For balls, e is whatever their speeds make it.
    static bool hasFormula(const Hit& hit) {
        return hit.hasRigidBody() ? hit.followsFormula() : hit.isAlone();
    }

    /// Adds the impulse's formula in symbols, and then with this hit's numbers.
    void addLeverFormula(const Hit& hit) {
        QStringList symbols;
        QStringList numbers;
        for (const Party& party : partiesOf(hit)) {
            symbols << "1/m" + party.subscript;
            numbers << "1/" + figureText(party.body.mass, 0);
        }
        for (const Party& party : partiesOf(hit))
            if (party.body.turns && !hit.momentsCancel()) {
                symbols << QString("(r%1×n)²/I%1").arg(party.subscript);
                numbers << (party.body.lever == 0 ? QString("0")
                                                  : figureText(std::abs(party.body.lever), 0) + "²/" +
                                                        figureText(party.body.inertia, 0));
            }
        const auto fraction = [&](const QString& e, const QString& u, const QString& w,
                                  const QStringList& terms) {
            const QString rebound = QString("(1 + %1)·%2").arg(e, u);
            add(Kind::Fraction, "J =", hit.kick() > 0 ? rebound + " + " + w : rebound, terms.join(" + "));
        };
        if (hit.momentsCancel())
            add(Kind::Note, tr("The turning effects of J and of friction cancel, so the levers drop out."));
        fraction("e", "u", "w", symbols);
        fraction(figureText(hit.restitution, 1), figureText(hit.closingSpeed(), 0), figureText(hit.kick(), 0),
                 numbers);
    }

    void addImpulseWithoutFormula(const Hit& hit) {
        add(Kind::Formula, tr("parting speed at the point"),
            figureText(hit.partingSpeed(), hit.closingSpeed()) + " " + unitOf(Dimension::Speed));
        add(Kind::Formula, tr("the surfaces' restitution e"), figureText(hit.restitution, 1));
        add(Kind::Formula, tr("impulse J"), amount(hit.impulse, Dimension::Momentum));
        add(Kind::Note,
            !hit.isAlone()
                ? tr("Other contacts push at the same instant, so no formula for one contact gives J.")
            : hit.frictionActsAlongNormal()
                ? tr("Friction has a turning effect here, which changes the speed along the normal. So the "
                     "formula for a smooth hit does not give J.")
                : tr("The points of this contact do not all rebound alike, so no formula for one point gives "
                     "J."));
    }

    void addFriction(const Hit& hit) {
        const double before = hit.slip(When::Before);
        const double after = hit.slip(When::After);
        const bool sticks =
            std::abs(after) <= 1e-9 * (std::abs(before) + (hit.hasRigidBody() ? hit.closingSpeed() : 0));
        // A lever makes the normal impulse change the slip too, so the slip may start or grow in the hit.
        add(Kind::Heading, hit.hasRigidBody()
                               ? sticks ? tr("Friction across it leaves no slip") : tr("Friction across it")
                           : sticks             ? tr("Friction across it ends the slip")
                           : after * before < 0 ? tr("Friction across it reverses the slip")
                                                : tr("Friction across it is too weak to end the slip"));
        add(Kind::Formula,
            hit.hasRigidBody() ? tr("slip before, at the point") : tr("slip before, with the rims' speeds"),
            figureText(axes.shown(before, Dimension::VelocityY), hit.closingSpeed()) + " " +
                unitOf(Dimension::Speed));
        add(Kind::Formula, tr("slip after"), amount(sticks ? 0 : after, Dimension::VelocityY));
        add(Kind::Formula, tr("friction's impulse Q"), amount(hit.frictionImpulse, Dimension::MomentumY));
        add(Kind::Formula, tr("|Q| / impulse, at most μ"),
            figureText(std::abs(hit.frictionImpulse) / hit.impulse, 1));
        if (hit.hasRigidBody() && hit.frictionImpulse * before > 0)
            add(Kind::Note,
                tr("The impulse along the normal turns the slip round, and friction opposes that new slip."));
    }

    void addEnergy(const Hit& hit) {
        if (hit.frictionImpulse == 0 && hit.workDone() == 0 && hit.energyLost() >= 0 && hit.kick() == 0)
            return add(Kind::Formula,
                       !hasFormula(hit)     ? tr("energy lost")
                       : hit.hasRigidBody() ? tr("energy lost = ½·J·u·(1 − e)")
                                            : tr("energy lost = ½·m·u²·(1 − e²)"),
                       amount(hit.energyLost(), Dimension::Energy));
        add(Kind::Heading, tr("Where the energy goes"));
        const double absorbed = hit.energyAbsorbed();
        add(Kind::Formula,
            absorbed >= 0         ? tr("lost in the surfaces")
            : hit.bumperSpeed > 0 ? tr("added by the bumper")
                                  : tr("passed on from other contacts"),
            amount(std::abs(absorbed), Dimension::Energy));
        if (hit.workDone() != 0)
            add(Kind::Formula, tr("work done by %1").arg(partner()),
                amount(hit.workDone(), Dimension::Energy));
    }

    void addBeforeAndAfter(const Hit& hit) {
        using enum When;
        const std::vector<Party> parties = partiesOf(hit);
        const double speeds = std::max(length(hit.a.before) + length(hit.b.before), hit.closingSpeed());
        addTable(tr("Velocity (%1)").arg(unitOf(Dimension::Speed)));
        for (const Party& party : parties) {
            const Vec2 before = hit.split(party.body.before);
            const Vec2 after = hit.split(party.body.after);
            addRow(tr("%1 along the normal").arg(party.name), before.x, after.x, speeds);
            addRow(tr("%1 across it").arg(party.name), before.y, after.y, speeds, Dimension::VelocityY);
        }
        if (const std::optional<double> angle = hit.partingAngle())
            add(Kind::Formula, tr("angle between the paths after"), amount(*angle, Dimension::Angle));
        if (hit.involvesSpin()) {
            addTable(tr("Spin (%1)").arg(unitOf(Dimension::Spin)));
            for (const Party& party : parties)
                addRow(party.name, party.body.spinBefore, party.body.spinAfter,
                       party.body.isRigidBody ? speeds / party.body.reach / radiansPerDegree
                                              : party.body.spinBefore,
                       Dimension::Spin);
        }
        const Vec2 before = hit.momentum(Before);
        const Vec2 after = hit.momentum(After);
        const double momenta = hit.impulse + length(before);
        addTable(hit.hasRigidBody() ? hit.b.isFree() ? tr("Both shapes") : tr("The body")
                 : hit.b.isFree() ? tr("Both balls")
                                    : tr("The ball"));
        addRow(tr("momentum x (%1)").arg(unitOf(Dimension::Momentum)), before.x, after.x, momenta);
        addRow(tr("momentum y (%1)").arg(unitOf(Dimension::Momentum)), before.y, after.y, momenta,
               Dimension::MomentumY);
        const double energy = hit.kineticEnergy(Before).total();
        if (!hit.hasRigidBody())
            return addRow(tr("kinetic energy (%1)").arg(unitOf(Dimension::Energy)), energy,
                          hit.kineticEnergy(After).total(), energy * 1e-10);
        addParts(tr("Angular momentum about the contact point"), Dimension::AngularMomentum,
                 hit.angularMomentum(Before), hit.angularMomentum(After),
                 momenta * (hit.a.reach + hit.b.reach));
        addParts(tr("Kinetic energy"), Dimension::Energy, hit.kineticEnergy(Before), hit.kineticEnergy(After),
                 (energy + hit.impulse * speeds) * 1e-10);
    }
};

} // namespace

QString nameIn(const Scene& names, const Frame& frame, Index shape) {
    const Shape& then = frame.scene->shapes[shape];
    const auto now = std::ranges::find(names.shapes, then.id, &Shape::id);
    return labelOf(now != names.shapes.end() ? *now : then);
}

Hit hitSeenIn(const Axes& axes, const ExplainedEvent& explained, const Frame& frame) {
    const Hit hit = hitOf(explained.event, *frame.scene);
    if (!hit.b.isFree() || !axes.isFollowing)
        return hit;
    // Gravity may have sped the centre up since the hit. For two shapes alone, the hit itself tells its
    // speed.
    return seenMovingAt(hit, countFree(frame.own.poses) == 2
                                 ? hit.momentum(When::After) / (hit.a.mass + hit.b.mass)
                                 : axes.velocity);
}

std::vector<ExplanationLine> explainEvent(const ExplainedEvent& explained, const Frame& frame,
                                          const Scene& names, const Axes& axes) {
    const Event& event = explained.event;
    if (explained.bounce || isPassage(event.kind))
        return explainLoop(explained, frame, names);
    const Hit hit = hitSeenIn(axes, explained, frame);
    const bool isPlain = event.kind != EventKind::Taut && hit.bumperSpeed == 0 &&
                         (hit.b.isFree() || (hit.b.before == Vec2{} && !hit.sticks));
    std::vector<ExplanationLine> lines = isPlain && hit.isHeadOn()
                                             ? explainHeadOn(explained, frame, names, axes)
                                         : event.joint ? explainJointEvent(explained, frame, names, axes)
                                                       : EventText(explained, frame, names, axes).lines();
    if (!isBetweenFree(event) && axes.isFollowing)
        lines.insert(
            lines.begin() + 1,
            {ExplanationLine::Kind::Note,
             Ui::tr("This hit moves the centre of mass, so its numbers are measured from the ground.")});
    // In a game's scene, the code comes before the physics.
    if (event.kind == EventKind::Edge && !names.settings.yUp && !needsBodyEngine(*frame.scene) &&
        frame.own.mode == BounceMode::Exact) {
        const std::vector<ExplanationLine> loop = explainLoop(explained, frame, names);
        lines.insert(lines.begin() + 1, loop.begin(), loop.end());
    }
    return lines;
}

} // namespace carom
