// The Explain panel's text for a selection: the collision test of two shapes, or of one against the world.
#include "explaining/explanation.h"
#include "geometry/explanation.h"
#include "strings/strings.h"

namespace carom {
namespace {

using Kind = ExplanationLine::Kind;

QString text(double number) {
    return roundedText(number, 6);
}

/// Writes a comparison such as "1 < 2", with as many digits as it takes to show that two different numbers
/// differ.
QString comparison(double low, double high, Inequality::Truth truth) {
    int digits = 6;
    while (truth != Inequality::Truth::Equal && digits < 17 &&
           roundedText(low, digits) == roundedText(high, digits))
        ++digits;
    const std::array signs{" < ", " = ", " > "};
    return roundedText(low, digits) + signs[static_cast<std::size_t>(truth)] + roundedText(high, digits);
}

class Explainer {
    Q_DECLARE_TR_FUNCTIONS(Explainer)
public:
    Explainer(const Scene& scene, const ShownScene& shown) : scene_(scene), shown_(shown) {}

    std::vector<ExplanationLine> lines(std::span<const Index> selection) && {
        if (const auto pair = pairToExplain(shown_, selection))
            explainPair(pair->first, pair->second);
        else if (selection.size() == 1 && asksAboutWorld(selection[0]))
            explainAgainstWorld(selection[0]);
        else
            introduce();
        return std::move(lines_);
    }

private:
    void add(Kind kind, const QString& words, const QString& numbers = {}) {
        lines_.push_back({kind, words, numbers});
    }

    QString pointText(Vec2 point) const { return pairText(axes_.point(point), 6); }
    QString vectorText(Vec2 way) const { return pairText(axes_.vector(way), 6); }
    /// A box in the user's axes. With y up, its `min` is its bottom-left corner.
    Box shownBox(const Box& box) const { return boxAround(axes_.point(box.min), axes_.point(box.max)); }
    /// The words for a box's four sides, given for y down, with the low end of each axis first.
    template <class Sides>
    Sides inAxesOrder(Sides sides) const {
        if (axes_.yUp)
            std::swap(sides[2], sides[3]);
        return sides;
    }

    /// That a shape is inside the world is no news in a lesson, or for a shape that moves.
    bool asksAboutWorld(Index shape) const {
        const bool isInside =
            placement(shown_.geometry(shape), scene_.settings.world.box(),
                      shown_.contacts().finder().toleranceOf(shape) +
                          shown_.slackOf(shown_.body(shape).value_or(Body{}))) == Placement::Inside;
        const bool isPlaying = shown_.isFlying() && shown_.look(shape).moves;
        return (!isInside && !isPlaying) ||
               (scene_.settings.description.empty() && !axes_.yUp && !shown_.look(shape).isFree());
    }

    void introduce() {
        const Settings& settings = scene_.settings;
        if (!settings.title.empty())
            add(Kind::Verdict, toQt(settings.title));
        for (const QString& paragraph : toQt(settings.description).split('\n', Qt::SkipEmptyParts))
            add(Kind::Text, paragraph);
        if (settings.yUp && settings.description.empty())
            add(Kind::Text, shown_.freeShapes().empty()
                                ? tr("Draw a ball, and drag its ring to give it a velocity. Then tap Space. "
                                     "A rectangle or a polygon stays fixed until you make it Free.")
                                : tr("Right-click a number to pin it as a slider. Show has forces, trails "
                                     "and the centre-of-mass frame."));
        if (!shown_.freeShapes().empty())
            add(Kind::Note, tr("Next Collision (Ctrl+.) goes to a hit, and explains it here."));
        if (settings.description.empty() && !settings.yUp)
            add(Kind::Note, tr("Drag two shapes together, or select both, to see the test that decides "
                               "whether they collide."));
    }

    /// Adds a line for the test `low < high` or, with `orEqual`, `low ≤ high`.
    void addTest(const QString& low, const QString& high, const Inequality& test, Inequality::Truth truth,
                 bool orEqual) {
        add(std::array{Kind::Holds, orEqual ? Kind::Holds : Kind::Equal,
                       Kind::Fails}[static_cast<std::size_t>(truth)],
            low + (orEqual ? " ≤ " : " < ") + high, comparison(test.low, test.high, truth));
    }

