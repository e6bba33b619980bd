#include "simulation/scenery/obstacles.h"

#include <numeric>
#include <tuple>

namespace carom {
namespace {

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
        addFeatures(solids_[solid].geometry, solid, features_);
        solids_[solid] = withParts(std::move(solids_[solid]));
    }
    solidTree_ = BoxTree(boxes);
    byShape_.resize(solids_.size());
    std::iota(byShape_.begin(), byShape_.end(), 0);
    std::ranges::stable_sort(byShape_, {}, [this](Index solid) { return solids_[solid].shape; });
    outlineCount_ = featureCount();
    if (seam) {
        indexFeatures();
        shieldCorners();
    }
    boxes = indexFeatures();
    featureGrid_ = FeatureGrid(featureTree_, boxes);
    stride_ = empty() ? 0 : 2 * longerSide(box_) / std::sqrt(static_cast<double>(features_.size() + 1));
}

std::span<const Index> Obstacles::solidsOf(Index shape) const {
    const auto shapeOf = [this](Index solid) { return solids_[solid].shape; };
    return {std::ranges::lower_bound(byShape_, shape, {}, shapeOf),
            std::ranges::upper_bound(byShape_, shape, {}, shapeOf)};
}

std::vector<Box> Obstacles::indexFeatures() {
    std::vector<Box> boxes = listOf(features_, [&](const Feature& one) { return grown(boxOf(one), seam_); });
    featureTree_ = BoxTree(boxes);
    return boxes;
}

std::optional<std::array<Vec2, 2>> Obstacles::shieldsOf(const Feature& corner, const auto& isGone) const {
    CornerShields found(corner, solids_[corner.solid].layer, seam_);
    int seen = 0;
    featureTree_.search(boxAround(corner.point, 0), [&](Index index) {
        if (const Feature& face = features_[index]; !isGone(face.solid))
            found.offer(face, solids_[face.solid].layer);
        return ++seen < CornerShields::maxNeighbours;
    });
    return found.shields();
}

void Obstacles::shieldCorners() {
    const auto noneIsGone = [](Index) { return false; };
    std::vector<Feature> exposed;
    for (Feature feature : features_) {
        const auto shields = feature.isCorner() ? shieldsOf(feature, noneIsGone) : feature.shields;
        if (!shields)
            continue;
        feature.shields = *shields;
        exposed.push_back(feature);
    }
    features_ = std::move(exposed);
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
            const auto before = shieldsOf(corner, [&](Index other) -> bool { return gone[other]; });
            const auto after = shieldsOf(corner, [&](Index other) { return other == solid || gone[other]; });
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
           solidTree_.bytes() + featureTree_.bytes() + featureGrid_.bytes();
}

} // namespace carom
