// The Explain panel's text for a hit, a stepped bounce, and a ball that leaves through a side.
#include "explaining/explanation.h"
#include "strings/strings.h"

namespace carom {
namespace {

class EventText {
    Q_DECLARE_TR_FUNCTIONS(EventText)

public:
    EventText(const ExplainedEvent& explained, const Frame& frame, const Scene& names)
        : explained_(explained), event_(explained.event), frame_(frame), names_(names) {}

    std::vector<ExplanationLine> lines() && {
        if (explained_.bounce)
            explainBounce(*explained_.bounce);
        else if (isPassage(event_.kind))
            explainPassage();
        else
            explainHit(hitOf(event_, *frame_.scene));
        return std::move(lines_);
    }

private:
    using Kind = ExplanationLine::Kind;

    void add(Kind kind, const QString& words, const QString& numbers = {}, const QString& after = {}) {
        lines_.push_back({kind, words, numbers, after});
    }
    QString amount(double number, Dimension dimension) const {
        return amountText(number, dimension, names_.settings.unit);
    }
    QString unitOf(Dimension dimension) const { return unitText(dimension, names_.settings.unit); }
    static QString pairText(Vec2 pair) {
        return QString("(%1, %2)").arg(figureText(pair.x, length(pair)), figureText(pair.y, length(pair)));
    }

    QString nameOf(Index inFrame) const { return nameIn(names_, frame_, inFrame); }

    QString partner() const {
        return hasOtherShape(event_.kind) ? nameOf(event_.other)
                                          : tr("the %1 side").arg(displayName(event_.side).toLower());
    }

    /// Adds a note if the event is earlier than the moment that is shown, and one if its instant has other
    /// events.
    void addWhen() {
        if (explained_.secondsAgo > 0)
            add(Kind::Note, tr("That was %1 ago, and the balls have moved on since.")
                                .arg(amountText(explained_.secondsAgo, Dimension::Time, {}, 2)));
        if (explained_.atOnce > 1)
            add(Kind::Note,
                tr("It is number %1 of %2 at that instant. Next and Previous Collision go through them.")
                    .arg(explained_.number)
                    .arg(explained_.atOnce));
    }

    void explainHit(const Hit& hit) {
        const QString ball = nameOf(event_.ball);
        const bool isBatted = isStruck(event_);
        add(Kind::Verdict, tr("%1 hits %2 at %3.")
                               .arg(isBatted ? partner() : ball, isBatted ? ball : partner(),
                                    amountText(event_.time, Dimension::Time, {}, 5)));
        addWhen();
        const QString mass = amount(hit.a.mass, Dimension::Mass);
        add(Kind::Formula, hit.b.isFree() ? tr("masses m₁ and m₂") : tr("mass m"),
            hit.b.isFree() ? mass + ", " + amount(hit.b.mass, Dimension::Mass) : mass);
        add(Kind::Formula, tr("normal"), pairText(hit.normal));
        addBeforeAndAfter(hit);
        addNormalImpulse(hit);
        if (hit.frictionImpulse != 0)
            addFriction(hit);
        addEnergy(hit);
        if (!hit.isAlone())
            add(Kind::Note, tr("Other impulses act at the same instant, and the velocities include them."));
    }

    /// The speed that a bumper has added. It is 0 if other hits act at the same instant, since it cannot be
    /// told apart from them.
    double kickIn(const Hit& hit) const {
        const Scene& scene = *frame_.scene;
        if (event_.kind != EventKind::Shape || !hit.isAlone())
            return 0;
        const Material surface = materialOf(scene.shapes[event_.other]);
        const double restitution =
            restitutionBetween(materialOf(scene.shapes[event_.ball]), surface, scene.settings.simulation);
        return bumperGain(restitution * hit.closingSpeed(), surface.kick);
    }

