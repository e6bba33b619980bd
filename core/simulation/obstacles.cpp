#include "simulation/obstacles.h"

#include <numeric>
#include <tuple>

namespace carom {
namespace {

constexpr double angleNoise = 1e-9;

Box boxOf(const Feature& feature) {
    return grown(boxAround(feature.point, feature.point + feature.tangent() * feature.length),
                 feature.radius);
}

/// The two directions that enclose all the others, or nothing if they span half a turn or more.
std::optional<std::array<Vec2, 2>> outermost(const std::vector<Vec2>& directions) {
    if (directions.empty())
        return std::array<Vec2, 2>{};
    std::array<Vec2, 2> widest{directions[0], directions[0]};
    for (const Vec2 way : directions) {
        if (cross(widest[0], way) < 0)
            widest[0] = way;
        if (cross(widest[1], way) > 0)
            widest[1] = way;
    }
    for (const Vec2 way : directions)
        if (cross(widest[0], way) < -angleNoise || cross(widest[1], way) > angleNoise ||
            length(way + widest[0]) < angleNoise || length(way + widest[1]) < angleNoise)
            return std::nullopt;
    return widest;
}

double positionNoise(const Feature& feature, Vec2 centre) {
    return 1e-14 * (std::abs(centre.x) + std::abs(centre.y) + feature.length);
}

/// When a path first falls within `reach` of a corner, or of a face's endless plane.
double reachTime(const Feature& feature, const Flight& flight, double reach, double horizon) {
    const Vec2 offset = flight.position - feature.point;
    if (feature.isCorner())
        return meetTime({offset, flight.velocity, flight.acceleration}, reach, horizon);
    return fallTime(dot(offset, feature.normal) - reach, dot(flight.velocity, feature.normal),
                    dot(flight.acceleration, feature.normal));
}

/// A feature's domain is where it is a ball's nearest part: the strip in front of a face, or the wedge
/// outside a corner. This is when a path that is outside the domain next enters it, or infinity if it is
/// inside.
double entryTime(const Feature& feature, const Flight& flight) {
    const Vec2 offset = flight.position - feature.point;
    const std::array outward =
        feature.isCorner() ? feature.shields : std::array{-feature.tangent(), feature.tangent()};
    const std::array borders{0.0, feature.length};
    std::optional<double> last;
    for (const std::size_t i : {0U, 1U})
        if (const double beyond = dot(offset, outward[i]) - borders[i]; beyond > 0)
            last = std::max(last.value_or(0),
                            fallTime(beyond + positionNoise(feature, flight.position),
                                     dot(flight.velocity, outward[i]), dot(flight.acceleration, outward[i])));
    return last.value_or(infinity);
}

} // namespace

Separation separationFromOutline(const Solid& solid, const Circle& ball) {
    return solid.parts ? separationFromOutline(*solid.parts, ball) : separation(solid.geometry, ball);
}

Obstacles::Obstacles(std::vector<Solid> solids, std::optional<double> seam)
    : solids_(std::move(solids)), seam_(seam.value_or(0)), hasShields_(seam.has_value()) {
    // Ordered by place, so that the order in the file does not decide a tie.
    std::stable_sort(solids_.begin(), solids_.end(), [](const Solid& a, const Solid& b) {
        const Box p = bounds(a.geometry);
        const Box q = bounds(b.geometry);
        return std::tuple(p.min.x, p.min.y, p.max.x, p.max.y, a.geometry.index(), a.material, a.hits,
                          a.pocket) < std::tuple(q.min.x, q.min.y, q.max.x, q.max.y, b.geometry.index(),
                                                 b.material, b.hits, b.pocket);
    });
    std::vector<Box> boxes;
    for (Index solid = 0; solid < solids_.size(); ++solid) {
        boxes.push_back(bounds(solids_[solid].geometry));
        box_ = merged(box_, boxes.back());
        addFeatures(solid);
        if (countVertices(solids_[solid].geometry) > 0)
            solids_[solid].parts =
                std::make_shared<const ConvexParts>(convexPartsOf(solids_[solid].geometry));
    }
    solidTree_ = BoxTree(boxes);
    byShape_.resize(solids_.size());
    std::iota(byShape_.begin(), byShape_.end(), 0);
    std::ranges::stable_sort(byShape_, {}, [this](Index solid) { return solids_[solid].shape; });
    outlineCount_ = featureCount();
    indexFeatures();
    if (seam)
        shieldCorners();
    stride_ = empty() ? 0 : 2 * longerSide(box_) / std::sqrt(static_cast<double>(features_.size() + 1));
}

std::span<const Index> Obstacles::solidsOf(Index shape) const {
    const auto shapeOf = [this](Index solid) { return solids_[solid].shape; };
    return {std::ranges::lower_bound(byShape_, shape, {}, shapeOf),
            std::ranges::upper_bound(byShape_, shape, {}, shapeOf)};
}

void Obstacles::addFeatures(Index solid) {
    const Skeleton skeleton = skeletonOf(solids_[solid].geometry);
    // Only a convex outline is sure to have its outside on the left of every edge.
    const bool twoSided = !skeleton.closed || !isConvex(skeleton.points);
    if (skeleton.points.size() > 1)
        forEachEdge(skeleton.points, skeleton.closed, [&](Vec2 from, Vec2 to) {
            const Vec2 normal = unit(perpendicular(to - from));
            features_.push_back({from, normal, length(to - from), skeleton.radius, {}, solid});
            if (twoSided)
                features_.push_back({to, -normal, length(to - from), skeleton.radius, {}, solid});
        });
    for (const Vec2 point : skeleton.points)
        features_.push_back({point, {}, 0, skeleton.radius, {}, solid});
}

void Obstacles::indexFeatures() {
    featureTree_ = BoxTree(listOf(features_, [&](const Feature& one) { return grown(boxOf(one), seam_); }));
}

std::vector<Vec2> Obstacles::facesLeaving(const Feature& corner, const auto& isGone) const {
    constexpr int maxNeighbours = 256; // Bounds the work where thousands of shapes lie on one spot.
    std::vector<Vec2> directions;
    int seen = 0;
    featureTree_.search(boxAround(corner.point, 0), [&](Index index) {
        const Feature& face = features_[index];
        const LayerRules::Number layer = solids_[face.solid].layer;
        // A ball that ignores the neighbour's layer must still meet this corner.
        const bool shields = !isGone(face.solid) && (layer == 0 || layer == solids_[corner.solid].layer);
        const double run = dot(corner.point - face.point, face.tangent());
        const double near = seam_ + 1e-14 * (length(corner.point) + face.length);
        if (!face.isCorner() && shields && face.radius == corner.radius && run >= -near &&
            run <= face.length + near && std::abs(dot(corner.point - face.point, face.normal)) <= near) {
            if (run > near)
                directions.push_back(-face.tangent());
            if (run < face.length - near)
                directions.push_back(face.tangent());
        }
        return ++seen < maxNeighbours;
    });
    return directions;
}

void Obstacles::shieldCorners() {
    const auto noneIsGone = [](Index) { return false; };
    std::vector<Feature> exposed;
    for (Feature feature : features_) {
        const auto shields =
            feature.isCorner() ? outermost(facesLeaving(feature, noneIsGone)) : feature.shields;
        if (!shields)
            continue;
        feature.shields = *shields;
        exposed.push_back(feature);
    }
    features_ = std::move(exposed);
    indexFeatures();
}

std::vector<Feature> Obstacles::cornersExposedWithout(Index solid, const std::vector<bool>& gone) const {
    std::vector<Feature> exposed;
    if (!hasShields_)
        return exposed;
    const Box box = bounds(solids_[solid].geometry);
    const Box area = grown(box, seam_ + noiseAt(box));
    forEachSolidIn(area, [&](Index neighbour) {
        if (neighbour == solid || gone[neighbour])
            return;
        const Skeleton skeleton = skeletonOf(solids_[neighbour].geometry);
        for (const Vec2 point : skeleton.points) {
            if (!contains(area, {point, point}))
                continue;
            Feature corner{point, {}, 0, skeleton.radius, {}, neighbour};
            const auto before =
                outermost(facesLeaving(corner, [&](Index other) -> bool { return gone[other]; }));
            const auto after =
                outermost(facesLeaving(corner, [&](Index other) { return other == solid || gone[other]; }));
            if (after && after != before) {
                corner.shields = *after;
                exposed.push_back(corner);
            }
        }
    });
    return exposed;
}

bool Obstacles::faces(const Feature& feature, Vec2 centre) const {
    const Vec2 offset = centre - feature.point;
    // Neighbours' domains overlap a little, so that no ball slips between them.
    const double rounding = positionNoise(feature, centre);
    if (feature.isCorner())
        return std::max(dot(offset, feature.shields[0]), dot(offset, feature.shields[1])) <= rounding;
    const double run = dot(offset, feature.tangent());
    const double height = dot(offset, feature.normal);
    const double leeway = seam_ + rounding + angleNoise * height;
    return height > 0 && run >= -leeway && run <= feature.length + leeway;
}

double Obstacles::hitTime(const Feature& feature, const Flight& flight, double radius, double horizon) const {
    constexpr int maxTries = 6; // A parabola crosses each of two borders at most twice.
    double from = 0;
    for (int tries = 0; tries < maxTries && from <= horizon; ++tries) {
        const double time =
            from + reachTime(feature, flight.after(from), radius + feature.radius, horizon - from);
        if (time > horizon)
            break;
        if (faces(feature, flight.positionAfter(time)))
            return time;
        from = time + entryTime(feature, flight.after(time));
    }
    return infinity;
}

double Obstacles::crossingTime(const Feature& feature, const Flight& flight, double radius,
                               double horizon) const {
    const Vec2 offset = flight.position - feature.point;
    const double reach = radius + feature.radius;
    if (feature.isCorner())
        return crossTime({offset, flight.velocity, flight.acceleration}, reach, horizon);
    const double gap = dot(offset, feature.normal) - reach;
    const double rate = dot(flight.velocity, feature.normal);
    const double pull = dot(flight.acceleration, feature.normal);
    const double sign = gap < 0 ? -1 : 1;
    const double first = fallTime(sign * gap, sign * rate, sign * pull);
    const double second = pull != 0 ? -2 * rate / pull - first : infinity;
    for (const double time : {first, second})
        if (time >= first && time <= horizon && faces(feature, flight.positionAfter(time)))
            return time;
    return infinity;
}

std::size_t Obstacles::bytes() const {
    return solids_.size() * (sizeof(Solid) + sizeof(Index)) + features_.size() * sizeof(Feature) +
           solidTree_.bytes() + featureTree_.bytes();
}

} // namespace carom
