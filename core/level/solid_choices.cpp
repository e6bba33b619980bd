#include "level/solid_choices.h"

#include "level/areas.h"
#include "level/guess.h"
#include "scene/limits.h"

#include <algorithm>

namespace carom {
namespace {

/// The selector for a property's value, unless that is a flag or a longer text.
std::optional<Selector> selectorForValue(const Property& property) {
    constexpr std::size_t longestValue = 60;
    const bool isFlag =
        equalIgnoringCase(property.value, "true") || (property.value.empty() && property.isBlank);
    return isFlag || property.value.size() > longestValue ||
                   property.value.find_first_of("*\n") != std::string::npos
               ? std::nullopt
               : std::optional(Selector{Selector::Kind::Property, property.name + "=" + property.value});
}

Selectors selectorsFor(const Traits& traits) {
    using Kind = Selector::Kind;
    Selectors selectors{{Kind::Layer, traits.layers[0]}};
    if (!traits.tile.empty() && !traits.isFill)
        selectors.push_back({Kind::Shaped, traits.layers[0]});
    for (const std::string& name : traits.classes)
        selectors.push_back({Kind::Class, name});
    for (const Property& property : traits.properties) {
        const std::optional<Selector> value = selectorForValue(property);
        if (property.isOn() && (equalIgnoringCase(property.value, "true") || (value && !traits.tile.empty())))
            addOnce(selectors, {Kind::Property, property.name});
        if (value)
            addOnce(selectors, *value);
    }
    return selectors;
}

bool isTickedAs(Tick tick, const Traits& traits, const LevelRules& rules) {
    const Verdict verdict = judge(traits, rules);
    return tick == Tick::Solid    ? verdict.role == Role::Solid
           : tick == Tick::OneWay ? verdict.isOneWay
                                  : verdict.isLadder;
}

void count(SolidChoice& choice, const Kin& kin, bool isTicked) {
    choice.colliders += kin.count;
    choice.ticked += isTicked ? kin.count : 0;
}

SolidChoice choiceFor(const Selector& selector, const Census& census, const LevelRules& rules, Tick tick) {
    SolidChoice choice{selector};
    for (const Kin& kin : census)
        if (!kin.traits.isPoint && selector.matches(kin.traits))
            count(choice, kin, isTickedAs(tick, kin.traits, rules));
    return choice;
}

Selectors& listFor(Tick tick, LevelRules& rules) {
    std::optional<Selectors>& list = tick == Tick::Solid    ? rules.solid
                                     : tick == Tick::OneWay ? rules.oneWay
                                                            : rules.ladders;
    return list ? *list : list.emplace();
}

} // namespace

std::vector<SolidChoice> solidChoices(const Census& census, LevelRules rules, Tick tick,
                                      const Selectors& also) {
    std::vector<SolidChoice> choices;
    std::map<std::u32string, std::size_t> places;
    for (const Kin& kin : census) {
        const bool isTicked = isTickedAs(tick, kin.traits, rules);
        for (const Selector& selector : kin.traits.isPoint ? Selectors{} : selectorsFor(kin.traits)) {
            const auto [place, isNew] = places.try_emplace(foldedCase(selector.text()), choices.size());
            if (isNew)
                choices.push_back({selector});
            count(choices[place->second], kin, isTicked);
        }
    }
    for (const Selectors& own : {listFor(tick, rules), rules.notSolid, also})
        for (const Selector& selector : own)
            if (places.try_emplace(foldedCase(selector.text())).second)
                if (const SolidChoice choice = choiceFor(selector, census, rules, tick); choice.colliders > 0)
                    choices.push_back(choice);
    // A tile layer stays next to the choice of its tiles' shapes, and the many values of properties come
    // last.
    const auto rankOf = [](const SolidChoice& choice) {
        const Selector& selector = choice.selector;
        const bool isValue =
            selector.kind == Selector::Kind::Property && selector.pattern.find('=') != std::string::npos;
        return std::tuple(isValue,
                          selector.kind == Selector::Kind::Shaped ? Selector::Kind::Layer : selector.kind,
                          isValue ? std::string_view(selector.pattern) : "");
    };
    std::ranges::stable_sort(choices, {}, rankOf);
    choices.resize(std::min(choices.size(), limits::selectors));
    return choices;
}

LevelRules withTick(LevelRules rules, const Census& census, Tick tick, const Selector& selector,
                    bool isTicked) {
    const auto drop = [&](Selectors& list) {
        std::erase_if(list, [&](const Selector& other) {
            return foldedCase(other.text()) == foldedCase(selector.text());
        });
    };
    drop(listFor(tick, rules));
    if (tick == Tick::Solid || isTicked)
        drop(rules.notSolid);
    // A ladder is not solid, and a one-way platform is, whatever `solid` says.
    if (std::optional<Selectors>& other = isTicked ? rules.ladders : rules.oneWay;
        tick == Tick::Solid && other)
        drop(*other);
    if (const SolidChoice now = choiceFor(selector, census, rules, tick);
        isTicked != (now.ticked == now.colliders) && (isTicked || tick == Tick::Solid))
        (isTicked ? listFor(tick, rules) : rules.notSolid).push_back(selector);
    return rules;
}

Selectors shapeOwnersOf(const Traits& tile, const LevelRules& rules) {
    Selectors owners;
    for (const RuleShape& shape : rules.shapes)
        if (shape.selector.matches(tile))
            addOnce(owners, shape.selector);
    // A value such as slope=up tends to be what a game's code gives a shape to.
    for (const Property& property : tile.properties)
        if (const std::optional<Selector> value = selectorForValue(property);
            value && !property.isOfLayer && property.isOn() && property.value != "1")
            addOnce(owners, *value);
    addOnce(owners, {Selector::Kind::Tile, tile.tile});
    for (const std::string& name : tile.classes)
        addOnce(owners, {Selector::Kind::Class, name});
    return owners;
}

LevelRules withShape(LevelRules rules, const RuleShape& shape, Vec2 tileSize, const Traits& tile) {
    std::erase_if(rules.shapes, [&](const RuleShape& other) { return other.selector == shape.selector; });
    // The first shape that picks a tile counts, so this one goes before any other that does.
    const auto rival = std::ranges::find_if(
        rules.shapes, [&](const RuleShape& other) { return other.selector.matches(tile); });
    if (!shape.points.empty() || rival != rules.shapes.end())
        rules.shapes.insert(
            rival, {shape.selector, shape.points.empty() ? outlineOf({{}, tileSize}) : shape.points});
    return rules;
}

} // namespace carom