    void addNormalImpulse(const Hit& hit) {
        const double closing = hit.closingSpeed();
        const double kick = kickIn(hit);
        add(Kind::Heading, hit.frictionImpulse != 0 ? tr("The impulse along the normal")
                                                    : tr("The impulse acts along the normal only"));
        if (!hit.b.isFree() && hit.b.before != Vec2{})
            add(Kind::Formula, tr("the surface's velocity"), pairText(hit.b.before));
        add(Kind::Formula, tr("closing speed u"), amount(closing, Dimension::Speed));
        if (kick > 0)
            add(Kind::Formula, tr("the bumper's kick w"), amount(kick, Dimension::Speed));
        if (hit.isAlone()) {
            add(Kind::Formula,
                kick > 0 ? tr("restitution e = (parting speed − w) / u")
                         : tr("restitution e = parting speed / u"),
                figureText((hit.partingSpeed() - kick) / closing, 1));
            if (hit.b.isFree())
                add(Kind::Formula, tr("reduced m = m₁m₂ / (m₁ + m₂)"),
                    amount(hit.reducedMass(), Dimension::Mass));
        }
        add(Kind::Formula,
            kick > 0        ? tr("impulse = (1 + e)·m·u + m·w")
            : hit.isAlone() ? tr("impulse = (1 + e)·m·u")
                            : tr("impulse"),
            amount(hit.impulse, Dimension::Momentum));
    }

    void addFriction(const Hit& hit) {
        const double before = hit.slipBefore();
        const double after = hit.slipAfter();
        const bool sticks = std::abs(after) <= 1e-9 * std::abs(before);
        add(Kind::Heading, sticks               ? tr("Friction across it ends the slip")
                           : after * before < 0 ? tr("Friction across it reverses the slip")
                                                : tr("Friction across it is too weak to end the slip"));
        add(Kind::Formula, tr("slip before, with the rims' speeds"), amount(before, Dimension::Speed));
        add(Kind::Formula, tr("slip after"), amount(sticks ? 0 : after, Dimension::Speed));
        add(Kind::Formula, tr("friction's impulse Q"), amount(hit.frictionImpulse, Dimension::Momentum));
        add(Kind::Formula, tr("|Q| / impulse, at most μ"),
            figureText(std::abs(hit.frictionImpulse) / hit.impulse, 1));
    }

    void addEnergy(const Hit& hit) {
        if (hit.frictionImpulse == 0 && hit.workDone() == 0 && hit.energyLost() >= 0 && kickIn(hit) == 0)
            return add(Kind::Formula, hit.isAlone() ? tr("energy lost = ½·m·u²·(1 − e²)") : tr("energy lost"),
                       amount(hit.energyLost(), Dimension::Energy));
        add(Kind::Heading, tr("Where the energy goes"));
        const double absorbed = hit.energyAbsorbed();
        add(Kind::Formula, absorbed < 0 ? tr("added by the bumper") : tr("lost in the surfaces"),
            amount(std::abs(absorbed), Dimension::Energy));
        if (hit.workDone() != 0)
            add(Kind::Formula, tr("work done by %1").arg(partner()),
                amount(hit.workDone(), Dimension::Energy));
    }

    void addBeforeAndAfter(const Hit& hit) {
        const auto row = [this](const QString& name, double before, double after, double scale) {
            add(Kind::Columns, name, figureText(before, scale), figureText(after, scale));
        };
        const double speeds = length(hit.a.before) + length(hit.b.before);
        add(Kind::ColumnNames, tr("Velocity (%1)").arg(unitOf(Dimension::Speed)), tr("before"), tr("after"));
        for (const HitBody* body : {&hit.a, &hit.b}) {
            if (!body->isFree())
                continue;
            const QString name = body == &hit.a ? nameOf(event_.ball) : partner();
            row(tr("%1 along the normal").arg(name), hit.split(body->before).x, hit.split(body->after).x,
                speeds);
            row(tr("%1 across it").arg(name), hit.split(body->before).y, hit.split(body->after).y, speeds);
        }
        if (hit.involvesSpin()) {
            add(Kind::ColumnNames, tr("Spin (%1)").arg(unitOf(Dimension::Spin)), tr("before"), tr("after"));
            row(nameOf(event_.ball), hit.a.spinBefore, hit.a.spinAfter, hit.a.spinBefore);
            if (hit.b.isFree())
                row(partner(), hit.b.spinBefore, hit.b.spinAfter, hit.b.spinBefore);
        }
        const Vec2 before = hit.momentum(&HitBody::before);
        const Vec2 after = hit.momentum(&HitBody::after);
        add(Kind::ColumnNames, hit.b.isFree() ? tr("Both balls") : tr("The ball"), tr("before"), tr("after"));
        row(tr("momentum x (%1)").arg(unitOf(Dimension::Momentum)), before.x, after.x,
            hit.impulse + length(before));
        row(tr("momentum y (%1)").arg(unitOf(Dimension::Momentum)), before.y, after.y,
            hit.impulse + length(before));
        const double energy = hit.kineticEnergy(&HitBody::before);
        row(tr("kinetic energy (%1)").arg(unitOf(Dimension::Energy)), energy,
            hit.kineticEnergy(&HitBody::after), energy * 1e-10);
    }

