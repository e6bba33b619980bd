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
    const auto isAmong = [&](const std::optional<Selectors>& selectors) {
        return selectors && !traits.isPoint && std::ranges::any_of(*selectors, picks);
    };
    const bool isLadder = isAmong(rules.ladders);
    const bool isOneWay = isAmong(rules.oneWay);
    const bool isSolid =
        (isOneWay || (!isLadder && (rules.solid ? isAmong(rules.solid) : stopsBalls && !traits.isPoint))) &&
        !matchesAny(rules.notSolid, traits);
    const StartHint hint = isGuessed && mayBeStart && !isSolid ? startHintOf(traits) : StartHint::None;
    return {isSolid          ? Role::Solid
            : traits.isPoint ? Role::Marker
                             : Role::Trigger,
            isGuessed ? hint >= StartHint::Plain : mayBeStart,
            matchesAny(rules.goals, traits),
            hint,
            isSolid && isOneWay,
            isLadder};
}

std::span<const Vec2> ruleShapeOf(const Traits& traits, const LevelRules& rules) {
    for (const RuleShape& shape : rules.shapes)
        if (traits.isFill && shape.selector.matches(traits))
            return shape.points;
    return {};
}

} // namespace carom