    bool touchingCounts() const { return scene_.settings.collision.touching == Touching::Collide; }

    /// Shows only the tests that decide: all four for a shape inside the world, and otherwise those of the
    /// sides that it is past.
    void explainAgainstWorld(Index shape) {
        using Truth = Inequality::Truth;
        const Geometry geometry = shown_.geometry(shape);
        const Box world = scene_.settings.world.box();
        tolerance_ = shown_.contacts().finder().toleranceOf(shape) +
                     shown_.slackOf(shown_.body(shape).value_or(Body{}));
        const Placement place = placement(geometry, world, tolerance_);
        const std::array verdicts{tr("%1 is inside the world."), tr("%1 crosses the world's border."),
                                  tr("%1 is outside the world.")};
        add(Kind::Verdict, verdicts[static_cast<std::size_t>(place)].arg(labelOf(scene_.shapes[shape])));
        const std::array headings{tr("It is inside if all four hold"),
                                  tr("It is partly out if it is past any side"),
                                  tr("It is wholly out if even its far end is past a side")};
        add(Kind::Heading, headings[static_cast<std::size_t>(place)]);
        const std::array own = inAxesOrder(std::array{tr("left"), tr("right"), tr("top"), tr("bottom")});
        const std::array sides =
            inAxesOrder(std::array{tr("world.left"), tr("world.right"), tr("world.top"), tr("world.bottom")});
        const bool isOutside = place == Placement::Outside;
        const auto tests = isOutside ? whollyOutConditions(shownBox(bounds(geometry)), shownBox(world))
                                     : partlyOutConditions(shownBox(bounds(geometry)), shownBox(world));
        for (std::size_t side = 0; side < tests.size(); ++side) {
            std::pair names(own[isOutside ? side ^ 1U : side], sides[side]);
            if (side % 2 == 1)
                std::swap(names.first, names.second);
            const Truth truth = tests[side].truth(tolerance_);
            if (const Inequality reverse{tests[side].high, tests[side].low}; place == Placement::Inside)
                addTest(names.second, names.first, reverse, reverse.truth(tolerance_), true);
            else if (truth == Truth::Holds || (isOutside && truth == Truth::Equal))
                addTest(names.first, names.second, tests[side], truth, isOutside);
        }
        if (lines_.back().kind == Kind::Heading)
            add(Kind::Note,
                tr("Its bounding box reaches round a corner of the world, but the shape itself does not."));
        else
            add(Kind::Note,
                tr("Left, right, top and bottom are those of its bounding box, in %1.").arg(lengthUnit()));
    }

    QString lengthUnit() const { return unitText(Dimension::Length, axesOf(scene_.settings)); }

    void explainPair(Index a, Index b) {
        const Shape& first = scene_.shapes[a];
        const Shape& second = scene_.shapes[b];
        const Separation found = shown_.separationOf(a, b);
        tolerance_ = shown_.contacts().finder().toleranceOf(a, b, found);
        const Explanation why = explain(shown_.geometry(a), shown_.geometry(b), found, tolerance_);
        relation_ = relation(found.distance, tolerance_);
        const QString amount = text(std::abs(found.distance)) + " " + lengthUnit();
        const bool collides = isCollision(relation_, scene_.settings.collision.touching);
        const std::array verdicts{tr("Apart by %1: no collision.").arg(amount),
                                  collides ? tr("Touching, which this scene counts as a collision.")
                                           : tr("Touching, which this scene does not count as a collision."),
                                  tr("Overlapping by %1: a collision.").arg(amount)};
        if (shown_.contacts().finder().pinned().has(a, b))
            add(Kind::Verdict, tr("No collision: a joint pins them together."));
        else if (shown_.contacts().finder().layersMeet(a, b))
            add(Kind::Verdict, verdicts[static_cast<std::size_t>(relation_)]);
        else
            add(Kind::Verdict, tr("No collision: the layers “%1” and “%2” ignore each other.")
                                   .arg(toQt(first.layer), toQt(second.layer)));
        add(Kind::Note, tr("A is %1, B is %2.").arg(labelOf(first), labelOf(second)));
        if (relation_ == Relation::Touching && std::abs(found.distance) > scene_.settings.collision.tolerance)
            add(Kind::Note, tr("Their numbers were rounded in a TMX file, so they touch within %1.")
                                .arg(roundedText(tolerance_, 3)));
        std::visit([this](const auto& test) { addSteps(test); }, why.test);
        if (why.needsWayOut) {
            add(Kind::Heading, found.approximate ? tr("A move of B that parts them; a shorter one may exist")
                                                 : tr("The depth is the shortest move of B that parts them"));
            add(Kind::Formula, tr("move"), vectorText(found.normal * -found.distance));
        }
        add(Kind::Formula, tr("normal, A to B"), vectorText(found.normal));
        add(Kind::Formula, relation_ == Relation::Apart ? tr("middle of the gap") : tr("contact point"),
            pointText(found.point));
    }