    void explainBounce(const SteppedBounce& bounce) {
        const auto length = [this](double value) { return amount(value, Dimension::Length); };
        add(Kind::Verdict, tr("%1 overshoots into %2.").arg(nameOf(event_.ball), partner()));
        add(Kind::Formula, tr("step = velocity / fps"), pairText(bounce.step()));
        add(Kind::Formula, tr("a, its part into the surface"), length(bounce.stepAlongNormal()));
        add(Kind::Formula, tr("b, its part along the surface"), length(bounce.stepAcrossNormal()));
        add(Kind::Formula, tr("θ, its angle to the normal"),
            amount(degreesOf({bounce.stepAlongNormal(), bounce.stepAcrossNormal()}), Dimension::Angle));
        add(Kind::Formula, tr("overshoot to"), pairText(bounce.overshoot));
        add(Kind::Formula, tr("d, how far too deep"), length(bounce.depth()));
        add(Kind::Heading, tr("Rough pushes it straight back by d"));
        add(Kind::Formula, tr("it lands at"), pairText(bounce.rough));
        add(Kind::Formula, tr("s = d·tan θ = d·b / a, along the surface"), length(bounce.slip()));
        add(Kind::Heading, bounce.isAtSide ? tr("Precise goes back along the step")
                                           : tr("The true contact is back along the step"));
        add(Kind::Formula, tr("share to take back, k = d / a"), roundedText(bounce.shareBeyond(), 4));
        add(Kind::Formula, tr("contact = overshoot − k·step"), pairText(bounce.contact));
        if (bounce.isAtSide)
            add(Kind::Formula, tr("on the path, but late by k / fps"),
                amount(bounce.shareBeyond() / frame_.fps, Dimension::Time));
        else
            add(Kind::Note, tr("At an obstacle, Precise pushes the ball out as Rough does."));
        add(Kind::Heading, tr("Exact also flies on for the rest of the frame"));
        add(Kind::Formula, tr("it lands at"), pairText(bounce.exact));
        if (!frame_.ghosts.empty())
            add(Kind::Note, tr("Here all three start from the same place. Between bounces, the legend gives "
                               "the distance to the "
                               "true path instead of s, and includes earlier bounces."));
    }

    void explainPassage() {
        const Passage passage = passageOf(event_, *frame_.scene);
        const QString verdict = event_.kind == EventKind::Wrap     ? tr("%1 wraps at %2.")
                                : event_.kind == EventKind::Remove ? tr("%1 is removed at %2.")
                                                                   : tr("%1 leaves at %2, and respawns.");
        add(Kind::Verdict, verdict.arg(nameOf(event_.ball), partner()));
        addWhen();
        add(Kind::Heading, passage.byCentre ? tr("The side acts once the ball's centre reaches it")
                                            : tr("The side acts once the whole ball is past it"));
        const double scale = longerSide(frame_.scene->settings.world.box());
        add(Kind::Formula, tr("centre (x, y)"), pairText(event_.position));
        add(Kind::Formula, tr("radius r"),
            amount(massOf(frame_.scene->shapes[event_.ball]).reach, Dimension::Length));
        add(Kind::Holds, passageFormula(event_, passage),
            figureText(passage.test.low, scale) + " ≤ " + figureText(passage.test.high, scale));
        if (passage.goesOnAt)
            add(Kind::Formula,
                event_.kind == EventKind::Wrap ? tr("it goes on from") : tr("it restarts at the emitter"),
                pairText(*passage.goesOnAt));
        add(Kind::Note, frame_.own.mode == BounceMode::Exact
                            ? tr("The exact mode finds the very instant, so the two are equal.")
                            : tr("A game loop tests once a frame, so the ball is already some way past."));
    }

    const ExplainedEvent& explained_;
    const Event& event_;
    const Frame& frame_;
    const Scene& names_;
    std::vector<ExplanationLine> lines_;
};

} // namespace

QString nameIn(const Scene& names, const Frame& frame, Index shape) {
    const Shape& then = frame.scene->shapes[shape];
    const auto now = std::ranges::find(names.shapes, then.id, &Shape::id);
    return labelOf(now != names.shapes.end() ? *now : then);
}

std::vector<ExplanationLine> explainEvent(const ExplainedEvent& explained, const Frame& frame,
                                          const Scene& names) {
    return EventText(explained, frame, names).lines();
}

} // namespace carom
