// Chooses the figure for an event, and draws that of a hit.
#include "drawing/overlays.h"
#include "explaining/explanation.h"
#include "geometry/shapes.h"
#include "lessons/hit.h"
#include "strings/strings.h"

namespace carom {
namespace {

/// The name and the colour that tell one free shape of a hit from the other, and its outline at the hit.
struct Player {
    QString name;
    QColor color;
    Geometry outline;
};
using Players = std::array<Player, 2>;

Players playersOf(const WorldPainter& out, const RenderInput& input, const Event& event) {
    const auto playerOf = [&](const Event& seen) {
        const Index ball = seen.ball;
        const std::optional<Index> shown = input.shownIndex(ball);
        const QColor own = (shown ? colorOf(input.shown.look(*shown), out.theme) : out.theme.ball).toHsl();
        // Text in a ball's own colour could be too faint to read.
        const float lightness = out.theme.world.lightness() < 128 ? std::max(own.lightnessF(), 0.6F)
                                                                  : std::min(own.lightnessF(), 0.33F);
        return Player{QFontMetrics(out.painter.font())
                          .elidedText(nameIn(input.scene, *input.frame, ball), Qt::ElideRight, 110),
                      QColor::fromHslF(own.hslHueF(), own.hslSaturationF(), lightness),
                      posed(input.frame->scene->shapes[ball], {seen.position, seen.angle})};
    };
    Players players{playerOf(event), isBetweenFree(event) ? playerOf(seenFromOther(event)) : Player{}};
    if (players[0].color == players[1].color)
        players[1].color = out.theme.second;
    return players;
}

/// Draws an arrow with a rim in the background's colour, so that it stands out on a ball of its own colour.
void paintRimmedArrow(WorldPainter& out, Vec2 from, Vec2 to, const QColor& color, double width) {
    if (length(to - from) < out.camera.pixels(2))
        return;
    out.arrow(from, to + unit(to - from) * out.camera.pixels(2), withAlpha(out.theme.world, 0.9), width + 2);
    out.arrow(from, to, color, width);
}

/// Draws a velocity as the travel in `seconds` from the point `from`, with its parts along and across the
/// normal.
void paintSplitVelocity(WorldPainter& out, const Hit& hit, Vec2 from, Vec2 velocity, double seconds,
                        const QColor& color, bool isBefore, const Axes& axes) {
    const Vec2 parts = hit.split(velocity);
    const Vec2 corner = from + hit.normal * (parts.x * seconds);
    const Vec2 to = from + velocity * seconds;
    if (std::min(std::abs(parts.x), std::abs(parts.y)) * seconds > out.camera.pixels(10)) {
        out.style(Qt::NoPen, withAlpha(color, 0.08));
        out.outline(std::array{from, corner, to});
        out.arrow(from, corner, withAlpha(color, 0.75), 1);
        out.arrow(corner, to, withAlpha(color, 0.75), 1);
        const auto name = [&](Vec2 start, Vec2 end, Vec2 opposite, double part) {
            if (length(end - start) > out.camera.pixels(30))
                out.label((start + end) / 2, roundedText(part, 3), color, sideToward(corner - opposite) * 0.9,
                          WorldPainter::Rank::Minor);
        };
        name(from, corner, to, parts.x);
        name(corner, to, from, axes.shown(parts.y, Dimension::VelocityY));
    }
    paintRimmedArrow(out, from, to, isBefore ? withAlpha(color, 0.55) : color, isBefore ? 2.5 : 3);
}

/// Draws a card with the two shapes' momenta, tip to tail, before and after the hit. Both chains end at the
/// same point.
void paintMomenta(WorldPainter& out, const Hit& hit, const Players& players) {
    const Vec2 total = hit.momentum(When::Before);
    const std::array joints{hit.a.momentum(When::Before), hit.a.momentum(When::After)};
    const std::array ends{total, hit.momentum(When::After)};
    const Box all = boxAround(std::array{Vec2{}, joints[0], joints[1], ends[0], ends[1]});
    if (out.camera.size.x < 420 || out.camera.size.y < 300 || longerSide(all) == 0)
        return;
    const double line = QFontMetricsF(out.painter.font()).height();
    const QRectF card = out.card({250, 2 * line + 72}, {1, 1});
    out.painter.setPen(out.theme.ink);
    out.painter.drawText(card.adjusted(0, 4, 0, 0), Qt::AlignHCenter,
                         Ui::tr("Momenta, tip to tail, and their sum"));
    const double scale = out.camera.pixels(std::min(104 / sizeOf(all).x, 46 / sizeOf(all).y));
    for (const std::size_t when : {0U, 1U}) {
        const QRectF half(card.x() + static_cast<double>(when) * 125, card.y() + line + 6, 125, 62 + line);
        out.painter.setPen(out.theme.faintInk);
        out.painter.drawText(half, Qt::AlignHCenter | Qt::AlignBottom,
                             when == 0 ? Ui::tr("before") : Ui::tr("after"));
        const Vec2 origin = out.camera.toWorld({half.center().x(), half.y() + 33}) - centreOf(all) * scale;
        // In a head-on hit all three arrows lie on one line, so they are set apart.
        const Vec2 apart =
            std::abs(cross(unit(joints[when]), unit(ends[when] - joints[when]))) < 0.05 ||
                    joints[when] == ends[when]
                ? perpendicular(unit(total == Vec2{} ? hit.normal : total)) * out.camera.pixels(7)
                : Vec2{};
        out.arrow(origin - apart, origin + ends[when] * scale - apart, out.theme.faintInk, 1.5);
        out.arrow(origin + apart, origin + joints[when] * scale + apart, players[0].color, 2);
        out.arrow(origin + joints[when] * scale, origin + ends[when] * scale, players[1].color, 2);
    }
}

Box arrowsBoxOf(const Hit& hit, double seconds) {
    return boxAround(std::array{hit.a.centre - hit.a.before * seconds, hit.a.centre + hit.a.after * seconds,
                                hit.b.centre - hit.b.before * seconds, hit.b.centre + hit.b.after * seconds});
}

/// The length in the world for the hit's longest arrow. It shrinks, down to a minimum, until all arrows end
/// in view.
double reachFor(const Hit& hit, double fastest, const Camera& camera) {
    const Box room = grown(camera.visible(), -camera.pixels(12));
    const double least =
        std::max({camera.pixels(50), 1.6 * std::abs(hit.a.depth), 1.6 * std::abs(hit.b.depth)});
    const auto fits = [&](double seconds) { return contains(room, arrowsBoxOf(hit, seconds)); };
    double reach = std::max(camera.pixels(std::min(190.0, camera.size.y / 2.8)), 2 * least);
    while (fits(0) && 0.9 * reach > least && !fits(reach / fastest))
        reach *= 0.9;
    return reach;
}

/// Two arcs round the shape: a faint one for the spin before, and outside it one for the spin after.
void paintSpins(WorldPainter& out, const Hit& hit, const HitBody& body, const QColor& color, double seconds) {
    // A body's arcs start opposite the contact, which for a rod is at its far end.
    const Vec2 way = body.isRigidBody ? unit(body.centre - hit.point) : Vec2{0, -1};
    const auto arcOf = [&](double spin, double pixels) {
        return DrivePath{body.centre,
                         body.centre + way * (body.reach + out.camera.pixels(pixels)),
                         {},
                         std::clamp(spin * seconds, -300.0, 300.0)};
    };
    paintSpinArc(out, arcOf(body.spinBefore, 6), withAlpha(color, 0.5));
    paintSpinArc(out, arcOf(body.spinAfter, 14), color, 2);
}

/// Fades a body, since much of a hit's figure lies inside it.
void fadeBody(WorldPainter& out, const Geometry& outline) {
    out.style(Qt::NoPen, withAlpha(out.theme.world, 0.7));
    out.shape(outline);
}

/// Draws a body's arm r from its centre of mass to the contact point, and its lever r × n, which is the
/// distance from that centre to the line of the normal.
void paintLever(WorldPainter& out, const Hit& hit, const HitBody& body, const QString& subscript,
                const Axes& axes) {
    const Vec2 foot = hit.point - hit.normal * body.depth;
    // In a small body the lever would only crowd the figure.
    if (std::abs(body.lever) > out.camera.pixels(3) && body.reach > out.camera.pixels(32)) {
        // In a thin body the lever would lie on the arm, so it is set off as a dimension line is.
        const Vec2 away = unit(foot - hit.point);
        const Vec2 off = away * std::max(out.camera.pixels(34) - std::abs(body.depth), 0.0);
        out.style(penOf(out.theme.stray, 1, Qt::DotLine));
        out.line(body.centre, body.centre + off);
        paintRimmedArrow(out, body.centre + off, foot + off, out.theme.stray, 2);
        out.label(foot + off,
                  QString("r%1×n = %2").arg(subscript, amountText(body.lever, Dimension::OffsetY, axes, 3)),
                  out.theme.stray, sideToward(foot - body.centre), mustShow);
    }
    paintRimmedArrow(out, body.centre, hit.point, out.theme.ink, 1.2);
    if (std::min(std::abs(body.depth), std::abs(body.lever)) > out.camera.pixels(12))
        out.label((body.centre + hit.point) / 2, "r" + subscript, out.theme.ink,
                  sideToward(unit(hit.point - foot) + unit(body.centre - foot)));
    out.dot(body.centre, out.theme.ink, 3.5);
}

/// Draws the angle between the two paths after the hit, at the point from which they seem to come.
void paintPartingAngle(WorldPainter& out, const Hit& hit, double seconds) {
    const std::optional<double> degrees = hit.partingAngle();
    if (!degrees || *degrees < 1 || *degrees > 179)
        return;
    const Vec2 wayA = unit(hit.a.after);
    const Vec2 wayB = unit(hit.b.after);
    const Vec2 crossing =
        hit.a.centre + wayA * (cross(hit.b.centre - hit.a.centre, wayB) / cross(wayA, wayB));
    const double size = hit.a.reach + hit.b.reach;
    const Vec2 apex = length(crossing - hit.point) <= 2 * size ? crossing : hit.point;
    const double radius =
        std::max(0.8 * std::max(length(hit.a.after), length(hit.b.after)) * seconds, 1.5 * size);
    out.style(penOf(out.theme.faintInk, 1, Qt::DotLine));
    out.line(apex, apex + wayA * radius);
    out.line(apex, apex + wayB * radius);
    paintAngle(out, apex, wayA, wayB, radius, mustShow);
}

void paintHit(WorldPainter& out, const Hit& hit, const Players& players, const Axes& axes,
              const QString& normalName) {
    const double fastest = std::max({length(hit.a.before), length(hit.a.after), length(hit.b.before),
                                     length(hit.b.after), std::abs(hit.a.omega(When::Before) * hit.a.lever),
                                     std::abs(hit.b.omega(When::Before) * hit.b.lever)});
    const double reach = reachFor(hit, fastest, out.camera);
    const double seconds = reach / fastest;
    out.figure = out.camera.toScreen(grown(arrowsBoxOf(hit, seconds), std::max(hit.a.reach, hit.b.reach)));
    if (hit.a.isRigidBody)
        fadeBody(out, players[0].outline);
    if (hit.b.isRigidBody)
        fadeBody(out, players[1].outline);
    out.style(penOf(out.theme.faintInk, 1, Qt::DashLine));
    out.line(hit.point - hit.normal * (1.3 * reach), hit.point + hit.normal * (1.3 * reach));
    if (!hit.isHeadOn()) {
        out.style(penOf(out.theme.faintInk, 1, Qt::DotLine));
        out.line(hit.point - hit.tangent() * (0.7 * reach), hit.point + hit.tangent() * (0.7 * reach));
        out.label(hit.point - hit.normal * (1.3 * reach), normalName, out.theme.faintInk,
                  sideToward(-hit.normal));
    }

    // Head on, all arrows would lie on one line. Each then gets a lane: before on one side, and after on the
    // other.
    const bool isHeadOn =
        std::max(std::abs(hit.split(hit.a.before).y), std::abs(hit.split(hit.b.before).y)) < 0.15 * fastest;
    // With a lever the centres are on different lines, so the lanes can stay close to them.
    const bool isOffCentre = std::abs(hit.a.lever) + std::abs(hit.b.lever) > out.camera.pixels(12);
    const Vec2 aside = dot(hit.tangent(), {1, 2}) > 0 ? -hit.tangent() : hit.tangent();
    // Beside the view's edge, as for carts on the floor, both sets of lanes go on the side that has room.
    const double clearance = std::max(hit.a.depth, -hit.b.depth);
    const auto hasRoom = [&](Vec2 way) {
        return out.sees(hit.point + way * (clearance + out.camera.pixels(80)));
    };
    const auto laneOf = [&](std::size_t which, bool isBefore) {
        const Vec2 way = isBefore ? aside : -aside;
        const double pixels = which == 0 ? 32 : 54;
        if (!isHeadOn || isOffCentre)
            return way * out.camera.pixels(isHeadOn ? 6 : 0);
        if (hasRoom(aside) == hasRoom(-aside))
            return way * (clearance + out.camera.pixels(pixels));
        const double skipped = isBefore == hasRoom(aside) ? hit.b.isFree() ? 54 : 28 : 0;
        return (hasRoom(aside) ? aside : -aside) * (clearance + out.camera.pixels(pixels + skipped));
    };
    for (const std::size_t which : {0U, 1U}) {
        const HitBody& body = which == 0 ? hit.a : hit.b;
        if (!body.isFree()) {
            if (body.before != Vec2{}) {
                paintRimmedArrow(out, hit.point, hit.point + body.before * seconds, out.theme.faintInk, 2.5);
                out.label(
                    hit.point + body.before * seconds,
                    Ui::tr("the surface: %1").arg(amountText(length(body.before), Dimension::Speed, axes, 3)),
                    out.theme.faintInk, sideToward(body.before));
            }
            continue;
        }
        const Player& player = players[which];
        if (hit.involvesSpin())
            paintSpins(out, hit, body, player.color, seconds);
        out.style(penOf(player.color, 1.5, Qt::DashLine));
        out.shape(player.outline);
        out.reserve(out.camera.toScreen(
            boxAround(body.centre, body.isRigidBody ? out.camera.pixels(6) : 0.7 * body.reach)));

        for (const bool isBefore : {true, false}) {
            // The arrow for before runs into the centre, and the one for after out of it.
            const Vec2 velocity = isBefore ? body.before : body.after;
            const Vec2 centre = body.centre + laneOf(which, isBefore);
            const Vec2 end = centre + velocity * (isBefore ? -seconds : seconds);
            paintSplitVelocity(out, hit, isBefore ? end : centre, velocity, seconds, player.color, isBefore,
                               axes);
            const bool isStill = length(end - centre) < out.camera.pixels(2);
            if (isHeadOn && isStill)
                out.dot(centre, player.color);
            // In a lane the label goes at the arrow's tail, so that it never covers the head.
            const bool isAtCentre = isHeadOn && !isOffCentre && !isBefore;
            const Vec2 way = isStill ? unit(hit.normal * (which == 0 ? -1 : 1) + (isHeadOn ? Vec2{} : aside))
                                     : unit(isAtCentre ? centre - end : end - centre);
            const Vec2 at =
                isAtCentre ? centre
                : isHeadOn ? end
                           : centre + way * std::max(length(end - centre), body.isRigidBody ? 0 : body.reach);
            const QString speed =
                figureText(length(velocity), fastest, 3) + " " + unitText(Dimension::Speed, axes);
            out.label(at,
                      (isBefore ? Ui::tr("%1 before: %2") : Ui::tr("%1 after: %2")).arg(player.name, speed),
                      player.color, sideToward(way), mustShow);
        }
    }
    if (!isHeadOn)
        paintPartingAngle(out, hit, seconds);
    if (hit.a.isRigidBody && !hit.isHeadOn())
        paintLever(out, hit, hit.a, hit.b.isFree() ? "₁" : "", axes);
    if (hit.b.isRigidBody && !hit.isHeadOn())
        paintLever(out, hit, hit.b, "₂", axes);
    const Vec2 push =
        hit.normal * std::clamp(0.8 * hit.a.depth, out.camera.pixels(16), out.camera.pixels(40));
    paintRimmedArrow(out, hit.point, hit.point - push, out.theme.overlap, 2);
    if (hit.b.isFree())
        paintRimmedArrow(out, hit.point, hit.point + push, out.theme.overlap, 2);
    // Friction is drawn to the impulse's scale, as far as that leaves an arrow to see.
    const double share = std::clamp(std::abs(hit.frictionImpulse) / hit.impulse, 0.5, 2.0);
    if (hit.frictionImpulse != 0)
        paintRimmedArrow(out, hit.point,
                         hit.point + hit.tangent() * std::copysign(share * length(push), hit.frictionImpulse),
                         out.theme.touch, 2);
    out.dot(hit.point, out.theme.overlap);
}

void paintHitFigures(WorldPainter& out, const Hit& hit, const Players& players, const Axes& axes,
                     const ExplainedEvent& explained) {
    std::vector<CardRow> rows{
        {Ui::tr("Impulse: %1").arg(amountText(hit.impulse, Dimension::Momentum, axes)), out.theme.overlap}};
    if (hit.frictionImpulse != 0)
        rows.push_back({(hit.sticks ? Ui::tr("Impulse across: %1") : Ui::tr("Friction: %1"))
                            .arg(amountText(std::abs(hit.frictionImpulse), Dimension::Momentum, axes)),
                        out.theme.touch});
    const double lost = hit.energyLost();
    rows.push_back({(lost < 0 ? Ui::tr("Energy gained: %1") : Ui::tr("Energy lost: %1"))
                        .arg(amountText(std::abs(lost), Dimension::Energy, axes)),
                    out.theme.ink});
    if (hit.hasRigidBody() && !hit.isAlone())
        rows.push_back({Ui::tr("Other contacts push too"), out.theme.faintInk});
    if (axes.isFollowing && !hit.b.isFree())
        rows.push_back(
            {Ui::tr("Measured from the ground: this hit moves the centre of mass"), out.theme.stray});
    if (explained.atOnce > 1)
        rows.push_back({Ui::tr("Number %1 of %2 at one instant").arg(explained.number).arg(explained.atOnce),
                        out.theme.faintInk});
    if (explained.secondsAgo > 0)
        rows.push_back({Ui::tr("%1 ago").arg(amountText(explained.secondsAgo, Dimension::Time, axes, 2)),
                        out.theme.faintInk});
    paintCard(out, rows, {-1, 1});
    if (hit.b.isFree())
        paintMomenta(out, hit, players);
}

} // namespace

void paintExplainedEvent(WorldPainter& out, const RenderInput& input, const ExplainedEvent& explained) {
    const Axes axes = input.axes();
    if (explained.bounce)
        return paintSteppedBounce(out, *explained.bounce, axes, input.playing);
    if (isPassage(explained.event.kind))
        return paintPassage(out, input, explained);
    const Hit hit = hitSeenIn(axes, explained, *input.frame);
    const Players players = playersOf(out, input, explained.event);
    paintHit(out, hit, players, axes,
             explained.event.kind == EventKind::Taut ? Ui::tr("along the string") : Ui::tr("normal"));
    paintHitFigures(out, hit, players, axes, explained);
}

} // namespace carom
