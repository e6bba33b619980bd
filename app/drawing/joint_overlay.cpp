// Draws each joint as what it is.
#include "drawing/overlays.h"
#include "editing/snapping.h"

namespace carom {

namespace {

constexpr double pinPixels = 5;

/// A parabola of about the string's length. It sags to the lower side, and more straight down the slacker it
/// is.
std::vector<Vec2> slackLineOf(const Joint& string, Vec2 down) {
    const Vec2 span = *string.to - *string.from;
    const double tautness = std::min(length(span) / *string.length, 1.0);
    const Vec2 aside = perpendicular(unit(span)) * (dot(perpendicular(span), down) < 0 ? -1 : 1);
    const Vec2 sag = unit(aside * tautness + down * (1 - tautness)) *
                     (0.45 * *string.length * std::sqrt(1 - square(tautness)));
    constexpr int pieces = 32;
    std::vector<Vec2> points;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double share = 1.0 * piece / pieces;
        points.push_back(*string.from + span * share + sag * (4 * share * (1 - share)));
    }
    return points;
}

double coilRadiusOf(const Joint& spring, const Camera& camera) {
    return std::clamp(*spring.length / 12, camera.pixels(3), camera.pixels(11));
}

class JointPainter {
public:
    JointPainter(WorldPainter& out, const RenderInput& input) : out_(out), input_(input) {}

    void paint(const Joint& joint, const JoinedShapes& joined, bool isSelected) {
        isSelected_ = isSelected;
        color_ = isSelected ? out_.theme.selection : withAlpha(out_.theme.ink, 0.8);
        if (joint.type == Joint::Type::Rod)
            paintRod(joint);
        else if (joint.type == Joint::Type::String)
            stroke(lineOf(joint, input_.settings(), out_.camera), 1.3);
        else if (joint.type == Joint::Type::Spring)
            paintSpring(joint, joined);
        else if (joint.type == Joint::Type::Rail)
            paintRail(joint);
        if (!joined.b && joint.type != Joint::Type::Rail)
            paintMount(*joint.to);
        if (joint.type == Joint::Type::Hinge)
            paintHinge(joint, joined);
        else if (joint.type == Joint::Type::Weld)
            paintWeld(*joint.from);
        else if (hasLength(joint.type) && !joint.pushOnly)
            for (const Vec2 end : {*joint.from, *joint.to})
                paintPin(end, 2.5);
    }

    void paintStuck(Vec2 point) {
        color_ = out_.theme.overlap;
        paintWeld(point);
    }

private:
    double pixels(double count) const { return out_.camera.pixels(count); }

