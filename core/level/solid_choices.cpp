#include "level/solid_choices.h"

#include "scene/limits.h"

#include <algorithm>

namespace carom {
namespace {

Selectors selectorsFor(const Traits& traits) {
    using Kind = Selector::Kind;
    Selectors selectors{{Kind::Layer, traits.layers[0]}};
    if (!traits.tile.empty() && !traits.isFill)
        selectors.push_back({Kind::Shaped, traits.layers[0]});
    for (const std::string& name : traits.classes)
        selectors.push_back({Kind::Class, name});
    for (const Property& property : traits.properties)
        if (equalIgnoringCase(property.value, "true"))
            selectors.push_back({Kind::Property, property.name});
    return selectors;
}

void count(SolidChoice& choice, const Part& part, const TileMap& map, bool isSolid) {
    choice.colliders += map.entities[part.entity].placements;
    choice.solids += isSolid ? map.entities[part.entity].placements : 0;
}

SolidChoice choiceFor(const Selector& selector, const TileMap& map, const LevelRules& rules) {
    SolidChoice choice{selector};
    for (const Part& part : map.parts)
        if (!part.traits.isPoint && selector.matches(part.traits))
            count(choice, part, map, judge(part.traits, rules).role == Role::Solid);
    return choice;
}

} // namespace

std::vector<SolidChoice> solidChoices(const TileMap& map, const LevelRules& rules) {
    std::vector<SolidChoice> choices;
    std::map<std::u32string, std::size_t> places;
    for (const Part& part : map.parts) {
        const bool isSolid = judge(part.traits, rules).role == Role::Solid;
        for (const Selector& selector : part.traits.isPoint ? Selectors{} : selectorsFor(part.traits)) {
            const auto [place, isNew] = places.try_emplace(foldedCase(selector.text()), choices.size());
            if (isNew)
                choices.push_back({selector});
            count(choices[place->second], part, map, isSolid);
        }
    }
    for (const Selectors& own : {*rules.solid, rules.notSolid})
        for (const Selector& selector : own)
            if (places.try_emplace(foldedCase(selector.text())).second)
                if (const SolidChoice choice = choiceFor(selector, map, rules); choice.colliders > 0)
                    choices.push_back(choice);
    // A tile layer stays next to the choice of its tiles' shapes.
    std::ranges::stable_sort(choices, {}, [](const SolidChoice& choice) {
        return choice.selector.kind == Selector::Kind::Shaped ? Selector::Kind::Layer : choice.selector.kind;
    });
    choices.resize(std::min(choices.size(), limits::selectors));
    return choices;
}

LevelRules withSolid(LevelRules rules, const TileMap& map, const Selector& selector, bool isSolid) {
    for (Selectors* list : {&*rules.solid, &rules.notSolid})
        std::erase_if(*list, [&](const Selector& other) {
            return foldedCase(other.text()) == foldedCase(selector.text());
        });
    if (const SolidChoice now = choiceFor(selector, map, rules); isSolid != (now.solids == now.colliders))
        (isSolid ? *rules.solid : rules.notSolid).push_back(selector);
    return rules;
}

} // namespace carom
