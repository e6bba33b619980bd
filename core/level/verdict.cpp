#include "level/level_rules.h"

#include <algorithm>

namespace carom {

bool looksLikeStart(const Traits& traits) {
    const auto saysSo = [](const std::string& text) {
        if (text.size() < 5)
            return false;
        const std::u32string folded = foldedCase(text);
        return std::ranges::any_of(std::array{U"spawn", U"start", U"player"}, [&](const char32_t* word) {
            return folded.find(word) != std::u32string::npos;
        });
    };
    return traits.kind != Traits::Kind::Cell &&
           (saysSo(traits.name) || std::ranges::any_of(traits.classes, saysSo) ||
            (!traits.layers.empty() && saysSo(traits.layers[0])));
}

Verdict judge(const Traits& traits, const LevelRules& rules, bool stopsBalls) {
    const bool isStart = rules.starts.empty() ? looksLikeStart(traits) : matchesAny(rules.starts, traits);
    // `area` takes whatever has one, so it must not make a wall of the player.
    const auto picks = [&](const Selector& selector) {
        return !(isStart && selector.kind == Selector::Kind::Area) && selector.matches(traits);
    };
    const bool isSolid = !traits.isPoint &&
                         (rules.solid ? std::ranges::any_of(*rules.solid, picks) : stopsBalls) &&
                         !matchesAny(rules.notSolid, traits);
    // A solid with a name such as "player-clip" is no start.
    return {isSolid          ? Role::Solid
            : traits.isPoint ? Role::Marker
                             : Role::Trigger,
            isStart && !(isSolid && rules.starts.empty()), matchesAny(rules.goals, traits)};
}

} // namespace carom