    /// Adds the deciding test. Whether it holds is taken from the verdict, so that both use the same
    /// tolerance.
    void addDecision(const QString& low, const QString& high, const Inequality& test) {
        using Truth = Inequality::Truth;
        addTest(low, high, test,
                std::array{Truth::Fails, Truth::Equal, Truth::Holds}[static_cast<std::size_t>(relation_)],
                touchingCounts());
    }

    void addSteps(const BoxesTest& test) {
        const bool pointA = test.a.min == test.a.max;
        const bool pointB = test.b.min == test.b.max;
        const auto sides = [](const QString& name, bool isPoint) {
            return isPoint ? QStringList{name + ".x", name + ".x", name + ".y", name + ".y"}
                           : QStringList{tr("%1.left").arg(name), tr("%1.right").arg(name),
                                         tr("%1.top").arg(name), tr("%1.bottom").arg(name)};
        };
        const QStringList a = inAxesOrder(sides("A", pointA));
        const QStringList b = inAxesOrder(sides("B", pointB));
        add(Kind::Heading, pointA || pointB ? tr("The point is inside if all four hold")
                                            : tr("They collide if all four hold"));
        const std::array<Inequality, 4> tests = overlapConditions(shownBox(test.a), shownBox(test.b));
        for (int i = 0; i < 4; ++i)
            addTest((i % 2 == 0 ? a : b)[i / 2 * 2], (i % 2 == 0 ? b : a)[i / 2 * 2 + 1], tests[i],
                    tests[i].truth(tolerance_), touchingCounts());
        add(Kind::Note,
            axes_.yUp
                ? tr("The first two compare the shadows on the x axis, and the others those on the y axis.")
                : tr("The first two compare the shadows on the x axis, and the others those on the y axis, "
                     "which points down."));
    }

    void addSquares(Vec2 offset) {
        add(Kind::Formula, "d² = dx² + dy²",
            QString("%1² + %2²").arg(text(std::abs(offset.x)), text(std::abs(offset.y))));
    }

    void addSteps(const CirclesTest& test) {
        const Vec2 offset = test.b.centre - test.a.centre;
        const bool hasPoint = test.a.radius == 0 || test.b.radius == 0;
        add(Kind::Heading, hasPoint ? tr("The point is inside if it is nearer to the centre than the radius")
                                    : tr("They collide if the centres are nearer than the sum of the radii"));
        addSquares(offset);
        if (!hasPoint)
            add(Kind::Formula, "r = rA + rB", text(test.a.radius) + " + " + text(test.b.radius));
        addDecision("d²", "r²", {dot(offset, offset), square(test.a.radius + test.b.radius)});
        add(Kind::Note, hasPoint ? tr("d is the distance from the centre to the point, dx and dy are its "
                                      "parts, and r is the radius.")
                                 : tr("d is the distance between the centres, dx and dy are its parts, and "
                                      "rA and rB are the radii."));
    }

