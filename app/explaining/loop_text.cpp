// The Explain panel's text for programmers: the lines of a game loop that an edge mode or a bounce stands
// for, with the numbers of this frame.

#include "explaining/event_lines.h"
#include "scene/sides.h"

namespace carom {
namespace {

/// The words and signs of a loop's code for one side of the world, in the user's axes.
struct SideCode {
    SideCode(Side side, const Box& world, const Axes& shownAxes)
        : axes(shownAxes), axis(axisOf(side)), outward(along(axes.vector(-inward(side)), axis)),
          x(axis == 0 ? "x" : "y"), name(toQt(nameOf(side))), place(shown(along(pointOn(world, side), axis))),
          scale(longerSide(world)) {}

    double shown(double coordinate) const {
        return axes.shown(coordinate, axis == 0 ? Dimension::X : Dimension::Y);
    }
    QString text(double number) const { return figureText(number, scale, 5); }
    QString change(double from, double to) const { return text(from) + " → " + text(to); }
    /// `out` for a side at the high end of its axis, and `in` for one at the low end.
    QString sign(const char* out, const char* in) const { return outward > 0 ? out : in; }

    Axes axes;
    int axis;
    double outward; ///< 1 or -1.
    QString x;
    QString name;
    double place;
    double scale;
};

class LoopText : EventLines {
    Q_DECLARE_TR_FUNCTIONS(LoopText)

public:
    using EventLines::EventLines;

    std::vector<ExplanationLine> lines() && {
        if (explained.bounce)
            explainBounce(*explained.bounce);
        else if (isPassage(event.kind))
            explainPassage();
        else
            explainSideHit();
        return std::move(written);
    }

private:
    SideCode sideCode() const { return {event.side, frame.scene->settings.world.box(), axes}; }
    QString lengthText(double value) const { return amount(value, Dimension::Length); }

    LoopStep addStep(const SideCode& side, Vec2 velocity) {
        const LoopStep step = loopStepOf(event, velocity, frame.scene->settings.simulation, frame.fps);
        add(Kind::Code, QString("%1 += v%1 / fps").arg(side.x),
            side.change(side.shown(step.before), side.shown(step.after)));
        return step;
    }

    void explainSideHit() {
        const SideCode side = sideCode();
        const double radius = massOf(frame.scene->shapes[event.ball]).reach;
        add(Kind::Heading, tr("In a game loop"));
        const double seen = side.shown(addStep(side, event.impact.before).after);
        const double rim = seen + side.outward * radius;
        add(Kind::Fired, QString("if (%1 %2 %3)").arg(side.x, side.sign("+ r >", "- r <"), side.name),
            side.text(rim) + side.sign(" > ", " < ") + side.text(side.place));
        add(Kind::Code, QString("  %1 = %2 %3 r").arg(side.x, side.name, side.sign("-", "+")),
            side.change(seen, side.place - side.outward * radius));
        const auto speed = [&](Vec2 velocity) { return along(axes.vector(velocity), side.axis); };
        add(Kind::Code, QString("  v%1 = -e * v%1").arg(side.x),
            side.change(speed(event.impact.before), speed(event.impact.after)));
        add(Kind::Note, tr("A loop looks once a frame, and would find the ball %1 too deep. The exact mode "
                           "turns it at the very instant.")
                            .arg(lengthText(std::abs(rim - side.place))));
    }

    void explainBounce(const SteppedBounce& bounce) {
        add(Kind::Verdict, tr("%1 overshoots into %2.").arg(nameOf(event.ball), partner()));
        add(Kind::Code, "pos += vel / fps", pointText(bounce.overshoot));
        const SideCode side = sideCode();
        add(Kind::Code,
            bounce.isAtSide ? side.sign("d = %1 + r - %2", "d = %2 - (%1 - r)").arg(side.x, side.name)
                            : "d = r - gap(pos, wall)",
            lengthText(bounce.depth()));
        add(Kind::Fired, "if (d > 0) bounce()", figureText(bounce.depth(), 0) + " > 0");
        // The lines of the mode that is running are the ones that fired.
        const bool isPrecise = frame.own.mode == BounceMode::Contact && bounce.isAtSide;
        const auto kindFor = [](bool fired) { return fired ? Kind::Fired : Kind::Code; };

        const QString turn =
            bounce.isAtSide ? QString("v%1 = -e * v%1").arg(side.x) : "vel = reflect(vel, normal)";
        add(Kind::Heading, tr("Rough: push it straight out"));
        add(kindFor(frame.own.mode != BounceMode::Exact && !isPrecise), "pos += d * normal",
            pointText(bounce.rough));
        add(Kind::Code, turn);
        add(Kind::Note,
            tr("Wrong place: s = d·tan θ = %1 from where it touched.").arg(lengthText(bounce.slip())));

        add(Kind::Heading, tr("Precise: go back to the touch"));
        add(Kind::Code,
            bounce.isAtSide ? QString("k = d / abs(v%1 / fps)").arg(side.x)
                            : "k = d * fps / -dot(vel, normal)",
            roundedText(bounce.shareBeyond(), 4));
        add(kindFor(isPrecise), "pos -= k * vel / fps", pointText(bounce.contact));
        add(Kind::Code, turn);
        add(Kind::Note, bounce.isAtSide
                            ? tr("Right place, but it waits there for the next frame, so it is %1 late.")
                                  .arg(amount(bounce.shareBeyond() / frame.fps, Dimension::Time))
                            : tr("Carom's Precise mode does this only at the world's sides. At an obstacle "
                                 "it does as Rough does."));

        add(Kind::Heading, tr("Exact: do the same, then fly on"));
        add(kindFor(frame.own.mode == BounceMode::Exact), "pos += k * vel / fps", pointText(bounce.exact));
        add(Kind::Note, tr("It uses the rest of the frame, so it has the right place at the right time."));
    }

