#pragma once

#include "explaining/explanation.h"
#include "lessons/hit.h"
#include "strings/strings.h"

namespace carom {

/// What the texts of all events are written with. See explainEvent() for the arguments.
class EventLines {
    Q_DECLARE_TR_FUNCTIONS(EventLines)

public:
    EventLines(const ExplainedEvent& explainedEvent, const Frame& ofFrame, const Scene& shownScene)
        : explained(explainedEvent), event(explained.event), frame(ofFrame), names(shownScene) {}

protected:
    using Kind = ExplanationLine::Kind;

    void add(Kind kind, const QString& words, const QString& numbers = {}, const QString& after = {}) {
        written.push_back({kind, words, numbers, after});
    }
    QString amount(double number, Dimension dimension) const {
        return amountText(number, dimension, names.settings.unit);
    }
    QString unitOf(Dimension dimension) const { return unitText(dimension, names.settings.unit); }
    static QString pairText(Vec2 pair) {
        return QString("(%1, %2)").arg(figureText(pair.x, length(pair)), figureText(pair.y, length(pair)));
    }

    QString nameOf(Index inFrame) const { return nameIn(names, frame, inFrame); }

    QString partner() const {
        return hasOtherShape(event.kind) ? nameOf(event.other)
                                         : tr("the %1 side").arg(displayName(event.side).toLower());
    }

    /// Adds a note if the event is earlier than the moment that is shown, and one if its instant has other
    /// events.
    void addWhen() {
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
    void addRow(const QString& name, double before, double after, double scale) {
        add(Kind::Columns, name, figureText(before, scale), figureText(after, scale));
    }

    void addParts(const QString& heading, Dimension dimension, TravelAndSpin before, TravelAndSpin after,
                  double scale) {
        addTable(heading);
        addRow(tr("of travel"), before.travel, after.travel, scale);
        addRow(tr("of spin"), before.spin, after.spin, scale);
        addRow(withUnit(tr("total"), dimension), before.total(), after.total(), scale);
    }

    const ExplainedEvent& explained;
    const Event& event;
    const Frame& frame;
    const Scene& names;
    std::vector<ExplanationLine> written;
};

/// explainEvent() for a string that goes taut, and for a hit that sticks.
std::vector<ExplanationLine> explainJointEvent(const ExplainedEvent& explained, const Frame& frame,
                                               const Scene& names);

} // namespace carom
