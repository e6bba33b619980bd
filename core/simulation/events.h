#pragma once

#include <carom/simulation.h>

#include <utility>

namespace carom {

/// Whether Event::other is set; otherwise Event::side is.
constexpr bool hasOtherShape(EventKind kind) {
    return kind == EventKind::Ball || kind == EventKind::Shape || kind == EventKind::Enter ||
           kind == EventKind::Leave || kind == EventKind::Crush || kind == EventKind::Pocket ||
           kind == EventKind::Break || kind == EventKind::Taut || kind == EventKind::Tear;
}

constexpr bool isHit(EventKind kind) {
    return kind == EventKind::Ball || kind == EventKind::Shape || kind == EventKind::Edge ||
           kind == EventKind::Taut;
}

/// Whether the event is a hit between two free shapes.
constexpr bool isBetweenFree(const Event& event) {
    return event.kind == EventKind::Ball || (event.kind == EventKind::Taut && event.other != event.ball);
}

/// Whether the event is a hit whose two sides stuck together.
constexpr bool sticks(const Event& event) {
    return event.joint && isHit(event.kind) && event.kind != EventKind::Taut;
}

/// Whether the ball left through a side.
constexpr bool isPassage(EventKind kind) {
    return kind == EventKind::Wrap || kind == EventKind::Remove || kind == EventKind::Respawn;
}

/// Whether the editor's Next Collision command stops at an event of this kind.
constexpr bool isStop(EventKind kind) {
    return isHit(kind) || isPassage(kind);
}

/// The impact with its two balls exchanged. The tangent turns round with the normal, so friction's impulse
/// keeps its sign.
inline Impact seenFromOther(Impact impact) {
    std::swap(impact.before, impact.otherBefore);
    std::swap(impact.after, impact.otherAfter);
    std::swap(impact.spinBefore, impact.otherSpinBefore);
    std::swap(impact.spinAfter, impact.otherSpinAfter);
    return impact;
}

/// A hit between two free shapes, with those exchanged.
inline Event seenFromOther(Event hit) {
    std::swap(hit.ball, hit.other);
    std::swap(hit.position, hit.otherPosition);
    std::swap(hit.angle, hit.otherAngle);
    hit.normal = Vec2{} - hit.normal;
    hit.impact = seenFromOther(hit.impact);
    return hit;
}

/// The id of the event's joint, which is "sticking" for a weld that a hit made.
inline std::string jointIdOf(const Event& event, const Scene& scene) {
    return *event.joint < scene.settings.joints.size() ? scene.settings.joints[*event.joint].id : "sticking";
}

} // namespace carom
