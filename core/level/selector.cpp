#include "level/selector.h"

#include <carom/error.h>

#include <algorithm>

namespace carom {
namespace {

std::string_view withoutSpaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool hasProperty(const Traits& traits, std::string_view pattern) {
    const std::size_t equals = pattern.find('=');
    return std::ranges::any_of(traits.properties, [&](const Property& property) {
        return matchesPattern(pattern.substr(0, equals), property.name) &&
               (equals == std::string_view::npos
                    ? property.isOn()
                    : matchesPattern(pattern.substr(equals + 1), property.value));
    });
}

} // namespace

bool matchesPattern(std::string_view pattern, std::string_view text) {
    const std::u32string wanted = foldedCase(withoutSpaces(pattern));
    const std::u32string given = foldedCase(withoutSpaces(text));
    const std::size_t firstStar = wanted.find('*');
    if (firstStar == std::u32string::npos)
        return wanted == given;
    if (!given.starts_with(wanted.substr(0, firstStar)))
        return false;
    // Each part between two stars is matched at its earliest position, which leaves the most text for the
    // others.
    std::size_t at = firstStar;
    std::size_t part = firstStar + 1;
    for (std::size_t star = 0; (star = wanted.find('*', part)) != std::u32string::npos; part = star + 1) {
        at = given.find(wanted.substr(part, star - part), at);
        if (at == std::u32string::npos)
            return false;
        at += star - part;
    }
    return given.substr(at).ends_with(wanted.substr(part));
}

Selector Selector::parse(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string_view word = withoutSpaces(text.substr(0, colon));
    const std::optional<Kind> kind = named<Kind>(word);
    if (!kind || colon == std::string_view::npos)
        throw Error(concat(inQuotes(text), " is no selector: begin it with ", listOfChoices(namesOf<Kind>),
                           " and a colon, as in layer:walls", kind ? "" : suggestion(word, namesOf<Kind>)));
    return {*kind, std::string(withoutSpaces(text.substr(colon + 1)))};
}

std::string Selector::text() const {
    return concat(nameOf(kind), ":", pattern);
}

bool Selector::matches(const Traits& traits) const {
    const auto anyOf = [&](const std::vector<std::string>& names) {
        return std::ranges::any_of(names,
                                   [&](const std::string& name) { return matchesPattern(pattern, name); });
    };
    switch (kind) {
    case Kind::Layer:
        return anyOf(traits.layers);
    case Kind::Class:
        return anyOf(traits.classes) || anyOf(traits.layerClasses);
    case Kind::Name:
        return !traits.name.empty() && matchesPattern(pattern, traits.name);
    case Kind::Property:
        return hasProperty(traits, pattern);
    case Kind::Tile:
        return !traits.tile.empty() && matchesPattern(pattern, traits.tile);
    case Kind::Shaped:
        return !traits.tile.empty() && !traits.isFill && anyOf(traits.layers);
    case Kind::Area:
        break;
    }
    return traits.kind != Traits::Kind::Cell && traits.hasArea && !traits.isFill && anyOf(traits.layers);
}

bool matchesAny(const Selectors& selectors, const Traits& traits) {
    return std::ranges::any_of(selectors, [&](const Selector& selector) { return selector.matches(traits); });
}

std::string textOf(const Selectors& selectors) {
    std::string text;
    for (const Selector& selector : selectors)
        appendAll(text, text.empty() ? "" : ", ", printable(selector.text()));
    return text;
}

} // namespace carom
