// The Explain panel's text for a hit along one line.

#include "explaining/event_lines.h"

namespace carom {
namespace {

class HeadOnText : EventLines {
    Q_DECLARE_TR_FUNCTIONS(HeadOnText)

public:
    using EventLines::EventLines;

    std::vector<ExplanationLine> lines() && {
        const Hit hit = seenHit();
        add(Kind::Verdict, (hit.sticks ? tr("%1 hits %2 at %3, and sticks.") : tr("%1 hits %2 at %3."))
                               .arg(nameOf(event.ball), partner(), when()));
        addWhen();
        // Positive is the way of the axis that the line is nearer to.
        const Vec2 line = axes.vector(hit.normal);
        const bool isLevel = std::abs(line.x) >= std::abs(line.y);
        forward_ = (isLevel ? line.x : line.y) > 0 ? hit.normal : -hit.normal;
        add(Kind::Note, isLevel    ? tr("Head-on. To the right is positive.")
                        : axes.yUp ? tr("Head-on. Up is positive.")
                                   : tr("Head-on. Down is positive."));
        addTables(hit);
        addFormulas(hit);
        return std::move(written);
    }

private:
    double speedOf(const HitBody& body, When moment) const { return dot(body.velocity(moment), forward_); }

    void addTables(const Hit& hit) {
        const std::vector<Party> parties = partiesOf(hit);
        const double speeds = length(hit.a.before) + length(hit.b.before);
        const auto table = [&](const QString& heading, Dimension dimension, const auto& valueOf) {
            addTable(withUnit(heading, dimension));
            std::array<double, 2> total{};
            double scale = 0;
            for (const Party& party : parties) {
                const std::array<double, 2> own{valueOf(party.body.mass, speedOf(party.body, When::Before)),
                                                valueOf(party.body.mass, speedOf(party.body, When::After))};
                const double size =
                    valueOf(party.body.mass, speeds) * (dimension == Dimension::Energy ? 1e-10 : 1);
                addRow(dimension == Dimension::Speed
                           ? party.name + ", " + amount(party.body.mass, Dimension::Mass)
                           : party.name,
                       own[0], own[1], size);
                total = {total[0] + own[0], total[1] + own[1]};
                scale += size;
            }
            if (parties.size() > 1 && dimension != Dimension::Speed)
                addRow(tr("total"), total[0], total[1], scale);
        };
        table(tr("Velocity"), Dimension::Speed, [](double, double speed) { return speed; });
        table(tr("Momentum"), Dimension::Momentum, [](double mass, double speed) { return mass * speed; });
        table(tr("Kinetic energy"), Dimension::Energy,
              [](double mass, double speed) { return mass * square(speed) / 2; });
    }

    void addFormulas(const Hit& hit) {
        add(Kind::Heading,
            hit.b.isFree() ? tr("Two laws give the velocities after") : tr("The velocity turns round"));
        if (hit.b.isFree())
            add(Kind::Formula, "m₁v₁′ + m₂v₂′ = m₁v₁ + m₂v₂");
        add(Kind::Formula, hit.b.isFree() ? "v₂′ − v₁′ = e·(v₁ − v₂)" : "v′ = −e·v",
            "e = " + figureText(hit.partingSpeed() / hit.closingSpeed(), 1));
        add(Kind::Formula, tr("impulse = change of m·v"), amount(hit.impulse, Dimension::Momentum));
        add(Kind::Formula, tr("energy lost"), amount(hit.energyLost(), Dimension::Energy));
    }

    Vec2 forward_;
};

} // namespace

std::vector<ExplanationLine> explainHeadOn(const ExplainedEvent& explained, const Frame& frame,
                                           const Scene& names, const Axes& axes) {
    return HeadOnText(explained, frame, names, axes).lines();
}

} // namespace carom