    void addSteps(const ClosestPointTest& test) {
        const Vec2 centre = axes_.point(test.circle.centre);
        const Vec2 closest = axes_.point(test.closest);
        const Vec2 offset = test.closest - test.circle.centre;
        const QString other = test.circleIsA ? "B" : "A";
        add(Kind::Heading, tr("They collide if the closest point of %1 is within the radius").arg(other));
        if (const auto box = test.box ? std::optional(shownBox(*test.box)) : std::nullopt) {
            add(Kind::Note, tr("To find that point, clamp the centre between the sides of %1.").arg(other));
            add(Kind::Formula,
                QString("clamp(%1, %2, %3)").arg(text(centre.x), text(box->min.x), text(box->max.x)),
                "x = " + text(closest.x));
            add(Kind::Formula,
                QString("clamp(%1, %2, %3)").arg(text(centre.y), text(box->min.y), text(box->max.y)),
                "y = " + text(closest.y));
        } else {
            add(Kind::Formula, tr("closest point"), pointText(test.closest));
        }
        if (offset == Vec2{} && relation_ == Relation::Overlapping)
            return add(Kind::Holds, tr("the centre is inside %1").arg(other));
        addSquares(offset);
        addDecision("d²", "r²", {dot(offset, offset), square(test.circle.radius)});
        add(Kind::Note, tr("d is the distance from the centre to the closest point, dx and dy are its parts, "
                           "and r is the radius."));
    }

    void addSteps(const PiecesTest& /*test*/) {
        add(Kind::Heading, tr("A concave shape is cut into convex pieces, which are tested in pairs"));
        add(Kind::Holds, tr("some of the pieces overlap"));
    }

    void addSteps(const AxisTest& test) {
        add(Kind::Heading, tr("They collide if their shadows do on every axis"));
        add(Kind::Formula,
            relation_ == Relation::Overlapping ? tr("axis of least overlap") : tr("separating axis"),
            vectorText(test.axis));
        add(Kind::Formula, tr("shadow of A"), tr("%1 to %2").arg(text(test.a.low), text(test.a.high)));
        add(Kind::Formula, tr("shadow of B"), tr("%1 to %2").arg(text(test.b.low), text(test.b.high)));
        addDecision(tr("B.start"), tr("A.end"), {test.b.low, test.a.high});
        add(Kind::Note,
            tr("A shadow is the stretch of the axis that a shape covers, measured from the contact point."));
        if (test.byPieces)
            add(Kind::Note, tr("A concave shape is tested in convex pieces; these are the two that decide."));
    }

    const Scene& scene_;
    const ShownScene& shown_;
    Axes axes_ = axesOf(scene_.settings);
    double tolerance_ = 0;
    Relation relation_ = Relation::Apart;
    std::vector<ExplanationLine> lines_;
};

} // namespace

std::optional<std::pair<Index, Index>> pairToExplain(const ShownScene& shown,
                                                     std::span<const Index> selection) {
    if (selection.size() == 2)
        return std::pair(selection[0], selection[1]);
    // In a run, shapes that rest on each other overlap a little.
    if (selection.size() != 1 || shown.isInRun() ||
        shown.contacts().relationOf(selection[0]) != Relation::Overlapping)
        return std::nullopt;
    std::optional<std::pair<Index, Index>> deepest;
    double distance = 0;
    std::size_t left = 50; // In a heap, any of the overlaps will do.
    const Index shape = selection[0];
    const Geometry geometry = shown.geometry(shape);
    shown.contacts().finder().forEachIn(bounds(geometry), [&](Index other) {
        // The figure for outlines of very many vertices would slow a drag that has not asked for it.
        if (other == shape || countVertices(geometry) + countVertices(shown.geometry(other)) > 200 ||
            !shown.isSeen(other) || !shown.contacts().finder().mayPair(shape, other) ||
            shown.contacts().relationOf(other) != Relation::Overlapping)
            return true;
        const std::pair pair(std::min(shape, other), std::max(shape, other));
        if (const double own = shown.separationOf(pair.first, pair.second).distance; own < distance) {
            distance = own;
            deepest = pair;
        }
        return --left > 0;
    });
    return deepest;
}

std::vector<ExplanationLine> explainSelection(const Scene& scene, const ShownScene& shown,
                                              std::span<const Index> selection) {
    return Explainer(scene, shown).lines(selection);
}

} // namespace carom