    void explainPassage() {
        const Passage passage = passageOf(event, *frame.scene);
        const QString verdict = event.kind == EventKind::Wrap     ? tr("%1 wraps at %2.")
                                : event.kind == EventKind::Remove ? tr("%1 is removed at %2.")
                                                                  : tr("%1 leaves at %2, and respawns.");
        add(Kind::Verdict, verdict.arg(nameOf(event.ball), partner()));
        addWhen();
        const Ball* ball = std::get_if<Ball>(&passage.outline);
        add(Kind::Text, passage.byCentre ? tr("The side acts once the ball's centre reaches it.")
                                         : tr("The side acts once all of the shape is past it."));
        add(Kind::Heading, tr("In a game loop"));
        const SideCode side = sideCode();
        if (explained.velocity)
            addStep(side, *explained.velocity);
        const PassageTest test = passageTestOf(explained, frame, axes);
        add(Kind::Fired, "if (" + test.code + ")", test.numbers);
        if (event.kind == EventKind::Wrap) {
            const QString size = side.axis == 0 ? "width" : "height";
            add(Kind::Code,
                QString("  %1 %2 %3")
                    .arg(side.x, side.sign("-=", "+="),
                         passage.byCentre ? size : size + " + " + (ball ? "2 * r" : "size")),
                side.change(side.shown(along(event.position + test.overshoot, side.axis)),
                            side.shown(along(*passage.goesOnAt + test.overshoot, side.axis))));
        } else if (event.kind == EventKind::Respawn) {
            add(Kind::Code, "  pos = emitter", pointText(*passage.goesOnAt));
            add(Kind::Code, "  vel = random()");
        } else {
            add(Kind::Code, "  remove(ball)");
        }
        if (!passage.byCentre)
            add(Kind::Formula, ball ? tr("radius r") : tr("r, from its centre to its last point"),
                lengthText(std::abs(along(passage.point - event.position, side.axis))));
        const double past = passage.test.high - passage.test.low + length(test.overshoot);
        if (explained.velocity || frame.own.mode != BounceMode::Exact)
            add(Kind::Note,
                tr("A loop looks once a frame, so it finds the shape %1 past that.").arg(lengthText(past)) +
                    (frame.own.mode == BounceMode::Exact
                         ? " " + tr("The exact mode acts at the very instant.")
                         : QString()));
    }
};

} // namespace

PassageTest passageTestOf(const ExplainedEvent& explained, const Frame& frame, const Axes& axes) {
    const Event& event = explained.event;
    const Settings& settings = frame.scene->settings;
    const SideCode side(event.side, settings.world.box(), axes);
    const Passage passage = passageOf(event, *frame.scene);
    const double farther =
        loopStepOf(event, explained.velocity.value_or(Vec2{}), settings.simulation, frame.fps).after -
        along(event.position, side.axis);
    return {side.x + (passage.byCentre ? "" : side.sign(" - r", " + r")) + side.sign(" >= ", " <= ") +
                side.name,
            side.text(side.shown(along(passage.point, side.axis) + farther)) + side.sign(" ≥ ", " ≤ ") +
                side.text(side.place),
            onAxis(side.axis, farther)};
}

std::vector<ExplanationLine> explainLoop(const ExplainedEvent& explained, const Frame& frame,
                                         const Scene& names) {
    return LoopText(explained, frame, names, axesOf(names.settings)).lines();
}

} // namespace carom
