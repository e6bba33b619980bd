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

void count(SolidChoice& choice, const Kin& kin, bool isSolid) {
    choice.colliders += kin.count;
    choice.solids += isSolid ? kin.count : 0;
}

SolidChoice choiceFor(const Selector& selector, const Census& census, const LevelRules& rules) {
    SolidChoice choice{selector};
    for (const Kin& kin : census)
        if (!kin.traits.isPoint && selector.matches(kin.traits))
            count(choice, kin, judge(kin.traits, rules).role == Role::Solid);
    return choice;
}

} // namespace

std::vector<SolidChoice> solidChoices(const Census& census, const LevelRules& rules) {
    std::vector<SolidChoice> choices;
    std::map<std::u32string, std::size_t> places;
    for (const Kin& kin : census) {
        const bool isSolid = judge(kin.traits, rules).role == Role::Solid;
        for (const Selector& selector : kin.traits.isPoint ? Selectors{} : selectorsFor(kin.traits)) {
            const auto [place, isNew] = places.try_emplace(foldedCase(selector.text()), choices.size());
            if (isNew)
                choices.push_back({selector});
            count(choices[place->second], kin, isSolid);
        }
    }
    for (const Selectors& own : {*rules.solid, rules.notSolid})
        for (const Selector& selector : own)
            if (places.try_emplace(foldedCase(selector.text())).second)
                if (const SolidChoice choice = choiceFor(selector, census, rules); choice.colliders > 0)
                    choices.push_back(choice);
    // A tile layer stays next to the choice of its tiles' shapes.
    std::ranges::stable_sort(choices, {}, [](const SolidChoice& choice) {
        return choice.selector.kind == Selector::Kind::Shaped ? Selector::Kind::Layer : choice.selector.kind;
    });
    choices.resize(std::min(choices.size(), limits::selectors));
    return choices;
}

LevelRules withSolid(LevelRules rules, const Census& census, const Selector& selector, bool isSolid) {
    for (Selectors* list : {&*rules.solid, &rules.notSolid})
        std::erase_if(*list, [&](const Selector& other) {
            return foldedCase(other.text()) == foldedCase(selector.text());
        });
    if (const SolidChoice now = choiceFor(selector, census, rules); isSolid != (now.solids == now.colliders))
        (isSolid ? *rules.solid : rules.notSolid).push_back(selector);
    return rules;
}

} // namespace carom
