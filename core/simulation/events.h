#pragma once

#include <carom/simulation.h>

namespace carom {

/// Whether Event::other is set; otherwise Event::side is.
constexpr bool hasOtherShape(EventKind kind) {
    return kind == EventKind::Ball || kind == EventKind::Shape || kind == EventKind::Enter ||
           kind == EventKind::Leave || kind == EventKind::Crush || kind == EventKind::Pocket ||
           kind == EventKind::Break;
}

constexpr bool isHit(EventKind kind) {
    return kind == EventKind::Ball || kind == EventKind::Shape || kind == EventKind::Edge;
}

/// Whether the ball left through a side.
constexpr bool isPassage(EventKind kind) {
    return kind == EventKind::Wrap || kind == EventKind::Remove || kind == EventKind::Respawn;
}

} // namespace carom
