#pragma once

#include "explaining/explanation.h"
#include "lessons/hit.h"
#include "strings/strings.h"

namespace carom {

/// What the texts of all events are written with. See explainEvent() for the arguments.
class EventLines {
    Q_DECLARE_TR_FUNCTIONS(EventLines)

public:
    EventLines(const ExplainedEvent& explainedEvent, const Frame& ofFrame, const Scene& shownScene,
               const Axes& shownAxes)
        : explained(explainedEvent), event(explained.event), frame(ofFrame), names(shownScene),
          axes(isBetweenFree(event) ? shownAxes : axesOf(names.settings)) {}

protected:
    using Kind = ExplanationLine::Kind;

    void add(Kind kind, const QString& words, const QString& numbers = {}, const QString& after = {}) {
        written.push_back({kind, words, numbers, after});
    }
    QString amount(double number, Dimension dimension) const { return amountText(number, dimension, axes); }
    QString unitOf(Dimension dimension) const { return unitText(dimension, axes); }
    QString pointText(Vec2 point) const { return pairText(axes.point(point)); }
    QString vectorText(Vec2 way) const { return pairText(axes.vector(way)); }
    QString when() const { return amountText(event.time, Dimension::Time, {}, 5).replace(' ', QChar::Nbsp); }
    Hit seenHit() const { return hitSeenIn(axes, explained, frame); }

    QString nameOf(Index inFrame) const { return nameIn(names, frame, inFrame); }

    QString partner() const {
        if (!hasOtherShape(event.kind) && event.side == Side::Bottom && axes.yUp &&
            names.settings.simulation.gravity.y > 0)
            return tr("the floor");
        return hasOtherShape(event.kind) ? nameOf(event.other)
                                         : tr("the %1 side").arg(displayName(event.side).toLower());
    }

    /// Adds a note if the event is earlier than the moment that is shown, and one if its instant has other
    /// events.
    void addWhen() {
        if (axes.isFollowing)
            add(Kind::Note, tr("All is measured from the centre of mass."));
        if (explained.secondsAgo > 0)
            add(Kind::Note, tr("That was %1 ago, and the shapes have moved on since.")
                                .arg(amountText(explained.secondsAgo, Dimension::Time, {}, 2)));
        if (explained.atOnce > 1)
            add(Kind::Note,
                tr("It is number %1 of %2 at that instant. Next and Previous Collision go through them.")
                    .arg(explained.number)
                    .arg(explained.atOnce));
    }

    /// A free shape of a hit, with the subscript that it has in formulas.
    struct Party {
        const HitBody& body;
        QString name;
        QString subscript;
    };

    std::vector<Party> partiesOf(const Hit& hit) const {
        if (!hit.b.isFree())
            return {{hit.a, nameOf(event.ball), ""}};
        return {{hit.a, nameOf(event.ball), "₁"}, {hit.b, partner(), "₂"}};
    }

    QString withUnit(const QString& words, Dimension dimension) const {
        return QString("%1 (%2)").arg(words, unitOf(dimension));
    }

    void addTable(const QString& heading) { add(Kind::ColumnNames, heading, tr("before"), tr("after")); }

    /// Adds a row of a table of before and after. A number that is only rounding error beside `scale` is 0.
    void addRow(const QString& name, double before, double after, double scale,
                Dimension dimension = Dimension::None) {
        add(Kind::Columns, name, figureText(axes.shown(before, dimension), scale),
            figureText(axes.shown(after, dimension), scale));
    }

    void addParts(const QString& heading, Dimension dimension, TravelAndSpin before, TravelAndSpin after,
                  double scale) {
        addTable(heading);
        addRow(tr("of travel"), before.travel, after.travel, scale, dimension);
        addRow(tr("of spin"), before.spin, after.spin, scale, dimension);
        addRow(withUnit(tr("total"), dimension), before.total(), after.total(), scale, dimension);
    }

    const ExplainedEvent& explained;
    const Event& event;
    const Frame& frame;
    const Scene& names;
    Axes axes;

    std::vector<ExplanationLine> written;
};

/// explainEvent() for a string that goes taut, and for a hit that sticks.
std::vector<ExplanationLine> explainJointEvent(const ExplainedEvent& explained, const Frame& frame,
                                               const Scene& names, const Axes& axes);

/// explainEvent() for a hit that isHeadOn(), with the short formulas of one dimension.
std::vector<ExplanationLine> explainHeadOn(const ExplainedEvent& explained, const Frame& frame,
                                           const Scene& names, const Axes& axes);

/// explainEvent() for a stepped bounce and for a passage, as the lines of a game loop. For a ball's exact hit
/// on a side it gives only the part on what a loop would do.
std::vector<ExplanationLine> explainLoop(const ExplainedEvent& explained, const Frame& frame,
                                         const Scene& names);

} // namespace carom
