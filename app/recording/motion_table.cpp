#include "recording/motion_table.h"

#include "lessons/statistics.h"

namespace carom {

std::vector<MotionRow> motionRowsOf(std::span<const ListedBody> bodies, std::optional<double> elastic,
                                    const Settings& settings, bool centreFrame) {
    using Figures = decltype(MotionRow::figures);
    using Kind = MotionRow::Kind;
    const std::optional<Body> all =
        centreOfMass(listOf(bodies, [](const ListedBody& one) { return one.body; }));
    if (!all)
        return {};
    const Axes axes = axesOf(settings).following(centreFrame ? all : std::nullopt);
    const auto figuresOf = [&](const Body& absolute) -> Figures {
        const Body body = axes.relative(absolute);
        const Vec2 momentum = momentumOf(body);
        const double kinetic = kineticEnergyOf(body);
        const double potential = centreFrame ? 0 : potentialEnergyOf(body, settings);
        return {body.mass,
                body.velocity.x,
                body.velocity.y,
                length(body.velocity),
                momentum.x,
                momentum.y,
                kinetic,
                potential,
                kinetic + potential,
                body.position.x,
                body.position.y,
                body.spin,
                angularMomentumOf(body, all->position)};
    };
    double kinetic = 0;
    double angular = 0;
    double momenta = 0;
    for (const auto& [shape, body] : bodies) {
        kinetic += kineticEnergyOf(axes.relative(body));
        angular += angularMomentumOf(body, all->position);
        momenta += length(momentumOf(body));
    }
    const Figures whole = figuresOf(*all);
    const double potential = *whole[potentialColumn] + elastic.value_or(0);
    std::vector<MotionRow> rows{
        {Kind::Total,
         0,
         {whole[0],
          {},
          {},
          {},
          whole[4],
          whole[5],
          kinetic,
          potential,
          kinetic + potential,
          {},
          {},
          {},
          angular}},
        {Kind::Centre,
         0,
         {std::nullopt, whole[1], whole[2], whole[3], {}, {}, {}, {}, {}, whole[9], whole[10]}}};
    if (elastic)
        rows.push_back({Kind::Springs, 0, {std::nullopt, {}, {}, {}, {}, {}, {}, elastic, elastic}});
    for (const auto& [shape, body] : bodies)
        rows.push_back({Kind::Shape, shape, figuresOf(body)});

    // Momenta that cancel leave rounding error. So does a shape that hangs still, which is why the speed of a
    // fall counts too.
    const double size = longerSide(settings.world.box());
    const double fall = all->mass * length(settings.simulation.gravity) * size;
    momenta += std::sqrt(all->mass * fall);
    const double speed = momenta / all->mass;
    const double energy = fall + 1e-3 * kinetic;
    const std::array<double, motionColumns.size()> scales{
        0,      speed,  speed, speed, momenta * 1e-3, momenta * 1e-3, momenta * speed * 1e-10,
        energy, energy, size,  size,  1e-3,           momenta * size};
    for (MotionRow& row : rows)
        for (std::size_t column = 0; column < scales.size(); ++column)
            if (std::optional<double>& figure = row.figures[column]) {
                figure = axes.shown(*figure, motionColumns[column].dimension);
                figure = std::abs(*figure) <= 1e-10 * scales[column] ? 0 : *figure;
            }
    return rows;
}

QString displayName(MotionRow::Kind kind) {
    return QStringList{Ui::tr("Total"), Ui::tr("Centre of mass"), Ui::tr("Springs")}.value(
        static_cast<int>(kind));
}

} // namespace carom
