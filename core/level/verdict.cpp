#include "level/level_rules.h"

#include <algorithm>

namespace carom {

Verdict judge(const Traits& traits, const LevelRules& rules, bool stopsBalls) {
    const bool isGuessed = rules.starts.empty();
    const bool mayBeStart = isGuessed ? speaksOfStart(traits) : matchesAny(rules.starts, traits);
    // An `area` selector matches any object with an area. It must not make a wall of the player's start, or
    // of where an enemy appears.
    const auto picks = [&](const Selector& selector) {
        return !(mayBeStart && selector.kind == Selector::Kind::Area) && selector.matches(traits);
    };
    const bool isSolid = !traits.isPoint &&
                         (rules.solid ? std::ranges::any_of(*rules.solid, picks) : stopsBalls) &&
                         !matchesAny(rules.notSolid, traits);
    const StartHint hint = isGuessed && mayBeStart && !isSolid ? startHintOf(traits) : StartHint::None;
    return {isSolid          ? Role::Solid
            : traits.isPoint ? Role::Marker
                             : Role::Trigger,
            isGuessed ? hint >= StartHint::Plain : mayBeStart, matchesAny(rules.goals, traits), hint};
}

} // namespace carom
