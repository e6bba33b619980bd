#include "level/box2d.h"

namespace carom {

Outline hullForBox2d(const Outline& points, double slop) {
    Outline hull;
    for (auto point = points.begin(); point != points.end(); ++point)
        if (std::none_of(points.begin(), point,
                         [&](Vec2 other) { return length(*point - other) < box2dWeld * slop; }))
            hull.push_back(*point);
    hull = convexHull(std::move(hull));
    while (hull.size() > 2) {
        const auto heightOf = [&](const Vec2& vertex) {
            const auto place = static_cast<std::size_t>(&vertex - hull.data());
            const Vec2 before = hull[(place + hull.size() - 1) % hull.size()];
            return std::abs(cross(vertex - before, unit(edgeOf(hull, place).to - before)));
        };
        const auto flattest = std::ranges::min_element(hull, {}, heightOf);
        if (heightOf(*flattest) > box2dFlat * slop)
            break;
        hull.erase(flattest);
    }
    return hull;
}

} // namespace carom
