#include "recording/plot.h"

#include "lessons/statistics.h"
#include "strings/strings.h"

namespace carom {
namespace {

Plot histogramOf(const std::vector<Body>& bodies, const Axes& axes) {
    const SpeedHistogram histogram = speedHistogram(bodies);
    Plot plot{Ui::tr("speed (%1)").arg(unitText(Dimension::Speed, axes)),
              Ui::tr("count"),
              {{.name = Ui::tr("measured"), .isBars = true}, {.name = Ui::tr("theory"), .isSum = true}},
              {0, histogram.binWidth * static_cast<double>(histogram.counts.size())}};
    for (int bin = 0; bin < std::ssize(histogram.counts) && !bodies.empty(); ++bin)
        plot.curves[0].points << QPointF((bin + 0.5) * histogram.binWidth, histogram.counts[bin]);
    for (int half = 0; half < std::ssize(histogram.theory) && !bodies.empty(); ++half)
        plot.curves[1].points << QPointF(half / 2.0 * histogram.binWidth, histogram.theory[half]);
    return plot;
}

/// The dimension of each Quantity but the histogram, in the enumeration's order.
constexpr std::array dimensions{
    Dimension::Energy,    Dimension::Momentum, Dimension::X,      Dimension::Y,        Dimension::Speed,
    Dimension::VelocityY, Dimension::Speed,    Dimension::Energy, Dimension::Momentum, Dimension::MomentumY,
    Dimension::Spin,      Dimension::Force,    Dimension::Length};
static_assert(dimensions.size() == static_cast<std::size_t>(Quantity::Histogram));

/// A body's value of a quantity from Quantity::X to Quantity::Spin.
double valueOf(Quantity quantity, const Body& absolute, const Axes& axes) {
    const Body body = axes.relative(absolute);
    const Vec2 momentum = momentumOf(body);
    const double value =
        std::array{
            body.position.x,       body.position.y, body.velocity.x, body.velocity.y, length(body.velocity),
            kineticEnergyOf(body), momentum.x,      momentum.y,      body.spin}
            .at(static_cast<std::size_t>(quantity) - static_cast<std::size_t>(Quantity::X));
    return axes.shown(value, dimensions.at(static_cast<std::size_t>(quantity)));
}

} // namespace

Plot plotOf(Quantity quantity, const Frame* frame, const Scene& scene,
            const std::function<std::vector<Body>()>& bodies, double seconds) {
    const Axes axes = axesOf(scene.settings);
    if (quantity == Quantity::Histogram)
        return histogramOf(bodies(), axes);
    const double end = std::max(frame ? frame->time : 0, seconds);
    Plot plot{Ui::tr("time (s)"),
              unitText(dimensions.at(static_cast<std::size_t>(quantity)), axes),
              {},
              {end - seconds, end}};
    if (!frame)
        return plot;
    const auto add = [&](Curve curve, const std::function<std::optional<double>(const Sample&)>& value) {
        for (const Sample& sample : frame->samples)
            if (const std::optional<double> height = value(sample))
                curve.points << QPointF(sample.time, *height);
        plot.curves.push_back(std::move(curve));
    };
    // Seen from the centre of mass, the whole has no momentum, no potential energy, and none of its travel.
    const auto kinetic = [](const Sample& sample) {
        return sample.totals.kinetic - (sample.centre ? kineticEnergyOf(*sample.centre) : 0);
    };
    const auto potential = [](const Sample& sample) { return sample.centre ? 0 : sample.totals.potential; };
    const auto px = [](const Sample& sample) { return sample.centre ? 0 : sample.totals.momentum.x; };
    const auto py = [&](const Sample& sample) {
        return sample.centre ? 0 : axes.vector(sample.totals.momentum).y;
    };
    const Curve sum{.name = Ui::tr("total"), .isSum = true};
    if (quantity == Quantity::Energy) {
        add({Ui::tr("kinetic")}, kinetic);
        if (frame->samples.empty() || !frame->samples.back().centre)
            add({Ui::tr("potential")}, potential);
        if (std::ranges::any_of(frame->samples, [](const Sample& sample) {
                return sample.totals.rotational > 1e-20 * std::abs(sample.totals.energy());
            }))
            add({Ui::tr("spin's part of kinetic")},
                [](const Sample& sample) { return sample.totals.rotational; });
        if (std::ranges::count(scene.settings.joints, Joint::Type::Spring, &Joint::type) > 0)
            add({Ui::tr("in springs")}, [](const Sample& sample) { return sample.totals.elastic; });
        add(sum, [&](const Sample& sample) {
            return kinetic(sample) + potential(sample) + sample.totals.elastic;
        });
        return plot;
    }
    if (quantity == Quantity::Momentum) {
        add({"x"}, px);
        add({"y"}, py);
        return plot;
    }
    if (isOfJoints(quantity)) {
        for (std::size_t place = 0; place < frame->plottedJoints.size(); ++place)
            add({toQt(printable(frame->plottedJoints[place]))},
                [&](const Sample& sample) -> std::optional<double> {
                    if (place >= sample.joints.size() || !sample.joints[place])
                        return std::nullopt;
                    return quantity == Quantity::Tension ? sample.joints[place]->tension
                                                         : sample.joints[place]->length;
                });
        return plot;
    }
    for (std::size_t place = 0; place < frame->plotted.size(); ++place) {
        const auto shape = std::ranges::find(scene.shapes, frame->plotted[place], &Shape::id);
        const bool exists = shape != scene.shapes.end();
        add({exists ? labelOf(*shape) : toQt(printable(frame->plotted[place])),
             {},
             exists ? std::optional(static_cast<Index>(shape - scene.shapes.begin())) : std::nullopt},
            [&](const Sample& sample) {
                return place < sample.bodies.size() && sample.bodies[place]
                           ? std::optional(
                                 valueOf(quantity, *sample.bodies[place], axes.following(sample.centre)))
                           : std::nullopt;
            });
    }
    if (quantity == Quantity::Kinetic)
        add({.name = Ui::tr("total kinetic"), .isSum = true}, kinetic);
    if (quantity == Quantity::Px)
        add(sum, px);
    if (quantity == Quantity::Py)
        add(sum, py);
    return plot;
}

} // namespace carom
