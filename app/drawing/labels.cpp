// The members of WorldPainter that place and draw labels and cards.
#include "drawing/world_painter.h"
#include "geometry/nearest_parts.h"

namespace carom {

Vec2 sideToward(Vec2 way) {
    const Vec2 direction = unit(way) * 1.3;
    return {std::round(direction.x), std::round(direction.y)};
}

void WorldPainter::label(Vec2 at, const QString& text, const QColor& color, Vec2 side, Rank rank) {
    if (sees(at))
        labels_.push_back({camera.toScreen(at), text, color, side, rank});
}

/// A label may lie on the shape that has the point `owner`, which is how a name stands inside its shape.
bool WorldPainter::isClear(const QRectF& plate, Cover cover, std::optional<Vec2> owner) const {
    const Box box{camera.toWorld(plate.topLeft()), camera.toWorld(plate.bottomRight())};
    const auto crosses = [wider = grown(box, camera.pixels(2))](const Segment& arrow) {
        return clipped(arrow.from, arrow.to, wider).has_value();
    };
    const auto isUnder = [&](const Avoided& shape) {
        return cover < (shape.isSolid ? Cover::Shapes : Cover::Scenery) && overlaps(box, shape.box) &&
               nearestParts(rectOf(box), shape.geometry).distance < 0 &&
               !(owner && nearestParts(Point{*owner}, shape.geometry).distance <= 0);
    };
    return std::ranges::none_of(taken_, [&](const QRectF& other) { return other.intersects(plate); }) &&
           std::ranges::none_of(arrows_, crosses) && std::ranges::none_of(shapes_, isUnder);
}

std::optional<QRectF> WorldPainter::roomFor(const Label& label, QSizeF size, bool isCrowded) const {
    const Vec2 first = label.side;
    const std::array<Vec2, 10> sides{
        {first, -first, {0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
    // A label that is moved far from its point gets a line to it. In a crowd, a minor label is not worth
    // moving. Only a major one may hide part of a free shape, and none may hide an arrow.
    const bool stays = label.rank == Rank::Minor && isCrowded;
    const bool isInside = first == Vec2{};
    const int rings = label.rank == Rank::Major                           ? 5
                      : stays || (label.rank == Rank::Minor && !isInside) ? 1
                                                                          : 3;
    const std::optional<Vec2> owner = isInside ? std::optional(camera.toWorld(label.at)) : std::nullopt;
    const auto roomIn = [&](int ring, Cover cover) -> std::optional<QRectF> {
        for (const Vec2 side : std::span(sides).first(stays ? 1 : sides.size())) {
            const double gap = 5 + ring * (size.height() + 2);
            QRectF plate({}, size);
            plate.moveCenter(label.at +
                             QPointF(side.x * (size.width() / 2 + gap), side.y * (size.height() / 2 + gap)));
            plate.moveTo(std::max(2.0, std::min(plate.x(), camera.size.x - plate.width() - 2)),
                         std::max(2.0, std::min(plate.y(), camera.size.y - plate.height() - 2)));
            if (isClear(plate, cover, owner))
                return plate;
        }
        return std::nullopt;
    };
    std::optional<QRectF> plate;
    for (int ring = 0; ring < rings && !plate; ++ring)
        if (plate = roomIn(ring, Cover::Nothing); !plate && !shapes_.empty())
            plate = roomIn(ring, Cover::Scenery);
    for (int ring = 0; ring < rings && !plate && label.rank == Rank::Major; ++ring)
        plate = roomIn(ring, Cover::Shapes);
    return plate;
}

std::vector<QRectF> WorldPainter::paintLabels() {
    const QFontMetricsF metrics(painter.font());
    std::ranges::stable_sort(labels_, std::greater(), &Label::rank);
    std::vector<QRectF> plates;
    std::vector<Label> placed;
    const bool isCrowded = labels_.size() > 40 || shapes_.empty();
    for (Label& label : std::exchange(labels_, {})) {
        label.text = metrics.elidedText(label.text, Qt::ElideRight,
                                        label.rank == Rank::Major ? camera.size.x - 14 : 260);
        const std::optional<QRectF> plate =
            roomFor(label, {metrics.horizontalAdvance(label.text) + 10, metrics.height() + 2}, isCrowded);
        if (!plate)
            continue;
        const QPointF nearest(std::clamp(label.at.x(), plate->left(), plate->right()),
                              std::clamp(label.at.y(), plate->top(), plate->bottom()));
        style(penOf(withAlpha(label.color, 0.6)));
        if (QLineF(nearest, label.at).length() > 14)
            painter.drawLine(nearest, label.at);
        reserve(plates.emplace_back(*plate));
        placed.push_back(std::move(label));
    }
    for (std::size_t i = 0; i < plates.size(); ++i) {
        style(Qt::NoPen, withAlpha(theme.world, 0.85));
        painter.drawRoundedRect(plates[i], 4, 4);
        painter.setPen(placed[i].color);
        painter.drawText(plates[i], Qt::AlignCenter | Qt::TextSingleLine, placed[i].text);
    }
    return plates;
}

QRectF WorldPainter::card(QSizeF size, Vec2 corner) {
    constexpr double margin = 12;
    const auto plateIn = [&](Vec2 at) {
        return QRectF({at.x < 0 ? margin + inset : camera.size.x - size.width() - margin,
                       at.y < 0 ? margin + inset : camera.size.y - size.height() - margin},
                      size);
    };
    const auto covered = [&](Vec2 at) {
        const auto areaIn = [plate = plateIn(at)](const QRectF& other) {
            return (other & plate).width() * (other & plate).height();
        };
        double area = areaIn(figure);
        for (const QRectF& other : taken_)
            area += 10 * areaIn(other);
        for (const Avoided& shape : shapes_)
            area += shape.isSolid ? areaIn(camera.toScreen(shape.box)) : 0;
        return area;
    };
    const QRectF plate = plateIn(std::min({corner, {-corner.x, corner.y}, {corner.x, -corner.y}, -corner},
                                          [&](Vec2 a, Vec2 b) { return covered(a) < covered(b); }));
    style(penOf(theme.majorGrid), theme.world);
    painter.drawRoundedRect(plate, 6, 6);
    reserve(plate);
    return plate;
}

} // namespace carom