    void stroke(std::span<const Vec2> points, double width) {
        if (isSelected_) {
            out_.style(QPen(withAlpha(out_.theme.world, 0.8), width + 2, Qt::SolidLine, Qt::RoundCap,
                            Qt::RoundJoin));
            out_.path(points);
        }
        out_.style(QPen(color_, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        out_.path(points);
    }

    void paintPin(Vec2 at, double radiusPixels) {
        out_.style(penOf(color_, 1.3), out_.theme.world);
        out_.circle(at, pixels(radiusPixels));
    }

    void paintRod(const Joint& rod) {
        stroke(std::array{*rod.from, *rod.to}, 4.5);
        out_.style(penOf(out_.theme.world, 2));
        out_.line(*rod.from, *rod.to);
    }

    double depthIn(std::optional<Index> shape, Vec2 inside, Vec2 way, double most) const {
        return shape ? exitDistance(input_.shown.geometry(*shape), inside, way, most) : 0;
    }

    /// A helix seen nearly from the side, between the outlines of its shapes. One that only pushes stays on
    /// the end `to`, and has a plate at its other end.
    void paintSpring(const Joint& spring, const JoinedShapes& joined) {
        const double span = length(*spring.from - *spring.to);
        const Vec2 way = unit(*spring.from - *spring.to);
        const double radius = coilRadiusOf(spring, out_.camera);
        const double inA = depthIn(joined.a, *spring.from, -way, 0.45 * span);
        const double inB = depthIn(joined.b, *spring.to, way, 0.45 * span);
        const double end = (spring.pushOnly ? std::min(span, *spring.length) : span) - inA;
        const double lead = std::min(radius, (end - inB) / 8);
        const int turns =
            static_cast<int>(std::clamp((*spring.length - inA - inB) / (1.3 * radius), 6.0, 24.0));
        constexpr int pointsInTurn = 16;
        std::vector<Vec2> points{*spring.to + way * (spring.pushOnly ? inB : 0)};
        for (int point = 0; point <= turns * pointsInTurn; ++point) {
            const Vec2 phase = direction(360.0 * point / pointsInTurn);
            const double along = inB + lead + (end - inB - 2 * lead) * point / (turns * pointsInTurn);
            points.push_back(*spring.to + way * (along + 0.45 * lead * (1 - phase.x)) +
                             perpendicular(way) * (radius * phase.y));
        }
        points.push_back(spring.pushOnly ? *spring.to + way * end : *spring.from);
        stroke(points, 1.4);
        if (const Vec2 across = perpendicular(way) * (1.3 * radius); spring.pushOnly)
            stroke(std::array{points.back() - across, points.back() + across}, 3);
    }

    void paintRail(const Joint& rail) {
        const Vec2 way = unit(rail.axis);
        const Vec2 across = perpendicular(way) * pixels(pinPixels);
        const double reach = length(sizeOf(input_.settings().world.box()));
        out_.style(penOf(withAlpha(color_, 0.3), 1, Qt::DashLine));
        if (rail.b.empty())
            out_.line(*rail.from - way * reach, *rail.from + way * reach);
        stroke(lineOf(rail, input_.settings(), out_.camera), 2);
        out_.style(penOf(color_, 1.3), out_.theme.world);
        const Vec2 half = way * pixels(1.8 * pinPixels);
        out_.outline(std::array{*rail.from - half - across, *rail.from + half - across,
                                *rail.from + half + across, *rail.from - half + across});
    }

    /// The textbook's mark for a fixed support: a short line, hatched on its upper side.
    void paintMount(Vec2 at) {
        const Vec2 up = downOf(input_.settings()) * -pixels(5);
        const Vec2 along = perpendicular(up);
        stroke(std::array{at - along * 1.8, at + along * 1.8}, 1.5);
        for (const double place : {-1.5, -0.5, 0.5, 1.5})
            stroke(std::array{at + along * place, at + along * (place - 0.7) + up}, 1);
    }

    void paintHinge(const Joint& hinge, const JoinedShapes& joined) {
        const Vec2 at = *hinge.from;
        if (isSelected_ && (hinge.limits || hinge.motor)) {
            out_.style(Qt::NoPen, withAlpha(out_.theme.world, 0.8));
            out_.circle(at, pixels(hinge.limits ? 24 : 16));
        }
        if (hinge.limits) {
            const Vec2 arm = centreOf(bounds(input_.shown.geometry(joined.a))) - at;
            const DrivePath range{
                at,
                at + rotated(length(arm) > pixels(1)
                                 ? unit(arm)
                                 : direction(input_.shown.body(joined.a).value_or(Body{}).angle),
                             direction((*hinge.limits)[0])) *
                         pixels(22),
                {},
                std::min((*hinge.limits)[1] - (*hinge.limits)[0], 360.0)};
            std::vector<Vec2> wedge{at};
            for (int piece = 0; piece <= 24; ++piece)
                wedge.push_back(range.at(piece / 24.0));
            out_.style(penOf(withAlpha(color_, 0.6)), withAlpha(color_, 0.15));
            out_.outline(wedge);
        }
        if (hinge.motor) {
            const double degrees = hinge.motor->spin < 0 ? -270 : 270;
            paintSpinArc(out_, {at, at + Vec2{0, -pixels(11)}, {}, degrees}, color_);
        }
        paintPin(at, pinPixels);
        out_.dot(at, color_, 1.5);
    }

    void paintWeld(Vec2 at) {
        const double half = pixels(0.8 * pinPixels);
        out_.style(penOf(color_, 1.3), out_.theme.world);
        out_.shape(rectOf(boxAround(at, half)));
        out_.line(at - Vec2{half, half}, at + Vec2{half, half});
        out_.line(at - Vec2{half, -half}, at + Vec2{half, -half});
    }

    WorldPainter& out_;
    const RenderInput& input_;
    QColor color_;
    bool isSelected_ =
        false; ///< Such a joint gets a pale backing, or it would be lost on a shape of its colour.
};

} // namespace

std::vector<Vec2> lineOf(const Joint& joint, const Settings& settings, const Camera& camera) {
    if (joint.type == Joint::Type::Rail) {
        const Vec2 half = unit(joint.axis) * camera.pixels(railPixels);
        return {*joint.from - half, *joint.from + half};
    }
    if (isSlack(joint))
        return slackLineOf(joint, downOf(settings));
    return {*joint.from, *joint.to};
}

double distanceTo(const Joint& joint, Vec2 point, const Settings& settings, const Camera& camera) {
    const double breadth = joint.type == Joint::Type::Spring ? coilRadiusOf(joint, camera)
                           : hasLength(joint.type)           ? 0
                                                             : camera.pixels(2);
    return separation(Polyline{lineOf(joint, settings, camera)}, Point{point}).distance - breadth;
}

void paintJoint(WorldPainter& out, const RenderInput& input, const Joint& joint, const JoinedShapes& joined) {
    JointPainter(out, input).paint(joint, joined, true);
}

void paintJoints(WorldPainter& out, const RenderInput& input) {
    JointPainter painter(out, input);
    const Box view = grown(out.camera.visible(), out.camera.pixels(railPixels));
    for (Index index = 0; index < input.shown.joined().size(); ++index) {
        const std::optional<Joint> joint = input.shown.seenJoint(input.scene, index);
        if (!joint || (joint->type != Joint::Type::Rail &&
                       !overlaps(view, grown(boxAround(*joint->from, *joint->to), *joint->length / 2))))
            continue;
        const auto [a, b] = input.shown.joined()[index];
        // A pin is left out where it would hide the small shape that it is on.
        if (const bool isSelected = input.joints && input.joints->contains(joint->id);
            isSelected || hasLength(joint->type) ||
            longerSide(bounds(input.shown.geometry(a))) > out.camera.pixels(2 * pinPixels))
            painter.paint(*joint, {a, b}, isSelected);
    }
    for (const JointState& weld : input.shown.jointChanges().stuck)
        if (input.shown.isSeen(weld.a) && out.sees(weld.from))
            painter.paintStuck(weld.from);
}

} // namespace carom
